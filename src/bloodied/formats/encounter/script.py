"""An encounter's scripted rolls and steps. Whether a step is legal is the referee's to say."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from bloodied.cards.compiler import compile_trigger
from bloodied.formats.document import Value, Words
from bloodied.formats.encounter.combatants import combatant_named
from bloodied.model.amounts import MAX_SIDES
from bloodied.model.encounter import Decline, Entrant, Order, Step
from bloodied.model.words import CIRCUMSTANCES, folded

_CIRCUMSTANCES = Words("something that applies to an attack", CIRCUMSTANCES)
_EXAMPLE = "{who: Ada, use: Walk, move: b2}"


def read_rolls(value: Value, entrants: Sequence[Entrant]) -> dict[str, dict[int, tuple[int, ...]]]:
    named = {folded(entrant.creature.name): entrant for entrant in entrants}
    by_creature = value.table(lambda key: combatant_named(key, named), "{Ada: {d20: [15, 3]}}")
    return {
        name: {
            sides: tuple(face.number(1, sides) for face in faces.listed())
            for sides, faces in dice.table(_sides, "{d20: [15, 3]}").items()
        }
        for name, dice in by_creature.items()
    }


def _sides(key: Value) -> int:
    die = re.fullmatch(r"(?:1?d)?([0-9]{1,6})", key.name(), re.I)
    if not die or not 1 <= int(die[1]) <= MAX_SIDES:
        raise key.fault(f'"{key.name()}" is not a die. Name one as in d20 or d6.')
    return int(die[1])


def read_script(value: Value) -> tuple[Step, ...]:
    return tuple(map(_step, value.entries()))


def _step(entry: Value) -> Step:
    if not entry.is_table:
        if entry.is_list or folded(entry.text()) != "show":
            raise entry.must_be(f'made of steps, each "show" or as in {_EXAMPLE}')
        return "show"
    given = entry.table(_read_key, _EXAMPLE)
    if "who" not in given or ("use" in given) == ("pass" in given):
        raise entry.fault(f'a step needs "who", and either "use" or "pass", as in {_EXAMPLE}.')
    if "pass" in given:
        for key in given.keys() - {"who", "pass"}:
            raise given[key].fault(f'a step that passes takes only "who" and "pass", not "{key}".')
        return Decline(given["who"].name(), given["pass"].name())
    fields = {key: _READERS[key](value) for key, value in given.items()}
    fields["targets"] = fields.pop("target", ())
    if "trigger" in fields:
        fields["compiled_trigger"] = compile_trigger(fields["trigger"], fields["who"])
    return Order(**fields)


def _read_key(key: Value) -> str:
    if folded(key.name()) == "show":
        raise key.fault('"show" is a step by itself. Write "- show", with no colon.')
    return STEP_KEYS.read(key)


def _names(value: Value) -> tuple[str, ...]:
    """A name may have a comma in it, so only brackets make a list."""
    return tuple(entry.name() for entry in value.entries())


def _move(value: Value) -> tuple[str, ...] | str | None:
    if value.is_list:
        return _names(value) or None
    squares = tuple(entry.name() for entry in value.listed())
    return squares if len(squares) > 1 else value.name()


def _force(value: Value) -> dict[str, str]:
    return {name: to.name() for name, to in value.table(Value.name, "{Gob: d2}").items()}


_READERS: dict[str, Callable[[Value], Any]] = {
    "who": Value.name,
    "use": Value.name,
    "target": _names,
    "at": Value.name,
    "move": _move,
    "force": _force,
    "item": Value.name,
    "power": Value.name,
    "option": Value.name,
    "trigger": Value.name,
    "knock_out": Value.flag,
    "applies": lambda value: tuple(map(_CIRCUMSTANCES.read, value.listed())),
    "provokes": _names,
    "overruled": Value.flag,
}
STEP_KEYS = Words("a key of a step", (*_READERS, "pass"), {"targets": "target", "uses": "use"})
