"""Walking, running, charging, standing and forced movement."""

import pytest

from bloodied.referee import answers, events
from tests.staging import (
    ACTION_POINT,
    MELEE,
    OPPORTUNITY,
    RULESETS,
    attack,
    card,
    creature,
    stage,
)

BASIC = "Special: You can use this power as a melee basic attack."
BLINK = card("Blink", "Move", "Effect: You teleport 3 squares.")


def forced(drawing, hit, to=None, **details):
    """Where x ends when A hits it."""
    fight = stage(drawing, A=creature(attack(hit, reach="Melee 5")), **details)
    fight.use("A", "Strike", "x", force={"x": to} if to else {})
    return fight["x"]


def test_a_diagonal_costs_1():
    fight = stage("A.. ... x..", A=creature(speed=2))
    fight.use("A", "Walk", move="b2 c3")
    assert fight["A"].at == "c3"


def test_a_diagonal_cannot_cut_a_walls_corner():
    assert "corner" in stage("A#x ...").refuses("A", "Walk", move="b2 c2").reason


def test_a_path_names_every_square():
    assert "every square" in stage("A....x").refuses("A", "Walk", move="b1 d1").reason


def test_a_path_may_cross_itself():
    fight = stage("A..x")
    fight.use("A", "Walk", move="b1 c1 b1 a1 b1")
    fight.use("x", OPPORTUNITY)
    assert fight["A"].at == "b1"


def test_difficult_terrain_costs_1_more():
    fight = stage("A~~...x")
    fight.refuses("A", "Shift", move="b1")
    fight.refuses("A", "Walk", move="f1")
    fight.use("A", "Walk", move="e1")


@pytest.mark.parametrize(
    ("other", "passes", "stops"),
    [
        ({"side": "heroes"}, True, False),
        ({"side": "heroes", "conditions": ["prone"]}, True, True),
        ({}, False, False),
        ({"conditions": ["prone"]}, False, False),
        ({"conditions": ["helpless"]}, True, True),
        ({"size": "tiny"}, True, False),
        ({"current_hp": 0}, True, True),
    ],
)
def test_whom_one_can_pass_and_with_whom_one_can_share_a_square(other, passes, stops):
    for square, allowed in (("c1", passes), ("b1", stops)):
        fight = stage("Ax.y", x=creature(**other))
        (fight.use if allowed else fight.refuses)("A", "Walk", move=square)


def test_a_large_creature_fills_four_squares_and_needs_room_for_them():
    fight = stage("x..#A .....", x=creature(size="large"), first="x")
    fight.refuses("x", "Walk", move="c1")
    fight.use("x", "Walk", move="b1")
    fight.end_turn()
    fight.use("A", "Walk", move="d2")
    fight.use("A", MELEE, "x")


def test_a_large_creature_squeezes_through_a_gap_at_a_price():
    fight = stage("x.##.. .....A", x=creature(size="large"), first="x")
    fight.use("x", "Squeeze", move="c2")
    assert fight["x"].conditions == ["squeezing"]


@pytest.mark.parametrize(
    ("action", "provokes"), [("Walk", True), ("Run", True), ("Shift", False), ("Blink", False)]
)
def test_walking_away_provokes_and_shifting_and_teleporting_do_not(action, provokes):
    fight = stage(".Ax", A=creature(BLINK))
    fight.use("A", action, move="a1")
    (fight.use if provokes else fight.refuses)("x", OPPORTUNITY)


def test_an_opportunity_attack_comes_before_the_step():
    fight = stage(".Ax", A=creature(current_hp=5))
    fight.use("A", "Walk", move="a1")
    fight.use("x", OPPORTUNITY)
    assert (fight["A"].at, fight["A"].status) == ("b1", "dying")


@pytest.mark.parametrize(("drawing", "end"), [("A...... x......", "c1"), ("A...... ....x..", "d1")])
def test_a_mover_slowed_on_the_way_counts_the_squares_already_moved(drawing, end):
    fight = stage(drawing, x=creature(attack("The target is slowed (save ends).", BASIC)))
    fight.use("A", "Walk", move="b1 c1 d1 e1 f1 g1")
    fight.use("x", OPPORTUNITY)
    assert fight["A"].at == end


def test_one_stopped_in_an_allys_square_goes_back_to_its_last_free_one():
    fight = stage(
        "A.B.. ...x.", x=creature(attack("The target is immobilized (save ends).", BASIC))
    )
    fight.use("A", "Walk", move="b1 c1 d1 e1")
    fight.use("x", OPPORTUNITY)
    assert fight["A"].at == "b1"


def test_slowed_sets_speed_to_2_and_a_run_adds_to_that():
    fight = stage("A.......x", A=creature(conditions=["slowed"]))
    fight.refuses("A", "Walk", move="d1")
    fight.refuses("A", "Dash", move="f1")
    fight.use("A", "Dash", move="e1")


@pytest.mark.parametrize("condition", ["immobilized", "prone"])
def test_the_immobilized_and_the_prone_can_teleport_but_not_walk_shift_or_charge(condition):
    fight = stage("A...x", A=creature(BLINK, conditions=[condition]))
    for action in ("Walk", "Run", "Shift"):
        fight.refuses("A", action, move="b1")
    fight.refuses("A", "Charge", "x")
    fight.use("A", "Blink", move="c1")
    assert fight["A"].conditions == [condition]


def test_a_teleport_passes_creatures_and_needs_a_free_square_in_sight():
    fight = stage("Ax. ### ...", A=creature(BLINK))
    fight.refuses("A", "Blink", move="b1")
    fight.refuses("A", "Blink", move="a3")
    fight.use("A", "Blink", move="c1")


def test_crawling_is_half_speed_for_the_prone_and_provokes():
    fight = stage("xA....", A=creature(conditions=["prone"]))
    fight.refuses("A", "Crawl", move="f1")
    fight.use("A", "Crawl", move="e1")
    fight.use("x", OPPORTUNITY)
    fight.use("A", "Stand Up")
    assert fight["A"].conditions == []


def test_standing_in_a_shared_square_takes_a_shift_to_a_free_one():
    fight = stage(".Bx", A=creature(at="b1", conditions=["prone"]))
    fight.use("A", "Stand Up")
    assert (fight["A"].at, fight["A"].conditions) == ("a1", [])
    stage("#Bx", A=creature(at="b1", conditions=["prone"])).refuses("A", "Stand Up")


def test_a_runner_grants_combat_advantage_from_its_first_step():
    fight = stage("xA........")
    fight.use("A", "Run", move="j1")
    fight.use("x", OPPORTUNITY)
    assert fight.totals == [19]


@pytest.mark.parametrize(
    ("rules", "totals"), [("4e", [12, 17]), ("edge", [10, 10]), ("orcus", [12, 12])]
)
def test_a_run_hinders_attacks_as_the_ruleset_says(rules, totals):
    fight = stage("A.x", A=creature(d20=[10, 3, 10, 3] if rules == "edge" else []), rules=rules)
    fight.use("A", "Run", move="b1")
    fight.use("A", MELEE, "x")
    fight.end_turn(2)
    fight.use("A", MELEE, "x")
    assert fight.totals == totals


@pytest.mark.parametrize(("rules", "total"), [("4e", 18), ("edge", 17), ("orcus", 18)])
def test_a_charge_gains_1_outside_edge_and_ends_the_turn_only_in_4e(rules, total):
    fight = stage("A..x", rules=rules)
    fight.use("A", "Charge", "x")
    assert (fight["A"].at, fight.totals) == ("c1", [total])
    (fight.refuses if rules == "4e" else fight.use)("A", "Drop prone")
    fight.use("A", ACTION_POINT)
    fight.use("A", MELEE, "x")


@pytest.mark.parametrize("rules", RULESETS)
def test_outside_edge_a_charge_moves_at_least_2_squares(rules):
    fight = stage("A.x", rules=rules)
    (fight.use if rules == "edge" else fight.refuses)("A", "Charge", "x")


def test_each_step_of_a_charge_comes_nearer_and_within_speed():
    stage("A...x .....").refuses("A", "Charge", "x", move="a2 b2 c2 d2")
    stage("A.......x").refuses("A", "Charge", "x")


def test_a_charge_stopped_on_the_way_makes_no_attack():
    fight = stage("yA..x", y=creature(attack("You knock the target prone.", BASIC)))
    fight.use("A", "Charge", "x")
    fight.use("y", OPPORTUNITY)
    assert (fight["A"].at, fight["x"].lost, fight["A"].slots[0]) == ("b1", 0, 0)


@pytest.mark.parametrize(
    ("drawing", "hit", "end"),
    [
        ("Ax....", "You push the target 3 squares.", "e1"),
        ("Ax~~..", "You push the target 3 squares.", "e1"),
        ("Ax.#..", "You push the target 3 squares.", "c1"),
        ("Ax.y..", "You push the target 3 squares.", "c1"),
        ("A... .x.. .... ....", "You push the target 2 squares.", "d4"),
        ("A...x", "You pull the target 5 squares.", "b1"),
        ("Ax...", "You slide the target 2 squares.", "b1"),
    ],
)
def test_left_unsaid_a_push_or_pull_goes_straight_as_far_as_it_can(drawing, hit, end):
    assert forced(drawing, hit).at == end


@pytest.mark.parametrize(
    ("mode", "legal", "illegal"),
    [("push", "d2", "c2"), ("pull", "b2", "c2"), ("slide", "c2", "e1")],
)
def test_each_square_of_a_push_is_farther_and_of_a_pull_nearer(mode, legal, illegal):
    hit = f"5 damage, and you {mode} the target 1 square."
    assert forced("A.x.. .....", hit, legal).at == legal
    fight = stage("A.x.. .....", A=creature(attack(hit, reach="Melee 5")))
    fight.refuses("A", "Strike", "x", force={"x": illegal})
    assert (fight["x"].lost, fight["A"].slots) == (0, (1, 1, 1))


@pytest.mark.parametrize(("condition", "end"), [("immobilized", "c1"), ("restrained", "b1")])
def test_the_immobilized_can_be_pushed_and_the_restrained_cannot(condition, end):
    assert (
        forced("Ax.", "You push the target 1 square.", x=creature(conditions=[condition])).at == end
    )


def test_forced_movement_does_not_provoke():
    fight = stage("Ax. .B.")
    fight.use("A", "Bull Rush", "x")
    fight.refuses("B", OPPORTUNITY)


@pytest.mark.parametrize(("save", "end", "lost"), [(10, "b1", 0), (9, "c1", 5)])
def test_one_forced_toward_a_drop_saves_to_fall_prone_instead(save, end, lost):
    pushed = forced("Axo..", "You push the target 3 squares.", x=creature(d20=[save]))
    assert (pushed.at, pushed.lost, pushed.conditions) == (end, lost, ["prone"])


def test_a_walk_goes_round_a_hazard_and_entering_one_is_put_to_the_gm():
    fight = stage("A^..x .....")
    fight.use("A", "Walk", move="c1")
    assert not fight.told(events.LeftToGM)
    fight.use("A", "Walk", move="b1")
    assert "hazard at b1" in fight.told(events.LeftToGM)[0].text


@pytest.mark.parametrize(
    ("rules", "name"), [("4e", "Bull Rush"), ("edge", "Bull Rush"), ("orcus", "Shove")]
)
def test_a_bull_rush_pushes_and_follows_only_into_the_space_left(rules, name):
    fight = stage("Ax. ...", rules=rules)
    fight.refuses("A", name, "x", move="a2")
    fight.use("A", name, "x", move="b1")
    assert (fight["A"].at, fight["x"].at) == ("b1", "c1")


@pytest.mark.parametrize(("rules", "end"), [("4e", "a1"), ("edge", "b1")])
def test_only_in_edge_must_a_bull_rush_follow(rules, end):
    fight = stage("Ax.", rules=rules)
    fight.use("A", "Bull Rush", "x")
    assert fight["A"].at == end


def test_a_bull_rush_against_a_wall_moves_nobody():
    fight = stage("Ax#")
    fight.use("A", "Bull Rush", "x", move="b1")
    assert (fight["A"].at, fight["x"].at) == ("a1", "b1")


def test_a_shove_in_edge_knocks_prone():
    fight = stage("Ax.", rules="edge")
    fight.use("A", "Shove", "x")
    assert (fight["x"].at, fight["x"].conditions) == ("b1", ["prone"])


def test_a_route_says_whom_a_path_would_provoke():
    fight = stage("A.... .x.yz", y=creature(conditions=["dazed"]))
    fight.referee.answer(answers.Use("A", "Walk"))
    assert [enemy.name for enemy in fight.referee.decision.provoked([1, 2, 3])] == ["x"]
