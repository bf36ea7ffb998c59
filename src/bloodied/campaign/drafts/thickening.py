"""An imported map as a drawing, in which each wall and door fills a square."""

from bloodied.campaign.drafts.reading import rows_of
from bloodied.grid.board import Board, Square, Squares, each


def thickened(board: Board) -> list[list[str]]:
    """An outer wall takes the square outside it. Any other takes the one to its east or south."""
    rows, outside = rows_of(board), _outside(board)
    edges = (
        *((board.east_walls, 1, True), (board.south_walls, board.stride, True)),
        *((board.east_doors, 1, False), (board.south_doors, board.stride, False)),
    )
    for layer, step, is_wall in edges:
        for square in each(layer):
            beyond = square + step
            y, x = divmod(
                square if square in outside and beyond not in outside else beyond, board.stride
            )
            if x < board.width and y < board.height:
                rows[y][x] = "#" if is_wall else "+" if board.closed >> square & 1 else "/"
    return rows


def _outside(board: Board) -> set[Square]:
    """The squares that can be reached from the map's corners with every door shut."""
    east: Squares = board.east_walls | board.east_doors
    south: Squares = board.south_walls | board.south_doors
    corners = [board.square(x, y) for x in (0, board.width - 1) for y in (0, board.height - 1)]
    reached, waiting = set(corners), corners
    while waiting:
        square = waiting.pop()
        for step, edges in ((1, east), (-1, east), (board.stride, south), (-board.stride, south)):
            beside = square + step
            y, x = divmod(beside, board.stride)
            is_new = x < board.width and 0 <= y < board.height and beside not in reached
            if is_new and not edges >> min(square, beside) & 1:
                reached.add(beside)
                waiting.append(beside)
    return reached
