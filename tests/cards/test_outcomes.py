"""Wordings about how an attack turns out, checked by what the referee then does."""

import pytest

from tests.staging import MELEE, attack, card, creature, stage, triggered


@pytest.mark.parametrize(("die", "lost"), [(9, 8), (19, 0)])
def test_a_riposte_waits_for_the_triggering_attack_to_miss(die, lost):
    effect = (
        "You gain a +2 bonus to AC against the attack. If the attack misses, you make a melee"
        " basic attack against the attacker."
    )
    parry = triggered("Parry", "Immediate Interrupt", "You are hit by an attack.", effect)
    fight = stage("Ax", A=creature(d20=[die]), x=creature(parry, d20=[15]))
    fight.use("A", MELEE, "x")
    fight.use("x", "Parry")
    assert fight["A"].lost == lost


@pytest.mark.parametrize(("die", "dazed"), [(2, True), (15, False)])
def test_a_reroll_that_still_misses_has_its_price(die, dazed):
    effect = "Reroll the attack. If it still misses, you are dazed (save ends)."
    gamble = triggered("Gamble", "Free", "You miss with an attack.", effect)
    fight = stage("Ax", A=creature(gamble, d20=[2, die]))
    fight.use("A", MELEE, "x")
    fight.use("A", "Gamble")
    assert (fight["x"].lost == 0, "dazed" in fight["A"].conditions) == (dazed, dazed)


def test_what_follows_the_attack_follows_its_damage():
    effect = "After the attack, you gain 5 temporary hit points."
    brace = triggered("Brace", "Immediate Interrupt", "You are hit by an attack.", effect)
    fight = stage("Ax", A=creature(d20=[15]), x=creature(brace))
    fight.use("A", MELEE, "x")
    fight.use("x", "Brace")
    assert (fight["x"].lost, fight["x"].temp_hp) == (8, 5)


def test_this_attack_is_the_triggering_one_on_a_card_with_none():
    effect = "You are insubstantial for this attack."
    fade = triggered("Fade", "Immediate Interrupt", "You are hit by an attack.", effect)
    fight = stage("Ax", A=creature(d20=[15]), x=creature(fade))
    fight.use("A", MELEE, "x")
    fight.use("x", "Fade")
    assert (fight["x"].lost, "insubstantial" in fight["x"].conditions) == (4, False)


@pytest.mark.parametrize(("die", "prone"), [(15, True), (2, False)])
def test_that_attack_is_the_next_one(die, prone):
    effect = "Your next attack gains a +1 bonus. If that attack hits, the target falls prone."
    aim = card("Aim", "Minor", f"Effect: {effect}")
    fight = stage("Ax", A=creature(aim, d20=[die]))
    fight.use("A", "Aim")
    fight.use("A", MELEE, "x")
    assert ("prone" in fight["x"].conditions) == prone


def test_each_enemy_that_is_hit_is_counted():
    effect = "Effect: You gain 3 temporary hit points for each enemy you hit."
    sweep = attack("1 damage.", effect, reach="Close burst 1", target="Each enemy")
    fight = stage("xAy .z.", A=creature(sweep, d20=[15, 2, 15]))
    fight.use("A", "Strike")
    assert fight["A"].temp_hp == 6


def test_only_the_enemies_that_are_hit_suffer_the_rider():
    effect = "Make a basic attack against each adjacent enemy. Each enemy you hit falls prone."
    fight = stage("xAy", A=creature(card("Whirl", "Standard", f"Effect: {effect}"), d20=[2, 15]))
    fight.use("A", "Whirl")
    assert ["prone" in fight[name].conditions for name in "xy"] == [False, True]


def test_a_sure_hit_rolls_no_die():
    effect = "Effect: You hit automatically and deal 7 damage."
    dart = card("Dart", "Standard", "Range: Ranged 5 ♦ Target: One creature", effect)
    fight = stage("A..x", A=creature(dart, d20=[1]))
    fight.use("A", "Dart", "x")
    assert fight["x"].lost == 7


def test_maximum_damage_shows_each_dies_highest_face():
    focus = card("Focus", "Minor", "Effect: Your next attack deals maximum damage.")
    fight = stage("Ax", A=creature(focus, attack("2d10 + 1 damage."), d20=[15]))
    fight.use("A", "Focus")
    fight.use("A", "Strike", "x")
    assert fight["x"].lost == 21
    fight.end_turn(2)
    fight.use("A", "Strike", "x")
    assert fight["x"].lost == 21 + 11


@pytest.mark.parametrize(("temporary", "lost"), [(0, 4), (2, 7)])
def test_a_card_can_ask_for_temporary_hit_points(temporary, lost):
    hit = "4 damage. If you have temporary hit points, the target takes 3 extra damage."
    fight = stage("Ax", A=creature(attack(hit), d20=[15]))
    if temporary:
        fight.apply("A", f"The target gains {temporary} temporary hit points.")
    fight.use("A", "Strike", "x")
    assert fight["x"].lost == lost


@pytest.mark.parametrize(("drawing", "lost"), [("Ax.y", (0, 0)), ("A..xy", (3, 0))])
def test_a_zone_reaches_those_next_to_it(drawing, lost):
    effect = (
        "The burst creates a zone until the end of the encounter. Any enemy that starts its turn"
        " adjacent to the zone takes 3 damage."
    )
    size = 1 if drawing.startswith("Ax") else 2
    ring = card("Ring", "Standard", f"Range: Close burst {size}", f"Effect: {effect}")
    fight = stage(drawing, A=creature(ring))
    fight.use("A", "Ring")
    fight.end_turn(3)
    assert (fight["x"].lost, fight["y"].lost) == lost


def test_an_interrupt_can_refuse_forced_movement():
    root = triggered("Root", "Immediate Interrupt", "You are pushed.", "You are not moved.")
    shove = attack("1 damage, and you push the target 2 squares.")
    fight = stage("Ax...", A=creature(shove, d20=[15]), x=creature(root))
    fight.use("A", "Strike", "x")
    fight.use("x", "Root")
    assert (fight["x"].at, fight["x"].lost) == ("b1", 1)
