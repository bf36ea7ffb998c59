"""Effects that hold of whoever passes a test, for as long as they are on someone else."""

import pytest

from tests.staging import attack, card, creature, stage


def test_any_enemy_adjacent_means_whoever_is_there_at_the_time():
    text = "Until the end of your next turn, any enemy adjacent to you takes a -2 penalty to AC."
    fight = stage("Ax.y. .....", A=creature(card("Loom", "Minor", f"Effect: {text}")))
    before = fight["y"].ac
    fight.use("A", "Loom")
    assert (fight["x"].ac, fight["y"].ac) == (before - 2, before)
    fight.use("A", "Walk", move="e1")
    assert (fight["x"].ac, fight["y"].ac) == (before, before - 2)


@pytest.mark.parametrize(("save", "bonus"), [(9, 2), (10, 0)])
@pytest.mark.parametrize(("subject", "who"), [("Your allies", "B"), ("You", "A")])
def test_the_target_saves_against_a_bonus_that_others_have_against_it(subject, who, save, bonus):
    opening = attack(f"{subject} gain a +2 bonus to attack rolls against the target (save ends).")
    jab = attack("1 damage.", name="Jab")
    fight = stage("AxB", A=creature(opening, jab), x=creature(d20=[save]), B=creature(jab))
    fight.use("A", "Strike", "x")
    plain = fight.totals[0]
    fight.end_turn(3 if who == "A" else 4)
    fight.use(who, "Jab", "x")
    assert fight.totals[-1] == plain + bonus


def test_damage_for_moving_is_taken_once_for_each_move_of_any_kind():
    thorns = attack("Whenever the target moves or shifts, it takes 10 damage (save ends).")
    fight = stage("Ax....", A=creature(thorns))
    fight.use("A", "Strike", "x")
    fight.end_turn()
    fight.use("x", "Shift", move="c1")
    assert fight["x"].lost == 10
    fight.use("x", "Walk", move="f1")
    assert fight["x"].lost == 20
