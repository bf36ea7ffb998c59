import time
from dataclasses import replace

import pytest

from bloodied.campaign.fights.shelf import SavedFight
from bloodied.cards.compiler import compile_card
from bloodied.model.errors import BadInput
from bloodied.model.power import Card, Line
from bloodied.table import room
from tests.staging import (
    ACTION_POINT,
    MELEE,
    OPPORTUNITY,
    archer,
    attack,
    card,
    creature,
    encounter_of,
    triggered,
)
from tests.table.seats import Rejected

WARD = triggered(
    "Ward",
    "Free Interrupt",
    "You are hit by an attack",
    "You gain a +4 bonus to AC until the end of your next turn.",
)
OMEN = card("Omen", "Minor", "Effect: A distant bell tolls for the wicked.")
BRACE = card(
    "Brace",
    "Minor",
    "Effect: You gain a +2 bonus to AC until the end of your next turn.",
    "Sustain Minor: The effect persists.",
)
IMP = "Imp Level 1 Lurker\nHP 20\nAC 15, Fortitude 12, Reflex 14, Will 13\nSpeed 6"


def test_a_card_says_why_it_cannot_be_used_and_which_slot_it_would_take(table):
    gm = table.begin("AB..x", A=creature(OMEN))
    assert gm.card(MELEE)["why"] == "No enemy in reach."
    gm.use("A", "Drop prone")
    assert (gm.card("Omen")["action"], gm.card("Omen")["slot"]) == ("minor", "move")
    assert "prone" in gm.card("Walk")["why"]
    assert gm.creature("A")["slots"] == {"standard": 1, "move": 1, "minor": 0}


def test_a_square_is_offered_by_the_way_that_provokes_nobody_first(table):
    gm = table.begin("xA...")
    near, far = (gm.say("look", who="A", at=at)["options"] for at in ("c1", "e1"))
    assert [option["use"]["power"] for option in near][:2] == ["Shift", "Walk"]
    assert (far[0]["path"], far[0]["provokes"]) == (
        ["b1", "c1", "d1", "e1"],
        [{"who": "x", "at": "b1"}],
    )


def test_a_shot_beside_an_enemy_warns_that_it_provokes(table):
    gm = table.begin("xA..y", A=archer())
    (shot, *_) = gm.say("look", who="A", target="y")["options"]
    assert (shot["provokes"][0]["who"], shot["caught"][0]["roll"]["chance"]) == ("x", 55)


def test_a_move_to_a_square_that_is_refused_costs_nothing(table):
    gm = table.begin("A#.x")
    with pytest.raises(Rejected, match="no room"):
        gm.use("A", "Walk", to="b1")
    assert (gm.ask["kind"], gm.creature("A")["slots"]["move"]) == ("turn", 1)


def test_an_offer_goes_to_its_player_and_shows_what_is_nested(table):
    gm = table.begin("..xA", first="x", x=creature(WARD))
    ada = table.player("A")
    gm.use("x", "Walk", to="a1")
    assert (ada.ask["occasions"], gm.view["waiting"]) == (["x is about to leave c1."], "A")
    ada.use("A", OPPORTUNITY)
    assert (ada.ask, ada.view["waiting"]) == (None, "the GM")
    assert gm.ask["interrupted"] == ["x is about to leave c1."]


def test_the_gm_can_answer_for_a_sleeping_phone(table):
    gm = table.begin("..xA", first="x")
    table.player("A")
    gm.use("x", "Walk", to="a1")
    gm.play("pass")
    assert gm.creature("x")["at"] == "a1"


@pytest.mark.parametrize(
    ("policy", "die", "asked", "lost"),
    [
        ("matters", 10, True, 0),
        ("matters", 15, False, 8),
        ("ask", 15, True, 0),
        ("always", 10, False, 0),
        ("never", 10, False, 8),
    ],
)
def test_a_power_is_offered_as_its_policy_says(table, policy, die, asked, lost):
    gm = table.begin("Ax", A=creature(d20=[die]), x=creature(WARD))
    gm.say("policy", who="x", power="Ward", policy=policy)
    gm.use("A", MELEE, "x")
    assert (gm.ask["kind"] == "offer", 40 - table.fight["x"].hp) == (asked, lost)


def test_the_edge_reroll_is_asked_on_a_miss(table):
    table.begin("Ax", rules="edge", A=creature(d20=[2, 18], d8=[8]))
    ada = table.player("A")
    ada.use("A", MELEE, "x")
    assert ada.ask["occasions"] == ["A's attack roll is about to count. It totals 9."]
    ada.use("A", ACTION_POINT, option="reroll d20")
    assert (table.fight["x"].hp, table.fight["A"].action_points) == (28, 0)


def test_it_stops_no_hit_and_low_damage_can_be_rerolled_even_after_a_ruling(table):
    gm = table.begin("Ax", rules="edge", A=creature(d8=[1, 8]))
    ada = table.player("A")
    ada.use("A", MELEE, "x")
    gm.play("damage", who=["x"], amount="2")
    (reminder,) = ada.view["reminders"]
    assert (ada.ask["kind"], reminder["text"]) == ("turn", "A's damage roll has counted.")
    ada.play("amend", move=reminder["move"], label=reminder["label"])
    assert (table.fight["x"].hp, table.fight["A"].action_points) == (40 - 12 - 2, 0)
    assert any(line.startswith("Played again") for line in gm.log)


def with_a_switch(**details):
    encounter = encounter_of("Ax", **details)
    lines = (Line("Conditional", "+2 to attack rolls when the moon is full"),)
    ada, other = encounter.entrants
    ada = replace(ada, creature=replace(ada.creature, powers=(compile_card(Card("Moon", lines)),)))
    return replace(encounter, entrants=(ada, other))


def test_a_conditional_bonus_is_a_tick_box_that_changes_the_chance(table):
    gm = table.put(with_a_switch())
    use = {"who": "A", "power": MELEE}
    plain = gm.say("aim", use=use)
    ticked = gm.say("aim", use=use | {"ticks": plain["ticks"]})
    assert [x["targets"][0]["roll"]["chance"] for x in (plain, ticked)] == [65, 75]
    gm.use("A", MELEE, "x", ticks=plain["ticks"])
    assert "19 vs. x's AC 15: a hit." in gm.log


def test_one_that_was_forgotten_is_added_afterwards_to_the_same_real_die(table):
    gm = table.put(with_a_switch())
    gm.say("dice", own=True)
    gm.use("A", MELEE, "x")
    gm.play("roll", faces=[7])
    assert gm.log[-1] == "14 vs. x's AC 15: a miss."
    (reminder,) = gm.view["reminders"]
    gm.play("amend", move=reminder["move"], label=reminder["label"])
    assert (gm.log[-1], gm.ask["dice"]) == ("16 vs. x's AC 15: a hit.", [8])


def test_so_is_any_other_bonus(table):
    gm = table.begin("Ax", A=creature(d20=[6]))
    gm.use("A", MELEE, "x")
    for _ in range(2):
        gm.play("add bonus", attack=1, damage=1)
    assert table.fight["x"].hp == 40 - 10


def test_each_seat_chooses_its_own_dice_and_types_the_die_or_the_total(table):
    gm = table.begin("Ax", A=creature(attack("2d6 + 4 damage.")))
    ada = table.player("A")
    ada.say("dice", own=True)
    ada.use("A", "Strike", "x")
    ada.play("roll", total=19)
    with pytest.raises(Rejected, match="1 to 6"):
        ada.play("roll", faces=[3, 9])
    ada.play("roll", faces=[3, 6])
    ada.play("end turn", who="A")
    gm.use("x", MELEE, "A")
    assert (table.fight["x"].hp, table.fight["A"].hp) == (27, 32)


def test_a_hero_on_paper_gets_reminders_that_block_nothing(table):
    gm = table.begin("..xA", first="x", A=creature(paper=True, initiative=1))
    ada = table.player("A")
    gm.use("x", MELEE, "A")
    assert "immediate action is ready" in ada.view["reminders"][0]["text"]
    gm.use("x", "Walk", to="a1")
    assert (gm.ask["kind"], ada.view["reminders"][0]["label"]) == ("turn", OPPORTUNITY)


def test_its_player_says_what_it_did(table):
    table.begin("Ax", A=creature(paper=True))
    ada = table.player("A")
    ada.play("improvise", who="A", action="standard", targets=["x"], defense="will")
    for total in (17, 11):
        ada.play("roll", total=total)
    assert (table.fight["x"].hp, ada.creature("A")["slots"]["standard"]) == (29, 0)


def test_each_total_names_its_target_and_is_not_left_to_the_referee(table):
    gm = table.begin("xAy", A=creature(paper=True))
    gm.play("improvise", who="A", action="standard", targets=["y", "x"], defense="ac")
    for total, asked in ((17, "attack total against y"), (5, "damage total against y")):
        assert (asked in gm.ask["question"], gm.ask["needs_sheet"]) == (True, True)
        gm.play("roll", total=total)


def test_two_powers_on_paper_stack_and_end_apart(table):
    gm = table.begin("Ax", A=creature(paper=True))
    for words in ("-2 to AC (save ends)", "-1 to AC until the end of your next turn"):
        gm.play("improvise", who="A", action="minor", targets=["x"], happened=words)
    gm.say("watch", who="x")
    assert gm.view["sheet"]["defenses"]["ac"] == 12
    gm.play("lift", who="x", what=gm.creature("x")["effects"][0]["name"])
    assert gm.view["sheet"]["defenses"]["ac"] == 14


def test_a_creature_that_the_gm_takes_out_in_mid_action_is_neither_asked_nor_hurt(table):
    gm = table.begin("Axy", x=creature(WARD))
    gm.say("dice", own=True)
    gm.use("A", MELEE, "x")
    gm.play("roll", faces=[10])
    gm.play("remove", who="x")
    assert gm.ask["kind"] == "turn"
    gm.use("A", MELEE, "y", overruled=True)
    gm.play("roll", faces=[10])
    gm.play("remove", who="y")
    gm.play("roll", faces=[4])
    assert (table.fight["y"].hp, table.fight["y"].out) == (40, "removed")


def test_with_no_map_what_applies_is_ticked_and_not_asked(table):
    gm = table.begin("Ax", mapped=False)
    gm.use("A", MELEE, "x", ticks=["flanking"])
    assert (gm.ask["kind"], "19 vs. x's AC 15: a hit." in gm.log) == ("turn", True)


def test_it_still_applies_to_the_second_target_after_a_reroll(table):
    sweep = attack("5 damage.", target="One or two creatures")
    gm = table.begin("Axy", mapped=False, rules="edge", A=creature(sweep, d20=[2]))
    gm.use("A", "Strike", "xy", ticks=["flanking"])
    gm.use("A", ACTION_POINT, option="reroll d20")
    assert "19 vs. y's AC 15: a hit." in gm.log


def test_a_passage_waits_for_the_gm_until_it_is_muted(table):
    gm = table.begin("Ax", A=creature(OMEN))
    gm.use("A", "Omen")
    gm.play("damage", who=["A", "x"], amount="5", type="fire")
    gm.say("mute", passage=gm.ask["text"])
    gm.use("A", "Omen")
    assert (gm.ask["kind"], table.fight["x"].hp) == ("turn", 35)
    assert gm.log[-1].startswith("FOR THE GM")


def test_an_effect_shows_its_source_and_its_end_and_a_turn_knows_what_is_unsustained(table):
    gm = table.begin("Ax", A=creature(BRACE))
    gm.play("affect", who=["x"], words="dazed (save ends)", source="A")
    assert gm.creature("x")["effects"][0]["text"] == "dazed (A's GM ruling 1, save ends)"
    gm.use("A", "Brace")
    for who in "Ax":
        assert gm.ask["unsustained"] == []
        gm.play("end turn", who=who)
    assert gm.ask["unsustained"] == ["Brace"]


def test_the_gm_adds_moves_and_removes_a_creature_and_allows_a_refused_action(table):
    gm = table.begin("A...x")
    for at in ("b1", "c1"):
        gm.play("join", text=IMP, side="monsters", at=at)
    gm.play("place", who="Imp (2)", what="d1")
    gm.play("remove", who="Imp")
    gm.use("A", MELEE, "x", overruled=True)
    assert {x["name"]: x["at"] for x in gm.view["creatures"]} == {
        "A": "a1",
        "x": "e1",
        "Imp (2)": "d1",
    }
    assert table.fight["x"].hp == 32


def test_a_creature_is_checked_before_it_is_placed(table):
    gm = table.begin("A...x")
    assert gm.say("inspect", text=IMP) == {"text": "Imp"}
    with pytest.raises(Rejected, match="no hp"):
        gm.say("inspect", text=IMP.replace("HP 20", ""))
    with pytest.raises(Rejected, match="Only the GM"):
        table.player("A").say("inspect", text=IMP)


def test_a_newcomer_joins_a_side_in_any_letter_case(table):
    gm = table.begin("A...x")
    gm.play("join", text=IMP, side=" Heroes ", at="b1")
    assert table.player("Imp").view["yours"] == ["Imp"]
    gm.play("hit points", who="x", number=0)
    assert gm.view["clock"]["outcome"].startswith("Winner: heroes")


def test_undo_and_redo_are_seen_by_all_and_roll_nothing_anew(table):
    gm = table.begin("Ax")
    ada = table.player("A")
    ada.use("A", MELEE, "x")
    told = list(ada.log)
    with pytest.raises(Rejected, match="Only the GM"):
        ada.play("undo")
    gm.play("undo")
    assert (table.fight["x"].hp, ada.log[-1].startswith("Undone: A uses")) == (40, True)
    gm.play("redo")
    assert [line for line in ada.log if "done: " not in line] == told


def test_a_player_takes_back_its_own_move(table):
    table.begin("A...x")
    ada = table.player("A")
    ada.use("A", "Walk", to="b1")
    ada.play("undo")
    assert ada.creature("A")["at"] == "a1"


def test_a_bot_suggests_a_turn_plays_one_and_runs_a_monster(table, monkeypatch):
    monkeypatch.setattr(room, "BOT_PAUSE", 0)
    gm = table.begin("Ax")
    assert MELEE in gm.say("hint")["hints"][0][0]
    gm.say("bots", who=["x"], on=True)
    gm.play("bot")
    deadline = time.monotonic() + 30
    while gm.view["clock"]["round"] == 1 and time.monotonic() < deadline:
        time.sleep(0.01)
    assert (gm.ask["who"], table.fight["A"].hp < 40, table.fight["x"].hp < 40) == ("A", True, True)


def test_an_answer_that_cannot_be_saved_does_not_count(table, monkeypatch):
    def full(*_):
        raise BadInput("The disk is full.")

    gm = table.begin("Ax")
    monkeypatch.setattr(SavedFight, "save", full)
    with pytest.raises(Rejected, match="disk is full"):
        gm.use("A", MELEE, "x")
    assert table.fight["x"].hp == 40


def test_a_stale_or_repeated_answer_changes_nothing(table):
    gm = table.begin("AxB")
    revision = gm.view["revision"]
    gm.play("damage", who=["x"], amount="5")
    for stale in ({"revision": revision}, {"fight": 99}):
        with pytest.raises(Rejected, match="moved on"):
            gm.play("damage", who=["x"], amount="5", **stale)
    assert table.fight["x"].hp == 35


def test_one_effect_is_ended_and_not_its_namesake_from_another_source(table):
    hit = "The target takes a -2 penalty to Will until the end of your next turn."
    sting = attack(hit, name="Sting")
    gm = table.begin("AxB", A=creature(sting, d20=[20]), B=creature(sting, d20=[20]))
    for who in "AB":
        gm.use(who, "Sting", "x")
        if who == "A":
            gm.play("end turn", who=who)
    first, _ = gm.creature("x")["effects"]
    gm.play("lift", who="x", what="Sting", which=1)
    assert gm.creature("x")["effects"] == [first]
    with pytest.raises(Rejected, match="no longer on x"):
        gm.play("lift", who="x", what="Sting", which=1)
