from hypothesis import given
from hypothesis import strategies as st

from bloodied.grid.board import Board, each
from bloodied.grid.layout import layout_of
from bloodied.grid.spaces import distance, opposite

BOARD = Board(12, 12)
LAYOUT = layout_of(BOARD, 0)
SPACES = st.builds(
    lambda x, y, width: LAYOUT.space(BOARD.square(x, y), width),
    st.integers(0, 8),
    st.integers(0, 8),
    st.integers(1, 4),
)


def at(name, width=1):
    return LAYOUT.space(BOARD.named(name), width)


@given(SPACES, SPACES)
def test_distance_is_between_the_nearest_squares_and_a_diagonal_is_one(one, other):
    cells = [[divmod(square, BOARD.stride) for square in each(s.squares)] for s in (one, other)]
    least = min(max(abs(a - c), abs(b - d)) for a, b in cells[0] for c, d in cells[1])
    assert distance(one, other) == least


@given(SPACES, SPACES, st.integers(0, 4))
def test_near_holds_the_places_within_a_distance(middle, other, squares):
    near = LAYOUT.near(middle, squares, other.width)
    assert bool(near >> other.square & 1) == (distance(middle, other) <= squares)


def test_opposite_means_opposite_sides_or_opposite_corners():
    assert opposite(at("b3"), at("d3"), at("c3"))
    assert opposite(at("b2"), at("d4"), at("c3"))
    assert not opposite(at("b3"), at("d4"), at("c3"))


def test_any_square_along_the_far_side_of_a_large_space_is_opposite():
    assert opposite(at("b3"), at("e4"), at("c3", 2))
    assert not opposite(at("b3"), at("e5"), at("c3", 2))


def test_a_large_space_is_opposite_by_any_of_its_squares():
    assert opposite(at("a2", 2), at("d3"), at("c3"))
    assert opposite(at("a2", 2), at("d4"), at("c3"))
