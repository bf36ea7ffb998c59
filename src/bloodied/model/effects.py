"""The tree that a power's text compiles to: each node is one thing that the referee can do."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from bloodied.model.amounts import Amount
from bloodied.model.criteria import Creatures, Test
from bloodied.model.node import Node
from bloodied.model.states import Duration, State
from bloodied.model.words import Ability, Action, Defense, Role


class Effect(Node):
    __slots__ = ()


Effects = tuple[Effect, ...]


# Structure


@dataclass(frozen=True, slots=True)
class Manual(Effect):
    """A passage that did not compile. It is put to the GM, word for word, when it is reached."""

    text: str


@dataclass(frozen=True, slots=True)
class If(Effect):
    test: Test
    then: Effects
    otherwise: Effects = ()


@dataclass(frozen=True, slots=True)
class ForTargets(Effect):
    """Run once for each of the power's targets. Outside this and `Attack`, "target" is the first."""

    effects: Effects


@dataclass(frozen=True, slots=True)
class Each(Effect):
    """Run with each creature that passes a filter (or is chosen from it) as the "target"."""

    creatures: Creatures
    effects: Effects


@dataclass(frozen=True, slots=True)
class May(Effect):
    """`who` is asked first. Movement, forced movement and granted attacks need no `May`."""

    who: Role
    effects: Effects


@dataclass(frozen=True, slots=True)
class Choice(Effect):
    """One of several named branches, which the user picks when this is reached."""

    branches: tuple[tuple[str, Effects], ...]


@dataclass(frozen=True, slots=True)
class Aim(Effect):
    """Choose the power's targets now. It follows movement that comes before the attack."""


# Rolls


@dataclass(frozen=True, slots=True)
class Attack(Effect):
    """An attack roll on each of the power's targets or, if `secondary`, on the current one.

    With no ability, `bonus` is the printed whole. With one, it adds to the formula.
    """

    defense: Defense
    bonus: int = 0
    ability: Ability | None = None
    hit: Effects = ()
    miss: Effects = ()
    secondary: bool = False


@dataclass(frozen=True, slots=True)
class Check(Effect):
    """The user's skill check against a DC."""

    skill: str
    dc: Amount
    success: Effects = ()
    failure: Effects = ()


@dataclass(frozen=True, slots=True)
class Save(Effect):
    """A saving throw now, against one "save ends" effect."""

    who: Role
    bonus: Amount = Amount()


@dataclass(frozen=True, slots=True)
class Reroll(Effect):
    """Roll the triggering roll again. The new roll stands."""

    roll: Literal["d20", "damage", "enemy attack"]


@dataclass(frozen=True, slots=True)
class Negate(Effect):
    """The triggering attack misses, or the triggering damage is halved, or the trigger is lost."""

    how: Literal["misses", "half damage", "cancelled"]


# Hit points


@dataclass(frozen=True, slots=True)
class Extra(Node):
    """Damage that joins another's total when its test holds; or, with `instead`, replaces it."""

    amount: Amount
    when: Test | None = None
    types: tuple[str, ...] = ()
    instead: bool = False


@dataclass(frozen=True, slots=True)
class Damage(Effect):
    """An area rolls equal amounts once, so "Miss: Half damage" is the hit's node with `half`."""

    who: Role
    amount: Amount
    types: tuple[str, ...] = ()
    extras: tuple[Extra, ...] = ()
    half: bool = False


@dataclass(frozen=True, slots=True)
class Heal(Effect):
    """Regain `amount`: by itself, on top of a healing surge spent, or as temporary hit points."""

    who: Role
    amount: Amount = Amount()
    how: Literal["hit points", "surge", "temporary"] = "hit points"


@dataclass(frozen=True, slots=True)
class LoseSurges(Effect):
    who: Role
    count: int = 1


# Lasting effects


@dataclass(frozen=True, slots=True)
class Impose(Effect):
    """Put states on a creature as one effect, which one save ends. Prone ignores the duration."""

    who: Role
    states: tuple[State, ...]
    until: Duration = Duration()
    aftereffect: Effects = ()
    first_failed_save: Effects = ()
    second_failed_save: Effects = ()
    each_failed_save: Effects = ()
    replaced_on_failure: bool = False  # "is stunned instead": the first failure ends this one


@dataclass(frozen=True, slots=True)
class Cure(Effect):
    """End these conditions on a creature."""

    who: Role
    conditions: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Zone(Effect):
    """The power's area lasts, with `Watch` and `Radiate` states that test `Inside`."""

    states: tuple[State, ...]
    until: Duration
    difficult: bool = False


@dataclass(frozen=True, slots=True)
class Conjure(Effect):
    """Put a conjuration in an unoccupied square within range, in place of the user's last such."""

    name: str  # one lower-case noun, as in "Range: Melee spirit 1"
    until: Duration


@dataclass(frozen=True, slots=True)
class MoveConjuration(Effect):
    name: str
    squares: Amount


# Movement


@dataclass(frozen=True, slots=True)
class Move(Effect):
    """Willing movement of up to that many squares; the mover chooses the way."""

    who: Role
    mode: Literal["walk", "shift", "teleport", "crawl", "squeeze"]
    squares: Amount
    provokes: bool = True  # False for "without provoking"; shifts and teleports never do
    ends: Literal["anywhere", "vacated", "adjacent"] = "anywhere"  # the last two: by the target
    drags: bool = False  # the grabbed target comes along


@dataclass(frozen=True, slots=True)
class Force(Effect):
    who: Role
    mode: Literal["push", "pull", "slide", "teleport"]
    squares: Amount


@dataclass(frozen=True, slots=True)
class Charge(Effect):
    """Move up to speed, each step nearer the target, then make a melee basic attack on it."""

    least: int = 0  # squares that must be moved
    bonus: int = 0
    adjacent: bool = False  # it must end adjacent, whatever the attack's reach


# Actions


@dataclass(frozen=True, slots=True)
class UsePower(Effect):
    """Use another power, with no slot. The user just does; anyone else is offered it.

    `power` is a name, or "melee basic attack", "ranged basic attack", "basic attack" or
    "attack" (any at-will attack power; a melee basic attack unless the user names one).
    """

    who: Role
    power: str
    against: Role | None = None  # None: chosen when it is reached
    times: int = 1
    action: Action = "free"  # what an offered use costs
    bonus: int = 0
    extra_damage: Amount = Amount()
    critical: Literal["never", "on a hit", "automatic"] = "never"
    slays: bool = False  # damage of at least the target's bloodied value kills it


@dataclass(frozen=True, slots=True)
class ExtraAction(Effect):
    action: Literal["standard", "move", "minor"] = "standard"


@dataclass(frozen=True, slots=True)
class Recharge(Effect):
    """Regain a spent power: the named one, or else a short-rest power of the user's choice."""

    power: str | None = None


@dataclass(frozen=True, slots=True)
class Escape(Effect):
    """A check against the grab's DC, or else the grabber's Fortitude (Athletics) or Reflex."""

    skill: Literal["athletics", "acrobatics"]
    success: Effects = ()


@dataclass(frozen=True, slots=True)
class Deed(Effect):
    """Something that the user does by a rule of its own, with nothing left for a card to set."""

    kind: Literal[
        "stand",  # from a shared square, by shifting to a free one
        "mount",  # the target
        "dismount",
        "hide",
        "detect",  # Perception against the hidden target's Stealth result
        "stabilize",  # the target
        "release",  # a grab
        "door",  # open or close an adjacent one
        "drink",
        "drop item",
        "pick up",
        "retrieve",
        "retrieve or stow",
        "ready",
        "delay",
        "end actions",  # only free actions for the rest of the turn
        "speak",
        "flee",
        "surrender",
    ]
