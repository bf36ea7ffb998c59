"""The GM's word, text left to the GM, undo, and fights with no map or sheet."""

import pytest

from bloodied.model.errors import Refused
from bloodied.referee import answers
from tests.staging import (
    MELEE,
    OPPORTUNITY,
    attack,
    creature,
    stage,
)

ODD = "The target forgets the name of its mother."


def test_text_that_does_not_compile_is_put_to_the_gm_and_the_rest_still_runs():
    fight = stage("Ax", A=creature(attack(f"5 damage. {ODD}")), manual=True)
    fight.referee.answer(answers.Use("A", "Strike", ("x",)))
    assert fight.referee.decision.text == ODD
    fight.rule(answers.SetHitPoints("x", 30))
    fight.referee.answer(answers.Pass())
    assert fight["x"].hp == 30


def test_the_gm_can_move_heal_cure_and_restore():
    fight = stage("Ax..", A=creature(conditions=["dazed"]), x=creature(hp=8))
    fight.use("A", MELEE, "x")
    for ruling in (
        answers.SetHitPoints("x", 3),
        answers.Place("x", 3),
        answers.Lift("A", "dazed"),
        answers.Restore("A", "standard"),
        answers.FixRoll("A", 20, 1),
    ):
        fight.rule(ruling)
    fight.use("A", "Charge", "x")
    assert (fight.totals, fight["x"].hp, fight["A"].at) == ([17, 9], 3, "c1")


def test_the_gm_can_allow_an_illegal_action():
    fight = stage("A..x")
    fight.use("x", MELEE, "A", overruled=True)
    assert fight["A"].lost == 8


def test_a_creature_moved_by_the_gm_does_not_take_the_way_it_was_being_asked_for():
    fight = stage("A....x")
    fight.referee.answer(answers.Use("A", "Walk"))
    fight.rule(answers.Place("A", 3))
    fight.referee.answer(answers.Go(to=1))
    assert fight["A"].at == "d1"


def test_nothing_is_done_once_the_gm_ends_the_fight():
    fight = stage("Ax")
    fight.rule(answers.EndFight())
    assert fight.refuses("A", "Talk").rule == "over"


def test_a_player_can_roll_real_dice():
    fight = stage("Ax")
    fight.rule(answers.OwnDice("A"))
    fight.referee.answer(answers.Use("A", MELEE, ("x",)))
    with pytest.raises(Refused, match="1 to 20"):
        fight.referee.answer(answers.Rolled(21))
    for face in (12, 7):
        fight.referee.answer(answers.Rolled(face))
    assert (fight.totals, fight["x"].lost) == ([19], 11)


def test_undo_does_not_give_a_second_roll():
    fight = stage("Ax", A=creature(d20=[3, 18]))
    for _ in range(2):
        fight.referee.answer(answers.Use("A", MELEE, ("x",)))
        assert fight.totals == [10]
        fight.referee.undo()
    with pytest.raises(Refused, match="nothing to undo"):
        fight.referee.undo()


def test_a_refusal_suggests_the_nearest_name():
    assert "Did you mean Charge?" in stage("Ax").refuses("A", "Chrage", "x").reason


def test_with_no_map_the_attacker_says_what_applies():
    fight = stage("Ax", mapped=False)
    fight.use("A", MELEE, "x", applies=("flanking", "superior cover"))
    assert fight.totals == [14]


def test_with_no_map_the_mover_says_who_is_provoked():
    fight = stage("Axy", mapped=False)
    fight.use("A", "Walk", provokes=("y",))
    fight.use("y", OPPORTUNITY)
    fight.use("A", "Walk", provokes=())
    fight.refuses("x", OPPORTUNITY)
    assert (fight["A"].lost, fight["A"].slots, fight["A"].at) == (8, (0, 0, 1), None)


def test_with_no_map_an_areas_targets_are_named():
    burst = attack("5 damage.", reach="Close burst 1", target="Each enemy in the burst")
    fight = stage("Axyz", A=creature(burst), mapped=False)
    fight.use("A", "Strike", "zx")
    assert [fight[name].lost for name in "xyz"] == [5, 0, 5]


def test_a_hero_on_paper_gives_its_totals():
    fight = stage("Ax", A=creature(paper=True, level=6))
    for answer in (answers.Use("A", MELEE, ("x",)), answers.Rolled(21), answers.Rolled(13)):
        fight.referee.answer(answer)
    assert (fight.totals, fight["x"].lost, fight["A"].slots) == ([21], 13, (0, 1, 1))
