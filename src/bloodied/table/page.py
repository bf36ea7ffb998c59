"""One connected page, and what it has yet to be sent."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from typing import Any

from bloodied.campaign.fights.chronicle import Line
from bloodied.campaign.seats import Seat
from bloodied.referee import knowing
from bloodied.table.campaigning import Tie
from bloodied.table.game import Game
from bloodied.table.sight import Sight
from bloodied.table.views.whole import Views

_RECENT_MOVES = 150  # whose lines a page is sent; the rest are in the exported log


def encoded(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


class Moment:
    """The table as it stands. What several pages are sent is built and encoded once."""

    def __init__(self, game: Game | None, tie: Tie | None = None) -> None:
        self.game = game
        self._campaign, self._unrecorded = (tie.view(), tie.fault) if tie else (None, "")
        self._views = Views()
        self._encoded: dict[int, tuple[object, str]] = {}
        self._lines: dict[bool, tuple[list[Line], dict[int, int]]] = {}

    def parts(self, seat: Seat, watched: str | None) -> dict[str, str]:
        view: dict[str, Any] = {
            "seat": {"role": seat.role, "own_dice": seat.own_dice},
            "fight": None,
            "campaign": self._campaign,
            "unrecorded": self._unrecorded if seat.role == "gm" else "",
        }
        if self.game:
            with knowing.supposing(self.game.fight, []):
                view |= self._views.of(Sight(self.game, seat), watched)
        for part in view.values():
            if id(part) not in self._encoded:
                self._encoded[id(part)] = part, encoded(part)
        return {key: self._encoded[id(part)][1] for key, part in view.items()}

    def log_since(self, seat: Seat, had: list[Line]) -> tuple[list[Line], dict[str, Any] | None]:
        """The recent lines, and how to get there: so many to drop (None for all), some to add."""
        if self.game is None:
            return had, None
        sight = Sight(self.game, seat)
        if sight.is_gm not in self._lines:
            moves = self.game.chronicle.moves[-_RECENT_MOVES:]
            recent = [line for move in moves for line in move.lines if sight.line(line)]
            self._lines[sight.is_gm] = recent, {id(line): n for n, line in enumerate(recent, 1)}
        lines, counts = self._lines[sight.is_gm]
        drop = next((n for n, line in enumerate(reversed(had)) if id(line) in counts), None)
        kept = 0 if drop is None else counts[id(had[-1 - drop])]
        add = [[line.kind, sight.line(line)] for line in lines[kept:]]
        return lines, {"drop": drop, "add": add} if add or drop != 0 else None


class Page:
    """It is sent only the difference from what it has, so a slow one holds up nobody."""

    def __init__(self, seat: Seat, send: Callable[[str], Awaitable[None]]) -> None:
        self.seat = seat
        self.send = send
        self.watched: str | None = None
        self.stale = asyncio.Event()
        self._has: dict[str, str] = {}
        self._lines: list[Line] = []

    async def show(self, moment: Moment) -> None:
        parts = moment.parts(self.seat, self.watched)
        changes = [f'"{key}":{part}' for key, part in parts.items() if self._has.get(key) != part]
        self._has = parts
        self._lines, log = moment.log_since(self.seat, self._lines)
        if changes or log:
            await self.send(
                f'{{"type":"view","changes":{{{",".join(changes)}}},"log":{encoded(log)}}}'
            )
