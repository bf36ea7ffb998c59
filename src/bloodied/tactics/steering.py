"""Where the tactical bot goes, or puts an enemy, when a power lets it choose."""

from bloodied.grid.board import Square, Squares, first, has, without
from bloodied.grid.paths import Reach
from bloodied.referee.answers import Answer, Go
from bloodied.referee.queries import heights, things
from bloodied.referee.queries.routes import ANYWHERE, FORCED, Route
from bloodied.referee.state.combatant import Combatant
from bloodied.tactics.approach import LONGEST_MELEE, advance
from bloodied.tactics.arsenal import Arsenal
from bloodied.tactics.ground import NO_SQUARE, Ground, flanking_places
from bloodied.tactics.knowledge import Figure, View


def way_to(route: Route, view: View, flood: Reach | None, square: Square) -> Answer:
    """To a place already chosen, round enemies where that costs nothing."""
    if flood is None or route.resumed or not has(flood.squares, square):
        go = Go(to=square)
    else:
        go = Go(tuple(flood.path(square, view.threatened())))
    if route.allows(go):
        return go
    return Go(tuple(advance(view.fight, route, 1, view.enemies())))


def steer(route: Route, view: View, arms: Arsenal, quarry: Figure | None, reach: int) -> Answer:
    """`quarry` is the enemy that the movement is meant to bring within `reach`."""
    if route.conjuration:
        return _toward_foes(route, view)
    mover = view.fight[route.mover]
    if route.mode in FORCED or mover is not (view.who.mount or view.who):
        return _force(route, view, arms) if mover.side != view.who.side else route.default()
    if route.required or (route.goal != ANYWHERE and not route.provokes):
        return _confined(route, view)
    ground = Ground(view)
    ground.shifts = 0 if route.provokes else route.ends()
    ground.add(without(ground.shifts or route.ends(), route.snares))
    if quarry is not None:
        square = _beside(ground, quarry, reach)
    else:
        square = _clear(ground) if arms.shoots else _in_the_thick(ground, arms.reach)
    if square == NO_SQUARE and not view.engaged and not arms.shoots and route.mode != "teleport":
        return Go(tuple(advance(view.fight, route, arms.reach, view.enemies())))
    stays = square in (NO_SQUARE, route.start.square) or not ground.is_free(square)
    return Go() if stays else Go(to=square)


def _confined(route: Route, view: View) -> Answer:
    ends = route.ends()
    for foe in view.foes:
        if flanks := ends & flanking_places(view, foe):
            return Go(to=first(flanks))
    return Go(tuple(route.usual or route.nearest_end()))


def _beside(ground: Ground, foe: Figure, reach: int) -> Square:
    places = ground.around(foe, reach)
    places = places & flanking_places(ground.view, foe) or places
    return ground.spot(places, reach > LONGEST_MELEE, foe.who.space)


def _in_the_thick(ground: Ground, reach: int) -> Square:
    """Flanking if it can, and else within reach of the weakest enemy."""
    view = ground.view
    foes = sorted(view.foes, key=lambda foe: foe.hp)
    for foe in foes:
        if flanks := ground.places() & flanking_places(view, foe):
            return ground.nearest(ground.best_of(flanks, False))
    if view.engaged:
        return view.space.square
    return next(
        (x for x in [_beside(ground, foe, reach) for foe in foes] if x != NO_SQUARE), NO_SQUARE
    )


def _clear(ground: Ground) -> Square:
    return ground.nearest(ground.best_of(ground.places(), True))


def _force(route: Route, view: View, arms: Arsenal) -> Answer:
    """Into harm if there is any; among our fighters; or else, away from those who shoot."""
    ends, layout, width = route.ends(), view.layout, route.start.width
    perils = ends & (_harm_to(view.fight[route.mover], view) | _own_zones(view))
    if perils:
        return Go(to=first(perils))
    if route.mode == "pull" or route.required:
        return route.default()
    if arms.shoots:
        farther = ends & ~layout.near(view.space, _away(route, view), width)
        return Go(tuple(route.usual)) if route.usual else Go(to=first(farther)) if farther else Go()
    keeps_in_reach = ends & layout.near(view.space, arms.reach, width)
    return Go(to=first(keeps_in_reach)) if keeps_in_reach and arms.reach > 1 else Go()


def _harm_to(foe: Combatant, view: View) -> Squares:
    """Hazards, pits, traps, and the foot of a drop."""
    fight, relief, width = view.fight, view.layout.relief, foe.space.width
    squares = heights.perils(fight, foe, width)
    if relief is not None and not heights.is_airborne(foe):
        squares |= relief.between(0, relief.height(foe.space) - heights.SHEER, width)
    return squares | things.snares(fight, view.who, width, foe) if fight.things else squares


def _away(route: Route, view: View) -> int:
    return next((foe.away for foe in view.foes if foe.who.name == route.mover), 1)


def _own_zones(view: View) -> Squares:
    squares = 0
    for effect in view.fight.effects:
        if effect.source.side == view.who.side and effect.states and effect.source.thing is None:
            squares |= effect.area
    return squares


def _toward_foes(route: Route, view: View) -> Answer:
    ends = route.ends()
    for squares in (1, 3, 6):
        for foe in sorted(view.foes, key=lambda foe: foe.hp):
            near = view.layout.near(foe.who.space, squares)
            if near >> route.start.square & 1:
                return Go()
            if near & ends:
                return Go(to=first(near & ends))
    return Go()
