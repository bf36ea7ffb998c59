"""Every creature that can be brought into a fight: the user's own, and then the starter ones."""

import re
from functools import cache

from bloodied import starter
from bloodied.campaign.library.entries import Heading, about, lacks
from bloodied.campaign.library.kinds import Kind
from bloodied.campaign.library.store import Library, creature_named, open_library
from bloodied.formats.contents import Sheet, Source
from bloodied.formats.importing import compiled, read_contents
from bloodied.formats.text import read_bytes
from bloodied.model.creature import Creature
from bloodied.model.errors import BadInput
from bloodied.model.words import folded

_LEVELS = re.compile(r"\b(?:levels?|lvl?) *([0-9]{1,3})(?: *(?:-|–|to) *([0-9]{1,3}))?", re.I)


@cache
def starters() -> dict[str, Sheet]:
    """By folded name."""
    sources = (Source(path.name, read_bytes(path)) for path in starter.CREATURES)
    sheets = (listing.read() for source in sources for listing in read_contents(source).creatures)
    return {folded(sheet.creature.name): sheet for sheet in sheets}


def search(typed: str, most: int | None = None) -> list[Heading]:
    """By words in a name or a role, and by "level 3" or "level 3-5". The lowest level is first."""
    words, levels = _terms(typed)
    with open_library() as library:
        found = library.search(words, kind=Kind.CREATURE, levels=levels, limit=most)
        found += _starters_fitting(words, levels, library)
    return sorted(found, key=lambda heading: (heading.level or 0, folded(heading.name)))[:most]


def count(typed: str) -> int:
    """Of all that `search` finds."""
    words, levels = _terms(typed)
    with open_library() as library:
        own = library.count(words, Kind.CREATURE, levels)
        return own + len(_starters_fitting(words, levels, library))


def _terms(typed: str) -> tuple[list[str], tuple[int, int] | None]:
    span = _LEVELS.search(typed)
    levels = (int(span[1]), int(span[2] or span[1])) if span else None
    return _LEVELS.sub(" ", typed).split(), levels


def _starters_fitting(
    words: list[str], levels: tuple[int, int] | None, library: Library
) -> list[Heading]:
    """One whose name the library has taken is left out."""
    return [
        Heading(Kind.CREATURE, sheet.creature.name, sheet.creature.level, about(sheet))
        for key, sheet in starters().items()
        if all(folded(word) in f"{key} {about(sheet)} {sheet.creature.kind}" for word in words)
        and (not levels or levels[0] <= sheet.creature.level <= levels[1])
        and not library.has(key, Kind.CREATURE)
    ]


def named(name: str) -> Creature:
    """For `from: NAME`. It may be a draft."""
    with open_library() as library:
        sheet = None if library.has(name, Kind.CREATURE) else starters().get(folded(name))
    return compiled(sheet) if sheet else creature_named(name)


def creature(name: str) -> Creature:
    return _complete(named(name))


def pasted(text: str) -> Creature:
    listings = read_contents(Source("the pasted text", text.encode(errors="replace"))).creatures
    if len(listings) != 1:
        raise BadInput(f"The pasted text holds {len(listings)} creatures. Paste one stat block.")
    return _complete(compiled(listings[0].read()))


def _complete(found: Creature) -> Creature:
    if found.missing:
        raise BadInput(f"{found.name} is a draft with {lacks(found)}, so it cannot fight yet.")
    return found
