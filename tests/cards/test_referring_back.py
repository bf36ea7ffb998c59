"""Sentences and entries that change what is printed before them, and are no effect of their own."""

import pytest

from bloodied.model import effects as e
from bloodied.model.node import walk
from bloodied.referee import Referee
from bloodied.referee.answers import Use
from bloodied.referee.events import Used
from tests.cards.table import body_of, compiled
from tests.referee.test_passages import stops
from tests.staging import MELEE, card, creature, encounter_of, stage, triggered


def test_a_levels_extra_healing_replaces_the_first():
    power = compiled(
        "Effect: You spend a healing surge and regain 1d4 additional hit points."
        " | Level 5: 2d4 additional hit points. | Level 15: 3d4 additional hit points."
    )
    assert body_of(power) == (
        "Effect: you spend a healing surge, with 1d4 extra hit points"
        " (2d4 from level 5, 3d4 from level 15)."
    )


@pytest.mark.parametrize(
    ("plain", "higher"),
    [
        ("Effect: You shift 1 square. Friends who sing are mended.", "2d4 additional hit points."),
        ("Hit: 5 damage, and allies are emboldened.", "A +3 bonus to attack rolls."),
    ],
)
def test_a_level_that_replaces_nothing_known_goes_to_the_gm(plain, higher):
    power = compiled(f"{plain} | Level 12: {higher}")
    assert e.Manual(higher, "Level 12") in walk(power.effects)


def test_a_level_under_the_attack_does_not_change_the_hit():
    power = compiled(
        "Attack: Wisdom + 1 vs. AC | Level 12: The bonus increases to +3."
        " | Hit: You gain a +1 bonus to AC until the end of your next turn."
    )
    assert power.manual_text == ("The bonus increases to +3.",)


def test_a_level_may_say_that_it_adds():
    assert not compiled("Hit: 5 damage. | Level 12: The target also falls prone.").manual_text


def test_a_power_whose_burst_grows_with_level_is_logged_by_its_name_alone():
    burst = "Range: Close burst 2 (4 at 11th level) ♦ Target: Each ally in the burst"
    power = card("Cheer", "Minor", burst, "Effect: The target gains 3 temporary hit points.")
    referee = Referee(encounter_of("AB.x", A=creature(power)))
    stops(referee, Use("A", "Cheer"))
    assert [x.option for x in referee.events if isinstance(x, Used)] == [None]


@pytest.mark.parametrize(
    "text",
    [
        "The target is scorched whenever it lies. The damage equals 2 + your Wisdom modifier.",
        "You trade hats with the target. You can then shift 2 squares.",
        "The target is weakened. The weakness lasts until the cock crows.",
        "The target makes a saving throw. If the saving throw fails, it likes you.",
    ],
)
def test_sentences_that_need_each_other_go_to_the_gm_together(text):
    assert " ".join(compiled(f"Hit: {text}").manual_text) == text


def test_a_marks_duration_may_follow_the_rule_that_makes_it():
    power = compiled(
        "Trait: Whenever you hit an enemy, you mark it."
        " The mark lasts until the start of your next turn."
    )
    assert (power.manual_text, power.notes) == ((), ())
    assert body_of(power).endswith("is marked until the start of your next turn.")


def test_the_entries_that_a_hit_introduces_wait_for_a_hit():
    power = compiled("Hit: Flip a coin for one of these: | Heads: It sulks. | Tails: It sings.")
    (attack,) = power.effects
    assert [x.label for x in attack.hit] == ["", "Heads", "Tails"]


def test_a_bonus_to_a_roll_that_only_the_gm_can_find_goes_to_the_gm():
    effect = "The triggering ally gains a +3 bonus to the attack roll."
    assert not compiled(f"Trigger: An ally makes an attack. | Effect: {effect}").manual_text
    assert effect in compiled(f"Trigger: An ally sings. | Effect: {effect}").manual_text


@pytest.mark.parametrize(("action", "lost"), [("Reaction", 4), ("Interrupt", 0)])
def test_only_an_interrupt_gets_away_from_the_hit_that_it_halves(action, lost):
    effect = "You take half damage from the attack and teleport 3 squares."
    slip = triggered("Slip", f"Immediate {action}", "You are hit by an attack", effect)
    fight = stage("Ax...", A=creature(slip), first="x")
    fight.use("x", MELEE, "A")
    fight.use("A", "Slip", move="d1")
    fight.end_turn()
    assert (fight["A"].lost, fight["A"].at) == (lost, "d1")
