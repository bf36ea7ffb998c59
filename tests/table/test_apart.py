"""A table behind a proxy: whom it admits, and that nothing is lost or done twice on a bad link."""

import asyncio

import pytest
from fastapi.testclient import TestClient
from starlette.websockets import WebSocketDisconnect
from typer.testing import CliRunner

from bloodied.cli import app
from bloodied.model.errors import BadInput
from bloodied.table import room as rooms
from bloodied.table import server
from bloodied.table.app import make_app
from bloodied.table.guard import PublicURL
from tests.staging import MELEE
from tests.table.seats import Rejected

SITE = "https://table.example"


@pytest.fixture
def public(room):
    """A visitor with no token."""
    made = make_app(room, {"127.0.0.1"}, PublicURL.read(SITE))
    with TestClient(made, base_url=SITE) as client:
        yield client


@pytest.mark.parametrize(
    ("typed", "spelt"),
    [
        ("HTTPS://Table.Example:443/ ", SITE),
        ("https://table.example:8443/friday/", f"{SITE}:8443/friday"),
        ("http://[::1]:81", "http://[::1]:81"),
        ("https://würfel.example", "https://xn--wrfel-kva.example"),
    ],
)
def test_a_public_url_is_spelt_as_a_browser_would(typed, spelt):
    assert str(PublicURL.read(typed)) == spelt


@pytest.mark.parametrize(
    "typed",
    ["", "table.example", "ftp://x", "https://", "https://a b", "https://x:y", "https://x/#token"],
)
def test_what_is_no_site_is_refused(typed):
    with pytest.raises(BadInput, match="Write it as in https://"):
        PublicURL.read(typed)


def test_the_gms_link_comes_first_and_the_invitation_has_the_public_url(monkeypatch):
    monkeypatch.setattr(server.Server, "run", lambda *_, **__: None)
    printed = CliRunner().invoke(app, ["serve", "--port", "0", "--public-url", SITE]).output
    gm, players = printed.splitlines()[:2]
    assert gm.startswith("The GM's screen: http://127.0.0.1:")
    assert players.startswith(f"The players' invitation: {SITE}/#")


@pytest.mark.parametrize(
    ("host", "origin", "status"),
    [
        ("table.example", SITE, 200),
        ("127.0.0.1:4040", SITE, 200),
        ("127.0.0.1:4040", "http://127.0.0.1:4040", 200),
        ("table.example", "http://table.example", 403),
        ("table.example", f"{SITE}:444", 403),
        ("table.example", "https://other.example", 403),
        ("other.example", SITE, 400),
    ],
)
def test_it_answers_to_the_public_host_and_its_pages_only(public, host, origin, status):
    assert public.get("/", headers={"host": host, "origin": origin}).status_code == status


def test_a_socket_from_another_site_is_closed(public):
    headers = {"host": "table.example", "origin": "https://other.example"}
    with (
        pytest.raises(WebSocketDisconnect),
        public.websocket_connect("/api/v1/table", headers=headers),
    ):
        pass


def test_no_route_but_the_schemas_answers_without_a_token(public):
    mounts = [mount for mount in public.app.routes if mount.path]
    tried = {
        (method, mount.path + path): public.request(
            method, mount.path + path.replace("{", "1").replace("}", ""), json={}
        ).status_code
        for mount in mounts
        for path, methods in mount.app.openapi()["paths"].items()
        for method in methods
        if not path.startswith("/schemas")
    }
    assert tried["get", "/api/v1/picture"] == 401
    assert {route: status for route, status in tried.items() if status != 401} == {}


def test_wrong_tokens_wait_longer_and_longer_and_a_right_one_never_does(room, monkeypatch):
    async def sleep(seconds):
        waits.append(seconds)

    waits, room.is_public = [], True
    monkeypatch.setattr(rooms.asyncio, "sleep", sleep)
    assert [asyncio.run(room.admit("guess")) for _ in range(12)] == [None] * 12
    assert asyncio.run(room.admit(room.seats.gm.token)) is room.seats.gm
    assert (waits[:3], waits[9:]) == ([0.5, 1, 1.5], [5, 5, 5])


def test_an_answer_that_is_sent_again_on_a_new_connection_is_done_once(table):
    table.begin("Ax")
    ada = table.player()
    token = ada.say("claim", who="A")["token"]
    view = ada.view
    blow = {"use": {"who": "A", "power": MELEE, "targets": ["x"]}, "once": "blow"}
    blow |= {"fight": view["fight"]["id"], "revision": view["revision"]}
    for seat in (ada, table.sit(token)):
        assert seat.say("use", **blow) == {}
        seat.say("chat", text="/r d20", once="roll")
    assert (table.fight["x"].hp, len(ada.view["talk"])) == (32, 1)


def test_a_claim_whose_reply_was_lost_still_gives_its_seat(table):
    table.begin("Ax")
    first, again = table.player(), table.player()
    assert first.say("claim", who="A", once="mine") == again.say("claim", who="A", once="mine")
    assert again.view["yours"] == ["A"]
    with pytest.raises(Rejected, match="taken"):
        table.player().say("claim", who="A", once="another")


def test_chat_that_is_sent_again_after_a_restart_is_said_once(table):
    gm = table.begin("Ax")
    gm.say("chat", text="Back soon", once="word")
    table.room.conduct.clear()
    gm.say("chat", text="Back soon", once="word")
    [remark] = gm.view["talk"]
    assert "word" not in remark["key"]
