"""Wordings that the compiler builds from several nodes, checked by what the referee then does."""

import pytest

from tests.staging import MELEE, attack, card, creature, stage, triggered

DAZES = "10 damage. If the attack bloodies the target, the target is dazed (save ends)."


@pytest.mark.parametrize(("wounds", "dazed"), [(0, False), (15, True), (25, False)])
def test_an_attack_bloodies_only_a_target_that_was_not_bloodied(wounds, dazed):
    fight = stage("Ax", A=creature(attack(DAZES)))
    if wounds:
        fight.apply("x", f"The target takes {wounds} damage.")
    fight.use("A", "Strike", "x")
    assert (fight["x"].lost, "dazed" in fight["x"].conditions) == (wounds + 10, dazed)


def test_extra_damage_counts_each_ally():
    hit = "4 damage plus 2 extra damage for each ally adjacent to the target."
    fight = stage("AxB .C. ..D", A=creature(attack(hit)))
    fight.use("A", "Strike", "x")
    assert fight["x"].lost == 8


def test_an_attack_made_with_advantage_takes_the_better_die():
    lunge = card("Lunge", "Standard", "Effect: Make a melee basic attack with advantage.")
    fight = stage("Ax", A=creature(lunge, d20=[2, 12]))
    fight.use("A", "Lunge", "x")
    assert fight.totals == [19]


@pytest.mark.parametrize(("die", "temporary", "lost"), [(9, 3, 0), (15, 0, 6)])
def test_an_interrupt_can_wait_to_see_whether_the_attack_still_hits(die, temporary, lost):
    effect = (
        "You gain a +2 bonus to AC against the attack. If this causes the attack to miss, you gain"
        " 3 temporary hit points. If it still hits, you gain 2 temporary hit points."
    )
    dodge = triggered("Dodge", "Immediate Interrupt", "You are hit by an attack.", effect)
    fight = stage("Ax", A=creature(d20=[die]), x=creature(dodge))
    fight.use("A", MELEE, "x")
    fight.use("x", "Dodge")
    assert fight["x"].temp_hp - fight["x"].lost == temporary - lost


def test_a_reroll_can_carry_a_bonus():
    effect = "You reroll the attack with a +2 bonus."
    again = triggered("Again", "Free", "You miss with an attack.", effect)
    fight = stage("Ax", A=creature(again, d20=[2, 6]))
    fight.use("A", MELEE, "x")
    fight.use("A", "Again")
    assert (fight.totals[-1], fight["x"].lost) == (15, 8)


def test_only_the_next_ally_to_attack_has_the_bonus():
    hit = "The next ally to attack the target gains a +2 bonus to the attack roll."
    fight = stage("Ax BC", A=creature(attack(hit)))
    fight.use("A", "Strike", "x")
    for name in "BC":
        fight.end_turn()
        fight.use(name, MELEE, "x")
    assert fight.totals == [17, 19, 17]


def test_a_zones_any_creature_takes_in_its_maker():
    effect = (
        "Effect: The burst creates a zone of embers that lasts until the end of the encounter."
        " Any creature that ends its turn in the zone takes 5 fire damage."
    )
    fight = stage("A..x", A=creature(card("Embers", "Standard", "Range: Close burst 1", effect)))
    fight.use("A", "Embers")
    fight.end_turn(2)
    assert (fight["A"].lost, fight["x"].lost) == (5, 0)


def test_a_power_with_the_aura_keyword_leaves_an_aura():
    effect = "Effect: Enemies that end their turn in the aura take 5 damage."
    gloom = card("Gloom\nAura", "Standard", "Range: Close burst 1", effect)
    fight = stage("Ax.y", A=creature(gloom))
    fight.use("A", "Gloom")
    fight.end_turn(3)
    assert (fight["x"].lost, fight["y"].lost) == (5, 0)


def test_extra_damage_follows_the_quarry_alone():
    effect = (
        "Effect: You designate the nearest enemy you can see as your quarry."
        " Once per round, when you hit your quarry, you deal 5 extra damage."
    )
    fight = stage("Ax..y", A=creature(card("Hunt", "Minor", effect)))
    fight.use("A", "Hunt")
    fight.use("A", MELEE, "x")
    assert fight["x"].lost == 13
