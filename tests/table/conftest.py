from contextlib import ExitStack, closing

import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect

from bloodied.campaign.database import Database, location
from bloodied.table.app import make_app
from bloodied.table.room import Room
from tests.table.seats import Table
from tests.table.serving import DESKTOP, Screen, Served

PATIENCE = 20_000  # milliseconds


@pytest.fixture
def room():
    with closing(Database(location())) as database:
        yield Room(database)


@pytest.fixture
def client(room):
    """The GM's, with no server process."""
    headers = {"Authorization": f"Bearer {room.seats.gm.token}"}
    with TestClient(make_app(room, {"testserver"}), headers=headers) as client:
        yield client


@pytest.fixture
def table(room, client):
    with ExitStack() as sockets:
        yield Table(room, client, sockets)


@pytest.fixture
def serve():
    """Starts `bloodied serve` with some arguments."""
    servers = []
    yield lambda *arguments: servers.append(Served(*arguments)) or servers[-1]
    for server in servers:
        server.kill()


@pytest.fixture
def open_page(browser):
    screens = []
    expect.set_options(timeout=PATIENCE)

    def open_page(link, device=DESKTOP):
        screens.append(Screen(browser, link, **device))
        screens[-1].page.set_default_timeout(PATIENCE)
        return screens[-1]

    yield open_page
    for screen in screens:
        screen.context.close()
    assert [error for screen in screens for error in screen.errors] == []
