"""One stat block: which of its rows are statistics, which are powers, and where it ends."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bloodied.cards.layout import card_on
from bloodied.cards.layout.entries import gives_action, is_labelled, with_colons
from bloodied.cards.layout.phrases import could_be_name, has_mechanics, is_title, runs_on
from bloodied.cards.layout.rows import Row
from bloodied.cards.layout.run_in import action_under, is_section, read_run_in
from bloodied.cards.layout.titles import is_aura_title, opens_run_in, title_of
from bloodied.formats.blocks.fields import FOOT, Field, fields_on, level_line
from bloodied.formats.blocks.powers import split_powers
from bloodied.formats.blocks.statistics import Statistics
from bloodied.formats.blocks.trap_cards import with_notes_as_cards
from bloodied.formats.blocks.traps import notice_dc
from bloodied.formats.contents import Sheet, Skipped
from bloodied.model.errors import BadInput
from bloodied.model.power import Card, Line

# Under this heading each card is in the standard layout, and a rule parts one from the next.
CARDS = "Cards"

_MAX_STATISTIC = 1000  # characters; what runs on past this is not a statistic
_DESCRIPTION = re.compile(
    r"(?:.* )?(?:tactics|lore|description|ecology|encounter groups?|in combat)(?::.*)?", re.I
)
_PAGE_FURNITURE = re.compile(r"(?:page )?\d{1,3}|(?:published in|source:) .*", re.I)


@dataclass(slots=True)
class _Group:
    """Rows of powers with nothing else among them, and the action that their heading gives."""

    action: str = ""
    rows: list[Row] = field(default_factory=list)


class Block:
    """Takes the rows under a creature's name for as long as they belong to it."""

    def __init__(self, name: Row, fields: Sequence[Field] = ()) -> None:
        self.first = self.last = name
        self.fields = list(fields)
        self.lines: list[str | Field] = []  # of statistics; a verbatim one is its field
        self.groups = [_Group()]
        self.has_powers = self.has_foot = self.has_cards = self.is_in_statistics = False
        self.is_tight = False  # some line of rules text touches the one above
        if level := level_line(name.text):
            self.fields += level[1]
        printed = level[0] if level else name.text
        self.name = name.verbatim.text if name.verbatim else re.sub(r"(?i)^name: ", "", printed)

    def take(self, rows: Sequence[Row]) -> Sequence[Row]:
        """The rows that are left when the block has ended."""
        for index, row in enumerate(rows):
            if self.has_cards:
                self._add_to_cards(row)
            elif row.text and not self._add(row, rows[index + 1 : index + 2]):
                return rows[index:]
        return []

    def sheet(self) -> Sheet:
        printed = (
            field
            for line in self.lines
            for field in (fields_on(line) if isinstance(line, str) else [line])
        )
        statistics = Statistics([*self.fields, *printed])
        creature = statistics.creature(self.name)
        if creature.notice_dc is None:
            notes = (Line(*note.partition(": ")[::2]) for note in creature.remarks)
            creature = replace(creature, notice_dc=notice_dc(notes))
        faults = [(self.first, slip) for slip in statistics.slips]
        cards: list[Card] = []
        for group in filter(lambda group: group.rows, self.groups):
            for rows in [group.rows] if self.has_cards else split_powers(group.rows):
                try:
                    is_standard = self.has_cards or any(map(gives_action, rows))
                    cards.append(card_on(rows) if is_standard else read_run_in(rows, group.action))
                except BadInput as fault:
                    faults.append((rows[0], str(fault)))
        skipped = (Skipped(f"line {row.number}", f"{self.name}: {why}") for row, why in faults)
        return with_notes_as_cards(Sheet(creature, (*cards, *statistics.traits), tuple(skipped)))

    def _add_to_cards(self, row: Row) -> None:
        if row.rule:
            self.groups.append(_Group())
        elif row.text:
            self.groups[-1].rows.append(row)

    def _add(self, row: Row, below: Sequence[Row]) -> bool:
        if self.first.quoted and self.last.quoted and not row.quoted and self._is_apart(row):
            return False
        if row.text == CARDS and not self.has_powers:
            self.has_cards = True
        elif is_section(row.text):
            self.groups.append(_Group(action_under(row.text)))
            self.has_powers, self.is_in_statistics = True, False
        elif not self.has_powers and (level := level_line(row.text)):
            self.fields += level[1]
        elif self.is_in_statistics and self._is_wrapped(row):
            self.lines[-1] = f"{self.lines[-1]} {row.text}"
        elif self._is_statistics(row):
            self._add_statistics(row)
        elif _PAGE_FURNITURE.fullmatch(row.text) and not runs_on(self.last.text, "."):
            return True
        elif self._has_ended(row, below):
            return False
        elif self.lines or opens_run_in(row) or has_mechanics(row.text):
            self._add_to_powers(row)  # above the numbers, anything else is description
        self.last = row
        return True

    def _add_statistics(self, row: Row) -> None:
        if row.verbatim:
            self.lines.append(Field(row.verbatim.label.lower(), row.verbatim.text))
        else:
            self.lines.append(row.text)
        if self.groups[-1].rows:
            self.groups.append(_Group(self.groups[-1].action))
        self.has_foot, self.is_in_statistics = self.has_powers, not row.verbatim

    def _add_to_powers(self, row: Row) -> None:
        rows = self.groups[-1].rows
        self.is_tight |= bool(rows) and not self._is_apart(row)
        self.has_powers |= opens_run_in(row) and not is_aura_title(row)
        self.has_foot = self.is_in_statistics = False
        rows.append(row)

    def _is_apart(self, row: Row) -> bool:
        return row.number > self.last.number + 1

    def _is_statistics(self, row: Row) -> bool:
        fields = fields_on(row.text)
        if not fields or opens_run_in(row):
            return False
        label, rows = fields[0].label, self.groups[-1].rows
        if rows and (runs_on(self.last.text, row.text) or self._awaits_text()):
            return row.text[0].isupper() and label in FOOT and not self._awaits_text()
        if label in ("level", "note", "name"):  # "Level 11: 2d8 damage", or a note on a power
            return not self.has_powers
        is_marked = ":" in row.text[:16] and label != "regeneration"
        return not self.has_powers or self.has_foot or label in FOOT or is_marked

    def _awaits_text(self) -> bool:
        """The last row is a title, so the next is its rules, whatever word they begin with."""
        is_title = opens_run_in(self.last) or self.last.bold == self.last.text
        return is_title and not title_of(self.last).rest

    def _is_wrapped(self, row: Row) -> bool:
        before = str(self.lines[-1])
        if opens_run_in(row) or len(before) > _MAX_STATISTIC:
            return False
        if fields := fields_on(row.text):  # a sense can be a line of its own, or end a list
            return fields[0].label == "senses" and before.endswith((" or", " and", " with"))
        if row.text.isdigit():  # or else it is a page number
            return before[-1].isalpha() or before.endswith(":")
        is_number = row.text[0] in "(+-–−" or row.text[0].isdigit()
        return before.endswith(":") or is_number or runs_on(before, row.text)

    def _has_ended(self, row: Row, below: Sequence[Row]) -> bool:
        if opens_run_in(row) or (row.quoted and self.last.quoted):
            return False
        if _DESCRIPTION.fullmatch(row.text) and (row.text[0].isupper() and self.lines):
            return not any(has_mechanics(after.text) for after in below) or self.has_foot
        if row.heading:
            return row.heading <= (self.first.heading or row.heading)
        if self.has_foot and not row.bold:
            return True
        if not self.lines or not self._is_apart(row) or is_labelled(with_colons(row)):
            return False
        if row.bullet or (self.groups[-1].rows and self._awaits_text()):
            return False
        if could_be_name(row.text) or row.bold:
            text = " ".join(part.text for part in (row, *below))
            is_trait = row.bold or (not self.is_tight and is_title(row.text) and self.has_powers)
            return not is_trait and not self._is_rules(text, below)
        is_finished = self.last.text.endswith((".", ")")) or self.is_in_statistics
        return is_finished and (self.is_tight or not has_mechanics(row.text)) and self._is_unowed()

    def _is_rules(self, text: str, below: Sequence[Row]) -> bool:
        """What stands under a seeming name is a trait of this creature, or a card's entries."""
        own_words = "|".join(map(re.escape, self.name.split()))
        speaks_of_it = re.search(rf"\b(?:the|an?) (?:{own_words})", text, re.I)
        return bool(speaks_of_it or has_mechanics(text) or any(map(gives_action, below)))

    def _is_unowed(self) -> bool:
        """The last row is not a name that still lacks its text."""
        return self.is_in_statistics or not could_be_name(self.last.text)
