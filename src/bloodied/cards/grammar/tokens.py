"""Printed text as sentences of plain words: one spelling for each meaning, and no inflections."""

import re
from functools import lru_cache
from typing import NamedTuple

from bloodied.model.words import SYNONYMS


class Token(NamedTuple):
    word: str
    start: int  # where it stands in the printed text
    end: int
    inflected: bool = False  # "shifts" and "is", as against "shift" and "are"


_WORD = re.compile(
    r"\d*d\d+\b|\d*(?:\[w\]|dw\b)|\[\w+\]|\d+(?:\.0\b|(?:st|nd|rd|th)\b)?|(?<=\d)'|(?<=\w)'s\b|(?<=s)'"
    r"|[^\W\d_]+(?:'t\b)?|(?<![a-z])-|-(?= ?\d)|[^\s*_\"'-]"
)
_PLAIN = str.maketrans("’‘′`“”−–—‑‐İ", "''''\"\"-----i")
# An example or a cross-reference is no rule.
_REMARK = re.compile(
    r"\((?:usually|typically|in most cases|for example|e\.g\.|(?:but )?see)[ ,][^()0-9]{1,120}\)"
)
_NUMBER_ENDING = re.compile(r"(?<=\d)(\.0|st|nd|rd|th)$")
_SENTENCE_END = re.compile(
    r"(?<!\bvs)(?<!\bft)(?<!\bsq)(?<!\be\.g)(?<!\bi\.e)[.!](?:\s+|$|(?-i:(?=[A-Z][a-z])))|\n+", re.I
)

# These lose a final s, whether as verbs or as plurals.
_VERBS = frozenset(
    """act activate add assume attack attempt become begin benefit block bloody burrow cause
    charge choose complete conjure count crawl create damage deal decrease designate die
    dislike dominate drop end enter escape expend fail fall finish flank fly gain get grab
    grant heal hit hold ignore include increase inflict jump kill knock land last leave lose
    make mark miss move persist provoke pull push reach receive recharge recover reduce
    regain regenerate remain repeat reroll roll run save score shift slide spend stand start
    stay stop strike succeed suffer summon sustain swallow swap switch take target teleport
    treat turn use walk wield
    affect appear apply blind carry climb come continue daze deafen disappear double drag equal
    exchange expire force give happen immobilize keep learn negate occur pass petrify place rattle
    reappear restrain retain return slow stun subtract swim trade vanish weaken wish""".split()
)
_NOUNS = frozenset(
    "action bonus check condition effect defense penalty point power space square surge".split()
)
_IRREGULAR = {"is": "be", "has": "have", "does": "do"}

_SAME = {
    "are": "be",
    "may": "can",
    "can't": "cannot",
    "can not": "cannot",
    "may not": "cannot",
    "doesn't": "do not",
    "don't": "do not",
    "isn't": "be not",
    "aren't": "be not",
    "hasn't": "have not",
    "haven't": "have not",
    "you re": "you be",
    "they re": "it be",
    "crit": "critical hit",
    "ca": "combat advantage",
    "sq": "square",
    "sq .": "square",
    "until end": "until the end",
    "until start": "until the start",
    "nearer": "closer",
    "closest": "nearest",
    "empty": "unoccupied",
    "suffer": "take",
    "receive": "gain",
    "get": "gain",
    "inflict": "deal",
    "begin": "start",
    "beginning": "start",
    "till": "until",
    "whenever": "when",
    "each time": "when",
    "any time": "when",
    "as long as": "while",
    "additional": "extra",
    "towards": "toward",
    "an": "a",
    "they": "it",
    "them": "it",
    "he": "it",
    "him": "it",
    "she": "it",
    "their": "its",
    "his": "its",
    "her": "its",
    "his or her": "its",
    "adjacent to her": "adjacent to it",
    "next to her": "next to it",
    "square of her": "square of it",
    "he or she": "it",
    "him or her": "it",
    "themselves": "itself",
    "yourself": "you",
    "me": "you",
    "a further": "a",
    "the moment": "when",
    "every time": "when",
    "so long as": "while",
    "for as long as": "while",
    "prior to": "before",
    "upon": "on",
    "remainder": "rest",
    "is able to": "can",
    "are able to": "can",
    "can no longer": "cannot",
    "may no longer": "cannot",
    "hostile creature": "enemy",
    "hostile creatures": "enemies",
    "friendly creature": "ally",
    "friendly creatures": "allies",
    "trade": "swap",
    "exchange": "swap",
    "switch": "swap",
    "vanish": "disappear",
    "centre": "center",
    "centred": "centered",
    "immobilise": "immobilize",
    "shunting": "sliding",
    "temp": "temporary",
    "thp": "temporary hp",
    "didn't": "did not",
    "wasn't": "was not",
    "were": "was",
    "you ve": "you have",
    "they ve": "it have",
    "×": "times",
    "&": "and",
    "which": "that",
    "who": "that",
    "foe": "enemy",
    "foes": "enemies",
    "versus": "vs",
    "vs .": "vs",
    "ft": "feet",
    "ft .": "feet",
    "foot": "feet",
    "hit point": "hp",
    "healing surge": "surge",
    "saving throw": "save",
    "armor class": "ac",
    "eyesight": "sight",
    "line of sight": "sight",
    "attack of opportunity": "opportunity attack",
    "strength": "str",
    "constitution": "con",
    "dexterity": "dex",
    "intelligence": "int",
    "wisdom": "wis",
    "charisma": "cha",
    "mod": "modifier",
    # Orcus's words that are not safe to change in a name.
    "near": "close",
    "far": "area",
    "arc": "blast",
    "counter": "interrupt",
    "react": "reaction",
    "stagger": "bloody",
    "shunted": "slid",
    "grappling": "grabbing",
    "weakness": "vulnerability",
}
_FILLERS = frozenset(
    """also completely currently entirely immediately instantly simply simultaneously successfully
    temporarily""".split()
)
BASE_WORDS = (
    _VERBS | _NOUNS | {"grapple", "refresh", "shunt", "stagger", "throw", "maintain", "dash"}
)


def _uninflected(word: str) -> str:
    if word.endswith("s"):
        for base in (word[:-1], word[:-2] * word.endswith("es"), word[:-3] + "y"):
            if base in BASE_WORDS:
                return base
    return _IRREGULAR.get(word, word)


def _replacements(table: dict[str, str]) -> dict[tuple[str, ...], list[str]]:
    return {
        tuple(map(_uninflected, old.split())): [_uninflected(word) for word in new.split()]
        for old, new in table.items()
    }


_LONGEST = 4  # the most words that one spelling replaces
_PASSES = (_replacements(SYNONYMS), _replacements(_SAME))
_OPENERS = tuple({words[0] for words in table} for table in _PASSES)


def tokens_of(text: str) -> list[Token]:
    tokens: list[Token] = []
    plain = _REMARK.sub(lambda found: " " * len(found[0]), text.translate(_PLAIN).lower())
    for found in _WORD.finditer(plain):
        printed = found[0]
        if printed == "'":
            printed = "feet" if found.string[found.start() - 1].isdigit() else "'s"
        doubled = printed.isalpha() and tokens and tokens[-1].word == printed != "it"
        if printed not in _FILLERS and not doubled:
            word = _uninflected(_NUMBER_ENDING.sub("", printed))
            tokens.append(Token(word, found.start(), found.end(), word != printed))
    for table, openers in zip(_PASSES, _OPENERS, strict=True):
        tokens = _replaced(tokens, table, openers)
    while tokens and tokens[-1].word in (".", "!", ",", ";"):
        tokens.pop()
    if tokens and tokens[0].word == ",":  # what is left of "Also, ..."
        del tokens[0]
    return tokens


def _replaced(
    tokens: list[Token], table: dict[tuple[str, ...], list[str]], openers: set[str]
) -> list[Token]:
    result, place = [], 0
    while place < len(tokens):
        first = tokens[place]
        for length in range(_LONGEST, 0, -1) if first.word in openers else ():
            run = tokens[place : place + length]
            if words := table.get(tuple(token.word for token in run)):
                result += [Token(word, first.start, run[-1].end, first.inflected) for word in words]
                place += len(run)
                break
        else:
            result.append(first)
            place += 1
    return result


@lru_cache(maxsize=4096)
def words_of(text: str) -> tuple[str, ...]:
    return tuple(token.word for token in tokens_of(text))


def sentences_of(text: str) -> list[str]:
    """Each sentence, word for word. A full stop inside brackets ends none."""
    sentences, start = [], 0
    depth = scanned = 0
    for stop in _SENTENCE_END.finditer(text):
        depth += text.count("(", scanned, stop.start()) - text.count(")", scanned, stop.start())
        scanned = stop.start()
        if depth <= 0:
            sentences.append(text[start : stop.end()].strip())
            start, depth = stop.end(), 0
    return [sentence for sentence in (*sentences, text[start:].strip()) if sentence]
