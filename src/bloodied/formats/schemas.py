"""JSON Schemas of the encounter and house-rules files, for editors to complete and check.

They know each key by the manual's spelling. The readers take other spellings too, and check more.
"""

from collections.abc import Iterable
from typing import Any, get_args

from bloodied import rulesets
from bloodied.formats import shapes
from bloodied.formats.creature_fields import IN_A_FILE
from bloodied.formats.encounter.things import STATISTICS
from bloodied.model import words
from bloodied.model.bans import NAMED
from bloodied.model.encounter import Cue, ThingKind
from bloodied.rulesets.switches import SWITCHES

Schema = dict[str, Any]

DIALECT = "http://json-schema.org/draft-07/schema#"  # the one that every YAML editor reads

_TEXT = {"type": ["string", "number"]}
_NUMBER = {"type": "integer"}
_FLAG = {"enum": [True, False, "yes", "no"]}
_DISTANCE = {"type": ["integer", "string"]}
_SQUARE = {"type": "string", "pattern": "^[A-Za-z]{1,2}[0-9]{1,3}$"}
_EXAMPLE_CARD = "Sword\nAction: Standard\nRange: Melee 1\nAttack: +7 vs. AC\nHit: 1d8 + 4 damage.\n"


def _one_of(choices: Iterable[str]) -> Schema:
    return {"enum": list(choices)}


def _list(entry: Schema) -> Schema:
    return {"type": "array", "items": entry}


def _some(entry: Schema) -> Schema:
    """A list, or its entries on one line with commas between."""
    return {"anyOf": [_list(entry), _TEXT]}


def _by_name(entry: Schema) -> Schema:
    return {"type": "object", "additionalProperties": entry}


def _each(keys: Iterable[str], entry: Schema) -> Schema:
    return {
        "type": "object",
        "properties": dict.fromkeys(keys, entry),
        "additionalProperties": False,
    }


def _shaped(shape: shapes.Shape) -> Schema:
    match shape:
        case shapes.Number():
            return _NUMBER
        case shapes.Distance():
            return _DISTANCE
        case shapes.Flag():
            return _FLAG
        case shapes.Choice():
            return _one_of(shape.words)
        case shapes.Table(keys, entry):
            return _each(keys.words, _shaped(entry)) if keys else _by_name(_shaped(entry))
        case shapes.WordSet() | shapes.Lines() | shapes.Items():
            return _some(_TEXT)
    return _TEXT


def _keys(table: dict[str, tuple[Schema, str]], *required: str) -> Schema:
    properties = {key: kind | {"description": about} for key, (kind, about) in table.items()}
    return {
        "type": "object",
        "properties": properties,
        "patternProperties": {"^<<$": {}},
        "additionalProperties": False,
    } | ({"required": list(required)} if required else {})


_CARD = {"type": "string", "examples": [_EXAMPLE_CARD]}
_CARDS = _list(_CARD)
_NAMED_CARD = _keys(
    {
        "from": (_TEXT, "The printed name of a power, feature or feat in the library"),
        "of": (_TEXT, "Its class, race, theme or path, if several have that name"),
        "level": (_NUMBER, "Its level, if several of that class have that name"),
    },
    "from",
)
_RULES = {"anyOf": [_one_of(rulesets.NAMES), _TEXT, {"$ref": "#/definitions/house_rules"}]}

_ITEM = _keys(
    {
        "damage": (_TEXT, "A weapon's dice, as in 1d8"),
        "proficiency": (_NUMBER, "Added to its attack rolls"),
        "enhancement": (_NUMBER, "Added to its attack and damage rolls"),
        "critical": (_TEXT, "Extra dice on a critical hit"),
        "hands": (_NUMBER, "How many it takes to hold"),
        "reach": (_DISTANCE, "In melee"),
        "range": (_some(_DISTANCE), "Normal and long, as in 20/40"),
        "thrown": (_FLAG, "It has a range, and is a melee weapon too"),
        "group": (_some(_TEXT), "A weapon's, such as light blade"),
        "properties": (_some(_TEXT), "A weapon's, such as off-hand, high crit and brutal 1"),
        "effect": (_TEXT, "What drinking it does, in card words"),
    }
)

_HOUSE_RULES = _keys(
    {
        "name": (_TEXT, "What to call these rules"),
        "extends": (_RULES, "A ruleset, or the path of another house-rules file"),
        "switches": (
            _keys(
                {
                    x.name: (
                        _one_of(x.settings)
                        if x.settings
                        else {"anyOf": [_NUMBER, {"const": "no limit"}]},
                        x.decides[0].upper() + x.decides[1:],
                    )
                    for x in SWITCHES.values()
                }
            ),
            "Those that differ from the rules extended",
        ),
        "cards": (_CARDS, "Cards that every creature has. One replaces the card of its name"),
        "remove": (_some(_TEXT), "Names of cards that nobody has"),
        "items": (_by_name(_ITEM), "More equipment, by name"),
    }
)

_COMBATANT = _keys(
    {
        "from": (_TEXT, 'A name in the library, or a file and a name, as in "monsters.md#Wolf"'),
        **{field.key: (_shaped(field.shape), field.about) for field in IN_A_FILE},
        "side": (_TEXT, "Any word; the same word makes allies"),
        "at": (_SQUARE, "The top left square of its space"),
        "initiative": (_NUMBER, "A fixed result"),
        "current_hp": (_NUMBER, "If it starts hurt"),
        "temp_hp": (_NUMBER, "Temporary hit points"),
        "current_surges": (_NUMBER, "What is left, later in a day"),
        "current_action_points": (_NUMBER, "What is left, later in a day"),
        "current_counters": (_by_name(_NUMBER), "What is left, later in a day"),
        "spent": (_some(_TEXT), "Powers used earlier, each named once for each use"),
        "failed_death_saves": (_NUMBER, "0 to 2"),
        "conditions": (_some(_one_of(NAMED)), "They last until something ends them"),
        "hidden": ({"anyOf": [_NUMBER, {"enum": [False, "no"]}]}, "Its Stealth result"),
        "arrives": (_NUMBER, "The round in which it comes, as a reinforcement"),
        "powers": (_list({"anyOf": [_CARD, _NAMED_CARD]}), "Its cards, as printed or by name"),
        "without": (_some(_TEXT), "Powers to leave out of those that came from elsewhere"),
        "scale_to": (_NUMBER, "The level to raise or lower it to"),
        "make": (_one_of(get_args(words.Rank)), "The rank to scale it to"),
        "owner": (_TEXT, "A combatant whose actions pay for its own"),
    }
)

_THING = _keys(
    {
        "from": (_TEXT, "A trap in the library, or in a file"),
        "name": (_TEXT, "Unique in the fight"),
        "kind": (
            _one_of(get_args(ThingKind)),
            "An object is used; a trap or a zone acts by itself",
        ),
        "at": (_some(_TEXT), "A square, a rectangle such as b2:d4, or a list of either"),
        "powers": (_CARDS, "Its cards"),
        "without": (_some(_TEXT), "Cards of the original to leave out"),
        "hidden": ({"anyOf": [_FLAG, _NUMBER]}, "Yes, or the Perception DC to notice it"),
        "side": (_TEXT, "The side whose thing it is"),
        "initiative": (_NUMBER, "A fixed result, for a trap that takes turns"),
        **{x.key: (_shaped(x.shape), x.about) for x in IN_A_FILE if x.key in STATISTICS},
    }
)

_STEP = _keys(
    {
        "who": (_TEXT, "The creature that acts"),
        "use": (_TEXT, "A power or action"),
        "pass": (_TEXT, "An offered power to decline"),
        "target": (_some(_TEXT), "One name, or a list"),
        "at": (_SQUARE, "An area's square, or a door"),
        "move": (_some(_SQUARE), "Where it ends, or a list of every step"),
        "force": (_by_name(_SQUARE), "Where each pushed, pulled or slid creature ends"),
        "item": (_TEXT, "The item to use"),
        "power": (_TEXT, "The power to ready, recharge or attack with"),
        "option": (_TEXT, "One branch of a choice"),
        "trigger": (_TEXT, "A readied action's, in card words"),
        "knock_out": (_FLAG, "At 0 hit points the target is knocked out"),
        "applies": (_some(_one_of(words.CIRCUMSTANCES)), "With no map: what holds for the attack"),
        "provokes": (_some(_TEXT), "With no map: who may make an opportunity attack"),
        "overruled": (_FLAG, "The GM waives its cost, limits and range"),
    }
)

_ENCOUNTER = _keys(
    {
        "name": (_TEXT, "The file's name if left out"),
        "about": (_TEXT, "A sentence or two that set the scene"),
        "odds": (_TEXT, "Its difficulty in a few words"),
        "rules": (_RULES, "A ruleset, the path of a house-rules file, or such a file's keys"),
        "seed": (_NUMBER, "One seed gives one fight"),
        "map": (_some(_TEXT), 'A drawing under "map: |", a list of its rows, or a path'),
        "terrain": (_some(_TEXT), "A drawing laid over an imported map, whose thin walls stay"),
        "picture": (_TEXT, "The path of an image that covers the map"),
        "pit_depth": (_DISTANCE, "How deep its pits are"),
        "light": (_one_of(("bright", "dim", "dark")), "Dark: only lights and darkvision help"),
        "combatants": (_list(_COMBATANT), "Who fights"),
        "things": (_list(_THING), "Objects, traps and zones"),
        "items": (_by_name(_ITEM), "New items, by name"),
        "floor": (_by_name(_some(_TEXT)), "Items by square, as in {b2: [dagger]}"),
        "dice": (_by_name(_by_name(_some(_NUMBER))), "Next rolls, as in {Ada: {d20: [15, 3]}}"),
        "script": (_list({"anyOf": [{"const": "show"}, _STEP]}), "Steps for `bloodied run`"),
        "lessons": (_each(get_args(Cue), _some(_TEXT)), "Advice for new players, by cue"),
        "templates": ({}, "A place for &anchors that << merges into combatants"),
    },
    "combatants",
)


def _whole(title: str, schema: Schema) -> Schema:
    definitions = {"house_rules": _HOUSE_RULES}
    return {"$schema": DIALECT, "title": title} | schema | {"definitions": definitions}


ENCOUNTER = _whole("A bloodied encounter", _ENCOUNTER)
HOUSE_RULES = _whole("House rules for bloodied", _HOUSE_RULES)
