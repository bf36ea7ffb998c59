"""Answers, and the effects that are in play, as JSON.

A tuple is an array. Anything else that JSON lacks is an object that says what it is. A dataclass
lists the fields that differ from their defaults, so one that gains a field still reads.
"""

from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, cast

from bloodied import model
from bloodied.campaign import records
from bloodied.campaign.fights.encounters import entrant_from, entrant_record
from bloodied.model.creature import Item
from bloodied.model.encounter import Entrant
from bloodied.referee import answers

Json = Any

_PLAIN = (str, bool, float)
_LARGEST_NUMBER = 2**53
_MODEL = [import_module(f"{model.__name__}.{x.name}") for x in iter_modules(model.__path__)]
_KINDS = {
    f"answer {name}" if module is answers else name: kind
    for module in (*_MODEL, answers)
    for name, kind in vars(module).items()
    if isinstance(kind, type) and is_dataclass(kind) and kind.__module__ == module.__name__
}
_NAMES = {kind: name for name, kind in _KINDS.items()}


class Unreadable(Exception):
    """A stored value names something that this version no longer has."""


class Writer:
    def write(self, value: Any) -> Json:
        if value is None or isinstance(value, _PLAIN):
            return value
        if isinstance(value, int):  # a set of squares can be thousands of digits long
            return value if abs(value) < _LARGEST_NUMBER else {"bits": hex(value)}
        if isinstance(value, tuple):
            return [self.write(part) for part in value]
        if isinstance(value, list):
            return {"list": [self.write(part) for part in value]}
        if isinstance(value, set | frozenset):
            return {type(value).__name__: sorted(value)}
        if isinstance(value, dict):
            return {"dict": [self.write(pair) for pair in value.items()]}
        return self.write_object(value)

    def write_object(self, value: Any) -> Json:
        if isinstance(value, Item):
            return {"item": records.item_record(value)}
        if isinstance(value, Entrant):
            return {"entrant": entrant_record(value)}
        parts = (
            (name, getattr(value, name), usual) for name, usual in _fields(cast(type, type(value)))
        )
        written = {name: self.write(part) for name, part, usual in parts if part != usual}
        return {_NAMES[type(value)]: written}


class Reader:
    def read(self, value: Json) -> Any:
        if isinstance(value, list):
            return tuple(map(self.read, value))
        if not isinstance(value, dict):
            return value
        ((kind, content),) = value.items()
        if kind == "bits":
            return int(content, 16)
        if collection := {"list": list, "set": set, "frozenset": frozenset, "dict": dict}.get(kind):
            return collection(map(self.read, content))
        return self.read_object(kind, content)

    def read_object(self, kind: str, content: Json) -> Any:
        if kind == "item":
            return records.item_from(content)
        if kind == "entrant":
            return entrant_from(content)
        parts = {name: self.read(part) for name, part in content.items()}
        try:
            return _KINDS[kind](**parts)
        except (KeyError, TypeError):
            raise Unreadable(kind) from None


@cache
def _fields(kind: Any) -> tuple[tuple[str, object], ...]:
    """Each with its default. A compiled class keeps none, and its fields are all written."""
    is_answer = issubclass(kind, answers.Answer)
    return tuple((field.name, MISSING if is_answer else field.default) for field in fields(kind))
