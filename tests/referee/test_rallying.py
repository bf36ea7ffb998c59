"""Healing that answers a creature's own drop to 0 hit points."""

import pytest

from tests.staging import MELEE, attack, creature, stage, trait, triggered

DROP = "You drop to 0 hit points"


def rally(action="No Action", effect="You regain 10 hit points."):
    return triggered("Rally", f"{action} ♦ Recharge: Short Rest", DROP, effect)


def felled(power, **statistics):
    """A's blow deals 8 to a monster that has 3 hit points left."""
    fight = stage("AxB", x=creature(power, current_hp=3, **statistics))
    fight.use("A", MELEE, "x")
    return fight


@pytest.mark.parametrize("action", ["No Action", "Free", "Immediate Reaction"])
def test_a_monster_that_heals_as_it_drops_heals_from_nothing(action):
    fight = felled(rally(action))
    fight.use("x", "Rally")
    assert (fight["x"].hp, fight["x"].status) == (10, "up")


def test_a_monster_that_passes_up_its_healing_dies():
    fight = felled(rally())
    fight.decline("x", "Rally")
    assert fight["x"].status == "dead"


def test_an_interrupt_heals_before_the_blow_lands():
    fight = felled(rally("Immediate Interrupt"))
    fight.use("x", "Rally")
    assert fight["x"].hp == 3 + 10 - 8


def test_the_blow_has_taken_its_temporary_hit_points():
    fight = felled(rally(), temp_hp=2)
    fight.use("x", "Rally")
    assert (fight["x"].hp, fight["x"].temp_hp) == (10, 0)


def test_it_can_heal_by_a_surge():
    fight = felled(rally(effect="You spend a healing surge."), surges=1)
    fight.use("x", "Rally")
    assert (fight["x"].hp, fight["x"].surges) == (10, 0)


def test_a_monster_that_cannot_heal_dies_all_the_same():
    fight = stage("Ax", x=creature(rally(), current_hp=3))
    fight.apply("x", "The target cannot regain hit points until the end of your next turn.")
    fight.use("A", MELEE, "x")
    fight.use("x", "Rally")
    assert fight["x"].status == "dead"


def test_it_dies_the_second_time():
    fight = felled(rally(effect="You regain 5 hit points."))
    fight.use("x", "Rally")
    fight.end_turn()
    fight.use("B", MELEE, "x")
    fight.refuses("x", "Rally")
    assert fight["x"].status == "dead"


def test_a_trait_heals_with_no_offer():
    fight = felled(trait("When you drop to 0 hit points, you regain 10 hit points."))
    assert (fight["x"].hp, fight["x"].status) == (10, "up")


def test_the_blow_is_still_told_and_the_rest_of_its_hit_still_lands():
    maul = attack("9 damage, and the target is slowed (save ends).")
    fight = stage("Ax", A=creature(maul), x=creature(rally(), current_hp=3))
    fight.use("A", "Strike", "x")
    fight.use("x", "Rally")
    assert (fight["x"].hp, fight["x"].conditions) == (10, ["slowed"])


def test_a_hero_drops_first_and_so_gets_up_from_the_ground():
    fight = stage("Ax", A=creature(rally(), current_hp=3), first="x")
    fight.use("x", MELEE, "A")
    fight.use("A", "Rally")
    assert (fight["A"].hp, fight["A"].status, fight["A"].conditions) == (10, "up", ["prone"])
