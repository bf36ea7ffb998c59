"""What can last on a creature, and for how long."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, Literal

from mypy_extensions import mypyc_attr

from bloodied.model.amounts import Amount
from bloodied.model.criteria import Creatures, Has, Test, Trigger
from bloodied.model.moments import SUFFERED, Moment
from bloodied.model.node import Node, immutable
from bloodied.model.words import Role, Size

if TYPE_CHECKING:
    from bloodied.model.effects import Effect
    from bloodied.model.power import Power


Clock = Literal[
    "end of next turn",  # of `whose`
    "start of next turn",
    "end of this turn",
    "end of this round",
    "end of next round",
    "trigger",  # "against the triggering attack", "on the saving throw"
    "use",  # "for this attack": until the power that made it is over
    "",
]


@immutable
class Duration(Node):
    """A clock, a save, an event or a failed test, whichever is first. With none, the encounter."""

    clock: Clock = ""
    whose: Role = "user"
    save: bool = False
    save_modifier: int = 0
    until: tuple[Trigger, ...] = ()
    so_long_as: Test | None = None  # in which "candidate" is the bearer
    # The named state that it is part of. Its user's next stance, rage or form ends the last, and
    # "reuse" is ended by the same power. A polymorph waits while its bearer has a newer one.
    part_of: Literal["", "stance", "rage", "form", "reuse", "polymorph"] = ""

    @property
    def word(self) -> str:
        """What ends it, as the log and a saved fight say."""
        if self.clock or self.save:
            return self.clock or "save"
        named = self.part_of if self.part_of in ("stance", "rage", "reuse") else "encounter"
        return "grab" if self.so_long_as == WHILE_HELD.so_long_as else named


SAVE_ENDS = Duration(save=True)
WHILE_HELD: Final = Duration(so_long_as=Has("bearer", "grabbed", "user"))  # "until it escapes"
STANCE = Duration(part_of="stance")
RAGE = Duration(part_of="rage")
REUSE = Duration(part_of="reuse")


@mypyc_attr(allow_interpreted_subclasses=True)
class State(Node):
    """Something that holds while an effect lasts. Its bearer is the creature that it is on."""


@immutable
class Condition(State):
    name: str  # a key of `conditions.CONDITIONS`
    escape_dc: int | None = None


Limit = Literal["", "once", "turn", "round"]  # "its next attack roll", "once per round"


class Rule(State):
    """A state that bears on events. One that holds "once" is used up by the first that it does."""

    limit: Limit


EITHER_HAND: Final = "able to wield any one-handed weapon in the off hand"  # a token
HELD_FAST: Final = "held fast"  # a token, of an effect that is escaped as a grab is
DRAGGING: Final = "able to drag grabbed creatures along"  # a token, of a creature or of one grab


@immutable
class Token(State):
    """A name with no rule of its own, for other cards to ask about: "your quarry"."""

    name: str
    disease: str = ""  # or a curse, that its bearer has or is exposed to. It outlasts the fight


def exposed_to(disease: str) -> Token:
    """A saving throw at the end of the fight says whether it is contracted."""
    return Token(f"exposed to {disease}", disease)


def ill_with(disease: str) -> Token:
    return Token(f"ill with {disease}", disease)


RISING: Final = Token("down but not dead")  # its bearer does not die at 0 hit points


@immutable
class Turns(State):
    """The bearer has several turns a round: on these initiative counts, or on so many checks."""

    counts: tuple[int, ...] = ()
    checks: int = 0


def is_form(state: State) -> bool:
    return isinstance(state, Token) and state.name.endswith(" form")


@immutable
class Sized(State):
    """The bearer is of this size. Of several, the latest counts."""

    size: Size


@immutable
class Ongoing(State):
    amount: Amount
    types: tuple[str, ...] = ()


@immutable
class Regeneration(State):
    amount: Amount
    when: Test | None = None


@immutable
class Forbid(Rule):
    """The bearer does not do these, or suffer them. A trigger names only the other party."""

    on: tuple[Trigger, ...] = ()
    limit: Limit = ""


def cannot(
    moment: Moment, *details: str, whom: Role | None = None, when: Test | None = None
) -> Forbid:
    other = Creatures(only=whom) if whom else None
    actor, subject = (other, None) if moment in SUFFERED else (None, other)
    return Forbid((Trigger(moment, actor, subject, (when,) if when else (), details),))


def immune_to(*names: str, when: Test | None = None) -> Forbid:
    return cannot("affects", *names, when=when)


def part_of(value: str, condition: str) -> str:
    """What a creature is immune to, if that condition leaves this one of its numbers alone."""
    words = {
        "attack": "the attack penalty",
        "incoming combat advantage": "granting combat advantage",
    }
    return f"{words.get(value, value)} while {condition}"


# "Higher" and "lower" are of two d20s, and "reroll" is of dice that show the amount or less.
Op = Literal["add", "set", "at least", "at most", "half", "double", "higher", "lower", "reroll"]
MISS: Final = 0
HIT: Final = 1
CRITICAL: Final = 2
UNTYPED: Final = "untyped"

_OF_AN_ATTACK = (
    "combat advantage",  # 1 if it is had
    "edge",  # likewise; the ruleset says what it means
    "outcome",  # `MISS`, `HIT` or `CRITICAL`
    "hits on",  # the lowest natural roll that can
    "critical on",
    "defense attacked",  # `words` has one that it may be made against
    "cover",  # 0, 1, or 2 for superior cover
    "concealment",  # 0, 1, or 2 for total concealment
    "partial cover",  # what a degree of 1 counts as
    "partial concealment",
    "truesight",  # how far the invisible are seen
)
_OF_DAMAGE = (
    "piercing",  # so much resistance is ignored
    "insubstantial",  # 1 if being so halves it
    "damage dice",  # the face of each
    "weapon dice",
    "critical dice",  # those that a critical hit adds
)
# The values that go into a roll besides its total, each with that roll.
VALUES: Final = {
    **dict.fromkeys(_OF_AN_ATTACK, "attack"),
    **{f"incoming {value}": "incoming" for value in _OF_AN_ATTACK},
    **dict.fromkeys(_OF_DAMAGE, "damage"),
    **dict.fromkeys(("resistance", "immunity", "vulnerability"), "damage taken"),
    "own insubstantiality": "damage taken",  # a ceiling of 0 takes it away
}


@immutable
class Modifier(Rule):
    """A change to some of the bearer's numbers.

    `applies_to` holds one of `VALUES`, or any of: "attack", "damage" (damage rolls), "extra damage"
    (any hit that deals damage), "damage taken", a defense, "speed", "save", "check" (any skill), a
    skill, "escape", "initiative", "incoming" (attack rolls against the bearer), "reach", "range"
    (of shots; with "long range", only that), "shift" (how far it shifts), "fly speed", "climb
    speed" and "swim speed" (0 for those two is its land speed), "forced movement" (the squares that
    the bearer is moved), "healing" and "temporary hit points" (that it gains), "squeezing speed"
    (doubled, it is the full speed), "squeezing width" (in squares), "regeneration", "healing given"
    (by its healing powers), "cover to hide"
    (the degree of cover or concealment that it needs) and "noise" (the penalty for moving as it
    hides). "Forcing" is how far it moves others, in the ways in `words`. Only what adds to damage
    may have dice.
    """

    applies_to: tuple[str, ...]
    amount: Amount = Amount()
    op: Op = "add"
    type: str = ""  # "power", "feat" and so on; of one type only the highest bonus counts
    when: Test | None = None
    words: tuple[str, ...] = ()  # the types of damage added, or else guarded against if not all
    limit: Limit = ""

    @property
    def rolls(self) -> tuple[str, ...]:
        return tuple(VALUES.get(value, value) for value in self.applies_to)

    @property
    def guards(self) -> bool:
        """Whether it is a resistance, a vulnerability or a halving of damage taken."""
        return self.rolls == ("damage taken",)


def floor(value: str, least: int = 1, when: Test | None = None, limit: Limit = "") -> Modifier:
    return Modifier((value,), Amount(least), "at least", when=when, limit=limit)


def ceiling(value: str, most: int = 0, when: Test | None = None) -> Modifier:
    return Modifier((value,), Amount(most), "at most", when=when)


@immutable
class React(Rule):
    """ "Whenever ..., ...": effects that follow a trigger by themselves, with no action or offer.

    In them "trigger" is the creature that set them off.
    """

    on: tuple[Trigger, ...]
    effects: tuple[Effect, ...]
    limit: Limit = ""
    timing: Literal["after", "before"] = "after"


@immutable
class Radiate(State):
    """What creatures have while they pass a filter: "enemies in the aura take -2"."""

    creatures: Creatures
    states: tuple[State, ...]


@immutable
class Terrain(State):
    """What the squares of an aura or a zone are: to those who pass a filter, or else to all.

    Blocking terrain is a zone's, and stops everyone's movement and line of effect. Nothing is seen
    in or through opaque terrain.
    """

    kind: Literal["difficult", "blocking", "opaque"]
    creatures: Creatures | None = None


DIFFICULT, BLOCKING = Terrain("difficult"), Terrain("blocking")


@immutable
class Grants(State):
    """A power that the bearer has while the effect lasts: "As a move action, you can ...".

    It goes by the name of the power that gives it. A zone's or a conjuration's is its maker's.
    """

    power: Power


@immutable
class RiderStrikes(State):
    """In each use of this power of a mount's, its rider may make one of the melee basic attacks."""

    power: str


@immutable
class Clue(State):
    """A check that finds a hidden trap. With a DC of 0, the trap is in plain sight."""

    skill: str
    dc: int


@immutable
class Aura(State):
    """Gives the `Inside` tests of the states beside it their area: so far around the bearer."""

    squares: int
