"""Who is asking. A token comes in the Authorization header, which no other site can set."""

from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from bloodied.table.room import Room

_Token = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


async def _any_seat(request: Request, token: _Token) -> Room:
    room: Room = request.app.state.room
    if token is None or room.seats.holding(token.credentials) is None:
        raise HTTPException(401, "Open the link that the table printed, or ask the GM for one.")
    return room


async def the_gm(room: Annotated[Room, Depends(_any_seat)], token: _Token) -> Room:
    if token is None or room.seats.holding(token.credentials) is not room.seats.gm:
        raise HTTPException(403, "Only the GM can do that.")
    return room


AnySeat = Annotated[Room, Depends(_any_seat)]
TheGM = Annotated[Room, Depends(the_gm)]
