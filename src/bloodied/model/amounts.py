"""Numbers as cards print them: dice, a constant, and terms that are worked out in play."""

from __future__ import annotations

from typing import Final

from mypy_extensions import mypyc_attr

from bloodied.model.criteria import Creatures, Test
from bloodied.model.node import Node, immutable, walk
from bloodied.model.words import Role

MAX_DICE = 100
MAX_SIDES: Final = 1000
TRAINING = 5  # what it adds to a skill


@mypyc_attr(allow_interpreted_subclasses=True)
class Term(Node):
    """A part of an amount that depends on the creatures or on the fight."""


@immutable
class Amount(Node):
    """A sum such as `2[W] + 1d6 + Strength modifier + 3`. Distances are in squares."""

    flat: int = 0
    dice: tuple[tuple[int, int], ...] = ()  # (how many, sides)
    weapon_dice: int = 0
    terms: tuple[Term, ...] = ()
    by_level: tuple[tuple[int, Amount], ...] = ()  # from that level on, this instead; ascending

    def at_level(self, level: int) -> Amount:
        amount = self
        for least, higher in self.by_level:
            if level >= least:
                amount = higher
        return amount


@immutable
class Stat(Term):
    """An ability's modifier, the training in a skill, a counter, or one of these:

    "level", "tier", "speed", "surge value", "hit points", "bloodied value", "round", "natural roll"
    (of the attack) and "damage dealt" (the last by this use of the power). In an effect, the
    "bearer" is whoever heals or moves.
    """

    name: str
    of: Role = "user"


@immutable
class Count(Term):
    creatures: Creatures


@immutable
class Scaled(Term):
    """Half, minus or so much for each. It rounds down, and `times` multiplies the dice too."""

    amount: Amount
    times: Amount
    over: int = 1
    most: int = 0  # it is no farther from 0 than this, if it is given


@immutable
class Best(Term):
    amounts: tuple[Amount, ...]


@immutable
class Compare(Test):
    amount: Amount
    least: Amount
    most: Amount | None = None

    @property
    def subject(self) -> Stat | None:
        """The statistic that it asks about, if it asks about just that."""
        term = sole_term(self.amount)
        return term if isinstance(term, Stat) else None

    @property
    def who(self) -> Role:
        return self.subject.of if self.subject else "user"


def stat(name: str, of: Role = "user") -> Amount:
    return Amount(terms=(Stat(name, of),))


def best(*names: str) -> Amount:
    return Amount(terms=(Best(tuple(map(stat, names))),))


def half(amount: Amount) -> Amount:
    return Amount(terms=(Scaled(amount, Amount(1), 2),))


def minus(amount: Amount) -> Amount:
    if amount == Amount(amount.flat):
        return Amount(-amount.flat)
    if isinstance(term := sole_term(amount), Scaled) and term == Scaled(term.amount, Amount(-1)):
        return term.amount
    return Amount(terms=(Scaled(amount, Amount(-1)),))


def for_each(amount: Amount, creatures: Creatures, most: int = 0) -> Amount:
    return Amount(terms=(Scaled(amount, Amount(terms=(Count(creatures),)), most=most),))


def at_least(least: int, name: str, of: Role = "user", most: int | None = None) -> Compare:
    return Compare(stat(name, of), Amount(least), None if most is None else Amount(most))


def sole_term(amount: Amount) -> Term | None:
    return amount.terms[0] if amount.terms and amount == Amount(terms=amount.terms[:1]) else None


def is_negative(amount: Amount) -> bool:
    """Whether it is worded as a penalty, whatever it comes to."""
    if amount.terms and isinstance(term := sole_term(amount), Scaled):
        return is_negative(term.amount) != is_negative(term.times)
    return amount.flat < 0


def asks(tree: object, name: str) -> bool:
    return any(isinstance(node, Stat) and node.name == name for node in walk(tree))


SPEED: Final = stat("speed", "bearer")
