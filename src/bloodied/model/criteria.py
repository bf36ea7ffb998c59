"""Questions that a power asks of the fight: tests, creature filters and triggers."""

from __future__ import annotations

from typing import Literal

from mypy_extensions import mypyc_attr

from bloodied.model.moments import Moment
from bloodied.model.node import Node, immutable
from bloodied.model.words import Role, Size

# What `Has` can ask about a creature, besides its conditions and tokens.
PLIGHTS = (
    "bloodied",
    "at 0 hit points",
    "at full hit points",
    "mounted",
    "in water",
    "yet to be bloodied",
    "able to swim",
    "able to burrow",
    "in a stance",
    "shielded by temporary hit points",
    "yet to take a turn",
    "on its first turn",
    "able to take opportunity actions",
    "under an effect that a save can end",
)
ANY_NUMBER = 20  # a count of creatures that is the user's choice, with no printed limit


@mypyc_attr(allow_interpreted_subclasses=True)
class Test(Node):
    """Something that is true or false at a given moment."""


@immutable
class Creatures(Node):
    """A filter such as "each adjacent enemy marked by you". Its tests speak of the "candidate".

    Sides are relative to the user, who passes only with `or_user` or `only`. As a power's target,
    "any" also takes in a user who stands in the area burst, or who aims a non-attack at itself.
    """

    side: Literal["any", "enemy", "ally"] = "any"
    tests: tuple[Test, ...] = ()
    count: int = 0  # the user chooses from one up to this many; 0 is every one of them
    or_user: bool = False
    only: Role | None = None  # that one creature, such as "you" or "the triggering enemy"
    repeats: bool = False  # one creature may be chosen more than once: "two attacks"
    pick: Literal["chosen", "random", "nearest"] = "chosen"  # how `count` of them are found
    cluster: int = 0  # as a power's targets, each must be within so many squares of another
    and_user: bool = False  # as a power's targets, its user is one besides those who are chosen


@immutable
class Place(Node):
    """Some squares, as they stand to a creature: where a movement must end.

    "Outside" is the nearest beyond the area of the user's power, or of the attacker's. "Inside"
    is in the area of the user's power, or no more than `squares` from it.
    """

    how: Literal["within", "beyond", "nearer", "farther", "vacated", "outside", "inside"]
    of: Role = "target"
    squares: int = 1  # how near "within" is, and so where "beyond" starts
    among: Creatures | None = None  # those two are then of any of these, and not of one creature


@immutable
class Not(Test):
    test: Test


@immutable
class AllOf(Test):
    tests: tuple[Test, ...]


@immutable
class AnyOf(Test):
    tests: tuple[Test, ...]


@immutable
class Has(Test):
    """It has a condition or a `Token`, or is in one of the `PLIGHTS`.

    `by` is for "marked by you" and "grabbed by you".
    """

    who: Role
    condition: str
    by: Role | None = None
    or_by: Literal["", "its allies too", "its allies only"] = ""  # the allies of `by`


@immutable
class HasCard(Test):
    """It has the feature, feat or trait of that name; or with `active`, that power is in effect."""

    who: Role
    name: str
    active: bool = False


@immutable
class Under(Test):
    """It bears an effect of the user's power of that name: one with that condition, if any."""

    who: Role
    power: str
    condition: str = ""


@immutable
class TakesOngoing(Test):
    """It is taking ongoing damage: of one of these types, if any is given."""

    who: Role
    types: tuple[str, ...] = ()


@immutable
class SavingAgainst(Test):
    """The save being rolled is against one of these: conditions, keywords, types or "ongoing"."""

    names: tuple[str, ...]


@immutable
class Wields(Test):
    """It holds one of these: items by name, keys of `words.WEAPON_GROUPS`, or grips.

    The grips are "unarmed", "two melee weapons", and a "melee", "ranged", "reach", "thrown", "one
    handed" or "two handed" one, as in "reach weapon".
    """

    who: Role
    groups: tuple[str, ...]


@immutable
class HasMoved(Test):
    """It has willingly moved this turn, and stands at least that far from where it began it."""

    who: Role
    squares: int = 0


@immutable
class Did(Test):
    """One creature has done that to another, with a power of that name or origin if any.

    None is anyone. The "last turn" runs from the start of the user's previous turn.
    """

    deed: Literal["attacks", "hits", "misses", "damages"]
    who: Role | None
    other: Role | None
    since: Literal["turn", "round", "last turn", "encounter"]
    power: str = ""


@immutable
class InBrightLight(Test):
    who: Role


@immutable
class Obstructed(Test):
    """This use's last forced movement was stopped short; with `wholly`, before it began."""

    wholly: bool = False


@immutable
class PlayerSays(Test):
    """A condition that did not compile. The player says, on the roll, whether it holds."""

    text: str


@immutable
class Is(Test):
    """It is of a kind ("mount"), rank ("minion") or tag ("undead"), or is named with that word."""

    who: Role
    tag: str


@immutable
class Matches(Test):
    """It passes a filter: "against the target", "to your allies", "against marked enemies"."""

    who: Role
    creatures: Creatures


@immutable
class Exists(Test):
    """At least `least` creatures pass a filter: "while you are adjacent to an ally"."""

    creatures: Creatures
    least: int = 1


@immutable
class Within(Test):
    """It is at most that many squares from another, or from what has that name. Adjacent is 1."""

    who: Role
    squares: int
    of: Role = "user"


@immutable
class Nearer(Test):
    """It is nearer to another than the user is."""

    who: Role
    of: Role


@immutable
class InReach(Test):
    """It is within the reach of the user's melee basic attack."""

    who: Role


@immutable
class Inside(Test):
    """It is in the aura or zone that this test is part of, or else in the power's area."""

    who: Role


@immutable
class Sees(Test):
    who: Role
    seen: Role


@immutable
class HasAdvantage(Test):
    """It has combat advantage against another, or with `flanking`, flanks it."""

    who: Role
    against: Role
    flanking: bool = False


@immutable
class SizeAtMost(Test):
    """It is that size or smaller. A number counts size categories above the user's."""

    who: Role
    size: Size | int


@immutable
class HandFree(Test):
    who: Role = "user"
    spare: bool = False  # and no trait of its own needs the hand free


@immutable
class OwnTurn(Test):
    who: Role = "user"


@immutable
class AttackIs(Test):
    """The attack that is the trigger, or is being rolled, has one of these qualities.

    Qualities are its origin ("melee", "ranged", "close", "area"), its keywords ("weapon", "fire"),
    the defense it targets, its shape ("burst"), its usage ("at-will", "encounter", "day"), the name
    in standard words of its power or of the one that uses that, and "attack", "basic", "charge",
    "opportunity", "critical", "missed", "secondary" and "off hand".
    """

    qualities: tuple[str, ...]


@immutable
class RolledEven(Test):
    """The die of the attack that is the trigger, or is being resolved, shows an even number."""


@immutable
class Includes(Test):
    """The attack that is the trigger, or is being rolled, has it among its targets."""

    who: Role


@immutable
class HasHit(Test):
    """The attacks made so far in this use hit at least that often: "if both attacks hit".

    Hits on the target are counted; with no target being resolved, hits on anyone.
    """

    hits: int = 1
    anyone: bool = False  # count the different creatures that are hit


@immutable
class Bloodies(Test):
    """This use's damage has made it bloodied."""

    who: Role


@immutable
class Heads(Test):
    """The step that is the trigger takes its mover nearer to this creature, or farther from it."""

    who: Role
    away: bool = False


@immutable
class Trigger(Node):
    """A moment that a power waits for. A party left as None is anyone."""

    moment: Moment
    actor: Creatures | None = None
    subject: Creatures | None = None
    tests: tuple[Test, ...] = ()
    # If given, one must apply: a way of moving ("walk", "shift", "teleport", "push", "pull",
    # "slide"), a damage type, a condition, a kind of d20 roll or its skill, or the "first"
    # bloodying. "Walk" takes in running, crawling, squeezing, flying and charging.
    details: tuple[str, ...] = ()
