import pytest

from bloodied.referee import answers, events
from tests.staging import MELEE, card, creature, stage


def turns(fight):
    return "".join(event.who for event in fight.told(events.TurnBegan))


def test_a_reinforcement_is_off_the_field_until_its_round_begins():
    aura = card("Chill", None, "Aura: 3", "Effect: Enemies in the aura are slowed.")
    fight = stage("Ay.x", y=creature(aura, arrives=2, conditions=["dazed"]))
    assert "yet to arrive" in fight.refuses("A", MELEE, "y").reason
    assert (fight["A"].conditions, fight["y"].conditions) == ([], [])
    fight.end_turn(4)
    assert (turns(fight), fight["y"].at) == ("AxAxy", "b1")
    assert (fight["A"].conditions, fight["y"].conditions) == (["slowed"], ["dazed"])


def test_it_takes_the_nearest_safe_square_if_its_own_is_taken():
    fight = stage("Ayo.x #.###", y=creature(arrives=2))
    fight.use("A", "Walk", move="b1")
    fight.end_turn(2)
    assert fight["y"].at in ("a1", "b2")


@pytest.mark.parametrize("mapped", [True, False])
def test_a_side_is_not_beaten_while_it_has_one_to_come(mapped):
    fight = stage("Ax.y", mapped=mapped, x=creature(hp=1), y=creature(arrives=3))
    fight.use("A", MELEE, "x")
    assert (fight.referee.fight.over, fight.state["winner"]) == (False, None)
    fight.end_turn(3)
    assert turns(fight) == "AAAy"


def test_a_side_that_has_won_does_not_wait_for_its_own():
    fight = stage("Ax.B", x=creature(hp=1), B=creature(arrives=3))
    fight.use("A", MELEE, "x")
    assert (fight.referee.fight.over, fight.state["winner"]) == (True, "heroes")


def test_rounds_pass_while_nobody_has_arrived():
    fight = stage("Ax", A=creature(arrives=3), x=creature(arrives=4))
    assert (fight.state["round"], fight.state["turn"]) == (3, "A")


def test_a_companion_comes_with_its_owner():
    fight = stage("A.xy", x=creature(arrives=2), y=creature(owner="x"))
    assert fight["y"].out == "yet to arrive"
    fight.end_turn()
    assert fight["y"].out is None


def test_the_gm_can_bring_one_in_early_or_call_it_off():
    fight = stage("A.xy", x=creature(arrives=5), y=creature(arrives=5))
    fight.rule(answers.Place("x", 1))
    fight.rule(answers.Remove("y"))
    assert (fight["x"].at, fight["x"].out, fight.referee.fight.awaited) == ("b1", None, [])
