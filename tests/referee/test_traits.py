"""Traits and powers that bend the general rules, or ask what has gone before."""

from dataclasses import replace

import pytest

from bloodied.referee import events
from tests.staging import (
    MELEE,
    OPPORTUNITY,
    RANGED,
    Stage,
    archer,
    attack,
    card,
    creature,
    encounter_of,
    stage,
    trait,
    triggered,
)

GAIN = "You gain 3 temporary hit points."


def test_the_nearest_target_is_found_and_no_other_can_be_named():
    fight = stage(
        "A.x.y", A=creature(attack("5 damage.", reach="Ranged 5", target="The nearest enemy"))
    )
    fight.refuses("A", "Strike", "y")
    fight.use("A", "Strike")
    assert (fight["x"].lost, fight["y"].lost) == (5, 0)


def test_a_random_target_is_drawn_from_those_in_range():
    wild = attack("5 damage.", reach="Ranged 3", target="One random enemy")
    encounter, struck = encounter_of("A.xy.z", A=creature(wild)), set()
    for seed in range(8):
        fight = Stage(replace(encounter, seed=seed))
        fight.use("A", "Strike")
        struck.add(tuple(event.target for event in fight.told(events.Attacked)))
    assert struck == {("x",), ("y",)}


def test_an_enemy_can_be_made_to_attack_whom_the_user_names():
    command = attack("The target makes a melee basic attack against a creature of your choice.")
    fight = stage("Axy .z.", A=creature(command))
    fight.use("A", "Strike", "xz")
    assert [fight[name].lost for name in "Ayz"] == [0, 0, 8]


@pytest.mark.parametrize(("condition", "after"), [("dazed", []), ("slowed", ["slowed"])])
def test_a_bonus_can_be_to_saves_against_one_thing(condition, after):
    hardy = creature(trait("You gain a +2 bonus to saving throws against dazed effects."), d20=[8])
    fight = stage("Ax", A=creature(attack(f"The target is {condition} (save ends).")), x=hardy)
    fight.use("A", "Strike", "x")
    fight.end_turn(2)
    assert fight["x"].conditions == after


def test_a_trait_can_answer_the_start_of_the_fight():
    assert (
        stage("Ax", A=creature(trait(f"When you roll initiative, {GAIN.lower()}")))["A"].temp_hp
        == 3
    )


@pytest.mark.parametrize(
    ("trigger", "action", "more"),
    [
        ("An enemy uses its second wind", "Second Wind", {}),
        ("An enemy spends a healing surge", "Second Wind", {}),
        ("An enemy ends its move adjacent to you", "Walk", {"move": "b1"}),
    ],
)
def test_using_a_power_and_ending_a_move_are_triggers(trigger, action, more):
    fight = stage("A.x", x=creature(triggered("Heed", "Immediate Reaction", trigger, GAIN)))
    fight.use("A", action, **more)
    fight.use("x", "Heed")
    assert fight["x"].temp_hp == 3


@pytest.mark.parametrize("trigger", ["You are hit", "You take damage"])
def test_an_interrupt_can_take_a_number_off_the_damage(trigger):
    brace = triggered("Brace", "Immediate Interrupt", trigger, "Reduce the damage by 5.")
    fight = stage("Ax", x=creature(brace))
    fight.use("A", MELEE, "x")
    fight.use("x", "Brace")
    assert fight["x"].lost == 3


def test_resistance_can_be_to_the_type_that_set_it_off():
    effect = "You gain resist 4 to the triggering damage type until the end of the encounter."
    adapt = triggered("Adapt", "Free", "You take damage", effect)
    fight = stage("Ax", A=creature(attack("6 fire damage.", action="Minor")), x=creature(adapt))
    fight.use("A", "Strike", "x")
    fight.use("x", "Adapt")
    fight.use("A", "Strike", "x")
    fight.use("A", MELEE, "x")
    assert fight["x"].lost == 6 + 2 + 8


def test_healing_can_equal_the_damage_dealt():
    drain = attack("9 damage, and you regain hit points equal to half the damage dealt.")
    fight = stage("Ax", A=creature(drain, current_hp=10), x=creature(resist={"all": 3}))
    fight.use("A", "Strike", "x")
    assert fight["A"].hp == 13


def test_a_hero_reduced_to_0_hit_points_is_dying_and_not_dead():
    fight = stage("Ax", x=creature(attack("The target drops to 0 hit points.")), first="x")
    fight.use("x", "Strike", "A")
    assert (fight["A"].hp, fight["A"].status) == (0, "dying")


def test_a_power_can_undo_its_users_drop():
    cling = triggered("Cling", "No Action", "You drop to 0 hit points", "Your hit points become 3.")
    fight = stage("Ax", x=creature(cling, hp=5))
    fight.use("A", MELEE, "x")
    fight.use("x", "Cling")
    assert (fight["x"].hp, fight["x"].status) == (3, "up")


@pytest.mark.parametrize(
    ("words", "total"),
    [
        ("You cannot be flanked.", 17),
        ("You do not grant combat advantage.", 17),
        ("You ignore difficult terrain.", 19),
    ],
)
def test_a_trait_can_deny_combat_advantage(words, total):
    fight = stage("AxB", x=creature(trait(words)))
    fight.use("A", MELEE, "x")
    assert fight.totals == [total]


def test_a_card_can_ask_who_has_been_hit_this_turn():
    hit = "5 damage. If you have hit the target this turn, it takes 3 extra damage."
    fight = stage("Ax", A=creature(attack(hit, action="Minor")))
    fight.use("A", "Strike", "x")
    fight.use("A", "Strike", "x")
    fight.end_turn(2)
    fight.use("A", "Strike", "x")
    assert fight["x"].lost == 5 + 8 + 5


@pytest.mark.parametrize(("light", "conditions"), [("bright", ["rattled"]), ("dim", [])])
def test_a_card_can_ask_about_the_light(light, conditions):
    shy = trait("When you are exposed to bright light, you are rattled (save ends).")
    encounter = replace(encounter_of("Ax", A=creature(shy)), light=light)
    assert Stage(encounter)["A"].conditions == conditions


@pytest.mark.parametrize(("roll", "lost"), [(2, 12), (3, 0)])
def test_a_trait_can_make_a_natural_roll_critical(roll, lost):
    luck = trait("When you roll a natural 2 on an attack, the attack is a critical hit.")
    fight = stage("Ax", A=creature(luck, d20=[roll]))
    fight.use("A", MELEE, "x")
    assert fight["x"].lost == lost


def test_an_attack_can_be_against_the_higher_of_two_defenses():
    strike = attack("5 damage.").replace("AC", "Will or Fortitude (whichever is higher)")
    fight = stage("Ax", A=creature(strike))
    fight.use("A", "Strike", "x")
    assert fight.told(events.Attacked)[0].defense == "fortitude"


def test_a_bonus_can_count_once_for_each_creature():
    pack = trait("You gain a +1 bonus to attack rolls for each ally adjacent to the target.")
    fight = stage("Ax.D BC..", A=creature(pack))
    fight.use("A", MELEE, "x")
    assert fight.totals == [19]


@pytest.mark.parametrize(("words", "lost"), [("the first 2 points of", 5), ("all", 8)])
def test_a_trait_can_ignore_resistance(words, lost):
    fight = stage(
        "Ax", A=creature(trait(f"You ignore {words} resistance.")), x=creature(resist={"all": 5})
    )
    fight.use("A", MELEE, "x")
    assert fight["x"].lost == lost


@pytest.mark.parametrize(("drawing", "total"), [("A.x", 15), ("A..x", 10)])
def test_truesight_sees_the_invisible_within_its_range(drawing, total):
    unseen = creature(conditions=["invisible"])
    fight = stage(drawing, A=archer(trait("You have truesight 2.")), x=unseen)
    fight.use("A", RANGED, "x")
    assert fight.totals == [total]


def test_a_speed_can_be_given_a_new_base():
    fight = stage("A........x", A=creature(trait("Your speed increases to 8.")))
    fight.use("A", "Walk", move="i1")
    assert fight["A"].at == "i1"


def test_cover_can_be_given_by_a_power():
    fight = stage("Ax", x=creature(trait("You have superior cover.")))
    fight.use("A", MELEE, "x")
    assert fight.totals == [12]


@pytest.mark.parametrize(
    ("words", "action", "more"),
    [
        ("Your movement does not provoke opportunity attacks.", "Walk", {"move": "a1"}),
        (
            "You do not provoke opportunity attacks when making ranged attacks.",
            RANGED,
            {"target": "x"},
        ),
    ],
)
def test_a_trait_can_keep_its_bearer_from_provoking(words, action, more):
    fight = stage(".Ax", A=archer(trait(words)))
    fight.use("A", action, **more)
    fight.refuses("x", OPPORTUNITY)


def test_a_swarm_shares_its_space():
    fight = stage("Ax", x=creature(trait("You can occupy the same space as another creature.")))
    fight.use("A", "Shift", move="b1")
    assert fight["A"].at == fight["x"].at


@pytest.mark.parametrize(
    ("ban", "action", "target"),
    [
        ("charge", "Charge", "A"),
        ("spend healing surges", "Second Wind", ""),
        ("make any attack that only targets you", RANGED, "A"),
    ],
)
def test_the_rarer_bans_refuse_what_they_name(ban, action, target):
    hex_ = attack(f"The target cannot {ban} (save ends).", reach="Ranged 5")
    fight = stage("A..x", A=creature(hex_), x=archer())
    fight.use("A", "Strike", "x")
    fight.end_turn()
    assert fight.refuses("x", action, target).rule.startswith("unable to")


def test_a_power_of_several_uses_can_be_held_to_one_a_round():
    limit = "Special: You can use this power twice per encounter, but only once per round."
    fight = stage("Ax", A=creature(card("Word", "Minor", f"Effect: {GAIN}", limit)))
    for _ in range(2):
        fight.use("A", "Word")
        fight.refuses("A", "Word")
        fight.end_turn(2)
    fight.refuses("A", "Word")


def test_a_card_can_ask_who_is_near_a_conjuration():
    call = "You conjure a spirit in an unoccupied square within range until the end of the fight."
    wake = card("Wake", "Minor", "Range: Ranged 9", f"Effect: {call}")
    flare = card("Flare", "Minor", "Effect: Each enemy adjacent to your spirit takes 3 damage.")
    fight = stage("Ax..y", A=creature(wake, flare))
    fight.use("A", "Wake", at="d1")
    fight.use("A", "Flare")
    assert (fight["x"].lost, fight["y"].lost) == (0, 3)


def test_a_rider_can_make_one_of_its_mounts_attacks():
    rear = card("Rear", "Standard", "Effect: Steed makes two melee basic attacks.")
    drill = trait(
        "When Steed uses Rear, its rider can make a melee basic attack in place of one of Steed's"
        " melee basic attacks."
    )
    steed = creature(rear, drill, name="Steed", kind="mount")
    fight = stage("AHx", H=steed)
    fight.use("A", "Hop On", ["Steed"])
    fight.use("Steed", "Rear", "x")
    fight.use("A", MELEE, "x")
    assert [event.who for event in fight.told(events.Attacked)] == ["A", "Steed"]


@pytest.mark.parametrize(("path", "lost"), [("b1 c1", 8), ("b1 c1 b2 b1", 5)])
def test_a_card_can_ask_how_far_its_user_stands_from_where_it_began(path, lost):
    hit = (
        "5 damage. If you have moved at least 2 squares this turn, the target takes 3 extra damage."
    )
    fight = stage("A.. ..x", A=creature(attack(hit)))
    fight.use("A", "Walk", move=path)
    fight.use("A", "Strike", "x")
    assert fight["x"].lost == lost


@pytest.mark.parametrize("action", ["Immediate Interrupt", "Immediate Reaction"])
@pytest.mark.parametrize(("roll", "conditions"), [(10, []), (9, ["slowed"])])
def test_a_save_can_answer_the_effect_that_sets_it_off(action, roll, conditions):
    trigger = "You are subjected to an effect that a save can end"
    shake = triggered(
        "Shake", action, trigger, "You make a saving throw against the triggering effect."
    )
    hobble = attack("The target is slowed (save ends).")
    fight = stage("Ax", A=creature(hobble), x=creature(shake, d20=[roll]))
    fight.use("A", "Strike", "x")
    fight.use("x", "Shake")
    assert fight["x"].conditions == conditions


def test_a_failed_save_can_be_made_to_succeed():
    grit = triggered(
        "Grit", "Free", "You fail a saving throw", "You automatically succeed on a saving throw."
    )
    fight = stage(
        "Ax", A=creature(attack("The target is slowed (save ends).")), x=creature(grit, d20=[2])
    )
    fight.use("A", "Strike", "x")
    fight.end_turn(2)
    fight.use("x", "Grit")
    assert fight["x"].conditions == []


def test_a_power_can_be_the_attack_that_an_opportunity_gives():
    trip = attack("3 damage.", "Special: You can use this power as an opportunity attack.")
    fight = stage(".Ax", x=creature(trip))
    fight.use("A", "Walk", move="a1")
    fight.use("x", OPPORTUNITY, subject="Strike")
    assert fight["A"].lost == 3


@pytest.mark.parametrize(("reach", "conditions"), [("Melee 1", []), ("Ranged 5", ["prone"])])
def test_an_immunity_can_be_to_some_attacks_only(reach, conditions):
    steady = creature(trait("You cannot be knocked prone by melee attacks."))
    fight = stage("Ax", A=creature(attack("The target falls prone.", reach=reach)), x=steady)
    fight.use("A", "Strike", "x")
    assert fight["x"].conditions == conditions
