from dataclasses import replace

import pytest

from bloodied.model.errors import Refused
from bloodied.referee import answers as a
from bloodied.referee.decisions import Roll
from bloodied.referee.events import Checked
from tests.staging import MELEE, attack, creature, encounter_of, stage


def newcomer(**changes):
    return replace(encounter_of("y").entrants[0], **changes)


def test_a_creature_that_joins_acts_when_its_initiative_comes():
    fight = stage(".Ax")
    fight.rule(a.Join(newcomer(initiative=30)))
    assert fight.state["order"] == ["A", "y", "x"]
    fight.end_turn()
    fight.use("y", MELEE, "A")
    assert (len(fight.totals), fight.state["turn"]) == (1, "y")


@pytest.mark.parametrize(("drawing", "reason"), [("#Ax", "no room"), (".Ay", "already has")])
def test_a_creature_cannot_join_in_a_wall_or_under_a_name_in_use(drawing, reason):
    fight = stage(drawing)
    before = fight.state
    with pytest.raises(Refused, match=reason):
        fight.rule(a.Join(newcomer()))
    assert fight.state == before


def test_removing_the_active_creature_passes_play_on_and_ends_its_marks():
    fight = stage("AxB")
    fight.apply("x", "The target is marked until the end of your next turn.")
    fight.rule(a.Remove("A"))
    assert (fight.state["turn"], fight["x"].conditions) == ("B", [])


def test_a_new_initiative_moves_a_creature_in_the_order():
    fight = stage("AxB")
    fight.rule(a.SetInitiative("B", 1))
    assert fight.state["order"] == ["A", "x", "B"]


def test_a_boost_holds_for_one_power():
    fight = stage("Ax")
    fight.rule(a.Boost("A", attack=2, damage=3))
    fight.use("A", MELEE, "x")
    fight.rule(a.Restore("A", "standard"))
    fight.use("A", MELEE, "x")
    assert (fight.totals, fight["x"].lost) == ([19, 17], 11 + 8)


def test_a_check_that_the_gm_calls_for_takes_no_action():
    fight = stage("Ax")
    fight.rule(a.Check("x", "Athletics", 15))
    assert [(x.who, x.total, x.success) for x in fight.told(Checked)] == [("x", 14, False)]
    assert fight["A"].slots == (1, 1, 1)


def test_a_total_stands_for_all_the_dice_of_a_damage_roll():
    hit = "2d6 + 4 damage. If you are not bloodied, the target takes 1d8 extra damage."
    referee = stage("Ax", A=creature(attack(hit))).referee
    for answer in (a.OwnDice("A"), a.Use("A", "Strike", ("x",))):
        referee.answer(answer)
    assert referee.decision.faces_for(22) == [15]
    referee.answer(a.Rolled(15))
    roll = referee.decision
    assert isinstance(roll, Roll)
    assert (roll.dice, roll.bonus) == ((6, 6, 8), 4)
    with pytest.raises(Refused, match="7 to 24"):
        roll.faces_for(25)
    for face in roll.faces_for(23):
        referee.answer(a.Rolled(face))
    assert referee.fight["x"].hp == 40 - 23
