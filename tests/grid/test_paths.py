"""The bitboard flood, against a search that goes square by square."""

from heapq import heappop, heappush
from itertools import pairwise, product

from hypothesis import assume, given
from hypothesis import strategies as st

from bloodied.grid.board import Board, each
from bloodied.grid.layout import layout_of

SIDE = 7
ROWS = st.lists(st.text("......~~#", min_size=SIDE, max_size=SIDE), min_size=SIDE, max_size=SIDE)
PLACES = st.tuples(st.integers(0, SIDE - 1), st.integers(0, SIDE - 1))


def body(x, y, width):
    return set(product(range(x, x + width), range(y, y + width)))


def fits(rows, x, y, width):
    return all(0 <= a < SIDE and 0 <= b < SIDE and rows[b][a] != "#" for a, b in body(x, y, width))


def costs_by_hand(rows, start, width):
    costs, heap = {}, [(0, start)]
    while heap:
        cost, (x, y) = heappop(heap)
        if (x, y) in costs:
            continue
        costs[x, y] = cost
        for dx, dy in product((-1, 0, 1), repeat=2):
            if all(fits(rows, *at, width) for at in ((x + dx, y + dy), (x + dx, y), (x, y + dy))):
                entered = body(x + dx, y + dy, width) - body(x, y, width)
                hard = any(rows[b][a] == "~" for a, b in entered)
                heappush(heap, (cost + 1 + hard, (x + dx, y + dy)))
    return costs


def flood(rows, start, width, budget=100):
    board = Board.from_drawing("\n".join(rows))
    steps = layout_of(board, 0).steps(width, board.difficult)
    return board, steps.spread(board.square(*start), budget, 0)


@given(ROWS, PLACES, st.integers(1, 2))
def test_a_flood_finds_every_place_at_its_least_cost(rows, start, width):
    assume(fits(rows, *start, width))
    board, reach = flood(rows, start, width)
    found = {square: cost for cost, layer in enumerate(reach.layers) for square in each(layer)}
    assert found == {board.square(*at): n for at, n in costs_by_hand(rows, start, width).items()}


@given(ROWS, PLACES, st.integers(1, 2))
def test_a_path_is_made_of_legal_steps_and_costs_the_least(rows, start, width):
    assume(fits(rows, *start, width))
    board, reach = flood(rows, start, width)
    for place, least in costs_by_hand(rows, start, width).items():
        way = [board.square(*start), *reach.path(board.square(*place))]
        costs = [reach.steps.cost(origin, to) for origin, to in pairwise(way)]
        assert all(costs)
        assert (way[-1], sum(costs)) == (board.square(*place), least)


def test_a_flood_stops_at_its_budget():
    board, reach = flood(["..~...."], (0, 0), 1, budget=3)
    assert [board.name(square) for square in each(reach.squares)] == ["a1", "b1", "c1"]


def test_a_path_over_open_ground_is_straight():
    board, reach = flood(["." * SIDE] * SIDE, (0, 3), 1)
    assert [board.name(s) for s in reach.path(board.named("e4"))] == ["b4", "c4", "d4", "e4"]


def test_a_path_keeps_clear_of_shunned_squares_when_that_costs_nothing():
    board, reach = flood(["." * SIDE] * SIDE, (0, 3), 1)
    shunned = 1 << board.named("b4") | 1 << board.named("b3")
    assert [board.name(s) for s in reach.path(board.named("c4"), shunned)] == ["b5", "c4"]


def test_a_thin_wall_stops_a_step_across_it_and_a_diagonal_round_its_end():
    board = Board(2, 2, east_walls=1)
    steps = layout_of(board, 0).steps(1, 0)
    costs = [steps.cost(0, board.named(name)) for name in ("b1", "b2", "a2")]
    assert costs == [0, 0, 1]


SETS = st.lists(PLACES, max_size=4)


@given(ROWS, PLACES, st.integers(0, 5), st.lists(st.tuples(SETS, SETS, SETS), max_size=4))
def test_a_remembered_flood_is_the_same_as_a_fresh_one(rows, start, budget, askings):
    assume(fits(rows, *start, 1))
    board = Board.from_drawing("\n".join(rows))
    steps, square = layout_of(board, 0).steps(1, board.difficult), board.square(*start)
    for asking in askings * 2:
        sets = [sum({1 << board.square(*at) for at in places}) for places in asking]
        assert steps.spread(square, budget, *sets).layers == (
            steps._flood(square, budget, *sets).layers
        )
