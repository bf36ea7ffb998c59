"""One connected page, and what it has yet to be sent."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from typing import Any

from bloodied.campaign.fights.transcript import Told
from bloodied.campaign.pictures import Portraits
from bloodied.campaign.seats import Seat
from bloodied.play.seated import SeatedGame
from bloodied.referee.queries import knowledge
from bloodied.table.campaigning import Tie
from bloodied.table.pointing import Pointing
from bloodied.table.sight import Sight
from bloodied.table.views.whole import Views

_RECENT_LINES = 500  # that a page is sent at first; the rest are in the exported log


def encoded(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


class Moment:
    """The table as it stands. What several pages are sent is built and encoded once."""

    def __init__(
        self, game: SeatedGame | None, tie: Tie | None, portraits: Portraits, pointing: Pointing
    ) -> None:
        self.game, self._pointing = game, pointing
        self._campaign, self._unrecorded = (tie.view(), tie.fault) if tie else (None, "")
        self._views = Views(portraits)
        self._encoded: dict[int, tuple[object, str]] = {}

    def parts(self, seat: Seat, watched: str | None, peeks: bool) -> dict[str, str]:
        role = self.game.seat_for(seat).role if self.game else seat.role
        view: dict[str, Any] = {
            "seat": {"role": role, "own_dice": seat.own_dice, "alone": role != seat.role},
            "fight": None,
            "campaign": self._campaign,
            "unrecorded": self._unrecorded if seat.role == "gm" else "",
        }
        if self.game:
            sight = Sight(self.game, seat)
            with knowledge.supposing(sight.fight):
                view |= self._views.of(sight, watched) | self._pointing.parts(role)
            view["talk"] = self._views.talk(self.game.chronicle.talk, sight)
            if sight.is_gm:
                view["peek"] = self._views.peek(Sight(self.game, Seat("screen"))) if peeks else None
        for part in view.values():
            if id(part) not in self._encoded:
                self._encoded[id(part)] = part, encoded(part)
        return {key: self._encoded[id(part)][1] for key, part in view.items()}

    def log(self, seat: Seat) -> list[Told]:
        assert self.game
        return (self.game.told if self.game.seat_for(seat).role == "gm" else self.game.heard).lines


class Page:
    """It is sent only the difference from what it has, so a slow one holds up nobody."""

    def __init__(self, seat: Seat, send: Callable[[str], Awaitable[None]]) -> None:
        self.seat = seat
        self.send = send
        self.watched: str | None = None
        self.peeks = False  # it is the GM's, and is sent the players' map too
        self.stale = asyncio.Event()
        self._has: dict[str, str] = {}
        self._log: list[Told] = []
        self._log_begins = 0  # the first of those lines that it has been sent

    async def show(self, moment: Moment) -> None:
        parts = moment.parts(self.seat, self.watched, self.peeks)
        changes = [f'"{key}":{part}' for key, part in parts.items() if self._has.get(key) != part]
        self._has = parts
        log = self._news_in(moment.log(self.seat)) if moment.game else None
        if changes or log:
            await self.send(
                f'{{"type":"view","changes":{{{",".join(changes)}}},"log":{encoded(log)}}}'
            )

    def _news_in(self, log: list[Told]) -> dict[str, Any] | None:
        """How to bring its log up to date: so many lines to drop (None for all), some to add."""
        had = self._log
        same = min(len(had), len(log))
        while same and had[same - 1] is not log[same - 1]:
            same -= 1
        if same == len(had) == len(log):
            return None
        drop: int | None = len(had) - same
        had[same:] = log[same:]
        if same <= self._log_begins:
            drop, same = None, max(len(log) - _RECENT_LINES, 0)
            self._log_begins = same
        return {
            "drop": drop,
            "add": [(x.kind, x.text) for x in log[same:]],
            "details": [{"card": x.card} | ({"cue": x.cue} if x.cue else {}) for x in log[same:]],
        }
