"""The base of all model data, and the two ways to go through a tree of it."""

from collections.abc import Callable
from operator import attrgetter, is_
from typing import Any, Final, Self, TypeVar, cast

from mypy_extensions import mypyc_attr

from bloodied.model.frozen import immutable

__all__ = ["Node", "immutable", "parts_of", "rewrite", "walk"]

T = TypeVar("T")

_GETTERS: Final[dict[type, Callable[[Any], tuple[object, ...]]]] = {}


@mypyc_attr(allow_interpreted_subclasses=True)
class Node:
    """Data that never changes, so that copies of a fight share it.

    Compiled, a node refuses a value that is not of its field's type.
    """

    def __eq__(self, other: object) -> bool:
        return self is other or (type(other) is type(self) and parts_of(self) == parts_of(other))

    def __hash__(self) -> int:
        return hash(parts_of(self))

    def __repr__(self) -> str:
        fields = [f"{name}={getattr(self, name)!r}" for name in cast(Any, self).__match_args__]
        return f"{type(self).__name__}({', '.join(fields)})"

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        return type(self), parts_of(self)

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        return self


def parts_of(node: Any) -> tuple[object, ...]:
    """The values of a node's fields, in order."""
    getter = _GETTERS.get(type(node))
    if getter is None:
        names = node.__match_args__
        if len(names) < 2:  # of one name, `attrgetter` makes no tuple
            return tuple([getattr(node, name) for name in names])
        getter = _GETTERS[type(node)] = attrgetter(*names)
    return getter(node)


def walk(tree: object) -> list[Node]:
    """Every node in a node or a tuple of them, parents first."""
    nodes: list[Node] = []
    _gather(tree, nodes)
    return nodes


def _gather(tree: object, nodes: list[Node]) -> None:
    if isinstance(tree, Node):
        nodes.append(tree)
        tree = parts_of(tree)
    if isinstance(tree, tuple):
        for part in tree:
            if part:
                _gather(part, nodes)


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
