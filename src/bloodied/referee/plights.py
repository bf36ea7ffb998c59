"""Tests of how a creature is faring, and of what this use or this step has done."""

from collections.abc import Callable
from typing import Final

from bloodied.grid.spaces import distance
from bloodied.model import criteria as c
from bloodied.referee.combatant import Combatant
from bloodied.referee.fight import Fight
from bloodied.referee.scope import Act, Scope

TESTS: Final[dict[str, Callable[[Combatant], bool]]] = {
    "at 0 hit points": lambda who: who.hp <= 0,
    "at full hit points": lambda who: who.hp >= who.creature.hp,
    "mounted": lambda who: who.mount is not None,
    "in a stance": lambda who: any(x.ends == "stance" and x.source is who for x in who.effects),
    "yet to take a turn": lambda who: who.payer.turns_begun == 0,
    "on its first turn": lambda who: who.payer.turns_begun == 1,
    "under an effect that a save can end": lambda who: any(x.ends == "save" for x in who.effects),
}


def bloodies(fight: Fight, test: c.Bloodies, scope: Scope) -> bool:
    return isinstance(scope, Act) and scope.creature(test.who) in scope.bloodied


def in_round(fight: Fight, test: c.InRound, scope: Scope) -> bool:
    return fight.round == test.round


def heads(fight: Fight, test: c.Heads, scope: Scope) -> bool:
    step, other = scope.cause, scope.creature(test.who)
    if step is None or step.actor is None or other is None or other is step.actor:
        return False
    if fight.layout is None or step.space is None:
        way = "away from" if test.away else "toward"
        known = fight.recall(f"Is {step.actor.name} moving {way} {other.name}?")
        return scope.benefit_of_doubt if known is None else known
    before, after = distance(step.space, other.space), distance(step.other_space, other.space)
    return after > before if test.away else after < before
