"""The list of things on the map: objects, traps and zones."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import get_args

from bloodied.cards.things import compile_thing, kind_of_thing
from bloodied.formats.document import Value, Words
from bloodied.formats.encounter.creatures import READERS
from bloodied.formats.encounter.places import read_squares
from bloodied.formats.encounter.powers import left_out
from bloodied.formats.encounter.sources import Sources
from bloodied.formats.misspelt_cards import refuse_misspellings
from bloodied.formats.shapes import MAX_BONUS
from bloodied.formats.typed_cards import read_typed_cards, refuse_too_many_cards
from bloodied.grid.board import Board, each
from bloodied.model.creature import Creature
from bloodied.model.effects import Door
from bloodied.model.encounter import Entrant, Thing, ThingKind, clues_to
from bloodied.model.node import walk
from bloodied.model.words import folded

MAX_THINGS = 200

STATISTICS = (
    "level",
    "rank",
    "hp",
    "defenses",
    "resist",
    "vulnerable",
    "immune",
    "initiative_bonus",
)
_OWN_KEYS = ("name", "kind", "at", "powers", "without", "hidden", "from", "side", "initiative")
THING_KEYS = Words("a key of a thing", (*_OWN_KEYS, *STATISTICS))
_KINDS = Words[ThingKind]("a kind of thing", get_args(ThingKind), {"hazard": "trap"})
_EXAMPLE = "{name: Lever, kind: object, at: b2}"

Given = Mapping[str, Value]


def read_things(
    value: Value, board: Board | None, entrants: Sequence[Entrant], sources: Sources
) -> tuple[Thing, ...]:
    entries = value.entries()
    if not value.is_list:
        raise value.must_be('a list, with "- " before each one')
    if len(entries) > MAX_THINGS:
        raise value.fault(f"this map has {len(entries)} things; the limit is {MAX_THINGS}.")
    names = {folded(entrant.creature.name) for entrant in entrants}
    sides = Words("a side in this fight", dict.fromkeys(entrant.side for entrant in entrants))
    things = []
    tables = [entry.table(THING_KEYS.read, _EXAMPLE) for entry in entries]
    refuse_too_many_cards(value, tables)
    for entry, given in zip(entries, tables, strict=True):
        if board is None:
            raise entry.fault('things need a map. Add "map: |" and a drawing.')
        thing = _thing(entry, given, board, sources)
        if folded(thing.name) in names:
            raise entry.fault(
                f'something else is called "{thing.name}".'
                f' Give this its own name, as in "{thing.name} 2".'
            )
        names.add(folded(thing.name))
        things.append(replace(thing, side=sides.read(given["side"])) if "side" in given else thing)
    return tuple(things)


def _thing(entry: Value, given: Given, board: Board, sources: Sources) -> Thing:
    if "from" not in given and "name" not in given:
        raise entry.fault('this thing needs a "name:", or a "from:" to take one from.')
    printed = sources.creature(given["from"]) if "from" in given else Creature("", 0, {})
    name = given["name"].name() if "name" in given else printed.name
    if "from" not in given and "kind" not in given:
        raise entry.fault(f'{name} needs "kind:", which is object, trap or zone.')
    kind = _KINDS.read(given["kind"]) if "kind" in given else kind_of_thing(printed)
    squares = read_squares(given["at"], board) if "at" in given else 0
    if not squares:
        raise entry.fault(f'{name} needs its squares, as in "at: b2" or "at: b2:d4".')
    sheet = _with_cards(_with_statistics(entry, replace(printed, name=name), given), kind, given)
    _check_doors(given.get("powers", entry), sheet, board)
    thing = Thing(sheet, kind, squares)
    if "initiative" in given:
        thing = replace(thing, initiative=given["initiative"].number(-MAX_BONUS, MAX_BONUS))
    if "hidden" not in given or given["hidden"].is_no:
        return thing
    return replace(thing, hidden=True, notice_dc=_notice_dc(given["hidden"], sheet))


def _with_statistics(entry: Value, sheet: Creature, given: Given) -> Creature:
    """A level makes it worth XP, and hit points let it be attacked."""
    fields = {key: READERS[key](given[key]) for key in STATISTICS if key in given}
    for key, field in fields.items():
        if isinstance(field, dict):
            fields[key] = {**getattr(sheet, key), **field}
    sheet = replace(sheet, **fields)
    if "hp" in given and not sheet.defenses:
        raise entry.fault(f'{sheet.name} has "hp:", so it needs "defenses:", as in {{ac: 15}}.')
    return replace(sheet, kind="trap", has_level=True) if "level" in given else sheet


def _with_cards(sheet: Creature, kind: ThingKind, given: Given) -> Creature:
    """Typed cards join those that came `from` elsewhere, and replace any of the same name."""
    typed = read_typed_cards(given["powers"]) if "powers" in given else []
    gone = {folded(card.name) for card in typed}
    gone |= set(map(folded, left_out(sheet, given)))
    kept = [power.card for power in sheet.powers if folded(power.name) not in gone]
    powers = compile_thing([*kept, *typed], sheet.name, kind)
    if typed:
        refuse_misspellings(given["powers"].entries(), powers[len(kept) :])
    return replace(sheet, powers=powers)


def _check_doors(place: Value, sheet: Creature, board: Board) -> None:
    for power in sheet.powers:
        for node in walk(power):
            if not isinstance(node, Door):
                continue
            square = board.named(node.square)
            if square is None or not board.doors >> square & 1:
                doors = ", ".join(map(board.name, each(board.doors)[:10]))
                hint = f"The map's doors are at {doors}." if doors else "Draw one with + or /."
                raise place.fault(f"{power.name} names {node.square}, which is not a door. {hint}")


def _notice_dc(value: Value, sheet: Creature) -> int | None:
    """With a plain yes, it is the lowest Perception DC that the trap's stat block prints."""
    typed = value.name().lower()
    if typed in ("yes", "true", "on"):
        dcs = [x.dc for x in clues_to(sheet) if x.skill == "perception" and x.dc]
        return min(dcs, default=None) if sheet.notice_dc is None else sheet.notice_dc
    number = typed.removeprefix("dc").strip()
    if not number.isdecimal():
        raise value.must_be("yes, no or a Perception DC, as in 18")
    return value.holding(number).number(0, MAX_BONUS)
