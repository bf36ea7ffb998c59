"""The lines that a power block prints with no label: its kind, usage, action and range."""

import re

from bloodied.cards.layout.attack_line import range_entries
from bloodied.cards.layout.entries import is_labelled
from bloodied.cards.layout.phrases import ACTION, DASH, DIAMOND, SEPARATORS, USAGE, is_keyword_line
from bloodied.model.power import Line

_KIND = r"(?:attack|utility|feature)(?: feature| power)?(?: \d+)?"
# "Encounter Move Action", "At-Will Attack Feature (Standard Action) ● Weapon", "Daily ✦ Fire"
_USAGE_LINE = re.compile(
    rf"(?P<usage>{USAGE}(?: \(special\))?)(?: {_KIND})?"
    rf"(?: [{SEPARATORS}]? ?\(?(?P<action>{ACTION}|special action)\)?(?!\w))?"
    rf"(?:{DIAMOND}(?P<keywords>[\w ,]+)| (?P<unmarked>[\w ,]+)| ?[{SEPARATORS}])?",
    re.I,
)
# "Standard Action", "Minor Action ✦ Close burst 3"
_ACTION_LINE = re.compile(rf"(?P<action>{ACTION})(?:(?:{DIAMOND}|,? )(?P<range>.+))?", re.I)
_SET_APART = re.compile(
    rf"[\w ]+ (?:Action|Interrupt|Reaction) ?[{SEPARATORS}] ?[^:{SEPARATORS}]+$"
)
# "Warden Utility 2 ● Primal", which says where the power is from and holds no rule
KIND_LINE = re.compile(
    rf"(?:[\w'’-]+ ){{0,3}}(?:{_KIND}|racial power)(?: ?[{SEPARATORS}] ?([\w ,]+))?", re.I
)
# "Cleave Fighter Attack 1", or the other way round, as a card's coloured bar pastes
_CLASS_KIND = r"[\w'’-]+ (?:(?:attack|utility) \d+|(?:class )?feature|racial power)"
NAME_AND_KIND = re.compile(
    rf"(?P<before>.+?)[ ({DASH}{SEPARATORS}]+?{_CLASS_KIND}\)?"
    rf"|{_CLASS_KIND} ?(?P<after>(?-i:[A-Z]).+)",
    re.I,
)
_CATALOGUE = re.compile(
    r"(?:class|level|type|source|power type|author): .{1,40}|published in .*", re.I
)
AUGMENT_LINE = re.compile(r"Augment (\d)(?: (\([\w ,]+\)))?:?")
_SECOND_POWER = re.compile(r"(?:Secondary Power|(?:Attack|Movement) Technique)(?: \([\w ,]+\))?")
AURA_LINE = re.compile(r"aura (\d+(?:['’′]| ft\.?| feet| squares?)?)", re.I)
TRAIT_LINE = re.compile(r"traits?|passive", re.I)


def opens_entries(text: str) -> bool:
    """The line is one with which a card's entries can begin."""
    return bool(is_labelled(text) or usage_in(text) or AURA_LINE.fullmatch(text))


def is_block_line(text: str) -> bool:
    """The line is one of those that a power block prints with no label."""
    return bool(KIND_LINE.fullmatch(text) or action_entries(text) or range_entries(text))


def is_action_line(text: str) -> bool:
    """As in "Standard Action Melee weapon". A word alone may be the end of a wrapped sentence."""
    return text[0].isupper() and " " in text and bool(action_entries(text))


def is_subhead(text: str) -> bool:
    """The heading of a part of a card that has entries of its own."""
    return bool(AUGMENT_LINE.fullmatch(text) or _SECOND_POWER.fullmatch(text))


def is_catalogue_line(text: str) -> bool:
    """It says where a power is from, and holds no rule."""
    return _CATALOGUE.fullmatch(text) is not None


def is_kind_line(text: str) -> bool:
    return bool(KIND_LINE.fullmatch(text)) and bool(
        re.search(r"(?i)\d$|●|feature$|racial power$", text)
    )


def usage_in(text: str) -> re.Match[str] | None:
    found = _USAGE_LINE.fullmatch(text)
    return (
        found if found and (not found["unmarked"] or is_keyword_line(found["unmarked"])) else None
    )


def action_entries(text: str) -> list[Line]:
    found = _ACTION_LINE.fullmatch(text)
    if not found:
        return []
    action, reach = Line("Action", found["action"]), found["range"]
    # "Special" stands in place of a range where the entries say where the power reaches.
    if reach in (None, "Special") or range_entries(reach):
        return [action, *range_entries(reach or "")]
    return [action, Line("Range", reach)] if _SET_APART.match(text) else []
