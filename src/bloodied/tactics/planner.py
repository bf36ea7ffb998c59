"""The best thing that a creature can do with one action, and with a move before it."""

from typing import Final

from bloodied.grid.board import common
from bloodied.grid.spaces import distance
from bloodied.referee.queries import budget
from bloodied.referee.queries.legality import Chance
from bloodied.referee.queries.routes import hindrance
from bloodied.referee.state import codes
from bloodied.referee.state.combatant import Combatant
from bloodied.tactics import arsenal, plans, values
from bloodied.tactics.arsenal import Arsenal, Tactic
from bloodied.tactics.ground import NO_SQUARE, Ground
from bloodied.tactics.knowledge import Figure, View
from bloodied.tactics.plans import Plan

_LEAST: Final = 0.05  # less than this much of a round is not worth an action
_IDLE: Final = 0.3  # and less than this is no reason to stay out of the fight
_AT_HAND: Final = 6  # squares from which a creature could join in
_CROWD: Final = 3


class Planner:
    def __init__(self) -> None:
        self.ruled_out: list[Tactic] = []  # for this turn

    def main(self, view: View, may_move: bool) -> tuple[Plan | None, Ground]:
        """For the standard action. A walk is thought about only if it could help."""
        who = view.who
        arms, ground = view.arms, Ground(view)
        mover = who.mount or who
        may_walk = (
            may_move and arms.kit.walk is not None and not hindrance(view.fight, mover, "walk")
        )
        if may_move and view.engaged and arms.shift and not hindrance(view.fight, mover, "shift"):
            ground.add_shifts()
        settled = (
            not may_walk or view.engaged or (arms.shoots and not common(ground.unsafe, ground.here))
        )
        best = self.best(ground, arms.attacks, None) if settled else None
        if may_walk and best is None:
            ground.add_walks(arms.kit.gait, boldly=view.engaged)
            best = self.best(ground, arms.attacks, None)
        if not (view.engaged or arms.shoots) and (best is None or best.tactic.shot):
            best = self.charge(view, arms, best)
        idle = best is None and bool(view.foes) and not view.engaged
        return self.best(ground, arms.supports, best, _IDLE if idle else _LEAST), ground

    def best(
        self, ground: Ground, tactics: list[Tactic], best: Plan | None, least: float = _LEAST
    ) -> Plan | None:
        view = ground.view
        for tactic in tactics:
            if not self.is_ready(view, tactic):
                continue
            to_beat = best.value if best else least * view.me.par
            if tactic.friendly or tactic.kind == arsenal.SELF:
                best = self._support(ground, tactic, to_beat) or best
            else:
                best = plans.attack_plan(ground, tactic, to_beat) or best
        return best

    def is_ready(self, view: View, tactic: Tactic) -> bool:
        if self.ruled_out and tactic in self.ruled_out:
            return False
        who = view.who
        if tactic.limited and (tactic.is_spent(who) or who.barred & codes.LIMITED_POWERS):
            return False
        return plans.may_use(view, tactic)

    def charge(self, view: View, arms: Arsenal, best: Plan | None) -> Plan | None:
        who = view.who
        if not budget.can_pay(view.fight, who.payer, "standard"):
            return best
        speed = (who.mount or who).creature.speed
        for tactic in arms.charges:
            if not self.is_ready(view, tactic):
                continue
            for foe in view.foes:
                foe.promise = plans.NO_PROMISE
                if 1 < foe.away <= speed + arms.reach:
                    foe.promise = values.harm(view, tactic, foe) + values.for_itself(view, tactic)
            while (quarry := plans.most_promising(view, best.value if best else 0.0)) is not None:
                plan = Plan(tactic, quarry.promise, view.space.square, [quarry])
                quarry.promise = plans.NO_PROMISE
                if not _is_rash(view, quarry) and plans.is_legal(view, Chance(tactic.way), plan):
                    best = plan
        return best

    def _support(self, ground: Ground, tactic: Tactic, to_beat: float) -> Plan | None:
        view = ground.view
        own = values.for_itself(view, tactic)
        if tactic.kind == arsenal.SELF:
            if tactic.own.attacks:
                own += tactic.own.attacks * self._strike(view, view.me)
            for ally in view.friends:
                if tactic.orders and ally.who.owner is view.who:
                    own += tactic.orders * self._strike(view, ally)
            if own <= to_beat or not plans.may_target(view, tactic, view.me):
                return None
            return Plan(tactic, own, view.space.square, [])
        if tactic.kind == arsenal.SINGLE:
            plan = self._for_one(ground, tactic, to_beat - own)
        elif tactic.kind == arsenal.BURST:
            near = [x for x in _friends(view, tactic) if _within(view, x, tactic.size)]
            near = [x for x in near if plans.may_target(view, tactic, x)]
            value = sum([self._help(view, tactic, friend) for friend in near])
            plan = Plan(tactic, value, view.space.square, near)
        else:
            plan = plans.listed_plan(view, tactic, Chance(tactic.way))
        if plan is None:
            return None
        plan.value += own
        return plan if plan.value > to_beat else None

    def _for_one(self, ground: Ground, tactic: Tactic, to_beat: float) -> Plan | None:
        view, best = ground.view, None
        for friend in _friends(view, tactic):
            value = self._help(view, tactic, friend)
            if value <= to_beat or not plans.may_target(view, tactic, friend):
                continue
            square = view.space.square
            if friend is not view.me:
                places = ground.around(friend, tactic.reach)
                square = ground.spot(places, True, friend.who.space)
            if square != NO_SQUARE and ground.is_free(square):
                best, to_beat = Plan(tactic, value, square, [friend]), value
        return best

    def _help(self, view: View, tactic: Tactic, friend: Figure) -> float:
        payload, who = tactic.hit, friend.who
        # Tending an ally takes a whole action, so it is for the dying.
        if tactic.spends and (who.hp > 0 or _has_spent(who, tactic.spends)):
            return 0.0
        value = values.succour(payload, friend)
        if payload.standing and any(x.name == tactic.name for x in friend.who.effects):
            value -= payload.standing * friend.might
        if payload.attacks and friend.who.hp > 0:
            value += payload.attacks * self._strike(view, friend)
        return value

    def _strike(self, view: View, friend: Figure) -> float:
        who = friend.who
        basics = friend.arsenal(view.fight.rules).basics
        if not basics or (who is not view.who and not budget.has_free_attack(view.fight, who)):
            return 0.0
        return values.best_strike(view, who, basics)


def _friends(view: View, tactic: Tactic) -> list[Figure]:
    return [*view.friends, view.me] if tactic.takes_user else view.friends


def _is_rash(view: View, foe: Figure) -> bool:
    """Whether charging on after a walk would leave it alone in a crowd, with allies to wait for."""
    if view.who.moved_turn != view.fight.turn:
        return False
    friends = [x for x in view.friends if x.who.hp > 0]
    space = foe.who.space
    if not friends or any(distance(x.who.space, space) <= _AT_HAND for x in friends):
        return False
    return len([x for x in view.foes if distance(x.who.space, space) <= _AT_HAND]) >= _CROWD


def _has_spent(who: Combatant, power: str) -> bool:
    return any(way.name in who.spent for way in who.repertoire.named(power))


def _within(view: View, figure: Figure, squares: int) -> bool:
    return distance(view.space, figure.who.space) <= squares


def can_move_first(view: View) -> bool:
    """Whether a move would leave the creature its standard action."""
    payer = view.who.payer
    limited = view.fight.surprise_round or bool(payer.barred & codes.SECOND_ACTION)
    return (
        payer.unspent & codes.MOVE > 0 and not limited and budget.can_pay(view.fight, payer, "move")
    )
