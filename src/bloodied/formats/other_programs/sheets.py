"""A saved creature's statistics and gear, put together as a sheet."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from bloodied.formats.blocks.fields import Field
from bloodied.formats.blocks.statistics import Statistics
from bloodied.formats.blocks.trap_cards import with_notes_as_cards
from bloodied.formats.contents import Sheet, Skipped
from bloodied.model.creature import HANDS, Item
from bloodied.model.power import Card

# The labels of a stat block's fields, such as "ac" and "resist", each with its value or values.
Labelled = Mapping[str, int | str | list[str] | None]

MAX_COPIES = 10  # of one item, such as a potion or a javelin
UNKNOWN_WEAPON = "{}: the file does not give its hands, reach or range."

_WORN = re.compile(r"\b(?:symbol|ki focus)\b", re.I)  # implements that take no hand


def sheet_of(name: str, labelled: Labelled, cards: Iterable[Card]) -> Sheet:
    """The statistics are read just as a printed stat block's are, drafts and all."""
    statistics = Statistics(
        Field(label, str(value))
        for label, values in labelled.items()
        for value in (values if isinstance(values, list) else [values])
        if value not in (None, "")
    )
    creature = statistics.creature(name)
    slips = tuple(Skipped(name, slip) for slip in statistics.slips)
    return with_notes_as_cards(Sheet(creature, (*cards, *statistics.traits), slips))


def implement(name: str) -> Item:
    return Item(name, hands=0 if _WORN.search(name) else 1)


def armed(sheet: Sheet, equipped: Iterable[Item], packed: Iterable[Item]) -> Sheet:
    """A file can mark any number of things as equipped. The first ones fill the hands."""
    holding: list[Item] = []
    spare: list[Item] = []
    for item in equipped:
        fits = sum(held.hands for held in holding) + item.hands <= HANDS
        (holding if fits else spare).append(item)
    carrying = (*sheet.creature.carrying, *spare, *packed)
    creature = replace(sheet.creature, holding=tuple(holding), carrying=carrying)
    return replace(sheet, creature=creature)
