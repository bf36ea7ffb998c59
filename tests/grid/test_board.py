import pytest

from bloodied.grid.board import MAX_SIDE, Board, DrawingError, column_name, each
from bloodied.grid.layout import layout_of


def names(board, squares):
    return [board.name(square) for square in each(squares)]


def test_a1_is_the_top_left_and_c2_is_column_3_of_row_2():
    board = Board.from_drawing("#...\n..~.")
    assert names(board, board.walls) == ["a1"]
    assert names(board, board.difficult) == ["c2"]


@pytest.mark.parametrize("name", ["C2", " c2 ", "c 2", "c02"])
def test_a_square_is_found_however_it_is_typed(name):
    board = Board(4, 4)
    assert board.named(name) == board.square(2, 1)


@pytest.mark.parametrize("name", ["e1", "a5", "a0", "2c", ""])
def test_a_square_off_the_map_has_no_number(name):
    assert Board(4, 4).named(name) is None


def test_columns_go_on_past_z():
    board = Board(60, 2)
    assert [column_name(x) for x in (25, 26, 52)] == ["z", "aa", "ba"]
    assert all(board.named(board.name(s)) == s for s in each(board.block(0, 0, 60, 2)))


def test_a_drawing_reads_back_as_it_was_drawn():
    drawing = ".#~+/^o:%*"
    board = Board.from_drawing(drawing)
    assert "".join(board.symbol(square, board.closed) for square in range(10)) == drawing


@pytest.mark.parametrize(
    ("drawing", "row", "words"),
    [
        ("...\n..", 1, "row 2 has 2 squares"),
        ("..\n\n.?", 2, "not a map symbol"),
        ("\n", 0, "no squares"),
        ("." * (MAX_SIDE + 1), 0, "at most"),
    ],
)
def test_a_bad_drawing_names_its_row_and_cause(drawing, row, words):
    with pytest.raises(DrawingError, match=words) as error:
        Board.from_drawing(drawing)
    assert error.value.row == row


def test_a_door_on_an_edge_is_reached_from_both_sides_and_no_farther():
    door = 1 << Board(5, 1).square(1, 0)
    layout = layout_of(Board(5, 1, doors=door, east_doors=door), door)
    assert [x for x in range(5) if layout.doors_beside(layout.space(x))] == [1, 2]


def test_a_shut_door_on_an_edge_is_a_thin_wall():
    board = Board(3, 1, doors=0b10, east_doors=0b10)
    shut = layout_of(board, 0b10)
    assert shut.steps(1, 0).cost(0, 1) == 1
    assert shut.steps(1, 0).cost(1, 2) == 0
    assert not shut.line_of_effect(shut.space(1), shut.space(2))
    assert shut.toggled(1).steps(1, 0).cost(1, 2) == 1
