"""What spares the GM's hands: groups of minions, passages set aside, the tracker, playing alone."""

import pytest
from typer.testing import CliRunner

from bloodied.cli import app
from bloodied.table import room
from bloodied.table.server import Server
from tests.staging import CISTERN, MELEE, OPPORTUNITY, attack, card, creature
from tests.table.seats import Rejected

OMEN = card("Omen", "Free", "Effect: The crows take notice.")


def minion(**more):
    return creature(
        attack("4 damage.", name="Nip"), rank="minion", hp=1, holding=[], abilities={}, **more
    )


def pack(table, drawing="A.x ..y B.z", **more):
    """x acts first, then the heroes, and the other two last."""
    return table.begin(drawing, first="x", x=minion(), y=minion(), z=minion(), **more)


def test_a_group_of_minions_takes_all_its_turns_at_one_target_and_one_undo_takes_them_back(table):
    gm = pack(table, "....x A...y ....z ..... B....")
    assert gm.ask["group"] == ["x", "y", "z"]
    gm.play("group", target="A")
    assert (table.fight["A"].hp, table.fight["B"].hp, gm.ask["who"]) == (28, 40, "A")
    assert [who.name for who in table.fight.order] == list("xyzAB")
    gm.play("undo")
    assert (table.fight["A"].hp, [who.name for who in table.fight.order]) == (40, list("xAByz"))
    gm.play("end turn", who="x")
    assert gm.ask["who"] == "A"


def test_a_group_stops_for_a_players_trigger_and_then_goes_on(table):
    gm = pack(table, "xB...A y..... z.....")
    ben = table.player("B")
    gm.play("group", target="A")
    offers = 0
    while ben.ask and ben.ask["kind"] == "offer":
        assert ben.ask["options"][0]["name"] == OPPORTUNITY
        offers += 1
        ben.play("pass")
    assert offers
    assert (table.fight["A"].hp, gm.ask["who"]) == (28, "A")


def test_with_no_target_bots_choose_and_the_next_round_is_the_gms_again(table):
    gm = pack(table)
    gm.play("group")
    assert table.fight["A"].hp + table.fight["B"].hp == 80 - 12
    for who in "AB":
        gm.play("end turn", who=who)
    assert (gm.ask["who"], gm.ask["group"]) == ("x", ["x", "y", "z"])


def test_a_group_has_only_like_minions_that_the_party_sees(table):
    gm = table.begin("Axyw#z", first="x", x=minion(), y=minion(), z=minion(), w=minion(level=3))
    assert gm.ask["group"] == ["x", "y"]
    gm.play("end turn", who="x")
    with pytest.raises(Rejected, match="not the turn of a minion"):
        gm.play("group")


def test_a_passage_in_a_players_turn_waits_for_the_gm_while_play_goes_on(table):
    gm, ada = table.begin("Ax", A=creature(OMEN)), table.player("A")
    ada.use("A", "Omen")
    ada.use("A", MELEE, "x")
    [passage] = gm.view["passages"]
    assert (passage["power"], passage["text"]) == ("Omen", "The crows take notice.")
    assert (table.fight["x"].hp, ada.view["passages"]) == (32, [])
    with pytest.raises(Rejected, match="Only the GM"):
        ada.say("ruled", number=passage["number"])
    gm.say("ruled", number=passage["number"])
    assert gm.view["passages"] == []


def test_a_waiting_passage_follows_undo_redo_a_restart_and_muting(table):
    gm, ada = table.begin("Ax", A=creature(OMEN)), table.player("A")
    ada.use("A", "Omen")
    waiting = gm.view["passages"]
    gm.play("undo")
    assert gm.view["passages"] == []
    gm.play("redo")
    at = table.room
    table.client.portal.call(lambda: at.seat_at(at.shelf.open(at.game.saved.id)))
    assert gm.view["passages"] == waiting
    gm.say("mute", passage=waiting[0]["text"])
    assert gm.view["passages"] == []


def test_the_passage_of_a_miss_gives_way_to_that_of_the_hit_that_it_becomes(table):
    hex_ = attack("5 damage. The crows take notice.", "Miss: The crows look away.")
    gm, ada = table.begin("Ax", A=creature(hex_, d20=[7])), table.player("A")
    ada.use("A", "Strike", "x")
    ada.play("add bonus", attack=1)
    assert [x["text"] for x in gm.view["passages"]] == ["The crows take notice."]


def test_a_passage_in_a_turn_that_the_gm_plays_is_asked_at_once(table):
    gm, _ = table.begin("Ax", x=creature(OMEN), first="x"), table.player("A")
    gm.use("x", "Omen")
    assert (gm.ask["kind"], gm.view["passages"]) == ("passage", [])


@pytest.mark.parametrize(
    ("typed", "hp", "conditions"),
    [
        ("7", [13, 40, 0], []),
        ("-7", [13, 40, 0], []),
        ("5 fire", [18, 40, 0], []),
        ("5FIRE damage", [18, 40, 0], []),
        ("5 nec", [15, 40, 0], []),
        ("3+4", [13, 40, 0], []),
        ("2d6-1", [15, 40, 0], []),
        ("d4 + 1d6 + 2 cold and fire", [13, 40, 0], []),
        ("+3 + 4", [27, 40, 0], []),
        ("+5 temp", [20, 40, 5], []),
        ("dazed", [20, 40, 0], ["dazed"]),
        ("4, dazed (save ends)", [16, 40, 0], ["dazed"]),
        ("ongoing 5 fire damage (save ends)", [20, 40, 0], ["ongoing damage"]),
        ("ongoing 5 fire", [20, 40, 0], ["ongoing damage"]),
        ("-2 AC", [20, 40, 0], []),
        ("+2 to attack rolls", [20, 40, 0], []),
    ],
)
def test_the_tracker_takes_what_a_gm_jots_down(table, typed, hp, conditions):
    hurt = creature(current_hp=20, resist={"fire": 3})
    gm = table.begin("Axy", mapped=False, x=hurt, y=hurt)
    gm.play("track", who=["x", "y"], text=typed)
    for who in "xy":
        assert (gm.creature(who)["hp"], gm.creature(who)["conditions"]) == (hp, conditions)
        assert bool(gm.creature(who)["effects"]) == (hp == [20, 40, 0] or bool(conditions))


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("5 frie", "not a type of damage"),
        ("3-5", "less than nothing"),
        ("5 5", "a number or dice"),
        ("1.5", "a number or dice"),
        ("200d6", "1 to 100 dice"),
        ("5, sparkly", "cannot run"),
        ("", "cannot run"),
    ],
)
def test_the_tracker_refuses_what_it_cannot_read_and_changes_nothing(table, typed, reason):
    gm = table.begin("Ax", mapped=False)
    with pytest.raises(Rejected, match=reason):
        gm.play("track", who=["x"], text=typed)
    assert table.fight["x"].hp == 40


def test_someone_playing_alone_has_the_heroes_and_sees_what_a_player_does(table):
    me = table.begin("ABx#y")
    me.say("alone", on=True)
    television = table.sit(table.room.seats.screen.token)
    assert (me.view["seat"]["role"], me.view["yours"]) == ("player", ["A", "B"])
    for part in ("creatures", "board", "fog", "fight", "revision"):
        assert me.view[part] == television.view[part]
    assert me.log == television.log
    assert me.creature("x")["hp"] is None
    me.say("alone", on=False)
    assert (me.view["seat"]["role"], me.creature("y")["hp"]) == ("gm", [40, 40, 0])


@pytest.mark.slow
def test_a_fight_begun_alone_is_played_to_its_end_with_no_gm(table, monkeypatch):
    monkeypatch.setattr(room, "BOT_PAUSE", 0)
    key = table.client.get("/api/v1/starters").json()[0]["key"]
    table.client.post("/api/v1/fights", json={"starter": key, "alone": True})
    me = table.sit(table.room.seats.gm.token)
    for _ in range(3000):
        if (view := me.view)["summary"]:
            break
        assert view["waiting"] != "the GM"
        assert view["seat"]["alone"]
        if view["ask"]:
            me.play("bot")
    assert view["summary"]


def test_someone_playing_alone_applies_the_text_that_is_left_to_the_gm(table):
    me = table.begin("Ax", A=creature(OMEN))
    me.say("alone", on=True)
    me.use("A", "Omen")
    me.play("track", who=["x"], text="dazed")
    me.say("ruled", number=me.view["passages"][0]["number"])
    assert (me.view["passages"], me.creature("x")["conditions"]) == ([], ["dazed"])


def test_bots_wait_for_a_lone_player_who_is_delaying(table):
    me = table.begin("Ax")
    me.say("alone", on=True)
    me.use("A", "Delay")
    assert me.view["waiting"] == "you"
    me.play("bot")
    assert table.fight["A"].hp < 40


def test_a_friend_can_claim_a_hero_from_someone_playing_alone(table):
    me = table.begin("ABx")
    me.say("alone", on=True)
    friend = table.player("B")
    assert (me.view["yours"], friend.view["yours"]) == (["A"], ["B"])
    assert [friend.creature(who)["player"] for who in "ABx"] == ["", "claimed", "bot"]


def test_a_file_is_served_to_play_alone_and_stays_so_when_it_is_resumed(monkeypatch):
    alone = []
    monkeypatch.setattr(Server, "run", lambda self, **_: alone.append(self.room.game.habits.alone))
    for flags in ([], ["--alone"], [], ["--alone", "--new"]):
        CliRunner().invoke(app, ["serve", str(CISTERN), "--port", "0", *flags])
    assert alone == [False, True, True, True]


def test_only_the_gm_can_play_alone(table):
    table.begin("Ax")
    with pytest.raises(Rejected, match="Only the GM"):
        table.player("A").say("alone", on=True)
