"""Where something can step, how far it can get, and by which way.

Something wider than one square is placed by its top left square throughout.
"""

from bloodied.grid.board import Board, Square, Squares, each

# One direction: the change of square, and the squares from which that step costs 1 and 2.
Direction = tuple[int, Squares, Squares]


def _back(squares: Squares, offset: int) -> Squares:
    """The squares from which a step of `offset` lands in the set."""
    return squares >> offset if offset >= 0 else squares << -offset


def touching(squares: Squares, width: int, stride: int) -> Squares:
    """The places where something `width` across covers any of the squares."""
    if width == 1:
        return squares
    places = 0
    for y in range(width):
        for x in range(width):
            places |= squares >> (y * stride + x)
    return places


class Steps:
    """The single steps that walls and terrain allow to something of one width."""

    def __init__(self, stride: int, fits: Squares, directions: list[Direction]) -> None:
        self.stride = stride
        self.fits = fits
        self.directions = directions
        self._by_offset = {offset: (easy, hard) for offset, easy, hard in directions}
        self._into: dict[Square, list[tuple[Square, int]]] = {}
        self._hard = 0
        for _, _, hard in directions:
            self._hard |= hard

    def cost(self, origin: Square, to: Square) -> int:
        """1, or 2 into difficult terrain; 0 if there is no such step."""
        easy, hard = self._by_offset.get(to - origin, (0, 0))
        return 1 if easy >> origin & 1 else 2 if hard >> origin & 1 else 0

    def into(self, to: Square) -> list[tuple[Square, int]]:
        """The squares from which one step leads here, each with its cost."""
        known = self._into.get(to)
        if known is None:
            origins = [to - offset for offset in self._by_offset if to >= offset]
            costs = [(origin, self.cost(origin, to)) for origin in origins]
            known = self._into[to] = [pair for pair in costs if pair[1]]
        return known

    def through(self, rings: list[Squares]) -> "Steps":
        """Only the steps that lead from one ring to the next, as a push or a charge must."""
        directions = []
        for offset, easy, hard in self.directions:
            onward = 0
            for n in range(len(rings) - 1):
                onward |= rings[n] & _back(rings[n + 1], offset)
            directions.append((offset, easy & onward, hard & onward))
        return Steps(self.stride, self.fits, directions)

    def spread(
        self, start: Square, budget: int, barred: Squares, goal: Squares = 0, halts: Squares = 0
    ) -> "Reach":
        """Every place within `budget`, stopping early at the cost that first reaches `goal`.

        A place in `halts` is entered, but not gone on from.
        """
        front = 1 << start
        layers = [front]
        unseen = self.fits & ~barred & ~front
        late = 0  # entered through difficult terrain, and so one layer further on
        while len(layers) <= budget and (front or late) and not front & goal:
            entered, late = late, 0
            for offset, easy, _ in self.directions:
                entered |= (front & easy) << offset if offset > 0 else (front & easy) >> -offset
            if front & self._hard:
                for offset, _, hard in self.directions:
                    late |= (front & hard) << offset if offset > 0 else (front & hard) >> -offset
            front = entered & unseen
            unseen ^= front
            layers.append(front)
            if halts:
                front &= ~halts
        return Reach(self, start, layers)


class Reach:
    """The places that a flood reached; `layers[n]` are those that cost n."""

    def __init__(self, steps: Steps, start: Square, layers: list[Squares]) -> None:
        self.steps = steps
        self.start = start
        self.layers = layers

    def squares(self) -> Squares:
        return sum(self.layers)

    def straightest_first(self, squares: Squares) -> list[Square]:
        """Some places, by how far they are from the start as the crow flies."""
        stride = self.steps.stride
        y, x = divmod(self.start, stride)
        return sorted(each(squares), key=lambda s: (s % stride - x) ** 2 + (s // stride - y) ** 2)

    def path(self, to: Square, shunned: Squares = 0) -> list[Square]:
        """A cheapest way to a reached place: clear of `shunned` where it can be, and straight."""
        layers, stride = self.layers, self.steps.stride
        start_y, start_x = divmod(self.start, stride)
        cost = 0
        while not layers[cost] >> to & 1:
            cost += 1
        path = []
        while cost:
            path.append(to)
            best: tuple[int, int, int, int] | None = None
            for before, paid in self.steps.into(to):
                if paid > cost or not layers[cost - paid] >> before & 1:
                    continue
                y, x = before // stride - start_y, before % stride - start_x
                way = (shunned >> before & 1, x * x + y * y, to - before, paid)
                if best is None or way < best:
                    best = way
            assert best is not None
            to, cost = to - best[2], cost - best[3]
        path.reverse()
        return path


def steps_on(board: Board, open_squares: Squares, difficult: Squares, width: int) -> Steps:
    stride = board.stride
    east = open_squares & _back(open_squares, 1) & ~board.east_walls
    south = open_squares & _back(open_squares, stride) & ~board.south_walls
    single = {1: east, -1: east << 1, stride: south, -stride: south << stride}
    for across in (1, -1):
        for down in (stride, -stride):
            # A diagonal cannot cut a corner, so both ways round it must be open.
            one_way = single[across] & _back(single[down], across)
            single[across + down] = one_way & single[down] & _back(single[across], down)

    body = [(x, y) for y in range(width) for x in range(width)]
    parts = [y * stride + x for x, y in body]
    fits = open_squares
    for (x, y), part in zip(body, parts, strict=True):
        if x < width - 1:
            fits &= east >> part
        if y < width - 1:
            fits &= south >> part

    directions = []
    for offset, possible in single.items():
        allowed, hard = fits & _back(fits, offset), 0
        for part in parts:
            allowed &= possible >> part
            if part + offset not in parts:  # only newly entered squares slow it
                hard |= _back(difficult, part + offset)
        directions.append((offset, allowed & ~hard, allowed & hard))
    return Steps(stride, fits, directions)
