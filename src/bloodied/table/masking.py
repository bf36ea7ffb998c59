"""A map's picture with only the squares that the party has seen."""

from functools import lru_cache
from io import BytesIO
from threading import Lock

from PIL import Image, ImageOps

from bloodied.formats.pictures import MAX_MAP_MEGAPIXELS, opened
from bloodied.grid.board import Board, Squares
from bloodied.model.errors import BadInput

TILE = 16  # squares each way. A page fetches again only the tiles in which more has been seen

_LONGEST_SIDE = 3200  # pixels
_ONE_AT_A_TIME = Lock()  # every seat asks for the same at once

Box = tuple[int, int, int, int]  # left, top, width and height, in squares


def masked(picture: bytes, board: Board, seen: Squares, box: Box) -> bytes:
    """A JPEG of those squares, black where unseen. Empty if the picture cannot be read."""
    left, top, width, height = box
    rows = tuple(row >> left & (1 << width) - 1 for row in board.rows(seen)[top : top + height])
    with _ONE_AT_A_TIME:
        return _masked(picture, (board.width, board.height), rows, box)


@lru_cache(maxsize=64)
def _masked(picture: bytes, squares: tuple[int, int], rows: tuple[int, ...], box: Box) -> bytes:
    whole = _on_the_grid(picture, *squares)
    if whole is None:
        return b""
    left, top, width, height = box
    side = whole.width // squares[0]
    size = (width * side, height * side)
    bits = bytes(255 * (row >> x & 1) for row in rows for x in range(width))
    stencil = Image.frombytes("L", (width, height), bits.ljust(width * height, b"\0"))
    part = whole.crop((left * side, top * side, (left + width) * side, (top + height) * side))
    shown, saved = Image.new("RGB", size), BytesIO()
    shown.paste(part, mask=stencil.resize(size, Image.Resampling.NEAREST))
    shown.save(saved, "JPEG", quality=85)
    return saved.getvalue()


@lru_cache(maxsize=1)
def _on_the_grid(picture: bytes, width: int, height: int) -> Image.Image | None:
    """With whole pixels to a square. The box filter mixes no pixel into the next square."""
    _masked.cache_clear()  # its keys would keep the last map's picture in memory
    try:
        with opened(picture, MAX_MAP_MEGAPIXELS) as image:
            upright = ImageOps.exif_transpose(image).convert("RGB")
    except BadInput:
        return None
    side = max(min(upright.width // width, _LONGEST_SIDE // max(width, height)), 1)
    return upright.resize((width * side, height * side), Image.Resampling.BOX)
