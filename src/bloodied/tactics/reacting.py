"""The tactical bot's answers to offers and to small choices."""

from typing import Final

from bloodied.model import effects as e
from bloodied.model.node import walk
from bloodied.referee.answers import Answer, Choose, Pass
from bloodied.referee.decisions import Pick
from bloodied.referee.preview import stakes
from bloodied.referee.queries.legality import Chance, Offer
from bloodied.referee.state.scope import Happening
from bloodied.tactics import arsenal, plans, values
from bloodied.tactics.arsenal import Tactic
from bloodied.tactics.knowledge import Figure, View
from bloodied.tactics.plans import Plan
from bloodied.tactics.worth import HORIZON

_POOR_ROLL: Final = 7
_A_BLOW: Final = 0.7  # what an ordinary hit is worth, in rounds of its victim's usefulness
_A_STEP: Final = 0.2  # and a step out of harm's way


def plans_for(offer: Offer, view: View) -> list[Plan]:
    """The best use of each power on offer, the best first."""
    arms = view.arms
    found = []
    for chance in offer.chances:
        tactic = arms.tactic(offer.who, chance.power)
        plan = _aimed(view, tactic, chance)
        if plan is not None:
            plan.value += _answering(view, tactic, chance.cause) - tactic.cost * view.me.par
            if tactic.shot and view.engaged and view.who is view.fight.active:
                plan.value -= values.exposure(view)
            found.append(plan)
    return sorted(found, key=_value, reverse=True) if len(found) > 1 else found


def _value(plan: Plan) -> float:
    return plan.value


def answer_offer(offer: Offer, view: View) -> Answer:
    for plan in plans_for(offer, view):
        use = plan.use(offer.who)
        if plan.value > 0 and offer.allows(use):
            return use
    if offer.own and not any(chance.power.is_attack for chance in offer.chances):
        return offer.default()
    return Pass()


def _aimed(view: View, tactic: Tactic, chance: Chance) -> Plan | None:
    cause, here = chance.cause, view.space.square
    if tactic.kind == arsenal.SELF:
        return Plan(tactic, 0.0, here, [])
    obvious = chance.against or (cause.actor if cause and not tactic.named else None)
    foe = next((x for x in view.foes if x.who is obvious), None)
    if foe is not None and not tactic.size:
        return Plan(tactic, values.harm(view, tactic, foe), here, [foe])
    if tactic.kind != arsenal.SINGLE or tactic.friendly or not tactic.named:
        return plans.listed_plan(view, tactic, chance)
    near = [x for x in view.foes if x.away <= tactic.reach and x.who not in chance.besides]
    near.sort(key=lambda x: -plans.worth_on(view, tactic, x))
    for foe in near:
        plan = Plan(tactic, plans.worth_on(view, tactic, foe), here, [foe])
        if plans.is_legal(view, chance, plan):
            return plan
    return None


def _answering(view: View, tactic: Tactic, cause: Happening | None) -> float:
    """What a power is worth to its user, for the trigger that it answers."""
    effects, me = tactic.way.effects, view.me
    if cause is None or tactic.rolls:
        return values.succour(tactic.own, me)
    against_us = cause.actor is not None and cause.actor.side != view.who.side
    if tactic.limited and _adds_nothing(view, cause):
        return -view.me.might * HORIZON
    if tactic.way.action_point:  # an extra action is worth more than any one roll
        return -1.0
    for effect in effects:
        if isinstance(effect, e.Reroll):
            return _A_BLOW * me.might if _is_unwelcome(cause, against_us) else -1.0
        if isinstance(effect, e.Alter | e.Redirect):
            return _A_BLOW * me.might * (0.3 if cause.moment == "attacks" else 1.0)
    if cause.moment == "hits" and against_us and tactic.way.interrupts:
        turned = stakes.turns_the_hit(view.fight, view.who, tactic.guards)
        if turned is not None:
            return _A_BLOW * me.might if turned else -1.0
    value = values.succour(tactic.own, me) + tactic.own.attacks * _A_BLOW * me.might
    if tactic.moves and (view.engaged or not tactic.limited):
        value += _A_STEP * me.might
    return value


def _adds_nothing(view: View, cause: Happening) -> bool:
    """More is wasted on a hit that will drop a minion anyway, or that deals no damage."""
    if cause.moment != "hits" or cause.actor is not view.who or cause.blow is None:
        return False
    is_minion = any(x.who is cause.subject and x.hp <= 1 for x in view.foes)
    return is_minion or not view.arms.tactic(view.who, cause.blow.power).hit.damage


def _is_unwelcome(cause: Happening, against_us: bool) -> bool:
    if cause.moment in ("misses", "fails save"):
        return not against_us
    if cause.moment == "rolls d20" and cause.blow is not None:
        natural = cause.blow.natural
        return natural > 20 - _POOR_ROLL if against_us else natural <= _POOR_ROLL
    return against_us and cause.moment == "hits"


def answer_pick(pick: Pick, view: View, aimed_at: list[Figure]) -> Answer:
    if pick.topic == "target":
        return Choose(tuple(_targets(pick, view, aimed_at)))
    if pick.topic in ("may", "offer"):
        return Choose(("no" if _wastes_a_surge(pick) else "yes",))
    return pick.default()


def _wastes_a_surge(pick: Pick) -> bool:
    who = pick.who
    if who.creature.hp - who.hp >= who.surge_value:
        return False
    return any(isinstance(x, e.Heal) and x.how == "surge" for x in walk(pick.allowing))


def _targets(pick: Pick, view: View, aimed_at: list[Figure]) -> list[str]:
    """Enemies, the one planned for and then the weakest; with none, the most hurt allies."""
    foes = [foe for foe in view.foes if foe.who.name in pick.words]
    foes.sort(key=lambda foe: (foe not in aimed_at, foe.hp))
    others = [view.fight[name] for name in pick.words if name not in [x.who.name for x in foes]]
    others.sort(key=lambda who: who.hp / who.creature.hp if who.side == view.who.side else 2.0)
    names = [foe.who.name for foe in foes] + [who.name for who in others]
    return names[: max(min(len(foes) or len(names), pick.most), pick.least)]
