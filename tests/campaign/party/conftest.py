import pytest

from bloodied.campaign.party.store import Campaigns
from tests.campaign.party.adventuring import Played, sheet


@pytest.fixture
def campaigns(database):
    """They hold Weir, whose party is A and B."""
    campaigns = Campaigns(database)
    with campaigns.create("Weir") as campaign:
        campaign.enlist(sheet("A"))
        campaign.enlist(sheet("B"))
    return campaigns


@pytest.fixture
def next_fight(campaigns, database):
    return lambda: Played(campaigns, database)


@pytest.fixture
def left(campaigns):
    return lambda name="A": campaigns.open("Weir").hero(name).reserves
