"""The rarer ways of moving, and of being moved."""

import pytest

from tests.staging import MELEE, OPPORTUNITY, attack, card, creature, stage, trait, triggered


def manoeuvre(effect, *lines, action="Move"):
    return card("Go", action, *lines, f"Effect: {effect}")


def test_a_fly_speed_is_a_move_action_over_terrain_and_enemies_that_still_provokes():
    fight = stage("A~ox....", A=creature(speed=2, speeds={"fly": 6}))
    fight.refuses("A", "Fly", move="h1")
    fight.use("A", "Fly", move="g1")
    fight.use("x", OPPORTUNITY)
    assert (fight["A"].at, fight["A"].lost, fight["A"].conditions) == ("g1", 8, [])


def test_a_burrower_provokes_only_as_it_goes_under():
    fight = stage("A..x..", A=creature(speeds={"burrow": 5}))
    fight.use("A", "Burrow", move="f1")
    fight.refuses("x", OPPORTUNITY)


def test_slowing_shortens_a_flight_and_not_a_teleport():
    fight = stage("A.....x", A=creature(speeds={"fly": 6, "teleport": 4}, conditions=["slowed"]))
    fight.refuses("A", "Fly", move="d1")
    fight.use("A", "Teleport", move="e1")


@pytest.mark.parametrize(("end", "conditions"), [("c1", []), ("b1", ["prone"])])
def test_a_jump_clears_a_pit_unless_it_ends_there(end, conditions):
    fight = stage("Ao..x", A=creature(manoeuvre("You jump 3 squares.")))
    fight.use("A", "Go", move=end)
    assert fight["A"].conditions == conditions


def test_phasing_passes_walls_and_enemies_but_stops_in_neither():
    fight = stage("A#x.", A=creature(trait("You have phasing.")))
    fight.refuses("A", "Walk", move="b1")
    fight.use("A", "Walk", move="d1")
    assert fight["A"].at == "d1"


@pytest.mark.parametrize(
    ("way", "wrong", "right"), [("toward", "a1", "c1"), ("away from", "c1", "a1")]
)
def test_a_move_toward_or_away_must_end_so(way, wrong, right):
    strike = attack(f"You shift 1 square {way} the target.", reach="Ranged 5")
    fight = stage(".A..x", A=creature(strike))
    fight.refuses("A", "Strike", "x", move=wrong)
    fight.use("A", "Strike", "x", move=right)


TRAMPLE = manoeuvre(
    "You move up to your speed through enemies' spaces. "
    "When you enter an enemy's space, that creature takes 5 damage.",
    action="Standard",
)


def test_a_trampler_strikes_each_enemy_whose_space_it_enters_once():
    fight = stage("Axy.. ..z..", A=creature(TRAMPLE))
    fight.use("A", "Go", move="b1 c1 b1 c1 d1")
    assert ([fight[name].lost for name in "xyz"], fight["A"].at) == ([5, 5, 0], "d1")


def test_with_no_map_a_trampler_says_whose_spaces_it_enters():
    fight = stage("Axy", A=creature(TRAMPLE), mapped=False)
    fight.use("A", "Go", "y")
    assert (fight["x"].lost, fight["y"].lost) == (0, 5)


FLYBY = manoeuvre(
    "You move up to your speed and make a melee basic attack at any point during the move "
    "without provoking opportunity attacks from the target.",
    action="Standard",
)


def test_an_attack_in_passing_comes_once_its_target_is_in_reach_and_spares_only_that_one():
    fight = stage("...y... A...... ...x...", A=creature(FLYBY))
    fight.use("A", "Go", "x", move="b2 c2 d2 e2 f2 g2")
    fight.use("y", OPPORTUNITY)
    fight.refuses("x", OPPORTUNITY)
    assert (fight["x"].lost, fight["y"].lost, fight["A"].at) == (8, 0, "g2")


def test_an_attack_in_passing_is_not_made_on_a_target_that_is_never_in_reach():
    fight = stage("A.....x", A=creature(FLYBY))
    fight.use("A", "Go", "x", move="c1")
    assert (fight["x"].lost, fight.facts) == (0, ["out of reach"])


def test_a_charge_can_end_in_the_powers_own_attack():
    gore = manoeuvre("You make a charge attack: +9 vs. AC; 12 damage.", action="Standard")
    fight = stage("A...x", A=creature(gore))
    fight.use("A", "Go", "x")
    assert (fight["A"].at, fight.totals, fight["x"].lost) == ("d1", [19], 12)


def test_movement_that_does_not_provoke_still_sets_off_other_interrupts():
    slip = manoeuvre("You move 2 squares without provoking opportunity attacks.")
    watch = triggered(
        "Eye", "Immediate Interrupt", "An adjacent enemy moves", "You gain 3 temporary hit points."
    )
    fight = stage("xA..", A=creature(slip), x=creature(watch))
    fight.use("A", "Go", move="d1")
    fight.use("x", "Eye")
    fight.refuses("x", OPPORTUNITY)


def test_threatening_reach_widens_what_provokes():
    pike = creature(trait("You have threatening reach."), holding=["halberd"])
    fight = stage(".A.x", x=pike)
    fight.use("A", "Walk", move="a1")
    fight.use("x", OPPORTUNITY)
    assert fight["A"].lost


def test_a_power_can_end_the_movement_that_set_it_off():
    halt = triggered(
        "Halt",
        "Immediate Reaction",
        "An enemy enters a square adjacent to you",
        "The triggering enemy ends its movement.",
    )
    fight = stage("A.... ..x..", x=creature(halt))
    fight.use("A", "Walk", move="b1 c1 d1")
    fight.use("x", "Halt")
    assert fight["A"].at == "b1"


def test_a_mover_pushed_off_its_path_stops():
    shove = triggered(
        "Shove",
        "Immediate Interrupt",
        "An adjacent enemy moves",
        "You push the triggering enemy 2 squares.",
    )
    fight = stage(".x.. .A.. .... ....", x=creature(shove))
    fight.use("A", "Walk", move="c2 d2")
    fight.use("x", "Shove")
    assert fight["A"].at == "b4"


def test_two_creatures_can_change_places():
    fight = stage("Ax", A=creature(attack("You swap places with the target.")))
    fight.use("A", "Strike", "x")
    assert (fight["A"].at, fight["x"].at) == ("b1", "a1")


def test_creatures_of_two_sizes_change_places_only_where_there_is_room():
    swap = attack("You swap places with the target.")
    fight = stage(".Ax. ....", A=creature(swap), x=creature(size="large"))
    fight.use("A", "Strike", "x")
    assert (fight["A"].at, fight["x"].at) == ("c1", "a1")
    fight = stage("#Ax. ##..", A=creature(swap), x=creature(size="large"))
    fight.use("A", "Strike", "x")
    assert (fight["A"].at, fight["x"].at) == ("b1", "c1")


def test_nobody_is_swapped_into_a_square_that_a_third_shares():
    under = creature(attack("You swap places with the target."), conditions=["prone"])
    fight = stage("Ax", A=under, B=creature(at="a1"))
    fight.use("A", "Strike", "x")
    assert fight["x"].at == "b1"


def test_a_slide_to_an_adjacent_square_must_end_there():
    hook = attack("You slide the target 3 squares to a square adjacent to you.", reach="Ranged 5")
    fight = stage("A..x.", A=creature(hook))
    fight.refuses("A", "Strike", "x", force={"x": "c1"})
    fight.use("A", "Strike", "x")
    assert fight["x"].at == "b1"


SLAM = attack("You push the target 2 squares. If the target hits an obstacle, it takes 5 damage.")


@pytest.mark.parametrize(("drawing", "lost"), [("Ax.#", 5), ("Ax..#", 0)])
def test_a_card_can_ask_whether_a_push_was_stopped_short(drawing, lost):
    fight = stage(drawing, A=creature(SLAM))
    fight.use("A", "Strike", "x")
    assert fight["x"].lost == lost


@pytest.mark.parametrize(
    ("words", "end"),
    [
        ("You cannot be pushed.", "b1"),
        ("You cannot be pulled.", "d1"),
        ("You reduce any forced movement by 1 square.", "c1"),
    ],
)
def test_a_trait_can_resist_forced_movement(words, end):
    fight = stage(
        "Ax..", A=creature(attack("You push the target 2 squares.")), x=creature(trait(words))
    )
    fight.use("A", "Strike", "x")
    assert fight["x"].at == end


@pytest.mark.parametrize(
    ("ban", "action", "more"),
    [
        ("shift", "Shift", {"move": "c1"}),
        ("attack", MELEE, {"target": "A"}),
        ("attack you", MELEE, {"target": "A"}),
        ("teleport", "Teleport", {"move": "c1"}),
        ("take actions", "Total Defense", {}),
    ],
)
def test_a_ban_refuses_what_it_names(ban, action, more):
    hex_ = attack(f"The target cannot {ban} (save ends).")
    fight = stage("Ax.", A=creature(hex_), x=creature(speeds={"teleport": 3}))
    fight.use("A", "Strike", "x")
    fight.end_turn()
    assert fight.refuses("x", action, **more).rule.startswith("unable to")
    assert fight["x"].conditions == []


@pytest.mark.parametrize("rules", ["4e", "edge"])
def test_one_who_cannot_make_opportunity_attacks_is_not_offered_them(rules):
    hex_ = attack("The target cannot make opportunity attacks (save ends).")
    fight = stage(".Ax", A=creature(hex_), rules=rules)
    fight.use("A", "Strike", "x")
    fight.use("A", "Walk", move="a1")
    fight.refuses("x", OPPORTUNITY)


def test_one_who_cannot_stand_stays_prone():
    fight = stage("Ax", A=creature(attack("The target falls prone and cannot stand (save ends).")))
    fight.use("A", "Strike", "x")
    fight.end_turn()
    fight.refuses("x", "Stand Up")


def test_the_swallowed_go_with_the_swallower_reach_only_it_and_come_out_beside_it():
    gulp = attack("The target is swallowed (escape DC 10).")
    fight = stage("Ax.. ..y.", x=creature(gulp), first="xy")
    fight.use("x", "Strike", "A")
    fight.use("x", "Walk", move="c1")
    fight.end_turn()
    fight.refuses("y", MELEE, "A")
    fight.end_turn()
    fight.refuses("A", MELEE, "y")
    fight.use("A", MELEE, "x")
    assert fight["A"].at == "c1"
    fight.use("A", "Escape", option="athletics")
    assert (fight["A"].conditions, fight["A"].at) == ([], "b1")


def test_one_removed_from_play_fills_no_square_and_returns_to_the_nearest_free_one():
    banish = attack("The target is removed from play (save ends).", action="Minor")
    fight = stage("Ax.", A=creature(banish))
    fight.use("A", "Strike", "x")
    fight.refuses("A", MELEE, "x")
    fight.use("A", "Walk", move="b1")
    fight.end_turn(2)
    assert (fight["x"].conditions, fight["x"].at) == ([], "a1")
