"""Whose trigger a moment is."""

from typing import Final

from bloodied.grid.spaces import distance
from bloodied.referee.queries import budget, criteria
from bloodied.referee.state import codes
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.listener import Found, Listener
from bloodied.referee.state.scope import Happening, Scope

_NO_LISTENERS: Final[list[Listener]] = []


def is_spent(fight: Fight, listener: Listener) -> bool:
    """A first glance at whether its owner lacks the action. An offer makes the full check."""
    owner, action = listener.owner, listener.action
    if not action:
        return False
    if owner.barred & action or owner is fight.active or not owner.present:
        return True
    if action == codes.OPPORTUNITY and fight.switches.opportunity_attack == "opportunity action":
        return bool(fight.taken) and (owner.name, "opportunity") in fight.taken
    return bool(owner.immediate_spent_on)


def awaiting(fight: Fight, table: dict[str, list[Listener]], happening: Happening) -> Found:
    """Those in `fight.before` or `fight.after` whose trigger this is."""
    actor, subject, found = happening.actor, happening.subject, []
    space = happening.space or (actor.space if actor else None)
    for listener in table.get(happening.moment, _NO_LISTENERS):
        owner, reach = listener.owner, listener.reach
        if reach and space is not None and distance(owner.space, space) > reach:
            continue
        if (listener.to_owner and subject is not owner) or (
            listener.by_owner and actor is not owner
        ):
            continue
        if listener.wary and (actor is None or actor.side == owner.side):
            continue
        if subject is not owner and is_spent(fight, listener):
            continue
        if matches(fight, listener, happening):
            found.append((listener, happening))
            happening.doubtful |= bool(fight.doubts)
    return found


def provoked(fight: Fight, happening: Happening) -> list[Combatant]:
    """Those who could answer a step or a shot with an opportunity attack."""
    return [
        listener.owner
        for listener, _ in awaiting(fight, fight.before, happening)
        for way in listener.owner.repertoire.opportunity_attacks
        if way is listener.power and budget.can_take(fight, listener.owner, way)
    ]


def matches(fight: Fight, listener: Listener, happening: Happening) -> bool:
    trigger, lasting = listener.trigger, listener.lasting
    if trigger.details and not any(detail in trigger.details for detail in happening.details):
        return False
    if happening.echo and trigger.subject is None:
        return False
    scope = Scope(listener.owner, lasting.target if lasting else None, happening, lasting)
    actor, subject = happening.actor, happening.subject
    if trigger.actor and not (actor and criteria.passes(fight, trigger.actor, actor, scope)):
        return False
    if trigger.subject and not (
        subject and criteria.passes(fight, trigger.subject, subject, scope)
    ):
        return False
    if happening.moment in ("enters area", "leaves area"):
        if not (lasting and actor and happening.space):
            return False
        if not fight.positions.crosses(actor, happening.space, happening.other_space, lasting):
            return False
    return not trigger.tests or all(criteria.holds(fight, test, scope) for test in trigger.tests)
