"""The people at the table: one fight, every page that shows it, and telling each what changes."""

import asyncio
import logging
from collections import defaultdict
from contextlib import suppress

from bloodied.campaign.database import Database
from bloodied.campaign.fights.chronicle import Chronicle
from bloodied.campaign.fights.shelf import MovedOn, SavedFight, Shelf
from bloodied.campaign.party.campaign import Campaign
from bloodied.campaign.party.store import Campaigns
from bloodied.campaign.pictures import Portraits, prune
from bloodied.campaign.seats import Seat, Seats
from bloodied.model.encounter import Encounter
from bloodied.model.errors import BadInput
from bloodied.play import saving
from bloodied.play.seated import SeatedGame
from bloodied.referee import Referee
from bloodied.referee.state import fight
from bloodied.table.campaigning import Tie
from bloodied.table.pacing import Conduct, Recent
from bloodied.table.page import Moment, Page, encoded
from bloodied.table.pointing import Pointing

MAX_PAGES = 64
BOT_PAUSE = 0.9  # seconds before each bot's turn, so that people can follow
GRACE = 2.0  # seconds for which a player's answer waits for an unseen creature's turn to end
_PENALTY = 0.5  # seconds that a wrong token waits, for each wrong one in the last minute
_MOST_PENALTIES = 10


class Room:
    def __init__(self, database: Database) -> None:
        self.shelf, self.seats = Shelf(database), Seats(database)
        self.campaigns = Campaigns(database)
        prune(database)
        self.portraits, self.pointing = Portraits(database), Pointing()
        self.game: SeatedGame | None = None
        self.tie: Tie | None = None  # of the game to its campaign
        self.pages: list[Page] = []
        self.conduct = defaultdict[Seat, Conduct](Conduct)
        self.address = ""  # at which players can reach it; empty if they cannot
        self.is_public = False  # anyone on the internet can reach it
        self._wrong_tokens = Recent(60, _MOST_PENALTIES)
        self._moment = Moment(None, None, self.portraits, self.pointing)
        self._in_the_open = asyncio.Event()  # set while no unseen creature's turn is being played
        self._bots: asyncio.Task[None] | None = None

    async def admit(self, token: str) -> Seat | None:
        """Behind a proxy everyone has one address, so a right token never waits for wrong ones."""
        seat = self.seats.holding(token)
        if seat is None and self.is_public:
            self._wrong_tokens.note()
            await asyncio.sleep(_PENALTY * self._wrong_tokens.count)
        return seat

    def begin(
        self,
        encounter: Encounter,
        seed: int | None = None,
        bots: bool = False,
        campaign: Campaign | None = None,
        alone: bool = False,
    ) -> SeatedGame:
        """Players who roll their own dice roll initiative too. `campaign` gets the result."""
        party = fight.party_of(encounter)
        names = [x.creature.name for x in encounter.entrants if x.side == party]
        own_dice = tuple(name for name in names if (x := self.seats.of(name)) and x.own_dice)
        chronicle = Chronicle(Referee(encounter, seed, own_dice=own_dice))
        others = [x.creature.name for x in encounter.entrants if bots and x.side != party]
        return self.seat_at(saving.begin(self.shelf, chronicle, others, campaign, alone))

    def seat_at(self, saved: SavedFight) -> SeatedGame:
        game, tie = SeatedGame(saved, self.seats), Tie(self.campaigns, saved)
        with game.changing():
            pass  # it is saved before it takes the place of any other
        self.portraits.refresh()
        self.game, self.tie, self.pointing.gaze = game, tie, None
        for page in self.pages:
            page.watched = None
        self.changed()
        return game

    def reopen_if_moved_on(self, fault: Exception) -> None:
        if isinstance(fault, MovedOn) and self.game:
            self.seat_at(self.shelf.open(self.game.saved.id))

    def changed(self) -> None:
        if self.game is None:
            self.tie = None
        elif self.tie:
            self.tie.keep_up()
        self._moment = Moment(self.game, self.tie, self.portraits, self.pointing)
        if self.game and self.game.front.ahead:
            self._in_the_open.clear()
        else:
            self._in_the_open.set()
        self.tell_the_pages()
        is_idle = self._bots is None or self._bots.done()
        if self.pages and is_idle and self.game and self.game.bot_is_due:
            self._bots = asyncio.create_task(self._play_bots())

    def tell_the_pages(self) -> None:
        for page in self.pages:
            page.stale.set()

    async def let_the_gm_finish(self) -> None:
        if not self._in_the_open.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._in_the_open.wait(), GRACE)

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
        while True:
            await page.stale.wait()
            await self.update(page)

    async def update(self, page: Page) -> None:
        page.stale.clear()
        if page.seat in self.seats.all:
            await page.show(self._moment)
        else:
            await page.send(encoded({"type": "unseated"}))
