"""Effects that hold only while something is so, reach other creatures, or give an action."""

import pytest

from bloodied.referee import events
from bloodied.referee.answers import Choose, Use
from tests.staging import MELEE, OPPORTUNITY, attack, card, creature, stage, trait, triggered


def stance(name, effect):
    return f"{name}\nStance\nAction: Minor\nRange: Personal\nEffect: {effect}"


def aura(effect, size=1):
    return card("Haze", None, f"Aura: {size}", f"Effect: {effect}")


def zone(*sentences, reach="Area burst 1 within 5"):
    made = "The burst creates a zone that lasts until the end of the encounter."
    return card("Fog", "Standard", f"Range: {reach}", " ".join(["Effect:", made, *sentences]))


GUARD = stance("Guard", "You gain a +2 bonus to AC.")
FURY = stance("Fury", "You gain a +2 bonus to attack rolls.")


def test_a_new_stance_ends_the_old():
    fight = stage("Ax", A=creature(GUARD, FURY))
    fight.use("A", "Guard")
    assert fight["A"].ac == 17
    assert "one stance a turn" in fight.refuses("A", "Fury").reason
    fight.end_turn(2)
    fight.use("A", "Fury")
    fight.use("A", MELEE, "x")
    assert (fight["A"].ac, fight.totals) == (15, [19])


def test_a_stance_ends_when_its_user_is_helpless():
    fight = stage("Ax", A=creature(GUARD))
    fight.use("A", "Guard")
    fight.apply("A", "The target is helpless until the end of its next turn.")
    assert fight["A"].ac == 15


def test_an_auras_condition_comes_and_goes_with_each_step():
    fight = stage("A..x....", x=creature(aura("Enemies in the aura are slowed.")))
    fight.use("A", "Walk", move="c1")
    assert fight["A"].conditions == ["slowed"]
    fight.use("A", "Shift", move="b1")
    assert fight["A"].conditions == []


def test_one_who_walks_into_a_slowing_aura_counts_the_squares_already_moved():
    fight = stage("A...... ...x...", x=creature(aura("Enemies in the aura are slowed.")))
    fight.use("A", "Walk", move="b1 c1 d1 e1 f1")
    assert fight["A"].at == "c1"


def test_an_auras_condition_ends_with_its_owner():
    fight = stage("Ax", x=creature(aura("Enemies in the aura are slowed."), hp=5))
    assert fight["A"].conditions == ["slowed"]
    fight.use("A", MELEE, "x")
    assert fight["A"].conditions == []


def test_an_aura_can_give_resistance():
    fight = stage("Axy", y=creature(aura("Allies in the aura gain resist 5 to all damage.")))
    fight.use("A", MELEE, "x")
    assert fight["x"].lost == 3


def test_with_no_map_a_creature_is_asked_whether_it_starts_its_turn_in_an_aura():
    fight = stage("Ax", x=creature(aura("Enemies in the aura are slowed.")), mapped=False)
    assert fight.referee.decision.question == "Is A in the area of x's Haze?"
    fight.referee.answer(Choose(("yes",)))
    assert fight["A"].conditions == ["slowed"]


def test_a_trait_can_hold_only_while_bloodied():
    fight = stage("Ax", x=creature(trait("While bloodied, you are insubstantial."), current_hp=25))
    fight.use("A", MELEE, "x")
    assert (fight["x"].hp, fight["x"].conditions) == (17, ["insubstantial"])
    fight.apply("x", "The target regains 10 hit points.")
    assert fight["x"].conditions == []


def test_an_effect_can_last_only_so_long_as_a_test_holds():
    fight = stage(
        ".Ax", A=creature(attack("The target is dazed until it is no longer adjacent to you."))
    )
    fight.use("A", "Strike", "x")
    assert fight["x"].conditions == ["dazed"]
    fight.use("A", "Shift", move="a1")
    assert fight["x"].conditions == []


def test_an_aura_can_be_difficult_terrain_for_enemies_alone():
    hindering = aura("Squares in the aura are difficult terrain for enemies.")
    fight = stage("A.... ..x.. y....", x=creature(hindering))
    fight.refuses("A", "Shift", move="b1")
    fight.end_turn(2)
    fight.use("y", "Shift", move="b3")


def test_an_obscured_zone_conceals_only_those_in_it():
    fight = stage("Ax...y", A=creature(zone("The zone is lightly obscured.")))
    fight.use("A", "Fog", at="f1")
    assert [fight[name].qualities for name in "Axy"] == [[], [], ["concealed"]]


def test_a_zone_can_be_moved_by_the_action_that_it_gives():
    burning = "Any creature that starts its turn in the zone takes 5 fire damage."
    moving = "As a move action, you can move the zone 3 squares."
    fight = stage("A..x...y", A=creature(zone(burning, moving)))
    fight.use("A", "Fog", at="d1")
    fight.refuses("A", "Fog", option="move", at="h1")
    fight.use("A", "Fog", option="move", at="g1")
    assert fight["A"].slots == (0, 0, 1)
    fight.end_turn(2)
    assert (fight["x"].lost, fight["y"].lost) == (0, 5)


def test_an_action_that_an_effect_gives_is_gone_with_the_effect():
    nimble = stance("Nimble", "As a minor action, you can shift 2 squares.")
    fight = stage("A...x", A=creature(nimble, GUARD))
    fight.use("A", "Nimble")
    fight.use("A", "Nimble", option="minor", move="c1")
    assert (fight["A"].at, fight["A"].slots) == ("c1", (1, 0, 0))
    fight.end_turn(2)
    assert fight.referee.decision.allows(Use("A", "Nimble", option="minor"))
    fight.use("A", "Guard")
    assert not fight.referee.decision.allows(Use("A", "Nimble", option="minor"))


def test_a_trait_can_make_an_action_cheaper():
    fight = stage(
        "Ax", A=creature(trait("Standing up is a minor action for you."), conditions=["prone"])
    )
    fight.use("A", "Stand Up")
    assert (fight["A"].conditions, fight["A"].slots) == ([], (1, 1, 0))


def test_an_effect_can_end_on_a_trigger():
    effect = "You are invisible until the end of your next turn or until you attack."
    fight = stage("Ax", A=creature(card("Fade", "Minor", f"Effect: {effect}")))
    fight.use("A", "Fade")
    fight.use("A", MELEE, "x")
    assert (fight.totals, fight["A"].conditions) == ([19], [])


def test_a_lasting_effect_remembers_who_set_it_off():
    effect = "You gain +2 to attack rolls against the triggering enemy until the end of the fight."
    grudge = triggered("Grudge", "Immediate Reaction", "An enemy hits you", effect)
    fight = stage("xA .y", A=creature(grudge), first="xA")
    fight.use("x", MELEE, "A")
    fight.use("A", "Grudge")
    fight.end_turn()
    fight.use("A", MELEE, "y")
    fight.use("A", "Spend an action point")
    fight.use("A", MELEE, "x")
    assert fight.totals == [17, 17, 19]


def test_a_once_a_round_bonus_returns_at_the_start_of_its_owners_turn():
    fight = stage(
        "Ax.", A=creature(trait("Once per round, you deal 3 extra damage.")), x=creature(hp=99)
    )
    fight.use("A", MELEE, "x")
    fight.end_turn()
    fight.use("x", "Walk", move="c1")
    fight.use("A", OPPORTUNITY)
    assert fight["x"].lost == 11 + 8
    fight.end_turn()
    fight.use("A", "Shift", move="b1")
    fight.use("A", MELEE, "x")
    assert fight["x"].lost == 11 + 8 + 11


def test_a_once_a_turn_trait_answers_once_on_each_turn():
    thorns = trait("Once per turn, when an enemy hits you, the attacker takes 2 damage.")
    fight = stage("Axy", x=creature(thorns), A=creature(action_points=1))
    fight.use("A", MELEE, "x")
    fight.use("A", "Spend an action point")
    fight.use("A", MELEE, "x")
    assert fight["A"].lost == 2


@pytest.mark.parametrize(("taken", "lost", "immediate"), [(True, 8, 0), (False, 0, 1)])
def test_an_action_that_a_trait_offers_is_asked_for_and_paid_for(taken, lost, immediate):
    effect = "When an enemy hits you, you can make a basic attack against it as a reaction."
    fight = stage("Ax", x=creature(trait(effect)))
    fight.use("A", MELEE, "x")
    if taken:
        fight.use("x", "Knack")
    assert (fight["A"].lost, fight["x"].immediate) == (lost, immediate)


def test_a_power_that_leaves_nothing_lasting_can_be_sustained_for_its_effect():
    fight = stage(
        "Ax", A=creature(attack("5 damage.", "Sustain Minor: The target takes 3 damage."))
    )
    fight.use("A", "Strike", "x")
    fight.end_turn(2)
    fight.use("A", "Sustain")
    assert fight["x"].lost == 8
    fight.end_turn(4)
    fight.refuses("A", "Sustain")


WARD = "Effect: You gain a +2 bonus to AC until the end of your next turn."


@pytest.mark.parametrize(
    "limit",
    ["You can sustain this power only once.", "You cannot sustain this power if you are prone."],
)
def test_a_card_can_limit_sustaining(limit):
    ward = card("Ward", "Minor", WARD, "Sustain Minor: The effect persists.", f"Special: {limit}")
    fight = stage("Ax", A=creature(ward))
    fight.use("A", "Ward")
    fight.end_turn(2)
    fight.use("A", "Sustain")
    fight.use("A", "Drop prone")
    fight.end_turn(2)
    fight.refuses("A", "Sustain")


def test_a_wall_is_laid_square_by_square_and_attacks_those_in_it():
    wall = attack("5 damage.", reach="Area wall 3 within 5", target="Each creature in the wall")
    fight = stage("A.x. ..yz", A=creature(wall))
    fight.refuses("A", "Strike", at="c1", move="d2 c2")
    fight.use("A", "Strike", at="c1", move="d1 d2")
    assert [fight[name].lost for name in "xyz"] == [5, 0, 5]


def test_left_unsaid_a_wall_runs_straight_across_its_makers_view():
    wall = attack("5 damage.", reach="Area wall 2 within 5", target="Each creature in the wall")
    fight = stage("A.xz ..y.", A=creature(wall))
    fight.use("A", "Strike", at="c1")
    assert [fight[name].lost for name in "xyz"] == [5, 5, 0]


CALL = card(
    "Call",
    "Minor",
    "Range: Ranged 5",
    "Effect: You summon a Medium wolf in an unoccupied square until the end of the encounter.",
)


def test_a_summoned_creature_waits_off_the_field_and_then_uses_its_owners_actions():
    wolf = creature(name="Wolf", owner="A", hp=8)
    fight = stage("AW.x", A=creature(CALL), W=wolf)
    assert fight["Wolf"].out == "not summoned"
    fight.refuses("Wolf", "Walk", move="c1")
    fight.use("A", "Call", at="c1")
    fight.use("Wolf", MELEE, "x")
    assert (fight["x"].lost, fight["A"].slots, fight.state["order"]) == (8, (0, 1, 0), ["A", "x"])
    fight.end_turn()
    fight.use("x", MELEE, ["Wolf"])
    assert (fight["Wolf"].status, fight["A"].surges) == ("dead", 4)
    fight.end_turn()
    fight.use("A", "Call", at="b1")
    assert (fight["Wolf"].hp, fight["Wolf"].at) == (8, "b1")


def test_a_summons_with_no_stat_block_is_put_to_the_gm():
    fight = stage("A..x", A=creature(CALL))
    fight.use("A", "Call", at="c1")
    assert "summons a wolf" in fight.told(events.LeftToGM)[0].text


def test_a_power_can_make_a_creature_that_has_its_own_turn():
    spawn = card("Bud", "Minor", "Effect: Place a sprout in an adjacent square.")
    fight = stage("AS.x", A=creature(spawn), S=creature(name="Sprout", owner="A"), first="Ax")
    fight.use("A", "Bud")
    assert fight.state["order"] == ["A", "Sprout", "x"]


def test_an_effect_can_last_until_its_bearer_spends_an_action():
    fight = stage(
        "Ax", A=creature(attack("The target is slowed until it spends a move action escaping."))
    )
    fight.use("A", "Strike", "x")
    fight.end_turn()
    fight.use("x", "Strike")
    assert (fight["x"].conditions, fight["x"].slots) == ([], (1, 0, 1))


@pytest.mark.parametrize(("sustained", "ac"), [(True, 17), (False, 15)])
def test_what_would_end_as_its_makers_turn_starts_is_sustained_then(sustained, ac):
    ward = card(
        "Ward", "Minor", WARD.replace("end", "start"), "Sustain Minor: The effect persists."
    )
    fight = stage("Ax", A=creature(ward))
    fight.use("A", "Ward")
    fight.end_turn(2)
    if sustained:
        fight.use("A", "Sustain")
    assert (fight["A"].ac, fight["A"].slots) == (ac, (1, 1, int(not sustained)))


def test_a_sustain_that_repeats_an_attack_does_not_extend_the_last_ones_effect():
    hit = "The target is dazed until the end of your next turn."
    fight = stage("Ax", A=creature(attack(hit, "Sustain Minor: Repeat the attack."), d20=[10, 1]))
    fight.use("A", "Strike", "x")
    fight.end_turn(2)
    fight.use("A", "Sustain")
    fight.end_turn(2)
    assert fight["x"].conditions == []
    fight.use("A", "Sustain")
    assert fight["x"].conditions == ["dazed"]
