"""What can be seen from a square, what lights show, and what windows let through."""

import random
from dataclasses import replace

import pytest

from bloodied.grid.board import Board, each
from bloodied.grid.layout import Layout


def seen_from(drawing, name, **layers):
    board = replace(Board.from_drawing(drawing.replace(" ", "\n")), **layers)
    layout = Layout(board, board.closed)
    view = layout.view(layout.space(board.named(name)))
    return " ".join(
        "".join(
            board.symbol(at, board.closed) if view >> at & 1 else "?"
            for at in each(board.block(0, y, board.width, 1))
        )
        for y in range(board.height)
    )


def test_a_wall_and_a_shut_door_are_seen_and_nothing_behind_them():
    assert seen_from("..#.. ..+.. ..#..", "a2") == "..#?? ..+?? ..#??"


def test_an_open_door_shows_a_wedge_of_the_room():
    rows = ["...#...", "...#...", "...#...", ".../...", "...#...", "...#...", "...#..."]
    assert seen_from(" ".join(rows), "a4") == (
        "...#??? ...#??? ...#... .../... ...#... ...#??? ...#???"
    )


def test_nothing_is_seen_between_two_walls_that_touch_at_a_corner():
    assert seen_from(".# #.", "a1") == ".# #?"


def test_a_thin_wall_hides_what_a_window_shows_and_both_bar_the_way():
    assert seen_from("....", "a1", east_walls=0b10) == "..??"
    assert seen_from("....", "a1", east_windows=0b10) == "...."
    layout = Layout(Board(4, 1, east_windows=0b10), 0)
    assert layout.line_of_effect(layout.space(0), layout.space(3))
    assert layout.steps(1, 0).spread(0, 9, 0).squares == 0b11


def test_a_light_lifts_darkness_as_far_as_it_reaches_and_not_through_a_shut_door():
    board = replace(Board.from_drawing("...+..."), unlit=True, lights=((2, 2),))
    assert each(Layout(board, board.closed).darkness) == [4, 5, 6]
    assert each(Layout(board, 0).darkness) == [5, 6]


@pytest.mark.parametrize("seed", range(4))
def test_the_view_never_leaves_a_closed_room_and_agrees_with_lines_of_effect(seed):
    dice, blank = random.Random(seed), Board(9, 8)
    squares = each(blank.block(0, 0, 9, 8))
    walls, east, south = (sum(1 << n for n in dice.sample(squares, 9)) for _ in range(3))
    layout = Layout(replace(blank, walls=walls, east_walls=east, south_walls=south), 0)
    pairs = differing = 0
    for origin in dice.sample(each(layout.open), 8):
        view = layout.view(layout.space(origin)) & layout.open
        assert not view & ~layout.steps(1, 0).spread(origin, 99, 0).squares
        for target in each(layout.open):
            in_line = layout.line_of_effect(layout.space(origin), layout.space(target))
            pairs, differing = pairs + 1, differing + (in_line != bool(view >> target & 1))
    assert differing < pairs / 5  # those with only a corner or a sliver showing
