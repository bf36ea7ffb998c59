"""A board with its doors set one way, and everything that is worth remembering about it."""

from dataclasses import replace
from functools import lru_cache
from typing import Final

from mypy_extensions import i64

from bloodied.grid.board import MAX_SIDE, Board, Square, Squares, each, only, without
from bloodied.grid.memory import Memory
from bloodied.grid.paths import Steps, steps_on, touching
from bloodied.grid.relief import Price, Relief
from bloodied.grid.sight import NO_LINE, Sight
from bloodied.grid.spaces import Space
from bloodied.grid.vision import Vision

_SHAPES: Final = Memory(16)
_RADIAL: Final = Memory(8)
_DISTANCES: Final = 64
_WIDTHS: Final = 6
_RINGS_AT_A_TIME: Final = 8
# Tables are keyed by one number, which is quicker to find than a tuple. Its base is a prime, so
# that keys differ in the low bits, by which a dict places them.
_BASE: Final = 1021


class Layout:
    def __init__(self, board: Board, closed: Squares, raised: Squares = 0) -> None:
        self.board = board
        self.closed = closed
        self.raised = raised  # the walls that powers have made
        self.stride = board.stride
        solid = board.walls | raised | closed & ~(board.east_doors | board.south_doors)
        self._everywhere = board.block(0, 0, board.width, board.height)
        self._span = max(board.width, board.height)
        self.open = self._everywhere & ~solid
        self._shut = replace(
            board,
            east_walls=board.east_walls | closed & board.east_doors,
            south_walls=board.south_walls | closed & board.south_doors,
        )
        self.dangerous = board.hazards | board.pits
        self.relief = Relief(board) if board.pits or board.ledges else None
        self.water = board.water
        # Where the ground itself may do something to one who steps on or off it.
        self.eventful = self.dangerous | sum(board.ledges)
        self.rough = board.difficult | board.pits
        self.sight = Sight(self._shut, self.open)
        self._steps: dict[tuple[int, Squares], Steps] = {}
        self._usual_steps: list[Steps | None] = [None] * (2 * _WIDTHS)
        self._steep: dict[tuple[int, int, Squares], Steps] = {}
        self._spaces: dict[int, Space] = {}
        self._area = board.stride * board.height
        self._single_spaces: list[Space | None] = [None] * self._area
        self._in_line: dict[int, Squares] = {}
        self._bare: Layout | None = None
        self._vision: Vision | None = None
        self.darkness = self._everywhere if board.unlit else board.darkness
        for square, reach in board.lights:
            if self.darkness & self.near(self.space(square), reach):
                self.darkness = without(self.darkness, self.view(self.space(square), reach))
        self.obscured = board.lightly_obscured | board.heavily_obscured | self.darkness

    def __deepcopy__(self, memo: dict[int, object]) -> "Layout":
        return self

    def bare(self) -> "Layout":
        """An empty map of the same size."""
        if self._bare is None:
            self._bare = layout_of(Board(self.board.width, self.board.height), 0)
        return self._bare

    def toggled(self, door: Square) -> "Layout":
        return layout_of(self.board, self.closed ^ (1 << door), self.raised)

    def steps(self, width: int, difficult: Squares) -> Steps:
        """How something `width` across can move, when those squares are difficult."""
        if width > _WIDTHS or (difficult and difficult != self.rough):
            return self._any_steps(width, difficult)
        place = 2 * width - (1 if difficult else 2)
        steps = self._usual_steps[place]
        if steps is None:
            steps = self._usual_steps[place] = steps_on(self._shut, self.open, difficult, width)
        return steps

    def _any_steps(self, width: int, difficult: Squares) -> Steps:
        steps = self._steps.get((width, difficult))
        if steps is None:
            if len(self._steps) >= 64:
                self._steps.clear()
            steps = steps_on(self._shut, self.open, difficult, width)
            self._steps[width, difficult] = steps
        return steps

    def steep_steps(self, width: int, difficult: Squares, price: Price, tariff: int) -> Steps:
        """As `steps`, with a price on each change of height. `tariff` stands for that price."""
        if self.relief is None:
            return self.steps(width, difficult)
        steps = self._steep.get((tariff, width, difficult))
        if steps is None:
            if len(self._steep) >= 64:
                self._steep.clear()
            steps = self.relief.priced(self.steps(width, difficult), width, price)
            self._steep[tariff, width, difficult] = steps
        return steps

    def radial(self, ground: Steps, width: int, middle: Space, outward: bool, most: int) -> Steps:
        """Only the steps that each lead farther from a space, or nearer, as in a push or a charge.

        Those that are more than `most` from the space may be left out.
        """
        most = (min(most, MAX_SIDE) // _RINGS_AT_A_TIME + 1) * _RINGS_AT_A_TIME
        key = ((middle.square * _BASE + middle.width) * _BASE + most) * 2 + int(outward)
        steps = ground.radial.get(key)
        if steps is None:
            discs = [0] + [self.near(middle, distance, width) for distance in range(most)]
            rings = [without(discs[n + 1], discs[n]) for n in range(most)]
            steps = ground.through(rings if outward else rings[::-1])
            _RADIAL.keep(ground.radial, key, steps, 10 * self.open.bit_length() + 16_000)
        return steps

    def space(self, square: Square, width: int = 1) -> Space:
        if width != 1 or not 0 <= square < self._area:
            return self._any_space(square, width)
        space = self._single_spaces[square]
        if space is None:
            space = self._single_spaces[square] = self._any_space(square, 1)
        return space

    def _any_space(self, square: Square, width: int) -> Space:
        width = min(width, MAX_SIDE)
        key = square * _BASE + width
        space = self._spaces.get(key)
        if space is None:
            space = Space(square, width, self.stride, self.board.space(square, width))
            self._spaces[key] = space
        return space

    def near(self, space: Space, distance: i64, other_width: i64 = 1) -> Squares:
        """Where something `other_width` across is within `distance` of a space, walls aside."""
        if not (0 <= distance < _DISTANCES and 0 < other_width <= _WIDTHS and space.squares):
            return self._around(space, distance, other_width)
        place = distance * _WIDTHS + other_width - 1
        squares = space.nearby[place] if place < len(space.nearby) else 0
        if not squares:
            squares = self._around(space, distance, other_width)
            _SHAPES.keep_at(space.nearby, place, squares, 0, squares.bit_length())
        return squares

    def _around(self, space: Space, distance: int, other_width: int) -> Squares:
        if distance >= self._span:
            return self._everywhere
        before = distance + other_width - 1
        side = before + space.width + distance
        return self.board.block(space.x - before, space.y - before, side, side)

    def in_line(self, space: Space, distance: int, other_width: int) -> Squares:
        """Those of the places `near` a space that have a line of effect to it."""
        key = (space.square * _BASE + space.width) * _BASE + min(distance, MAX_SIDE)
        key = key * _BASE + other_width
        squares = self._in_line.get(key)
        if squares is None:
            squares = 0
            for square in each(self.near(space, distance, other_width)):
                if self.line_of_effect(self.space(square, other_width), space):
                    squares |= only(square)
            _SHAPES.keep(self._in_line, key, squares, squares.bit_length())
        return squares

    def view(self, space: Space, reach: int = MAX_SIDE) -> Squares:
        """The squares within reach that no wall hides from a space, with the walls around them."""
        if self._vision is None:
            self._vision = Vision(self._shut, without(self._everywhere, self.open), self.sight)
        squares = 0
        for square in space.parts():
            squares |= self._vision.view(square, min(reach, MAX_SIDE))
        return squares & self.near(space, reach)

    def perils(self, width: int) -> Squares:
        """Where something `width` across would be on a hazard or over a pit."""
        return touching(self.dangerous, width, self.stride) if self.dangerous else 0

    def pit_around(self, space: Space) -> Squares:
        """The whole of the pit that a space is in; nothing if any part of it is outside."""
        pits = self.board.pits
        if without(space.squares, pits):
            return 0
        return self.steps(1, 0).spread(space.square, self._area, without(self.open, pits)).squares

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
        for start in origin.parts():
            for end in target.parts():
                fewest = min(fewest, self.sight.blocked(start, end, bodies))
                if not fewest:
                    return 0
        return fewest

    def line_of_effect(self, origin: Space, target: Space) -> bool:
        return self.blocked(origin, target) < NO_LINE


_shared: Final = lru_cache(maxsize=16)(Layout)


def layout_of(board: Board, closed: Squares, raised: Squares = 0) -> Layout:
    """Fights on one map share a layout, and with it the lines of sight worked out so far."""
    return _shared(board, closed, raised)
