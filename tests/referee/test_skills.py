"""Grabbing and escaping, hiding and detecting, aiding and first aid."""

import pytest

from bloodied.referee import events
from tests.staging import (
    ACTION_POINT,
    RANGED,
    RULESETS,
    archer,
    attack,
    creature,
    stage,
)


def grabbed(rules="4e", **statistics):
    fight = stage(".Ax.. .....", x=creature(**statistics), rules=rules)
    fight.use("A", "Grapple", "x")
    return fight


def test_a_grab_needs_a_free_hand_and_a_target_at_most_one_size_larger():
    assert stage("Ax", A=archer()).refuses("A", "Grab", "x").rule == "requirements"
    stage("Ax.. .... ....", x=creature(size="huge")).refuses("A", "Grab", "x")


def test_the_grabbed_are_immobilized_until_they_are_released():
    fight = grabbed()
    fight.end_turn()
    fight.refuses("x", "Shift", move="d1")
    fight.use("A", "Release Grab")
    fight.use("x", "Shift", move="d1")


@pytest.mark.parametrize(
    ("rules", "sustained", "turns"),
    [("4e", False, 1), ("4e", True, 3), ("edge", False, 2), ("edge", True, 4)],
)
def test_a_grab_lasts_as_the_ruleset_says(rules, sustained, turns):
    fight = grabbed(rules)
    fight.end_turn(2)
    if sustained:
        fight.use("A", "Sustain", subject="Grab")
    fight.end_turn(turns - 1)
    assert "grabbed" in fight["x"].conditions
    fight.end_turn()
    assert fight["x"].conditions == []


def test_in_orcus_a_grab_lasts_until_a_standard_action_escapes_it():
    fight = grabbed("orcus")
    fight.end_turn(7)
    fight.use("x", "Escape", option="athletics")
    assert (fight["x"].conditions, fight["x"].slots) == ([], (0, 1, 1))


@pytest.mark.parametrize(
    ("condition", "held"), [("dazed", True), ("stunned", False), ("unconscious", False)]
)
def test_a_grab_ends_when_the_grabber_can_take_no_actions(condition, held):
    fight = grabbed()
    fight.apply("A", f"The target is {condition}.")
    assert ("grabbed" in fight["x"].conditions) == held


@pytest.mark.parametrize(("square", "held"), [("b2", True), ("a1", False)])
def test_a_grab_ends_when_the_two_are_parted(square, held):
    fight = grabbed()
    fight.use("A", "Shift", move=square)
    assert ("grabbed" in fight["x"].conditions) == held


def test_escape_is_athletics_against_fortitude_or_acrobatics_against_reflex():
    fight = grabbed(skills={"athletics": 3, "acrobatics": 3})
    fight.end_turn()
    fight.use("x", "Escape", option="athletics", move="d1")
    assert (fight["x"].at, fight["x"].slots) == ("c1", (1, 0, 1))
    fight.use("x", "Escape", option="acrobatics", move="d1")
    assert (fight["x"].at, fight["x"].conditions) == ("d1", [])


def test_a_grab_may_carry_its_own_escape_dc():
    fight = stage("Ax", A=creature(attack("The target is grabbed (escape DC 18).")))
    fight.use("A", "Strike", "x")
    fight.end_turn()
    fight.use("x", "Escape", option="athletics")
    assert [(event.total, event.dc) for event in fight.told(events.Checked)] == [(14, 18)]


def test_a_grabbed_creature_can_be_dragged():
    fight = stage("...Ax")
    fight.use("A", "Grab", "x")
    fight.use("A", ACTION_POINT)
    fight.use("A", "Move a Grabbed Creature", "x", move="a1")
    assert (fight["A"].at, fight["x"].at) == ("a1", "b1")
    assert "grabbed" in fight["x"].conditions


@pytest.mark.parametrize("rules", RULESETS)
def test_detecting_is_perception_against_stealth_and_needs_no_line_of_effect(rules):
    fight = stage("A.#x", A=creature(d20=[15, 16]), x=creature(hidden=18), rules=rules)
    fight.use("A", "Detect a Hidden Enemy", "x")
    assert fight["x"].conditions == ["hidden"]
    fight.use("A", "Detect a Hidden Enemy")
    assert fight["x"].conditions == []


def test_the_hidden_attack_with_combat_advantage_and_are_then_seen():
    fight = stage("A.:", A=creature(), x=archer(at="c1", hidden=18), first="x")
    fight.use("x", RANGED, "A")
    assert (fight.totals, fight["x"].conditions) == ([17], [])


def test_hiding_ends_with_no_cover_or_concealment_left():
    fight = stage("..... A.#x. .....", x=creature(hidden=18))
    fight.use("A", "Walk", move="d1")
    assert fight["x"].conditions == []


@pytest.mark.parametrize(
    ("drawing", "roll", "hidden"), [("A#x", 10, True), ("A#x", 9, False), ("A.x", 20, False)]
)
def test_hiding_takes_superior_cover_and_beating_passive_perception(drawing, roll, hidden):
    fight = stage(drawing, A=creature(d20=[roll]))
    fight.use("A", "Hide")
    assert ("hidden" in fight["A"].conditions) == hidden


@pytest.mark.parametrize(("roll", "total"), [(6, 16), (5, 13)])
def test_aid_another_is_a_check_for_plus_2_or_minus_1(roll, total):
    fight = stage("ABx", A=creature(d20=[roll]), first="x")
    fight.use("x", "Grab", "B")
    fight.end_turn()
    fight.use("A", "Aid Another", "B", option="athletics")
    fight.end_turn()
    fight.use("B", "Escape", option="athletics")
    assert fight.told(events.Checked)[-1].total == total


def test_first_aid_stops_death_saves():
    fight = stage("ABx", A=creature(d20=[13]), B=creature(current_hp=-1, d20=[1]))
    fight.use("A", "First Aid", "B", option="stabilize")
    fight.end_turn(2)
    assert (fight["B"].status, fight["B"].failed_death_saves) == ("dying", 0)
