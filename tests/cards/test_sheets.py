"""A sheet's numbers beside a card's text: each counts once, and the GM is told what is done."""

from dataclasses import replace

import pytest

from bloodied.cards.compiler import compile_cards
from bloodied.model.citation import Citation
from bloodied.referee import Referee
from bloodied.referee.answers import Use
from bloodied.referee.events import D20Rolled, LeftToGM
from tests.cards.table import body_of, card_of, compiled
from tests.referee.test_passages import stops
from tests.staging import card, creature, encounter_of

SWORD = "With: Longsword: +7 vs. AC, 5 damage"
AIM = "Range: Melee 1 ♦ Target: One creature"


def used(*entries, d20=(15,), sheet=SWORD):
    """The damage that one use deals, what the GM is handed, and the attack rolls."""
    power = card("Strike", "Standard", AIM, *entries, sheet)
    referee = Referee(encounter_of("Ax", A=creature(power, d20=list(d20))))
    stops(referee, Use("A", "Strike", ("x",)))
    handed = [(x.power, x.text) for x in referee.events if isinstance(x, LeftToGM)]
    rolls = [x for x in referee.events if isinstance(x, D20Rolled) and x.purpose == "attack"]
    return 40 - referee.fight["x"].hp, handed, rolls


@pytest.mark.parametrize(("roll", "damage"), [(15, 5), (2, 2)])
def test_the_hit_and_miss_of_an_unread_attack_run_on_the_sheets_numbers(roll, damage):
    entries = "Attack: Gumption vs. AC", "Hit: 1[W] damage.", "Miss: Half damage."
    assert used(*entries, d20=[roll])[:2] == (damage, [])


def test_two_attacks_are_both_rolled_and_the_gm_is_told_so():
    line = "Gumption vs. AC, two attacks. Each is luckier at dusk."
    damage, handed, _ = used(f"Attack: {line}", "Hit: 1[W] damage per attack.", d20=[15, 15])
    assert (damage, handed) == (10, [("Strike, Attack (already rolled)", line)])


@pytest.mark.parametrize("further", [(), ("Secondary Attack: Pluck vs. Will", "Hit: It sulks.")])
def test_an_unread_hit_is_handed_over_only_after_a_hit_and_as_dealt(further):
    hit = "1[W] damage from the rustier blade."
    entries = "Attack: Gumption vs. AC", f"Hit: {hit}", *further
    damage, handed, _ = used(*entries)
    assert (damage, handed[0]) == (5, ("Strike, Hit (damage already dealt)", hit))
    assert hit not in [text for _, text in used(*entries, d20=[2])[1]]


def test_unread_damage_keeps_its_printed_type():
    power = compiled(f"Hit: 1d8 + boldest ability modifier cold damage. | {SWORD}")
    assert body_of(power).endswith("Hit: the target takes 5 cold damage.")


def test_damage_for_each_range_is_dealt_once():
    hit = "1[W] + Wisdom modifier damage (melee) or 2[W] + Charisma modifier damage (ranged)."
    assert used("Attack: +1 vs. AC", f"Hit: {hit}")[:2] == (5, [])
    assert "takes" not in body_of(compiled(f"Hit: {hit}"))


def test_a_bonus_in_the_attack_entry_is_in_the_sheets_already():
    line = "Attack: Wisdom vs. AC. You gain a +3 bonus to the attack roll."
    (roll,) = used(line, "Hit: 1[W] damage.")[2]
    assert sum(value for _, value in roll.terms) == 7


def test_an_enhancement_bonus_is_in_the_sheets_already():
    special = "Special: If your wand has an enhancement bonus, add it to the damage."
    assert used("Effect: 3 cold damage.", special, sheet="With: Wand: 4 damage")[:2] == (4, [])


def test_conditional_bonuses_are_named_for_what_gives_them_and_so_add_up():
    bonuses = [f"Conditional: +1 to attack rolls against enemies - {x}." for x in ("Grit", "Zeal")]
    (roll,) = used("Attack: +1 vs. AC", "Hit: 1[W] damage.", *bonuses)[2]
    assert [term for term in roll.terms if term[0]][-2:] == [("Grit", 1), ("Zeal", 1)]


def test_a_bonus_for_each_of_something_is_no_switch():
    power = compiled(f"Hit: 5 damage. | Conditional: +1 attack bonus per lit candle. | {SWORD}")
    assert "the GM is asked about the Conditional entry" in body_of(power)


def test_a_bows_numbers_are_not_for_melee_nor_a_swords_for_a_shot():
    bow = "With: Longbow: +9 vs. AC, 6 damage"
    cards = [
        card_of(f"Range: {reach} weapon | Hit: 1[W] damage. | {numbers}")
        for reach, numbers in [
            ("Melee or Ranged", f"{SWORD} | {bow}"),
            ("Melee", SWORD),
            ("Ranged", bow),
        ]
    ]
    either, *_ = compile_cards(cards)
    assert [way.option for way in either.ways] == ["melee longsword", "ranged longbow"]


def test_a_feature_that_describes_a_power_does_not_do_it_again():
    power = card_of("Trigger: An enemy hits you. | Effect: You shift 1 square.")
    told = card_of("Trait: Test: A gift of old. When an enemy hits you, you shift 1 square.")
    told = replace(told, citation=Citation("feature"))
    assert compile_cards([told])[0].states
    assert not compile_cards([told, power])[0].states


def test_the_sheets_damage_stands_for_the_unread_opening_and_not_for_what_follows():
    hit = "1[W] damage from the rustier blade. The target takes 2 cold damage."
    assert used("Attack: +1 vs. AC", f"Hit: {hit}")[0] == 5 + 2
