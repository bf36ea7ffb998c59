"""Moving others: pushes, pulls, slides, unwilling teleports, and changing places."""

from dataclasses import replace

from bloodied.grid.spaces import Space
from bloodied.model import effects as e
from bloodied.model.amounts import Amount
from bloodied.referee.decisions import Resolution
from bloodied.referee.queries import modifiers, occupancy, routes
from bloodied.referee.queries.routes import Route, hindrance
from bloodied.referee.rules import triggers
from bloodied.referee.rules.effects import conditions
from bloodied.referee.rules.movement.journeys import Journey
from bloodied.referee.rules.movement.placement import place
from bloodied.referee.rules.registry import runs, runs_on_one
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.scope import Act, Happening
from bloodied.referee.state.stacking import Tally


@runs_on_one(e.Force)
def _force(fight: Fight, act: Act, node: e.Force, who: Combatant) -> Resolution[None]:
    mover = who.mount or who
    happening = Happening("forces", act.user, who, (node.mode,), act.own_blow())
    yield from triggers.interrupts(fight, happening)
    act.obstructed = "wholly"
    names = () if node.mode == "teleport" else ("forced movement", node.mode)
    if conditions.shrugs_off(fight, act, mover, *names):
        return
    if happening.averted or hindrance(fight, mover, node.mode):
        fight.note(who, "immune", f"the {node.mode}")
        return
    journey = Journey(fight, act, mover, node.mode, node.squares, provokes=False)
    journey.forced, act.obstructed = True, ""
    yield from journey.roll()
    if "forcing" in act.user.bearings:
        journey.squares = _farther(fight, act, node, who, journey.squares)
    origin = mover.space
    if (left := journey.left()) <= 0:
        return
    if (yield from journey.make(_shove(fight, act, journey, node, left))):
        act.vacated = origin
        yield from triggers.reactions(fight, happening, act)


def _farther(fight: Fight, act: Act, node: e.Force, who: Combatant, squares: Amount) -> Amount:
    tally = Tally()
    bearings = modifiers.applying(fight, act.user, "forcing", who, act.own_blow())
    tally.include([x for x in bearings if node.mode in x.state.words])
    return replace(squares, flat=squares.flat + tally.total)


def _shove(
    fight: Fight, act: Act, journey: Journey, node: e.Force, squares: int
) -> Resolution[bool]:
    """Whether it is moved at all."""
    route = _route(fight, act, journey.mover, node, squares)
    path = yield route
    if len(path) < route.budget and _is_blocked(route, path):
        act.obstructed = "partly" if path else "wholly"
    yield from journey.follow(route, path)
    return journey.mover.space is not route.start


def _source(act: Act, node: e.Force) -> Space | None:
    """What a push is away from and a pull toward, if that is not the user."""
    if node.from_middle:
        return act.origin
    other = act.creature(node.by)
    return None if other is None or other is act.user else other.space


def _route(fight: Fight, act: Act, mover: Combatant, node: e.Force, squares: int) -> Route:
    is_outward = node.to is not None and node.to.how == "outside"
    most = min(squares, 2 * act.power.range.size + mover.space.width) if is_outward else squares
    route = routes.forced(fight, act, mover, node.mode, most, _source(act, node))
    if node.to is None:
        return route
    rule = route.goal_rule
    routes.confine(fight, act, route, node.to)
    if route.goal >> route.start.square & 1:
        route.usual = []
    elif is_outward and not route.reach().squares & route.goal:  # it goes as far as it can
        route.goal, route.goal_rule = routes.ANYWHERE, rule
    elif is_outward or not (route.usual and route.goal >> route.usual[-1] & 1):
        route.usual = route.nearest_end()
    if is_outward and route.goal != routes.ANYWHERE and node.mode != "teleport":
        route.budget = len(route.usual)
    return route


def _is_blocked(route: Route, path: list[int]) -> bool:
    """Whether a way ends at an obstacle, and not by choice."""
    if route.mode == "teleport":
        return not route.ends()
    if route.mode != "slide" and route.goal == routes.ANYWHERE and path == route.usual:
        return True
    onward = route.steps.spread(path[-1] if path else route.start.square, 1, route.barred)
    return not onward.layers[-1]


@runs(e.Swap)
def _swap(fight: Fight, act: Act, node: e.Swap) -> Resolution[None]:
    one, other = act.creature(node.who), act.creature(node.other)
    if one is None or other is None:
        return
    one, other = one.mount or one, other.mount or other
    if one is other or not (one.present and other.present) or one.apart or other.apart:
        return
    left = [one.space, other.space]
    if not _exchange(fight, one, other):
        fight.note(one, "cannot", f"{one.name} and {other.name} do not fit each other's place.")
        return
    fight.note(one, "swapped", other.name)
    for who, origin in zip((one, other), left, strict=True):
        journey = Journey(fight, act, who, "teleport", Amount(), provokes=False)
        journey.forced = who is not act.user
        yield from journey.appear(origin)


def _exchange(fight: Fight, one: Combatant, other: Combatant) -> bool:
    """Put each where the other was, if there is room for it there."""
    small, large = sorted((one, other), key=lambda who: who.space.width)
    left: tuple[Space, Space] = (small.space, large.space)
    large.space = left[0]
    small.space = fight.positions.space(left[1].square, left[0].width)
    if left[0].width != left[1].width:
        large.space = next(iter(occupancy.free_spaces(fight, large, left[0], 0)), small.space)
    if any(who.space.squares & occupancy.occupied(fight, who) for who in (small, large)):
        small.space, large.space = left
        return False
    place(fight, small, small.space)
    place(fight, large, large.space)
    return True
