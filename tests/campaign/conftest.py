from contextlib import closing

import pytest

from bloodied.campaign.database import Database, location


@pytest.fixture
def database():
    with closing(Database(location())) as opened:
        yield opened
