"""The squares that something fills, and how two such spaces lie to each other."""

from typing import Final


class Space:
    """A block of squares, `width` each way. It never changes: moving makes a new one."""

    def __init__(self, square: int, width: int, stride: int, squares: int) -> None:
        self.square = square
        self.y, self.x = divmod(square, stride)
        self.width = width
        self.squares = squares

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
    x, y = other.x - one.x, other.y - one.y
    x = x - one.width + 1 if x > 0 else -x - other.width + 1
    y = y - one.width + 1 if y > 0 else -y - other.width + 1
    most = x if x > y else y
    return most if most > 0 else 0


def opposite(one: Space, other: Space, between: Space) -> bool:
    """Whether two spaces touch opposite sides or opposite corners of a third."""
    for x in range(-1, 2):
        for y in range(-1, 2):
            if (x or y) and _faces(one, between, x, y) and _faces(other, between, -x, -y):
                return True
    return False


def _faces(space: Space, of: Space, x: int, y: int) -> bool:
    """Whether a space touches the side or corner of another that lies that way from its middle."""
    return _in_band(space.x - of.x, space.width, of.width, x) and _in_band(
        space.y - of.y, space.width, of.width, y
    )


def _in_band(start: int, length: int, width: int, band: int) -> bool:
    """Whether a span meets the row before a block (-1), the block (0) or the row after it (1)."""
    least = -1 if band < 0 else width if band else 0
    most = least if band else width - 1
    return start <= most and start + length > least
