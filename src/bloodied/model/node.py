"""The base of all model data, and the two ways to go through a tree of it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from operator import attrgetter, is_
from typing import Any, Self, TypeVar, cast, dataclass_transform

T = TypeVar("T")


class Node:
    """An immutable value, declared with `@immutable`. Copies of a fight share it."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        parts = _GETTERS[type(self)]
        return self is other or parts(self) == parts(other)

    def __hash__(self) -> int:
        return hash(parts_of(self))

    def __repr__(self) -> str:
        fields = (f"{name}={getattr(self, name)!r}" for name in cast(Any, self).__match_args__)
        return f"{type(self).__name__}({', '.join(fields)})"

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        return self


class _Getters(dict[type, Callable[[Any], tuple[object, ...]]]):
    def __missing__(self, kind: Any) -> Callable[[Any], tuple[object, ...]]:
        names = kind.__match_args__
        if len(names) > 1:
            self[kind] = attrgetter(*names)
        else:
            self[kind] = lambda node: tuple([getattr(node, name) for name in names])
        return self[kind]


_GETTERS = _Getters()


@dataclass_transform(frozen_default=True)
def immutable(kind: type[T]) -> type[T]:
    """A frozen dataclass that keeps `Node`'s methods: generating them doubles its import time."""
    return dataclass(frozen=True, slots=True, eq=False, repr=False)(kind)


def parts_of(node: Node) -> tuple[object, ...]:
    """The values of its fields, in order."""
    return _GETTERS[type(node)](node)


def walk(tree: object) -> Iterator[Node]:
    """Every node in a node or a tuple of them, parents first."""
    waiting = [tree]
    while waiting:
        part = waiting.pop()
        if isinstance(part, Node):
            yield part
            waiting += filter(None, parts_of(part)[::-1])
        elif isinstance(part, tuple):
            waiting += part[::-1]


def rewrite(tree: T, change: Callable[[Node], Node]) -> T:
    """The tree with `change` applied to every node, children first."""
    if isinstance(tree, tuple):
        new = [rewrite(part, change) if part else part for part in tree]
        return tree if all(map(is_, new, tree)) else cast(T, tuple(new))
    if isinstance(tree, Node):
        old = parts_of(tree)
        parts = rewrite(old, change)
        return cast(T, change(tree if parts is old else type(tree)(*parts)))
    return tree
