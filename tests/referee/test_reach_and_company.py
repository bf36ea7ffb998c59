"""A range that a modifier lengthens, and a power whose user is always among its targets."""

from tests.staging import attack, card, creature, stage


def test_a_modifier_adds_to_a_range_and_it_is_still_a_limit():
    shot = attack("3 damage.", reach="Ranged 2 + Strength modifier")
    fight = stage("A.....xy", A=creature(shot, abilities={"str": 18}))
    fight.refuses("A", "Strike", "y")
    fight.use("A", "Strike", "x")
    assert fight["x"].lost == 3


def test_you_and_one_ally_always_takes_in_the_user_and_no_second_ally():
    lines = ("Range: Close burst 5", "Target: You and one ally in the burst")
    share = card("Share", "Minor", *lines, "Effect: Each target gains 5 temporary hit points.")
    fight = stage("ABC.x", A=creature(share))
    fight.refuses("A", "Share", ["B", "C"])
    fight.use("A", "Share", "B")
    assert [fight[name].temp_hp for name in "ABC"] == [5, 5, 0]
