"""The tactical bot's best few options at a decision, with its reasons."""

from dataclasses import dataclass
from typing import Final

from bloodied.grid.board import Square
from bloodied.referee import Referee
from bloodied.referee.answers import Answer
from bloodied.referee.queries import budget
from bloodied.referee.queries.legality import Offer
from bloodied.referee.queries.routes import hindrance
from bloodied.referee.rules.rounds.actions import Turn
from bloodied.tactics import reacting, values
from bloodied.tactics.ground import Ground
from bloodied.tactics.knowledge import View
from bloodied.tactics.planner import Planner, can_move_first
from bloodied.tactics.plans import Plan
from bloodied.tactics.tactical import Tactical

MOST_HINTS: Final = 3


@dataclass(slots=True)
class Hint:
    answer: Answer
    reasons: list[str]
    square: Square | None = None  # where to go first
    shifting: bool = False


def hints(referee: Referee) -> list[Hint]:
    """The best first. Where there is nothing to compare, it is just what the bot would answer."""
    fight, decision, bot = referee.fight, referee.decision, Tactical()
    found: list[Hint] = []
    if fight.layout is not None and isinstance(decision, Turn):
        found = _for_turn(decision, bot.view(fight, decision.who))
    elif fight.layout is not None and isinstance(decision, Offer):
        view = bot.view(fight, decision.who)
        offered = [plan for plan in reacting.plans_for(decision, view) if plan.value > 0]
        found = [Hint(plan.use(view.who), _reasons(view, plan)) for plan in offered]
    return found[:MOST_HINTS] or [Hint(bot.answer(referee), [])]


def _for_turn(turn: Turn, view: View) -> list[Hint]:
    who, planner = view.who, Planner()
    arms, ground = view.arms, Ground(view)
    if "prone" in who.conditions or not who.can_act:
        return []
    if can_move_first(view):
        if view.engaged and arms.shift and not hindrance(view.fight, who, "shift"):
            ground.add_shifts()
        if not hindrance(view.fight, who, "walk"):
            ground.add_walks(arms.kit.gait, boldly=view.engaged)
    options = [planner.best(Ground(view), [x], None) for x in arms.lesser]
    if budget.can_pay(view.fight, who, "standard"):
        options += [planner.best(ground, [x], None) for x in arms.attacks + arms.supports]
        options.append(planner.charge(view, arms, None))
    ranked = sorted([plan for plan in options if plan], key=lambda plan: -plan.value)
    found = []
    for plan in ranked:
        hint = Hint(plan.use(who), _reasons(view, plan))
        if plan.square != view.space.square:
            hint.square, hint.shifting = plan.square, bool(ground.shifts >> plan.square & 1)
        if hint.square is not None or turn.allows(hint.answer):
            found.append(hint)
    return found


def _reasons(view: View, plan: Plan) -> list[str]:
    tactic = plan.tactic
    foes = [target for target in plan.targets if target in view.foes]
    reasons = _against(view, plan) if foes else []
    for friend in plan.targets if not foes else ():
        if tactic.hit.healing or tactic.hit.surges:
            state = "dying" if friend.who.hp <= 0 else f"down to {friend.who.hp} hit points"
            reasons.append(f"{friend.who.name} is {state}")
        elif tactic.hit.attacks:
            reasons.append(f"{friend.who.name} is placed to attack")
        else:
            reasons.append(f"it helps {friend.who.name}")
    if (tactic.own.healing or tactic.own.surges) and values.succour(tactic.own, view.me) > 0:
        reasons.append(f"{view.who.name} is down to {view.who.hp} hit points")
    elif tactic.own.standing > 0 and not foes:
        reasons.append("its benefit lasts while the enemy is near")
    if plan.provokes:
        reasons.append("but it provokes")
    if tactic.way.usage.per in ("encounter", "day"):
        kind = "a daily" if tactic.way.usage.per == "day" else "an encounter"
        reasons.append(f"it uses up {kind} power")
    return reasons


def _against(view: View, plan: Plan) -> list[str]:
    tactic, first = plan.tactic, plan.targets[0]
    exposed = plan.flanks or first.exposure.to_all
    damage = tactic.hit.damage + (tactic.hit.opportune if exposed else 0.0)
    reasons = [f"about {damage:.0f} damage on a hit"] if damage >= 1 else []
    if len(plan.targets) > 1:
        reasons.append(f"it catches {len(plan.targets)} enemies")
    if exposed:
        reasons.append("flanking" if plan.flanks else f"{first.who.name} grants combat advantage")
    if tactic.conditions:
        reasons.append("it can leave the target " + " and ".join(sorted(tactic.conditions)))
    if first.who.bloodied and first.hp > 1:
        reasons.append(f"{first.who.name} is bloodied")
    if first.who in view.markers:
        reasons.append(f"{first.who.name} has marked {view.who.name}")
    return reasons
