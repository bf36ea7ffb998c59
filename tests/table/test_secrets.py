"""What a player's connection is sent, and what it can do."""

import re
from contextlib import suppress

import pytest
from starlette.websockets import WebSocketDisconnect

from bloodied.table.guard import MAX_BODY_BYTES
from tests.staging import MELEE, archer, attack, card, creature, encounter_of, triggered
from tests.table.seats import Rejected

SEED = 918273645
OGRE = creature(
    attack("3 damage.", name="Club"),
    attack(
        "9 damage.",
        "Recharge: 5-6",
        name="Secret Weapon",
        action="Immediate Reaction\nTrigger: An enemy hits you",
    ),
    card("Secret Trait", None, "Effect: It dreams of cheese."),
    card("Secret Aura", None, "Aura: 1", "Effect: Allies in the aura gain a +1 bonus to Will."),
    name="Ogre",
    hp=7771,
    ac=61,
    fortitude=62,
    reflex=63,
    will=64,
    resist={"fire": 73},
    d20=[20],
)
SECRETS = ["Lurker", "Secret", "cheese", str(SEED), r"\b77\d\d\b", r"\b6[1-4]\b", r"\b73\b"]
BURST = attack(
    "3 fire damage.", name="Burst", reach="Area burst 1 within 5", target="Each creature"
)


def secrets_in(seat):
    heard = re.sub(r'"(revision|chance|move)":\d+', "", "\n".join(seat.heard))
    return [secret for secret in SECRETS if re.search(secret, heard)]


@pytest.fixture
def ambush(table):
    lurker = creature(name="Lurker", hidden=30)
    ada = creature(BURST, d20=[20, 20, 20])
    return table.put(encounter_of("Ax... By... .....", x=OGRE, y=lurker, A=ada), SEED)


def test_the_gm_is_sent_the_secrets_that_these_tests_look_for(ambush):
    ambush.say("watch", who="Ogre")
    assert secrets_in(ambush) == [
        secret for secret in SECRETS if secret not in (str(SEED), r"\b73\b")
    ]


@pytest.mark.slow
def test_no_other_seat_is_ever_sent_one(table, ambush):
    gm, ada = ambush, table.player("A")
    others = [
        table.sit(seat.token) for seat in (table.room.seats.screen, table.room.seats.invitation)
    ]

    def pry():
        for seat in (ada, *others):
            questions = [("watch", {"who": name}) for name in ("Ogre", "Lurker", "A")]
            questions += [("look", {"who": "A", "at": at}) for at in ("b2", "c2", "e2")]
            questions += [("look", {"who": "A", "target": "Ogre"}), ("hint", {}), ("log", {})]
            questions += [("aim", {"use": {"who": "A", "power": "Burst", "at": "b2"}})]
            questions += [("aim", {"use": {"who": "Ogre", "power": "Secret"}}), ("invitation", {})]
            questions += [("aim", {"use": {"who": "A", "power": MELEE, "targets": ["Lurke"]}})]
            for do, details in questions:
                with suppress(Rejected):
                    seat.say(do, **details)

    steps = [
        lambda: ada.use("A", "Burst", at="b2"),
        *[lambda: gm.play("pass")] * 3,  # two opportunity attacks, and a reaction
        lambda: gm.play("hit points", who="Ogre", number=7750),
        lambda: gm.play("damage", who=["Ogre", "Lurker"], amount="5"),
        lambda: gm.play("undo"),
        lambda: gm.play("end turn", who="A"),
        lambda: gm.play("end turn", who="B"),
        lambda: gm.use("Ogre", "Ready", subject="Club", trigger="the Secret word"),
        lambda: gm.play("pass") if gm.ask["kind"] == "passage" else None,
        lambda: gm.play("end turn", who="Ogre"),
        lambda: gm.use("Lurker", "Total Defense"),
        lambda: gm.use("Lurker", "Talk", words="Boo"),
        lambda: gm.play("end turn", who="Lurker"),
    ]
    for step in steps:
        pry()
        step()
    pry()
    assert 'A voice: "Boo"' in ada.log
    for seat in (ada, *others):
        assert secrets_in(seat) == []
        assert table.room.seats.gm.token not in "".join(seat.heard)


def test_a_hidden_creature_leaves_no_hole_in_a_players_reach_and_provokes_no_warning(table, ambush):
    ada = table.player("A")
    assert "b2" in ada.ask["reach"]
    ada.use("A", "Walk")
    assert "b2" in ada.ask["reach"]
    assert [x["who"] for x in ada.say("look", who="A", at="e2")["provokes"]] == ["Ogre"]


def test_a_hidden_attacker_is_nameless_until_its_attack_gives_it_away(table):
    ward = triggered(
        "Ward", "Immediate Interrupt", "You are hit by an attack", "You shift 1 square."
    )
    gm = table.begin("A...y", first="y", y=archer(name="Lurker", hidden=30), A=creature(ward))
    ada = table.player("A")
    gm.use("Lurker", "Ranged Basic Attack", "A")
    assert ada.ask["occasions"] == ["Something unseen is hitting A with Ranged Basic Attack."]
    assert secrets_in(ada) == []
    ada.play("pass")
    assert ada.creature("Lurker")["hp"] is None


def test_a_players_chance_to_hit_does_not_depend_on_the_defense(table):
    table.begin("Ax")
    ada, chances = table.player("A"), []
    for ac in (10, 25):
        table.begin("Ax", x=creature(ac=ac))
        chances.append(ada.say("look", who="A", target="x")["options"][0]["caught"][0]["roll"])
    assert chances[0] == chances[1]


def test_a_player_cannot_act_for_another_or_as_the_gm(table):
    gm = table.begin("AxB")
    table.player("A")
    bram, revision = table.player("B"), gm.view["revision"]
    attempts = [
        ("use", {"use": {"who": "A", "power": "Total Defense"}}),
        ("use", {"use": {"who": "x", "power": "Drop held item", "item": "longsword"}}),
        ("use", {"use": {"who": "B", "power": MELEE, "targets": ["x"], "overruled": True}}),
        ("improvise", {"who": "B", "action": "free", "happened": "You regain 5 hit points."}),
        ("end turn", {"who": "A"}),
        ("end turn", {"who": "B"}),
        ("damage", {"who": ["x"], "amount": "5"}),
        ("affect", {"who": ["x"], "words": "stunned (save ends)"}),
        ("hit points", {"who": "x", "number": 1}),
        ("place", {"who": "B", "what": "a1"}),
        ("check", {"who": "B", "skill": "arcana", "dc": 1}),
        ("join", {"name": "any", "side": "heroes"}),
        *((do, {}) for do in ("undo", "redo", "bot", "end fight", "pass", "go", "roll")),
    ]
    for do, details in attempts:
        with pytest.raises(Rejected, match=r"not play|Only the GM|someone else|A's turn|to undo"):
            bram.play(do, **details)
    habits = [
        ("policy", {"who": "A", "power": "Opportunity Attack", "policy": "never"}),
        ("bots", {"who": ["A"], "on": True}),
        ("mute", {"passage": "any"}),
        ("claim", {"who": "A"}),
        ("claim", {"who": "x"}),
        ("release", {"who": "A"}),
        ("new invitation", {}),
    ]
    for do, details in habits:
        with pytest.raises(Rejected, match=r"do not play|Only the GM|taken|cannot be claimed"):
            bram.say(do, **details)
    assert gm.view["revision"] == revision


def test_a_player_cannot_answer_anothers_question(table):
    gm = table.begin("A..xB")
    ada, bram = table.player("A"), table.player("B")
    ada.use("A", "Walk")
    with pytest.raises(Rejected, match="someone else"):
        bram.play("go", to="b1")
    assert gm.ask["kind"] == "route"


def test_a_dominated_hero_is_the_gms(table):
    gm = table.begin("Ax")
    ada = table.player("A")
    gm.play("affect", who=["A"], words="dominated (save ends)", source="x")
    assert (ada.ask, ada.view["yours"]) == (None, [])


def test_a_television_only_watches(table):
    table.begin("Ax")
    screen = table.sit(table.room.seats.screen.token)
    for attempt in (lambda: screen.play("end turn", who="A"), lambda: screen.say("claim", who="A")):
        with pytest.raises(Rejected):
            attempt()


def test_a_seat_that_the_gm_frees_and_an_old_invitation_are_shut_out(table):
    gm = table.begin("Ax")
    old = table.room.seats.invitation.token
    token = table.player().say("claim", who="A")["token"]
    assert table.sit(token).view["yours"] == ["A"]
    gm.say("release", who="A")
    gm.say("new invitation")
    for shut_out in (token, old, "", "é"):
        assert table.sit(shut_out).greeting == {"type": "unseated"}


def test_every_route_but_the_pictures_and_the_schemas_is_the_gms_alone(table):
    table.begin("Ax")
    token = table.player().say("claim", who="A")["token"]
    routes = [
        (method, mount.path + re.sub("{.*?}", "1", path))
        for mount in table.client.app.routes[:2]
        for path, methods in mount.app.openapi()["paths"].items()
        for method in methods
        if not path.startswith("/schemas")
    ]
    assert len(routes) > 40
    pictures = ("/api/v1/picture", "/private/picture", "/private/portraits")
    pictures += ("/private/uploads/portraits",)
    for method, path in routes:
        for given, refusal in ((token, 403), ("guess", 401)):
            reply = table.client.request(method, path, headers={"Authorization": f"Bearer {given}"})
            assert reply.status_code == refusal or (path.startswith(pictures) and given == token)


@pytest.mark.parametrize(
    "headers",
    [{"host": "elsewhere.example"}, {"origin": "http://elsewhere.example"}, {"origin": "null"}],
)
def test_another_host_or_origin_is_refused(client, headers):
    assert client.get("/api/v1/fights").status_code == 200
    assert client.get("/api/v1/fights", headers=headers).status_code in (400, 403)
    with (
        pytest.raises(WebSocketDisconnect),
        client.websocket_connect("/api/v1/table", headers=headers),
    ):
        pass


@pytest.mark.parametrize("line", ["map: {}", "rules: {}", "combatants: [{{from: '{}#Imp'}}]"])
def test_an_encounter_from_a_browser_can_name_no_file(client, tmp_path, line):
    path = tmp_path / "real.txt"
    path.write_text("....")
    text = line.format(path) + ("" if "combatants" in line else "\ncombatants: [{name: A}]")
    error = client.post("/api/v1/fights", json={"text": text}).json()["error"]
    assert re.search("other files cannot be opened|Import that first", error)


def test_what_is_too_large_or_malformed_is_refused_with_its_cause(table):
    reply = table.client.post("/api/v1/fights", json={"text": "x" * MAX_BODY_BYTES})
    assert (reply.status_code, reply.json()) == (413, {"error": "That is over the limit of 1 MB."})
    gm = table.begin("Ax")
    for text, cause in [
        ("[" * 5000, "JSON"),
        ('{"do": "dance"}', "dance"),
        ('{"do": "dice"}', "own"),
    ]:
        with pytest.raises(Rejected, match=cause):
            gm.send(text)


@pytest.mark.parametrize("more", ["", "Miss: Half damage."])
def test_a_burst_that_misses_a_hidden_enemy_reads_as_one_that_catches_nobody(table, more):
    burst = attack("1d6 damage.", more, name="Burst", reach="Close burst 1", target="Each creature")
    hero, ada, told = creature(burst, d20=[1]), None, []
    for drawing in "Ay..x", "A..yx":
        table.put(encounter_of(drawing, A=hero, y=creature(name="Lurker", hidden=30)), SEED)
        ada = ada or table.player("A")
        ada.use("A", "Burst")
        with pytest.raises(Rejected) as refusal:
            ada.play("undo")
        told.append((ada.log, ada.view["history"], str(refusal.value)))
    assert told[0] == told[1]
    assert told[0][0][-1] == "A uses Burst (standard action)."


def test_a_burst_that_hits_a_hidden_enemy_says_no_more_than_that(table):
    table.begin("A..y....x", A=creature(BURST, d20=[20]), y=creature(name="Lurker", hidden=30))
    ada = table.player("A")
    ada.use("A", "Burst", at="c1")
    assert [line for line in ada.log if "unseen" in line] == [ada.log[-1]]
    assert ada.log[-1].endswith("vs. something unseen's AC: a critical hit.")
