"""A card that is a name over its entries: the standard layout, and the power block."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from bloodied.cards.layout.attack_line import (
    aim_and_roll,
    aimed_effect,
    attack_entries,
    is_range,
    range_entries,
)
from bloodied.cards.layout.entries import (
    TERSE,
    gives_action,
    is_labelled,
    labelled_terms,
    other_entry,
    split_entries,
    with_colons,
)
from bloodied.cards.layout.phrases import (
    ACTION,
    DASH,
    DIAMOND,
    SEPARATORS,
    USAGE,
    grants_power,
    has_mechanics,
    is_keyword_line,
    keywords_in,
    runs_on,
    split_outside_brackets,
)
from bloodied.cards.layout.rows import Row
from bloodied.model.errors import BadInput
from bloodied.model.power import Card, Line

_KIND = r"(?:attack|utility|feature)(?: feature| power)?(?: \d+)?"
# "Encounter Move Action", "At-Will Attack Feature (Standard Action) ● Weapon", "Daily ✦ Fire"
_USAGE_LINE = re.compile(
    rf"(?P<usage>{USAGE}(?: \(special\))?)(?: {_KIND})?"
    rf"(?: [{SEPARATORS}]? ?\(?(?P<action>{ACTION}|special action)\)?(?!\w))?"
    rf"(?:{DIAMOND}(?P<keywords>[\w ,]+)| (?P<unmarked>[\w ,]+))?",
    re.I,
)
# "Standard Action", "Minor Action ✦ Close burst 3"
_ACTION_LINE = re.compile(rf"(?P<action>{ACTION})(?:(?:{DIAMOND}|,? )(?P<range>.+))?", re.I)
# "Warden Utility 2 ● Primal", which says where the power is from and holds no rule
_KIND_LINE = re.compile(
    rf"(?:[\w'’-]+ ){{0,3}}(?:{_KIND}|racial power)(?: ?[{SEPARATORS}] ?([\w ,]+))?", re.I
)
# "Cleave Fighter Attack 1", or the other way round, as a card's coloured bar pastes
_CLASS_KIND = r"[\w'’-]+ (?:(?:attack|utility) \d+|(?:class )?feature|racial power)"
_NAME_AND_KIND = re.compile(
    rf"(?P<before>.+?)[ ({DASH}{SEPARATORS}]+?{_CLASS_KIND}\)?"
    rf"|{_CLASS_KIND} ?(?P<after>(?-i:[A-Z]).+)",
    re.I,
)
_CATALOGUE = re.compile(
    r"(?:class|level|type|source|power type|author): .{1,40}|published in .*", re.I
)
_AUGMENT = re.compile(r"Augment (\d)(?: (\([\w ,]+\)))?:?")
_SECOND_POWER = re.compile(r"(?:Secondary Power|(?:Attack|Movement) Technique)(?: \([\w ,]+\))?")
_INNER = ("Augment", "Granted Power")  # the entries that hold entries
_AURA_LINE = re.compile(r"aura (\d+(?:['’′]| ft\.?| feet| squares?)?)", re.I)
_LIST = re.compile(r"[A-Z]\w+(?:, [A-Z]\w+)*")  # of keywords that are not well known
_SENTENCE = re.compile(r"(?:you|the|it) |(?:\S+ ){3}|.*\.", re.I)
_SEE_SPECIAL = re.compile(r" \(special\)$", re.I)
_TRAIT = re.compile(r"traits?|passive", re.I)
_BARE_ENTRY = re.compile(r"(Attack|Hit|Miss|Effect|Special|Trigger|Requirements?) (?=[A-Z\d+])")
_BASIC: dict[Line, Literal["melee", "ranged"]] = {
    Line("Special", "You can use this power as a melee basic attack."): "melee",
    Line("Special", "You can use this power as a ranged basic attack."): "ranged",
}
_BASIC_MARKS = {Line("Basic", basic): basic for basic in _BASIC.values()}


def opens_entries(text: str) -> bool:
    """The line is one with which a card's entries can begin."""
    return bool(is_labelled(text) or _usage_line(text) or _AURA_LINE.fullmatch(text))


def is_block_line(text: str) -> bool:
    """The line is one of those that a power block prints with no label."""
    return bool(_KIND_LINE.fullmatch(text) or _action_line(text) or is_range(text))


def is_action_line(text: str) -> bool:
    """As in "Standard Action Melee weapon". A word alone may be the end of a wrapped sentence."""
    return text[0].isupper() and " " in text and bool(_action_line(text))


def is_subhead(text: str) -> bool:
    """The heading of a part of a card that has entries of its own."""
    return bool(_AUGMENT.fullmatch(text) or _SECOND_POWER.fullmatch(text))


def is_usage_line(text: str) -> bool:
    return _usage_line(text) is not None


def is_catalogue_line(text: str) -> bool:
    """It says where a power is from, and holds no rule."""
    return _CATALOGUE.fullmatch(text) is not None


def is_name_and_kind(text: str) -> bool:
    return _NAME_AND_KIND.fullmatch(text) is not None


def is_kind_line(text: str) -> bool:
    return bool(_KIND_LINE.fullmatch(text)) and bool(
        re.search(r"(?i)\d$|●|feature$|racial power$", text)
    )


def _usage_line(text: str) -> re.Match[str] | None:
    found = _USAGE_LINE.fullmatch(text)
    return (
        found if found and (not found["unmarked"] or is_keyword_line(found["unmarked"])) else None
    )


def _action_line(text: str) -> list[Line]:
    found = _ACTION_LINE.fullmatch(text)
    if not found or (found["range"] and not is_range(found["range"])):
        return []
    return [Line("Action", found["action"]), *range_entries(found["range"] or "")]


@dataclass(slots=True)
class _Passage:
    """An entry while its wrapped lines are gathered. With no label, it begins with its own."""

    label: str
    pieces: list[str]


@dataclass(slots=True)
class _Draft:
    head: list[str] = field(default_factory=list)  # what stands between the name and the entries
    keywords: list[str] = field(default_factory=list)
    passages: list[_Passage] = field(default_factory=list)
    is_block: bool = False  # it has a usage line, and so other lines with no label
    has_rules: bool = False  # the lines with no label are over

    def add(self, row: Row) -> None:
        text = with_colons(row)
        is_first_technique = text.lower() == "attack technique"
        if is_catalogue_line(text) or is_first_technique or self._is_granted(row, text):
            return
        self.is_block |= bool(labelled_terms(row.text))
        if self.is_block and _BARE_ENTRY.match(text) and not is_kind_line(text):
            text = text.replace(" ", ": ", 1)
        # The published layout puts a Special about how often a power is used above its action.
        lacks_action = self.is_block and all(passage.label != "Action" for passage in self.passages)
        is_open = not self.has_rules or (lacks_action and bool(_action_line(text)))
        if is_open and not is_labelled(text) and self._take_heading_line(row):
            return
        if is_labelled(text) and not self._is_mid_sentence(text):
            self.passages.append(_Passage("", [text]))
            self.has_rules |= any(line.label not in TERSE for line in split_entries(text))
        elif row.bullet:
            self.passages.append(_Passage("Option", [text]))
        elif self.passages:
            self._add_unlabelled(text)
        else:
            self.head.append(text)

    def _is_granted(self, row: Row, text: str) -> bool:
        """A card within the card is one entry, so that its rules are not taken for the outer's."""
        last = self.passages[-1] if self.passages else _Passage("", [""])
        has_action = any(passage.label == "Action" for passage in self.passages)
        is_second = has_action and self.has_rules and (is_subhead(text) or is_action_line(text))
        is_led_into = grants_power(last.pieces[-1]) and (gives_action(row) or is_usage_line(text))
        if augment := _AUGMENT.fullmatch(text):
            self.passages.append(_Passage(f"Augment {augment[1]}", [augment[2] or ""]))
        elif last.label.startswith(_INNER):
            is_entry = any(last.pieces) and (is_labelled(text) or is_action_line(text))
            last.pieces.append(f"♦ {text}" if is_entry else text)
        elif is_second or is_led_into:
            self.passages.append(_Passage("Granted Power", [text]))
        return bool(self.passages) and self.passages[-1].label.startswith(_INNER)

    def _take_heading_line(self, row: Row) -> bool:
        text, lines = row.text, []
        if self.passages and self.passages[-1].pieces[-1].endswith((":", ",", "(", " or")):
            return False
        if usage := _usage_line(text):
            self.is_block = True
            self.keywords += keywords_in(usage["keywords"] or usage["unmarked"] or "")
            lines = [Line("Action", usage["action"])] if usage["action"] else []
            lines.append(Line("Recharge", usage["usage"]))
        elif aura := _AURA_LINE.fullmatch(text):
            lines = [Line("Aura", aura[1])]
        elif (self.is_block or is_kind_line(text)) and (kind := _KIND_LINE.fullmatch(text)):
            self.keywords += keywords_in(kind[1] or "")
        elif is_keyword_line(text) and (not self.passages or text[0].isupper()):
            if self.passages and self.passages[-1].pieces[-1].lower().endswith(("melee", "ranged")):
                return False
            self.keywords += keywords_in(text)
        elif self.is_block and text.lower() == "special":
            pass  # in place of a range: the entries say where the power reaches
        elif self.is_block or text.lower().endswith(" action"):
            lines = _action_line(text) or range_entries(text)
            if not lines:
                return False
        elif not _TRAIT.fullmatch(text):
            return False
        self.passages += [_Passage(line.label, [line.text]) for line in lines]
        return True

    def _is_mid_sentence(self, text: str) -> bool:
        """A wrapped line can begin with a word and a colon: "...makes this / attack: ..."."""
        before = self.passages[-1].pieces[-1] if self.passages else ""
        return text.startswith("(") or (text[0].islower() and runs_on(before, text.title()))

    def _add_unlabelled(self, text: str) -> None:
        last = self.passages[-1]
        before = last.pieces[-1]
        entries = split_entries(before, last.label)
        if runs_on(before, text) or before.endswith(":") or text.startswith("("):
            last.pieces.append(text)
        elif other := other_entry(text):
            self.passages.append(_Passage(other.label, [other.text]))
        elif entries and entries[-1].label in TERSE and _SENTENCE.match(text):
            label = "Hit" if entries[-1].label == "Attack" else "Effect"
            self.passages.append(_Passage(label, [text]))
            self.has_rules = True
        else:
            last.pieces.append(text)

    def card(self, name: str) -> Card:
        lines: list[Line] = []
        flavor: list[str] = []
        for passage in self.passages:
            for line in split_entries(" ".join(passage.pieces), passage.label):
                if line.label == "Keywords":
                    self.keywords += keywords_in(line.text)
                elif line.label == "Flavor":
                    flavor.append(line.text)
                else:
                    lines.append(line)
        has_effect = any(line.label in ("Effect", "Hit", "Option") for line in lines)
        if self.head and has_effect and not self.keywords and _LIST.fullmatch(self.head[-1]):
            self.keywords += keywords_in(self.head.pop())
        head = " ".join(self.head)
        is_trait = not any(line.label == "Action" for line in lines)
        if head and (has_mechanics(head) or (is_trait and not has_effect)):
            lines[:0] = split_entries(head, "Special" if has_effect and not is_trait else "Effect")
        elif head:
            flavor.insert(0, head)
        return finished(Card(name, tuple(lines), tuple(self.keywords), " ".join(flavor)))


def read_labelled(rows: Sequence[Row]) -> Card:
    """The card on these rows, none of which is blank."""
    name = re.sub(r"^name ?: ?", "", rows[0].text, flags=re.I).removesuffix(":")
    if is_labelled(name):
        raise BadInput(f'the card that begins "{name[:40]}" has no name. Put one on a line above.')
    if titled := _NAME_AND_KIND.fullmatch(name):
        name = titled["before"] or titled["after"]
    draft = _Draft()
    for row in rows[1:]:
        draft.add(row)
    card = draft.card(name)
    if basic := re.match(r"(?:basic (melee|ranged)|(melee|ranged) basic) attack: ", name, re.I):
        card = replace(card, basic="melee" if "melee" in basic[0].lower() else "ranged")
    if not card.lines and not card.basic:
        raise BadInput(
            f'"{name[:40]}" is not a card: it has no rules text. Under the name, write entries'
            ' such as "Action: Standard" and "Effect: You shift 1 square."'
        )
    return card


def read_verbatim(rows: Sequence[Row]) -> Card:
    """A card whose every row is "Label:: text", with nothing left to work out from the layout."""
    card = Card("", ())
    for row in rows:
        line = row.verbatim
        if line is None:
            raise BadInput(f'in "{card.name}", write line {row.number} as "Label:: text" too.')
        if line.label == "Name":
            card = replace(card, name=line.text)
        elif line.label == "Flavor":
            card = replace(card, flavor=line.text)
        elif line.label == "Keyword":
            card = replace(card, keywords=(*card.keywords, line.text))
        elif line in _BASIC_MARKS:
            card = replace(card, basic=_BASIC_MARKS[line])
        else:
            card = replace(card, lines=(*card.lines, line))
    if not card.name:
        raise BadInput(f'the card at "{rows[0].text[:40]}" has no name. Begin it with "Name:: ".')
    return card


def finished(card: Card) -> Card:
    """The card with each entry in the one form that the compiler reads, whatever its layout."""
    lines: list[Line] = []
    labels = [*(line.label for line in card.lines[1:]), ""]
    for line, following in zip(card.lines, labels, strict=False):
        is_aimed = any(earlier.label in ("Range", "Attack") for earlier in lines)
        lines += _standard_entries(line, following, is_aimed)
    if any(line.label == "Special" for line in lines):  # to which "Encounter (Special)" points
        lines = [
            Line(x.label, _SEE_SPECIAL.sub("", x.text)) if x.label == "Recharge" else x
            for x in lines
        ]
    if lines and lines[-1] in _BASIC:
        card = replace(card, basic=_BASIC[lines.pop()])
    return replace(card, lines=tuple(lines))


def _standard_entries(line: Line, following: str, is_aimed: bool) -> list[Line]:
    if not line.text:
        return []
    if line.label == "Action" and _TRAIT.fullmatch(line.text):
        return []
    if line.label == "Range" and (aura := _AURA_LINE.fullmatch(line.text)):
        return [Line("Aura", aura[1])]
    if line.label == "Target":
        return [
            Line("Target", re.sub(r"(?i)^(?:targets|affects) (?!that|in|with|of)", "", line.text))
        ]
    if line.label == "Effect" and not is_aimed:
        return aimed_effect(line.text)
    if line.label not in ("Attack", "Secondary Attack"):
        return [line]
    first, *rest = split_outside_brackets(line.text, ";")
    if line.label == "Attack" and not rest and (aim := aim_and_roll(first)):
        return aim
    if not rest:
        return [line]
    if line.label == "Attack" and is_range(first):
        return attack_entries(line.text)
    if following == "Hit" or is_range(first):
        return [line]
    return [Line(line.label, first), Line("Hit", "; ".join(rest))]
