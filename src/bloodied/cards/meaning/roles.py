"""Finding and changing the roles that a piece of the model speaks of."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from itertools import count
from typing import Any, TypeVar, cast

from bloodied.cards.syntax.phrases import Unclear
from bloodied.model import criteria as c
from bloodied.model.amounts import Stat
from bloodied.model.effects import Force
from bloodied.model.node import Node, rewrite, walk
from bloodied.model.words import Name, Role

T = TypeVar("T")
Quality = Callable[[Role], c.Test]  # what is said of someone: "prone", "adjacent to you"

TRIGGER_ROLES = frozenset(("trigger", "triggering enemy", "triggering ally", "attacker"))
OUTCOMES = (c.HasHit, c.Obstructed, c.Bloodies)  # tests of how this use has turned out
_ROLE_FIELDS = frozenset(("who", "of", "by", "against", "seen", "whose", "only", "other"))
_NUMBERS = count()


def variable() -> Name:
    """A role for someone who is yet to be found. None is left in a power."""
    return Name(f"#?{next(_NUMBERS)}")


def is_variable(role: Role) -> bool:
    return role.startswith("#")


def has(tree: object, *kinds: type[Node]) -> bool:
    return any(isinstance(node, kinds) for node in walk(tree))


def sure(value: T | None) -> T:
    if value is None:
        raise Unclear
    return value


def all_of(*tests: c.Test | None) -> c.Test | None:
    parts = tuple(test for test in tests if test is not None)
    return c.AllOf(parts) if len(parts) > 1 else next(iter(parts), None)


def any_of(*tests: c.Test) -> c.Test:
    parts = [x for test in tests for x in (test.tests if isinstance(test, c.AnyOf) else [test])]
    return c.AnyOf(tuple(parts)) if len(parts) > 1 else parts[0]


def negated(test: c.Test) -> c.Test:
    return test.test if isinstance(test, c.Not) else c.Not(test)


def only(who: Role) -> c.Creatures:
    return c.Creatures(only=who)


@cache
def _role_fields(kind: Any) -> tuple[str, ...]:
    return tuple(name for name in kind.__match_args__ if name in _ROLE_FIELDS)


def recast(tree: T, roles: Mapping[Role, Role]) -> T:
    """The tree with some roles played by others."""

    def recast_one(node: Node) -> Node:
        for name in _role_fields(cast(type, type(node))):
            if isinstance(old := getattr(node, name), str) and old in roles:
                node = replace(cast(Any, node), **{name: roles[cast(Role, old)]})
        return node

    return rewrite(tree, recast_one) if roles else tree


def roles_in(tree: object) -> set[Role]:
    """Those that a tree names, leaving out the defaults of fields that mean nothing there."""
    roles: set[Role] = set()
    for node in walk(tree):
        for name in _role_fields(cast(type, type(node))):
            if isinstance(role := getattr(node, name), str) and not _is_idle(node, name, role):
                roles.add(cast(Role, role))
    return roles


def _is_idle(node: Node, field: str, role: str) -> bool:
    if isinstance(node, c.Place):
        return node.how in ("outside", "inside") or node.among is not None
    return field != "who" and isinstance(node, Stat | Force) and role in ("user", "bearer")


def as_candidate(tests: tuple[T, ...], who: Role) -> tuple[T, ...]:
    """Tests of someone, as those of a filter."""

    def inner(node: Node) -> Node:
        if not isinstance(node, c.Creatures):
            return node
        if any(
            isinstance(x, c.Creatures) and x.tests for x in walk(node.tests)
        ) and "outer candidate" in roles_in(node.tests):
            raise Unclear  # a filter sees only one filter out
        return replace(node, tests=recast(node.tests, {who: "outer candidate"}))

    return recast(rewrite(tests, inner), {who: "candidate"})


def narrowed(some: c.Creatures, *qualities: Quality | None) -> c.Creatures:
    """Those of them who have these qualities too."""
    who = variable()
    tests = tuple(quality(who) for quality in qualities if quality)
    return replace(some, tests=some.tests + as_candidate(tests, who)) if tests else some
