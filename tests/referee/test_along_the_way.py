"""Whom a mover meets and attacks on its way, the ground that zones make, and riders."""

import pytest

from bloodied.referee import events
from tests.staging import MELEE, attack, card, creature, stage, trait


def rush(effect, *lines):
    return card("Go", "Standard", f"Effect: {effect}", *lines)


def test_a_mover_strikes_each_enemy_that_it_passes_once():
    sweep = rush(
        "You shift 4 squares. Each time you move adjacent to an enemy for the first time during "
        "the shift, that enemy takes 5 damage."
    )
    fight = stage("..x.... A...... ....y.z", A=creature(sweep))
    fight.use("A", "Go", move="b2 c2 d2 e2")
    assert [fight[name].lost for name in "xyz"] == [5, 5, 0]


def test_a_trampler_of_creatures_does_not_spare_its_allies():
    stampede = rush("You move 4 squares. Every creature whose space you enter takes 5 damage.")
    fight = stage("ABx..", A=creature(stampede))
    fight.use("A", "Go", move="b1 c1 d1")
    assert (fight["B"].lost, fight["x"].lost) == (5, 5)


def test_an_attack_on_the_way_keeps_its_printed_reach_and_number_of_targets():
    swoop = rush(
        "You shift 3 squares and make the following attack at any point during the shift.",
        "Range: Melee 2",
        "Target: One or two enemies",
        "Attack: +30 vs. AC",
        "Hit: 4 damage.",
    )
    fight = stage("A...... ....... ..x..y.", A=creature(swoop))
    fight.use("A", "Go", ["x", "y"], move="b1 c1 d1")
    assert (fight["x"].lost, fight["y"].lost) == (4, 4)


def test_a_charge_keeps_its_printed_reach():
    lunge = rush(
        "You charge and make the following attack in place of a melee basic attack.",
        "Range: Melee 2",
        "Target: One creature",
        "Attack: +30 vs. AC",
        "Hit: 4 damage.",
    )
    fight = stage("A....x", A=creature(lunge))
    fight.use("A", "Go", "x", move="d1")
    assert (fight["A"].at, fight["x"].lost) == ("d1", 4)


def test_a_shift_between_two_attacks_comes_after_the_first():
    dance = rush("You make two melee basic attacks. You shift 2 squares between the attacks.")
    fight = stage("xA..y", A=creature(dance))
    fight.use("A", "Go", ["x", "y"], move="d1")
    assert [event.target for event in fight.told(events.Attacked)] == ["x", "y"]


def test_one_who_is_pulled_along_need_not_be_grabbed():
    haul = attack("You shift 2 squares, pulling the target with you.")
    fight = stage("xA..", A=creature(haul))
    fight.use("A", "Strike", "x", move="c1 d1")
    assert fight["x"].at == "c1"


def test_sure_footing_for_shifts_is_none_for_walks():
    nimble = trait("You ignore difficult terrain whenever you shift.")
    fight = stage("A~~~..x", A=creature(nimble, speed=2))
    fight.use("A", "Shift", move="b1")
    fight.refuses("A", "Walk", move="d1")


@pytest.mark.parametrize(("exception", "hits"), [("", False), (" for all creatures but you", True)])
def test_a_zone_that_blocks_sight_conceals_those_beyond_it(exception, hits):
    murk = card(
        "Murk",
        "Minor",
        "Effect: You create a zone in an area burst 1 within 5 squares that lasts until the end of "
        f"the encounter. The zone blocks line of sight{exception}.",
    )
    bolt = card("Bolt", "Standard", "Range: Ranged 10", "Attack: +0 vs. AC", "Hit: 3 damage.")
    fight = stage("A.....x", A=creature(murk, bolt, d20=[12]), x=creature(ac=10))
    fight.use("A", "Murk", at="d1")
    fight.use("A", "Bolt", "x")
    assert bool(fight["x"].lost) is hits


def test_a_zone_spares_the_maker_whom_it_excepts():
    gloom = card(
        "Gloom",
        "Minor",
        "Range: Close burst 1",
        "Effect: The burst creates a zone that lasts until the end of the encounter and moves with "
        "you. Any creature other than you is blinded while in the zone.",
    )
    fight = stage("A..x", A=creature(gloom))
    fight.use("A", "Gloom")
    fight.use("A", "Walk", move="c1")
    assert (fight["A"].conditions, fight["x"].conditions) == ([], ["blinded"])


@pytest.mark.parametrize(("level", "lost"), [(1, 11), (9, 8)])
def test_a_mount_gives_its_benefit_to_a_rider_of_high_enough_level(level, lost):
    spur = trait(
        f"While mounted by a friendly rider of level {level} or higher, Steed grants its rider a "
        "+3 bonus to damage rolls."
    )
    fight = stage("AHx", H=creature(spur, name="Steed", kind="mount"))
    fight.use("A", "Hop On", ["Steed"])
    fight.use("A", "Spend an action point")
    fight.use("A", MELEE, "x")
    assert fight["x"].lost == lost
