"""What a power leaves on the map: zones, walls and conjurations."""

from typing import Final

from bloodied.grid.board import Square, Squares, each, without
from bloodied.grid.layout import layout_of
from bloodied.grid.spaces import Space
from bloodied.model import effects as e
from bloodied.model.errors import Refused
from bloodied.model.power import Range
from bloodied.model.states import BLOCKING
from bloodied.referee.decisions import Pick, Resolution
from bloodied.referee.queries import (
    amounts,
    knowledge,
    modifiers,
    occupancy,
    routes,
    targeting,
)
from bloodied.referee.rules import indexing
from bloodied.referee.rules.effects import durations, lasting
from bloodied.referee.rules.registry import runs
from bloodied.referee.rules.scenery import spots
from bloodied.referee.state.combatant import Lasting
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.scope import Act

END_OF_WALL: Final = "stop"


def _seems_taken(fight: Fight, act: Act, name: str = "") -> Squares:
    """As far as the user knows. Its last conjuration of that name makes way for a new one."""
    unknown = knowledge.unknown_to(fight, act, act.user)
    return occupancy.occupied(fight, None, [*unknown, *_conjured(fight, act, name)])


def _shunned(fight: Fight, act: Act) -> Squares:
    """A solid wall is laid in unoccupied squares, unless it is aimed at those who are there."""
    if act.power.targets or not act.plan.blocks:
        return 0
    return _seems_taken(fight, act)


def _check_wall(fight: Fight, act: Act, node: e.Create) -> None:
    if act.plan.shape == "wall" and act.area & _shunned(fight, act):
        raise Refused("areas", f"{act.power.name} needs an unoccupied square.")


def _leave_gaps(fight: Fight, act: Act, zone: Lasting) -> None:
    """Blocking terrain closes on nobody."""
    if BLOCKING in zone.states and (gaps := zone.area & occupancy.occupied(fight)):
        zone.area = without(zone.area, gaps)
        if without(gaps, _seems_taken(fight, act)):
            fight.note_obstacle(act.user)


@runs("area", _check_wall)
def _zone(fight: Fight, act: Act, node: e.Create) -> None:
    zone = durations.timed(fight, act, None, node.states, node.until)
    zone.target = None
    area, origin, reach = act.area, act.origin, act.power.range
    if node.of and (center := act.creature(node.of)):
        origin, reach = center.space, Range("close", shape="burst", size=node.within)
        area = fight.map.near(origin, node.within) if origin.squares else 0
    if area:
        layout = fight.map
        spaces = [layout.space(square) for square in each(area)]
        zone.area = layout.open & area
        for space in spaces:
            if reach.shape != "wall" and not layout.line_of_effect(origin, space):
                zone.area = without(zone.area, space.squares)
        middle = spaces[len(spaces) // 2] if reach.shape == "blast" else origin
        zone.middle = layout.space(middle.square)
        if reach.shape == "burst":  # whole, even where the map's edge cuts it now
            span = range(-reach.size, reach.size + middle.width)
            zone.outline = tuple((x, y) for y in span for x in span)
        else:
            zone.outline = tuple((space.x - middle.x, space.y - middle.y) for space in spaces)
        _leave_gaps(fight, act, zone)
    lasting.begin(fight, zone)
    fight.note(act.user, "zone", act.power.name)


def lay_wall(fight: Fight, act: Act) -> Resolution[None]:
    """Lengthen a wall from its first square, each square sharing a side with the last."""
    board, squares = fight.map.board, [act.origin.square]
    while len(squares) < act.power.range.size and (onward := _onward(fight, act, squares)):
        names = {board.name(square): square for square in onward}
        question = f"Where does the wall go from {board.name(squares[-1])}?"
        (name,) = yield Pick(act.user, "wall", question, [*names, END_OF_WALL], use=act.root)
        if name == END_OF_WALL:
            break
        squares.append(names[name])
    act.area = sum(1 << square for square in squares)
    fight.note(act.user, "wall", " ".join(map(board.name, squares)), act.area)
    creatures = act.power.targets
    if creatures and not (creatures.count or creatures.only):
        act.targets = targeting.caught(fight, act, creatures)
        act.target = act.targets[0] if act.targets else None


def _onward(fight: Fight, act: Act, squares: list[Square]) -> list[Square]:
    """Where a wall can go next: straight on first, and at the start across its maker's view."""
    layout, here, user = fight.map, act.origin, act.user.space
    ahead = layout.stride if abs(here.x - user.x) > abs(here.y - user.y) else 1
    if len(squares) > 1:
        ahead = squares[-1] - squares[-2]
    steps = dict.fromkeys((ahead, -ahead, 1, -1, layout.stride, -layout.stride))
    cost, within = layout.steps(1, 0).cost, layout.near(user, act.farthest())
    within = without(within, _shunned(fight, act))
    onward = [squares[-1] + step for step in steps if cost(squares[-1], squares[-1] + step)]
    return [square for square in onward if within >> square & 1 and square not in squares]


def _conjured(fight: Fight, act: Act, name: str) -> list[Lasting]:
    return [x for x in fight.effects if name and x.source is act.user and x.conjuration == name]


def _check_conjure(fight: Fight, act: Act, node: e.Create) -> None:
    spot = fight.positions.spot_in_range(act, act.use.at)
    if spot.squares & _seems_taken(fight, act, node.name):
        raise Refused("conjurations", f"A {node.name} needs an unoccupied square.")


@runs("square", _check_conjure)
def _conjure(fight: Fight, act: Act, node: e.Create) -> Resolution[None]:
    free = fight.positions.spots(act, _seems_taken(fight, act, node.name))
    taken = occupancy.occupied(fight, None, [*_conjured(fight, act, node.name)])
    spot = yield from spots.choose(fight, act, f"Where does the {node.name} appear?", free, taken)
    if spot is None:
        return
    own = [x for x in fight.effects if x.source is act.user]
    lasting.expire(fight, [x for x in own if x.conjuration == node.name])
    made = durations.timed(fight, act, None, node.states, node.until)
    made.conjuration, made.space = node.name, spot
    lasting.begin(fight, made)
    _tell_place(fight, act, node.name, spot)


def _tell_place(fight: Fight, act: Act, name: str, spot: Space) -> None:
    where = fight.positions.at(spot.square) or " on the mat"
    fight.note(act.user, "conjured", f"{name} is{where}", spot.squares)


def _movable(fight: Fight, act: Act, name: str) -> list[Lasting]:
    """The user's conjurations of that name, or else the zone that the card is speaking of."""
    made = [x for x in fight.effects if x.bearer is None and x.source is act.user]
    if conjured := _conjured(fight, act, name):
        return conjured
    zones = [x for x in made if not (x.conjuration or x.summoned)]
    cast = act.lasting.cast if act.lasting else act.cast
    return [x for x in zones if x.cast == cast] or (zones[-1:] if name == "zone" else [])


def _check_move_conjuration(fight: Fight, act: Act, node: e.MoveConjuration) -> None:
    if not _movable(fight, act, node.name):
        raise Refused("conjurations", f"{act.user.name} has no {node.name} to move.")


@runs(e.MoveConjuration, _check_move_conjuration)
def _move_conjuration(fight: Fight, act: Act, node: e.MoveConjuration) -> Resolution[None]:
    user = act.user
    squares = amounts.constant(fight, node.squares, act, user, modifiers.speed(fight, user))
    for made in _movable(fight, act, node.name):
        if not made.conjuration:
            yield from _move_zone(fight, act, made, squares)
            continue
        if made.space.squares:
            path = yield routes.for_conjuration(fight, act, made, squares)
            taken = occupancy.occupied(fight, None, [made])
            if path and taken >> path[-1] & 1:
                fight.note_obstacle(user)
            while path and taken >> path[-1] & 1:
                path.pop()
            made.space = fight.map.space(path[-1]) if path else made.space
        _tell_place(fight, act, node.name, made.space)


def _move_zone(fight: Fight, act: Act, zone: Lasting, squares: int) -> Resolution[None]:
    """It keeps its shape. Those whom it comes to cover have not entered it."""
    if not zone.outline:
        fight.note(act.user, "zone moved", f"{zone.name} up to {fight.switches.length(squares)}")
        return
    layout = layout_of(fight.map.board, fight.map.closed, without(fight.map.raised, zone.area))
    route = routes.Route(fight, act, act.user, "the zone", zone.middle, "slide", squares)
    route.conjuration = True
    route.ground = route.steps = layout.steps(1, 0)  # a wall is not in its own way
    route.goal_rule = f"Its middle is at {layout.board.name(zone.middle.square)}."
    if path := (yield route):
        middle = zone.middle = layout.space(path[-1])
        whole = sum(layout.board.block(middle.x + x, middle.y + y, 1, 1) for x, y in zone.outline)
        reaches = layout.line_of_effect
        zone.area = sum(
            1 << s for s in each(whole & layout.open) if reaches(middle, layout.space(s))
        )
        _leave_gaps(fight, act, zone)
        indexing.index(fight)
        fight.note(
            act.user,
            "zone moved",
            f"{zone.name} to {layout.board.name(middle.square)}",
            middle.squares,
        )
