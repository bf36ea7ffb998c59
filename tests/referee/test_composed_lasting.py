"""Keywords, named states and durations: rules that are cards, with no engine code of their own."""

from dataclasses import replace

import pytest

from bloodied.campaign.fights.snapshots import Snapshots
from bloodied.cards.compiler import compile_card
from bloodied.cards.layout import read_card
from bloodied.formats.house_rules import load_rules
from bloodied.model.bans import UNPROVOKING
from bloodied.model.errors import BadInput
from bloodied.referee.events import D20Rolled, EffectBegan, LeftToGM
from bloodied.rulesets.conditions import rule_of
from bloodied.tactics.tactical import Tactical
from tests.staging import (
    MELEE,
    OPPORTUNITY,
    Stage,
    attack,
    card,
    creature,
    encounter_of,
    stage,
    trait,
)

SLOWING = attack("The target is slowed (save ends).")


def saves(fight):
    return sum(roll.purpose == "save" for roll in fight.told(D20Rolled))


def struck_twice(first, second):
    fight = stage("AxB", A=creature(first), B=creature(second), x=creature(d20=[15, 3]))
    for who in "AB":
        fight.use(who, "Strike", "x")
        fight.end_turn()
    fight.end_turn()
    return fight


@pytest.mark.parametrize(
    "hit",
    [
        "The target is slowed (save ends).",
        "The target is slowed and takes ongoing 5 fire damage (save ends both).",
        "The target takes a -2 penalty to AC (save ends).",
    ],
)
def test_identical_effects_are_one_with_one_save(hit):
    fight = struck_twice(attack(hit), attack(hit))
    assert saves(fight) == 1
    assert not fight.referee.fight["x"].effects


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (SLOWING, attack("The target is slowed and dazed (save ends both).")),
        (SLOWING, attack("The target is slowed (save ends).", "Aftereffect: 5 damage.")),
        [attack("The target grants combat advantage to you (save ends).")] * 2,
    ],
)
def test_effects_that_differ_in_any_part_have_a_save_each(first, second):
    assert saves(struck_twice(first, second)) == 2


def test_an_aura_that_is_a_trait_waits_while_its_owner_is_unconscious():
    ranks = card("Ranks", None, "Aura: 1", "Effect: Allies in the aura gain a +2 bonus to AC.")
    fight = stage("BAx", A=creature(ranks, current_hp=5), first="x")
    assert fight["B"].ac == 17
    fight.use("x", MELEE, "A")
    assert fight["B"].ac == 15
    fight.apply("A", "The target regains 5 hit points.")
    assert fight["B"].ac == 17


def test_an_aura_that_a_power_made_ends_when_its_owner_falls_unconscious():
    ranks = card(
        "Ranks",
        "Minor",
        "Keywords: Aura",
        "Range: Close burst 1",
        "Effect: Allies in the aura gain a +2 bonus to AC.",
    )
    fight = stage("BAx", A=creature(ranks))
    fight.use("A", "Ranks")
    assert fight["B"].ac == 17
    fight.apply("A", "The target takes 40 damage.")
    fight.apply("A", "The target regains 5 hit points.")
    assert fight["B"].ac == 15


@pytest.mark.parametrize(("rules", "ac"), [("4e", 10), ("edge", 10), ("orcus", 15)])
def test_the_petrified_are_unconscious_except_in_orcus(rules, ac):
    assert stage("Ax", rules=rules, x=creature(conditions=["petrified"]))["x"].ac == ac


@pytest.mark.parametrize(
    ("holding", "ac"),
    [
        (["longsword", "parrying dagger"], 16),
        (["parrying dagger"], 15),
        (["longsword", "short sword"], 15),
    ],
)
def test_a_defensive_weapon_guards_beside_another(holding, ac):
    assert stage("Ax", A=creature(holding=holding))["A"].ac == ac


def test_a_weapon_brings_its_rule_to_whoever_picks_it_up():
    fight = stage("Ax", keys={"floor": {"a1": ["parrying dagger"]}})
    fight.use("A", "Pick up an item", item="parrying dagger")
    assert fight["A"].ac == 16


def power(name, effect, *lines):
    return card(name, "Minor", *lines, f"Effect: {effect}")


def test_a_chosen_foe_takes_extra_damage_once_a_round():
    choose = power(
        "Choose", "The target becomes your quarry.", "Range: Ranged 5 ♦ Target: One enemy"
    )
    hunt = trait("Once per round, you deal 3 extra damage against your quarry.")
    fight = stage(
        "xAy", A=creature(choose, hunt, attack("5 damage.", action="Free")), rules="orcus"
    )
    fight.use("A", "Choose", "x")
    fight.use("A", "Choose", "y")
    for target in "xyy":
        fight.use("A", "Strike", target)
    assert (fight["x"].lost, fight["y"].lost) == (5, 13)


def test_other_powers_ask_about_a_rage_and_a_new_one_ends_the_old():
    boar = power("Boar", "Until the rage ends, you gain a +2 bonus to AC.", "Keywords: Rage")
    elk = power(
        "Elk", "You gain a +2 bonus to Will until the end of the encounter.", "Keywords: Rage"
    )
    strike = attack("5 damage. If you are raging, the target falls prone.", action="Free")
    fight = stage("Ax", A=creature(boar, elk, strike), rules="orcus")
    fight.use("A", "Strike", "x")
    assert fight["x"].conditions == []
    fight.use("A", "Boar")
    fight.use("A", "Strike", "x")
    assert (fight["A"].ac, fight["x"].conditions) == (17, ["prone"])
    fight.use("A", "Elk")
    assert (fight["A"].ac, fight["A"].will) == (15, 14)
    fight.use("A", "Boar")
    assert (fight["A"].ac, fight["A"].will) == (17, 12)


SHAPE = power("Shape", "You change from your usual form to beast form or vice versa.")
CLAW = attack("9 damage.", "Keywords: Beast Form", name="Claw")


def test_a_form_opens_some_powers_and_shuts_others():
    chant = attack("5 damage.", "Requirement: You must not be in beast form.", name="Chant")
    fight = stage("Ax", A=creature(SHAPE, CLAW, chant))
    assert "must be in beast form" in str(fight.refuses("A", "Claw", "x"))
    fight.use("A", "Shape")
    assert "must not be in beast form" in str(fight.refuses("A", "Chant", "x"))
    fight.use("A", "Claw", "x")
    fight.end_turn(2)
    fight.use("A", "Shape")
    fight.use("A", "Chant", "x")
    assert fight["x"].lost == 14


def test_a_bot_takes_the_form_that_its_attacks_need():
    referee = stage("Ax", A=creature(SHAPE, CLAW)).referee
    assert Tactical(1).answer(referee).power == "Shape"


def test_a_new_form_ends_the_old():
    forms = [power(name.title(), f"You assume {name} form.") for name in ("otter", "heron")]
    fight = stage("Ax", A=creature(*forms))
    fight.use("A", "Otter")
    fight.use("A", "Heron")
    assert fight["A"].tokens == ["heron form"]


BARK = power(
    "Bark", "You gain a +2 bonus to AC until the end of the encounter.", "Keywords: Polymorph"
)
EEL = power(
    "Eel", "You gain a +2 bonus to Reflex until the end of this turn.", "Keywords: Polymorph"
)


def test_an_older_polymorph_waits_for_a_newer_one_even_in_a_saved_fight():
    fight = stage("Ax", A=creature(BARK, EEL))
    fight.use("A", "Bark")
    fight.use("A", "Eel")
    assert (fight["A"].ac, fight["A"].reflex) == (15, 15)
    snapshots = Snapshots(fight.referee.encounter)
    restored, notices = snapshots.restore(snapshots.take(fight.referee.fight))
    fight.referee.resume(restored)
    assert (fight["A"].ac, notices) == (15, [])
    fight.end_turn()
    assert (fight["A"].ac, fight["A"].reflex) == (17, 13)


def test_a_power_can_need_another_to_be_in_effect():
    lash = attack("5 damage.", "Requirement: The Bark power must be active.")
    fight = stage("Ax", A=creature(BARK, lash))
    assert "must have Bark in effect" in str(fight.refuses("A", "Strike", "x"))
    fight.use("A", "Bark")
    fight.use("A", "Strike", "x")
    assert fight["x"].lost == 5


@pytest.mark.parametrize(("name", "prone"), [("Sly Gambler (Hybrid)", True), ("Old Salt", False)])
def test_a_rider_is_for_those_with_its_feature(name, prone):
    feature = card(name, None, "Effect: You gain a +1 bonus to Will.")
    strike = attack("5 damage.", "Sly Gambler: The target falls prone.")
    fight = stage("Ax", A=creature(feature, strike))
    fight.use("A", "Strike", "x")
    assert ("prone" in fight["x"].conditions) == prone


def test_a_rider_that_may_amend_its_hit_is_left_to_the_gm():
    strike = attack("You push the target 1 square.", "Sly Gambler: You push the target 3 squares.")
    assert compile_card(read_card(strike)).manual_text == ("You push the target 3 squares.",)


def test_a_keyword_whose_rule_is_not_run_is_left_to_the_gm():
    assert compile_card(read_card(attack("5 damage.", "Keywords: Runic"))).manual_text == ("Runic",)


@pytest.mark.parametrize(("changed", "lost"), [(False, 8), (True, 9)])
def test_a_basic_attack_that_needs_a_form_leaves_the_usual_one_out_of_it(changed, lost):
    claw = f"{CLAW}\nSpecial: You can use this power as a melee basic attack."
    fight = stage("Ax..", A=creature(SHAPE, claw))
    if changed:
        fight.use("A", "Shape")
    fight.use("A", MELEE, "x")
    fight.end_turn()
    fight.use("x", "Walk", move="d1")
    fight.use("A", OPPORTUNITY)
    assert fight["x"].lost == 2 * lost


SAW = {"items": {"saw": {"damage": "1d8", "proficiency": 3, "properties": ["jagged"]}}}


def test_a_property_with_no_rule_is_told_to_the_gm():
    fight = stage("Ax", A=creature(holding=["saw"]), keys=SAW)
    assert [event.text for event in fight.told(LeftToGM)] == ["Property: jagged"]


def test_a_house_rule_gives_a_new_property_its_rule(tmp_path):
    (tmp_path / "ours.yaml").write_text(
        "cards:\n  - |\n    Jagged\n    Keywords: Property\n    Effect: Whenever you hit a"
        " creature with a jagged weapon, that creature falls prone.\n"
    )
    encounter = encounter_of("xAy", A=creature(holding=["saw", "longsword"]), keys=SAW)
    fight = Stage(replace(encounter, rules=load_rules("ours.yaml", tmp_path)))
    fight.use("A", MELEE, "x")
    fight.end_turn(3)
    fight.use("A", MELEE, "y", item="longsword")
    assert (fight["x"].conditions, fight["y"].conditions) == (["prone"], [])
    assert not fight.told(LeftToGM)


@pytest.mark.parametrize(
    ("intimidate", "immune", "total"), [(5, [], 15), (4, [], 17), (5, ["fear"], 17)]
)
def test_rattling_needs_training_and_a_target_that_can_fear(intimidate, immune, total):
    snarler = creature(attack("6 damage.", "Keywords: Rattling"), skills={"intimidate": intimidate})
    fight = stage("Ax", A=snarler, x=creature(immune=immune))
    fight.use("A", "Strike", "x")
    fight.end_turn()
    fight.use("x", MELEE, "A")
    assert fight.totals[-1] == total


def test_only_the_power_with_the_keyword_rattles():
    snarler = creature(attack("6 damage.", "Keywords: Rattling"), skills={"intimidate": 5})
    fight = stage("Ax", A=snarler)
    fight.use("A", MELEE, "x")
    assert not fight.referee.fight["x"].effects


def test_invigorating_works_once_a_turn_even_in_a_saved_fight():
    swing = attack("1 damage.", "Keywords: Invigorating", action="Minor")
    fight = stage("Ax", A=creature(swing, abilities={"con": 16}, skills={"endurance": 8}))
    fight.use("A", "Strike", "x")
    assert fight["A"].temp_hp == 3
    fight.apply("A", "The target takes 3 damage.")
    snapshots = Snapshots(fight.referee.encounter)
    fight.referee.resume(snapshots.restore(snapshots.take(fight.referee.fight))[0])
    fight.use("A", "Strike", "x")
    assert fight["A"].temp_hp == 0
    fight.end_turn(2)
    fight.use("A", "Strike", "x")
    assert fight["A"].temp_hp == 3


def house_condition(tmp_path, name, effect):
    text = f"cards:\n  - |\n    {name}\n    Keywords: Condition\n    Effect: {effect}\n"
    (tmp_path / "ours.yaml").write_text(text)
    return load_rules("ours.yaml", tmp_path)


def test_a_house_rule_says_what_a_condition_does(tmp_path):
    rules = house_condition(tmp_path, "Dazed", "The target is slowed and takes a -1 penalty to AC.")
    fight = Stage(replace(encounter_of("Ax", A=creature(conditions=["dazed"])), rules=rules))
    assert (fight["A"].ac, fight["A"].conditions) == (14, ["dazed", "slowed"])


@pytest.mark.parametrize(
    ("name", "effect", "fault"),
    [
        ("Dased", "The target is slowed.", "Did you mean dazed"),
        ("Dazed", "The target takes ongoing 5 damage.", "can say only"),
        ("Dazed", "The target hums a tune.", "can say only"),
    ],
)
def test_a_card_that_cannot_be_a_conditions_rule_is_refused(tmp_path, name, effect, fault):
    with pytest.raises(BadInput, match=fault):
        house_condition(tmp_path, name, effect)


def test_an_aura_that_puts_its_own_owner_to_sleep_does_not_hang_the_fight():
    nap = card("Nap", None, "Aura: 1", "Effect: You are unconscious.")
    fight = stage("Ax", x=creature(nap))
    fight.apply("x", "The target is slowed (save ends).")
    assert "slowed" in fight["x"].conditions


def test_a_stance_in_a_saved_fight_still_gives_way_to_the_next():
    guard = power("Guard", "You gain a +2 bonus to AC.", "Keywords: Stance")
    calm = power("Calm", "You gain a +2 bonus to Will.", "Keywords: Stance")
    fight = stage("Ax", A=creature(guard, calm))
    fight.use("A", "Guard")
    fight.use("A", "End Turn")
    fight.use("x", "End Turn")
    snapshots = Snapshots(fight.referee.encounter)
    fight.referee.resume(snapshots.restore(snapshots.take(fight.referee.fight))[0])
    fight.use("A", "Calm")
    assert (fight["A"].ac, fight["A"].will) == (15, 14)


def test_an_event_ends_only_the_effect_that_waits_for_it():
    both = attack("The target is slowed (save ends), and it is dazed until it takes damage.")
    fight = stage("AxB", A=creature(both), B=creature(attack("3 damage.")), x=creature())
    fight.use("A", "Strike", "x")
    assert fight["x"].conditions == ["dazed", "slowed"]
    fight.end_turn()
    fight.use("B", "Strike", "x")
    assert fight["x"].conditions == ["slowed"]


@pytest.mark.parametrize(("d20", "after_its_turn"), [(15, []), (3, ["slowed"])])
def test_a_clock_or_a_save_ends_an_effect_whichever_is_first(d20, after_its_turn):
    brief = attack("The target is slowed until the end of your next turn or until it saves.")
    fight = stage("Ax", A=creature(brief), x=creature(d20=[d20]))
    fight.use("A", "Strike", "x")
    snapshots = Snapshots(fight.referee.encounter)
    fight.referee.resume(snapshots.restore(snapshots.take(fight.referee.fight))[0])
    fight.end_turn(2)
    assert (saves(fight), fight["x"].conditions) == (1, after_its_turn)
    fight.end_turn()
    assert not fight["x"].conditions


def test_what_the_grabber_has_until_the_grab_ends_goes_with_the_grab():
    hold = attack("The target is grabbed, and you gain a +2 bonus to AC until the grab ends.")
    fight = stage(
        "Ax",
        A=creature(hold),
        x=creature(card("Slip", "Standard", "Effect: You are no longer grabbed.")),
    )
    fight.use("A", "Strike", "x")
    assert [began.ends for began in fight.told(EffectBegan)] == ["encounter", "grab"]
    assert fight["A"].ac == 17
    fight.end_turn()
    fight.use("x", "Slip")
    assert fight["A"].ac == 15


def test_an_effect_that_is_cured_waits_for_nothing_more():
    sleep = attack("The target is dazed (save ends). If it takes damage, it is no longer dazed.")
    shake = card("Shake", "Standard", "Effect: You are no longer dazed.")
    fight = stage("Ax", A=creature(sleep), x=creature(shake))
    fight.use("A", "Strike", "x")
    fight.end_turn()
    fight.use("x", "Shake")
    fight.end_turn()
    assert saves(fight) == 0


def test_a_condition_can_free_its_bearers_movement():
    text = "Flying\nKeywords: Condition\nEffect: The target does not provoke opportunity attacks"
    rule = rule_of(compile_card(read_card(f"{text} when it moves.")))
    assert rule.rules == (UNPROVOKING,)


@pytest.mark.parametrize("deed", ["charges", "shifts", "stands up", "makes a ranged attack"])
@pytest.mark.parametrize(
    "freedom", ["does not provoke opportunity attacks", "ignores difficult terrain"]
)
def test_the_deed_that_a_freedom_is_for_is_never_read_as_its_trigger(deed, freedom):
    text = trait(f"When it {deed}, it {freedom} until the end of its turn.")
    assert compile_card(read_card(text)).manual_text
