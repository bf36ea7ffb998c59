"""What the words of a card stand for while it runs: "you", "the target", "the trigger"."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

from bloodied.grid.board import Squares
from bloodied.grid.spaces import NOWHERE, Space
from bloodied.model.amounts import Amount
from bloodied.model.creature import Item
from bloodied.model.effects import Table, UsePower
from bloodied.model.moments import SUFFERED
from bloodied.model.power import UNLIMITED, Power, Range
from bloodied.model.states import HIT, MISS, Modifier
from bloodied.model.words import FIRST_TARGET, Role
from bloodied.referee.answers import Use
from bloodied.referee.state.combatant import Bearing, Combatant, Lasting
from bloodied.referee.state.plan import plan_of
from bloodied.referee.state.stacking import Tally

if TYPE_CHECKING:
    from bloodied.referee.state.listener import Listener


@mypyc_attr(free_list_len=1)
class Blow:
    """An attack, as tests and triggers see it."""

    def __init__(
        self,
        attacker: Combatant,
        targets: list[Combatant],
        power: Power,
        defense: str,
        manner: tuple[str, ...],
        weapon: Item | None,
    ) -> None:
        self.attacker = attacker
        self.weapon = weapon
        self.targets = targets
        self.power = power
        self.defense = defense
        # Any of "charge", "opportunity" and "critical", and the names of powers that use this one.
        self.manner = manner
        self.area: Squares = 0
        self.natural = 0  # what the die shows for the roll being resolved
        self.altered: tuple[Bearing, ...] = ()  # and what interrupts have applied to that roll

    def has(self, quality: str) -> bool:
        return (
            quality in plan_of(self.power).qualities
            or quality == self.defense
            or quality in self.manner
            or (self.weapon is not None and self.weapon.makes(quality))
        )


@mypyc_attr(free_list_len=1)
class Happening:
    """A moment that triggers may answer, and what interrupts have done to it."""

    def __init__(
        self,
        moment: str,
        actor: Combatant | None,
        subject: Combatant | None = None,
        details: tuple[str, ...] = (),
        blow: Blow | None = None,
    ) -> None:
        self.moment = moment
        self.actor = actor
        self.subject = subject
        self.details = details
        self.blow = blow
        self.space: Space | None = None  # a mover counts as being here
        self.other_space = NOWHERE  # and this is the other end of its step
        self.echo = False  # the same attack, on a further target
        self.possible: Callable[[], bool] | None = None  # checks it again between offers
        self.cancelled = self.rerolled = False
        self.altered: tuple[Bearing, ...] = ()
        self.doubtful = False  # it has been taken for a trigger on facts that nobody has stated
        self.pending = False  # it is open to interrupts, and has yet to take effect
        self.has_landed = False  # a reaction has answered it, which is too late to get away
        self.stand_in: Combatant | None = None  # it has been turned on this creature instead

    def alter(self, act: Act, rule: Modifier, value: int) -> None:
        source = Lasting(act.power.name, act.user, None, ())
        self.altered += (Bearing(rule, source, act.user, source.name, value),)

    def outcome(self, usual: int) -> int:
        return altering(self.altered, "attack").final("outcome", usual) if self.altered else usual

    @property
    def averted(self) -> bool:
        return self.cancelled or self.outcome(HIT) == MISS


def altering(altered: tuple[Bearing, ...], roll: str) -> Tally:
    """All that interrupts have applied to one roll."""
    tally = Tally()
    tally.include([bearing for bearing in altered if roll in bearing.state.rolls])
    return tally


@mypyc_attr(free_list_len=1)
class Scope:
    bearer: Combatant | None = None  # of a rule that is not on its lasting effect's own bearer
    candidate: Combatant | None = None
    outer_candidate: Combatant | None = None
    opponent: Combatant | None = None
    names: dict[Role, Combatant] | None = None  # it is replaced, never changed
    # What to make of a position that nobody has stated. Negation flips it, so that a test holds
    # whenever it could.
    benefit_of_doubt = True

    def __init__(
        self,
        user: Combatant,
        target: Combatant | None = None,
        cause: Happening | None = None,
        lasting: Lasting | None = None,
    ) -> None:
        self.user = user
        self.target = target
        self.cause = cause
        self.lasting = lasting
        self.blow = cause.blow if cause else None

    def creature(self, role: Role) -> Combatant | None:
        if role == "user":
            return self.user
        if role == "target":
            return self.target
        if role == "candidate":
            return self.candidate
        if role == "opponent":
            return self.opponent
        if role == "bearer":
            return self.bearer or (self.lasting.bearer if self.lasting else None)
        if role == "outer candidate":
            return self.outer_candidate
        remembered = self.lasting.parties if self.lasting else None
        if role not in _TRIGGER_ROLES:
            named = (self.names or {}).get(role) or (remembered or {}).get(role)
            own = self.lasting.summoned if self.lasting else None
            if own and not named and own.answers_to(role):  # of two alike, the one that this made
                return own
            return named or (self.target if role == FIRST_TARGET else self.user.companion(role))
        # A lasting effect speaks of the trigger that made it, except in what a new one sets off.
        if remembered and role in remembered and not (self.cause and isinstance(self, Act)):
            return remembered[role]
        if role == "attacker":
            blow = (self.cause and self.cause.blow) or self.blow
            return blow.attacker if blow else self.cause.actor if self.cause else None
        return self._party(role)

    def bind(self, name: Role, who: Combatant) -> None:
        self.names = {**self.names, name: who} if self.names else {name: who}

    def parties(self) -> dict[Role, Combatant] | None:
        """Whom a lasting effect made now must remember, besides its user and its target."""
        parties = dict(self.lasting.parties or {}) if self.lasting else {}
        for role in _TRIGGER_ROLES if self.cause else ():
            if who := self.creature(role):
                parties[role] = who
        if self.names:
            parties.update(self.names)
        return parties or None

    def _party(self, role: Role) -> Combatant | None:
        cause, user = self.cause, self.user
        if cause is None:
            return self.target  # the GM has judged the trigger, and named the creature
        one, other = cause.actor, cause.subject
        if role != "trigger":
            is_ally = role == "triggering ally"
            one = one if one and (one.side == user.side) == is_ally else None
            other = other if other and (other.side == user.side) == is_ally else None
        if role == "triggering ally" or (role == "trigger" and cause.moment in SUFFERED):
            one, other = other, one
        return one if one and one is not user else other or one

    def space_of(self, who: Combatant) -> Space:
        cause = self.cause
        if cause is not None and cause.space is not None and who is cause.actor:
            return cause.space
        return who.space


_TRIGGER_ROLES: Final[tuple[Role, ...]] = (
    "trigger",
    "triggering enemy",
    "triggering ally",
    "attacker",
)


class Reached:
    """A passage that an act has come to, and has yet to put to the GM."""

    def __init__(self, card: str, label: str, outcome: str, text: str, targets: list[str]) -> None:
        self.card = card
        self.own_label = label
        self.label = label or outcome  # or else the outcome that it follows
        self.text = text
        self.targets = targets


@mypyc_attr(free_list_len=1)
class Act(Scope):
    """One use of a power, from when it is checked until its last effect has run."""

    action = ""
    slot = ""
    second_slot = ""
    lifts: Lasting | None = None  # the ban that its second slot pays to end
    readied = False
    unprompted = False  # it took no action: a trait's effects, an aftereffect, or the GM's
    unstoppable = False  # it runs whatever has become of its user
    grant: UsePower | None = None  # the effect that lets it be used
    scoped: tuple[Bearing, ...] = ()  # the modifiers that hold for this use alone
    answering: Happening | None = None  # the trigger of the power that uses it
    manner: tuple[str, ...] = ()

    area: Squares = 0
    weapon: Item | None = None
    extra_reach = 0
    singled = False  # its attacks are on the current target alone, wherever that is
    focus: Combatant | None = None  # and the powers that it uses are on this one
    attacked: tuple[Combatant, ...] = ()  # by the powers that it has used
    used: tuple[str, ...] = ()  # their names

    scorers: tuple[Combatant, ...] = ()  # the others who have hit with an attack that it grants
    bloodied: tuple[Combatant, ...] = ()  # by its damage
    rider_struck = False  # its user's rider has made one of its attacks

    passages: tuple[Reached, ...] = ()
    shares_question = False  # its passages are put with those of the power that uses it

    cast = 0
    lost = False
    outcome = ""  # of the attack whose Hit or Miss line is running
    boosted = False  # that attack's damage has had its bonuses
    chosen_type = ""
    tables: tuple[tuple[Table, int], ...] = ()  # those that it has rolled on, with each result
    vacated: Space | None = None  # by the last creature that it forced to move
    set_out_from: Space | None = None  # where its user was before moving
    obstructed = ""  # of its last forced movement: "partly", "wholly" or, unplotted, "perhaps"
    # An area's one damage roll: each part's place in the sum, its amount, and its dice as they lie.
    rolled: tuple[tuple[int, Amount, list[tuple[int, int]]], ...] = ()

    def __init__(
        self,
        user: Combatant,
        power: Power,
        use: Use,
        cause: Happening | None = None,
        lasting: Lasting | None = None,
    ) -> None:
        super().__init__(user, None, cause, lasting)
        self.power = power
        self.plan = plan_of(power)
        self.use = use
        self.root = use  # the answer that began it, or began the power that uses it
        self.targets: list[Combatant] = []
        self.origin = user.space
        self.hits: list[Combatant] = []
        self.reactions: list[tuple[Listener, Happening]] = []  # they wait until it is over

    def ranges(self) -> tuple[int, int]:
        """The power's normal range or reach, and its longest."""
        plan, more = self.plan, self.extra_reach
        normal, longest = plan.fixed_range or range_with(self.user, self.power.range, self.weapon)
        if plan.stretches or (self.user.bearings and "range" in self.user.bearings):
            return self._doubled(normal + more, longest + more)
        return normal + more, longest + more

    def _doubled(self, normal: int, longest: int) -> tuple[int, int]:
        """By the power itself, or by what is on its user; of shots only."""
        if self.plan.origin not in ("ranged", "area"):
            return normal, longest
        only_long = all(
            "long range" in x.state.applies_to for x in self.user.bearings.get("range", ())
        )
        return normal * (1 if only_long and not self.plan.stretches else 2), longest * 2

    def farthest(self) -> int:
        """How far off the power can put something."""
        reach = self.power.range
        return max(self.ranges()[1], max(reach.size, 1) if self.plan.origin == "close" else 1)

    def own_blow(self) -> Blow | None:
        """The attack that its effects are part of. `blow` may be the one that triggered it."""
        if self.outcome:
            return self.blow
        if self.plan.is_attack and not self.unprompted:
            return Blow(self.user, self.targets, self.power, "", self.manner, self.weapon)
        return None

    def space_of(self, who: Combatant) -> Space:
        return who.space


def range_with(who: Combatant, reach: Range, weapon: Item | None) -> tuple[int, int]:
    if reach.plus:
        squares = reach.squares + who.creature.modifier(reach.plus)
        return squares, squares
    if not reach.weapon:
        return reach.squares, reach.long or reach.squares
    if reach.origin not in ("ranged", "area"):
        squares = (weapon.reach if weapon else 1) + reach.squares
        return squares, squares
    if weapon and weapon.range:
        return weapon.range[0] + reach.squares, weapon.range[1] + reach.squares
    # A hero kept on paper knows its own weapon's.
    return (UNLIMITED, UNLIMITED) if who.creature.paper else (0, 0)
