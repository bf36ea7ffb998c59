"""A page's WebSocket: a token, and then a reply to each message, with the view kept up between."""

import asyncio
from contextlib import suppress
from typing import Any

from fastapi import APIRouter, WebSocket, WebSocketDisconnect, status
from pydantic import ValidationError

from bloodied.model.errors import BadInput, Refused
from bloodied.narration.rulebook import RULES
from bloodied.table import messages as m
from bloodied.table.page import Page, encoded
from bloodied.table.requests import respond
from bloodied.table.room import MAX_PAGES, Room

router = APIRouter()

# Said twice, these do no harm, so their replies are not remembered.
_FLEETING = m.Look | m.TakeAim | m.Ask | m.Watch | m.Peek | m.Ping | m.Measure | m.Gaze
_TIME_TO_GREET = 10  # seconds


@router.websocket("/table")
async def table(socket: WebSocket) -> None:
    room: Room = socket.app.state.room
    await socket.accept()
    with suppress(WebSocketDisconnect):
        seat = await room.admit(await _greeting(socket))
        if seat is None or (len(room.pages) >= MAX_PAGES and seat.role != "gm"):
            await socket.send_json({"type": "unseated" if seat is None else "full"})
            await socket.close(status.WS_1008_POLICY_VIOLATION)
            return
        await _converse(room, socket, Page(seat, lambda message: _send(socket, message)))


async def _greeting(socket: WebSocket) -> str:
    try:
        text = await asyncio.wait_for(_next_text(socket), _TIME_TO_GREET)
        return m.Hello.model_validate_json(text).token
    except (TimeoutError, ValidationError):
        return ""


async def _next_text(socket: WebSocket) -> str:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or ""


async def _send(socket: WebSocket, message: str) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # its own loop notices that it has gone
        await socket.send_text(message)


async def _converse(room: Room, socket: WebSocket, page: Page) -> None:
    room.pages.append(page)
    updates = asyncio.create_task(room.keep_up(page))
    try:
        room.changed()
        while True:
            reply = await _reply(room, page, await _next_text(socket))
            await room.update(page)  # so that the page is up to date when it hears the reply
            await page.send(encoded(reply))
    finally:
        room.pages.remove(page)
        updates.cancel()


async def _reply(room: Room, page: Page, text: str) -> dict[str, Any]:
    try:
        said = m.SAID.validate_json(text)
    except ValidationError as error:
        return {"type": "reply", "id": _id_in(text), "error": str(m.fault_in(error)), "rule": ""}
    if isinstance(said, m.Play) and page.seat.role == "player":
        await room.let_the_gm_finish()
    conduct = room.conduct[page.seat]
    if said.once in conduct.replies:
        reply, page.seat = conduct.replies[said.once]
    else:
        reply = _outcome(room, page, said)
        if said.once and not isinstance(said, _FLEETING):
            conduct.remember(said.once, reply, page.seat)
    return {"type": "reply", "id": said.id} | reply


def _outcome(room: Room, page: Page, said: m.Message) -> dict[str, Any]:
    try:
        return {"result": respond(room, page, said)}
    except Refused as refusal:
        return {"error": refusal.reason, "rule": RULES.get(refusal.rule, "")}
    except BadInput as fault:
        room.reopen_if_moved_on(fault)
        return {"error": str(fault), "rule": ""}


def _id_in(text: str) -> int:
    try:
        return m.Message.model_validate_json(text, extra="ignore").id
    except ValidationError:
        return 0
