"""A creature in a fight, and an effect that lasts there."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final, Literal

from mypy_extensions import mypyc_attr

from bloodied.grid.board import Squares
from bloodied.grid.spaces import NOWHERE, Space
from bloodied.model.bans import BANS
from bloodied.model.criteria import Test, Trigger
from bloodied.model.effects import Impose
from bloodied.model.encounter import Entrant, Thing
from bloodied.model.power import Power
from bloodied.model.states import (
    VALUES,
    Aura,
    Condition,
    Duration,
    Forbid,
    Modifier,
    Radiate,
    Rule,
    State,
    Token,
)
from bloodied.model.words import COMPANION, RIDER, SIZES, SLOTS, WIDTHS, Role, folded
from bloodied.referee.events import EXTRA_SLOTS
from bloodied.referee.state import codes
from bloodied.referee.state.repertoire import Repertoire

_ASPECTS: Final = {value: value.removeprefix("incoming ") for value in VALUES}

Out = Literal[
    "",
    "knocked out",
    "fled",
    "surrendered",
    "not summoned",
    "removed",
    "yet to arrive",
    "part of the map",
]


@mypyc_attr(serializable=True)
class Lasting:
    """States on a creature, a zone or a conjuration, with all that is needed to end them."""

    clock: Combatant | None = None  # whose turns it is timed to
    due: int = 0  # the turn of the clock's, or the round, with which it ends
    imposed: Impose | None = None  # has its aftereffect and failed saves
    so_long_as: Test | None = None
    part_of: str = ""  # as in `Duration`, with the power's name for "reuse"
    target: Combatant | None = None
    parties: dict[Role, Combatant] | None = None  # who had the other roles when it was made
    cast: int = 0  # effects from one use of a power share this, and are sustained together
    sustainable: bool = False
    times_sustained: int = 0
    kept_turn: int = 0  # the turn of the fight in which it was made or last sustained
    unsavable_turn: int = -1
    failed_saves: int = 0
    # For what works once a turn or a round: the `Combatant.period` of its last use by someone.
    used: dict[tuple[State, str], int] | None = None
    # Its states, while it has no effect: an aura of the unconscious, or a form under a newer one.
    suspended: tuple[State, ...] = ()
    grab_range: int = 0
    power_area: Squares = 0  # that of the power that made it
    radiated_by: Lasting | None = None  # the aura or zone that puts it on its bearer

    area: Squares = 0  # a zone's
    middle: Space = NOWHERE  # the square by which a zone is moved
    outline: tuple[tuple[int, int], ...] = ()  # its squares, as steps from there
    conjuration: str = ""
    space: Space = NOWHERE
    summoned: Combatant | None = None

    def __init__(
        self,
        name: str,
        source: Combatant,
        bearer: Combatant | None,
        states: tuple[State, ...],
        ends: str = "encounter",
        power: Power | None = None,
    ) -> None:
        self.name = name
        self.source = source
        self.bearer = bearer  # None for a zone or a conjuration
        self.states = states
        self.ends = ends  # a `Duration.word`, or "never" for a trait
        self.savable = ends == "save"
        self.power = power

    def bind(self, until: Duration) -> None:
        """Take what else ends it. A grab needs no review: it is looked at when one ends."""
        self.savable |= until.save
        self.so_long_as = None if self.ends == "grab" else until.so_long_as
        self.part_of = self.name if until.part_of == "reuse" else until.part_of

    @property
    def holder(self) -> Combatant:
        """Who has the powers that it grants."""
        return self.bearer or self.summoned or self.source

    def brings(self, name: str) -> bool:
        """Whether it holds that condition or token. To be swallowed is to be grabbed."""
        return any(is_named(state, name) for state in self.states)

    def mark_used(self, state: Rule, who: Combatant, turn: int) -> None:
        self.used = (self.used or {}) | {(state, who.name): who.period(state.limit, turn)}

    def is_used(self, state: State, who: Combatant, turn: int) -> bool:
        """Whether a creature has had this turn's or this round's use of a state."""
        if not (self.used and isinstance(state, Rule)):
            return False
        return self.used.get((state, who.name)) == who.period(state.limit, turn)

    def aura(self) -> int | None:
        return next((state.squares for state in self.states if isinstance(state, Aura)), None)


def is_put_on(radiated: State) -> bool:
    """An aura's modifiers are asked for with each number. The rest are put on whoever is in it."""
    return not isinstance(radiated, Modifier)


def puts_on(state: Radiate) -> bool:
    return any(is_put_on(radiated) for radiated in state.states)


def is_named(state: State, name: str) -> bool:
    if isinstance(state, Forbid):
        return name in BANS and state == BANS[name]
    return isinstance(state, (Condition, Token)) and (
        state.name == name or (name == "grabbed" and state.name == "swallowed")
    )


@mypyc_attr(serializable=True)
class Bearing:
    """A modifier as it bears on a creature."""

    def __init__(
        self,
        state: Modifier,
        lasting: Lasting,
        bearer: Combatant,
        label: str,
        value: int,
    ) -> None:
        self.state = state
        self.lasting = lasting
        self.bearer = bearer
        self.label = label
        self.value = value
        self.op: str = state.op
        self.aspect = _ASPECTS.get(state.applies_to[0], "")  # of its roll; "" is the total
        self.live = False  # its value is to be worked out each time


@dataclass(eq=False)
class Readied:
    ways: list[Power]
    words: str
    triggers: tuple[Trigger, ...]  # empty if the words did not compile: the GM then says when


@mypyc_attr(serializable=True)
class Combatant:
    def __init__(self, entrant: Entrant, repertoire: Repertoire) -> None:
        creature = entrant.creature
        self.creature = creature
        self.repertoire = repertoire
        self.name = creature.name
        self.side = entrant.side
        self.size = SIZES.index(creature.size)
        self.full_width = WIDTHS[creature.size]
        self.space = NOWHERE
        self.initiative = 0
        self.counts: list[int] = []  # with several turns a round, the initiative of each, falling
        self.is_vehicle = creature.kind == "vehicle"
        self.bloodied_at = creature.hp // 2
        self.surge_value = creature.surge_value

        self.hp = creature.hp if entrant.current_hp is None else entrant.current_hp
        self.temp_hp = entrant.temp_hp
        self.surges = creature.surges if entrant.current_surges is None else entrant.current_surges
        self.status: Literal["up", "dying", "dead"] = "up"
        self.out: Out = ""
        self.present = True  # neither dead, fled, nor waiting to be summoned or to arrive
        self.arrives = entrant.arrives
        # A thing uses its cards as a creature does, and is present only if it can be attacked.
        self.thing: Thing | None = None
        self.failed_death_saves = entrant.failed_death_saves
        self.stable = False
        self.ever_bloodied = self.bloodied
        self.stealth = entrant.hidden or 0
        self.holding = list(creature.holding)
        self.carrying = list(creature.carrying)
        self.own_dice = creature.paper

        self.unspent = 0  # the bits of its standard, move and minor actions
        self.bought: list[str] = []  # extra actions, which no limit on the turn takes away
        self.acted = False
        self.done_after = ""  # the power that has left it only free actions this turn
        self.immediate_spent_on = ""
        points = entrant.current_action_points
        self.action_points = creature.action_points if points is None else points
        self.action_point_rounds: list[int] = []
        self.spent: dict[str, int] = dict(entrant.spent)
        self.last_used: dict[str, int] = {}  # the `period`, for powers limited to one use in that
        self.counters = dict(creature.counters)
        self.counters.update(entrant.current_counters)
        self.dealt = 0  # the last damage that its power under way has dealt
        self.turns_begun = 0
        self.latest_turn = self.turn_before = 0  # its last two turns, by the fight's count
        self.moved_turn = -1  # the turn of the fight in which it last moved willingly
        self.moved_from = NOWHERE  # and where it set out from in that turn
        # Its last action, if that could begin a double move: whose, which, and the squares spent.
        self.half_move: tuple[str, str, int] | None = None
        self.delaying = False
        self.put_back = False  # its turn had begun when another creature resumed before it
        self.readied: Readied | None = None

        self.mount: Combatant | None = None
        self.riders: list[Combatant] = []  # the first holds the reins
        self.owner: Combatant | None = None
        self.companions: list[Combatant] = []
        self.summoned = False  # it is in the fight only while a power of its owner's keeps it there

        self.effects: list[Lasting] = []
        self.rules: list[Lasting] = []  # those of its powers' keywords and its weapons' properties
        # All that follows is worked out from those two, by `lasting.take_stock`.
        self.conditions: set[str] = set()
        self.being = 0  # their bits
        self.bans: list[tuple[codes.Ban, Lasting]] = []
        self.barred = 0  # the bits of those that always hold
        self.maybe_barred = 0  # and of those too that have a party or a test
        self.bearings: dict[str, list[Bearing]] = {}
        self.immune = creature.immune
        self.regenerates = False
        self.apart = False  # it is swallowed or removed from play, and so fills no square

    def __repr__(self) -> str:
        return f"<{self.name}>"

    @property
    def bloodied(self) -> bool:
        return self.hp <= self.bloodied_at

    @property
    def slots(self) -> dict[str, int]:
        return {slot: int(self.unspent & codes.of_slot(slot) > 0) for slot in SLOTS}

    @slots.setter
    def slots(self, slots: dict[str, int]) -> None:
        self.unspent = sum([codes.of_slot(slot) for slot in slots if slots[slot] > 0])

    @property
    def can_act(self) -> bool:
        return self.barred & codes.ACTIONS != codes.ACTIONS

    @property
    def threatens(self) -> bool:
        """Whether it is fit to make opportunity attacks."""
        return not self.barred & codes.OPPORTUNITY

    @property
    def afflictions(self) -> set[str]:
        """Its conditions, and the bans that have a name."""
        return self.conditions | {ban.label for ban, _ in self.bans if ban.label in BANS}

    def barred_by(self, bits: int) -> str:
        """What always keeps it from all of these, or ""."""
        if self.barred & bits != bits:
            return ""
        held = [ban for ban, _ in self.bans if ban.always and ban.bits & bits]
        return next((ban for ban in held if ban.bits & bits == bits), held[0]).label

    @property
    def payer(self) -> Combatant:
        """Whose turn it acts on, and whose actions pay for its own."""
        if self.riders:
            return self.riders[0]
        return self.owner or self

    @property
    def fighting(self) -> bool:
        return self.status == "up" and not self.out and not self.is_vehicle

    @property
    def in_force(self) -> bool:
        """Whether its traits, auras and zones apply."""
        return self.present or self.out == "part of the map"

    @property
    def commander(self) -> Combatant:
        """Who chooses its actions: itself, or whoever dominates it."""
        if self.being & codes.DOMINATED:
            return next(e.source for e in reversed(self.effects) if e.brings("dominated"))
        return self

    def companion(self, name: str) -> Combatant | None:
        """The first on the field that answers to a name. Any answers to "companion" or "beast"."""
        if name == RIDER:
            return self.riders[0] if self.riders else None
        for other in self.companions:
            if other.present and (name in (COMPANION, "beast") or other.answers_to(name)):
                return other
        return None

    def answers_to(self, name: str) -> bool:
        return f" {folded(name)} " in f" {folded(self.name)} "

    @property
    def has_darkvision(self) -> bool:
        return "darkvision" in self.creature.tags or bool(self.sources_of("darkvision"))

    def sources_of(self, condition: str) -> list[Combatant]:
        """Whoever has put that condition or token on it."""
        return [effect.source for effect in self.effects if effect.brings(condition)]

    def spend(self, slot: str) -> bool:
        """Use up one of its turn's actions. False if the slot is of another kind."""
        if bit := codes.of_slot(slot):
            self.unspent &= ~bit
        elif slot in EXTRA_SLOTS:
            self.bought.remove(EXTRA_SLOTS[slot])
        else:
            return False
        self.acted = True
        return True

    def first_half(self, power: str) -> int | None:
        """The squares spent so far, if that move action would now complete a double move."""
        half = self.payer.half_move
        is_same = half is not None and half[0] == self.name and half[1] == power
        return half[2] if half is not None and is_same and self.payer.acted else None

    def period(self, per: str, turn: int) -> int:
        """A number for this turn or, from the start of its own turn to the next, this round."""
        return turn if per == "turn" else self.payer.turns_begun if per else 0

    def cut_off_from(self, other: Combatant) -> bool:
        """Whether being swallowed or removed from play keeps the two from reaching each other."""
        return self._apart_from(other) or other._apart_from(self)

    def _apart_from(self, other: Combatant) -> bool:
        return self.apart and self is not other and other not in self.sources_of("swallowed")
