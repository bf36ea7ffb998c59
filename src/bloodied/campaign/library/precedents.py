"""A ruling on a passage, kept as its card's rewording so that the GM is not asked again."""

from collections.abc import Sequence
from dataclasses import replace

from bloodied.campaign.library.entries import Entry
from bloodied.campaign.library.kinds import Kind
from bloodied.campaign.library.rewording import rewording_to
from bloodied.campaign.library.rows import entry_from
from bloodied.campaign.library.store import Library
from bloodied.campaign.pictures import spellings
from bloodied.formats.matching.names import stem
from bloodied.model.errors import BadInput
from bloodied.model.power import Card, Power
from bloodied.model.words import folded


def keep_ruling(library: Library, power: Power, passages: Sequence[str], ruling: str) -> None:
    """In the power's creature, and any loose card or item with it, that has those passages."""
    rows = library.database.execute(
        "SELECT * FROM entries WHERE NOT discarded"
        " AND (printed_key = ? AND kind = ? OR short_key = ? AND kind = ?"
        " OR kind = ? AND (instr(record, ?) OR instr(record, ?)))",
        (
            *(folded(power.owner), Kind.CREATURE, stem(power.name), Kind.POWER),
            *(Kind.ITEM, *spellings(passages[0]).values()),
        ),
    )
    found = [
        (entry, key, card)
        for entry in map(entry_from, rows.fetchall())
        for key, own in entry.cards.items()
        if stem(own.name) == stem(power.name)
        if (card := _with_ruling(entry, key, passages, ruling))
    ]
    if not found:
        raise BadInput(
            f"The library has no {power.name} with this text. Import its creature first."
        )
    for entry, key, card in found:
        rewording = rewording_to(entry.cards[key], card)
        left = entry.reworded(key, rewording).powers[key].manual_text
        if set(left) - (set(entry.powers[key].manual_text) - set(passages)):
            raise BadInput(f'"{ruling}" cannot be run in that place on {power.name}.')
        library.reword(entry, key, rewording)


def _with_ruling(entry: Entry, key: str, passages: Sequence[str], ruling: str) -> Card | None:
    """None unless one entry of the card has all the passages, since a ruling has only one place."""
    printed, rewording = entry.cards[key], entry.rewordings.get(key)
    card = rewording.applied(printed) if rewording else printed
    old = next((x for x in card.lines if all(passage in x.text for passage in passages)), None)
    if old is None:
        return None
    before, _, after = old.text.partition(passages[0])
    for passage in passages[1:]:
        after = after.replace(passage, "", 1)
    before = before.rstrip().removesuffix(" and").rstrip(",;")
    sentences = before + "." * bool(before and before[-1] not in ".:"), ruling, after.lstrip(" .")
    new = replace(old, text=" ".join(" ".join(sentences).split()))
    return replace(card, lines=tuple(new if line is old else line for line in card.lines))
