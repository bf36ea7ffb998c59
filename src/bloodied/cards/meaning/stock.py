"""Pieces of the model that several parts of the compiler know by name."""

from dataclasses import replace

from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.amounts import Amount, minus, stat

ANY_SKILL = "that skill"  # the card becomes one way for each
UNSAID = stat("unsaid")  # an amount that a later sentence must give
COMMANDED = (e.Aim(),)  # what a command does, until the card's own attack is put in its place
PRONE = s.Condition("prone")
PENDING = s.Token("pending")  # something happens when this ends
FOR_THIS_USE, FOR_THE_TRIGGER = s.Duration("use"), s.Duration("trigger")
HIT, MISSED = c.HasHit(), c.Not(c.HasHit())
CRITICAL, SECONDARY = c.AttackIs(("critical",)), c.AttackIs(("secondary",))

# What an interrupt can make of its trigger.
MISSES, HITS = e.Alter(s.ceiling("outcome", s.MISS)), e.Alter(s.floor("outcome", s.HIT))
CRITS = e.Alter(s.floor("outcome", s.CRITICAL))
MERELY_HITS = e.Alter(s.ceiling("outcome", s.HIT))
HALVED = e.Alter(s.Modifier(("damage taken",), op="half"))
HARMLESS = e.Alter(s.ceiling("damage taken"))


def lessened(amount: Amount) -> e.Alter:
    return e.Alter(s.Modifier(("damage taken",), minus(amount)))


def lapsed(power: str) -> s.Token:
    """While its user has this, the trait of that name does not work."""
    return s.Token(f"{power} lapsed".lower())


def incoming(change: s.Modifier) -> s.Modifier:
    """A change to the bearer's attacks, as one to attacks against it."""
    (value,) = change.applies_to
    return replace(change, applies_to=("incoming" if value == "attack" else f"incoming {value}",))


def plus(one: Amount, other: Amount) -> Amount:
    return Amount(
        one.flat + other.flat,
        one.dice + other.dice,
        one.weapon_dice + other.weapon_dice,
        one.terms + other.terms,
    )
