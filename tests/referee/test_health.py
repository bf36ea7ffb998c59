"""Damage, healing, dropping and dying."""

import pytest

from tests.staging import (
    MELEE,
    attack,
    card,
    creature,
    stage,
)

WORD = card(
    "Word",
    "Minor",
    "Range: Close burst 5 ♦ Target: You or one ally in the burst",
    "Effect: The target can spend a healing surge.",
)


def lost_to(hit, *lines, rules="4e", user=None, **statistics):
    fight = stage(
        "Ax", A=creature(attack(hit, *lines), **(user or {})), x=creature(**statistics), rules=rules
    )
    fight.use("A", "Strike", "x")
    return fight["x"].lost


def test_vulnerability_then_resistance_then_each_halving_then_temporary_hit_points():
    target = {"vulnerable": {"fire": 10}, "resist": {"all": 3}, "temp_hp": 2, "ac": 30}
    weak = {"conditions": ["weakened"]}
    assert lost_to("20 fire damage.", "Miss: Half damage.", user=weak, **target) == 27 // 2 // 2 - 2


def test_the_insubstantial_take_half():
    assert lost_to("9 damage.", conditions=["insubstantial"]) == 4


def test_only_the_highest_vulnerability_counts():
    assert lost_to("10 fire and cold damage.", vulnerable={"fire": 5, "cold": 2}) == 15


@pytest.mark.parametrize(
    ("rules", "defenses", "lost"),
    [
        ("4e", {"resist": {"fire": 5}}, 10),
        ("4e", {"resist": {"fire": 5, "cold": 2}}, 8),
        ("4e", {"immune": ["fire"]}, 10),
        ("4e", {"immune": ["fire"], "resist": {"cold": 2}}, 8),
        ("4e", {"immune": ["fire", "cold"]}, 0),
        ("orcus", {"resist": {"fire": 5, "cold": 2}}, 5),
    ],
)
def test_resistance_to_mixed_damage_must_cover_each_type_except_in_orcus(rules, defenses, lost):
    assert lost_to("10 fire and cold damage.", rules=rules, **defenses) == lost


def test_immunity_to_a_damage_type_stops_the_damage_and_not_the_rider():
    frost = attack("5 cold damage, and the target is slowed (save ends).").replace(
        "\n", "\nCold\n", 1
    )
    fight = stage("Ax", A=creature(frost), x=creature(immune=["cold"]))
    fight.use("A", "Strike", "x")
    assert (fight["x"].lost, fight["x"].conditions) == (0, ["slowed"])


def test_a_miss_never_damages_a_minion():
    assert lost_to("10 damage.", "Miss: Half damage.", rank="minion", hp=1, ac=30) == 0


def test_weakened_does_not_halve_ongoing_damage():
    gash = attack("6 damage, and the target takes ongoing 5 damage (save ends).")
    fight = stage("Ax", A=creature(gash, conditions=["weakened"]))
    fight.use("A", "Strike", "x")
    fight.end_turn()
    assert fight["x"].lost == 3 + 5


def test_of_temporary_hit_points_the_higher_stays():
    fight = stage("Ax", A=creature(temp_hp=5))
    for gained, kept in ((3, 5), (8, 8)):
        fight.apply("A", f"The target gains {gained} temporary hit points.")
        assert fight["A"].temp_hp == kept


@pytest.mark.parametrize(("hp", "bloodied"), [(13, False), (12, True)])
def test_bloodied_is_half_the_maximum_or_less(hp, bloodied):
    assert stage("Ax", A=creature(hp=25, current_hp=hp))["A"].bloodied == bloodied


def test_a_monster_dies_at_0_unless_it_is_knocked_out():
    for spared, status in ((False, "dead"), (True, "up")):
        fight = stage("Ax", x=creature(hp=8))
        fight.use("A", MELEE, "x", knock_out=spared)
        assert (fight["x"].status, "unconscious" in fight["x"].conditions) == (status, spared)
        assert fight.state["winner"] == "heroes"


def test_a_hero_at_0_is_dying_unconscious_and_prone():
    fight = stage("Ax", A=creature(current_hp=8), first="x")
    fight.use("x", MELEE, "A")
    assert fight["A"].conditions == ["dying", "helpless", "prone", "unconscious"]


@pytest.mark.parametrize(("hp", "status"), [(-11, "dying"), (-12, "dead")])
def test_a_hero_dies_at_minus_its_bloodied_value(hp, status):
    fight = stage("Ax", A=creature(current_hp=hp), first="x")
    fight.use("x", MELEE, "A")
    assert fight["A"].status == status


def test_the_third_failed_death_save_kills_however_far_apart_they_are():
    fight = stage("ABx", A=creature(current_hp=0, d20=[9, 10, 9, 19, 9]))
    fight.end_turn(12)
    assert fight["A"].status == "dying"
    fight.end_turn()
    assert fight["A"].status == "dead"


@pytest.mark.parametrize(("surges", "hp"), [(1, 10), (0, -3)])
def test_a_death_save_of_20_spends_a_surge_if_there_is_one(surges, hp):
    fight = stage("ABx", A=creature(current_hp=-3, surges=surges, d20=[20]))
    fight.end_turn()
    assert (fight["A"].hp, fight["A"].surges) == (hp, 0)


@pytest.mark.parametrize(("surges", "hp"), [(1, 10), (0, 1)])
def test_the_dying_heal_from_0_and_with_no_surge_go_to_1(surges, hp):
    fight = stage("ABx", A=creature(WORD), B=creature(current_hp=-7, surges=surges))
    fight.use("A", "Word", "B")
    assert (fight["B"].hp, fight["B"].status, fight["B"].conditions) == (hp, "up", ["prone"])


def test_healing_stops_at_the_maximum():
    fight = stage("Ax", A=creature(WORD, current_hp=37))
    fight.use("A", "Word")
    assert (fight["A"].hp, fight["A"].surges) == (40, 4)


def test_the_dead_cannot_be_healed():
    stage("ABx", A=creature(WORD), B=creature(current_hp=-20)).refuses("A", "Word", "B")


def test_temporary_hit_points_do_not_wake_the_dying():
    fight = stage("ABx", B=creature(current_hp=0))
    fight.apply("B", "The target gains 5 temporary hit points.")
    assert fight["B"].status == "dying"


@pytest.mark.parametrize(("rules", "turns"), [("4e", 2), ("edge", 4), ("orcus", 2)])
def test_second_wind_heals_a_surge_and_guards_for_as_long_as_the_ruleset_says(rules, turns):
    fight = stage("Ax", A=creature(current_hp=15), rules=rules)
    fight.use("A", "Rally")
    fight.end_turn(turns - 1)
    assert (fight["A"].hp, fight["A"].will) == (25, 14)
    fight.end_turn()
    assert fight["A"].will == 12
    fight.refuses("A", "Second Wind")


def test_second_wind_needs_a_surge():
    assert stage("Ax", A=creature(surges=0)).refuses("A", "Second Wind").rule == "healing"
