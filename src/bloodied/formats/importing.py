"""Creatures, powers and maps from a file in any format that can be imported."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from bloodied.cards.compiler import compile_cards
from bloodied.cards.things import compile_thing, kind_of_thing
from bloodied.formats import other_programs
from bloodied.formats.blocks.page import read_pasted
from bloodied.formats.contents import Contents, Format, Listing, Map, Sheet, Source
from bloodied.formats.orcus.markdown import read_orcus
from bloodied.formats.other_files import seeming_kind
from bloodied.formats.sheets import read_sheets
from bloodied.model.creature import Creature
from bloodied.model.encounter import ThingKind
from bloodied.model.errors import BadFile, BadInput, within
from bloodied.model.power import Card, Power
from bloodied.model.words import did_you_mean, folded

# The first format that knows the content reads it, so the least particular comes last.
FORMATS: tuple[Format, ...] = (
    *other_programs.FORMATS,
    read_sheets,
    read_orcus,
    read_pasted,
)
_MAX_CANDIDATES = 12


def find_sheet(path: Path, name: str | None) -> Sheet:
    """The creature with this name or, if only one fits, this start of a name.

    With no name, it is the file's only creature. No other creature's cards are read.
    """
    listings = _listings(Source.at(path))
    listing = _choose(listings, name, path)
    try:
        return _sheet(listing)
    except BadInput as fault:
        raise BadInput(f"{path}, {listing.where}: {fault}") from None


def find_map(path: Path) -> Map:
    """The map in a file that a map editor saved."""
    maps = read_contents(Source.at(path)).maps
    if not maps:
        raise BadInput(f"{path} holds no map. Name a Universal VTT file (.dd2vtt or .uvtt).")
    return maps[0]


def read_contents(source: Source) -> Contents:
    """What the source holds, with nothing compiled. BadInput if no format knows it."""
    for read in FORMATS:
        try:
            contents = read(source)
        except BadInput as fault:
            raise BadFile(source.name, within(source.name, fault)) from None
        if contents is not None:
            return contents
    raise BadFile(source.name, f"nothing to import. It seems to be {seeming_kind(source)}.")


def compiled(sheet: Sheet) -> Creature:
    """The sheet's creature, with its cards as its powers."""
    creature = sheet.creature
    return replace(creature, powers=_powers(sheet.cards, creature.name, placed_as(creature)))


def placed_as(creature: Creature) -> ThingKind | None:
    return kind_of_thing(creature) if creature.kind == "trap" else None


def powers_on(cards: tuple[Card, ...], owner: str, thing: ThingKind | None) -> tuple[Power, ...]:
    return compile_thing(cards, owner, thing) if thing else compile_cards(cards, owner)


# The builder and a campaign ask for the same creatures after every change.
_powers = lru_cache(maxsize=256)(powers_on)


# Both caches are keyed by content, so a file that has been edited is parsed afresh.
@lru_cache(maxsize=8)
def _listings(source: Source) -> tuple[Listing, ...]:
    return tuple(read_contents(source).creatures)


@lru_cache(maxsize=64)
def _sheet(listing: Listing) -> Sheet:
    return listing.read()


def _choose(listings: Sequence[Listing], name: str | None, path: Path) -> Listing:
    if not listings:
        raise BadInput(f"{path} holds cards but no creature.")
    wanted = folded(name or "")
    fits = [listing for listing in listings if folded(listing.name) == wanted]
    fits = fits or [listing for listing in listings if folded(listing.name).startswith(wanted)]
    if len(fits) == 1:
        return fits[0]
    if not fits:
        nearest = did_you_mean(name or "", (listing.name for listing in listings))
        raise BadInput(f'{path} has no creature called "{name}".{nearest}')
    names = ", ".join(f'"{fit.name}" ({fit.where})' for fit in fits[:_MAX_CANDIDATES])
    more = f" and {len(fits) - _MAX_CANDIDATES} more" if len(fits) > _MAX_CANDIDATES else ""
    if wanted:
        raise BadInput(f'"{name}" fits {len(fits)} creatures in {path}: {names}{more}.')
    raise BadInput(f"{path} has {len(fits)} creatures. Name one after a #: {names}{more}.")
