"""Interrupts, reactions, opportunity actions and the order of offers."""

import pytest

from tests.staging import (
    ACTION_POINT,
    MELEE,
    OPPORTUNITY,
    RANGED,
    archer,
    attack,
    card,
    counter,
    creature,
    stage,
    triggered,
)

ATTACKED = "An adjacent enemy attacks you"
STOP = counter("Stop", "Immediate Interrupt", ATTACKED)
PAYBACK = counter("Payback", "Immediate Reaction", ATTACKED)
GUARD = "You gain a +4 power bonus to AC until the end of your next turn."
PARRY = triggered("Parry", "Immediate Interrupt", "You are hit by an attack", GUARD)


def test_an_archer_killed_by_an_opportunity_attack_never_shoots():
    fight = stage("Ax.B", x=archer(hp=5), first="x")
    fight.use("x", RANGED, "B")
    fight.use("A", OPPORTUNITY)
    assert (fight["x"].status, fight["B"].lost) == ("dead", 0)


@pytest.mark.parametrize(("power", "lost"), [("Stop", 0), ("Payback", 8)])
def test_an_interrupt_comes_before_its_trigger_and_a_reaction_after(power, lost):
    fight = stage("Ax", A=creature(STOP, PAYBACK), x=creature(hp=5), first="x")
    fight.use("x", MELEE, "A")
    fight.use("A", power)
    assert (fight["A"].lost, fight["x"].status) == (lost, "dead")


def test_a_trigger_made_impossible_is_lost_with_its_action_its_use_and_its_effect():
    dodge = triggered("Dodge", "Immediate Interrupt", ATTACKED, "You shift 1 square.")
    heavy = attack(
        "12 damage.",
        "Effect: The target is slowed (save ends).",
        action="Standard ♦ Recharge: Short Rest",
    )
    fight = stage(".Ax", A=creature(dodge), x=creature(heavy), first="x")
    fight.use("x", "Strike", "A")
    fight.use("A", "Dodge", move="a1")
    assert (fight["A"].lost, fight["A"].conditions) == (0, [])
    assert (fight["x"].slots, fight["x"].spent) == ((0, 1, 1), ["Strike"])


@pytest.mark.parametrize(("condition", "lost"), [("stunned", 0), ("dazed", 8), ("weakened", 4)])
def test_an_attack_goes_on_as_an_interrupt_has_left_its_maker(condition, lost):
    stop = counter(
        "Stop", "Immediate Interrupt", ATTACKED, f"The target is {condition} (save ends)."
    )
    fight = stage("Ax", A=creature(stop), first="x")
    fight.use("x", MELEE, "A")
    fight.use("A", "Stop")
    assert fight["A"].lost == lost


@pytest.mark.parametrize(("roll", "lost"), [(10, 0), (12, 8)])
def test_a_defense_raised_by_an_interrupt_can_turn_a_hit_into_a_miss(roll, lost):
    fight = stage("Ax", A=creature(PARRY), x=creature(d20=[roll]), first="x")
    fight.use("x", MELEE, "A")
    fight.use("A", "Parry")
    assert fight["A"].lost == lost


def test_a_hit_turned_into_a_miss_runs_the_miss_line_and_sets_off_what_a_miss_does():
    taunt = triggered("Taunt", "Free", "An enemy misses you", "You gain 3 temporary hit points.")
    strike = attack("10 damage.", "Miss: Half damage.")
    fight = stage("Ax", A=creature(PARRY, taunt), x=creature(strike), first="x")
    fight.use("x", "Strike", "A")
    fight.use("A", "Parry")
    fight.use("A", "Taunt")
    assert (fight["A"].lost, fight["A"].temp_hp) == (5, 3)


def test_a_bonus_against_the_triggering_attack_waits_for_that_roll_and_then_ends():
    duck = triggered(
        "Duck",
        "Immediate Interrupt",
        "An enemy attacks you",
        "You gain a +4 bonus to AC against the triggering attack.",
    )
    sweep = attack("5 damage.", reach="Close burst 1", target="Each enemy in the burst")
    fight = stage("AxB", B=creature(duck), x=creature(sweep), first="x")
    fight.use("x", "Strike")
    fight.use("B", "Duck")
    assert (fight["A"].lost, fight["B"].lost, fight["B"].ac) == (5, 0, 15)


def test_an_interrupt_can_be_interrupted():
    cover = counter("Cover", "Immediate Interrupt", "An adjacent enemy attacks one of your allies")
    fight = stage("yAx.", A=creature(current_hp=5), y=creature(cover), first="x")
    fight.use("x", "Walk", move="d1")
    fight.use("A", OPPORTUNITY)
    fight.use("y", "Cover")
    assert (fight["A"].status, fight["x"].lost, fight["x"].at) == ("dying", 0, "d1")


def test_a_reaction_waits_for_the_whole_attack():
    sweep = attack("5 damage.", reach="Close burst 1", target="Each enemy in the burst")
    fight = stage("AxB", A=creature(PAYBACK), x=creature(sweep, hp=5), first="x")
    fight.use("x", "Strike")
    fight.use("A", "Payback")
    assert (fight["B"].lost, fight["x"].status) == (5, "dead")


def test_one_dazed_by_an_attack_cannot_react_to_it():
    fight = stage(
        "Ax", A=creature(PAYBACK), x=creature(attack("The target is dazed (save ends).")), first="x"
    )
    fight.use("x", "Strike", "A")
    fight.refuses("A", "Payback")


@pytest.mark.parametrize(
    ("hit", "end"), [("3 damage.", "f1"), ("The target is immobilized (save ends).", "d1")]
)
def test_a_reaction_follows_one_square_of_movement_and_the_mover_goes_on_if_it_can(hit, end):
    snare = counter(
        "Snare", "Immediate Reaction", "An enemy within 5 squares of you moves", hit, "Ranged 10"
    )
    fight = stage("A.x...", A=creature(snare), first="x")
    fight.use("x", "Walk", move="f1")
    fight.use("A", "Snare")
    assert fight["x"].at == end


def test_the_immediate_action_returns_at_the_start_of_ones_own_turn():
    fight = stage("xAy", A=creature(PAYBACK, PARRY), first="xy")
    fight.use("x", MELEE, "A")
    fight.use("A", "Payback")
    fight.end_turn()
    fight.use("y", MELEE, "A")
    assert fight.refuses("A", "Parry").rule == "immediate action"
    fight.end_turn()
    assert fight["A"].immediate == 1


def test_no_immediate_action_is_taken_on_ones_own_turn():
    fight = stage(".Ax", A=creature(PARRY))
    fight.use("A", "Walk", move="a1")
    fight.use("x", OPPORTUNITY)
    assert fight.refuses("A", "Parry").rule == "own turn"


def test_a_triggered_power_cannot_be_used_without_its_trigger():
    assert stage("Ax", x=creature(PARRY)).refuses("x", "Parry").rule == "triggers"


@pytest.mark.parametrize(
    ("action", "lost"), [("Free Interrupt", 0), ("Free Reaction", 8), ("Free", 8)]
)
def test_a_triggered_free_action_is_a_reaction_unless_it_is_a_free_interrupt(action, lost):
    flinch = triggered("Flinch", action, "You are hit by an attack", GUARD)
    fight = stage("Ax", A=creature(flinch), first="x")
    fight.use("x", MELEE, "A")
    fight.use("A", "Flinch")
    assert (fight["A"].lost, fight["A"].immediate) == (lost, 1)


def test_a_free_action_with_no_trigger_waits_for_the_action_to_end():
    fight = stage("Ax", A=creature(card("Guard", "Free", f"Effect: {GUARD}"), PARRY), first="x")
    fight.use("x", MELEE, "A")
    fight.use("A", "Guard")
    assert fight["A"].lost == 8


def test_one_opportunity_action_is_taken_on_each_other_creatures_turn():
    fight = stage("..xAy..", first="xy")
    fight.use("x", "Walk", move="b1 c1 b1")
    fight.use("A", OPPORTUNITY)
    assert fight.refuses("A", OPPORTUNITY).rule == "opportunity action"
    fight.end_turn()
    fight.use("y", "Walk", move="g1")
    fight.use("A", OPPORTUNITY)
    assert (fight["x"].lost, fight["y"].lost) == (8, 8)


@pytest.mark.parametrize(("rules", "left"), [("4e", 1), ("edge", 0), ("orcus", 1)])
def test_only_in_edge_does_an_opportunity_attack_take_the_immediate_action(rules, left):
    fight = stage("Ax.", first="x", rules=rules)
    fight.use("x", "Walk", move="c1")
    fight.use("A", OPPORTUNITY)
    assert fight["A"].immediate == left


def test_a_declined_opportunity_attack_is_offered_again_at_the_next_step():
    fight = stage("Ax. ...", x=creature(hp=5), first="x")
    fight.use("x", "Walk", move="b2 c2")
    fight.decline("A", OPPORTUNITY)
    fight.use("A", OPPORTUNITY)
    assert fight["x"].at == "b2"


def test_offers_go_round_in_initiative_order():
    fight = stage("Ax. B..", first="x")
    fight.use("x", "Walk", move="c1")
    fight.use("B", OPPORTUNITY)
    fight.refuses("A", OPPORTUNITY)


def test_each_offer_is_checked_again_when_it_is_made():
    fight = stage("Ax. B..", x=creature(hp=5), first="x", rules="edge")
    fight.use("x", "Walk", move="c1")
    fight.use("A", OPPORTUNITY)
    fight.refuses("B", OPPORTUNITY)
    assert fight["B"].immediate == 1


@pytest.mark.parametrize("condition", ["dazed", "stunned", "blinded", "unconscious", "surprised"])
def test_some_conditions_forbid_an_opportunity_attack(condition):
    fight = stage("Ax.", A=creature(conditions=[condition]), first="x")
    fight.use("x", "Walk", move="c1")
    fight.refuses("A", OPPORTUNITY)


def test_reach_does_not_widen_what_provokes():
    fight = stage("A.x.", A=creature(holding=["halberd"]), first="x")
    fight.use("x", "Walk", move="d1")
    fight.refuses("A", OPPORTUNITY)


@pytest.mark.parametrize(
    ("reach", "provokes"),
    [
        ("Ranged 5", True),
        ("Area burst 1 within 5", True),
        ("Close burst 3", False),
        ("Ranged 5 (safe)", False),
    ],
)
def test_ranged_and_area_powers_provoke_unless_they_are_safe(reach, provokes):
    fight = stage("Ax..B", x=creature(attack("3 damage.", reach=reach)), first="x")
    fight.use("x", "Strike", "B")
    (fight.use if provokes else fight.refuses)("A", OPPORTUNITY)
    assert fight["B"].lost == 3


def test_a_shot_provokes_from_where_its_own_shift_has_put_the_archer():
    skip = card(
        "Skip",
        "Standard",
        "Range: Ranged 5 ♦ Target: One creature",
        "Effect: Before the attack, you shift 1 square.",
        "Attack: +7 vs. AC",
        "Hit: 3 damage.",
    )
    fight = stage("Ax.", x=creature(skip), first="x")
    fight.use("x", "Skip", "A", move="c1")
    fight.refuses("A", OPPORTUNITY)
    assert fight["A"].lost == 3


@pytest.mark.parametrize(
    "action", ["No Action", "Immediate Reaction", "Immediate Interrupt", "Free"]
)
@pytest.mark.parametrize("kind", ["hero", "monster"])
def test_a_power_triggered_by_its_users_own_drop_can_still_be_used(action, kind):
    burst = attack(
        "5 damage.",
        action=f"{action}\nTrigger: You drop to 0 hit points",
        reach="Close burst 1",
        target="Each creature in the burst",
    )
    fight = stage("Ax", x=creature(burst, current_hp=5, kind=kind))
    fight.use("A", MELEE, "x")
    fight.use("x", "Strike")
    assert (fight["A"].lost, fight["x"].status) == (5, "dying" if kind == "hero" else "dead")


def test_being_first_bloodied_triggers_once():
    rage = triggered("Rage", "Free", "You are first bloodied", "You gain 1 temporary hit point.")
    fight = stage("Ax", x=creature(rage, current_hp=28))
    fight.use("A", MELEE, "x")
    fight.use("x", "Rage")
    fight.use("A", ACTION_POINT)
    fight.use("A", MELEE, "x")
    fight.refuses("x", "Rage")


def test_a_trait_applies_by_itself_with_no_offer():
    thorns = card(
        "Thorns",
        None,
        "Effect: Whenever an enemy hits you with a melee attack, that enemy takes 2 damage.",
    )
    fight = stage("Ax", x=creature(thorns))
    fight.use("A", MELEE, "x")
    assert fight["A"].lost == 2
    assert "trait" in fight.refuses("x", "Thorns").reason


def test_two_triggers_that_feed_each_other_stop_at_the_nesting_limit_and_say_so():
    thorns = card(
        "Thorns", None, "Effect: Whenever an enemy damages you, that enemy takes 1 damage."
    )
    fight = stage("Ax", A=creature(thorns), x=creature(thorns))
    fight.use("A", MELEE, "x")
    assert fight.facts.count("nesting limit") == 1
    assert (fight["A"].lost, fight["x"].lost) == (12, 8 + 12)
    fight.end_turn()
    fight.use("x", MELEE, "A")
    assert fight.facts.count("nesting limit") == 2


@pytest.mark.parametrize(("dice", "lost"), [([15, 2], 0), ([15, 16], 5)])
def test_disadvantage_that_answers_a_hit_adds_a_second_die(dice, lost):
    effect = "The triggering attack has disadvantage."
    jinx = triggered("Jinx", "Immediate Interrupt", "You are hit by an attack", effect)
    fight = stage("Ax", A=creature(jinx), x=creature(attack("5 damage."), d20=dice), first="xA")
    fight.use("x", "Strike", "A")
    fight.use("A", "Jinx")
    assert (fight["A"].lost, fight.totals) == (lost, [22, min(dice) + 7])


def test_disadvantage_that_answers_a_hit_cancels_its_advantage():
    effect = "The triggering attack has disadvantage."
    jinx = triggered("Jinx", "Immediate Interrupt", "You are hit by an attack", effect)
    foe = creature(attack("5 damage."), d20=[2, 15])
    fight = stage("Ax", A=creature(jinx), x=foe, first="xA")
    fight.apply("x", "The target has advantage on attack rolls until the end of its next turn.")
    fight.use("x", "Strike", "A")
    fight.use("A", "Jinx")
    assert fight.totals == [22, 9]


@pytest.mark.parametrize(("step", "prone"), [("use", False), ("decline", True), ("", False)])
def test_leave_to_stand_can_be_taken_by_name_declined_or_left_unsaid(step, prone):
    aim, effect = "Range: Ranged 5 ♦ Target: One ally", "Effect: The target can stand up."
    lift = card("Lift", "Minor", aim, effect)
    fight = stage("AB.x", A=creature(lift), B=creature(conditions=["prone"]))
    fight.use("A", "Lift", "B")
    if step:
        getattr(fight, step)("B", "Stand Up")
    assert ("prone" in fight["B"].conditions) == prone
