"""The people at the table: one fight, every page that shows it, and telling each what changes."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from bloodied.campaign.database import Database
from bloodied.campaign.fights.chronicle import Line
from bloodied.campaign.fights.shelf import MovedOn, SavedFight, Shelf
from bloodied.campaign.seats import Seat, Seats
from bloodied.model.encounter import Encounter
from bloodied.model.errors import BadInput
from bloodied.referee import Referee, knowing
from bloodied.table.game import Game
from bloodied.table.sight import Sight
from bloodied.table.views.whole import Views

Json = dict[str, Any]

MAX_PAGES = 64
BOT_PAUSE = 0.9  # seconds before each bot's turn, so that people can follow
_RECENT_MOVES = 150  # whose lines a page is sent; the rest are in the exported log


class Page:
    """One connection. It is sent the difference from what it has, so a slow one holds up nobody."""

    def __init__(self, seat: Seat, send: Callable[[Json], Awaitable[None]]) -> None:
        self.seat = seat
        self.send = send
        self.watched: str | None = None
        self.stale = asyncio.Event()
        self.has: Json = {}
        self.lines: list[Line] = []  # the log as it was last sent


class Room:
    def __init__(self, database: Database) -> None:
        self.shelf, self.seats = Shelf(database), Seats(database)
        self.game: Game | None = None
        self.pages: list[Page] = []
        self.address = ""  # at which players can reach it; empty if they cannot
        self._views = Views()
        self._bots: asyncio.Task[None] | None = None

    def begin(self, encounter: Encounter, seed: int | None = None, bots: bool = False) -> Game:
        """Players who roll their own dice roll initiative too."""
        party = knowing.party_of(encounter)
        names = [x.creature.name for x in encounter.entrants if x.side == party]
        own_dice = tuple(name for name in names if (x := self.seats.of(name)) and x.own_dice)
        saved = self.shelf.begin(Referee(encounter, seed, own_dice=own_dice))
        if bots:
            saved.settings["bots"] = [
                x.creature.name for x in encounter.entrants if x.side != party
            ]
        return self.seat_at(saved)

    def seat_at(self, saved: SavedFight) -> Game:
        game = Game(saved, self.seats)
        with game.changing():
            self.game = game
        self.changed()
        return game

    def reopen_if_moved_on(self, fault: Exception) -> None:
        if isinstance(fault, MovedOn) and self.game:
            self.seat_at(self.shelf.open(self.game.saved.id))

    def changed(self) -> None:
        self._views = Views()
        for page in self.pages:
            page.stale.set()
        is_idle = self._bots is None or self._bots.done()
        if self.pages and is_idle and self.game and self.game.bot_is_due:
            self._bots = asyncio.create_task(self._play_bots())

    async def _play_bots(self) -> None:
        while self.pages:
            await asyncio.sleep(BOT_PAUSE)
            game = self.game
            if not (game and game.bot_is_due):
                return
            try:
                with game.changing():
                    game.begin_bot_turn()
            except BadInput as fault:
                logging.getLogger(__name__).warning("The bots have stopped: %s", fault)
                game.habits.bots.clear()
                self.reopen_if_moved_on(fault)
            self.changed()

    async def keep_up(self, page: Page) -> None:
        """Runs for as long as the page is connected."""
        with suppress(ConnectionError):
            while True:
                await page.stale.wait()
                await self.update(page)

    async def update(self, page: Page) -> None:
        page.stale.clear()
        if page.seat not in self.seats.all:
            await page.send({"type": "unseated"})
            return
        view: Json = {
            "seat": {"role": page.seat.role, "ownDice": page.seat.own_dice},
            "fight": None,
        }
        news: Json = {}
        if self.game:
            sight = Sight(self.game, page.seat)
            with knowing.supposing(sight.fight, []):
                view |= self._views.of(sight, page.watched)
            news = self._log_for(page, sight)
        changes = {key: part for key, part in view.items() if page.has.get(key, ...) != part}
        page.has = view
        if changes or news:
            await page.send({"type": "view", "changes": changes, **news})

    def _log_for(self, page: Page, sight: Sight) -> Json:
        """The lines to drop from the end of the page's log, and those to add."""
        moves = sight.game.chronicle.moves[-_RECENT_MOVES:]
        lines = [line for move in moves for line in move.lines if sight.line(line)]
        had = {id(line): place for place, line in enumerate(page.lines)}
        same = next((n for n in range(len(lines), 0, -1) if id(lines[n - 1]) in had), 0)
        dropped = len(page.lines) - had[id(lines[same - 1])] - 1 if same else None
        page.lines = lines
        added = [[line.kind, sight.line(line)] for line in lines[same:]]
        return {"log": {"drop": dropped, "add": added}} if added or dropped != 0 else {}
