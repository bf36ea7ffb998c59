"""Where each card on a page begins and ends, among headings and prose."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest

from bloodied.cards.layout.attack_line import has_attack_roll
from bloodied.cards.layout.block_lines import (
    NAME_AND_KIND,
    is_action_line,
    is_block_line,
    is_catalogue_line,
    is_kind_line,
    is_subhead,
    opens_entries,
    usage_in,
)
from bloodied.cards.layout.entries import (
    gives_action,
    is_feature,
    labelled_terms,
    other_entry,
    split_entries,
    with_colons,
)
from bloodied.cards.layout.phrases import (
    ACTION,
    could_be_name,
    grants_power,
    has_mechanics,
    is_keyword_line,
    is_title,
    runs_on,
)
from bloodied.cards.layout.rows import Row
from bloodied.cards.layout.run_in import action_under, is_section, with_whole_titles
from bloodied.cards.layout.titles import opens_run_in

_SECTION = re.compile(
    r"(?:(?:standard|move|minor|swift|free|immediate|triggered|opportunity|other) action"
    r"|(?:.* )?(?:actions|powers|cards|traits|features|exploits|spells|prayers|auras)"
    r"|(?:chapter|page|part) \d.*):?",
    re.I,
)
_ACTION_LINE = re.compile(rf"(?=.* action$){ACTION}", re.I)
_RULES_OPENING = re.compile(
    r"(?:you|your|if|when|whenever|while|until|then|on a|(?:the|each) (?:target|triggering)"
    r"|(?:this|the) (?:attack|power|effect|zone|bonus))\b",
    re.I,
)
_FLAVOR_OPENING = re.compile(r"(?:you|your|i|my|not|no)\b", re.I)
_MIN_WIDTH = 25  # a shorter line was not wrapped
_MAX_HEAD = 8  # the most lines that stand between a name and its entries


@dataclass(slots=True)
class Division:
    """A page's rows, sorted into cards and stretches of prose. Headings are in neither."""

    cards: list[list[Row]] = field(default_factory=list)
    prose: list[list[Row]] = field(default_factory=list)
    actions: dict[int, str] = field(default_factory=dict)  # by the number of a card's first row


def divide(rows: Sequence[Row]) -> Division:
    return _Reader(rows).read()


class _Reader:
    """Entries anchor the cards. The loose rows between two entries are then shared out."""

    def __init__(self, rows: Sequence[Row]) -> None:
        printed = [row for row in rows if row.text or row.rule]
        self.rows = with_whole_titles([row for row in printed if not is_catalogue_line(row.text)])
        self.action = ""  # what the last heading says that the powers under it take
        self.division = Division()
        self.card: list[Row] = []  # the card being read
        self.loose: list[Row] = []
        self.has_action = self.has_rules = self.is_block = self.is_run_in = False
        # Only where blank lines part things does the lack of one join them.
        pairs = list(pairwise(self.rows))
        self.is_spaced = any(after.number > row.number + 1 for row, after in pairs)
        is_wrapped = any(runs_on(row.text, after.text) for row, after in pairs)
        self.width = max(len(row.text) for row in self.rows) if is_wrapped else 0

    def read(self) -> Division:
        for row, following in zip_longest(self.rows, self.rows[1:]):
            if is_section(row.text):
                self.action = action_under(row.text)
            if row.rule:
                self._end_card()
            elif row.verbatim:
                self._add_verbatim(row)
            elif self._opens_inner_part(row):
                self.card += [*self.loose, row]
                self.loose = []
                self.has_action = self.has_rules = False
            elif opens_run_in(row) and not (following and gives_action(following)):
                self._end_card()
                self._begin_card([row])
                self.division.actions[row.number] = self.action
                self.is_run_in = self.has_action = self.has_rules = True
            elif self._is_entry(row):
                self._add_entry(row)
            else:
                self.loose.append(row)
        self._end_card()
        return self.division

    def _add_verbatim(self, row: Row) -> None:
        if not self.card or row.text.startswith("Name: "):
            self._end_card()
            self._begin_card([])
        self.card.append(row)
        self.has_action = self.has_rules = True

    def _opens_inner_part(self, row: Row) -> bool:
        """An augment or a second action, with no name between it and the block above."""
        if not (self.card and self.is_block):
            return False
        if not (is_subhead(row.text) or (self.has_rules and is_action_line(row.text))):
            return False
        names = (x for x in self.loose if x.heading or could_be_name(x.text) or x.bold == x.text)
        return len(self.loose) < _MAX_HEAD and not any(is_title(name.text) for name in names)

    def _is_entry(self, row: Row) -> bool:
        if row.heading:
            return False
        if opens_entries(with_colons(row)):
            return True
        if not self.card or self.loose:
            return bool(self.card) and row.bullet and self._is_wrapped_tail()
        if self.is_run_in and len(self.card) == 1:
            return not self.card[0].text.endswith(".")
        return row.bullet or (self.is_block and not self.has_rules and is_block_line(row.text))

    def _is_wrapped_tail(self) -> bool:
        """The loose rows are only the rest of the card's last sentence."""
        rows = [self.card[-1], *self.loose[:_MAX_HEAD]]
        is_short = len(self.loose) < _MAX_HEAD
        return is_short and all(runs_on(row.text, after.text) for row, after in pairwise(rows))

    def _add_entry(self, row: Row) -> None:
        is_usage = bool(usage_in(row.text) or labelled_terms(row.text))
        labels = {entry.label for entry in split_entries(with_colons(row))}
        has_action = is_usage or "Action" in labels
        if has_action and self.card and not self.loose and grants_power(self.card[-1].text):
            self.has_action = self.has_rules = False
        is_new = not self.card or (has_action and self.has_action)
        name = self._find_name() if self.loose else None
        if name is not None and not is_new and self._continues(self.loose[name], name):
            name = None
        if name is None and is_new and self.loose:
            name = len(self.loose) - 1 if could_be_name(self.loose[-1].text.rstrip(".:")) else None
        if name is not None or is_new:
            head = self.loose[name:] if name is not None else []
            del self.loose[len(self.loose) - len(head) :]
            self._end_card()
            self._begin_card(head)
        self.card += [*self.loose, row]
        self.loose = []
        self.has_action |= has_action
        is_special = "Special" in labels and not self.is_block
        self.has_rules |= bool(labels & {"Hit", "Effect", "Aura"}) or is_special or row.bullet
        self.is_block |= is_usage

    def _continues(self, row: Row, index: int) -> bool:
        """The seeming name is part of the card being read: its keywords, or a wrapped line."""
        before = self.loose[index - 1] if index else self.card[-1]
        if row.heading or row.bold == row.text:
            return False
        touches = row.number == before.number + 1
        if not self.has_rules and (touches or is_keyword_line(row.text)):
            return True
        return touches and runs_on(before.text, row.text)

    def _find_name(self) -> int | None:
        """The loose row that names the card whose entries come next."""
        first = max(0, len(self.loose) - _MAX_HEAD)
        names: list[int] = []  # the nearest rows that could be names, nearest first
        fallback = None
        has_flavor = False
        for index in range(len(self.loose) - 1, first - 1, -1):
            row = self.loose[index]
            if _SECTION.fullmatch(row.text) and (names or fallback is not None):
                break
            if row.heading or (row.bold == row.text and not is_keyword_line(row.text)):
                if names and not has_flavor and is_title(self.loose[names[0]].text) and row.heading:
                    break
                return index
            if row.text.lower().startswith("name: "):
                return index
            is_under_title = index and is_title(self.loose[index - 1].text)
            if NAME_AND_KIND.fullmatch(row.text) and not is_under_title:
                return index
            is_action = row is self.loose[-1] and _ACTION_LINE.fullmatch(row.text)
            if is_keyword_line(row.text) or is_kind_line(row.text) or is_action:
                fallback = index
            elif self._is_name(index):
                names.append(index)
                if has_flavor or len(names) == 2:
                    break
            elif names:
                break
            else:
                has_flavor = True
        if len(names) == 2:
            return names[0] if self._is_name_under_heading(*names) else names[1]
        return names[0] if names else fallback

    def _is_name(self, index: int) -> bool:
        row = self.loose[index]
        if row.bullet or row.emphasized == (row.text,) or not could_be_name(row.text):
            return False
        if self._is_wrapped_flavor(index):
            return False
        before = self.loose[index - 1] if index else self.card[-1] if self.card else None
        if before is None or row.number > before.number + 1:
            return True
        return len(before.text) < _MIN_WIDTH or not runs_on(before.text, row.text)

    def _is_wrapped_flavor(self, index: int) -> bool:
        row, following = self.loose[index], self.loose[index + 1 : index + 2]
        return any(
            self._is_full(row, after) and runs_on(row.text, after.text) for after in following
        )

    def _is_name_under_heading(self, lower: int, upper: int) -> bool:
        """Two short lines are a heading and a name, or else a name and its flavor."""
        text = self.loose[lower].text
        if text.endswith(("!", "?")) or _FLAVOR_OPENING.match(text):
            return False
        if any(is_keyword_line(row.text) for row in self.loose[upper + 1 : lower]):
            return False
        return is_title(text) or (self.loose[upper].text.isupper() and text.istitle())

    def _begin_card(self, rows: list[Row]) -> None:
        self.card = rows
        self.division.cards.append(rows)
        self.has_action = self.has_rules = self.is_block = self.is_run_in = False

    def _end_card(self) -> None:
        """Give the card the loose rows that go on with its rules, and sort out the others."""
        taken = 0
        while self.card and taken < len(self.loose) and self._is_tail(taken):
            self.card.append(self.loose[taken])
            taken += 1
        self._sort_out(self.loose[taken:])
        self.card, self.loose = [], []

    def _is_tail(self, index: int) -> bool:
        before, row = self.card[-1], self.loose[index]
        if row.heading or _SECTION.fullmatch(row.text):
            return False
        touches = row.number == before.number + 1
        if before.text.endswith(":") or (touches and runs_on(before.text, row.text)):
            return True
        if has_attack_roll(row.text) or (_RULES_OPENING.match(row.text) and _is_rules(row.text)):
            return True
        if _opens_trait(self.loose, index):
            return False
        if touches and (self.is_spaced or self._is_full(before, row) or _addresses_user(row.text)):
            return True
        return has_mechanics(row.text) and (other_entry(row.text) is not None or touches)

    def _is_full(self, before: Row, row: Row) -> bool:
        """The page is wrapped, and this row's first word did not fit on the one before."""
        return 0 < self.width < len(before.text) + 1 + len(row.text.split()[0])

    def _sort_out(self, rows: Sequence[Row]) -> None:
        """Rows with no entries among them: traits in plain sentences, headings and prose."""
        group: list[Row] = []
        is_trait = False
        for index, row in enumerate(rows):
            if _opens_trait(rows, index) or _opens_feature(rows, index):
                group, is_trait = [row], True
                self.division.cards.append(group)
            elif row.heading or _SECTION.fullmatch(row.text):
                group, is_trait = [], False
            elif group and (not is_trait or _lacks_text(group) or _goes_on(group[-1], row)):
                group.append(row)
            else:
                group, is_trait = [row], False
                self.division.prose.append(group)


def _is_rules(text: str) -> bool:
    return has_mechanics(text) or re.search(r"\b(?:targets?|attacks?)\b", text, re.I) is not None


def _addresses_user(text: str) -> bool:
    return bool(_RULES_OPENING.match(text) and re.search(r"\byour?\b", text, re.I))


def _goes_on(before: Row, row: Row) -> bool:
    touches = row.number == before.number + 1
    is_unfinished = touches and not before.text.endswith((".", "!", "?", ")"))
    return is_unfinished or runs_on(before.text, row.text) or (touches and _is_rules(row.text))


def _lacks_text(trait: Sequence[Row]) -> bool:
    return len(trait) == 1 and not is_feature(trait[0])


def _opens_feature(rows: Sequence[Row], index: int) -> bool:
    """A bold name, a colon and a sentence of rules addressed to the player."""
    row = rows[index]
    if not row.bold or not row.text.startswith(row.bold) or not is_feature(row):
        return False
    text = " ".join(part.text for part in rows[index : index + 3] if part is row or not part.bold)
    return bool(re.search(r"\byour?\b", text, re.I)) and _is_rules(text)


def _opens_trait(rows: Sequence[Row], index: int) -> bool:
    """A name over a sentence of rules, as against a heading over prose about the game."""
    row = rows[index]
    if not could_be_name(row.text) or _SECTION.fullmatch(row.text) or index + 1 == len(rows):
        return False
    if could_be_name(rows[index + 1].text) or row.bullet or not row.text[0].isalnum():
        return False
    if is_feature(row) and row.bold:
        return False
    text = rows[index + 1].text
    if index + 2 < len(rows) and runs_on(text, rows[index + 2].text):
        text += " " + rows[index + 2].text
    speaks_of_owner = row.bold or re.search(r"\b(?:you|your)\b|^(?:the|while|when) ", text, re.I)
    return bool(speaks_of_owner) and has_mechanics(text)
