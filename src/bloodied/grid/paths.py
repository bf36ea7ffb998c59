"""Where something can step, how far it can get, and by which way.

Something wider than one square is placed by its top left square throughout.
"""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from bloodied.grid.board import Board, Square, Squares, common, each, has, only, union, without
from bloodied.grid.memory import Memory

# One direction: the change of square, and the squares from which that step costs 1 and 2.
Direction = tuple[int, Squares, Squares]

# Steps that cost more than 2: the change of square, the squares that they start from, and the cost.
Climb = tuple[int, Squares, int]

# A step's rank is one number: whether it is shunned, then how far off it is, then its square.
_SQUARES: Final = 1 << 16
_SHUNNED: Final = 1 << 40

ANY_COST: Final = 1_000_000
_SHORT: Final = 32  # a longer flood is seldom asked for twice
_FLOODS: Final = Memory(16)  # full within a few thousand fights, after which memory is level
_FRONTS: Final = Memory(4)
_FIELDS: Final = Memory(24)
_STEPS: Final = Memory(8)


def _back(squares: Squares, offset: int) -> Squares:
    """The squares from which a step of `offset` lands in the set."""
    if not squares:
        return 0
    return squares >> offset if offset >= 0 else squares << -offset


def _is_among(square: Square, squares: bytes) -> bool:
    """In bytes a square is found at once, however large the map."""
    return 0 <= square < 8 * len(squares) and bool(squares[square >> 3] >> (square & 7) & 1)


def touching(squares: Squares, width: int, stride: int) -> Squares:
    """The places where something `width` across covers any of the squares."""
    if width == 1 or not squares:
        return squares
    places = 0
    for y in range(width):
        for x in range(width):
            places |= squares >> (y * stride + x)
    return places


@mypyc_attr(acyclic=True)
class _Step:
    """A step into some square, by where it comes from."""

    def __init__(self, origin: i64, cost: i64, stride: i64) -> None:
        self.origin, self.cost = origin, cost
        self.x, self.y = origin % stride, origin // stride


class Steps:
    """The single steps that walls and terrain allow to something of one width."""

    def __init__(
        self, stride: int, fits: Squares, directions: list[Direction], climbs: list[Climb]
    ) -> None:
        self.stride = stride
        self.fits = fits
        self.directions = directions
        self._climbs = climbs
        self._into: dict[Square, tuple[_Step, ...]] = {}
        self._starts: list[tuple[int, bytes, int]] = []
        self._beyond: dict[Squares, tuple[Squares, ...]] = {}
        self._unhindered: dict[int, Reach] = {}
        self._fields: dict[tuple[Square, int, Squares], Field] = {}
        self._regions: list[Squares] = []
        self.radial: dict[int, Steps] = {}  # kept by `Layout.radial`
        self._hard = 0
        for _, _, hard in directions:
            self._hard |= hard

    def cost(self, origin: Square, to: Square) -> int:
        """1, 2 into difficult terrain, or more for a climb; 0 if there is no such step."""
        for step in self.into(to):
            if int(step.origin) == origin:
                return step.cost
        return 0

    def into(self, to: Square) -> tuple[_Step, ...]:
        known = self._into.get(to)
        if known is None:
            kinds = [kind for kind in self._by_kind() if _is_among(to - kind[0], kind[1])]
            known = tuple([_Step(to - offset, cost, self.stride) for offset, _, cost in kinds])
            _STEPS.keep(self._into, to, known, 500 * len(known))
        return known

    def _by_kind(self) -> list[tuple[int, bytes, int]]:
        """Each change of square and cost, with the squares that it starts from as bytes."""
        if not self._starts:
            easy = [(offset, starts, 1) for offset, starts, _ in self.directions]
            hard = [(offset, starts, 2) for offset, _, starts in self.directions]
            length = self.fits.bit_length() // 8 + 1
            for offset, starts, cost in easy + hard + self._climbs:
                self._starts.append((offset, starts.to_bytes(length, "little"), cost))
        return self._starts

    def _step_from(self, front: Squares) -> tuple[Squares, ...]:
        """Where one step leads from any of some places: for a cost of 1, of 2, and so on."""
        known = self._beyond.get(front)
        if known is not None:
            return known
        near = far = 0
        slowed = common(front, self._hard)
        for offset, easy, hard in self.directions:
            near = union(near, _back(front & easy, -offset))
            far = union(far, _back(common(slowed, hard), -offset))
        by_cost = [near, far] if far else [near]
        for offset, starts, cost in self._climbs:
            if places := _back(front & starts, -offset):
                by_cost += [0] * (cost - len(by_cost))
                by_cost[cost - 1] |= places
        known = tuple(by_cost)
        _FRONTS.keep(self._beyond, front, known, 3 * front.bit_length() + 1000)
        return known

    def through(self, rings: list[Squares]) -> "Steps":
        """Only the steps that lead from one ring to the next, as a push or a charge must."""
        directions, climbs = [], []
        for offset, easy, hard in self.directions:
            onward = 0
            for n in range(len(rings) - 1):
                onward |= rings[n] & _back(rings[n + 1], offset)
            directions.append((offset, easy & onward, hard & onward))
            for way, starts, cost in self._climbs:
                if way == offset:
                    climbs.append((offset, starts & onward, cost))
        return Steps(self.stride, self.fits, directions, climbs)

    def spread(
        self, start: Square, budget: int, barred: Squares, goal: Squares = 0, halts: Squares = 0
    ) -> "Reach":
        """Every place within `budget`, stopping early at the cost that first reaches `goal`.

        A place in `halts` is entered, but not gone on from. A short flood is remembered, by as
        much of those three sets as it could meet.
        """
        if not 0 <= budget < _SHORT:
            return self._flood(start, budget, barred, goal, halts)
        free = self._unhindered.get(start * _SHORT + budget)
        if free is None:
            free = self._flood(start, budget, 0, 0, 0)
            _FLOODS.keep(self._unhindered, start * _SHORT + budget, free, free.bits())
        within = free.squares
        barred, goal, halts = common(barred, within), common(goal, within), common(halts, within)
        if not (barred or goal or halts):
            return free
        reach = free.hindered.get((barred, goal, halts))
        if reach is None:
            reach = self._flood(start, budget, barred, goal, halts)
            _FLOODS.keep(free.hindered, (barred, goal, halts), reach, reach.bits())
        return reach

    def field(self, root: Square, budget: int, barred: Squares) -> "Field":
        field = self._fields.get((root, budget, barred))
        if field is None:
            reach = self._flood(root, budget, barred, 0, 0)
            field = Field(reach)
            _FIELDS.keep(self._fields, (root, budget, barred), field, reach.bits())
        return field

    def region(self, square: Square) -> Squares:
        """Everywhere that steps lead to from a place."""
        for squares in self._regions:
            if has(squares, square):
                return squares
        squares = self._flood(square, ANY_COST, 0, 0, 0).squares
        _FIELDS.keep_at(self._regions, len(self._regions), squares, 0, squares.bit_length())
        return squares

    def _flood(
        self, start: Square, budget: int, barred: Squares, goal: Squares, halts: Squares
    ) -> "Reach":
        front = only(start)
        layers, closed = [front], union(barred, front)
        due: list[Squares] = [0]  # by cost, where the steps already taken lead
        while (
            len(layers) <= budget and (front or len(due) > len(layers)) and not common(front, goal)
        ):
            cost = len(layers)
            for places in self._step_from(front):
                if cost < len(due):
                    due[cost] = union(due[cost], places)
                else:
                    due.append(places)
                cost += 1
            front = without(due[len(layers)], closed)
            closed = union(closed, front)
            layers.append(front)
            front = without(front, halts)
        reached = without(closed, barred) | layers[0] if barred else closed
        return Reach(self, start, tuple(layers), reached)


@mypyc_attr(acyclic=True)
class Reach:
    """The places that a flood reached; `layers[n]` are those that cost n. It is shared."""

    def __init__(
        self, steps: Steps, start: Square, layers: tuple[Squares, ...], squares: Squares
    ) -> None:
        self.steps = steps
        self.layers = layers
        self.squares = squares
        self.hindered: dict[tuple[Squares, Squares, Squares], Reach] = {}  # kept by `spread`
        self._paths: dict[tuple[Square, Squares], tuple[Square, ...]] = {}
        self._x: i64 = start % steps.stride
        self._y: i64 = start // steps.stride

    def bits(self) -> int:
        """About how much memory it takes."""
        return (len(self.layers) + 4) * (self.squares.bit_length() + 300) + 2500

    def nearest(self, squares: Squares) -> Squares:
        """The cheapest to reach of some places."""
        for layer in self.layers:
            if found := common(layer, squares):
                return found
        return 0

    def straightest_first(self, squares: Squares) -> list[Square]:
        """Some places, by how far they are from the start as the crow flies."""
        places, stride = each(squares), self.steps.stride
        if len(places) < 2:
            return places
        ranks = [self._remoteness(at % stride, at // stride) * _SQUARES + at for at in places]
        ranks.sort()
        return [rank % _SQUARES for rank in ranks]

    def _remoteness(self, x: i64, y: i64) -> int:
        return (x - self._x) * (x - self._x) + (y - self._y) * (y - self._y)

    def path(self, to: Square, shunned: Squares = 0) -> list[Square]:
        """A cheapest way to a reached place: clear of `shunned` where it can be, and straight."""
        shunned = common(shunned, self.squares)
        path = self._paths.get((to, shunned))
        if path is None:
            way, square, cost = [], to, self.cost(to)
            while cost:
                way.append(square)
                square, cost = self.before(square, cost, shunned)
            path = tuple(reversed(way))
            _FLOODS.keep(self._paths, (to, shunned), path, 1000 + 100 * len(path))
        return list(path)

    def cost(self, square: Square) -> int:
        """`ANY_COST` for a place that is not reached."""
        if not has(self.squares, square):
            return ANY_COST
        cost = self._away(square % self.steps.stride, square // self.steps.stride)
        while not has(self.layers[cost], square):
            cost += 1
        return cost

    def _away(self, x: i64, y: i64) -> int:
        return max(abs(x - self._x), abs(y - self._y))

    def before(self, to: Square, cost: int, shunned: Squares) -> tuple[Square, int]:
        """The place before one that costs so much, on the way from the start; and its cost."""
        least, best = _SHUNNED * 2, (0, 0)
        for step in self.steps.into(to):
            origin, left = int(step.origin), cost - int(step.cost)
            rank = self._remoteness(step.x, step.y) * _SQUARES - origin
            is_near = rank < least and self._away(step.x, step.y) <= left
            if is_near and has(self.layers[left], origin):
                rank += _SHUNNED if has(shunned, origin) else 0
                if rank < least:
                    least, best = rank, (origin, left)
        return best


class Field:
    """A long flood, by which the way is found back to its start from anywhere that it reached."""

    def __init__(self, reach: Reach) -> None:
        self._reach = reach
        self._costs: dict[Square, int] = {}
        self._next: dict[Square, Square] = {}

    def cost(self, square: Square) -> int:
        cost = self._costs.get(square)
        if cost is None:
            cost = self._reach.cost(square)
            _FIELDS.keep(self._costs, square, cost)
        return cost

    def way_back(self, square: Square, most: int) -> list[Square]:
        """The first so many steps of a cheapest way."""
        way: list[Square] = []
        while len(way) < most and (cost := self.cost(square)):
            onward = self._next.get(square)
            if onward is None:
                onward, left = self._reach.before(square, cost, 0)
                _FIELDS.keep(self._next, square, onward)
                _FIELDS.keep(self._costs, onward, left)
            way.append(square := onward)
        return way


def steps_on(board: Board, open_squares: Squares, difficult: Squares, width: int) -> Steps:
    stride = board.stride
    east = open_squares & _back(open_squares, 1) & ~(board.east_walls | board.east_windows)
    south = open_squares & _back(open_squares, stride) & ~(board.south_walls | board.south_windows)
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
    return Steps(stride, fits, directions, [])
