"""The tree that a power's text compiles to: each node is one thing that the referee can do."""

from __future__ import annotations

from typing import Final, Literal, TypeGuard

from mypy_extensions import mypyc_attr

from bloodied.model.amounts import Amount, Compare, stat
from bloodied.model.criteria import AllOf, Creatures, HasHit, Place, Test
from bloodied.model.node import Node, immutable
from bloodied.model.states import Duration, Forbid, Modifier, React, State
from bloodied.model.words import Ability, Action, Defense, Role, Size


@mypyc_attr(allow_interpreted_subclasses=True)
class Effect(Node):
    """One step of what a power does."""


Effects = tuple[Effect, ...]


# Structure


@immutable
class Manual(Effect):
    """A passage that did not compile. It is put to the GM, word for word, when it is reached."""

    text: str
    label: str = ""  # of its entry, where its place in the tree does not say when it applies
    when: Test | None = None  # what is known of when it applies; the GM is not asked otherwise


@immutable
class If(Effect):
    test: Test
    then: Effects
    otherwise: Effects = ()


@immutable
class ForTargets(Effect):
    """Run for each of the power's targets. Outside this and `Attack`, "target" is the first."""

    effects: Effects


@immutable
class Each(Effect):
    """Run with each creature that passes a filter (or is chosen from it) as the "target"."""

    creatures: Creatures
    effects: Effects


@immutable
class May(Effect):
    """`who` is asked first. Movement, forced movement and granted attacks need no `May`."""

    who: Role
    effects: Effects
    action: Action | None = None  # what it costs to say yes


@immutable
class Choice(Effect):
    """One of several named branches, which `who` picks when this is reached."""

    branches: tuple[tuple[str, Effects], ...]
    who: Role = "user"


@immutable
class Aim(Effect):
    """Choose the power's targets now. It follows movement that comes before the attack."""


# Rolls


@immutable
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
    or_abilities: tuple[Ability, ...] = ()  # "Strength or Dexterity": the highest is used
    or_defense: Defense | None = None  # the higher of the two is attacked
    adds_level: bool = False  # "your level + 4": the user's, or a companion's owner's
    hand: Literal["", "off", "each"] = ""  # with "each", the second target's is the off hand's


@immutable
class Check(Effect):
    """The user's skill check against a DC."""

    skill: str
    dc: Amount
    success: Effects = ()
    failure: Effects = ()


Foiling = Literal[
    "disables",
    "disables a square",  # of the user's choice, beside it
    "delays",  # the trap loses its next turn
    "suspends",  # it does nothing until the time given
    "evades",  # the user does not set it off this turn
    "",
]


@immutable
class Foil(Effect):
    """The user's skill check against the trap whose countermeasure this is."""

    skill: str
    dc: int
    does: Foiling = ""
    successes: int = 1  # that it takes, by anyone
    failures: int = 0  # after which it is lost, and only then fails; with 0, it fails each time
    margin: int = 1  # by which a check must miss to be a failure
    springs: str = ""  # the trap's card that a failure sets off on the user
    success: Effects = ()
    failure: Effects = ()
    until: Duration = Duration()


@immutable
class Table(Effect):
    """Roll, and run the first row whose number is at least the result."""

    roll: Amount
    rows: tuple[tuple[int, Effects], ...]


@immutable
class Save(Effect):
    """A saving throw now: against one "save ends" effect or else to choose between two outcomes."""

    who: Role
    bonus: Amount = Amount()
    failure: Effects = ()
    # The trigger's, whatever its duration; or "this", the lasting effect whose rule it is in.
    against_what: Literal["one", "each", "trigger", "this"] = "one"
    automatic: bool = False  # it succeeds with no roll
    success: Effects = ()
    names: tuple[str, ...] = ()  # only effects with one of these, as in `SavingAgainst`
    any_duration: bool = False  # even those that no save can end

    @property
    def is_bare(self) -> bool:
        """Whether it is against no effect, and only chooses between two outcomes."""
        return bool(self.success or self.failure) and self.against_what == "one" and not self.names


@immutable
class Reroll(Effect):
    """Roll the triggering roll again. The new roll stands."""

    roll: Literal["d20", "damage", "enemy attack"]


@immutable
class Alter(Effect):
    """Apply a rule to the trigger before it takes effect.

    A modifier changes the "outcome" of its attack or saving throw, the attack roll, the defense, or
    the "damage taken".
    """

    rule: Forbid | Modifier


CANCEL: Final = Alter(Forbid())


@immutable
class Redirect(Effect):
    """The triggering attack is made on this creature instead, or the damage dealt to it."""

    who: Role


# Hit points


@immutable
class AddedDamage(Node):
    """Damage that joins another's total when its test holds; or, with `instead`, replaces it."""

    amount: Amount
    when: Test | None = None
    types: tuple[str, ...] = ()
    instead: bool = False


@immutable
class Damage(Effect):
    """An area rolls equal amounts once, so "Miss: Half damage" is the hit's node with `half`.

    A type of `words.CHOSEN_TYPE` is one that the user names.
    """

    who: Role
    amount: Amount
    types: tuple[str, ...] = ()
    extras: tuple[AddedDamage, ...] = ()
    half: bool = False
    exact: bool = False  # no resistance, immunity or halving lessens it


@immutable
class Heal(Effect):
    """Regain `amount`: by itself, on top of a healing surge spent, or as temporary hit points.

    With "set", the creature has exactly that many, and a drop to 0 that is the trigger is undone.
    """

    who: Role
    amount: Amount = Amount()
    how: Literal["hit points", "surge", "temporary", "set"] = "hit points"


@immutable
class LoseSurges(Effect):
    who: Role
    count: int = 1


@immutable
class Slay(Effect):
    who: Role
    outright: bool = True  # otherwise it drops to 0 hit points, where a hero is dying


@immutable
class ChangeCounter(Effect):
    """Change a named counter, "action point" or "healing surge". None empties it."""

    who: Role
    name: str
    change: int | None


# Lasting effects


@immutable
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
    by: Role | None = None  # whose mark it is, if not the user's
    name: str = ""  # of the feat or item that gives it, if not the power


@immutable
class Cure(Effect):
    """End these conditions on a creature."""

    who: Role
    conditions: tuple[str, ...]


@immutable
class RaiseOngoing(Effect):
    """Raise the ongoing damage that a creature takes: of one of these types, if any is given."""

    who: Role
    amount: int
    types: tuple[str, ...] = ()
    most: int = 0  # it rises no higher
    own: bool = False  # only that of the lasting effect which this follows from


@immutable
class Dispel(Effect):
    """End the lasting effect whose `React` or `Grants` this is in, or only its being sustained."""

    sustaining: bool = False
    whole: bool = False  # on all of the power's targets
    alone: bool = False  # and nothing else that the power has put on its target


def ending(duration: Duration) -> tuple[State, ...]:
    """The rule by which an effect waits for the events that end it."""
    return (React(duration.until, (Dispel(alone=True),)),) if duration.until else ()


Body = Literal["area", "square", "creature"]


@immutable
class Create(Effect):
    """Put something of the user's on the map, with the states that it bears.

    An "area" is a zone, which fills the power's area. A "square" is a conjuration, in place of the
    user's last of that name. A "creature" is summoned as the user's companion. Those two take an
    unoccupied square within range.
    """

    name: str  # a lower-case noun, as in "Range: Melee spirit 1"
    body: Body
    states: tuple[State, ...]
    until: Duration
    kinds: tuple[str, ...] = ()  # the creatures among which the user chooses
    own_turn: bool = False  # it is an ally beside the user, with its own turn just after the user's
    count: int = 1  # of creatures
    within: int = 0  # of the user, where they appear; with 0, the power's range
    of: Role | None = None  # a zone is a burst of `within` round it, and not the power's area
    size: Size | None = None  # if the card gives one, the encounter need not have the creature


@immutable
class MoveConjuration(Effect):
    name: str  # "zone" is the zone whose `Grants` or Sustain line this is in
    squares: Amount


@immutable
class Door(Effect):
    """Work a door from wherever the user is."""

    square: str  # its name, as in "d2"
    does: Literal["opens", "closes", "opens or closes"]


# Movement


@immutable
class Move(Effect):
    """Willing movement of up to that many squares; the mover chooses the way."""

    who: Role
    mode: Literal["walk", "shift", "teleport", "crawl", "squeeze", "fly", "jump", "burrow"]
    squares: Amount
    to: Place | None = None
    rules: tuple[Forbid, ...] = ()  # whom it does not provoke, and who does not block it
    drags: bool = False  # the target comes along
    optional: bool = True  # False where the card leaves no choice of way, and says no "can"
    tramples: Effects = ()  # run once on each creature that it meets, as the "target"
    # Run on the way, on a "target" chosen first: as soon as that is within reach. Several attacks
    # have a target each.
    midway: Effects = ()
    meets: Creatures = Creatures("enemy")  # or may attack midway; a count limits them
    passes: int = 0  # how near it must come to meet one; with 0, it enters its space


@immutable
class Force(Effect):
    who: Role
    mode: Literal["push", "pull", "slide", "teleport"]
    squares: Amount
    to: Place | None = None
    by: Role = "user"  # a push is away from it, and a pull toward it
    from_middle: bool = False  # or from the middle of the burst


@immutable
class Swap(Effect):
    """Two creatures change places."""

    who: Role
    other: Role


@immutable
class Charge(Effect):
    """Move up to speed, each step nearer the target, then make a melee basic attack on it."""

    least: int = 0  # squares that must be moved
    bonus: int = 0
    adjacent: bool = False  # it must end adjacent, whatever the attack's reach
    attack: Effects = ()  # made in place of the basic attack


# Actions


EITHER: Final = " or "
# Any of a creature's own powers of a kind, and how often each kind can be used.
KINDS_OF_POWER = {
    "at-will power": "at-will",
    "at-will attack power": "at-will",
    "encounter power": "encounter",
    "encounter attack power": "encounter",
    "attack power": "",
}


@immutable
class UsePower(Effect):
    """Use another power, with no slot. The user just does; anyone else is offered it.

    `power` is a name, or "melee basic attack", "ranged basic attack", "basic attack" or
    "attack" (any at-will attack power; a melee basic attack unless the user names one), or
    "move action" or "standard action" (any power that takes one), or one of `KINDS_OF_POWER`.
    Several, of which any will do each time, are joined by `EITHER`.
    """

    who: Role
    power: str
    against: Role | None = None  # None: chosen when it is reached
    times: int = 1
    action: Action = "free"  # what an offered use costs
    rules: tuple[Modifier, ...] = ()  # on that use's attack rolls and extra damage, with no test
    # The targets of its several uses. With "pairs", none is attacked more than twice.
    spread: Literal["any", "same", "different", "pairs"] = "any"
    pick: Literal["chosen", "different", "random"] = "chosen"  # which of several powers
    after_each: Effects = ()
    directed: bool = False  # `who` must, and the user chooses the target
    among: Literal["", "its allies", "its nearest allies"] = ""  # whom a directed use can be on
    heals_only: bool = False  # only its healing happens, and even the dying can use it
    keeps_use: bool = False  # the power is not expended


@immutable
class Repeat(Effect):
    """In a Sustain line: run these on the power's targets, found again as when it was used."""

    effects: Effects
    same_area: bool = False  # it is not aimed anew


@immutable
class RaiseInitiative(Effect):
    """Add to a creature's initiative, once all have rolled and before the first turn."""

    who: Role
    amount: Amount


@immutable
class ExtraAction(Effect):
    action: Literal["standard", "move", "minor"] = "standard"
    who: Role = "user"


@immutable
class Recharge(Effect):
    """Regain a spent power: the named one, or else a short-rest power of its own choice."""

    power: str | None = None
    who: Role = "user"
    every: bool = False  # all its spent short-rest powers but this one


@immutable
class Escape(Effect):
    """A check against the grab's DC, or else the grabber's Fortitude (Athletics) or Reflex."""

    skill: Literal["athletics", "acrobatics"]
    success: Effects = ()


DeedKind = Literal[
    "stand",  # from a shared square, by shifting to a free one
    "mount",  # the target
    "dismount",
    "hide",
    "detect",  # Perception against the hidden target's Stealth result
    "stabilize",  # the target
    "halt",  # end the target's move, which has provoked the user's attack
    "release",  # a grab
    "door",  # open or close an adjacent one
    "drink",
    "drop item",
    "drop weapons",  # and shields: all that is in hand but implements
    "pick up",
    "retrieve",
    "retrieve or stow",
    "ready",
    "delay",
    "end actions",  # only free actions for the rest of the turn
    "speak",
    "flee",
    "surrender",
    "go off",  # a trap uses the card whose trigger has come
    "activate",  # a trap rolls initiative, and takes turns from then on
]


@immutable
class Deed(Effect):
    """Something that the user does by a rule of its own, with nothing left for a card to set."""

    kind: DeedKind


# After an attack: "damage of at least its bloodied value kills the target".
_MORTAL = Compare(stat("damage dealt"), stat("bloodied value", "target"))
KILLING_BLOW = If(AllOf((HasHit(), _MORTAL)), (Slay("target"),))


def creates(node: object, body: str) -> TypeGuard[Create]:
    return isinstance(node, Create) and node.body == body
