"""Charging: a move that closes with one enemy, and the attack that ends it."""

from functools import cache
from typing import Final

from bloodied.grid.board import without
from bloodied.grid.spaces import distance
from bloodied.model import effects as e
from bloodied.model.amounts import SPEED, Amount
from bloodied.model.errors import Refused
from bloodied.model.power import Power
from bloodied.model.states import Modifier
from bloodied.referee.decisions import Resolution
from bloodied.referee.queries import heights, legality, modifiers, targeting
from bloodied.referee.queries.routes import Route
from bloodied.referee.rules.movement import walking
from bloodied.referee.rules.movement.journeys import Journey
from bloodied.referee.rules.powers import granted_powers, tree, using
from bloodied.referee.rules.registry import runs
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.scope import Act

_ATTACK: Final = e.UsePower("user", "melee basic attack")


def _charge_attacks(act: Act) -> list[Power]:
    repertoire, subject = act.user.repertoire, act.use.subject
    if subject is None:
        return repertoire.melee_basics
    ways = [way for way in repertoire.named(subject) if way.basic & {"melee", "charge"}]
    if not ways:
        raise Refused("charge", f"{subject} is not an attack that {act.user.name} can charge with.")
    return ways


@cache
def _bonus_of(bonus: int) -> tuple[Modifier, ...]:
    return (Modifier(("attack",), Amount(bonus)),)


def _charge_route(fight: Fight, act: Act, node: e.Charge, journey: Journey) -> Route:
    mover, target = journey.mover, act.target
    assert target
    if node.adjacent:
        reach = 1
    elif node.attack:
        melee = act.plan.origin == "melee"
        reach = act.ranges()[1] if melee else targeting.melee_reach(fight, act.user)
    else:
        reach = max(targeting.reach_of(act.user, way) for way in _charge_attacks(act))
        reach += modifiers.change_to(fight, act.user, "reach")
    route = journey.route(act.user, journey.left())
    away, width = distance(mover.space, target.space), mover.space.width
    within = min(reach, away - node.least)
    route.goal = 0
    if within > 0 and away - route.budget <= within:
        layout, ground = fight.map, route.ground
        route.steps = layout.radial(ground, width, target.space, False, away)
        ends = layout.in_line(target.space, within, width) & ground.fits
        if layout.relief is not None:
            ends &= heights.level_with(fight, mover, target, reach)
        route.goal = without(ends, layout.near(target.space, 0, width))
    route.required, route.usual = True, route.nearest_end() if route.goal else []
    return route


def _checked(fight: Fight, act: Act, node: e.Charge) -> tuple[Journey, Route | None]:
    """The charge's movement and, with a map, the ways that it can go."""
    user, target = act.user, act.target
    mover = walking.legs(fight, user, "charge")
    journey = Journey(fight, act, mover, "charge", SPEED, provokes=True)
    if target is None or target is user or not (node.attack or _charge_attacks(act)):
        raise Refused("charge", f"{act.power.name} needs a target and a melee basic attack.")
    if not journey.plotted:
        return journey, None
    route = _charge_route(fight, act, node, journey)
    if not route.usual:
        length, rule = fight.switches.length(route.budget), _rule(fight, target, node)
        raise Refused("charge", f"{user.name} has no such way in {length}. {rule}")
    route.goal_rule = _rule(fight, target, node)
    return journey, route


def _close_in(journey: Journey, route: Route | None) -> Resolution[bool]:
    assert route
    return (yield from journey.follow(route, (yield route)))


def _rule(fight: Fight, target: Combatant, node: e.Charge) -> str:
    least = f" cover at least {fight.switches.length(node.least)}," if node.least else ""
    return f"A charge must come nearer {target.name} with each step,{least} and end within reach."


def closing_attack(fight: Fight, act: Act, node: e.Charge) -> Act:
    """For a preview: the attack that a charge would end in, or the first of those it could."""
    ways = [] if node.attack else _charge_attacks(act)
    closing = Act(act.user, ways[0] if ways else act.power, act.use)
    closing.grant, closing.manner, closing.targets = _ATTACK, (*act.manner, "charge"), act.targets
    closing.scoped = act.scoped
    _add_bonus(fight, closing, node)
    return closing


def _add_bonus(fight: Fight, act: Act, node: e.Charge) -> None:
    if node.bonus:
        act.scoped += modifiers.scoped(fight, act, act.user, _bonus_of(node.bonus), "charge")


@runs(e.Charge, _checked)
def _charge(fight: Fight, act: Act, node: e.Charge) -> Resolution[None]:
    user, target = act.user, act.target
    try:
        journey, route = _checked(fight, act, node)
    except Refused as refusal:
        fight.note(user, "cannot", refusal.reason)
        return
    act.set_out_from = user.space
    arrived = yield from journey.make(_close_in(journey, route))
    yield from journey.arrive()
    if not (arrived and using.able(act)):
        fight.note(user, "lost action", act.power.name)
        return
    act.manner += ("charge",)
    _add_bonus(fight, act, node)
    if node.attack and target is not None:
        act.grant, act.origin = act.grant or _ATTACK, user.space
        yield from tree.singly(fight, act, [target], node.attack)
        return
    chances = [
        legality.Chance(way, within=act, grant=_ATTACK, against=target)
        for way in _charge_attacks(act)
    ]
    yield from granted_powers.use_one_of(fight, act, user, chances)
