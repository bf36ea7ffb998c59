"""The stock phrases by which a line shows what part of a card it is."""

import re

DASH = r"\-‐‑–—−"  # for a character class
SEPARATORS = "♦✦◆◇◊⬥⬩❖✧★•●·|\uf076\uf0a8\uf0b7\ufffd"  # the last are symbol fonts' bullets, pasted
# The diamond after a name also pastes as a letter of its font, or is typed as a dash or a star.
DIAMOND = rf"(?: ?[{SEPARATORS}] ?| [F*+\-–—] )"

_SLOT = "(?:standard|move|minor|swift)"
ACTION = (
    r"(?:immediate \(?(?:interrupt|reaction|react|counter)\)?|free (?:interrupt|reaction)"
    rf"|{_SLOT}(?: (?:and|or) (?:{_SLOT}|opportunity|immediate reaction))?"
    r"|no action|opportunity|immediate|interrupt|reaction|react|counter|free)(?: action)?"
)
USAGE = (
    rf"(?:at[{DASH} ]?will|encounter|daily"
    r"|(?:once|twice|\w+ times|\d)(?: per | an? | ?/ ?)(?:turn|round|encounter|day))"
)
RANGE = (
    r"(?:melee or ranged|melee|ranged?|reach|personal|self"
    r"|(?:close|near|area|far)(?: (?:burst|blast|arc|wall))?)\b"
)
REQUIREMENT = re.compile(
    r"\b(?:must|requires?|only (?:be used|while|when|if)|can only)\b"
    r"|^(?:usable|use (?:only|as part)|not (?:usable|active|while)|while \w+$)",
    re.I,
)

KEYWORDS = frozenset(
    """acid air arcane augmentable aura beast channel charm club cold companion conjuration
    consistent disease divine divinity elemental enchantment evocation fear fire flux focus force
    form gaze healing illusion implement invigorating lightning martial mount necromancy necrotic
    nethermancy phrenic poison polymorph primal psionic psyche psychic radiant rage rattling
    reliable runic shadow sleep spirit stance summoning summons teleport teleportation thunder
    transmutation water weapon zone""".split()
)
_KEYWORD_BREAK = re.compile(rf" ?[,;/{SEPARATORS}] ?")
_SMALL_WORDS = frozenset("a an and as at by de for from in into of on or the to with".split())
_MECHANICS = re.compile(
    rf"\b\d+d(?:\d|w)|\d ?\[w\]|(?<!\w)[+{DASH}]\d|save ends|until the (?:end|start|beginning) of"
    r"|\d ?(?:['’′]|ft\b|feet|squares?|spaces?)|\d (?:\w+ ){0,2}(?:damage|hit points|hp)\b"
    r"|\b(?:saving throws?|healing surges?|attack rolls?|combat advantage|opportunity attacks?"
    r"|immune to|you (?:must|can only)|once per|(?:standard|move|minor|free) action"
    r"|(?:is|are) (?:dazed|stunned|slowed|immobilized|weakened|marked|bloodied)"
    r"|basic attack|difficult terrain|(?:resist|regeneration|shifts?) \d)",
    re.I,
)
_UNFINISHED = re.compile(
    r"(?:[,;+]|\b(?:a|an|and|by|each|from|of|or|than|that|the|to|until|vs\.?|with|within|your))$",
    re.I,
)


def keywords_in(text: str) -> tuple[str, ...]:
    return tuple(filter(None, _KEYWORD_BREAK.split(text.strip("() "))))


def is_keyword_line(text: str) -> bool:
    """A list of one or two words an item, with a well-known keyword among them."""
    items = [item.lower().split() for item in keywords_in(text)]
    known = [all(word in KEYWORDS or word == "or" for word in item) for item in items]
    return any(known) and all(
        is_known or (len(item) <= 2 and item[-1].isalpha())
        for item, is_known in zip(items, known, strict=True)
    )


def could_be_name(text: str) -> bool:
    """Short, and not a sentence."""
    words = text.split()
    return (
        0 < len(words) <= 8
        and text[-1] not in '.,;:"”'
        and any(character.isalpha() for character in text)
        and not _UNFINISHED.search(text[-8:])
        and (is_title(text) or (len(words) <= 6 and words[0].lower() != "you"))
    )


def is_title(text: str) -> bool:
    """In Title Case, which text all in one case cannot show."""
    words = text.split()
    return (
        text[:1].isupper()
        and not text.isupper()
        and not any(word[0].islower() and word not in _SMALL_WORDS for word in words)
    )


def has_mechanics(text: str) -> bool:
    """It speaks of dice, distances, bonuses or durations, which flavor text does not."""
    return _MECHANICS.search(text) is not None


def grants_power(text: str) -> bool:
    """The sentence leads into a whole card within the card."""
    return text.lower().endswith(("power:", "following attack:"))


def runs_on(before: str, line: str) -> bool:
    """The line is the rest of a sentence that was wrapped."""
    if before.count("(") > before.count(")") or _UNFINISHED.search(before[-8:]):
        return True
    return line[:1].islower() and not before.islower() and not before.endswith((".", "!", "?"))


def split_outside_brackets(text: str, marks: str) -> list[str]:
    parts, start, depth = [], 0, 0
    for index, character in enumerate(text):
        if character in "()":
            depth = max(0, depth + (1 if character == "(" else -1))
        elif character in marks and not depth:
            parts.append(text[start:index].strip())
            start = index + 1
    return [*parts, text[start:].strip()]
