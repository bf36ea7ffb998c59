"""Slots, free and granted actions, limited powers and action points."""

import pytest

from tests.staging import (
    ACTION_POINT,
    MELEE,
    OPPORTUNITY,
    RANGED,
    RULESETS,
    archer,
    attack,
    card,
    creature,
    stage,
)

MEND = card("Mend", "Minor", "Effect: You regain 2 hit points.")
JAB = attack("3 damage.", name="Jab", action="Free")
HEAVY = attack("12 damage.", name="Heavy", action="Standard ♦ Recharge: Short Rest")
COMMAND = card(
    "Command",
    "Standard",
    "Range: Close burst 5 ♦ Target: One ally in the burst",
    "Effect: The target makes a basic attack as a free action.",
)


@pytest.mark.parametrize("rules", RULESETS)
def test_an_action_is_paid_from_the_cheapest_slot_that_can_pay(rules):
    fight = stage("A..x", A=creature(MEND), rules=rules)
    for left in ((1, 1, 0), (1, 0, 0), (0, 0, 0)):
        fight.use("A", "Mend")
        assert fight["A"].slots == left
    assert fight.refuses("A", "Mend").rule == "slots"


def test_slots_never_trade_upward():
    fight = stage("Ax")
    fight.use("A", MELEE, "x")
    assert "no standard action left" in fight.refuses("A", MELEE, "x").reason


def test_an_illegal_action_costs_nothing():
    fight = stage("A.......x")
    before = fight.state
    fight.refuses("A", MELEE, "x")
    fight.refuses("A", "Walk", move="h1")
    assert fight.state == before


def test_slots_are_spent_only_on_ones_own_turn():
    fight = stage("Ax")
    assert fight.refuses("x", MELEE, "A").rule == "turn"
    assert fight["x"].slots == (0, 0, 0)


def test_a_free_action_can_be_taken_on_anyones_turn():
    fight = stage("Ax")
    fight.use("x", "Drop held item")
    assert fight.state["floor"] == {"b1": ["longsword"]}


@pytest.mark.parametrize(("rules", "lost"), [("4e", 3), ("edge", 6), ("orcus", 6)])
def test_only_4e_limits_free_attacks_to_one_a_turn(rules, lost):
    fight = stage("Ax", A=creature(JAB), rules=rules)
    fight.use("A", "Jab", "x")
    (fight.refuses if rules == "4e" else fight.use)("A", "Jab", "x")
    assert fight["x"].lost == lost
    fight.end_turn()
    fight.use("A", "Jab", "x")


def test_a_ruleset_may_cap_free_actions():
    fight = stage("Ax", switches={"free_actions_per_turn": 1})
    fight.use("A", "Talk")
    assert fight.refuses("A", "Talk").rule == "free action"


def test_a_card_may_confine_a_free_action_to_its_users_turn():
    own = card(
        "Breathe",
        "Free",
        "Special: You may only use this on your turn",
        "Effect: You regain 2 hit points.",
    )
    fight = stage("Ax", A=creature(own))
    fight.use("A", "Breathe")
    fight.end_turn()
    assert fight.refuses("A", "Breathe").rule == "turn"


def test_a_no_action_attack_works_while_stunned_and_is_no_free_attack():
    spark = attack("5 damage.", name="Spark", action="No Action")
    fight = stage("Ax", A=creature(JAB, spark))
    fight.use("A", "Spark", "x")
    fight.use("A", "Jab", "x")
    fight.apply("A", "The target is stunned.")
    fight.refuses("A", "Talk")
    fight.use("A", "Spark", "x")
    assert fight["x"].lost == 13


def test_the_unconscious_cannot_use_even_a_no_action_power():
    grit = card("Grit", "No Action", "Effect: You gain 5 temporary hit points.")
    stage("Ax", A=creature(grit, conditions=["unconscious"])).refuses("A", "Grit")


def test_a_granted_attack_uses_no_slot_and_is_the_allys_free_attack():
    fight = stage("ABx", A=creature(COMMAND), B=creature(JAB))
    fight.use("A", "Command", "B")
    fight.use("B", MELEE, "x")
    fight.refuses("B", "Jab", "x")
    fight.end_turn()
    assert (fight["x"].lost, fight["B"].slots, fight["B"].immediate) == (8, (1, 1, 1), 1)


def test_an_ally_who_has_made_its_free_attack_is_granted_no_other():
    fight = stage("ABx", A=creature(COMMAND), B=creature(JAB))
    fight.use("B", "Jab", "x")
    fight.use("A", "Command", "B")
    fight.refuses("B", MELEE, "x")


@pytest.mark.parametrize(("condition", "lost"), [("dazed", 8), ("stunned", 0)])
def test_the_dazed_take_a_granted_attack_and_the_stunned_do_not(condition, lost):
    fight = stage("ABx", A=creature(COMMAND), B=creature(conditions=[condition]))
    fight.use("A", "Command", "B")
    (fight.use if lost else fight.refuses)("B", MELEE, "x")
    assert fight["x"].lost == lost


def test_a_granted_ranged_attack_provokes():
    fight = stage("ABx", A=creature(COMMAND), B=archer())
    fight.use("A", "Command", "B")
    fight.use("B", RANGED, "x")
    fight.use("x", OPPORTUNITY)
    assert (fight["B"].lost, fight["x"].lost) == (8, 8)


@pytest.mark.parametrize("taken", [True, False])
def test_granted_movement_is_the_allys_to_take_or_decline(taken):
    urge = card(
        "Urge",
        "Minor",
        "Range: Melee 1 ♦ Target: One ally",
        "Effect: The target can shift 1 square as a free action.",
    )
    fight = stage("AB..x", A=creature(urge))
    fight.use("A", "Urge", "B")
    if taken:
        fight.use("B", "Shift", move="c1")
    else:
        fight.decline("B", "Shift")
    assert fight["B"].at == ("c1" if taken else "b1")


def test_a_short_rest_power_is_used_once():
    fight = stage("Ax", A=creature(HEAVY))
    fight.use("A", "Heavy", "x")
    fight.end_turn(2)
    assert "short rest" in fight.refuses("A", "Heavy", "x").reason


def test_a_spent_power_rolls_to_recharge_at_the_start_of_each_turn():
    breath = attack("5 damage.", action="Standard ♦ Recharge: 5-6")
    fight = stage("Ax", A=creature(breath, d6=[4, 5]))
    fight.end_turn(2)
    fight.use("A", "Strike", "x")
    fight.end_turn(2)
    fight.refuses("A", "Strike", "x")
    fight.end_turn(2)
    fight.use("A", "Strike", "x")


@pytest.mark.parametrize("rules", RULESETS)
def test_one_action_point_an_encounter_buys_a_standard_action(rules):
    fight = stage("Ax", A=creature(action_points=2), rules=rules)
    fight.refuses("x", ACTION_POINT)
    fight.use("A", ACTION_POINT, option="extra action")
    assert fight["A"].slots == (2, 1, 1)
    fight.end_turn(2)
    fight.refuses("A", ACTION_POINT)
    assert fight["A"].slots == (1, 1, 1)


@pytest.mark.parametrize("rules", RULESETS)
def test_a_solo_spends_one_action_point_a_round(rules):
    fight = stage("Ax", x=creature(rank="solo", action_points=2), first="x", rules=rules)
    fight.use("x", ACTION_POINT)
    fight.refuses("x", ACTION_POINT)
    fight.end_turn(2)
    fight.use("x", ACTION_POINT)
    assert fight["x"].action_points == 0


def test_a_bought_action_trades_down():
    fight = stage("A....x", A=creature(conditions=["dazed"]))
    fight.use("A", "Walk", move="b1")
    fight.use("A", ACTION_POINT)
    fight.use("A", "Shift", move="c1")
    fight.refuses("A", "Shift", move="d1")


@pytest.mark.parametrize("rules", RULESETS)
def test_only_edge_sells_rerolls_and_the_new_roll_stands(rules):
    fight = stage("Ax", A=creature(d20=[12, 2]), rules=rules)
    fight.use("A", MELEE, "x")
    (fight.use if rules == "edge" else fight.refuses)("A", ACTION_POINT, option="reroll d20")
    assert fight["x"].lost == (0 if rules == "edge" else 8)


def test_a_point_rerolls_damage_before_it_is_dealt():
    fight = stage("Ax", A=creature(d8=[1, 8]), rules="edge")
    fight.use("A", MELEE, "x")
    fight.use("A", ACTION_POINT, option="reroll damage")
    assert fight["x"].lost == 12


def test_a_point_rerolls_a_save_at_the_end_of_ones_own_turn():
    fight = stage("Ax", A=creature(d20=[3, 15]), rules="edge")
    fight.apply("A", "The target is slowed (save ends).")
    fight.end_turn()
    fight.use("A", ACTION_POINT, option="reroll d20")
    assert fight["A"].conditions == []


def test_a_point_rerolls_nothing_on_anothers_turn():
    fight = stage("Ax.", first="x", rules="edge")
    fight.use("x", "Walk", move="c1")
    fight.use("A", OPPORTUNITY)
    fight.refuses("A", ACTION_POINT, option="reroll d20")


@pytest.mark.parametrize(("when", "lost"), [("own turn", 8), ("any turn", 0)])
def test_a_switch_allows_an_enemy_reroll_on_any_turn(when, lost):
    fight = stage(
        "Ax", x=creature(d20=[15, 2]), first="x", rules="edge", switches={"enemy_reroll": when}
    )
    fight.use("x", MELEE, "A")
    (fight.refuses if lost else fight.use)("A", ACTION_POINT, option="enemy reroll")
    assert fight["A"].lost == lost


def test_a_point_recharges_only_a_spent_short_rest_power():
    fight = stage("Ax", A=creature(HEAVY), rules="edge")
    fight.refuses("A", ACTION_POINT, option="recharge", subject="Heavy")
    fight.use("A", "Heavy", "x")
    fight.refuses("A", ACTION_POINT, option="recharge", subject=ACTION_POINT)
    fight.use("A", ACTION_POINT, option="recharge", subject="Heavy")
    assert "Heavy" not in fight["A"].spent


def test_a_creatures_own_card_beats_the_general_one():
    fight = stage("A..x", A=creature(card("Shift", "Minor", "Effect: You shift 2 squares.")))
    fight.use("A", "Shift", move="c1")
    assert fight["A"].slots == (1, 1, 0)
