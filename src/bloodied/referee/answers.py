"""Everything that can be said to the referee. Creatures and powers go by name, in any case."""

from dataclasses import dataclass

from bloodied.grid.board import Square
from bloodied.model.criteria import Trigger
from bloodied.model.power import Power


class Answer:
    __slots__ = ()


@dataclass(slots=True)
class Use(Answer):
    """Take an action or an offer. Movement and later choices are asked for as they come."""

    who: str
    power: str
    targets: tuple[str, ...] = ()
    at: Square | None = None
    option: str | None = None
    item: str | None = None
    subject: str | None = None  # the power to ready or recharge, or to attack with
    trigger: str = ""  # a readied action's, as said and as compiled
    compiled_trigger: tuple[Trigger, ...] = ()
    knock_out: bool = False
    improvised: Power | None = None  # stands in for a card of the creature's own
    overruled: bool = False  # the GM waives its cost, limits and range


@dataclass(slots=True)
class Sustain(Answer):
    who: str
    power: str | None = None  # may be left out if there is only one


@dataclass(slots=True)
class EndTurn(Answer):
    who: str


@dataclass(slots=True)
class Resume(Answer):
    """Take a delayed turn."""

    who: str


@dataclass(slots=True)
class Pass(Answer):
    """Decline an offer, or only one power in it; or go on from a passage put to the GM."""

    power: str | None = None


@dataclass(slots=True)
class Go(Answer):
    """Move through these squares, or by a cheapest path `to` one. Neither is to stay put."""

    path: tuple[Square, ...] = ()
    to: Square | None = None


@dataclass(slots=True)
class Choose(Answer):
    choices: tuple[str, ...]


@dataclass(slots=True)
class Rolled(Answer):
    value: int | None  # None leaves the roll to the referee


class Ruling(Answer):
    """The GM's word. It can be given at any decision, which then waits on."""

    __slots__ = ()


@dataclass(slots=True)
class Apply(Ruling):
    """Run a compiled effect on a creature. "You" in it is `source`, or else the active creature."""

    who: str
    power: Power
    source: str | None = None


@dataclass(slots=True)
class SetHitPoints(Ruling):
    who: str
    hp: int


@dataclass(slots=True)
class Place(Ruling):
    who: str
    at: Square


@dataclass(slots=True)
class Lift(Ruling):
    """End a condition, ongoing damage, or all that a named power has put on a creature."""

    who: str
    what: str


@dataclass(slots=True)
class Restore(Ruling):
    """Give back a slot, the immediate action, an action point, a surge or a spent power."""

    who: str
    what: str


@dataclass(slots=True)
class FixRoll(Ruling):
    """Say what a creature's next roll of a die will show."""

    who: str
    sides: int
    face: int


@dataclass(slots=True)
class OwnDice(Ruling):
    """From now on, ask (or stop asking) for a creature's rolls."""

    who: str
    own: bool = True


@dataclass(slots=True)
class EndFight(Ruling):
    pass
