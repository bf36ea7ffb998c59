"""A card that is a name over its entries: the standard layout, and the power block."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bloodied.cards.layout.attack_line import range_entries
from bloodied.cards.layout.block_lines import (
    AUGMENT_LINE,
    AURA_LINE,
    KIND_LINE,
    NAME_AND_KIND,
    TRAIT_LINE,
    action_entries,
    is_action_line,
    is_catalogue_line,
    is_kind_line,
    is_subhead,
    usage_in,
)
from bloodied.cards.layout.citations import read_citation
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
    grants_power,
    has_mechanics,
    is_keyword_line,
    keywords_in,
    runs_on,
)
from bloodied.cards.layout.rows import Row
from bloodied.cards.layout.standard import BASIC_ENTRIES, standardized
from bloodied.model.errors import BadInput
from bloodied.model.power import Card, Line

_INNER = ("Augment", "Granted Power")  # the entries that hold entries
_LIST = re.compile(r"[A-Z]\w+(?:, [A-Z]\w+)*")  # of keywords that are not well known
_SENTENCE = re.compile(r"(?:you|the|it) |(?:\S+ ){3}|.*\.", re.I)
_BARE_ENTRY = re.compile(r"(Attack|Hit|Miss|Effect|Special|Trigger|Requirements?) (?=[A-Z\d+])")
_BASIC_MARKS = {Line("Basic", basic): basic for basic in BASIC_ENTRIES.values()}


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
        is_open = not self.has_rules or (lacks_action and bool(action_entries(text)))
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
        is_led_into = grants_power(last.pieces[-1]) and (gives_action(row) or usage_in(text))
        if augment := AUGMENT_LINE.fullmatch(text):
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
        if usage := usage_in(text):
            self.is_block = True
            self.keywords += keywords_in(usage["keywords"] or usage["unmarked"] or "")
            lines = [Line("Action", usage["action"])] if usage["action"] else []
            lines.append(Line("Recharge", usage["usage"]))
        elif aura := AURA_LINE.fullmatch(text):
            lines = [Line("Aura", aura[1])]
        elif (self.is_block or is_kind_line(text)) and (kind := KIND_LINE.fullmatch(text)):
            self.keywords += keywords_in(kind[1] or "")
        elif is_keyword_line(text) and (not self.passages or text[0].isupper()):
            if self.passages and self.passages[-1].pieces[-1].lower().endswith(("melee", "ranged")):
                return False
            self.keywords += keywords_in(text)
        elif self.is_block and text.lower() == "special":
            pass  # in place of a range: the entries say where the power reaches
        elif self.is_block or text.lower().endswith(" action"):
            lines = action_entries(text) or range_entries(text)
            if not lines:
                return False
        elif not TRAIT_LINE.fullmatch(text):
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
        lines = [x for y in self.passages for x in split_entries(" ".join(y.pieces), y.label)]
        has_effect = any(line.label in ("Effect", "Hit", "Option") for line in lines)
        has_keywords = self.keywords or any(line.label == "Keywords" for line in lines)
        if self.head and has_effect and not has_keywords and _LIST.fullmatch(self.head[-1]):
            self.keywords += keywords_in(self.head.pop())
        head = " ".join(self.head)
        is_trait = not any(line.label == "Action" for line in lines)
        if head and (has_mechanics(head) or (is_trait and not has_effect)):
            lines[:0] = split_entries(head, "Special" if has_effect and not is_trait else "Effect")
            head = ""
        return standardized(Card(name, tuple(lines), tuple(self.keywords), head))


def read_labelled(rows: Sequence[Row]) -> Card:
    """The card on these rows, none of which is blank."""
    name = re.sub(r"^name ?: ?", "", rows[0].text, flags=re.I).removesuffix(":")
    if is_labelled(name):
        raise BadInput(f'the card that begins "{name[:40]}" has no name. Put one on a line above.')
    if titled := NAME_AND_KIND.fullmatch(name):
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
        elif line.label == "Citation":
            card = replace(card, citation=read_citation(line.text))
        elif line.label == "Keyword":
            card = replace(card, keywords=(*card.keywords, line.text))
        elif line in _BASIC_MARKS:
            card = replace(card, basic=_BASIC_MARKS[line])
        else:
            card = replace(card, lines=(*card.lines, line))
    if not card.name:
        raise BadInput(f'the card at "{rows[0].text[:40]}" has no name. Begin it with "Name:: ".')
    return card
