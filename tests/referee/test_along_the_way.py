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


def test_a_zone_can_be_centered_on_the_target():
    bolt = attack("1 damage.", reach="Ranged 9")
    effect = (
        "Effect: The attack creates a zone in a burst 1 centered on the target that lasts until "
        "the end of the encounter. Any enemy that ends its turn in the zone takes 4 damage."
    )
    fight = stage("Az..xy", A=creature(f"{bolt}\n{effect}"))
    fight.use("A", "Strike", "x")
    fight.end_turn(4)
    assert [fight[name].lost for name in "xyz"] == [5, 4, 0]


@pytest.mark.parametrize(("rule", "wrong", "right"), [("must", "c1", "e1"), ("cannot", "e1", "c1")])
def test_a_move_can_be_bound_to_end_by_any_enemy_or_by_none(rule, wrong, right):
    dash = rush(f"You shift 4 squares. You {rule} end this shift adjacent to an enemy.")
    fight = stage("A....x", A=creature(dash))
    fight.refuses("A", "Go", move=wrong)
    fight.use("A", "Go", move=right)
    assert fight["A"].at == right


def test_an_interrupt_can_shorten_the_push_that_it_answers():
    brace = card(
        "Brace",
        "Immediate Interrupt",
        "Trigger: You are pushed.",
        "Effect: You reduce the forced movement by 2 squares.",
    )
    shove = attack("You push the target 3 squares.")
    fight = stage("Ax....", A=creature(shove), x=creature(brace))
    fight.use("A", "Strike", "x")
    fight.use("x", "Brace")
    assert fight["x"].at == "c1"


def test_one_that_is_removed_from_play_comes_back_where_its_card_says():
    dive = rush(
        "You are removed from play. At the start of your next turn, you reappear within 4 "
        "squares of your previous space."
    )
    fight = stage("A.....x", A=creature(dive))
    fight.use("A", "Go")
    assert fight["A"].conditions == ["removed from play"]
    fight.end_turn(2)
    assert fight["A"].conditions == []


def test_several_creatures_can_be_spawned_at_once():
    brood = rush("Two grubs appear in unoccupied squares within 2 squares of Queen.")
    grubs = {name: creature(name=f"Grub {name}", owner="Queen") for name in "BC"}
    fight = stage("A.BC..x", A=creature(brood, name="Queen"), **grubs)
    fight.use("Queen", "Go")
    assert len([x for x in fight.told(events.Noted) if x.fact == "summoned"]) == 2


def test_a_move_with_phasing_passes_a_wall():
    fight = stage("A#..x", A=creature(rush("You move 3 squares, with phasing.")))
    fight.use("A", "Go", move="c1")
    assert (fight["A"].at, fight["A"].conditions) == ("c1", [])
