"""Keeping each party's sheets up to date as the library changes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from bloodied.campaign.library.store import Library
from bloodied.campaign.party.campaign import Campaign
from bloodied.campaign.party.hero import Hero
from bloodied.campaign.party.ledger import Ledger
from bloodied.formats.contents import Sheet


@contextmanager
def parties_following(library: Library) -> Iterator[None]:
    """Around changes to the library, in their transaction. What comes of it goes in its `news`."""
    ledger = Ledger(library.database)
    campaigns = {number: ledger.latest(number) for number in ledger.names()}
    names = {hero.sheet.creature.name for x in campaigns.values() for hero in x.heroes}
    before = {name: library.namesakes(name) for name in names}
    yield
    after = {name: library.namesakes(name) for name in names}
    for number, campaign in campaigns.items():
        for hero in campaign.heroes:
            name = hero.sheet.creature.name
            _follow(campaign, hero, before[name], after[name])
        if campaign.news:
            ledger.append(number, campaign)
            library.news += [f"{campaign.name}: {line}" for line in campaign.news]


def _follow(
    campaign: Campaign, hero: Hero, before: dict[str, Sheet], after: dict[str, Sheet]
) -> None:
    """A hero takes a change to the very sheet that it has, or its namesake's at a higher level."""
    for entry, sheet in after.items():
        own, new = replace(hero.sheet, skipped=()), sheet.creature
        if sheet in (before.get(entry), own) or new.missing:
            continue
        if before.get(entry) == own or (new.kind == "hero" and new.level > own.creature.level):
            campaign.enlist(sheet, hero.name)
