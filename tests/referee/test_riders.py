"""What cards add to attacks: their tests, changes to the roll, and uses of other powers."""

import pytest

from bloodied.referee import events
from bloodied.referee.answers import Choose, Use
from tests.staging import (
    MELEE,
    RANGED,
    archer,
    attack,
    card,
    creature,
    stage,
    trait,
    triggered,
)


def struck(hit, *lines, drawing="Ax", user=None, **target):
    fight = stage(drawing, A=creature(attack(hit, *lines), **(user or {})), x=creature(**target))
    fight.use("A", "Strike", "x")
    return fight


def test_of_several_abilities_the_highest_counts():
    strike = attack("Dexterity or Strength modifier damage.").replace("+7", "Wisdom or Strength")
    fight = stage("Ax", A=creature(strike), x=creature(ac=10))
    fight.use("A", "Strike", "x")
    assert (fight.totals, fight["x"].lost) == ([14], 4)


def test_an_attack_can_add_its_users_level():
    fight = stage("Ax", A=creature(attack("5 damage.").replace("+7", "Your level + 4"), level=6))
    fight.use("A", "Strike", "x")
    assert fight.totals == [20]


def test_a_penalty_can_equal_an_ability_modifier():
    fight = struck("The target takes a penalty to AC equal to your Wisdom modifier (save ends).")
    assert fight["x"].ac == 13


@pytest.mark.parametrize(("item", "lost"), [("battleaxe", 8), ("longsword", 5)])
def test_a_card_can_ask_what_its_user_wields(item, lost):
    hit = "5 damage. If you are wielding an axe, the target takes 3 extra damage."
    assert struck(hit, user={"holding": [item]})["x"].lost == lost


@pytest.mark.parametrize(("moves", "lost"), [(False, 8), (True, 5)])
def test_a_card_can_ask_whether_its_user_has_moved(moves, lost):
    hit = "5 damage. If you have not moved this turn, the target takes 3 extra damage."
    fight = stage("Ax ..", A=creature(attack(hit)))
    if moves:
        fight.use("A", "Shift", move="a2")
    fight.use("A", "Strike", "x")
    assert fight["x"].lost == lost


def test_a_card_can_ask_whether_it_has_dropped_its_target():
    hit = "5 damage. If the attack drops the target to 0 hp, you gain 4 temporary hit points."
    assert (struck(hit, hp=5)["A"].temp_hp, struck(hit, hp=6)["A"].temp_hp) == (4, 0)


def test_a_counter_is_gained_asked_about_and_spent():
    gain = card("Gather", "Minor", "Effect: You gain 1 momentum.")
    spend = attack("5 damage, and you lose all momentum.", "Requirement: You have 2 momentum")
    fight = stage("Ax", A=creature(gain, spend))
    fight.use("A", "Gather")
    fight.refuses("A", "Strike", "x")
    fight.use("A", "Gather")
    fight.use("A", "Strike", "x")
    assert fight["A"].counters == {"momentum": 0}


def test_a_token_singles_out_a_foe_for_its_maker():
    choose = card(
        "Hunt",
        "Minor",
        "Range: Ranged 5 ♦ Target: One enemy",
        "Effect: The target becomes your quarry.",
    )
    hit = attack("5 damage. If the target is your quarry, it takes 3 extra damage.")
    fight = stage("AxB", A=creature(choose, hit), B=creature(hit))
    fight.use("A", "Hunt", "x")
    fight.use("A", "Strike", "x")
    fight.end_turn()
    fight.use("B", "Strike", "x")
    assert (fight["x"].lost, fight["x"].tokens, fight["x"].conditions) == (13, ["quarry"], [])


@pytest.mark.parametrize(("roll", "lost"), [(19, 12), (18, 8)])
def test_a_trait_can_widen_the_critical_range(roll, lost):
    fight = stage(
        "Ax", A=creature(trait("You score a critical hit on a roll of 19-20."), d20=[roll])
    )
    fight.use("A", MELEE, "x")
    assert fight["x"].lost == lost


def test_an_automatic_hit_rolls_no_d20_and_is_not_critical():
    sure = creature(trait("You automatically hit prone enemies."), d20=[1])
    fight = stage("Ax", A=sure, x=creature(conditions=["prone"]))
    fight.use("A", MELEE, "x")
    assert (fight.totals, fight["x"].lost) == ([None], 8)


@pytest.mark.parametrize(("what", "total"), [("cover", 10), ("concealment", 13)])
def test_a_trait_can_ignore_cover_or_concealment(what, total):
    fight = stage(
        "..... A.y.x .....",
        A=archer(trait(f"You ignore {what}.")),
        x=creature(conditions=["invisible"]),
    )
    fight.use("A", RANGED, "x")
    assert fight.totals == [total]


def test_low_damage_dice_can_be_rolled_until_they_are_not():
    fight = stage("Ax", A=creature(trait("You reroll damage rolls of 2."), d8=[1, 2, 7]))
    fight.use("A", MELEE, "x")
    assert fight["x"].lost == 11


@pytest.mark.parametrize(
    ("attacker", "target"),
    [
        (["You deal half damage with melee attacks."], []),
        ([], ["You take half damage from melee attacks."]),
    ],
)
def test_a_trait_can_halve_damage_dealt_or_taken(attacker, target):
    fight = stage("Ax", A=creature(*map(trait, attacker)), x=creature(*map(trait, target)))
    fight.use("A", MELEE, "x")
    assert fight["x"].lost == 4


def test_reach_can_be_lengthened():
    fight = stage("A.x", A=creature(trait("Your reach increases by 1.")))
    fight.use("A", MELEE, "x")
    assert fight["x"].lost == 8


def test_a_power_can_add_to_its_weapons_reach():
    fight = stage("A.xy", A=creature(attack("5 damage.", reach="Melee weapon + 1 reach")))
    fight.refuses("A", "Strike", "y")
    fight.use("A", "Strike", "x")


def test_one_who_cannot_see_a_foe_takes_5_off_and_grants_it_combat_advantage():
    fight = struck("You are invisible to the target until the end of your next turn.")
    fight.end_turn()
    fight.use("x", MELEE, "A")
    fight.end_turn()
    fight.use("A", MELEE, "x")
    assert fight.totals == [17, 12, 19]


def test_the_user_names_a_type_of_damage_that_is_left_blank():
    fight = stage("Ax", A=creature(attack("10 [energy] damage.")), x=creature(resist={"cold": 4}))
    fight.use("A", "Strike", "x", option="cold")
    assert fight["x"].lost == 6


@pytest.mark.parametrize(("roll", "conditions"), [(9, ["prone"]), (10, [])])
def test_a_save_can_keep_an_effect_off(roll, conditions):
    fight = struck("The target must succeed on a saving throw or fall prone.", d20=[roll])
    assert fight["x"].conditions == conditions


def test_a_power_can_kill_outright():
    assert struck("The target dies.")["x"].status == "dead"


def test_ongoing_damage_can_be_made_worse():
    hit = (
        "The target takes ongoing 5 fire damage (save ends). If the target is already taking"
        " ongoing fire damage, that damage increases by 5."
    )
    fight = stage("Ax", A=creature(attack(hit, action="Minor")))
    fight.use("A", "Strike", "x")
    assert fight["x"].ongoing == {"fire": 5}
    fight.use("A", "Strike", "x")
    assert fight["x"].ongoing == {"fire": 10}


def test_others_near_the_target_can_be_caught():
    hit = "5 damage, and each enemy adjacent to the target takes 2 damage."
    fight = struck(hit, drawing="Axyz")
    assert [fight[name].lost for name in "Axyz"] == [0, 5, 2, 0]


@pytest.mark.parametrize("trigger", ["An adjacent ally is attacked", "An adjacent ally is hit"])
def test_an_attack_can_be_turned_on_another_wherever_that_one_stands(trigger):
    guard = triggered(
        "Guard", "Immediate Interrupt", trigger, "You become the target of the attack."
    )
    fight = stage("xAB", B=creature(guard), first="x")
    fight.use("x", MELEE, "A")
    fight.use("B", "Guard")
    assert (fight["A"].lost, fight["B"].lost) == (0, 8)


@pytest.mark.parametrize("trigger", ["You are hit", "You take damage"])
def test_an_interrupt_can_undo_the_damage_and_leave_the_rest(trigger):
    ward = triggered("Ward", "Immediate Interrupt", trigger, "You take no damage from the attack.")
    fight = stage(
        "Ax", A=creature(attack("5 damage, and the target falls prone.")), x=creature(ward)
    )
    fight.use("A", "Strike", "x")
    fight.use("x", "Ward")
    assert (fight["x"].lost, fight["x"].conditions) == (0, ["prone"])


def test_a_miss_rerolled_into_a_hit_can_be_answered_as_a_hit():
    luck = triggered("Luck", "Free", "You miss with an attack", "Reroll the attack roll.")
    ward = triggered("Ward", "Immediate Interrupt", "You are hit", "You take half damage.")
    fight = stage("Ax", A=creature(luck, d20=[2, 15]), x=creature(ward))
    fight.use("A", MELEE, "x")
    fight.use("A", "Luck")
    fight.use("x", "Ward")
    assert fight["x"].lost == 4


def test_a_failed_save_can_be_rerolled():
    luck = triggered("Luck", "Free", "You fail a saving throw", "Reroll the saving throw.")
    fight = struck("The target is slowed (save ends).", powers=[luck], d20=[2, 15])
    fight.end_turn()
    fight.use("x", "End Turn")
    fight.use("x", "Luck")
    assert fight["x"].conditions == []


def test_a_reactions_damage_is_not_part_of_the_attack_that_set_it_off():
    thorns = triggered(
        "Thorns", "Immediate Reaction", "An enemy hits you", "The attacker takes 6 damage."
    )
    fight = stage(
        "Ax", A=creature(trait("You take half damage from melee attacks.")), x=creature(thorns)
    )
    fight.use("A", MELEE, "x")
    fight.use("x", "Thorns")
    assert fight["A"].lost == 6


def test_healing_can_be_a_trigger():
    spite = triggered(
        "Spite",
        "Immediate Reaction",
        "An enemy regains hit points",
        "You gain 3 temporary hit points.",
    )
    fight = stage("Ax", A=creature(current_hp=10), x=creature(spite))
    fight.use("A", "Second Wind")
    fight.use("x", "Spite")
    assert fight["x"].temp_hp == 3


@pytest.mark.parametrize(
    ("spread", "wrong", "right", "lost"),
    [
        ("against a single target", None, "x", [16, 0]),
        ("against different targets", "xx", "xy", [8, 8]),
    ],
)
def test_several_attacks_may_have_to_share_a_target_or_not(spread, wrong, right, lost):
    flurry = card("Flurry", "Standard", f"Effect: You make two melee basic attacks {spread}.")
    fight = stage("xAy", A=creature(flurry))
    if wrong:
        fight.refuses("A", "Flurry", wrong)
    fight.use("A", "Flurry", right)
    assert [fight[name].lost for name in "xy"] == lost


def test_an_ally_can_be_given_a_whole_action():
    hurry = card(
        "Hurry",
        "Minor",
        "Range: Ranged 5 ♦ Target: One ally",
        "Effect: The target takes a move action.",
    )
    fight = stage("AB....x", A=creature(hurry))
    fight.use("A", "Hurry", "B")
    assert {chance.power.action for chance in fight.referee.decision.chances} == {"move"}
    fight.use("B", "Walk", move="e1")
    assert fight["B"].at == "e1"


def test_a_power_that_takes_two_actions_needs_both():
    heavy = attack("5 damage.", action="Standard and Move")
    fight = stage("Ax ..", A=creature(heavy))
    fight.use("A", "Strike", "x")
    assert fight["A"].slots == (0, 0, 1)
    fight.end_turn(2)
    fight.use("A", "Shift", move="a2")
    fight.refuses("A", "Strike", "x")
    assert fight["A"].slots == (1, 0, 1)


def test_powers_can_share_one_use():
    limit = "Special: You can use only one channel divinity power per encounter."
    prayers = [
        card(
            name, "Minor ♦ Recharge: Short Rest", "Effect: You gain 3 temporary hit points.", limit
        )
        for name in ("Dawn", "Dusk")
    ]
    fight = stage("Ax", A=creature(*prayers))
    fight.use("A", "Dawn")
    assert "channel divinity" in fight.refuses("A", "Dusk").reason


def test_first_aid_lets_the_dying_use_second_wind_without_its_bonus():
    fight = stage("AB.x", B=creature(current_hp=-3))
    fight.use("A", "First Aid", "B", option="second wind")
    fight.use("B", "Second Wind")
    assert (fight["B"].hp, fight["B"].ac, fight["B"].spent) == (10, 15, ["Second Wind"])


@pytest.mark.parametrize(("said", "total"), [("yes", 19), ("no", 17)])
def test_a_bonus_whose_condition_is_not_understood_is_a_switch_on_the_roll(said, total):
    knack = card("Knack", None, "Conditional: +2 to attack rolls under a full moon")
    fight = stage("Ax", A=creature(knack), manual=True)
    fight.referee.answer(Use("A", MELEE, ("x",)))
    assert "full moon" in fight.referee.decision.question
    assert fight.referee.decision.default() == Choose(("no",))
    fight.referee.answer(Choose((said,)))
    assert fight.totals == [total]


def test_a_trigger_that_is_not_understood_leaves_the_gm_to_change_it():
    dodge = triggered("Dodge", "Immediate Interrupt", "The moon winks", "The attack misses.")
    fight = stage("Ax", x=creature(dodge), manual=True)
    fight.use("x", "Dodge")
    assert [event.text for event in fight.told(events.LeftToGM)] == [
        "The moon winks",
        "The attack misses.",
    ]
