"""Keeping a game in the database as it is played, and its result in its campaign."""

from bloodied.campaign.fights.chronicle import Chronicle
from bloodied.campaign.fights.shelf import MovedOn, SavedFight, Shelf
from bloodied.campaign.party.campaign import Campaign
from bloodied.campaign.party.store import Campaigns
from bloodied.model.errors import BadInput
from bloodied.play.habits import Habits


def begin(
    shelf: Shelf,
    chronicle: Chronicle,
    bots: list[str],
    campaign: Campaign | None,
    alone: bool = False,
) -> SavedFight:
    """Nothing is written until it is saved. `campaign` gets the result."""
    saved = shelf.begin(chronicle)
    saved.settings |= campaign.tie if campaign else {}
    saved.settings |= Habits(bots, alone=alone).record
    return saved


def hand_to_bots(saved: SavedFight, bots: list[str]) -> None:
    """Its other habits stay as they were saved."""
    habits = Habits.read(saved.settings)
    habits.bots = bots
    saved.settings |= habits.record


def bot_sides(saved: SavedFight) -> list[str]:
    """Those that bots played whole."""
    order, bots = saved.chronicle.referee.fight.order, Habits.read(saved.settings).bots
    played = {who.side for who in order if who.name not in bots}
    return [who.side for who in order if who.side not in played]


def save_if_able(saved: SavedFight, campaigns: Campaigns) -> list[str]:
    """Gives what there is to say. With a full disk, play goes on and each answer tries again.

    A fight in which nobody has chosen anything is not worth keeping.
    """
    try:
        if saved.id or any(move.chosen for move in saved.chronicle.moves):
            saved.save()
    except MovedOn:
        raise
    except BadInput as fault:
        return [f"The fight is not saved from here on. {fault}"]
    try:
        return campaigns.record(saved)
    except BadInput as fault:
        return [f"The result is not recorded. {fault}"]
