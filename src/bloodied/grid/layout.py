"""A board with its doors set one way, and everything that is worth remembering about it."""

from dataclasses import replace
from functools import lru_cache
from typing import Final

from bloodied.grid.board import Board, Square, Squares, each
from bloodied.grid.paths import Steps, steps_on, touching
from bloodied.grid.sight import NO_LINE, Sight
from bloodied.grid.spaces import Space

_REMEMBERED: Final = 50_000


class Layout:
    def __init__(self, board: Board, closed: Squares) -> None:
        self.board = board
        self.closed = closed
        self.stride = board.stride
        solid = board.walls | closed & ~(board.east_doors | board.south_doors)
        self.open = board.block(0, 0, board.width, board.height) & ~solid
        self._shut = replace(
            board,
            east_walls=board.east_walls | closed & board.east_doors,
            south_walls=board.south_walls | closed & board.south_doors,
        )
        self.dangerous = board.hazards | board.pits
        self.obscured = board.lightly_obscured | board.heavily_obscured | board.darkness
        self.sight = Sight(self._shut, self.open)
        self._steps: dict[tuple[int, Squares], Steps] = {}
        self._spaces: dict[tuple[Square, int], Space] = {}
        self._near: dict[tuple[int, int, int, int], Squares] = {}

    def __deepcopy__(self, memo: dict[int, object]) -> "Layout":
        return self

    def toggled(self, door: Square) -> "Layout":
        return layout_of(self.board, self.closed ^ (1 << door))

    def steps(self, width: int, difficult: Squares) -> Steps:
        """How something `width` across can move, when those squares are difficult."""
        steps = self._steps.get((width, difficult))
        if steps is None:
            if len(self._steps) >= 64:
                self._steps.clear()
            steps = steps_on(self._shut, self.open, difficult, width)
            self._steps[width, difficult] = steps
        return steps

    def space(self, square: Square, width: int = 1) -> Space:
        space = self._spaces.get((square, width))
        if space is None:
            space = Space(square, width, self.stride, self.board.space(square, width))
            self._spaces[square, width] = space
        return space

    def near(self, space: Space, distance: int, other_width: int = 1) -> Squares:
        """Where something `other_width` across is within `distance` of a space, walls aside."""
        key = (space.square, space.width, distance, other_width)
        squares = self._near.get(key)
        if squares is None:
            if len(self._near) >= _REMEMBERED:
                self._near.clear()
            margin = distance + other_width - 1
            side = space.width + distance + margin
            squares = self.board.block(space.x - margin, space.y - margin, side, side)
            self._near[key] = squares
        return squares

    def perils(self, width: int) -> Squares:
        """Where something `width` across would be on a hazard or over a pit."""
        return touching(self.dangerous, width, self.stride) if self.dangerous else 0

    def doors_beside(self, space: Space) -> Squares:
        """The doors in reach. One on an edge is reached from the squares along that edge."""
        board = self.board
        if not board.doors:
            return 0
        x, y, width = space.x, space.y, space.width
        return board.doors & (
            self.near(space, 1) & ~(board.east_doors | board.south_doors)
            | board.block(x - 1, y - 1, width + 1, width + 2) & board.east_doors
            | board.block(x - 1, y - 1, width + 2, width + 1) & board.south_doors
        )

    def blocked(self, origin: Space, target: Space, bodies: Squares = 0) -> int:
        """`Sight.blocked`, between the two squares of the spaces that see each other best."""
        if origin.width == 1 and target.width == 1:
            return self.sight.blocked(origin.square, target.square, bodies)
        fewest = NO_LINE
        for start in each(origin.squares):
            for end in each(target.squares):
                fewest = min(fewest, self.sight.blocked(start, end, bodies))
                if not fewest:
                    return 0
        return fewest

    def line_of_effect(self, origin: Space, target: Space) -> bool:
        return self.blocked(origin, target) < NO_LINE


@lru_cache(maxsize=16)
def layout_of(board: Board, closed: Squares) -> Layout:
    """Fights on one map share a layout, and with it the lines of sight worked out so far."""
    return Layout(board, closed)
