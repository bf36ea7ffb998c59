"""`bloodied import`: what files hold, and how much of it the engine runs."""

from __future__ import annotations

import json
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bloodied.cards.reading import automation, reads_as
from bloodied.cli.terminal import plain
from bloodied.formats.contents import Skipped, Source
from bloodied.formats.text import MAX_MEGABYTES, read_bytes, read_stream
from bloodied.model.creature import Creature
from bloodied.model.errors import BadInput
from bloodied.model.power import Power

if TYPE_CHECKING:
    from bloodied.formats.importing import Imported

_FILES = f"Card text or Orcus Markdown, up to {MAX_MEGABYTES} MB each; - is standard input."


def import_(
    files: Annotated[list[str], typer.Argument(help=_FILES, metavar="FILE...")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Report, and store nothing.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Read creatures and powers from files, and report what is automated."""
    if not dry_run:
        raise BadInput(
            "There is no library to import into. Add --dry-run to see what a file holds, or use a"
            ' creature straight from its file, with `from: "FILE#NAME"` in an encounter.'
        )
    found = _read_all(files)
    if as_json:
        print(json.dumps(_as_json(found), indent=2))
    else:
        print(plain("\n".join(_summary(found))))


def _read_all(files: Sequence[str]) -> Imported:
    """A faulty file is skipped, unless nothing at all can be imported."""
    from bloodied.formats.importing import Imported, import_source  # other commands do without

    found = Imported()
    faults: list[str] = []
    for file in files:
        name = "standard input" if file == "-" else str(Path(file))
        try:
            data = read_stream(sys.stdin.buffer, name) if file == "-" else read_bytes(Path(file))
            imported = import_source(Source(name, data))
        except BadInput as fault:
            found.skipped.append(Skipped(name, str(fault).removeprefix(f"{name}: ")))
            faults.append(str(fault))
        else:
            found.creatures.extend(imported.creatures)
            found.powers.extend(imported.powers)
            found.skipped.extend(imported.skipped)
            faults += [f"{skip.where}: {skip.reason}" for skip in imported.skipped]
    if not found.creatures and not found.powers:
        raise BadInput("\n".join(faults))
    return found


def _as_json(found: Imported) -> dict[str, object]:
    return {
        "creatures": [_creature_json(creature) for creature in found.creatures],
        "powers": [_power_json(power) for power in found.powers],
        "maps": [],
        "skipped": [asdict(skip) for skip in found.skipped],
    }


def _creature_json(creature: Creature) -> dict[str, object]:
    return {
        "name": creature.name,
        "kind": creature.kind,
        "rank": creature.rank,
        "role": creature.role,
        "level": creature.level,
        "size": creature.size,
        "hp": creature.hp,
        "speed": creature.speed,
        "initiative_bonus": creature.initiative_bonus,
        "defenses": dict(creature.defenses),
        "saving_throws": creature.saving_throws,
        "surges": creature.surges,
        "action_points": creature.action_points,
        "abilities": dict(creature.abilities),
        "skills": dict(creature.skills),
        "resist": dict(creature.resist),
        "vulnerable": dict(creature.vulnerable),
        "immune": sorted(creature.immune),
        "tags": sorted(creature.tags),
        "holding": [item.name for item in creature.holding],
        "carrying": [item.name for item in creature.carrying],
        "powers": [_power_json(power) for power in creature.powers],
    }


def _power_json(power: Power) -> dict[str, object]:
    return {
        "name": power.name,
        "action": power.action,
        "automation": automation(power),
        "manual_text": list(power.manual_text),
        "reads_as": reads_as(power),
        "notes": list(power.notes),
    }


def _summary(found: Imported) -> Iterator[str]:
    for creature in found.creatures:
        rank = "" if creature.rank == "standard" else creature.rank
        what = " ".join(filter(None, [rank, creature.role or creature.kind]))
        yield f"{creature.name}: level {creature.level} {what}, {creature.hp} hit points"
        for power in creature.powers:
            yield from (f"  {line}" for line in _power_lines(power))
        yield ""
    for power in found.powers:
        yield from _power_lines(power)
    if found.powers:
        yield ""
    if found.skipped:
        yield "Skipped:"
        yield from (f"  {skip.where}: {skip.reason}" for skip in found.skipped)
        yield ""
    powers = [power for creature in found.creatures for power in creature.powers] + found.powers
    counts = Counter(map(automation, powers))
    yield (
        f"{_counted(len(found.creatures), 'creature')} and {_counted(len(powers), 'power')}:"
        f" {counts['full']} full, {counts['partial']} partial, {counts['manual']} manual."
        f" {len(found.skipped)} skipped. Nothing was stored."
    )


def _power_lines(power: Power) -> Iterator[str]:
    yield f"{automation(power):<8} {power.name} ({power.action or 'trait'})"
    yield from (f"{'':<10} GM: {passage}" for passage in power.manual_text)
    yield from (f"{'':<10} Note: {note}" for note in power.notes)


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
