"""Finding the way to the nearest enemy."""

from typing import Final

from bloodied.grid.board import Square, Squares, each, has, only, union, without
from bloodied.grid.layout import Layout, layout_of
from bloodied.grid.paths import Steps
from bloodied.grid.spaces import Space, distance
from bloodied.referee.queries import heights
from bloodied.referee.queries.routes import Route
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight

_ANY_DISTANCE: Final = 1_000_000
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
    barred, taken = route.obstacles()
    barred = union(barred, route.perils)
    taken = union(taken, _out_of_level(fight, fight[route.mover], enemies, reach))
    way = _way(layout, steps, start, enemies, reach, union(barred, route.snares), taken)
    if not way and route.snares:  # the only way is over a trap
        way = _way(layout, steps, start, enemies, reach, barred, taken)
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
    if _way(layout, layout.steps(start.width, 0), start, enemies, 1, perils, 0):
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
    return _way(layout, layout.steps(start.width, 0), start, enemies, 1, perils, 0)


def _way(
    layout: Layout,
    steps: Steps,
    start: Space,
    enemies: list[Combatant],
    reach: int,
    barred: Squares,
    taken: Squares,
) -> list[Square]:
    """A cheapest way to a free place within melee reach of an enemy."""
    width, reach = start.width, reach if reach <= LONGEST_MELEE else 1
    goal = 0
    for enemy in enemies:
        goal |= layout.near(enemy.space, reach, width)
    goal = without(goal, union(taken, only(start.square)))
    while goal:
        flood = steps.spread(start.square, _ANY_DISTANCE, barred, goal)
        found = flood.layers[-1] & goal
        if not found:
            break
        for square in flood.straightest_first(found):
            if _reaches(layout, square, width, enemies, reach):
                return flood.path(square)
        goal ^= found
    return []


def _reaches(
    layout: Layout, square: Square, width: int, enemies: list[Combatant], reach: int
) -> bool:
    space = layout.space(square, width)
    for enemy in enemies:
        if distance(space, enemy.space) <= reach and layout.line_of_effect(space, enemy.space):
            return True
    return False
