"""Printed text to cards: finding and labelling the entries, whatever the layout."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from bloodied.cards.layout.entries import gives_action, is_feature, is_labelled
from bloodied.cards.layout.labelled import read_labelled, read_verbatim
from bloodied.cards.layout.page import divide
from bloodied.cards.layout.phrases import SEPARATORS, grants_power
from bloodied.cards.layout.rows import Row, rows_of
from bloodied.cards.layout.run_in import action_under, is_section, read_run_in, with_whole_titles
from bloodied.cards.layout.titles import opens_run_in
from bloodied.model.errors import BadInput
from bloodied.model.power import TRAP_LABELS, Card, Line

__all__ = ["Page", "card_on", "page_on", "read_card", "read_cards", "read_page"]

_IN_A_NOTE = ("Requirement", "Success", "Failure")


@dataclass(frozen=True, slots=True)
class Page:
    """A page's cards, and the line number and cause of whatever else it holds."""

    cards: list[Card]
    numbers: list[int]  # of each card's first line
    prose: list[tuple[int, str]]
    faults: list[tuple[int, str]]


def read_card(text: str) -> Card:
    """The one card in the text. Every line is taken as part of it."""
    rows = with_whole_titles([row for row in rows_of(text) if row.text])
    if not rows:
        raise BadInput("the card is empty. Write its name, and its entries on the lines below.")
    is_headed = len(rows) > 1 and is_section(rows[0].text) and opens_run_in(rows[1])
    action = action_under(rows.pop(0).text) if is_headed else ""
    card = card_on(rows, action)
    actions = [
        row
        for above, row in pairwise(rows)
        if gives_action(row) and not row.verbatim and not grants_power(above.text)
    ]
    if len(actions) > 1 or (opens_run_in(rows[0]) and any(map(_is_bold_title, rows[1:]))):
        raise BadInput(f'"{card.name}" runs on into a second card. Give each card by itself.')
    return card


def read_cards(text: str) -> list[Card]:
    """The cards on a page, without its headings and prose. A faulty card is an error."""
    page = read_page(text)
    for number, fault in page.faults:
        raise BadInput(f"line {number}: {fault}")
    return page.cards


def read_page(text: str) -> Page:
    return page_on(rows_of(text))


def page_on(printed: Sequence[Row]) -> Page:
    division = divide(printed)
    page = Page([], [], [(rows[0].number, rows[0].text) for rows in division.prose], [])
    for rows in division.cards:
        try:
            page.cards.append(card_on(rows, division.actions.get(rows[0].number, "")))
            page.numbers.append(rows[0].number)
        except BadInput as fault:
            page.faults.append((rows[0].number, str(fault)))
    return page


def card_on(rows: Sequence[Row], action: str = "") -> Card:
    """The card on these rows, none of which is blank, in whichever layout it is.

    The action is that of a stat block's heading above it, if there is one.
    """
    first = rows[0]
    if first.verbatim:
        return read_verbatim(rows)
    if any(map(gives_action, rows)):
        return read_labelled(rows)
    if notes := _trap_notes(rows[1:]):
        return Card(first.text, notes)
    if (len(rows) == 1 or first.bold) and is_feature(first):
        return read_run_in(rows)
    has_more = first.bold not in ("", first.text) or any(mark in first.text for mark in SEPARATORS)
    is_trait = has_more and not any(is_labelled(row.text) for row in rows[:2])
    return read_run_in(rows, action) if opens_run_in(first) or is_trait else read_labelled(rows)


def _trap_notes(rows: Sequence[Row]) -> tuple[Line, ...]:
    """Each is kept whole, with any Success and Failure in it. None if any other entry is there."""
    notes: list[Line] = []
    for row in rows:
        label, colon, text = row.text.partition(": ")
        if colon and label in (*TRAP_LABELS, "Description"):
            notes.append(Line(label, text))
        elif notes and (not is_labelled(row.text) or row.text.startswith(_IN_A_NOTE)):
            notes[-1] = Line(notes[-1].label, f"{notes[-1].text} {row.text}")
        else:
            return ()
    return tuple(notes) if any(note.label in TRAP_LABELS for note in notes) else ()


def _is_bold_title(row: Row) -> bool:
    return bool(row.bold) and opens_run_in(row)
