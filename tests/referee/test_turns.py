"""Initiative, surprise, the start and end of a turn, readying and delaying."""

import pytest

from bloodied.referee import events
from tests.staging import (
    ACTION_POINT,
    MELEE,
    OPPORTUNITY,
    RANGED,
    attack,
    creature,
    stage,
)

ARRIVES = "An enemy enters a square adjacent to you"


def test_an_initiative_tie_goes_to_the_higher_bonus_and_then_to_a_roll():
    tied = {"initiative": 10, "initiative_bonus": 1}
    fight = stage(
        "ABx", A=creature(initiative=10), B=creature(d20=[3], **tied), x=creature(d20=[4], **tied)
    )
    assert fight.state["order"] == ["x", "B", "A"]


def test_initiative_that_is_not_given_is_rolled_with_its_bonus():
    fight = stage("Ax", A=creature(initiative=12), x=creature(initiative=None, initiative_bonus=3))
    assert fight.state["order"] == ["x", "A"]


def test_a_surprise_round_gives_one_action_and_the_surprised_none():
    fight = stage("Ax. ...", x=creature(conditions=["surprised"]))
    fight.use("A", MELEE, "x")
    assert fight.refuses("A", "Shift", move="a2").rule == "surprise"
    fight.refuses("A", ACTION_POINT)
    fight.use("A", "Talk")
    fight.end_turn()
    for action in ("Total Defense", "Talk", ACTION_POINT):
        fight.refuses("x", action)
    fight.end_turn()
    assert (fight.totals, fight["x"].conditions) == ([19], [])
    fight.use("A", MELEE, "x")
    fight.use("A", "Shift", move="a2")


def test_the_stunned_and_the_dying_must_end_their_turns_and_the_dead_need_not():
    fight = stage(
        "ABxy",
        A=creature(conditions=["stunned"]),
        B=creature(current_hp=0),
        x=creature(current_hp=0),
    )
    for name in "ABy":
        assert fight.state["turn"] == name
        fight.end_turn()
    assert fight.state["order"] == list("ABxy")


def test_only_the_active_creature_ends_the_turn():
    assert stage("Ax").refuses("x", "End Turn").rule == "turn"


def test_one_killed_on_its_own_turn_passes_it_at_once():
    fight = stage("Ax.y", x=creature(hp=5), first="xy")
    fight.use("x", "Walk", move="c1")
    fight.use("A", OPPORTUNITY)
    assert fight.state["turn"] == "y"


def test_regeneration_comes_before_ongoing_damage_and_not_at_0():
    fight = stage("ABx", A=creature(current_hp=3), B=creature(current_hp=0), first="x")
    fight.apply("A", "The target takes ongoing 5 damage (save ends).")
    for name in "AB":
        fight.apply(name, "The target gains regeneration 4 until the end of the encounter.")
    fight.end_turn(2)
    assert (fight["A"].hp, fight["A"].status, fight["B"].hp) == (2, "up", 0)


def test_an_effect_that_ends_at_the_start_of_a_turn_ends_before_ongoing_damage():
    fight = stage("Ax", first="x")
    fight.apply("A", "The target takes ongoing 5 damage (save ends).")
    fight.apply("A", "The target gains resist 5 to all damage until the start of its next turn.")
    fight.end_turn()
    assert fight["A"].lost == 5


def test_an_effect_that_ends_with_a_turn_ends_before_its_saves():
    fight = stage("Ax", first="x")
    fight.apply("A", "The target is slowed (save ends).")
    fight.apply(
        "A", "The target takes a -2 penalty to saving throws until the end of its next turn."
    )
    fight.end_turn(2)
    assert fight["A"].conditions == []


def test_saves_are_made_oldest_first_and_the_death_save_last():
    fight = stage("ABx", A=creature(current_hp=0, d20=[3, 15, 20]))
    fight.apply("A", "The target is slowed (save ends).")
    fight.apply("A", "The target is weakened (save ends).")
    fight.end_turn()
    assert (fight["A"].conditions, fight["A"].hp) == (["prone", "slowed"], 10)


def test_effects_timed_to_the_turns_of_the_dead_still_end():
    chill = attack("The target is slowed until the end of your next turn.")
    fight = stage("Ax.y", x=creature(chill, hp=5), first="x")
    fight.use("x", "Strike", "A")
    fight.end_turn()
    fight.use("A", MELEE, "x")
    fight.end_turn()
    assert fight["A"].conditions == ["slowed"]
    fight.end_turn()
    assert fight["A"].conditions == []


def test_a_readied_action_takes_the_immediate_action_and_moves_before_its_trigger():
    fight = stage("BA..x")
    fight.use("A", "Ready", subject=MELEE, trigger=ARRIVES)
    assert fight["A"].slots == (0, 1, 1)
    fight.end_turn(2)
    fight.use("x", "Walk", move="c1")
    fight.use("A", MELEE)
    assert (fight["x"].lost, fight["A"].immediate, fight.state["order"]) == (8, 0, list("BAx"))


@pytest.mark.parametrize(("rules", "lost"), [("4e", 8), ("edge", 8), ("orcus", 0)])
def test_only_in_orcus_does_a_readied_action_interrupt(rules, lost):
    fight = stage("Ax", x=creature(hp=5), rules=rules)
    fight.use("A", "Ready", subject=MELEE, trigger="An adjacent enemy attacks you")
    fight.end_turn()
    fight.use("x", MELEE, "A")
    fight.use("A", MELEE)
    assert fight["A"].lost == lost


def test_a_readied_action_lapses_at_the_creatures_next_turn():
    fight = stage("A..x")
    fight.use("A", "Ready", subject=MELEE, trigger=ARRIVES)
    fight.end_turn(3)
    fight.use("x", "Walk", move="b1")
    fight.refuses("A", MELEE, "x")


def test_a_readied_action_needs_the_immediate_action():
    fight = stage("yA..x", first="Ay", rules="edge", y=creature(holding=["longbow"]))
    fight.use("A", "Ready", subject=MELEE, trigger=ARRIVES)
    fight.end_turn()
    fight.use("y", RANGED, "A")
    fight.use("A", OPPORTUNITY)
    fight.end_turn()
    fight.use("x", "Walk", move="c1")
    fight.refuses("A", MELEE, "x")


def test_movement_can_be_readied():
    fight = stage("..A..x")
    fight.use("A", "Ready", subject="Shift", trigger=ARRIVES)
    fight.end_turn()
    fight.use("x", "Walk", move="d1")
    fight.use("A", "Shift", move="b1")
    assert fight["A"].at == "b1"


def test_a_readied_trigger_that_is_not_understood_waits_for_the_gms_word():
    fight = stage("Ax")
    fight.use("A", "Ready", subject=MELEE, trigger="The bell tolls thrice")
    fight.end_turn()
    fight.use("A", MELEE, "x")
    assert [event.text for event in fight.told(events.LeftToGM)] == ["The bell tolls thrice"]
    assert (fight["x"].lost, fight["A"].immediate) == (8, 0)


def test_a_delayed_turn_is_taken_between_two_others_and_keeps_its_new_place():
    fight = stage("Axy")
    fight.use("A", "Delay")
    fight.use("x", MELEE, "A")
    fight.refuses("A", "Resume")
    fight.end_turn()
    fight.use("A", "Resume")
    assert (fight["A"].slots, fight.state["order"]) == ((1, 1, 1), list("xAy"))
    fight.end_turn()
    assert (fight.state["round"], fight.state["turn"]) == (1, "y")


def test_one_who_has_acted_cannot_delay():
    fight = stage("Ax")
    fight.use("A", MELEE, "x")
    assert fight.refuses("A", "Delay").rule == "delay"


def test_a_delay_repeats_the_start_of_nobodys_turn_and_saves_wait():
    fight = stage("Axy", first="y")
    for name in "Ax":
        fight.apply(name, "The target takes ongoing 5 damage (save ends).")
    fight.end_turn()
    fight.use("A", "Delay")
    fight.use("A", "Resume")
    assert fight["A"].ongoing == {"untyped": 5}
    fight.end_turn()
    assert (fight["A"].ongoing, fight["A"].lost, fight["x"].lost) == ({}, 5, 5)


def test_a_delay_ends_helpful_effects_now_and_keeps_harmful_ones():
    fight = stage("Axy", first="y")
    fight.apply("A", "The target gains a +2 bonus to AC until the end of its next turn.")
    fight.apply("A", "The target is slowed until the end of its next turn.")
    fight.apply("x", "The target is dazed until the end of your next turn.", source="A")
    fight.end_turn()
    fight.use("A", "Delay")
    assert (fight["A"].ac, fight["A"].conditions, fight["x"].conditions) == (15, ["slowed"], [])


def test_a_delay_not_taken_up_is_lost_at_the_creatures_next_turn():
    fight = stage("Ax")
    fight.use("A", "Delay")
    fight.end_turn(2)
    fight.refuses("A", "Resume")
    assert (fight.state["round"], fight.state["order"]) == (2, ["A", "x"])


def test_the_last_enemy_to_surrender_ends_the_fight():
    fight = stage("Ax", first="x")
    fight.use("x", "Surrender")
    assert (fight["x"].out, fight.state["winner"]) == ("surrendered", "heroes")


def test_fleeing_provokes():
    fight = stage("Ax", first="x")
    fight.use("x", "Flee")
    fight.use("A", OPPORTUNITY)
    assert (fight["x"].lost, fight["x"].out, fight.state["winner"]) == (8, "fled", "heroes")


def test_a_readied_power_can_be_used_by_one_who_has_been_granted_an_action_since():
    daggers = [attack("3 damage.", name="Dagger", reach=x) for x in ("Melee 1", "Ranged 5")]
    fight = stage("A..x", A=creature(*daggers))
    fight.use("A", "Ready", subject="Dagger", trigger="An enemy moves")
    fight.apply("A", "Until the end of the encounter, you can shift 1 square as a minor action.")
    fight.end_turn()
    fight.use("x", "Walk", move="c1")
    fight.use("A", "Dagger", "x")
    assert fight["x"].lost == 3
