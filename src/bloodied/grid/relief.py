"""How high each square is, and the steps that lead from one height to another."""

from collections.abc import Callable

from bloodied.grid.board import Board, Squares, without
from bloodied.grid.paths import Climb, Direction, Steps, touching
from bloodied.grid.spaces import Space

# What a step costs, from its first height to its second: 0 if it cannot be taken.
Price = Callable[[int, int], int]


class Relief:
    """The floor is at 0. Something wide rests on the highest of its squares."""

    def __init__(self, board: Board) -> None:
        self._stride = board.stride
        self.uneven = board.pits | sum(board.ledges)
        floor = without(board.block(0, 0, board.width, board.height), self.uneven)
        levels = [(-board.pit_depth, board.pits), (0, floor), *enumerate(board.ledges, 1)]
        self._levels = [level for level in levels[::-1] if level[1]]
        self._tiers: dict[int, list[tuple[int, Squares]]] = {}

    def __deepcopy__(self, memo: dict[int, object]) -> "Relief":
        return self

    def height(self, space: Space) -> int:
        for height, squares in self._levels:
            if squares & space.squares:
                return height
        return 0

    def tiers(self, width: int) -> list[tuple[int, Squares]]:
        """The places of something `width` across, by height."""
        tiers = self._tiers.get(width)
        if tiers is None:
            tiers, higher = [], 0
            for height, squares in self._levels:
                places = touching(squares, width, self._stride)
                tiers.append((height, without(places, higher)))
                higher |= places
            self._tiers[width] = tiers
        return tiers

    def between(self, lowest: int, highest: int, width: int) -> Squares:
        return sum([places for height, places in self.tiers(width) if lowest <= height <= highest])

    def priced(self, flat: Steps, width: int, price: Price) -> Steps:
        """Steps on the flat, with each change of height at its price if that is the dearer."""
        tiers = self.tiers(width)
        directions: list[Direction] = []
        climbs: list[Climb] = []
        for offset, easy, hard in flat.directions:
            by_cost: dict[int, Squares] = {}
            for there, ends in tiers:
                leading = (ends >> offset if offset >= 0 else ends << -offset) & (easy | hard)
                for here, starts in tiers:
                    if here != there and starts & leading:
                        cost = price(here, there)
                        by_cost[cost] = by_cost.get(cost, 0) | starts & leading
            by_cost.pop(1, 0)
            changed = sum(by_cost.values())
            directions.append(
                (offset, without(easy, changed), without(hard, changed) | by_cost.get(2, 0))
            )
            climbs += [(offset, starts, cost) for cost, starts in by_cost.items() if cost > 2]
        return Steps(flat.stride, flat.fits, directions, climbs)
