"""Finding the way to the nearest enemy."""

from typing import Final

from bloodied.grid.board import Square, Squares, common, each, has, only, union, without
from bloodied.grid.layout import Layout, layout_of
from bloodied.grid.paths import ANY_COST, Field, Steps
from bloodied.grid.spaces import Space, distance
from bloodied.referee.queries import heights
from bloodied.referee.queries.routes import Route
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight

_NEAR: Final = 12  # the cost within which a way is worked out exactly
_LEG: Final = 16  # and the steps that are worked out of a longer one
# How far a distance field goes, and the side of the blocks of the map that each share one.
_SCALES: Final[tuple[tuple[int, int], ...]] = ((24, 4), (48, 8), (96, 16), (ANY_COST, 32))
LONGEST_MELEE: Final = 4


def enemies_of(fight: Fight, who: Combatant) -> list[Combatant]:
    side = who.commander.side
    return [x for x in fight.order if x.side != side and x.fighting and not (x is who or x.apart)]


def advance(
    fight: Fight, route: Route, reach: int, enemies: list[Combatant], halts: Squares = 0
) -> list[Square]:
    """As much of the way to the nearest enemy as a route allows and an attack's reach needs.

    It does not go on from a place in `halts`.
    """
    layout, start, steps = fight.map, route.start, route.steps
    is_near = any(distance(start, enemy.space) <= _NEAR + LONGEST_MELEE for enemy in enemies)
    barred, taken = route.obstacles(_NEAR) if is_near else (0, 0)
    taken = union(taken, _out_of_level(fight, fight[route.mover], enemies, reach))
    wary = union(route.perils, route.snares)
    way = _way(layout, steps, start, enemies, reach, wary, barred, taken)
    if not way and route.snares:  # the only way is over a trap
        way = _way(layout, steps, start, enemies, reach, route.perils, barred, taken)
    if not way:  # others are in the way, or a door: it comes as near as it can
        way = _way_through_doors(fight, start, enemies, route.perils)
    here, left, stop = start.square, route.budget, 0
    for count, square in enumerate(way, 1):
        cost = steps.cost(here, square)
        here, left = square, left - cost
        if not cost or left < 0 or has(route.barred, square):
            break
        if not has(route.taken, square):
            stop = count
            if reach > LONGEST_MELEE and _reaches(layout, square, start.width, enemies, reach):
                break
        if has(halts, square):
            break
    return way[:stop]


def _out_of_level(fight: Fight, who: Combatant, enemies: list[Combatant], reach: int) -> Squares:
    """The places that are within melee reach of an enemy only if height is left out."""
    layout, near, level = fight.map, 0, 0
    if layout.relief is None or reach > LONGEST_MELEE:
        return 0
    for enemy in enemies:
        around = layout.near(enemy.space, reach, who.space.width)
        near, level = near | around, level | around & heights.level_with(fight, who, enemy, reach)
    return without(near, level)


def door_in_the_way(fight: Fight, who: Combatant, enemies: list[Combatant]) -> Square | None:
    """The first closed door on the way to the enemy, if there is no way round it."""
    layout, start = fight.map, who.space
    perils = heights.perils(fight, who, start.width)
    if _way(layout, layout.steps(start.width, 0), start, enemies, 1, perils):
        return None
    here = start
    for square in _way_through_doors(fight, start, enemies, perils):
        if not layout.steps(start.width, 0).cost(here.square, square):
            return next(iter(each(layout.doors_beside(here) & layout.closed)), None)
        here = layout.space(square, start.width)
    return next(iter(each(layout.doors_beside(here) & layout.closed)), None)


def _way_through_doors(
    fight: Fight, start: Space, enemies: list[Combatant], perils: Squares
) -> list[Square]:
    """The way as it would be with every door open and nobody in between."""
    layout = layout_of(fight.map.board, 0, fight.map.raised)
    return _way(layout, layout.steps(start.width, 0), start, enemies, 1, perils)


def _way(
    layout: Layout,
    steps: Steps,
    start: Space,
    enemies: list[Combatant],
    reach: int,
    perils: Squares,
    barred: Squares = 0,
    taken: Squares = 0,
) -> list[Square]:
    """A cheapest way to a free place within melee reach of an enemy, or the start of a long one."""
    reach, barred = reach if reach <= LONGEST_MELEE else 1, union(barred, perils)
    near = [enemy for enemy in enemies if distance(start, enemy.space) <= _NEAR + reach]
    way = _exactly(layout, steps, start, near, reach, barred, taken, _NEAR) if near else []
    if way:
        return way
    region = steps.region(start.square)
    enemies = [x for x in enemies if layout.near(x.space, reach, start.width) & region]
    way = _roughly(layout, steps, start, enemies, perils)
    return way or _exactly(layout, steps, start, enemies, reach, barred, taken, ANY_COST)


def _exactly(
    layout: Layout,
    steps: Steps,
    start: Space,
    enemies: list[Combatant],
    reach: int,
    barred: Squares,
    taken: Squares,
    budget: int,
) -> list[Square]:
    goal = 0
    for enemy in enemies:
        goal = union(goal, layout.near(enemy.space, reach, start.width))
    goal = without(goal, union(taken, only(start.square)))
    while goal:
        flood = steps.spread(start.square, budget, barred, goal)
        found = common(flood.layers[-1], goal)
        if not found:
            break
        for square in flood.straightest_first(found):
            if _reaches(layout, square, start.width, enemies, reach):
                return flood.path(square)
        goal ^= found
    return []


def _roughly(
    layout: Layout, steps: Steps, start: Space, enemies: list[Combatant], perils: Squares
) -> list[Square]:
    """Down the finest distance field that reaches the creature; nothing if an enemy is near.

    Enemies in one block of the map share a field, and the blocks are larger the farther off they
    are, so a few fields serve every turn of every fight. Each step leads lower in the same field,
    or into a finer one, and so never in a circle.
    """
    for budget, side in _SCALES:
        best, least = None, ANY_COST
        for enemy in enemies:
            if distance(start, enemy.space) < min(budget, least):
                field = _field(layout, steps, enemy.space, budget, side, perils)
                if field is not best and (cost := field.cost(start.square)) < least:
                    best, least = field, cost
        if best is not None:
            return best.way_back(start.square, _LEG) if least > _NEAR - side else []
    return []


def _field(
    layout: Layout, steps: Steps, enemy: Space, budget: int, side: int, perils: Squares
) -> Field:
    """From the middle of an enemy's block or, if walls keep it far from that, from its square."""
    board = layout.board
    x = min(enemy.x // side * side + side // 2, board.width - 1)
    y = min(enemy.y // side * side + side // 2, board.height - 1)
    middle = next((at for at in range(board.square(x, y), 0, -1) if has(steps.fits, at)), 0)
    field = steps.field(middle, budget, perils)
    return field if field.cost(enemy.square) <= side else steps.field(enemy.square, budget, perils)


def _reaches(
    layout: Layout, square: Square, width: int, enemies: list[Combatant], reach: int
) -> bool:
    space = layout.space(square, width)
    for enemy in enemies:
        if distance(space, enemy.space) <= reach and layout.line_of_effect(space, enemy.space):
            return True
    return False
