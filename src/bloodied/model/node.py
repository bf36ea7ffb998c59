"""The base of all model data, and the two ways to go through a tree of it."""

from collections.abc import Callable, Iterator
from functools import cache
from operator import attrgetter, is_
from typing import Any, Self, TypeVar, cast

T = TypeVar("T")


class Node:
    """A frozen dataclass with slots. Copies of a fight share it."""

    __slots__ = ()

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        return self


@cache
def _getter(kind: type) -> Callable[[Any], tuple[object, ...]]:
    names: tuple[str, ...] = cast(Any, kind).__match_args__
    if len(names) > 1:
        return attrgetter(*names)
    return lambda node: tuple(getattr(node, name) for name in names)


def parts_of(node: Node) -> tuple[object, ...]:
    """The values of its fields, in order."""
    kind: type = type(node)
    return _getter(kind)(node)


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
