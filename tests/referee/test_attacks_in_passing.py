"""Attacks made in the middle of a move: on whom, and by which way."""

from bloodied.referee.events import Attacked, Moved
from tests.staging import OPPORTUNITY, card, creature, stage


def sweep(attacks, *, safe=False):
    spared = " without provoking opportunity attacks from the target" if safe else ""
    effect = f"You move up to your speed and make {attacks} at any point during the move{spared}."
    return creature(card("Sweep", "Standard", f"Effect: {effect}"))


ONE, TWO, THREE = "a melee basic attack", "two melee basic attacks", "three melee basic attacks"
LANE = "..x..y. A...... ......."
DOWN_THE_LANE = "b2 c2 d2 e2 f2 g2"


def struck(fight):
    return "".join(event.target for event in fight.told(Attacked) if event.who == "A")


def test_two_attacks_go_to_two_targets_as_each_comes_into_reach():
    fight = stage(LANE, A=sweep(TWO))
    fight.use("A", "Sweep", "yx", move=DOWN_THE_LANE)
    assert (struck(fight), fight["x"].lost, fight["y"].lost) == ("xy", 8, 8)


def test_one_target_takes_every_attack():
    fight = stage(LANE, A=sweep(TWO))
    fight.use("A", "Sweep", "y", move=DOWN_THE_LANE)
    assert struck(fight) == "yy"


def test_the_last_target_named_takes_the_attacks_that_are_left():
    fight = stage(LANE, A=sweep(THREE))
    fight.use("A", "Sweep", "xy", move=DOWN_THE_LANE)
    assert struck(fight) == "xyy"


def test_a_target_named_once_for_each_attack_takes_just_those():
    fight = stage(LANE, A=sweep(THREE))
    fight.use("A", "Sweep", "xxy", move=DOWN_THE_LANE)
    assert struck(fight) == "xxy"


def test_a_target_that_is_never_in_reach_costs_only_its_own_attack():
    fight = stage(LANE, A=sweep(TWO))
    fight.use("A", "Sweep", "xy", move="b2 c2")
    assert (struck(fight), fight.facts) == ("x", ["out of reach"])


def test_a_mover_that_is_dropped_on_the_way_makes_no_more_attacks():
    fight = stage(LANE, A=sweep(TWO) | {"current_hp": 5})
    fight.use("A", "Sweep", "xy", move=DOWN_THE_LANE)
    fight.use("x", OPPORTUNITY)
    assert (struck(fight), fight["A"].status) == ("x", "dying")


def test_no_target_of_a_sparing_move_is_provoked():
    fight = stage(LANE, A=sweep(TWO, safe=True))
    fight.use("A", "Sweep", "xy", move=DOWN_THE_LANE)
    fight.refuses("y", OPPORTUNITY)
    assert fight["A"].lost == 0


def test_with_no_map_each_target_is_attacked():
    fight = stage("Axy", A=sweep(TWO), mapped=False)
    fight.use("A", "Sweep", "xy")
    assert struck(fight) == "xy"


def path(fight):
    name = fight.referee.fight.map.board.name
    return [name(square) for event in fight.told(Moved) for square in event.path]


FIELD = "...x... ....... ....... A...... ......."


def test_given_only_its_end_a_move_goes_by_its_target_if_that_is_no_longer():
    fight = stage(FIELD, A=sweep(ONE, safe=True))
    fight.use("A", "Sweep", "x", move="g4")
    assert (struck(fight), len(path(fight)), fight["A"].at) == ("x", 6, "g4")


def test_given_only_its_end_a_move_goes_by_both_of_its_targets():
    fight = stage("..x.... ....... A...... ....... .....y.", A=sweep(TWO, safe=True))
    fight.use("A", "Sweep", "xy", move="g2")
    assert struck(fight) == "xy"


def test_a_move_takes_no_longer_way_than_it_was_told_for_a_target():
    fight = stage(FIELD, A=sweep(ONE))
    fight.use("A", "Sweep", "x", move="c4")
    assert (struck(fight), len(path(fight))) == ("", 2)
