"""The map: its squares, walls, doors and terrain.

A square is one integer, and a set of squares is the bits of another, so that moving a whole set
one step is a shift. Each row ends in a spare column, which keeps a shift from wrapping round.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Final

Square = int
Squares = int

MAX_SIDE: Final = 200
HEIGHTS: Final = "123456789"
PIT_DEPTH: Final = 2

LEGEND: Final = {
    ".": "floor",
    "#": "wall",
    "~": "difficult",
    "+": "closed door",
    "/": "open door",
    "^": "hazard",
    "o": "pit",
    ":": "lightly obscured",
    "%": "heavily obscured",
    "*": "darkness",
    "=": "deep water",
} | dict.fromkeys(HEIGHTS, "ledge")

_LISTED: Final = 4096  # so many squares have their sets made beforehand
_ONLY: Final = [1 << square for square in range(_LISTED)]
_NAME: Final = re.compile(r"([a-z]{1,3})\s*0*(\d{1,4})")


class DrawingError(ValueError):
    """A drawing that is not a map. `row` counts from 0."""

    def __init__(self, row: int, message: str) -> None:
        super().__init__(message)
        self.row = row


def only(square: Square) -> Squares:
    return _ONLY[square] if 0 <= square < _LISTED else 1 << square


def has(squares: Squares, square: Square) -> bool:
    if not squares:
        return False
    return bool(squares & _ONLY[square] if 0 <= square < _LISTED else squares >> square & 1)


def each(squares: Squares) -> list[Square]:
    """The squares of a set, in reading order."""
    found = []
    while squares:
        last = squares.bit_length() - 1
        found.append(last)
        squares ^= only(last)
    found.reverse()
    return found


def union(squares: Squares, others: Squares) -> Squares:
    """The same as `squares | others`, which copies one set even if the other is empty."""
    return squares | others if squares and others else squares or others


def common(squares: Squares, others: Squares) -> Squares:
    """The same as `squares & others`, and quicker if either is empty."""
    return squares & others if squares and others else 0


def without(squares: Squares, others: Squares) -> Squares:
    """The same as `squares & ~others`, which is slower for the negative number in it."""
    shared = common(squares, others)
    return squares ^ shared if shared else squares


def first(squares: Squares) -> Square:
    return (squares ^ (squares - 1)).bit_length() - 1 if squares else -1


def column_name(x: int) -> str:
    """a to z, then aa, ab and so on."""
    letter = chr(ord("a") + x % 26)
    return letter if x < 26 else column_name(x // 26 - 1) + letter


@dataclass(frozen=True)
class Board:
    width: int
    height: int
    walls: Squares = 0
    # Thin walls, which lie on a square's edge.
    east_walls: Squares = 0
    south_walls: Squares = 0
    doors: Squares = 0
    closed: Squares = 0  # the doors that are shut at the start
    # Of `doors`, those that lie on their square's edge. Shut, they are thin walls.
    east_doors: Squares = 0
    south_doors: Squares = 0
    difficult: Squares = 0
    hazards: Squares = 0
    pits: Squares = 0
    lightly_obscured: Squares = 0
    heavily_obscured: Squares = 0
    darkness: Squares = 0
    water: Squares = 0
    ledges: tuple[Squares, ...] = ()  # those 1 square high, then 2, and so on to the highest
    pit_depth: int = PIT_DEPTH
    # Windows lie on a square's edge. They stop movement, and no line.
    east_windows: Squares = 0
    south_windows: Squares = 0
    unlit: bool = False  # all of it is in darkness
    lights: tuple[tuple[Square, int], ...] = ()  # each lifts darkness for so many squares around

    @staticmethod
    def from_drawing(drawing: str) -> Board:
        """Read one character a square, by `LEGEND`. Spaces and empty rows do not count."""
        rows = [(n, "".join(row.split())) for n, row in enumerate(drawing.lower().splitlines())]
        rows = [(n, row) for n, row in rows if row]
        if not rows:
            raise DrawingError(0, "the map has no squares")
        width = len(rows[0][1])
        if max(width, len(rows)) > MAX_SIDE:
            raise DrawingError(0, f"a map can be at most {MAX_SIDE} squares each way")
        drawn = dict.fromkeys(LEGEND, 0)
        for y, (n, row) in enumerate(rows):
            if len(row) != width:
                raise DrawingError(n, f"map row {y + 1} has {len(row)} squares; row 1 has {width}")
            for x, symbol in enumerate(row):
                if symbol not in LEGEND:
                    keys = [f"{key} {what}" for key, what in LEGEND.items() if key not in HEIGHTS]
                    legend = ", ".join([*keys, "1 to 9 ledge"])
                    raise DrawingError(n, f"{symbol!r} is not a map symbol. Use: {legend}")
                drawn[symbol] |= 1 << (y * (width + 1) + x)
        ledges = [drawn[height] for height in HEIGHTS]
        while ledges and not ledges[-1]:
            ledges.pop()
        return Board(
            width,
            len(rows),
            walls=drawn["#"],
            doors=drawn["+"] | drawn["/"],
            closed=drawn["+"],
            difficult=drawn["~"],
            hazards=drawn["^"],
            pits=drawn["o"],
            lightly_obscured=drawn[":"],
            heavily_obscured=drawn["%"],
            darkness=drawn["*"],
            water=drawn["="],
            ledges=tuple(ledges),
        )

    @property
    def stride(self) -> int:
        return self.width + 1

    def symbol(self, square: Square, closed: Squares) -> str:
        """The square's character in a drawing, with those doors shut."""
        layers = {
            "#": self.walls,
            "+": closed,
            "/": self.doors,
            "~": self.difficult,
            "^": self.hazards,
            "o": self.pits,
            ":": self.lightly_obscured,
            "%": self.heavily_obscured,
            "*": self.darkness,
            "=": self.water,
        } | {HEIGHTS[n]: ledge for n, ledge in enumerate(self.ledges)}
        return next((symbol for symbol, layer in layers.items() if layer >> square & 1), ".")

    def square(self, x: int, y: int) -> Square:
        return y * self.stride + x

    def name(self, square: Square) -> str:
        y, x = divmod(square, self.stride)
        return f"{column_name(x)}{y + 1}"

    def named(self, name: str) -> Square | None:
        """The square called "c2" or "C2", if the map has it."""
        found = _NAME.fullmatch(name.strip().lower())
        if not found:
            return None
        x = 0
        for letter in found[1]:
            x = x * 26 + ord(letter) - ord("a") + 1
        y = int(found[2])
        return self.square(x - 1, y - 1) if x <= self.width and 1 <= y <= self.height else None

    def extent(self) -> str:
        return f"a1 to {self.name(self.square(self.width - 1, self.height - 1))}"

    def extent_of(self, squares: Squares) -> str:
        """Some squares as an encounter file would give them: "b2", "b2:d4" or "b2, c3"."""
        places = each(squares)
        (top, left), (bottom, right) = [divmod(places[n], self.stride) for n in (0, -1)]
        if len(places) > 1 and squares == self.block(left, top, right - left + 1, bottom - top + 1):
            return f"{self.name(places[0])}:{self.name(places[-1])}"
        return ", ".join([self.name(square) for square in places])

    def block(self, x: int, y: int, width: int, height: int) -> Squares:
        """The part of a rectangle that is on the map."""
        left, right = max(x, 0), min(x + width, self.width)
        top, bottom = max(y, 0), min(y + height, self.height)
        if left >= right or top >= bottom:
            return 0
        squares, rows = (1 << (right - left)) - 1, 1
        while more := min(rows, bottom - top - rows):  # the rows are doubled until there are enough
            squares |= squares << (more * self.stride)
            rows += more
        return squares << self.square(left, top)

    def rectangle(self, corners: list[Square]) -> Squares:
        """The smallest that holds them all."""
        rows, columns = [at // self.stride for at in corners], [at % self.stride for at in corners]
        x, y = min(columns), min(rows)
        return self.block(x, y, max(columns) - x + 1, max(rows) - y + 1)

    def rows(self, squares: Squares) -> list[int]:
        """For each row, its columns that are among some squares, as bits."""
        whole = (1 << self.width) - 1
        return [squares >> (y * self.stride) & whole for y in range(self.height)]

    def space(self, square: Square, width: int) -> Squares:
        """The squares on the map of something `width` across, with its top left here."""
        y, x = divmod(square, self.stride)
        return self.block(x, y, width, width)
