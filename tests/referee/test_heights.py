"""Ledges, pits and deep water. Unless told otherwise, Athletics is +4 and every d10 shows 5."""

import pytest

from bloodied.referee import answers, events
from tests.staging import MELEE, RANGED, archer, attack, card, creature, stage

HEAVE = attack("You push the target 3 squares.", name="Heave")


def staged(drawing, standing=None, **details):
    """`standing` puts creatures on squares whose terrain the drawing has to show."""
    for name, square in (standing or {}).items():
        details[name] = details.get(name, {}) | {"at": square}
    return stage(drawing, **details)


def checks(fight):
    return [event.purpose for event in fight.told(events.Checked)]


def test_a_step_of_one_square_costs_one_more_going_up_and_takes_no_check():
    fight = staged("A1.1.1.x")
    assert "no way to f1" in fight.refuses("A", "Walk", move="f1").reason
    fight.use("A", "Walk", move="e1")
    assert (fight["A"].at, fight["A"].lost, checks(fight)) == ("e1", 0, [])


def test_a_climb_costs_two_for_each_square_and_takes_athletics_against_dc_15():
    fight = staged("A2222x", A=creature(d20=[11]))
    fight.refuses("A", "Walk", move="e1")
    fight.use("A", "Walk", move="d1")
    assert (fight["A"].at, checks(fight)) == ("d1", ["athletics"])


def test_a_failed_climb_ends_the_move_at_its_foot():
    fight = staged("A.2.x", A=creature(d20=[1]))
    fight.use("A", "Walk", move="c1")
    assert (fight["A"].at, fight["A"].lost, fight["A"].conditions) == ("b1", 0, [])


def test_a_tall_climb_takes_the_whole_move_and_a_check_for_every_three_squares():
    fight = staged("A.7.x", A=creature(d20=[20, 20, 20]))
    fight.refuses("A", "Walk", move="c1")
    fight.use("A", "Walk", move="b1")
    fight.use("A", "Walk", move="c1")
    assert (fight["A"].at, len(checks(fight))) == ("c1", 3)


@pytest.mark.parametrize(("last", "lost"), [(7, 0), (6, 15)])
def test_failing_a_climb_by_five_is_a_fall_from_the_height_reached(last, lost):
    fight = staged("A9.x", A=creature(d20=[20, 20, last]))
    fight.use("A", "Walk", move="b1")
    assert (fight["A"].at, fight["A"].lost) == ("a1", lost)


@pytest.mark.parametrize(("roll", "at", "lost"), [(11, "b1", 0), (7, "a1", 0), (6, "b1", 5)])
def test_one_who_climbs_down_gets_there_stays_put_or_falls(roll, at, lost):
    fight = staged("3..x", {"A": "a1"}, A=creature(d20=[roll]))
    fight.use("A", "Walk", move="b1")
    assert (fight["A"].at, fight["A"].lost) == (at, lost)


def test_a_climb_speed_makes_each_square_cost_one_with_no_check_or_fall():
    fight = staged("A2o.x", A=creature(speeds={"climb": 4}))
    fight.use("A", "Walk", move="b1 c1")
    assert (fight["A"].at, fight["A"].lost, checks(fight)) == ("c1", 0, [])


@pytest.mark.parametrize(("depth", "lost"), [(1, 0), (2, 5), (5, 10), ("30 ft", 15)])
def test_a_fall_deals_a_d10_for_every_two_squares_and_knocks_prone(depth, lost):
    fight = staged("Ao.x", keys={"pit_depth": depth})
    fight.use("A", "Walk", move="b1")
    assert (fight["A"].lost, fight["A"].conditions) == (lost, ["prone"] * bool(lost))


@pytest.mark.parametrize(
    ("bonus", "roll", "lost"),
    [(8, 4, 4), (8, 12, 0), (3, 20, 10)],
    ids=["some", "all", "untrained"],
)
def test_trained_acrobatics_takes_half_the_check_off_a_fall(bonus, roll, lost):
    acrobat = creature(skills={"acrobatics": bonus}, d20=[roll])
    fight = staged("Ao.x", keys={"pit_depth": 4}, A=acrobat)
    fight.use("A", "Walk", move="b1")
    assert (fight["A"].lost, fight["A"].conditions) == (lost, ["prone"] * bool(lost))


def test_one_in_a_pit_crosses_its_floor_and_climbs_out():
    fight = staged("ooo..x", {"A": "a1"}, A=creature(d20=[11]))
    fight.use("A", "Walk", move="c1")
    fight.use("A", "Walk", move="d1")
    assert (fight["A"].at, fight["A"].lost, checks(fight)) == ("d1", 0, ["athletics"])


def test_a_walk_goes_round_a_pit():
    fight = staged("Ao..x .....")
    fight.use("A", "Walk", move="c1")
    assert (fight["A"].at, fight["A"].lost) == ("c1", 0)


@pytest.mark.parametrize(("save", "at", "lost"), [(10, "b1", 0), (9, "c1", 10)])
def test_one_forced_toward_a_drop_saves_to_fall_prone_at_the_edge(save, at, lost):
    standing = {"A": "a1", "x": "b1"}
    fight = staged("44...", standing, A=creature(HEAVE), x=creature(d20=[save]))
    fight.use("A", "Heave", "x")
    assert (fight["x"].at, fight["x"].lost, fight["x"].conditions) == (at, lost, ["prone"])


def test_a_fall_from_a_ledge_into_a_pit_counts_both():
    fight = staged("44o.", {"A": "a1", "x": "b1"}, A=creature(HEAVE), x=creature(d20=[1]))
    fight.use("A", "Heave", "x")
    assert fight["x"].lost == 15


def test_deep_water_breaks_a_fall():
    fight = staged("66=.", {"A": "a1", "x": "b1"}, A=creature(HEAVE), x=creature(d20=[1]))
    fight.use("A", "Heave", "x")
    assert (fight["x"].at, fight["x"].lost, fight["x"].conditions) == ("c1", 0, [])


def test_forced_movement_goes_up_a_step_and_stops_at_anything_higher():
    fight = staged("Ax13.", A=creature(HEAVE))
    fight.refuses("A", "Heave", "x", force={"x": "d1"})
    fight.use("A", "Heave", "x")
    assert fight["x"].at == "c1"


def test_a_large_creature_falls_only_when_all_of_it_is_over_the_drop():
    fight = staged("Ax.ooo ...ooo", A=creature(HEAVE), x=creature(size="large", d20=[1, 1]))
    fight.use("A", "Heave", "x", force={"x": "c1"})
    assert (fight["x"].at, fight["x"].lost) == ("c1", 0)


def test_a_rider_falls_with_its_mount():
    fight = staged("AHo.x", H=creature(kind="mount"))
    fight.use("A", "Hop On", "H")
    fight.use("A", "Walk", move="c1")
    assert (fight["A"].lost, fight["H"].lost, fight["A"].riding) == (5, 5, None)


def test_a_flier_passes_over_everything_and_is_not_pushed_into_a_pit():
    fight = staged("A9o=5.x", A=creature(speeds={"fly": 5}))
    fight.use("A", "Fly", move="f1")
    assert (fight["A"].at, fight["A"].lost, checks(fight)) == ("f1", 0, [])
    fight = staged("Axoooo", A=creature(HEAVE), x=creature(speeds={"fly": 5}))
    fight.use("A", "Heave", "x")
    assert (fight["x"].at, fight["x"].lost, checks(fight)) == ("e1", 0, [])


def test_a_jump_clears_a_pit_falls_from_where_it_began_and_rises_only_its_length():
    leap = card("Leap", "Move", "Effect: You jump 2 squares.")
    fight = staged("4o.3x", {"A": "a1"}, A=creature(leap))
    fight.use("A", "Leap", move="c1")
    assert (fight["A"].at, fight["A"].lost) == ("c1", 10)
    fight = staged("A3.x", A=creature(leap))
    assert "too high" in fight.refuses("A", "Leap", move="b1 c1").reason


def test_a_teleport_neither_climbs_nor_falls():
    fight = staged("A9..x", A=creature(speeds={"teleport": 3}))
    fight.use("A", "Teleport", move="b1")
    fight.use("A", "Teleport", move="c1")
    assert (fight["A"].at, fight["A"].lost, checks(fight)) == ("c1", 0, [])


def test_deep_water_costs_one_more_even_to_the_sure_footed():
    fight = staged("A=====x", A=creature(tags=["sure-footed"]))
    fight.refuses("A", "Walk", move="e1")
    fight.use("A", "Walk", move="d1")
    assert fight["A"].at == "d1"


def test_a_swimmer_pays_nothing_more_and_sets_out_from_water_at_its_swim_speed():
    fight = staged("A========x", A=creature(speed=2, speeds={"swim": 6}))
    fight.refuses("A", "Walk", move="d1")
    fight.use("A", "Walk", move="c1")
    fight.use("A", "Walk", move="i1")
    assert fight["A"].at == "i1"


@pytest.mark.parametrize(("ground", "reaches"), [("1", True), ("2", False), ("o", False)])
def test_height_counts_toward_melee_reach_and_not_toward_range(ground, reaches):
    fight = staged(f"A{ground} B.", {"x": "b1"}, B=archer())
    assert fight.referee.decision.allows(answers.Use("A", MELEE, ("x",))) == reaches
    fight.end_turn()
    fight.use("B", RANGED, "x")
    assert fight["x"].lost == 8


def test_one_out_of_reach_overhead_neither_flanks_nor_is_provoked():
    fight = staged("Ax2 ...", {"B": "c1"})
    fight.use("A", MELEE, "x")
    assert fight.totals == [17]
    fight = staged("A2 ..", {"x": "b1"})
    fight.use("A", "Walk", move="a2")
    assert fight.totals == []


@pytest.mark.parametrize(("pace", "far"), [("of 6", "i1"), ("equal to its speed", "e1")])
def test_a_power_can_give_a_swim_speed(pace, far):
    fight = staged("A=========x", A=creature(speed=2))
    fight.apply("A", f"The target gains a swim speed {pace} until the end of the encounter.")
    fight.use("A", "Walk", move="c1")
    fight.use("A", "Walk", move=far)
    assert fight["A"].at == far


def test_a_power_can_give_a_climb_speed():
    fight = staged("A2.x")
    fight.apply("A", "The target gains a climb speed of 6 until the end of the encounter.")
    fight.use("A", "Walk", move="b1")
    assert (fight["A"].at, checks(fight)) == ("b1", [])
