"""The stored form of an encounter: whole, as card text, and needing no other file."""

from dataclasses import replace

from bloodied import rulesets
from bloodied.campaign import records
from bloodied.campaign.fields import WORDS, Field, read, written
from bloodied.campaign.records import Record
from bloodied.cards.compiler import compile_card, compile_cards
from bloodied.cards.things import compile_thing
from bloodied.formats.contents import Map, Sheet
from bloodied.grid.board import Board
from bloodied.model.encounter import Encounter, Entrant, Lesson, Thing
from bloodied.model.power import Card, Power
from bloodied.model.ruleset import Ruleset, Switches

OF_ENCOUNTER = (
    Field("name", "name"),
    Field("seed", "seed"),
    Field("light", "light"),
    Field("about", "about"),
    Field("odds", "odds"),
)
OF_ENTRANT = (
    Field("side", "side"),
    Field("at", "at"),
    Field("initiative", "initiative"),
    Field("current_hp", "current_hp"),
    Field("temp_hp", "temp_hp"),
    Field("hidden", "hidden"),
    Field("owner", "owner"),
    Field("arrives", "arrives"),
    Field("current_surges", "current_surges"),
    Field("current_action_points", "current_action_points"),
    Field("current_counters", "current_counters"),
    Field("spent", "spent"),
    Field("failed_death_saves", "failed_death_saves"),
    Field("conditions", "conditions", WORDS),
)
OF_THING = (
    Field("kind", "kind"),
    Field("hidden", "hidden"),
    Field("notice_dc", "notice_dc"),
    Field("side", "side"),
    Field("initiative", "initiative"),
)
OF_SWITCHES = (
    Field("distance", "distance"),
    Field("opportunity_attack", "opportunity_attack"),
    Field("free_actions_per_turn", "free_actions_per_turn"),
    Field("free_attacks_per_turn", "free_attacks_per_turn"),
    Field("edge", "edge"),
    Field("enemy_reroll", "enemy_reroll"),
    Field("readied_action", "readied_action"),
    Field("mixed_resistance", "mixed_resistance"),
    Field("action_points_per_encounter", "action_points_per_encounter"),
)

# Creatures of one kind share their compiled cards.
_Compiled = dict[tuple[str, tuple[Card, ...], int], Power]


def encounter_record(encounter: Encounter) -> Record:
    """Without its picture and its script."""
    board = encounter.board
    return {
        **written(encounter, OF_ENCOUNTER),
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
        **read(record, OF_ENCOUNTER),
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
        **written(thing, OF_THING),
        "squares": records.places_record(board, thing.squares),
        "sheet": records.sheet_record(Sheet.of(thing.sheet)),
    }


def _thing_from(record: Record, board: Board) -> Thing:
    sheet = records.sheet_from(record["sheet"])
    powers = compile_thing(sheet.cards, sheet.creature.name, record["kind"])
    return Thing(
        replace(sheet.creature, powers=powers),
        squares=records.places_from(board, record["squares"]),
        **read(record, OF_THING),
    )


def entrant_record(entrant: Entrant) -> Record:
    return {
        **written(entrant, OF_ENTRANT),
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
        **read(record, OF_ENTRANT),
    )


def _rules_record(rules: Ruleset) -> Record:
    """A built-in ruleset goes by its name, so that its corrections reach a saved fight."""
    if rules.name in rulesets.NAMES and rules == rulesets.load(rules.name):
        return {"name": rules.name}
    return {
        "name": rules.name,
        "switches": written(rules.switches, OF_SWITCHES),
        "cards": [records.card_record(power.card) for power in rules.actions],
        "rules": [records.card_record(power.card) for power in rules.rules.values()],
        "basic": [sorted(power.basic) for power in rules.actions],
        "equipment": {name: records.item_record(item) for name, item in rules.equipment.items()},
    }


def _rules_from(record: Record) -> Ruleset:
    if "cards" not in record:
        return rulesets.load(record["name"])
    powers = compile_cards([records.card_from(card) for card in record["cards"]])
    actions = [replace(x, basic=frozenset(b)) for x, b in zip(powers, record["basic"], strict=True)]
    rules = list(rulesets.load(rulesets.DEFAULT).rules.values())
    if "rules" in record:
        rules = [compile_card(records.card_from(card)) for card in record["rules"]]
    return rulesets.assembled(
        record["name"],
        Switches(**read(record["switches"], OF_SWITCHES)),
        actions + rules,
        {name: records.item_from(item) for name, item in record["equipment"].items()},
    )
