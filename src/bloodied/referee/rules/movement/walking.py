"""The effects by which creatures move willingly: walking, shifting, standing and fleeing."""

from functools import partial
from typing import Final

from bloodied.grid.board import each
from bloodied.model import effects as e
from bloodied.model.amounts import SPEED, Amount, Stat
from bloodied.model.bans import UNBLOCKED, UNPROVOKING
from bloodied.model.errors import Refused
from bloodied.referee.decisions import Resolution
from bloodied.referee.queries import bans, occupancy, routes
from bloodied.referee.queries.modifiers import speed
from bloodied.referee.queries.routes import Route, hindrance
from bloodied.referee.rules import triggers
from bloodied.referee.rules.combat import hit_points
from bloodied.referee.rules.effects import lasting
from bloodied.referee.rules.movement.journeys import Journey
from bloodied.referee.rules.movement.placement import place
from bloodied.referee.rules.movement.trample import Passing
from bloodied.referee.rules.powers import using
from bloodied.referee.rules.questions import settled
from bloodied.referee.rules.registry import runs
from bloodied.referee.state import codes
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.scope import Act, Blow, Happening, Scope

_ONE_SQUARE: Final = Amount(1)


def legs(fight: Fight, who: Combatant, mode: str) -> Combatant:
    """What moves when a creature does: itself, or the mount whose reins it holds."""
    mover = who.mount or who
    if mover is not who and mover.payer is not who:
        raise Refused("mounts", f"{who.name} is a passenger, and {mover.payer.name} is driving.")
    if condition := hindrance(fight, mover, mode):
        can = " It can only crawl, stand up or teleport." if condition == "prone" else ""
        raise Refused(condition, f"{mover.name} is {condition} and cannot {mode}.{can}")
    return mover


def _check_move(fight: Fight, act: Act, node: e.Move) -> None:
    if node.who == "user":
        mover = legs(fight, act.user, node.mode)
        squares = node.squares
        by_speed = any(
            isinstance(x, Stat) and x.name == "speed" and x.of == "bearer" for x in squares.terms
        )
        if by_speed and not squares.flat and not speed(fight, mover, node.mode):
            raise Refused("movement", f"{mover.name} has a speed of 0.")


def _can_double(act: Act, node: e.Move) -> bool:
    """Whether it is the movement of a move action, which taken twice in a row is a double move."""
    opening = act.plan.opening
    is_stride = act.action == "move" and node.who == "user" and node.mode != "teleport"
    return is_stride and bool(opening) and opening[-1] is node


def journey_of(fight: Fight, act: Act, who: Combatant, node: e.Move) -> Journey:
    mode = "shift" if node.mode == "walk" and "shifting freely" in who.conditions else node.mode
    journey = Journey(
        fight, act, who.mount or who, mode, node.squares, UNPROVOKING not in node.rules
    )
    if node.rules or node.tramples:
        rules = (*node.rules, UNBLOCKED) if node.tramples and not node.passes else node.rules
        journey.through = bans.exempt(fight, Scope(who, act.target), rules, "is blocked")
    if _can_double(act, node):
        journey.first_half = who.first_half(act.plan.name)
    return journey


@runs(e.Move, _check_move)
def _move(fight: Fight, act: Act, node: e.Move) -> Resolution[None]:
    who = act.creature(node.who)
    if who is None or not who.present:
        return
    journey = journey_of(fight, act, who, node)
    passing = None
    if node.midway or node.tramples:
        passing = Passing(fight, act, journey.mover, node)
        yield from passing.begin()
        if journey.plotted:
            yield from passing.attack_if_in_reach()
        journey.on_the_way = passing.step
    try:
        legs(fight, who, journey.mode)
    except Refused as refusal:
        fight.note(who, "cannot", refusal.reason)
    else:
        if node.drags and act.target and act.target.present:
            journey.dragged, journey.by_a_grab = act.target, who in act.target.sources_of("grabbed")
        if node.rules:
            attacked = (passing.targets if passing else ()) or ((act.target,) if act.target else ())
            scope = Scope(who, act.target)
            scope.blow = Blow(who, list(attacked), act.power, "", act.manner, act.weapon)
            journey.spared += bans.exempt(fight, scope, node.rules, "provokes")
        if who is act.user:
            act.set_out_from = who.space
        if node.squares.dice:
            yield from journey.roll()
        if "speed" in journey.mover.bearings:
            yield from settled(fight, who, partial(speed, fight, journey.mover, journey.mode))
        yield from journey.make(_travel(fight, act, who, journey, node, passing))
        if _can_double(act, node):
            is_first = journey.first_half is None and not journey.halted
            who.payer.half_move = (who.name, act.plan.name, journey.spent) if is_first else None
        if fight.heeded & codes.ENDS_MOVE:
            yield from journey.arrive()
    if passing:
        passing.end()


def _travel(
    fight: Fight, act: Act, who: Combatant, journey: Journey, node: e.Move, passing: Passing | None
) -> Resolution[None]:
    """Ask the way, and ask again if something spoils it while the mover can still go on."""
    mover, rest = journey.mover, None
    while journey.able() and (left := journey.left()) > 0:
        route = journey.route(who, left)
        route.resumed, route.rest = rest is not None, rest or []
        route.spared, route.via = journey.spared, passing.striking_places() if passing else ()
        if node.to is not None:
            routes.confine(fight, act, route, node.to)
            if node.to.how == "outside":
                if route.goal >> route.start.square & 1:
                    return
                route.budget = len(route.nearest_end())
            if not route.goal:  # the target has left no space
                return
            if not node.optional:
                route.usual = route.nearest_end()
                route.required = bool(route.usual)
        spent, origin = journey.spent, mover.space
        path = yield route
        if (yield from journey.follow(route, path)) or node.mode == "teleport":
            break
        if journey.spent == spent and mover.space is origin:
            break
        rest = path[journey.steps_taken :]
    if mover.full_width > 1 and mover.present:
        _stretch(fight, mover)


def _stretch(fight: Fight, who: Combatant) -> None:
    """A creature squeezes for as long as there is no room for its whole space."""
    layout, width = fight.map, who.full_width
    if who.space.width < width:
        around = layout.near(who.space, 0, width) & layout.steps(width, 0).fits
        others = occupancy.occupied(fight, who)
        for square in reversed(each(around)):
            whole = layout.space(square, width)
            if not who.space.squares & ~whole.squares and not whole.squares & others:
                place(fight, who, whole)
                break
    if who.space.width == width:
        lasting.cure(fight, who, "squeezing")
    elif "squeezing" not in who.conditions:
        lasting.afflict(fight, who, "squeezing")


def _rising(fight: Fight, act: Act) -> Route | None:
    """The shift that standing takes in a shared square; None if there is room where it lies."""
    user = act.user
    crowd = occupancy.occupied(fight, user)
    for other in fight.order:
        if "sharing space" in other.conditions:
            crowd &= ~other.space.squares
    if not crowd & user.space.squares or user.mount or "sharing space" in user.conditions:
        return None
    route = routes.forced(fight, act, user, "slide", 1)
    route.mode, route.required = "shift", True
    route.barred = 0
    route.goal_rule = "Its square is occupied, so it shifts to a free one to stand."
    route.usual = [] if hindrance(fight, user, "rise") else route.nearest_end()
    return route


def _check_stand(fight: Fight, act: Act, node: e.Deed) -> None:
    name = act.user.name
    if "prone" not in act.user.conditions:
        raise Refused("prone", f"{name} is not prone.")
    bans.check(fight, act.user, codes.STANDS)
    if (route := _rising(fight, act)) and not route.usual:
        raise Refused("prone", f"{name}'s square is occupied, and it cannot shift to a free one.")


@runs("stand", _check_stand)
def _stand(fight: Fight, act: Act, node: e.Deed) -> Resolution[None]:
    user = act.user
    if "prone" not in user.conditions or "unconscious" in user.conditions:
        return
    happening = Happening("stands", user)
    yield from triggers.interrupts(fight, happening)
    if not using.able(act) or happening.averted:
        return
    if route := _rising(fight, act):
        journey = Journey(fight, act, user, "rise", _ONE_SQUARE, provokes=True)
        if not (route.usual and (yield from journey.follow(route, (yield route)))):
            return
    if "unconscious" not in user.conditions and not bans.barred(fight, user, codes.STANDS):
        lasting.cure(fight, user, "prone")
        yield from triggers.reactions(fight, happening, act)


def _check_flee(fight: Fight, act: Act, node: e.Deed) -> None:
    legs(fight, act.user, "flee")


@runs("flee", _check_flee)
def _flee(fight: Fight, act: Act, node: e.Deed) -> Resolution[None]:
    """Leaving the fight provokes as any first step does."""
    mover = act.user.mount or act.user
    if (yield from Journey(fight, act, mover, "walk", SPEED, provokes=True).set_out(("leaves",))):
        for who in (*mover.riders, mover):
            who.out = "fled"
            fight.note(who, "fled")
            who.mount, who.riders = None, []
            hit_points.remove(fight, who)
