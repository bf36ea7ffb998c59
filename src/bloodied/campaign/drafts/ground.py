"""Painting, resizing and replacing a draft's map."""

from collections.abc import Sequence

from bloodied.campaign import records
from bloodied.campaign.drafts import things
from bloodied.campaign.drafts.draft import Draft, set_keys
from bloodied.campaign.drafts.placing import occupied, settle
from bloodied.campaign.drafts.reading import board_of, drawing_of, rows_of
from bloodied.campaign.drafts.stock import Stock
from bloodied.campaign.drafts.store import Drafts
from bloodied.campaign.drafts.thickening import thickened
from bloodied.campaign.library.kinds import Kind
from bloodied.campaign.library.store import open_library
from bloodied.formats.contents import Map
from bloodied.grid.board import LEGEND, Board
from bloodied.model.english import listed
from bloodied.model.errors import BadInput

USUAL_SIZE = (20, 14)

_SOLID = "#+"


def paint(draft: Draft, stock: Stock, brush: str, squares: Sequence[str]) -> None:
    """The brush is a character of a drawing. A wall goes round whoever stands in its way."""
    if brush not in LEGEND:
        raise BadInput(f'"{brush}" is not a kind of terrain.')
    board = _drawn(draft, stock)
    rows, standing, spared = rows_of(board), occupied(board, draft, stock), []
    for name in squares:
        if (square := board.named(name)) is None:
            raise BadInput(f'"{name}" is not a square of this map ({board.extent()}).')
        if brush in _SOLID and standing >> square & 1:
            spared.append(name)
        else:
            y, x = divmod(square, board.stride)
            rows[y][x] = brush
    if spared:
        told = f"Someone stands in {listed(spared)}, so there is no {LEGEND[brush]} there."
        if len(spared) == len(squares):
            raise BadInput(told)
        draft.news.append(told)
    draft.keys["map"] = drawing_of(rows)


def resize(draft: Draft, stock: Stock, width: int, height: int) -> None:
    """It grows and shrinks at the right and the bottom. With no map, this makes one."""
    rows = rows_of(_drawn(draft, stock)) if board_of(draft) else []
    rows = [[*row, *"." * width][:width] for row in [*rows, *[[]] * height][:height]]
    draft.keys["map"] = drawing_of(rows)
    _fit(draft, stock)


def lay_picture(draft: Draft, stock: Stock, digest: str, size: tuple[int, int]) -> None:
    """A drawing keeps its terrain. An imported map's walls were another picture's, and go."""
    draft.picture, draft.imported = digest, {}
    resize(draft, stock, *size)


def use_map(draft: Draft, stock: Stock, drafts: Drafts, name: str) -> None:
    bring_map(draft, drafts, name)
    _fit(draft, stock)


def bring_map(draft: Draft, drafts: Drafts, name: str) -> None:
    """A copy of the library's, so that the draft outlasts it."""
    with open_library() as library:
        entry = library.entry(name, Kind.MAP)
    assert isinstance(entry.printed, Map)
    draft.keys.pop("map", None)
    draft.picture = drafts.attach(entry.printed.image)
    record = records.map_record(entry.printed) | {"name": entry.name}
    draft.imported = {"record": record, "file": drafts.attach(entry.file)}


def drop_map(draft: Draft, stock: Stock) -> None:
    draft.keys.pop("map", None)
    draft.keys.pop("pit_depth", None)
    draft.picture, draft.imported = "", {}
    _fit(draft, stock)


def _drawn(draft: Draft, stock: Stock) -> Board:
    """The map, made a drawing if it was imported."""
    if (board := board_of(draft)) is None:
        raise BadInput("There is no map to paint on. Add one first.")
    if not draft.imported:
        return board
    draft.keys["map"], draft.imported = drawing_of(thickened(board)), {}
    draft.news.append(
        "The imported map is now a drawing, whose walls and doors fill whole squares."
        " Undo brings the thin ones back."
    )
    settle(draft, stock)
    return Board.from_drawing(draft.keys["map"])


def _fit(draft: Draft, stock: Stock) -> None:
    """Creatures move onto a new map, and what lay beyond it is lost."""
    board = board_of(draft)
    settle(draft, stock)
    things.fit(draft, board)
    floor = draft.keys.get("floor", {})
    kept = {at: items for at, items in floor.items() if board and board.named(at) is not None}
    set_keys(draft.keys, {"floor": kept})
