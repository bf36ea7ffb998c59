"""Durations, saving throws, sustaining, conditions, zones and conjurations."""

import pytest

from tests.staging import (
    ACTION_POINT,
    MELEE,
    OPPORTUNITY,
    RANGED,
    archer,
    attack,
    card,
    creature,
    stage,
)

HIDE = card(
    "Bark",
    "Minor",
    "Effect: You gain a +2 power bonus to AC until the end of your next turn.",
    "Sustain Minor: The effect persists.",
)
SPIRIT = card(
    "Call",
    "Minor",
    "Range: Ranged 10",
    "Effect: You conjure a spirit in an unoccupied square within range. "
    "The spirit lasts until the end of the encounter.",
)
FIRE = card(
    "Fire",
    "Standard",
    "Range: Area burst 1 within 10",
    "Effect: The burst creates a zone that lasts until the end of your next turn. "
    "Any creature that enters the zone or starts its turn there takes 5 fire damage.",
    "Sustain Minor: The zone persists.",
)


def struck(hit, *lines, **statistics):
    """A fight in which A has just hit x."""
    fight = stage("Ax. ...", A=creature(attack(hit, *lines)), x=creature(**statistics))
    fight.use("A", "Strike", "x")
    return fight


@pytest.mark.parametrize(
    ("until", "turns"),
    [
        ("the start of its next turn", 1),
        ("the end of its next turn", 2),
        ("the start of your next turn", 2),
        ("the end of your next turn", 3),
        ("the end of the next round", 4),
    ],
)
def test_an_effect_lasts_as_long_as_it_says(until, turns):
    fight = struck(f"The target is slowed until {until}.")
    fight.end_turn(turns - 1)
    assert fight["x"].conditions == ["slowed"]
    fight.end_turn()
    assert fight["x"].conditions == []


def test_its_next_turn_is_never_the_one_under_way():
    fight = stage("Ax")
    fight.apply("A", "The target is slowed until the end of its next turn.")
    fight.end_turn(2)
    assert fight["A"].conditions == ["slowed"]


def test_a_condition_that_the_gm_gives_no_duration_lasts():
    fight = struck("1 damage.")
    fight.apply("x", "The target is slowed.")
    fight.end_turn(8)
    assert fight["x"].conditions == ["slowed"]


@pytest.mark.parametrize(("rank", "least"), [("standard", 10), ("elite", 8), ("solo", 5)])
def test_a_save_needs_10_with_the_bonus_of_rank(rank, least):
    fight = struck("The target is slowed (save ends).", rank=rank, d20=[least - 1, least])
    fight.end_turn(2)
    assert fight["x"].conditions == ["slowed"]
    fight.end_turn(2)
    assert fight["x"].conditions == []


def test_one_save_ends_both():
    fight = struck("The target is slowed and takes ongoing 5 damage (save ends both).", d20=[10, 1])
    fight.end_turn(2)
    assert (fight["x"].conditions, fight["x"].ongoing) == ([], {})


@pytest.mark.parametrize(
    ("line", "roll"),
    [
        ("Aftereffect: The target is weakened (save ends).", 10),
        ("First Failed Save: The target is instead weakened (save ends).", 9),
    ],
)
def test_what_follows_a_save_gets_no_save_in_the_turn_that_it_begins(line, roll):
    fight = struck("The target is slowed (save ends).", line, d20=[roll])
    fight.end_turn(2)
    assert fight["x"].conditions == ["weakened"]
    fight.end_turn(2)
    assert fight["x"].conditions == []


def test_an_aftereffect_follows_an_effect_that_times_out():
    fight = struck(
        "The target is dazed until the end of its next turn.",
        "Aftereffect: The target is slowed (save ends).",
    )
    fight.end_turn(2)
    assert fight["x"].conditions == ["slowed"]


def test_of_ongoing_damage_of_one_type_only_the_highest_is_kept():
    fight = stage("Ax")
    for damage in ("5 fire", "10 fire", "3 fire", "2 acid"):
        fight.apply("x", f"The target takes ongoing {damage} damage (save ends).")
    fight.end_turn()
    assert (fight["x"].ongoing, fight["x"].lost) == ({"fire": 10, "acid": 2}, 12)


def test_a_sustain_comes_once_a_turn_from_the_next_turn_on_and_buys_one_more():
    fight = stage("Ax", A=creature(HIDE))
    fight.use("A", "Bark")
    fight.refuses("A", "Sustain", subject="Bark")
    fight.end_turn(2)
    fight.use("A", "Maintain", subject="Bark")
    fight.refuses("A", "Sustain", subject="Bark")
    assert fight["A"].slots == (1, 1, 0)
    fight.end_turn(2)
    assert fight["A"].ac == 17
    fight.end_turn()
    assert fight["A"].ac == 15


def test_a_delay_ends_what_is_sustained():
    fight = stage("Ax", A=creature(HIDE))
    fight.use("A", "Bark")
    fight.end_turn(2)
    fight.use("A", "Delay")
    assert fight["A"].ac == 15


def test_the_dazed_take_one_action_and_free_actions():
    fight = stage("Ax ..", A=creature(conditions=["dazed"]))
    fight.use("A", "Shift", move="a2")
    assert fight.refuses("A", MELEE, "x").rule == "dazed"
    fight.use("A", "Talk")
    fight.use("A", ACTION_POINT)
    fight.use("A", MELEE, "x")


def test_one_dazed_on_the_move_finishes_the_move_and_has_no_more():
    daze = attack(
        "The target is dazed (save ends).",
        "Special: You can use this power as a melee basic attack.",
    )
    fight = stage("xA...", x=creature(daze))
    fight.use("A", "Walk", move="e1")
    fight.use("x", OPPORTUNITY)
    fight.refuses("A", "Total Defense")
    assert fight["A"].at == "e1"


@pytest.mark.parametrize(
    "condition", ["blinded", "dazed", "helpless", "restrained", "stunned", "petrified"]
)
def test_some_conditions_grant_combat_advantage(condition):
    assert struck("1 damage.", conditions=[condition]).totals == [19]


@pytest.mark.parametrize("condition", ["prone", "rattled", "restrained"])
def test_some_conditions_cost_2_on_attack_rolls(condition):
    fight = stage("Ax", A=creature(conditions=[condition]))
    fight.use("A", MELEE, "x")
    assert fight.totals == [15]


def test_the_unconscious_are_helpless_and_prone_and_5_easier_to_hit():
    sleeper = struck("The target is unconscious (save ends).")["x"]
    assert (sleeper.conditions, sleeper.ac) == (["helpless", "prone", "unconscious"], 10)


def test_the_petrified_resist_20():
    assert struck("25 damage.", conditions=["petrified"])["x"].lost == 5


@pytest.mark.parametrize(("drawing", "lost"), [("A.x", 0), ("Ax", 8)])
def test_the_prone_are_harder_to_shoot_except_from_beside_them(drawing, lost):
    fight = stage(drawing, A=archer(), x=creature(conditions=["prone"]))
    fight.use("A", RANGED, "x")
    assert (fight.totals, fight["x"].lost, fight["x"].ac) == ([15], lost, 15)


def test_the_dominated_use_only_at_will_powers_and_answer_to_their_master():
    fight = struck("The target is dominated (save ends).")
    fight.end_turn()
    fight.refuses("x", "Second Wind")
    fight.refuses("x", ACTION_POINT)
    assert fight.referee.decision.who.commander.name == "A"


def test_immunity_to_a_condition_keeps_it_off():
    assert struck("The target is slowed (save ends).", immune=["slowed"])["x"].conditions == []


@pytest.mark.parametrize(("target", "total"), [("A", 15), ("B", 17)])
def test_a_new_mark_replaces_the_old_and_costs_2_against_anyone_else(target, total):
    fight = stage("AxB", first="x")
    for marker in "AB":
        fight.apply("x", "The target is marked.", source=marker)
    fight.use("x", MELEE, target)
    assert fight.totals == [total]


def test_an_attack_that_includes_the_marker_takes_no_penalty():
    sweep = attack("1 damage.", reach="Close burst 1", target="Each enemy in the burst")
    fight = stage("AxB", x=creature(sweep), first="x")
    fight.apply("x", "The target is marked.", source="B")
    fight.use("x", "Strike")
    assert fight.totals == [17, 17]


def test_a_mark_ends_when_its_maker_drops():
    fight = stage("AxB", A=creature(current_hp=5), first="x")
    fight.apply("x", "The target is marked.", source="A")
    fight.use("x", MELEE, "A")
    assert fight["x"].conditions == []


def test_a_zone_hurts_those_who_enter_it_or_start_there_for_as_long_as_it_is_sustained():
    fight = stage("A...x..y", A=creature(FIRE))
    fight.use("A", "Fire", at="e1")
    fight.end_turn(2)
    fight.use("y", "Walk", move="d1")
    fight.end_turn()
    fight.use("A", "Sustain")
    fight.end_turn(6)
    assert (fight["x"].lost, fight["y"].lost) == (10, 10)


def test_forced_movement_enters_a_zone():
    fight = stage(
        "Ax....", A=creature(FIRE, attack("You push the target 2 squares.", action="Minor"))
    )
    fight.use("A", "Fire", at="e1")
    fight.use("A", "Strike", "x")
    assert fight["x"].lost == 5


def test_an_aura_works_on_those_in_it_until_its_owner_dies():
    heat = card(
        "Heat",
        None,
        "Aura: 1",
        "Effect: Any enemy that starts its turn in the aura takes 3 fire damage.",
    )
    fight = stage("AxyBz", x=creature(heat, hp=8), first="z")
    fight.end_turn()
    fight.use("A", MELEE, "x")
    fight.end_turn(4)
    assert [fight[name].lost for name in "ABy"] == [3, 0, 0]


def test_a_conjuration_has_no_turn_and_its_owner_attacks_from_it():
    bite = attack("6 damage.", reach="Melee spirit 1")
    fight = stage("yA...x", A=creature(SPIRIT, bite))
    assert fight.refuses("A", "Strike", "x").rule == "conjurations"
    fight.refuses("A", "Call", at="f1")
    fight.use("A", "Call", at="e1")
    fight.refuses("A", "Strike", "y")
    fight.use("A", "Strike", "x")
    assert (fight["x"].lost, fight["A"].slots, fight.state["order"]) == (6, (0, 1, 0), list("Axy"))
