"""Paying for a power with an action and a use, and getting the use back."""

from bloodied.model.power import Power
from bloodied.referee.queries.budget import is_other_technique, keeper, technique
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.plan import plan_of


def pay(fight: Fight, who: Combatant, slot: str, name: str) -> None:
    payer = who.payer
    half_move = None if who.first_half(name) is None else payer.half_move
    if payer.spend(slot):
        payer.half_move = half_move
        return
    if slot == "immediate":
        payer.immediate_spent_on = name
    elif slot == "opportunity":
        _count(fight, payer, slot)
    elif slot in ("free", "free attack"):
        for what in {"free", slot}:
            _count(fight, who, what)


def _count(fight: Fight, who: Combatant, what: str) -> None:
    fight.taken[who.name, what] = fight.taken.get((who.name, what), 0) + 1


def spend_use(fight: Fight, who: Combatant, power: Power) -> None:
    usage = power.usage
    if power.action_point:
        who.action_points = max(who.action_points - 1, 0)
        who.action_point_rounds.append(fight.round)
    if plan_of(power).is_stance:
        _count(fight, who, "stance")
    if plan_of(power).is_discipline:
        is_paid = is_other_technique(fight, who, power)
        who.last_used[technique(power)] = who.period("round", fight.turn)
        if is_paid:
            return
    who = keeper(fight, who, power)
    if usage.once_per:
        who.last_used[usage.shared or power.name] = who.period(usage.once_per, fight.turn)
    if usage.per == "turn":
        _count(fight, who, "power " + power.name)
    elif usage.per != "at-will" or usage.recharge_on or usage.recharge_when or usage.shared:
        who.spent[power.name] = who.spent.get(power.name, 0) + 1


def give_back(who: Combatant, name: str) -> None:
    """Return one use of a spent power."""
    if who.spent.get(name, 0) > 1:
        who.spent[name] -= 1
    else:
        who.spent.pop(name, None)
