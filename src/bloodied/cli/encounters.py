"""Opening the encounter that a command names, with the user's library behind `from: NAME`."""

from dataclasses import replace
from pathlib import Path

from bloodied.formats.encounter import read_encounter
from bloodied.formats.resolving import any_file
from bloodied.formats.text import read_text
from bloodied.model.creature import Creature
from bloodied.model.encounter import Encounter
from bloodied.model.ruleset import Ruleset


def open_encounter(
    path: Path, text: str | None = None, rules: Ruleset | None = None, *, picture: bool = False
) -> Encounter:
    """`text` is the file's, if it has been read already. `rules` takes the place of its own.

    A map's picture is kept only if asked for, since an encounter is copied to every worker.
    """
    text = read_text(path) if text is None else text
    encounter = read_encounter(text, path, _from_library, any_file, rules)
    return encounter if picture else replace(encounter, picture=b"")


def _from_library(name: str) -> Creature:
    from bloodied.campaign.library import catalogue  # most files never need the database

    return catalogue.named(name)
