"""Powers with several attacks: two weapons, further attacks, and the attacks that one lists."""

import pytest

from bloodied.cards.compiler import compile_card
from bloodied.cards.reading import reads_as
from bloodied.model.citation import Citation
from bloodied.model.errors import Refused
from bloodied.model.power import Card, Line
from bloodied.referee import Referee, events
from bloodied.tactics import BOTS, play_out
from tests.staging import MELEE, attack, card, creature, encounter_of, stage

PAIR = card(
    "Pair",
    "Standard",
    "Range: Melee or Ranged weapon ♦ Target: One or two creatures",
    "Attack: Strength vs. AC (melee; main weapon and off-hand weapon) or Dexterity vs. AC (ranged),"
    " two attacks",
    "Hit: 1[W] + Strength modifier damage (melee) or 1[W] + Dexterity modifier damage (ranged).",
)


@pytest.mark.parametrize(("targets", "lost"), [("x", (14, 0)), ("xy", (8, 6))])
def test_two_attacks_fall_on_one_target_or_two_and_the_second_is_the_off_hands(targets, lost):
    fight = stage("xAy", A=creature(PAIR, holding=["longsword", "dagger"]))
    fight.use("A", "Pair", targets)
    assert (fight["x"].lost, fight["y"].lost) == lost


def test_both_shots_use_the_bow_and_the_other_ability():
    fight = stage("A..x", A=creature(PAIR, holding=["longbow"]))
    fight.use("A", "Pair", "x")
    assert fight["x"].lost == 2 * (5 + 3)


def test_each_hand_has_its_own_damage():
    lines = (
        "Range: Melee weapon ♦ Target: One creature",
        "Attack: Strength vs. AC (main weapon and off-hand weapon), two attacks",
        "Hit: 3[W] damage (main weapon) and 1[W] damage (off-hand weapon).",
    )
    fight = stage(
        "Ax", A=creature(card("Pair", "Standard", *lines), holding=["longsword", "dagger"])
    )
    fight.use("A", "Pair", "x")
    assert fight["x"].lost == 3 * 4 + 2


def test_a_bonus_to_the_roll_is_asked_of_each_target_and_spares_the_further_attack():
    lines = (
        "Range: Melee 1 ♦ Target: One creature",
        "Attack: +7 vs. AC. If the target is bloodied, you gain a +3 bonus to the attack roll.",
        "Hit: 1 damage. Make a secondary attack against the target.",
        "Secondary Attack: +7 vs. AC",
        "Hit: 1 damage.",
    )
    fight = stage("Ax", A=creature(card("Jab", "Minor", *lines)), x=creature(hp=4))
    fight.use("A", "Jab", "x")
    fight.use("A", "Jab", "x")
    assert fight.totals == [17, 17, 20, 17]


def test_a_further_burst_is_centred_on_the_first_target():
    lines = (
        "Secondary Target: Each enemy in the burst other than the primary target",
        "Secondary Attack: +7 vs. AC",
        "Hit: 3 damage.",
    )
    hit = (
        "1 damage. Make a secondary attack that is an area burst 1 centered on the primary target."
    )
    fight = stage("zA..xy", A=creature(attack(hit, *lines, reach="Ranged 5")))
    fight.use("A", "Strike", "x")
    assert [fight[name].lost for name in "xyz"] == [1, 3, 0]


def test_no_target_is_attacked_more_than_twice_where_the_card_says_so():
    effect = "Effect: You use Strike three times, at most twice against any one target."
    fight = stage("xAy", A=creature(attack("1 damage."), card("Frenzy", "Standard", effect)))
    fight.use("A", "Frenzy")
    assert sorted(fight[name].lost for name in "xy") == [1, 2]


def test_an_unread_range_is_not_any_distance():
    fight = stage("A..x", manual=True, A=creature(attack("1 damage.", reach="A stone's throw")))
    with pytest.raises(Refused):
        fight.use("A", "Strike", "x")


def test_an_attack_is_rolled_though_a_remark_on_it_is_unread():
    lines = ("Range: Melee 1", "Attack: +7 vs. AC. Hum a tune while you roll.", "Hit: 4 damage.")
    fight = stage("Ax", manual=True, A=creature(card("Hum", "Standard", *lines)))
    fight.use("A", "Hum", "x")
    assert fight["x"].lost == 4


@pytest.mark.parametrize(
    "such", ["granting it combat advantage", "that it has combat advantage against"]
)
def test_an_auras_extra_damage_asks_about_the_ally_that_attacks(such):
    effect = f"Each ally in the aura deals 5 extra damage to enemies {such}."
    banner = card("Banner", None, "Aura: 5", f"Effect: {effect}")
    fight = stage("AxB .C. .y.", C=creature(banner))
    fight.use("A", MELEE, "x")
    assert fight["x"].lost == 8 + 5


def beams(effect):
    """A power that lists two attacks, which deal 1 and 10."""
    parts = [
        card(name, "Standard", "Part Of: Beams", "Range: Ranged 5", "Attack: +7 vs. AC", hit)
        for name, hit in (("Hot Beam", "Hit: 10 damage."), ("Dim Beam", "Hit: 1 damage."))
    ]
    whole = card("Beams", "Standard", f"Effect: {effect}", "Part: Dim Beam", "Part: Hot Beam")
    return creature(whole, *parts)


def test_a_listed_attack_is_not_used_alone():
    fight = stage("A.x", A=beams("You use one of the following beams."))
    with pytest.raises(Refused, match="only as a part of Beams"):
        fight.use("A", "Hot Beam", "x")


def test_two_different_listed_attacks_go_to_two_targets_and_provoke_nobody():
    effect = "You use two different beams. Each beam must target a different creature."
    fight = stage("xAy", A=beams(f"{effect} Using beams does not provoke opportunity attacks."))
    fight.use("A", "Beams")
    assert sorted(fight[name].lost for name in "xy") == [1, 10]
    assert fight["A"].lost == 0


def test_a_die_picks_a_random_listed_attack():
    fight = stage("A.x", A=beams("You use one random beam."))
    fight.use("A", "Beams")
    assert fight["x"].lost in (1, 10)


def flask(level, *higher):
    lines = (
        Line("Action", "Minor"),
        Line(
            "Effect",
            "You gain resist 5 fire until the end of your next turn and regain 3 hit points.",
        ),
        *(Line(f"Item Level {n}", text) for n, text in higher),
    )
    return compile_card(Card("Flask Power", lines, citation=Citation(level=level)))


def test_an_items_higher_level_gives_its_own_numbers():
    power = flask(14, (12, "Resist 10 fire and 6 hit points."), (22, "Resist 15 fire."))
    assert not power.manual_text
    assert "resistance 10" in reads_as(power)
    assert "6 hit points" in reads_as(power)


def test_an_item_of_unknown_level_has_a_way_for_each_version():
    power = flask(None, (12, "Resist 10."), (22, "Resist 15."))
    assert [way.option for way in power.ways] == [None, "level 12", "level 22"]


def test_a_higher_level_that_says_more_than_numbers_goes_to_the_gm():
    assert flask(12, (12, "Resist 10 cold.")).manual_text == ("Resist 10 cold.",)


def test_a_bot_uses_the_listed_attacks():
    archer = beams("You use two of the following beams.") | {"holding": []}
    referee = Referee(encounter_of("A...x", A=archer, x=creature(speed=0)))
    play_out(referee, {"heroes": BOTS["tactical"](), "monsters": BOTS["tactical"]()}, 2)
    assert any("Beam" in x.cause for x in referee.events if isinstance(x, events.Damaged))


def test_a_coating_strikes_once_with_the_next_hit():
    effect = (
        "Effect: Apply this oil to your weapon or one piece of ammunition. Make a secondary attack"
        " against the next creature you hit with the coated weapon or ammunition: +7 vs. AC; on a"
        " hit, the target takes 3 damage."
    )
    fight = stage("Ax", A=creature(card("Oil", "Minor", effect)))
    fight.use("A", "Oil")
    fight.use("A", MELEE, "x")
    fight.end_turn(2)
    fight.use("A", MELEE, "x")
    assert fight["x"].lost == 8 + 3 + 8


def test_a_printed_critical_total_has_its_dice_rolled():
    strike = attack("2d6 + 1 damage, or 1d10 + 13 damage on a critical hit.")
    fight = stage("Ax", A=creature(strike, d20=[20]))
    fight.use("A", "Strike", "x")
    assert fight["x"].lost == 5 + 13
