"""What happened, as plain data. Creatures are named, and wording is the caller's business."""

from dataclasses import dataclass
from typing import Final, Literal

from mypy_extensions import mypyc_attr

from bloodied.grid.board import Square, Squares
from bloodied.model.states import State
from bloodied.model.words import SLOTS

Term = tuple[str, int]  # a number in a sum, and what it is for
RESISTED: Final = "resistance"  # what two of the terms of damage are for
IMMUNE: Final = "immune"
BY_LEAVE: Final = "the GM's leave"  # what pays for an action that the rules refuse
UNSEEN_OBSTACLE: Final = "something unseen is in the way"
# What pays for an extra action, with the kind of action that it is.
EXTRA_SLOTS: Final = {f"extra {slot}": slot for slot in SLOTS}
Outcome = Literal["miss", "hit", "critical"]


@mypyc_attr(serializable=True)
class Event:
    """The commonest kinds write out `__init__`, since a generated one cannot be compiled."""


@dataclass(init=False)
class RoundBegan(Event):
    round: int
    surprise: bool

    def __init__(self, round: int, surprise: bool) -> None:
        self.round, self.surprise = round, surprise


@dataclass(init=False)
class TurnBegan(Event):
    who: str

    def __init__(self, who: str) -> None:
        self.who = who


@dataclass(init=False)
class Used(Event):
    who: str
    power: str
    option: str | None
    action: str  # what the power asks for; empty if another power uses it
    paid: str  # the slot or budget that it took
    targets: list[str]
    also_paid: str  # a second slot

    def __init__(
        self,
        who: str,
        power: str,
        option: str | None,
        action: str,
        paid: str,
        targets: list[str],
        also_paid: str = "",
    ) -> None:
        self.who, self.power, self.option, self.action = who, power, option, action
        self.paid, self.targets, self.also_paid = paid, targets, also_paid


@dataclass(init=False)
class D20Rolled(Event):
    who: str
    purpose: str  # "attack", "save", "death save", "initiative" or a skill
    dice: list[int]
    kept: int
    terms: list[Term]
    luck: str  # "advantage", "disadvantage", "reroll", "total" (from a sheet on paper) or ""

    def __init__(
        self, who: str, purpose: str, dice: list[int], kept: int, terms: list[Term], luck: str
    ) -> None:
        self.who, self.purpose, self.dice, self.kept = who, purpose, dice, kept
        self.terms, self.luck = terms, luck


@dataclass(init=False)
class Attacked(Event):
    who: str
    target: str
    total: int | None  # None with no roll
    defense: str
    terms: list[Term]  # the defense's
    outcome: Outcome
    power: str

    def __init__(
        self,
        who: str,
        target: str,
        total: int | None,
        defense: str,
        terms: list[Term],
        outcome: Outcome,
        power: str = "",
    ) -> None:
        self.who, self.target, self.total, self.defense = who, target, total, defense
        self.terms, self.outcome, self.power = terms, outcome, power


@dataclass(init=False)
class Checked(Event):
    """The end of a saving throw or a skill check."""

    who: str
    purpose: str
    against: str  # the effect, or what set the DC
    total: int
    dc: int
    success: bool

    def __init__(
        self, who: str, purpose: str, against: str, total: int, dc: int, success: bool
    ) -> None:
        self.who, self.purpose, self.against = who, purpose, against
        self.total, self.dc, self.success = total, dc, success


@dataclass(init=False)
class AmountRolled(Event):
    who: str
    purpose: str  # "damage" or "healing"
    dice: list[tuple[int, int]]  # (sides, face)
    terms: list[Term]
    maximum: bool

    def __init__(
        self, who: str, purpose: str, dice: list[tuple[int, int]], terms: list[Term], maximum: bool
    ) -> None:
        self.who, self.purpose, self.dice, self.terms = who, purpose, dice, terms
        self.maximum = maximum


@dataclass(init=False)
class Damaged(Event):
    who: str
    amount: int
    types: tuple[str, ...]
    cause: str
    changes: list[Term]  # what resistance, halving and temporary hit points did to it
    hp: int
    by: str  # who dealt it, if anyone did
    power: str

    def __init__(
        self,
        who: str,
        amount: int,
        types: tuple[str, ...],
        cause: str,
        changes: list[Term],
        hp: int,
        by: str = "",
        power: str = "",
    ) -> None:
        self.who, self.amount, self.types, self.cause = who, amount, types, cause
        self.changes, self.hp, self.by, self.power = changes, hp, by, power


@dataclass(init=False)
class Healed(Event):
    who: str
    amount: int
    how: str  # "hit points", "surge", "temporary" or "regeneration"
    hp: int

    def __init__(self, who: str, amount: int, how: str, hp: int) -> None:
        self.who, self.amount, self.how, self.hp = who, amount, how, hp


@dataclass(init=False)
class Moved(Event):
    who: str
    mode: str
    path: list[Square]  # empty with no map
    allowed: int

    def __init__(self, who: str, mode: str, path: list[Square], allowed: int) -> None:
        self.who, self.mode, self.path, self.allowed = who, mode, path, allowed


@dataclass(init=False)
class EffectBegan(Event):
    who: str
    power: str
    states: tuple[State, ...]
    ends: str
    whose: str  # the creature to whose turn it is timed

    def __init__(
        self, who: str, power: str, states: tuple[State, ...], ends: str, whose: str
    ) -> None:
        self.who, self.power, self.states, self.ends = who, power, states, ends
        self.whose = whose


@dataclass(init=False)
class EffectEnded(Event):
    who: str
    power: str
    states: tuple[State, ...]

    def __init__(self, who: str, power: str, states: tuple[State, ...]) -> None:
        self.who, self.power, self.states = who, power, states


@dataclass(init=False)
class RechargeRolled(Event):
    who: str
    power: str
    face: int
    success: bool

    def __init__(self, who: str, power: str, face: int, success: bool) -> None:
        self.who, self.power, self.face, self.success = who, power, face, success


@dataclass
class LeftToGM(Event):
    who: str
    power: str
    text: str
    card: str = ""  # its name alone, if `power` has a label after it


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
    "fell",
    "landed prone",
    "arrived",
    "found",
    "found nothing",
    "revealed",
    "activated",
    "disabled",
    "tallied",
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
    "joined",
    "removed",
    "ruling",
    "fight ended",
]


@dataclass(init=False)
class Noted(Event):
    """A fact with no arithmetic to it. `detail` is the item, power, square or reason involved."""

    who: str
    fact: Fact
    detail: str
    squares: Squares  # those that the detail names, which must be known before it is heard
    is_secret: bool  # the detail is the GM's alone
    is_restated: bool  # the events that follow it say the same
    is_probe: bool  # it shows what was unknown: something in the way, or that an area is empty

    def __init__(
        self,
        who: str,
        fact: Fact,
        detail: str = "",
        squares: Squares = 0,
        is_secret: bool = False,
        is_probe: bool = False,
    ) -> None:
        self.who, self.fact, self.detail = who, fact, detail
        self.squares, self.is_secret, self.is_probe = squares, is_secret, is_probe
        self.is_restated = False
