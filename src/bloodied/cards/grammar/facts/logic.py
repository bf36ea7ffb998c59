"""Tests joined by "and" and "or"."""

from bloodied.cards.grammar.drafts import IT
from bloodied.model import criteria as c
from bloodied.model.criteria import Test
from bloodied.model.words import Role


def all_of(*tests: Test | None) -> Test | None:
    parts = tuple(test for test in tests if test is not None)
    return c.AllOf(parts) if len(parts) > 1 else next(iter(parts), None)


def any_of(*tests: Test) -> Test:
    parts = [
        part for test in tests for part in (test.tests if isinstance(test, c.AnyOf) else [test])
    ]
    return c.AnyOf(tuple(parts)) if len(parts) > 1 else parts[0]


def user_if_it(role: Role) -> Role:
    """In "an enemy adjacent to it", the creature that is left for "it" to be is the user."""
    return "user" if role == IT else role
