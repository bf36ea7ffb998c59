"""A player's move. Its way is found on the map as the party knows it, and taken on the true one."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import reduce
from itertools import takewhile
from operator import or_

from bloodied.grid.board import Square, Squares, without
from bloodied.grid.paths import touching
from bloodied.model.errors import Refused
from bloodied.referee.answers import Go
from bloodied.referee.events import UNSEEN_OBSTACLE
from bloodied.referee.queries import routes, things
from bloodied.referee.queries.routes import Route
from bloodied.referee.state.combatant import Combatant
from bloodied.table.sight import Sight


def _unknown(sight: Sight, route: Route) -> Squares:
    """The places where the mover would be on ground that has not been seen."""
    board = sight.fight.map.board
    unseen = without(board.block(0, 0, board.width, board.height), sight.charted)
    return touching(unseen, route.start.width, board.stride)


@contextmanager
def as_known(sight: Sight, route: Route) -> Iterator[None]:
    """Meanwhile the referee's waiting route shows no trace of what the seat has not seen.

    A free move can be tried across unseen ground. Any other keeps to what has been seen.
    """
    if sight.is_gm:
        yield
        return
    fight, width = sight.fight, route.start.width

    def around(creatures: list[Combatant]) -> Squares:
        return touching(
            reduce(or_, [x.space.squares for x in creatures], 0), width, fight.map.stride
        )

    was = route.barred, route.taken, route.ground, route.steps, route.perils, route.snares
    others = [who for who in sight.creatures if who.present and who.name != route.mover]
    holes = without(around(sight.unseen), around(others))
    route.barred, route.taken = without(route.barred, holes), without(route.taken, holes)
    with sight.looking():
        unknown = _unknown(sight, route)
        route.perils = without(route.perils, unknown)
        route.snares = route.snares and things.snares(fight, route.who, width)
        is_free = not (route.required or route.mode in (*routes.FORCED, "teleport"))
        if is_free and route.steps is route.ground:
            route.ground = route.steps = routes.footing(
                fight, fight[route.mover], width, route.mode
            )
        else:
            route.barred |= without(unknown, sum(1 << square for square in {*route.usual}))
            route.taken |= route.barred
        try:
            yield
        finally:
            route.barred, route.taken, route.ground, route.steps, route.perils, route.snares = was


def way_to(sight: Sight, route: Route, to: Square) -> list[Square]:
    """By known ground if that will do."""
    barred = route.barred
    if route.mode == "teleport":
        sight.require_charted(to)
    elif unknown := _unknown(sight, route):
        with suppress(Refused):
            route.barred |= unknown
            try:
                return route.accept(Go(to=to))
            finally:
                route.barred = barred
    return route.accept(Go(to=to))


def go(sight: Sight, to: Square, *, chosen: bool) -> None:
    """Answer the waiting route. A move that meets something unseen is spent, and stops short."""
    game, route = sight.game, sight.game.decision
    answer, is_short = Go(to=to), False
    if isinstance(route, Route) and not sight.is_gm:
        with as_known(sight, route):
            path = way_to(sight, route, to)
        surprises = 0 if route.aloft else route.perils & _unknown(sight, route)
        clear = list(takewhile(lambda square: not surprises >> square & 1, path))
        while clear and not route.allows(Go(tuple(clear))):
            clear.pop()
        if clear or not route.required:
            answer, is_short = Go(tuple(clear)), clear != path
    if chosen:
        game.choose(answer)
    else:
        game.chronicle.answer(answer)
    if is_short and isinstance(route, Route):
        text = f"{route.mover} is stopped: {UNSEEN_OBSTACLE}."
        game.chronicle.remark(text, sight.words(text), "movement")
        game.chronicle.moves[-1].reveals = True
