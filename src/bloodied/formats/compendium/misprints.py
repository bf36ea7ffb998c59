"""The book's attack line, from the way in which the compendium assembles one out of fields."""

import re

from bloodied.cards.layout.attack_line import has_attack_roll, range_entries
from bloodied.cards.layout.markup import without_ligatures

# The fields of a power with no roll of its own are printed all the same: "+9 vs ; 2d6+5 damage.. "
_FILLER = re.compile(
    r"(?P<roll>[+-]\d+ vs\.? ?(?P<defense>AC|Fortitude|Reflex|Will)?(?:Any|or \([\w ]+\))?; )"
    r"(?P<damage>[\dd+]+ damage\.)?\. (?P<rest>.+)"
)
_RESULT = re.compile(r"\d|the target |ongoing ")
# A note on the roll is printed after its semicolon: "+9 vs AC; (+10 while bloodied)1d8".
_STRAY_NOTE = re.compile(
    r"(vs\.? ?\w+);\s*\((?!\d+d|the target is)(?:\(([^()]+)\)|((?:[^()]|\([^()]*\))+))\)[;.]? ?"
)
_RUN_ON = re.compile(r"(vs\. (?:AC|Fortitude|Reflex|Will))(?=[A-Z][a-z])")
_KEYWORDS_AGAIN = re.compile(r"(.*\((.+)\) ✦ \S+) \2")  # "Sting (poison) ✦ At-Will poison"
_LAST_SENTENCE = re.compile(r"(\+.+\.) ([A-Z][^.,]+ \d+)\.?")


def mended(text: str) -> str:
    text = _FILLER.sub(_without_filler, _RUN_ON.sub(r"\1. ", without_ligatures(text)))
    text = _STRAY_NOTE.sub(lambda note: f"{note[1]} ({note[2] or note[3]}); ", text)
    stray = _LAST_SENTENCE.fullmatch(text)
    return f"{stray[2]}; {stray[1]}" if stray and range_entries(stray[2]) else text


def mended_title(text: str) -> str:
    again = _KEYWORDS_AGAIN.fullmatch(text)
    return again[1] if again else text


def _without_filler(found: re.Match[str]) -> str:
    """A roll stays if what follows is its result, which would otherwise seem to need no hit."""
    rest = found["rest"]
    is_whole = found["defense"] and not found["damage"] and not has_attack_roll(rest)
    return found["roll"] + rest if is_whole or _RESULT.match(rest) else rest
