"""Lines between the corners of squares, and what blocks them.

A line that only grazes an edge or a corner is clear. One that runs between two blocking squares is
not, and the edge of the map blocks like a wall.
"""

from functools import lru_cache
from typing import Final

from mypy_extensions import i64

from bloodied.grid.board import Board, Squares, has, only
from bloodied.grid.memory import Memory

Cell = tuple[i64, i64]

NO_LINE: Final = 5  # beyond four blocked lines: there is no line of effect at all
CORNERS: Final = ((0, 0), (1, 0), (0, 1), (1, 1))
_OPEN: Final = ord("1")
_ALL_CORNERS: Final = 0b1111
_LINES: Final = Memory(32)


def _crossed(dx: i64, dy: i64, cell: Cell) -> Cell:
    """The next cell whose inside a line crosses on its way from the point (0, 0) to (dx, dy)."""
    x, y = cell
    lead = (x + 1 if dx > 0 else -x) * abs(dy) - (y + 1 if dy > 0 else -y) * abs(dx)
    if lead <= 0:
        x += 1 if dx > 0 else -1
    if lead >= 0:
        y += 1 if dy > 0 else -1
    return x, y


def _corner(cell: Cell, number: i64) -> Cell:
    """In the order of `CORNERS`."""
    return cell[0] + (number & 1), cell[1] + (number >> 1)


def _sign(number: i64) -> i64:
    return 1 if number > 0 else -1 if number else 0


def _first_crossed(dx: i64, dy: i64) -> Cell:
    return 0 if dx > 0 else -1, 0 if dy > 0 else -1


@lru_cache(maxsize=4096)
def _shadows(dx: int, dy: int, stride: int) -> tuple[Squares, ...]:
    """For each corner of a square, the squares that its four lines to another square cross.

    They are placed as if the rectangle that holds both squares began at a1.
    """
    left, top = max(-dx, 0), max(-dy, 0)
    shadows = []
    for from_x, from_y in CORNERS:
        shadow = 0
        for to_x, to_y in CORNERS:
            across, down = dx + to_x - from_x, dy + to_y - from_y
            x, y = _first_crossed(across, down)
            while min(across, 0) <= x < max(across, 0) and min(down, 0) <= y < max(down, 0):
                shadow |= only((top + from_y + y) * stride + left + from_x + x)
                x, y = _crossed(across, down, (x, y))
        shadows.append(shadow)
    return tuple(shadows)


class Sight:
    def __init__(self, board: Board, open_squares: Squares) -> None:
        self._board = board
        self._stride: i64 = board.stride
        self._thin = board.east_walls | board.south_walls
        self._obstacles = board.block(0, 0, board.width, board.height) & ~open_squares | self._thin
        self._open_cells = f"{open_squares:0{board.stride * board.height}b}"[::-1].encode()
        # By origin, a byte for each target: the clear corners, one to a bit, and above them the
        # fewest lines blocked. 0 has yet to be worked out.
        self._known: list[bytearray | None] = []

    def blocked(self, origin: i64, target: i64, bodies: Squares = 0) -> int:
        """How many of the four lines from the origin's best corner are blocked, or `NO_LINE`.

        `bodies` are creatures in the way. They never block more than one line between them.
        """
        targets = self._known[origin] if 0 <= origin < len(self._known) else None
        if targets is None:
            targets = bytearray(len(self._open_cells))
            _LINES.keep_at(self._known, origin, targets, None, 8 * len(targets))
        known = targets[target] if 0 <= target < len(targets) else NO_LINE << 4
        if not known:
            fewest, clear_corners = self._work_out(origin, target)
            known = targets[target] = fewest << 4 | clear_corners
        fewest = known >> 4
        if fewest or not bodies:
            return fewest
        from_y, from_x = origin // self._stride, origin % self._stride
        to_y, to_x = target // self._stride, target % self._stride
        bodies >>= int(min(from_y, to_y) * self._stride + min(from_x, to_x))
        shadows = _shadows(to_x - from_x, to_y - from_y, self._stride)
        for corner in range(4):
            if known >> corner & 1 and not shadows[corner] & bodies:
                return 0
        return 1

    def _work_out(self, origin: i64, target: i64) -> tuple[int, int]:
        """The fewest lines that walls block, and the corners from which they block none."""
        from_y, from_x = origin // self._stride, origin % self._stride
        to_y, to_x = target // self._stride, target % self._stride
        left, top = min(from_x, to_x), min(from_y, to_y)
        between = self._board.block(left, top, abs(to_x - from_x) + 1, abs(to_y - from_y) + 1)
        if not between & self._obstacles:
            return 0, _ALL_CORNERS
        home, goal = (from_x, from_y), (to_x, to_y)
        fewest, clear_corners = 4, 0
        for corner in range(4):
            count = 0
            for end in range(4):
                count += int(not self._clear(home, _corner(home, corner), goal, _corner(goal, end)))
                if count and count >= fewest:  # this corner is neither clear nor the best
                    break
            fewest = min(fewest, count)
            clear_corners |= int(not count) << corner
        if fewest == 4 and not any(self._finds_middle(home, n, goal) for n in range(4)):
            return NO_LINE, 0
        return fewest, clear_corners

    def _clear(self, home: Cell, start: Cell, goal: Cell, end: Cell) -> bool:
        """Whether the line is clear from a corner of the cell `home` to one of the cell `goal`."""
        dx, dy = end[0] - start[0], end[1] - start[1]
        if dx and dy:
            last = (end[0] - 1 if dx > 0 else end[0], end[1] - 1 if dy > 0 else end[1])
            return self._passes(home, start, dx, dy, last) and self.joined_at(end, last, goal)
        # Along a grid line it has a cell on either side, and may change sides at any corner.
        corner = start
        one = other = home  # the cells that it can be beside so far
        while corner != end:
            x, y = corner
            ahead = (x + _sign(dx), y + _sign(dy))
            left, top = min(x, ahead[0]), min(y, ahead[1])
            near, far = (left, top), (left, top - 1) if dx else (left - 1, top)
            is_near = self.joined_at(corner, one, near) or self.joined_at(corner, other, near)
            is_far = self.joined_at(corner, one, far) or self.joined_at(corner, other, far)
            if not (is_near or is_far):
                return False
            corner, one, other = ahead, near if is_near else far, far if is_far else near
        return self.joined_at(end, one, goal) or self.joined_at(end, other, goal)

    def _finds_middle(self, home: Cell, corner: int, goal: Cell) -> bool:
        """Whether a line reaches the middle of `goal`, as through a slit that hides its corners."""
        start = _corner(home, corner)
        dx, dy = 2 * (goal[0] - start[0]) + 1, 2 * (goal[1] - start[1]) + 1
        return self._passes(home, start, dx, dy, goal)

    def _passes(self, home: Cell, start: Cell, dx: i64, dy: i64, until: Cell) -> bool:
        """Whether a line from a corner of `home`, going that way, gets into the cell `until`."""
        x, y = _first_crossed(dx, dy)
        cell = (start[0] + x, start[1] + y)
        is_clear = self.joined_at(start, home, cell)
        while is_clear and cell != until:
            x, y = _crossed(dx, dy, (x, y))
            last, cell = cell, (start[0] + x, start[1] + y)
            if last[0] == cell[0] or last[1] == cell[1]:
                is_clear = self._joined(last, cell)
            else:
                corner = (max(last[0], cell[0]), max(last[1], cell[1]))
                is_clear = self.joined_at(corner, last, cell)
        return is_clear

    def joined_at(self, corner: Cell, one: Cell, other: Cell) -> bool:
        """Whether two of the four cells at a corner are joined, one way round it or the other."""
        if one == other:
            return self._is_open(one)
        if one[0] != other[0] and one[1] != other[1]:
            return self._by_way_of(one, (one[0], other[1]), other) or self._by_way_of(
                one, (other[0], one[1]), other
            )
        if self._joined(one, other):
            return True
        # The long way round the end of a thin wall, through the two cells across the corner.
        across = 2 * (corner[0] - one[0]) - 1 if one[0] == other[0] else 0
        down = 0 if across else 2 * (corner[1] - one[1]) - 1
        second, third = (one[0] + across, one[1] + down), (other[0] + across, other[1] + down)
        return self._joined(one, second) and self._by_way_of(second, third, other)

    def _by_way_of(self, one: Cell, between: Cell, other: Cell) -> bool:
        return self._joined(one, between) and self._joined(between, other)

    def _joined(self, one: Cell, other: Cell) -> bool:
        """Whether two cells that share an edge are both open, with no thin wall between."""
        if not (self._is_open(one) and self._is_open(other)):
            return False
        if not self._thin:
            return True
        x, y = min(one[0], other[0]), min(one[1], other[1])
        walls = self._board.east_walls if one[1] == other[1] else self._board.south_walls
        return not has(walls, y * self._stride + x)

    def _is_open(self, cell: Cell) -> bool:
        x, y = cell
        square = y * self._stride + x
        return x >= 0 and 0 <= square < len(self._open_cells) and self._open_cells[square] == _OPEN
