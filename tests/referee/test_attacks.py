"""Attack rolls, their modifiers, areas, and the attacks that everyone has."""

import pytest

from bloodied.referee import events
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

BURST = {"reach": "Close burst 1", "target": "Each creature in the burst"}


def total_of(drawing, power=MELEE, **details):
    """What A's attack on x totals on a roll of 10."""
    fight = stage(drawing, **details)
    fight.use("A", power, "x")
    return fight.totals[0]


def test_an_attack_adds_half_level_ability_and_proficiency():
    assert total_of("Ax", A=creature(level=5)) == 10 + 2 + 4 + 3


def test_proficiency_counts_only_for_weapon_powers():
    assert total_of("Ax", "Grab") == 10 + 4


def test_a_printed_bonus_replaces_the_formula():
    assert total_of("Ax", "Strike", A=creature(attack("1 damage."), level=20)) == 17


@pytest.mark.parametrize(
    ("roll", "ac", "lost"), [(8, 15, 8), (7, 15, 0), (1, 5, 0), (20, 28, 8), (20, 27, 12)]
)
def test_a_1_misses_and_a_20_hits_and_is_critical_if_its_total_hits_too(roll, ac, lost):
    fight = stage("Ax", A=creature(d20=[roll]), x=creature(ac=ac))
    fight.use("A", MELEE, "x")
    assert fight["x"].lost == lost


def test_a_critical_hit_rolls_only_its_extra_critical_dice():
    strike = attack("2d6 + 1 damage.", "Critical: 1d10 extra damage.")
    fight = stage("Ax", A=creature(strike, d20=[20]))
    fight.use("A", "Strike", "x")
    assert fight["x"].lost == 13 + 5


def test_with_no_weapon_a_basic_attack_deals_1d4():
    fight = stage("Ax", A=creature(holding=[], d20=[15]))
    fight.use("A", MELEE, "x")
    assert fight["x"].lost == 2 + 4


def test_a_ranged_basic_attack_needs_a_ranged_weapon():
    assert stage("A.x").refuses("A", RANGED, "x").rule == "weapons"


def test_a_power_usable_as_a_basic_attack_replaces_the_built_in_one():
    bite = attack("3 damage.", "Special: You can use this power as a melee basic attack.")
    fight = stage("Ax.", A=creature(bite))
    fight.use("A", MELEE, "x")
    fight.end_turn()
    fight.use("x", "Walk", move="c1")
    fight.use("A", OPPORTUNITY)
    assert fight["x"].lost == 6


@pytest.mark.parametrize(
    ("rules", "level", "dice"),
    [
        ("4e", 11, 1),
        ("4e", 21, 2),
        ("edge", 11, 2),
        ("edge", 21, 3),
        ("orcus", 11, 1),
        ("orcus", 21, 2),
    ],
)
def test_basic_attacks_grow_with_level_as_the_ruleset_says(rules, level, dice):
    fight = stage(
        "Ax.B", A=creature(level=level), B=archer(level=level), x=creature(hp=99), rules=rules
    )
    fight.use("A", MELEE, "x")
    fight.end_turn()
    fight.use("B", RANGED, "x")
    assert fight["x"].lost == (4 * dice + 4) + (5 * dice + 3)


def test_an_area_rolls_for_each_target_in_initiative_order_and_damage_once():
    burst = attack("1d6 + 2 damage.", "Miss: Half damage.", **BURST)
    fight = stage("zAy .x.", A=creature(burst, d20=[10, 2, 20], d6=[5, 1]))
    fight.use("A", "Strike")
    assert [fight[name].lost for name in "Axyz"] == [0, 7, 3, 8]


def test_an_area_burst_catches_its_user_and_allies_unless_it_names_enemies():
    for target, lost in (("Each creature in the burst", 5), ("Each enemy in the burst", 0)):
        ball = attack("5 damage.", reach="Area burst 1 within 5", target=target)
        fight = stage("ABxy", A=creature(ball))
        fight.use("A", "Strike", at="b1")
        assert [fight[name].lost for name in "ABxy"] == [lost, lost, 5, 0]


def test_a_burst_is_centred_within_range_and_stops_at_walls():
    ball = attack("5 damage.", reach="Area burst 2 within 2", target="Each enemy in the burst")
    fight = stage("A.x#y", A=creature(ball))
    fight.refuses("A", "Strike", at="e1")
    fight.use("A", "Strike", at="c1")
    assert (fight["x"].lost, fight["y"].lost) == (5, 0)


def test_a_blast_touches_its_user_and_is_named_by_its_top_left_square():
    cone = attack("5 damage.", reach="Close blast 2", target="Each creature in the blast")
    fight = stage("A..y ..x.", A=creature(cone))
    for corner in ("a1", "c1"):
        assert fight.refuses("A", "Strike", at=corner).rule == "areas"
    fight.use("A", "Strike", at="b1")
    assert (fight["x"].lost, fight["y"].lost) == (5, 0)


def test_a_secondary_attack_follows_its_primary_at_once():
    sting = attack(
        "2 damage. Make a secondary attack against the target.",
        "Secondary Attack: +5 vs. Fortitude",
        "Hit: The target is slowed (save ends).",
        **BURST,
    )
    fight = stage("xAy", A=creature(sting, d20=[10, 2, 11, 12]))
    fight.use("A", "Strike")
    assert fight.totals == [17, 7, 18, 17]
    assert (fight["x"].conditions, fight["y"].conditions) == ([], ["slowed"])


def test_a_secondary_attack_may_have_a_target_of_its_own():
    arc = attack(
        "2 damage. Make a secondary attack.",
        "Secondary Target: One enemy adjacent to the primary target",
        "Secondary Attack: +7 vs. AC",
        "Hit: 3 damage.",
    )
    fight = stage("Axy ..z", A=creature(arc))
    fight.use("A", "Strike", "xz")
    assert [fight[name].lost for name in "xyz"] == [2, 0, 3]


def test_a_power_that_makes_several_attacks_takes_a_name_for_each():
    flurry = card("Flurry", "Standard", "Effect: You make two melee basic attacks.")
    fight = stage("xAy", A=creature(flurry))
    fight.use("A", "Flurry", "yx")
    assert [event.target for event in fight.told(events.Attacked)] == ["y", "x"]


@pytest.mark.parametrize(
    ("drawing", "total"),
    [("AxB", 19), ("A.. .x. ..B", 19), ("Ax. ..B", 17), ("Ax.B", 17), ("Axy", 17)],
)
def test_two_allies_flank_from_opposite_sides_or_corners(drawing, total):
    assert total_of(drawing) == total


@pytest.mark.parametrize("condition", ["dazed", "stunned", "blinded", "unconscious"])
def test_an_ally_who_cannot_take_opportunity_actions_does_not_flank(condition):
    assert total_of("AxB", B=creature(conditions=[condition])) == 17


def test_a_dazed_attacker_does_not_flank():
    assert total_of("AxB", A=creature(conditions=["dazed"])) == 17


def test_combat_advantage_counts_once():
    assert total_of("AxB", x=creature(conditions=["prone", "dazed"])) == 19


@pytest.mark.parametrize(
    ("drawing", "total"),
    [
        ("..... A.#.x .....", 13),
        ("..#.. A...x ..#..", 15),
        ("A... ##.. ..x. ....", 10),
        ("..... A.y.x .....", 13),
        ("..... Ayz.x .....", 13),
        ("..... A.B.x .....", 15),
    ],
)
def test_walls_and_the_attackers_enemies_give_cover_and_its_allies_do_not(drawing, total):
    assert total_of(drawing, RANGED, A=archer()) == total


def test_creatures_give_no_cover_against_melee():
    assert total_of("... Ayx ...", A=creature(holding=["halberd"])) == 16


def test_an_attack_needs_a_line_of_effect():
    assert stage("A.#.x", A=archer()).refuses("A", RANGED, "x").rule == "line of effect"


def test_long_range_is_minus_2_and_nothing_reaches_beyond_it():
    slinger = creature(holding=["sling"])
    assert total_of("A" + "." * 9 + "x", RANGED, A=slinger) == 15
    assert total_of("A" + "." * 10 + "x", RANGED, A=slinger) == 13
    assert stage("A" + "." * 20 + "x", A=slinger).refuses("A", RANGED, "x").rule == "range"


@pytest.mark.parametrize(("square", "total"), [(":", 13), ("%", 10), ("*", 10)])
def test_obscured_squares_conceal(square, total):
    assert total_of(f"A.{square}", RANGED, A=archer(), x=creature(at="c1")) == total


def test_concealment_does_not_hinder_a_burst():
    blind = creature(attack("1 damage.", **BURST), conditions=["blinded"])
    assert (total_of("Ax", A=blind), total_of("Ax", "Strike", A=blind)) == (12, 17)


@pytest.mark.parametrize(
    ("changes", "ac"),
    [
        ([("One", "gain a +2 power bonus"), ("Two", "gain a +3 power bonus")], 18),
        ([("One", "gain a +2 power bonus"), ("Two", "gain a +3 shield bonus")], 20),
        ([("One", "gain a +2 bonus"), ("Two", "gain a +3 bonus")], 20),
        ([("One", "gain a +2 bonus")] * 2, 17),
        ([("One", "take a -2 penalty"), ("Two", "take a -3 penalty")], 10),
        ([("One", "take a -2 penalty")] * 2, 13),
    ],
)
def test_modifiers_stack_unless_they_share_a_type_or_a_power(changes, ac):
    cards = {
        name: card(name, "Free", f"Effect: You {change} to AC until the end of your next turn.")
        for name, change in changes
    }
    fight = stage("Ax", A=creature(*cards.values()))
    for name, _ in changes:
        fight.use("A", name)
    assert fight["A"].ac == ac


def test_aid_attack_is_for_one_roll_against_one_enemy_by_an_ally_anywhere():
    fight = stage("Ax..By", B=archer())
    fight.refuses("A", "Aid Attack", "By")
    fight.use("A", "Aid Attack", "Bx")
    fight.end_turn()
    fight.use("B", RANGED, "x")
    fight.use("B", ACTION_POINT)
    fight.use("B", RANGED, "x")
    assert fight.totals == [17, 15]


def test_a_bonus_to_the_next_roll_is_gone_by_the_secondary_attack():
    sting = attack(
        "Make a secondary attack against the target.",
        "Secondary Attack: +7 vs. AC",
        "Hit: 1 damage.",
    )
    fight = stage("Ax B.", B=creature(sting))
    fight.use("A", "Aid Attack", "Bx")
    fight.end_turn()
    fight.use("B", "Strike", "x")
    assert fight.totals == [19, 17]


def test_aid_defense_is_against_one_attack_by_one_enemy():
    fight = stage("Ax By", first="Ayx", x=creature(d20=[9, 9]), y=creature(d20=[9]))
    fight.use("A", "Aid Defense", "Bx")
    fight.end_turn()
    fight.use("y", MELEE, "B")
    fight.end_turn()
    fight.use("x", MELEE, "B")
    assert (fight["B"].lost, fight["B"].ac) == (8, 15)
    fight.use("x", ACTION_POINT)
    fight.use("x", MELEE, "B")
    assert fight["B"].lost == 16


def test_edge_has_neither_aid_attack_nor_aid_defense():
    for name in ("Aid Attack", "Aid Defense"):
        assert stage("Ax B.", rules="edge").refuses("A", name, "Bx").rule == "names"


def test_advantage_keeps_the_higher_die_and_with_disadvantage_one_is_rolled():
    for defending, total in ((False, 19), (True, 10)):
        fight = stage("ABx", B=creature(d20=[3, 12]), first="x", rules="edge")
        fight.use("x", "Total Defense" if defending else "Talk")
        fight.end_turn()
        fight.use("A", "Aid Another", "B")
        fight.end_turn()
        fight.use("B", MELEE, "x")
        assert fight.totals == [total]


@pytest.mark.parametrize(("meaning", "total"), [("combat advantage", 12), ("advantage", 19)])
def test_a_switch_says_what_edge_means(meaning, total):
    fight = stage(
        "A.x", A=creature(d20=[3, 12]), first="x", rules="edge", switches={"edge": meaning}
    )
    fight.use("x", "Run", move="b1")
    fight.end_turn()
    fight.use("A", MELEE, "x")
    assert fight.totals == [total]


@pytest.mark.parametrize(("rules", "status"), [("4e", "dead"), ("edge", "up"), ("orcus", "dead")])
def test_a_coup_de_grace_is_critical_and_outside_edge_slays_at_the_bloodied_value(rules, status):
    fight = stage("yAx", x=creature(hp=24, conditions=["unconscious"]), rules=rules)
    fight.refuses("A", "Coup de grace", "y")
    fight.use("A", "Coup de grace", "x")
    assert [event.amount for event in fight.told(events.Damaged)] == [12]
    assert fight["x"].status == status


@pytest.mark.parametrize(("rules", "lost"), [("4e", 0), ("edge", 12)])
def test_only_in_edge_does_a_coup_de_grace_need_no_roll(rules, lost):
    fight = stage("Ax", A=creature(d20=[1]), x=creature(conditions=["helpless"]), rules=rules)
    fight.use("A", "Coup de grace", "x")
    assert fight["x"].lost == lost
