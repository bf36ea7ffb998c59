"""Opening the encounter that a command names, with the user's library behind `from: NAME`."""

from pathlib import Path

from bloodied.formats.encounter import load_encounter
from bloodied.model.creature import Creature
from bloodied.model.encounter import Encounter


def open_encounter(path: Path) -> Encounter:
    return load_encounter(path, library=_from_library)


def _from_library(name: str) -> Creature:
    from bloodied.campaign.library import creature_named  # most files never need the database

    return creature_named(name)
