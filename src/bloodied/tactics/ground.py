"""Where a creature could stand, and which of those places it would rather."""

from functools import lru_cache
from typing import Final

from mypy_extensions import mypyc_attr

from bloodied.grid.board import Square, Squares, first, has, only, union, without
from bloodied.grid.paths import Reach, touching
from bloodied.grid.sight import NO_LINE
from bloodied.grid.spaces import Space, distance, opposite
from bloodied.model.states import React
from bloodied.referee.preview import estimates
from bloodied.referee.queries import heights, modifiers, routes, things
from bloodied.tactics.approach import LONGEST_MELEE
from bloodied.tactics.knowledge import Figure, View

NO_SQUARE: Final = -1
_TRIES: Final = 6  # places tried for a clear line before a target is given up


@mypyc_attr(free_list_len=1)
class Ground:
    """Sets of places: `here`, those that a shift reaches, and those that a walk does."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.here: Squares = view.layout.space(view.space.square).squares
        self.shifts: Squares = 0
        self.gait = ""  # how it would walk, if it thinks of that
        self.flood: Reach | None = None  # of that walk, once `places` has needed it
        self.farthest = 0  # no place is more squares away than this
        self._places: Squares = self.here
        self._speed = 0
        self._is_bold = False
        fight = view.fight
        self.snares = things.snares(fight, view.who, view.space.width) if fight.things else 0
        self.unsafe = _unsafe(view) | self.snares

    def add(self, places: Squares) -> None:
        self._places = union(self._places, places)

    def add_shifts(self) -> None:
        self.farthest = max(self.farthest, 1)
        self.shifts = without(self._spread(1, "shift", 0)[1], self.here)
        self.add(self.shifts)

    def add_walks(self, mode: str, boldly: bool) -> None:
        """Only the bold walk on past an enemy."""
        view = self.view
        self.gait, self._is_bold = mode, boldly
        self._speed = modifiers.speed(view.fight, view.who.mount or view.who, mode)
        self.farthest = max(self.farthest, self._speed)

    def places(self) -> Squares:
        if self.gait and self.flood is None:
            halts = 0 if self._is_bold else self.view.threatened()
            self.flood, ends = self._spread(self._speed, self.gait, halts)
            self.add(ends)
        return self._places

    def _spread(self, budget: int, mode: str, halts: Squares) -> tuple[Reach, Squares]:
        """A flood, and where in it the creature can stop."""
        view = self.view
        mover, width = view.who.mount or view.who, view.space.width
        barred, taken = routes.obstacles(view.fight, mover, width, mode, (), None, budget)
        steps = routes.footing(view.fight, mover, width, mode)
        barred = union(barred, heights.perils(view.fight, mover, width) | self.snares)
        flood = steps.spread(view.space.square, budget, barred, 0, halts)
        return flood, without(flood.squares, taken)

    def around(self, figure: Figure, reach: int) -> Squares:
        view, space = self.view, figure.who.space
        if self.gait or self._places != self.here:
            places = view.layout.near(space, reach, view.space.width) & self.places()
        else:
            places = self.here if distance(view.space, space) <= reach else 0
        if view.layout.relief is not None and reach <= LONGEST_MELEE:
            places &= heights.level_with(view.fight, view.who, figure.who, reach)
        return places

    def is_free(self, square: Square) -> bool:
        """Whether getting there provokes nobody who is beside it now."""
        view = self.view
        return not view.engaged or square == view.space.square or has(self.shifts, square)

    def best_of(self, places: Squares, shy: bool) -> Squares:
        """Those of some places that are safest. The shy also keep clear of enemies."""
        view = self.view
        if not places or places == self.here:
            return places
        if view.engaged:
            places = places & union(self.here, self.shifts) or places
        places = without(places, self.unsafe) or places
        return without(places, view.threatened()) or places if shy else places

    def nearest(self, places: Squares) -> Square:
        if places == self.here or places & self.here:
            return self.view.space.square
        return first(self.flood.nearest(places) or places if self.flood else places)

    def spot(self, places: Squares, shy: bool, target: Space) -> Square:
        """Of the best places, the nearest with no wall in the way or else with a line of effect."""
        layout, width = self.view.layout, self.view.space.width
        places, fallback = self.best_of(places, shy), NO_SQUARE
        for _ in range(_TRIES):
            if not places:
                break
            square = self.nearest(places)
            blocked = layout.blocked(layout.space(square, width), target)
            if not blocked:
                return square
            if blocked < NO_LINE and fallback == NO_SQUARE:
                fallback = square
            # Its neighbours are likely to be behind the same wall.
            others = without(places, layout.near(layout.space(square), 1))
            places = others or places ^ only(square)
        return fallback


def flanking_places(view: View, foe: Figure) -> Squares:
    """Where the creature would flank an enemy with an ally who is beside it now."""
    space, layout = foe.who.space, view.layout
    places = 0
    for friend in view.friends:
        ally = friend.who
        if estimates.provokes(ally, space):
            x, y = ally.space.x - space.x, ally.space.y - space.y
            for across, down in _opposites(x, y, ally.space.width, space.width, view.space.width):
                if space.x + across >= 0 and space.y + down >= 0:
                    places = union(places, only(space.square + down * layout.stride + across))
    return places


@lru_cache(maxsize=1024)
def _opposites(x: int, y: int, ally: int, foe: int, own: int) -> list[tuple[int, int]]:
    """Steps from a foe's square to the places opposite an ally, for those three widths."""
    side, middle = 64, 16

    def space(across: int, down: int, width: int) -> Space:
        return Space((middle + down) * side + middle + across, width, side, 0)

    between, span = space(0, 0, foe), range(-own, foe + 1)
    return [
        (across, down)
        for down in span
        for across in span
        if distance(space(across, down, own), between) == 1
        and opposite(space(across, down, own), space(x, y, ally), between)
    ]


def _unsafe(view: View) -> Squares:
    """The places in an enemy's zone that does something, or in anyone's that catches allies."""
    squares = 0
    for effect in view.fight.effects:
        if effect.area and effect.source.thing is None:
            hostile = effect.source.side != view.who.side
            for state in effect.states:
                actor = state.on[0].actor if isinstance(state, React) else None
                if actor and actor.side in ("any", "enemy" if hostile else "ally"):
                    squares |= effect.area if hostile or actor.side == "any" else 0
    return touching(squares, view.space.width, view.layout.stride) if squares else 0
