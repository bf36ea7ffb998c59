"""The pictures that a page draws its map with: the map's in tiles, and the tokens'."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Path, Request, Response
from fastapi.concurrency import run_in_threadpool

from bloodied.campaign.seats import Seat
from bloodied.formats.pictures import portrait
from bloodied.grid.board import MAX_SIDE
from bloodied.model.errors import Refused
from bloodied.table.masking import TILE, masked
from bloodied.table.messages import Name
from bloodied.table.room import Room
from bloodied.table.routes.access import AnySeat, TheSeat
from bloodied.table.sight import Sight

router = APIRouter(tags=["pictures"])

Tile = Annotated[int, Path(ge=0, le=MAX_SIDE // TILE)]


def _image(content: bytes, kind: str) -> Response:
    if not content:
        raise HTTPException(404, "There is no such picture.")
    return Response(content, media_type=kind)


def _sight(room: Room, seat: Seat) -> Sight:
    if room.game is None:
        raise Refused("waiting", "No fight has begun.")
    return Sight(room.game, seat)


@router.get("/picture/{across}/{down}")
async def tile(room: AnySeat, seat: TheSeat, across: Tile, down: Tile) -> Response:
    """Every tile is of one size, so none tells where the map ends."""
    sight = _sight(room, seat)
    picture, board = sight.fight.encounter.picture, sight.fight.encounter.board
    if picture and board:
        box = across * TILE, down * TILE, TILE, TILE
        picture = await run_in_threadpool(masked, picture, board, sight.charted, box)
    return _image(picture, "image/jpeg")


@router.get("/portraits/{digest}")
async def portrait_by_digest(room: AnySeat, digest: str) -> Response:
    """A seat learns a digest only with a creature that it sees."""
    return _image(room.portraits.content(digest), "image/webp")


def _pictured(room: Room, seat: Seat, who: str) -> str:
    """A player may change only the picture of a creature that they play."""
    return _sight(room, seat).own(who).name


@router.post("/uploads/portraits")
async def give_portrait(request: Request, room: AnySeat, seat: TheSeat, who: Name) -> None:
    name = _pictured(room, seat, who)
    room.portraits.keep(name, await run_in_threadpool(portrait, await request.body()))
    room.changed()


@router.delete("/portraits")
async def drop_portrait(room: AnySeat, seat: TheSeat, who: Name) -> None:
    room.portraits.keep(_pictured(room, seat, who), b"")
    room.changed()
