"""Who is asking. A token comes in the Authorization header, which no other site can set."""

from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from bloodied.campaign.seats import Seat
from bloodied.table.room import Room

_Token = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


async def _the_seat(request: Request, token: _Token) -> Seat:
    room: Room = request.app.state.room
    seat = token and await room.admit(token.credentials)
    if not seat:
        raise HTTPException(401, "Open the link that the table printed, or ask the GM for one.")
    return seat


TheSeat = Annotated[Seat, Depends(_the_seat)]


async def _any_seat(request: Request, _: TheSeat) -> Room:
    room: Room = request.app.state.room
    return room


AnySeat = Annotated[Room, Depends(_any_seat)]


async def the_gm(room: AnySeat, seat: TheSeat) -> Room:
    if seat is not room.seats.gm:
        raise HTTPException(403, "Only the GM can do that.")
    return room


TheGM = Annotated[Room, Depends(the_gm)]
