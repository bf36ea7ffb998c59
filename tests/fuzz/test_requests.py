"""A request with slips in its address or its body is answered, and never with a 5xx."""

import json
from urllib.parse import quote, urlencode

import pytest
from hypothesis import given, note
from hypothesis import strategies as st

from bloodied.table.guard import PRIVATE
from tests.fuzz.mutating import NUMBERS, changed_data, changed_text, examples
from tests.fuzz.test_documents import ENCOUNTER, HOUSE_RULES
from tests.fuzz.test_messages import BLOCK

CARD = "Jab\nAction: Standard\nRange: Melee 1\nAttack: +5 vs. AC\nHit: 1d6 damage."
FORM = {
    "fields": {"name": "Imp", "level": "2", "hp": "20", "resist": "fire 5", "holding": "dagger"},
    "cards": [CARD],
}
RULES = {"name": "Ours", "extends": "edge", "switches": {"distance": "feet"}, "cards": [CARD]}
EDITS = [
    {"do": "add", "creature": "Reedling Piper", "at": "c1"},
    {"do": "add thing", "model": "Lever", "squares": ["c2"]},
    {"do": "move thing", "who": "Embers", "across": 1, "down": -1},
    {"do": "change", "who": "Rat", "values": {"name": "Vole", "hp": "9", "at": "c1", "ac": "9"}},
    {"do": "change", "who": "Rat", "values": {"scale_to": "5", "size": "large", "arrives": "3"}},
    {"do": "change", "who": "Embers", "values": {"name": "Coals", "hidden": "12"}},
    *({"do": do, "who": "Pup"} for do in ("duplicate", "remove")),
    {"do": "party", "name": "Starter heroes, level 1"},
    {"do": "use map", "name": "Crypt"},
    {"do": "settings", "values": {"name": "Den", "rules": "orcus", "seed": "4", "pit_depth": "2"}},
    {"do": "settings", "values": {"campaign": "Ours"}},
    {"do": "paint", "brush": "#", "squares": ["c1", "b2"]},
    {"do": "resize", "width": "5", "height": "4"},
    {"do": "no map"},
]
# The method, the path and the body. A text is sent as it is, and anything else as JSON.
REQUESTS = [
    ("POST", "/fights", {"text": ENCOUNTER, "bots": True, "campaign": ""}),
    ("POST", "/fights/{number}/open", None),
    ("POST", "/fights/{number}/restore", None),
    ("GET", "/fights/{number}/log", None),
    ("GET", "/creatures", None),
    ("POST", "/uploads/library", BLOCK + CARD),
    ("POST", "/cards/reading", {"text": CARD, "owner": "Imp", "beside": [CARD], "thing": "trap"}),
    ("GET", "/creature", None),
    ("PUT", "/creature", FORM),
    ("POST", "/creature/scaled", FORM | {"level": 5, "rank": "elite"}),
    ("GET", "/creature/text", None),
    ("DELETE", "/creature", None),
    ("POST", "/creature/restore", None),
    ("PUT", "/house-rules", RULES | {"remove": ["Walk"], "items": "pike: {damage: 1d10}"}),
    ("GET", "/house-rules", None),
    ("POST", "/uploads/house-rules", HOUSE_RULES[0]),
    ("POST", "/rewordings", {"passage": "The crows take notice.", "rulings": ["dazed"]}),
    (
        "POST",
        "/uploads/rewordings",
        '{"rewordings": [{"kind": "creature", "name": "Imp", "power": "nip", "text": "Hit: 2."}]}',
    ),
    ("POST", "/encounters", {"starter": "", "text": ENCOUNTER, "copy_of": 0}),
    *(("POST", "/encounters/{number}/edits", {"edit": edit}) for edit in EDITS),
    ("POST", "/encounters/{number}/play", {"bots": False}),
    ("POST", "/encounters/{number}/undo", None),
    ("POST", "/encounters/{number}/bring-back", {"who": "Pup", "step": 2}),
    ("GET", "/encounters/{number}/file", None),
    ("POST", "/uploads/encounters/{number}/picture", "RIFF and so on"),
    ("POST", "/campaigns", {"name": "Theirs", "rules": "4e"}),
    ("POST", "/campaign/enlist", {"heroes": ["Tobit"], "starters": None, "instead_of": None}),
    ("POST", "/campaign/dismiss", {"hero": "Tobit"}),
    ("POST", "/campaign/edit", {"hero": "Quill", "fields": {"hp": "3", "xp": 5, "holding": []}}),
    ("POST", "/campaign/settings", {"rules": "edge", "day": 2, "encounters": "1"}),
    ("POST", "/campaign/short-rest", {"surges": {"Quill": 1}}),
    ("POST", "/campaign/xp", {"xp": "100", "heroes": ["Quill"]}),
    ("POST", "/campaign/challenge", {"name": "Climb", "level": 2, "successes_needed": "4"}),
    ("POST", "/campaign/check", {"success": True}),
    ("POST", "/campaign/undo", None),
    ("POST", "/printout", {"campaign": "Ours", "heroes": ["Quill"], "actions": True, "rules": ""}),
]


def send(client, request, number, random):
    method, path, body = request
    name = "Ours" if "campaign" in path or "rules" in path else "Reedling Nipper"
    query = {"name": name, "words": "reed level 1", "width": "8", "height": "3"}
    wrong = random.randrange(10) if body else 0
    if wrong == 0:
        query = {key: changed_text(value, random) for key, value in query.items()}
        number = random.choice((number, *NUMBERS))
    elif wrong > 2 and not isinstance(body, str):
        body = changed_data(body, random)
    content = body if isinstance(request[2], str) else json.dumps(body)
    if wrong == 1 or (wrong > 2 and isinstance(request[2], str)):
        content = changed_text(content, random)
    address = f"{PRIVATE}{path.format(number=quote(str(number)))}?{urlencode(query)}"
    note(f"{method} {address} {content}")
    headers = {"content-type": "application/json"}
    return client.request(method, address, content=content.encode(), headers=headers)


def private(client):
    """The pages' own routes, which include all of the public ones."""
    return next(mount.app for mount in client.app.routes if mount.path == PRIVATE)


def test_each_route_that_takes_a_body_has_a_sample(client):
    routes = {
        (method.upper(), path)
        for path, methods in private(client).openapi()["paths"].items()
        for method, route in methods.items()
        if "application/json" in route.get("requestBody", {}).get("content", ())
    }
    assert routes - {(method, path) for method, path, _ in REQUESTS} == set()


@pytest.mark.slow
def test_requests(client, monkeypatch):
    monkeypatch.setattr(
        private(client).state.forecaster, "ask", lambda _: 1
    )  # it would start workers
    client.post(f"{PRIVATE}/campaigns", json={"name": "Ours"})
    client.post(f"{PRIVATE}/campaign/enlist?name=Ours", json={"heroes": ["Quill"]})
    exported = client.get(f"{PRIVATE}/campaign/export?name=Ours").raise_for_status().text
    requests = [*REQUESTS, *[("POST", "/uploads/campaign", exported)] * 3]
    first = client.post(f"{PRIVATE}/encounters", json={"text": ENCOUNTER}).json()["id"]

    @examples(8)
    @given(st.randoms(use_true_random=True))
    def check(random):
        draft = client.post(f"{PRIVATE}/encounters", json={"copy_of": first}).json()["id"]
        for request in random.choices(requests, k=10):
            answer = send(client, request, draft if "encounters" in request[1] else 1, random)
            assert answer.status_code < 500
            if answer.status_code != 200:
                assert "fault in bloodied" not in answer.json()["error"]

    check()
