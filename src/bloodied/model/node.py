"""The base of all model data, and the two ways to go through a tree of it."""

from collections.abc import Callable, Iterator
from dataclasses import fields, replace
from typing import Any, Self, TypeVar, cast

T = TypeVar("T")


class Node:
    """A frozen dataclass. Copies of a fight share it."""

    __slots__ = ()

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        return self


def parts_of(node: Node) -> tuple[object, ...]:
    return tuple(getattr(node, field.name) for field in fields(cast(Any, node)))


def walk(tree: object) -> Iterator[Node]:
    """Every node in a node or a tuple of them, parents first."""
    if isinstance(tree, tuple):
        for branch in tree:
            yield from walk(branch)
    elif isinstance(tree, Node):
        yield tree
        for field in fields(cast(Any, tree)):
            yield from walk(getattr(tree, field.name))


def rewrite(tree: T, change: Callable[[Node], Node]) -> T:
    """The tree with `change` applied to every node, children first."""
    if isinstance(tree, tuple):
        return cast(T, tuple(rewrite(branch, change) for branch in tree))
    if isinstance(tree, Node):
        node = cast(Any, tree)
        parts = {f.name: rewrite(getattr(node, f.name), change) for f in fields(node)}
        return cast(T, change(replace(node, **parts)))
    return tree
