"""The base of all model data, and the two ways to go through a tree of it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from operator import attrgetter, is_
from typing import Any, Self, TypeVar, cast, dataclass_transform

T = TypeVar("T")


class Node:
    """Data that never changes, so that copies of a fight share it."""

    __slots__ = ()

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


def _equal(node: Node, other: object) -> bool:
    parts = _GETTERS[type(node)]
    return node is other or (type(other) is type(node) and parts(node) == parts(other))


def _hash(node: Node) -> int:
    return hash(parts_of(node))


def _repr(node: Any) -> str:
    fields = (f"{name}={getattr(node, name)!r}" for name in node.__match_args__)
    return f"{type(node).__name__}({', '.join(fields)})"


@dataclass_transform(frozen_default=True)
def immutable(kind: type[T]) -> type[T]:
    """A frozen dataclass with slots. Three methods are shared: generating them slows imports."""
    made: Any = dataclass(frozen=True, slots=True, eq=False, repr=False)(kind)
    made.__eq__, made.__hash__, made.__repr__ = _equal, _hash, _repr
    return cast(type[T], made)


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
