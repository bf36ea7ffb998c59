"""The log: one card for an action, cues for the map, chat, free rolls, and how the fight ended."""

import json
import re

import pytest

from bloodied.campaign.fights.shelf import SavedFight
from bloodied.model.errors import BadInput
from bloodied.play import talking
from bloodied.table import pacing
from tests.staging import ACTION_POINT, MELEE, OPPORTUNITY, archer, attack, card, creature
from tests.table.seats import Rejected

SMITE = attack("30 damage.", "Recharge: Long Rest", name="Smite")


def said(seat):
    return [(x["who"], x["text"]) for x in seat.view["talk"]]


def reopen(table):
    room = table.room
    table.client.portal.call(lambda: room.seat_at(room.shelf.open(room.game.saved.id)))


def test_an_action_is_one_card_with_whatever_interrupts_it(table):
    gm = table.begin("xA..y")
    gm.use("A", "Walk", to="d1")
    gm.use("x", OPPORTUNITY)
    gm.use("A", MELEE, "y")
    gm.play("damage", who=["x", "y"], amount="1")
    *_, turn, move, blow, ruling = gm.cards
    assert turn == ["A's turn."]
    assert any("Opportunity Attack" in line for line in move)
    assert "to d1" in move[-1]
    assert MELEE in blow[0]
    assert blow[-1].startswith("y takes 8")
    assert [line[:9] for line in ruling] == ["x takes 1", "y takes 1"]


def test_a_ruling_is_one_plain_line(table):
    gm, ada = table.begin("Ax"), table.player("A")
    gm.play("damage", who=["x"], amount="7 fire")
    assert gm.cards[-1] == ["x takes 7 fire damage from the GM's ruling, and is at 33/40."]
    assert ada.cards[-1] == ["x takes 7 fire damage."]
    gm.play("undo")
    assert ada.log[-1] == "Undone: x takes 7 fire damage."


def test_actions_read_as_sentences_and_each_term_of_a_sum_is_named(table):
    sure = card(
        "Sure",
        "Standard",
        "Keywords: Weapon",
        "Range: Melee weapon ♦ Target: One creature",
        "Attack: Strength + 1 vs. AC",
        "Hit: 1 damage.",
    )
    gm = table.begin("AxB", A=creature(sure), B=creature(paper=True))
    gm.use("A", ACTION_POINT, option="extra action")
    assert gm.cards[-1][0] == "A spends an action point (free action)."
    gm.use("A", "Sure", "x")
    assert "+ 4 Str + 3 longsword + 1 from the power + 2 combat advantage" in gm.cards[-1][1]
    gm.play("end turn", who="A")
    gm.play("improvise", who="B", action="standard", targets=["x"], defense="ac")
    assert gm.log[-1] == "B uses a melee attack on x (standard action)."


def test_a_page_is_sent_only_the_new_lines_and_ends_with_what_a_new_page_gets(table):
    gm = table.begin("Ax")
    gm.use("A", MELEE, "x")
    assert json.loads(gm.heard[-2])["log"]["drop"] == 0
    for step in ("undo", "redo", "undo"):
        gm.play(step)
    gm.use("A", "Total Defense")
    assert gm.cards == table.sit(table.room.seats.gm.token).cards
    cards = gm.cards
    reopen(table)
    assert gm.cards == cards


def test_a_blow_shows_its_die_but_players_never_get_an_enemys(table):
    gm, ada = table.begin("A.x"), table.player("A")
    ada.use("A", "Walk", to="b1")
    ada.use("A", MELEE, "x")
    ada.play("end turn", who="A")
    gm.use("x", MELEE, "A")
    hit = {"type": "attack", "die": 10, "total": 17, "outcome": "hit"}
    assert gm.cues == [
        {"type": "move", "who": "A", "mode": "walk", "path": ["b1"]},
        hit | {"who": "A", "target": "x"},
        {"type": "damage", "who": "x", "amount": 8},
        hit | {"who": "x", "target": "A"},
        {"type": "damage", "who": "A", "amount": 8},
    ]
    assert ada.cues == [x | {"die": None} if x.get("target") == "A" else x for x in gm.cues]


def test_a_cue_has_only_the_squares_that_the_party_saw(table):
    gm, ada = table.begin("A...# ###.# ###.# ###x#", first="x"), table.player("A")
    gm.use("x", "Walk", to="c1")
    whole, seen = gm.cues[-1]["path"], ada.cues[-1]["path"]
    assert seen[-1] == "c1"
    assert "d3" in whole
    assert "d3" not in seen


def test_chat_reaches_everyone_and_makes_no_answer_stale(table):
    gm, ada = table.begin("Ax"), table.player("A")
    television, revisions = table.sit(table.room.seats.screen.token), ada.view["revision"]
    ada.say("chat", text=" <b>Hold</b>\n the\x1b door ")
    gm.say("chat", text="No.")
    assert said(television) == said(gm) == [("A", "<b>Hold</b> the door"), ("GM", "No.")]
    assert ada.view["revision"] == revisions
    with pytest.raises(Rejected, match="only watches"):
        television.say("chat", text="Boo")


def test_chat_outlasts_an_undo_and_a_restart_and_is_in_the_export(table):
    gm, ada = table.begin("Ax"), table.player("A")
    ada.use("A", MELEE, "x")
    ada.say("chat", text="Got it")
    gm.play("undo")
    gm.use("A", "Total Defense")
    reopen(table)
    assert said(ada) == [("A", "Got it")]
    assert re.search("Undone.*A says: Got it.*Total Defense", ada.say("log")["text"], re.S)


def test_a_free_roll_adds_up_and_a_secret_one_stays_with_the_gm(table):
    gm, ada = table.begin("Ax", A=creature(d6=[1, 2])), table.player("A")
    ada.say("chat", text="/r 2d6 - 1")
    gm.say("free roll", dice="d20", secret=True)
    [(who, text)] = said(ada)
    one, other, total = map(int, re.fullmatch(r"2d6 \[(.), (.)\] - 1 = (\d+)", text).groups())
    assert (who, total, len(said(gm))) == ("A", one + other - 1, 2)
    assert "d20" not in ada.say("log")["text"]


@pytest.mark.parametrize(
    ("do", "details", "reason"),
    [
        ("chat", {"text": " \n"}, "Type something"),
        ("chat", {"text": "x" * 401}, "400 characters"),
        ("chat", {"text": "/roll 101d6"}, "1 to 100 dice"),
        ("free roll", {"dice": "7"}, "no die"),
        ("free roll", {"dice": "d20", "secret": True}, "Only the GM"),
    ],
)
def test_bad_talk_is_refused(table, do, details, reason):
    table.begin("Ax")
    ada = table.player("A")
    with pytest.raises(Rejected, match=reason):
        ada.say(do, **details)
    assert said(ada) == []


def test_one_seat_cannot_flood_the_log_and_only_the_latest_talk_is_kept(table, monkeypatch):
    monkeypatch.setattr(talking, "MOST_KEPT", 3)
    monkeypatch.setattr(pacing, "REMARK_SECONDS", 1000)
    gm, ada = table.begin("Ax"), table.player("A")
    for number in range(pacing.MOST_REMARKS):
        ada.say("chat", text=str(number))
    with pytest.raises(Rejected, match="too much at once"):
        ada.say("chat", text="more")
    gm.say("chat", text="Hush")
    assert [text for _, text in said(gm)] == ["8", "9", "Hush"]


def test_chat_that_cannot_be_saved_is_not_said(table, monkeypatch):
    def full(*_):
        raise BadInput("The disk is full.")

    gm = table.begin("Ax")
    monkeypatch.setattr(SavedFight, "save", full)
    with pytest.raises(Rejected, match="disk is full"):
        gm.say("chat", text="Hello")
    assert "Hello" not in gm.say("log")["text"]


def test_the_log_and_its_export_name_the_winner_until_that_is_undone(table):
    gm = table.begin("Ax", x=creature(hp=5))
    gm.use("A", MELEE, "x")
    assert gm.cards[-1] == ["Winner: heroes, in round 1."]
    exported = table.client.get(f"/api/v1/fights/{gm.view['fight']['id']}/log").text
    assert exported.endswith("x dies.\n== Winner: heroes, in round 1. ==\n")
    gm.play("undo")
    assert "Winner" not in " ".join(gm.log)
    assert gm.view["summary"] is None


def test_the_summary_has_xp_damage_who_fell_and_what_was_spent(table):
    gm = table.begin(
        "BxA", A=creature(SMITE, current_hp=20), B=archer(hp=8), x=creature(hp=30), first="x"
    )
    gm.use("x", MELEE, "B")
    gm.play("end turn", who="x")
    gm.use("A", "Second Wind")
    gm.use("A", ACTION_POINT, option="extra action")
    gm.use("A", "Smite", "x")
    summary = gm.view["summary"]
    assert (summary["won"], summary["xp"], summary["xp_each"]) == (True, 100, 50)
    assert [(x["name"], x["dealt"], x["taken"], x["fate"]) for x in summary["creatures"]] == [
        ("A", 30, 0, ""),
        ("B", 0, 8, "dying"),
        ("x", 8, 30, "dead"),
    ]
    spent = ["1 healing surge", "1 action point", "Second Wind", "Smite (daily)"]
    assert summary["creatures"][0]["spent"] == spent
    assert summary["next"].startswith("Tend to B, and then take a short rest")


def test_the_players_summary_has_a_foe_who_fought_and_is_now_out_of_sight(table):
    gm, ada = table.begin("Ax#.", first="x"), table.player("A")
    gm.use("x", MELEE, "A")
    gm.play("place", who="x", what="d1")
    gm.play("end fight")
    assert [(x["name"], x["dealt"]) for x in ada.view["summary"]["creatures"]] == [
        ("A", 0),
        ("x", 8),
    ]


def test_the_log_tells_a_quarry_in_the_games_words(table):
    gm = table.begin("Ax")
    gm.play("affect", who=["x"], words="The target becomes your quarry.", source="A")
    assert gm.log[-1].startswith("x is the quarry (")


def test_the_players_summary_leaves_out_whoever_they_never_saw(table):
    gm, ada = table.begin("Ax#y"), table.player("A")
    gm.play("end fight")
    assert [x["name"] for x in gm.view["summary"]["creatures"]] == ["A", "x", "y"]
    assert [x["name"] for x in ada.view["summary"]["creatures"]] == ["A", "x"]


def test_the_summary_counts_no_overkill_and_credits_a_ruling_only_to_a_named_source(table):
    gm = table.begin("Axyz", x=creature(hp=3), y=creature(hp=5), z=creature(hp=7))
    gm.use("A", MELEE, "x")
    gm.play("track", who=["y"], text="99")
    gm.play("affect", who=["z"], words="20 damage", source="A")
    told = [(x["dealt"], x["taken"]) for x in gm.view["summary"]["creatures"]]
    assert told == [(3 + 7, 0), (0, 3), (0, 5), (0, 7)]
