"""Opening and editing the user's drafts. An edit that leaves a draft unreadable is refused."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from dataclasses import dataclass
from threading import Lock

from bloodied.campaign.builder import cast, parties, settings, sources, things
from bloodied.campaign.builder.draft import Draft
from bloodied.campaign.builder.placing import settle
from bloodied.campaign.builder.reading import Reading, read
from bloodied.campaign.builder.stock import Stock
from bloodied.campaign.builder.store import Drafts
from bloodied.campaign.database import Database
from bloodied.campaign.party.store import Campaigns
from bloodied.campaign.pictures import Portraits
from bloodied.model.english import counted
from bloodied.model.errors import BadInput
from bloodied.model.experience import budget_of
from bloodied.model.words import folded


@dataclass
class Open:
    number: int
    draft: Draft
    stock: Stock
    reading: Reading
    chosen: str = ""  # the creature or thing that the last edit made or renamed


class Workshop:
    def __init__(self, database: Database) -> None:
        self.drafts, self.campaigns = Drafts(database), Campaigns(database)
        self.portraits = Portraits(database)
        self._busy = Lock()

    @contextmanager
    def alone(self) -> Iterator[None]:
        """Every use of it is inside this block, which lets in one thread at a time."""
        with self._busy:
            yield

    def open(self, number: int) -> Open:
        draft, stock = self._current(number)
        reading = read(draft, stock)
        if reading.fault:  # the library may have made someone larger
            settle(draft, stock)
            reading = read(draft, stock)
        return self._described(Open(number, draft, stock, reading))

    def edit(self, number: int, edit: Callable[[Draft, Stock], str | None]) -> Open:
        """A draft that the library has spoilt can be edited, so long as it gets no other fault."""
        draft, stock = self._current(number)
        before = deepcopy(draft)
        chosen = edit(draft, stock)
        parties.refuse_strangers(draft, stock)
        reading = read(draft, stock)
        if reading.fault and reading.fault != self.open(number).reading.fault:
            raise BadInput(reading.fault)
        if draft != before:
            draft.keys.pop("odds", None)  # it was measured on another fight
            self.drafts.save(number, draft)
        return self._described(Open(number, draft, stock, reading, chosen or ""))

    def bring_back(self, number: int, who: str, step: int) -> Open:
        """Take back the removal that made that step, and none of the edits since."""
        earlier, after = self.drafts.open(number, step - 1), self.drafts.open(number, step)
        if self.drafts.history(number)["step"] < step or folded(who) in after.names():
            raise BadInput(f"{who} is back already.")
        if thing := things.called(earlier, who):
            return self.edit(number, lambda draft, _: things.bring_back(draft, thing))
        return self.edit(number, lambda draft, stock: cast.bring_back(draft, stock, earlier, who))

    def _current(self, number: int) -> tuple[Draft, Stock]:
        draft, stock = self.drafts.open(number), Stock(self.campaigns)
        sources.keep_up(draft)
        settings.keep_up(draft)
        parties.keep_up(draft, stock)
        return draft, stock

    def _described(self, opened: Open) -> Open:
        draft, encounter = opened.draft, opened.reading.encounter
        facts = [counted(len(draft.combatants), "creature"), opened.stock.campaign_name]
        if (
            encounter
            and (worth := budget_of(encounter.entrants, encounter.things)).xp
            and not worth.without_level
        ):
            facts.insert(0, f"Level {worth.level}, {worth.xp:,} XP")
        with suppress(BadInput):  # a full disk leaves only its line in the list out of date
            self.drafts.describe(opened.number, draft.name, " · ".join(filter(None, facts)))
        return opened
