"""Printed text to cards: finding and labelling the entries, whatever the layout."""

from bloodied.cards.layout.labelled import read_labelled
from bloodied.cards.layout.rows import rows_of
from bloodied.model.errors import BadInput
from bloodied.model.power import Card


def read_card(text: str) -> Card:
    """The one card in the text."""
    rows = [row for row in rows_of(text) if row.text]
    if not rows:
        raise BadInput("the card is empty.")
    return read_labelled(rows)
