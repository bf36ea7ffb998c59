"""A power at a glance, and an effect as a chip."""

import pytest

from tests.staging import MELEE, attack, creature, trait


@pytest.mark.parametrize(
    ("hit", "damage", "effect"),
    [
        ("1[W] + Strength modifier damage.", "1d8+4", ""),
        ("7 damage.", "7", ""),
        ("2d6 - 1 fire damage, and the target is slowed.", "2d6-1 fire", "The target is slowed."),
        ("2[W] damage. You push the target 1 square.", "2d8", "You push the target 1 square."),
        ("3 damage and ongoing 5 damage (save ends).", "3", "Ongoing 5 damage (save ends)."),
        ("Ongoing 5 damage (save ends).", "", "Ongoing 5 damage (save ends)."),
        (
            "The target falls prone, and takes 4 damage.",
            "4",
            "The target falls prone, and takes 4 damage.",
        ),
        (
            "The target is knocked prone and takes 4 damage, and you shift 1 square.",
            "4",
            "The target is knocked prone and takes 4 damage, and you shift 1 square.",
        ),
    ],
)
def test_a_card_and_the_attack_list_agree_on_damage_effect_and_chance(table, hit, damage, effect):
    gm = table.begin("Ax", A=creature(attack(hit)))
    card, option = gm.card("Strike"), gm.say("look", who="A", target="x")["options"][0]
    assert (card["prospect"]["damage"], card["effect"]) == (damage, effect)
    assert (option["caught"], option["effect"]) == ([card["prospect"]], effect)


def test_the_damage_shown_is_what_is_rolled_with_every_bonus(table):
    gm = table.begin("Ax", A=creature(trait("You gain a +3 bonus to damage rolls.")))
    assert gm.card(MELEE)["prospect"]["damage"] == "1d8+7"
    gm.use("A", MELEE, "x")
    assert gm.creature("x")["damage"] == 4 + 7


def test_a_card_is_weighed_against_the_nearest_enemy_and_keeps_its_defense_from_a_player(table):
    gm = table.begin("x...Ay", y=creature(ac=25))
    exact, guess = (seat.card(MELEE)["prospect"] for seat in (gm, table.player("A")))
    assert (exact["name"], exact["roll"]["chance"]) == ("y", 15)
    assert (guess["roll"]["defense"], guess["roll"]["chance"]) == (None, 65)


@pytest.mark.parametrize(
    ("words", "label"),
    [
        ("dazed (save ends)", "dazed"),
        ("slowed and takes ongoing 5 fire damage (save ends both)", "slowed, ongoing 5 fire"),
        ("a -2 penalty to all defenses (save ends)", "-2 defenses"),
        ("a +1 bonus to AC until the end of the encounter", "+1 AC"),
        ("grants combat advantage (save ends)", "granting combat advantage"),
        ("The target becomes your quarry.", "A's quarry"),
        ("marked until the end of your next turn", "marked by A"),
    ],
)
def test_an_effect_has_a_short_label(table, words, label):
    gm = table.begin("Ax")
    gm.play("affect", who=["x"], words=words, source="A")
    assert [effect["label"] for effect in gm.creature("x")["effects"]] == [label]


def test_a_charge_shows_the_damage_and_the_chance_of_the_attack_that_ends_it(table):
    gm = table.begin("A...x")
    options = gm.say("look", who="A", target="x")["options"]
    (charge,) = next(x["caught"] for x in options if x["use"]["power"] == "Charge")
    assert (charge["damage"], charge["roll"]["chance"]) == ("1d8+4", 65 + 5)


@pytest.mark.parametrize(
    ("row", "usable"), [("Ax", False), ("xA..y", True), (f"A{'.' * 9}x", False)]
)
def test_a_charge_can_be_used_if_any_enemy_is_at_the_right_distance(table, row, usable):
    assert table.begin(row).card("Charge")["usable"] == usable


def test_with_no_map_a_chance_counts_no_bonus_that_hangs_on_where_others_stand(table):
    pack = trait("You gain a +1 bonus to attack rolls for each ally adjacent to the target.")
    gm = table.begin("ABCx", mapped=False, A=creature(pack))
    assert gm.card(MELEE)["prospect"]["roll"]["chance"] == 65
