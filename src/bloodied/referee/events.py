"""What happened, as plain data. Creatures are named, and wording is the caller's business."""

from dataclasses import dataclass
from typing import Literal

from bloodied.grid.board import Square
from bloodied.model.states import State

Term = tuple[str, int]  # a number in a sum, and what it is for


class Event:
    __slots__ = ()


@dataclass(slots=True)
class RoundBegan(Event):
    round: int
    surprise: bool


@dataclass(slots=True)
class TurnBegan(Event):
    who: str


@dataclass(slots=True)
class Used(Event):
    who: str
    power: str
    option: str | None
    action: str  # what the power asks for; empty if another power uses it
    paid: str  # the slot or budget that it took
    targets: list[str]
    also_paid: str = ""  # a second slot


@dataclass(slots=True)
class D20Rolled(Event):
    who: str
    purpose: str  # "attack", "save", "death save", "initiative" or a skill
    dice: list[int]
    kept: int
    terms: list[Term]
    luck: str  # "advantage", "disadvantage", "reroll", "total" (from a sheet on paper) or ""


@dataclass(slots=True)
class Attacked(Event):
    who: str
    target: str
    total: int | None  # None with no roll
    defense: str
    terms: list[Term]  # the defense's
    outcome: Literal["miss", "hit", "critical"]
    power: str = ""


@dataclass(slots=True)
class Checked(Event):
    """The end of a saving throw or a skill check."""

    who: str
    purpose: str
    against: str  # the effect, or what set the DC
    total: int
    dc: int
    success: bool


@dataclass(slots=True)
class AmountRolled(Event):
    who: str
    purpose: str  # "damage" or "healing"
    dice: list[tuple[int, int]]  # (sides, face)
    terms: list[Term]
    maximum: bool


@dataclass(slots=True)
class Damaged(Event):
    who: str
    amount: int
    types: tuple[str, ...]
    cause: str
    changes: list[Term]  # what resistance, halving and temporary hit points did to it
    hp: int
    by: str = ""  # who dealt it, if anyone did
    power: str = ""


@dataclass(slots=True)
class Healed(Event):
    who: str
    amount: int
    how: str  # "hit points", "surge", "temporary" or "regeneration"
    hp: int


@dataclass(slots=True)
class Moved(Event):
    who: str
    mode: str
    path: list[Square]  # empty with no map
    allowed: int


@dataclass(slots=True)
class EffectBegan(Event):
    who: str
    power: str
    states: tuple[State, ...]
    ends: str
    whose: str  # the creature to whose turn it is timed


@dataclass(slots=True)
class EffectEnded(Event):
    who: str
    power: str
    states: tuple[State, ...]


@dataclass(slots=True)
class RechargeRolled(Event):
    who: str
    power: str
    face: int
    success: bool


@dataclass(slots=True)
class LeftToGM(Event):
    who: str
    power: str
    text: str


Fact = Literal[
    "bloodied",
    "dying",
    "dead",
    "knocked out",
    "stable",
    "fled",
    "surrendered",
    "failed death save",
    "lost surge",
    "no surge",
    "immune",
    "lost action",
    "cannot",
    "stopped",
    "nesting limit",
    "extra action",
    "recharged",
    "sustained",
    "readied",
    "delayed",
    "delay lost",
    "resumed",
    "mounted",
    "dismounted",
    "opened",
    "closed",
    "dropped",
    "picked up",
    "retrieved",
    "stowed",
    "drank",
    "conjured",
    "summoned",
    "vanished",
    "zone",
    "zone moved",
    "wall",
    "swapped",
    "returned",
    "counted",
    "worsened",
    "redirected",
    "unsustainable",
    "out of reach",
    "caught nobody",
    "seen",
    "ruling",
    "fight ended",
]


@dataclass(slots=True)
class Noted(Event):
    """A fact with no arithmetic to it. `detail` is the item, power, square or reason involved."""

    who: str
    fact: Fact
    detail: str = ""
