"""The stored form of an encounter: whole, as card text, and needing no other file."""

from dataclasses import asdict, replace

from bloodied import rulesets
from bloodied.campaign import records
from bloodied.campaign.records import Record
from bloodied.cards.compiler import compile_card, compile_cards
from bloodied.cards.things import compile_thing
from bloodied.formats.contents import Map, Sheet
from bloodied.grid.board import Board
from bloodied.model.encounter import Encounter, Entrant, Lesson, Thing
from bloodied.model.power import Card, Power
from bloodied.model.ruleset import Ruleset, Switches

_ENTRANT = (
    *("side", "at", "initiative", "current_hp", "temp_hp", "hidden", "owner", "arrives"),
    *("current_surges", "current_action_points", "current_counters", "spent", "failed_death_saves"),
)
_THING = ("kind", "hidden", "notice_dc", "side")
_ENCOUNTER = ("name", "seed", "light", "about", "odds")

# Creatures of one kind share their compiled cards.
_Compiled = dict[tuple[str, tuple[Card, ...], int], Power]


def encounter_record(encounter: Encounter) -> Record:
    """Without its picture and its script."""
    board = encounter.board
    return {
        **{key: getattr(encounter, key) for key in _ENCOUNTER},
        "rules": _rules_record(encounter.rules),
        "entrants": [entrant_record(entrant) for entrant in encounter.entrants],
        "map": board and records.map_record(Map("", board)),
        "floor": [
            [at, list(map(records.item_record, pile))] for at, pile in encounter.floor.items()
        ],
        "dice": {name: list(dice.items()) for name, dice in encounter.dice.items()},
        "lessons": [[lesson.cue, lesson.text] for lesson in encounter.lessons],
        "things": [_thing_record(thing, board) for thing in encounter.things] if board else [],
    }


def encounter_from(record: Record) -> Encounter:
    compiled: _Compiled = {}
    board = record["map"] and records.map_from(record["map"], b"").board
    return Encounter(
        **{key: record[key] for key in _ENCOUNTER},
        rules=_rules_from(record["rules"]),
        entrants=tuple(entrant_from(entrant, compiled) for entrant in record["entrants"]),
        board=board,
        floor={at: tuple(map(records.item_from, pile)) for at, pile in record["floor"]},
        dice={
            name: {sides: tuple(faces) for sides, faces in dice}
            for name, dice in record["dice"].items()
        },
        lessons=tuple(Lesson(cue, text) for cue, text in record["lessons"]),
        things=tuple(_thing_from(thing, board) for thing in record["things"]),
    )


def _thing_record(thing: Thing, board: Board) -> Record:
    return {
        **{key: getattr(thing, key) for key in _THING},
        "squares": records.places_record(board, thing.squares),
        "sheet": records.sheet_record(Sheet.of(thing.sheet)),
    }


def _thing_from(record: Record, board: Board) -> Thing:
    sheet = records.sheet_from(record["sheet"])
    powers = compile_thing(sheet.cards, sheet.creature.name, record["kind"])
    return Thing(
        replace(sheet.creature, powers=powers),
        squares=records.places_from(board, record["squares"]),
        **{key: record[key] for key in _THING},
    )


def entrant_record(entrant: Entrant) -> Record:
    return {
        **{key: getattr(entrant, key) for key in _ENTRANT},
        "conditions": list(entrant.conditions),
        "sheet": records.sheet_record(Sheet.of(entrant.creature)),
        "owners": [power.owner for power in entrant.creature.powers],
    }


def entrant_from(record: Record, compiled: _Compiled | None = None) -> Entrant:
    """A creature that was renamed is still called by its printed name on its cards."""
    sheet, powers = records.sheet_from(record["sheet"]), []
    compiled = {} if compiled is None else compiled
    for place, (card, owner) in enumerate(zip(sheet.cards, record["owners"], strict=True)):
        key = (owner, sheet.cards, place)
        if key not in compiled:
            compiled[key] = compile_card(card, owner, sheet.cards)
        powers.append(compiled[key])
    return Entrant(
        replace(sheet.creature, powers=tuple(powers)),
        conditions=tuple(record["conditions"]),
        **{key: record[key] for key in _ENTRANT},
    )


def _rules_record(rules: Ruleset) -> Record:
    """A built-in ruleset goes by its name, so that its corrections reach a saved fight."""
    if rules.name in rulesets.NAMES and rules == rulesets.load(rules.name):
        return {"name": rules.name}
    return {
        "name": rules.name,
        "switches": asdict(rules.switches),
        "cards": [records.card_record(power.card) for power in rules.actions],
        "basic": [sorted(power.basic) for power in rules.actions],
        "equipment": {name: records.item_record(item) for name, item in rules.equipment.items()},
    }


def _rules_from(record: Record) -> Ruleset:
    if "cards" not in record:
        return rulesets.load(record["name"])
    powers = compile_cards([records.card_from(card) for card in record["cards"]])
    return Ruleset(
        record["name"],
        Switches(**record["switches"]),
        tuple(replace(x, basic=frozenset(b)) for x, b in zip(powers, record["basic"], strict=True)),
        {name: records.item_from(item) for name, item in record["equipment"].items()},
    )
