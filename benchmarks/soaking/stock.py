"""All that the soak's fights are made of, compiled once."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from bloodied.cards.compiler import compile_trigger
from bloodied.cards.layout import read_card
from bloodied.cards.things import compile_thing
from bloodied.formats.contents import Sheet, Source
from bloodied.formats.importing import compiled, read_contents
from bloodied.formats.improvising import ruled_effect
from bloodied.model.creature import Creature
from bloodied.model.criteria import Trigger
from bloodied.model.encounter import Thing, ThingKind
from bloodied.model.errors import BadInput
from bloodied.model.power import Power
from bloodied.model.words import DEFENSES

THINGS: dict[str, tuple[ThingKind, str]] = {
    "Fire": (
        "zone",
        "Burn\nEffect: A creature that enters the zone or ends its turn there takes 5 fire damage.",
    ),
    "Shrine": ("zone", "Ward\nEffect: Creatures in the zone gain a +2 bonus to AC."),
    "Lever": ("object", "Pull\nAction: Minor\nEffect: The door at b2 opens or closes."),
    "Brazier": (
        "object",
        "Tip\nAction: Standard\nRange: Close blast 3\nTarget: Each creature in the blast\n"
        "Attack: +5 vs. Reflex\nHit: 1d6 fire damage.",
    ),
    "Ram": (
        "trap",
        "Swing\nAction: Immediate Reaction\nTrigger: A creature enters one of the trap's squares\n"
        "Target: The triggering creature\nAttack: +15 vs. AC\n"
        "Hit: 1d8 damage, and the target is pushed 2 squares.",
    ),
}
EFFECTS = (
    *(f"{x} (save ends)" for x in ("dazed", "stunned", "dominated", "blinded", "restrained")),
    *(f"{x} (save ends)" for x in ("petrified", "unconscious", "removed from play")),
    "ongoing 5 fire damage (save ends)",
    "invisible until the end of its next turn",
    "You knock the target prone",
    "You slide the target 3 squares",
    "You teleport the target 3 squares",
    "You grab the target",
    "The target takes 15 damage",
    "The target regains 10 hit points",
)
READIED_FOR = ("An enemy moves", "An enemy makes an attack")


@dataclass(frozen=True)
class Stock:
    creatures: list[Creature]  # by level
    things: list[Thing]  # with no squares yet; those of THINGS come first
    effects: list[Power]  # for the GM to apply
    triggers: list[tuple[str, tuple[Trigger, ...]]]  # to ready an action for
    unread: list[str]  # why each file or creature that cannot be imported was left out


def gather(paths: Iterable[Path]) -> Stock:
    unread: list[str] = []
    sheets = [sheet for path in paths for sheet in _sheets(path, unread)]
    things = [
        _thing(Sheet(Creature(name, 0, {}), (read_card(card),)), kind)
        for name, (kind, card) in THINGS.items()
    ]
    things += [_thing(sheet, "trap") for sheet in sheets if _is_trap(sheet.creature)]
    return Stock(
        sorted((completed(compiled(sheet)) for sheet in sheets), key=lambda x: x.level),
        things,
        [ruled_effect(f"Ruling {n}", text) for n, text in enumerate(EFFECTS)],
        [(words, compile_trigger(words)) for words in READIED_FOR],
        unread,
    )


def _sheets(path: Path, unread: list[str]) -> Iterator[Sheet]:
    try:
        listings = read_contents(Source(path.name, path.read_bytes())).creatures
    except BadInput as fault:
        unread.append(str(fault))
        return
    for listing in listings:
        try:
            yield listing.read()
        except BadInput as fault:
            unread.append(f"{path.name}, {listing.where}: {fault}")


def _is_trap(creature: Creature) -> bool:
    return not creature.tags.isdisjoint({"trap", "hazard"})


def _thing(sheet: Sheet, kind: ThingKind) -> Thing:
    powers = compile_thing(sheet.cards, sheet.creature.name, kind)
    return Thing(replace(sheet.creature, powers=powers), kind, 0)


def completed(creature: Creature) -> Creature:
    """A draft is given what it lacks, as its GM would."""
    defenses = dict.fromkeys(DEFENSES, 15) | dict(creature.defenses)
    return replace(creature, hp=creature.hp or 30, defenses=defenses)
