"""What the words of a card stand for while it runs: "you", "the target", "the trigger"."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from bloodied.grid.board import Squares
from bloodied.grid.spaces import NOWHERE, Space
from bloodied.model.amounts import Amount
from bloodied.model.creature import Item
from bloodied.model.effects import UsePower
from bloodied.model.power import Power
from bloodied.model.words import Role
from bloodied.referee.answers import Use
from bloodied.referee.combatant import Combatant, Lasting

if TYPE_CHECKING:
    from bloodied.referee.listeners import Listener


class Blow:
    """An attack, as tests and triggers see it."""

    __slots__ = ("attacker", "defense", "manner", "power", "targets")

    def __init__(
        self,
        attacker: Combatant,
        targets: list[Combatant],
        power: Power,
        defense: str,
        manner: tuple[str, ...],
    ) -> None:
        self.attacker = attacker
        self.targets = targets
        self.power = power
        self.defense = defense
        self.manner = manner  # any of "charge", "opportunity" and "critical"

    def has(self, quality: str) -> bool:
        power = self.power
        if quality == "attack":
            return power.is_attack
        if quality == "basic":
            return "melee" in power.basic or "ranged" in power.basic
        return (
            quality in (power.range.origin, self.defense)
            or quality in self.manner
            or quality in power.keywords
        )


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
        self.change = ""  # "reroll", or how it was negated


class Scope:
    def __init__(
        self,
        user: Combatant,
        target: Combatant | None = None,
        cause: Happening | None = None,
        lasting: Lasting | None = None,
    ) -> None:
        self.user = user
        self.target = target
        self.second_target = lasting.second_target if lasting else None
        self.cause = cause
        self.lasting = lasting
        self.blow = cause.blow if cause else None
        self.candidate: Combatant | None = None
        self.opponent: Combatant | None = None
        # What to make of a position that nobody has stated. Negation flips it, so that a test
        # holds whenever it could.
        self.benefit_of_doubt = True

    def creature(self, role: Role) -> Combatant | None:
        if role == "user":
            return self.user
        if role == "target":
            return self.target
        if role == "candidate":
            return self.candidate
        if role == "second target":
            return self.second_target
        if role == "opponent":
            return self.opponent
        if role == "attacker":
            blow = (self.cause and self.cause.blow) or self.blow
            return blow.attacker if blow else self.cause.actor if self.cause else None
        return self._party(role)

    def _party(self, role: Role) -> Combatant | None:
        cause, user = self.cause, self.user
        if cause is None:
            return self.target  # the GM has judged the trigger, and named the creature
        parties = [party for party in (cause.actor, cause.subject) if party is not None]
        if role == "triggering enemy":
            return next((party for party in parties if party.side != user.side), None)
        if role == "triggering ally" or cause.moment in _SUFFERED:
            parties.reverse()
        if role == "triggering ally":
            parties = [party for party in parties if party.side == user.side]
        return next((party for party in parties if party is not user), user if parties else None)

    def space_of(self, who: Combatant) -> Space:
        cause = self.cause
        if cause is not None and cause.space is not None and who is cause.actor:
            return cause.space
        return who.space


# Moments that are told of whoever suffers them, as in "an ally takes damage".
_SUFFERED = frozenset(("damages", "bloodies", "drops", "afflicts", "forces"))


class Act(Scope):
    """One use of a power, from when it is checked until its last effect has run."""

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
        self.use = use
        self.root = use  # the answer that began it, or began the power that uses it
        self.action = ""
        self.slot = ""
        self.readied = False
        self.unstoppable = False  # it runs whatever has become of its user
        self.grant: UsePower | None = None  # the effect that lets it be used, with its bonuses
        self.manner: tuple[str, ...] = ()

        self.targets: list[Combatant] = []
        self.origin = user.space
        self.area: Squares = 0
        self.weapon: Item | None = None

        self.cast = 0
        self.lost = False
        self.outcome = ""  # of the attack whose Hit or Miss line is running
        self.boosted = False  # that attack's damage has had its bonuses
        self.blunted = False  # an interrupt has halved it
        self.hits: list[Combatant] = []
        self.vacated: Space | None = None
        self.rolled: dict[
            tuple[int, Amount], list[tuple[int, int]]
        ] = {}  # an area's one damage roll
        self.reactions: list[tuple[Listener, Happening]] = []  # they wait until it is over

    def space_of(self, who: Combatant) -> Space:
        return who.space
