"""The squares that something fills, and how two such spaces lie to each other."""

from typing import Final

from mypy_extensions import i64

from bloodied.grid.board import each


class Space:
    """A block of squares, `width` each way. It never changes: moving makes a new one."""

    def __init__(self, square: int, width: int, stride: int, squares: int) -> None:
        self.square = square
        self.y, self.x = divmod(square, stride)
        self.width = width
        self.squares = squares
        self._parts: list[int] = []
        self.nearby: list[int] = []  # kept by `Layout.near`
        # Its edges again, as the machine's own integers, for the commonest sums of all.
        self.left: i64 = self.x
        self.top: i64 = self.y
        self.right: i64 = self.x + width - 1
        self.bottom: i64 = self.y + width - 1

    def parts(self) -> list[int]:
        if not self._parts:
            self._parts = each(self.squares) or [self.square]
        return self._parts

    def __deepcopy__(self, memo: dict[int, object]) -> "Space":
        return self

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Space) and self.squares == other.squares

    def __hash__(self) -> int:
        return hash(self.squares)


NOWHERE: Final = Space(0, 1, 1, 0)


def gap(origin: Space, other: Space) -> tuple[int, int]:
    """The step from the origin's nearest square to the other's: 0 where their spans overlap."""
    x, y = other.x - origin.x, other.y - origin.y
    return (
        max(x - origin.width + 1, 0) if x > 0 else min(x + other.width - 1, 0),
        max(y - origin.width + 1, 0) if y > 0 else min(y + other.width - 1, 0),
    )


def distance(one: Space, other: Space) -> int:
    """In squares, a diagonal counting as one. Adjacent spaces are 1 apart."""
    across = other.left - one.right if other.left > one.left else one.left - other.right
    down = other.top - one.bottom if other.top > one.top else one.top - other.bottom
    most = across if across > down else down
    if most < 0:
        return 0
    return most


def lies_between(space: Space, one: Space, other: Space) -> bool:
    """Whether it has a square in the smallest rectangle that holds two others."""
    return (
        space.right >= min(one.left, other.left)
        and space.left <= max(one.right, other.right)
        and space.bottom >= min(one.top, other.top)
        and space.top <= max(one.bottom, other.bottom)
    )


def opposite(one: Space, other: Space, between: Space) -> bool:
    """Whether two spaces touch opposite sides or opposite corners of a third."""
    for x in range(-1, 2):
        for y in range(-1, 2):
            if (x or y) and _faces(one, between, x, y) and _faces(other, between, -x, -y):
                return True
    return False


def _faces(space: Space, of: Space, x: i64, y: i64) -> bool:
    """Whether a space touches the side or corner of another that lies that way from its middle."""
    across = _in_band(space.left, space.right, of.left, of.right, x)
    return across and _in_band(space.top, space.bottom, of.top, of.bottom, y)


def _in_band(start: i64, end: i64, least: i64, most: i64, band: i64) -> bool:
    """Whether a span meets the row before a block (-1), the block (0) or the row after it (1)."""
    if band:
        least = most = least - 1 if band < 0 else most + 1
    return start <= most and end >= least
