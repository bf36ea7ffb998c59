from bloodied.narration.ending import outcome
from bloodied.narration.prompts import question
from bloodied.referee.answers import Use
from tests.staging import MELEE, attack, creature, stage


def test_a_fight_is_won_in_the_round_of_the_last_fall_though_the_winners_play_on():
    fight = stage("Ax", x=creature(hp=1))
    fight.end_turn(2)
    fight.use("A", MELEE, "x")
    fight.end_turn(3)
    assert (fight.state["round"], outcome(fight.referee.fight)) == (
        5,
        "Winner: heroes, in round 2.",
    )


def test_a_pull_with_no_limit_names_no_distance():
    hook = attack("You pull the target to a square adjacent to you.", reach="Ranged 5")
    referee = stage("A..x ....", A=creature(hook), manual=True).referee
    referee.answer(Use("A", "Strike", ("x",)))
    assert "pull x (any distance)?" in question(referee.fight, referee.decision)
