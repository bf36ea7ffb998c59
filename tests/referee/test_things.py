"""Objects, traps and zones. Passive Perception is 12."""

import pytest

from bloodied.model.errors import Refused
from bloodied.referee import Referee, answers, events
from bloodied.referee.decisions import Passage, Pick
from tests.staging import MELEE, attack, card, creature, encounter_of, stage, thing, trait

ENTERS = "Trigger: A creature enters one of the trap's squares"
PULL = card("Pull", "Minor", "Effect: The door at d1 opens.")
DETECT = "Detect a Hidden Enemy"


def darts(hit="5 damage.", *lines, trigger=ENTERS):
    return card("Darts", None, trigger, *lines, "Attack: +7 vs. AC", f"Hit: {hit}")


def left_to_gm(fight):
    return [event.text for event in fight.told(events.LeftToGM)]


def is_hidden(fight, name="Trap"):
    return fight.state["things"][name]["hidden"]


def test_a_creature_beside_an_object_uses_its_action_from_its_own_slots():
    fight = stage("A..+x", things=[thing("object", "c1", PULL)])
    assert "must be in or next to Object (c1)" in fight.refuses("A", "Pull").reason
    fight.use("A", "Walk", move="b1")
    fight.use("A", "Pull")
    assert (fight.state["doors"], fight["A"].slots) == ({"d1": "open"}, (1, 0, 0))


def test_an_objects_action_is_among_the_options_only_while_it_is_at_hand():
    fight = stage("A..+x", things=[thing("object", "a1", PULL)])
    pull = answers.Use("A", "Pull", option="Object")
    assert pull in fight.referee.decision.options()
    fight.use("A", "Walk", move="c1")
    assert pull not in fight.referee.decision.options()


@pytest.mark.parametrize(("drawing", "usable"), [("A#.+x", True), ("A3.+x", False)])
def test_a_lever_can_be_set_in_a_wall_and_can_be_too_high(drawing, usable):
    fight = stage(drawing, things=[thing("object", "b1", PULL)])
    assert fight.referee.decision.allows(answers.Use("A", "Pull")) == usable


def test_an_objects_uses_are_shared_by_everyone():
    tip = card(
        "Tip",
        "Standard ♦ Recharge: Short Rest",
        "Effect: Each enemy adjacent to the brazier takes 5 fire damage.",
    )
    fight = stage("A.x B.. ..y", things=[thing("object", "b1", tip, name="Iron Brazier")])
    fight.use("A", "Tip")
    assert (fight["x"].lost, fight["y"].lost) == (5, 0)
    fight.end_turn()
    assert fight.refuses("B", "Tip").rule == "uses"


def test_two_objects_actions_of_one_name_go_by_their_objects():
    other = card("Pull", "Minor", "Effect: The door at e1 opens.")
    levers = [thing("object", "a1", PULL, name="Left"), thing("object", "c1", other, name="Right")]
    fight = stage(".A.++x", things=levers)
    fight.use("A", "Pull", option="Right")
    assert fight.state["doors"] == {"d1": "closed", "e1": "open"}


def test_a_lever_does_not_close_a_door_on_anyone():
    drop = card("Drop", "Minor", "Effect: The doors at c1 and d1 close.")
    fight = stage("A.//", x=creature(at="d1"), things=[thing("object", "a1", drop)])
    fight.use("A", "Drop")
    assert fight.state["doors"] == {"c1": "closed", "d1": "open"}


def test_a_trap_attacks_whoever_enters_it_once_a_turn():
    fight = stage("A....x", things=[thing("trap", "b1:c1", darts())])
    fight.use("A", "Walk", move="c1")
    assert (fight.totals, fight["A"].lost) == ([17], 5)
    fight.end_turn()
    fight.use("x", "Walk", move="d1")
    fight.end_turn()
    fight.use("A", "Shift", move="b1")
    assert fight["A"].lost == 10


def test_a_trap_that_immobilizes_ends_the_move_and_is_timed_by_its_victims_turn():
    snare = darts("The target is immobilized until the end of the trap's next turn.")
    fight = stage("A....x", things=[thing("trap", "b1", snare)])
    fight.use("A", "Walk", move="d1")
    fight.end_turn(2)
    assert (fight["A"].at, fight["A"].conditions) == ("b1", ["immobilized"])
    fight.end_turn()
    assert fight["A"].conditions == []


def test_forced_movement_sets_a_trap_off():
    heave = attack("You push the target 1 square.")
    fight = stage("Ax..", A=creature(heave), things=[thing("trap", "c1", darts())])
    fight.use("A", "Strike", "x")
    assert fight["x"].lost == 5


def test_a_trap_pushes_its_victim_back_the_way_it_came():
    fight = stage("A....x", things=[thing("trap", "c1", darts("The target is pushed 2 squares."))])
    fight.use("A", "Walk", move="c1")
    assert fight["A"].at == "a1"


@pytest.mark.parametrize(
    ("aim", "hurt"),
    [
        ("Target: Each creature in the trap's squares", "AB"),
        ("Range: Close burst 1 ♦ Target: Each creature in the burst", "AC"),
        ("Range: Ranged 10 ♦ Target: Two creatures", "AC"),
        ("Range: Ranged 10 ♦ Target: Each enemy", "ABC"),
    ],
)
def test_a_trap_reaches_from_its_square_that_is_nearest_whoever_set_it_off(aim, hurt):
    fight = stage("A..B.x .C....", things=[thing("trap", "b1:d1", darts("5 damage.", aim))])
    fight.use("A", "Walk", move="b1")
    assert "".join(name for name in "ABCx" if fight[name].lost) == hurt


def test_a_printed_trap_that_must_be_reset_goes_off_once():
    printed = (
        "Trigger: The trap attacks when a character enters one of its squares."
        " It must be manually reset before it triggers again."
    )
    fight = stage("A..x B...", things=[thing("trap", "b1:b2", darts(trigger=printed))])
    fight.use("A", "Walk", move="b1")
    fight.end_turn()
    fight.use("B", "Walk", move="b2")
    assert (fight["A"].lost, fight["B"].lost) == (5, 0)


def test_a_trap_rolls_to_recharge_as_each_round_begins():
    fight = stage("A..x", things=[thing("trap", "b1", darts("5 damage.", "Recharge: 3-6"))])
    fight.use("A", "Walk", move="b1")
    assert fight.state["things"]["Trap"]["spent"] == ["Darts"]
    fight.end_turn(2)
    assert fight.state["things"]["Trap"]["spent"] == []


def test_a_trap_is_no_creature_to_attack_or_strike_back_at():
    thorns = trait("When an attack hits you, the attacker takes 5 damage.")
    fight = stage("A..x", A=creature(thorns), things=[thing("trap", "b1", darts())])
    fight.use("A", "Walk", move="b1")
    assert [event.who for event in fight.told(events.Damaged)] == ["A"]
    with pytest.raises(Refused, match="part of the map"):
        fight.referee.answer(answers.Use("A", MELEE, ("Trap",)))
    with pytest.raises(Refused, match="not a creature"):
        fight.rule(answers.SetHitPoints("Trap", 1))


@pytest.mark.parametrize(("hidden", "lost"), [(False, 0), (True, 5)])
def test_a_walk_goes_round_a_trap_that_is_known(hidden, lost):
    fight = stage("A...x .....", things=[thing("trap", "b1", darts(), hidden=hidden)])
    fight.use("A", "Walk", move="c1")
    assert (fight["A"].lost, is_hidden(fight)) == (lost, False)


@pytest.mark.parametrize(
    ("drawing", "dc", "hidden"),
    [("A..x", 12, False), ("A..x", 13, True), ("A#.x", 12, True), ("A..x", "yes", True)],
)
def test_passive_perception_finds_a_hidden_thing_that_is_in_sight(drawing, dc, hidden):
    assert is_hidden(stage(drawing, things=[thing("trap", "c1", darts(), hidden=dc)])) == hidden


def test_a_thing_is_noticed_only_within_ten_squares():
    fight = stage("A...........x", things=[thing("trap", "l1", darts(), hidden=5)])
    assert is_hidden(fight)
    fight.use("A", "Shift", move="b1")
    assert not is_hidden(fight)


def test_looking_for_the_hidden_finds_things_too():
    fight = stage(
        "A..x", A=creature(d20=[17, 18]), things=[thing("trap", "c1", darts(), hidden=20)]
    )
    fight.use("A", DETECT)
    assert (is_hidden(fight), fight.facts) == (True, ["found nothing"])
    fight.use("A", DETECT)
    assert not is_hidden(fight)


def test_a_hidden_object_serves_only_its_own_side_until_the_gm_reveals_it():
    fight = stage("A.x+", things=[thing("object", "b1", PULL, hidden=True)])
    assert "Object" not in fight.refuses("A", "Pull").reason
    assert fight.referee.fight["x"].repertoire.named("Pull")
    fight.rule(answers.Lift("Object", "hidden"))
    fight.use("A", "Pull")
    assert fight.state["doors"] == {"d1": "open"}


def test_the_gm_can_set_a_trap_off_and_remove_it():
    fight = stage("A..x", things=[thing("trap", "b1", darts())])
    fight.use("Trap", "Darts", "x")
    fight.rule(answers.Remove("Trap"))
    fight.use("A", "Walk", move="b1")
    assert (fight["x"].lost, fight["A"].lost) == (5, 0)


@pytest.mark.parametrize(("answer", "lost"), [("yes", 5), ("no", 0)])
def test_a_trigger_that_does_not_compile_is_the_gms_to_judge_when_someone_enters(answer, lost):
    trap = thing("trap", "b1", darts(trigger="Trigger: Someone lifts the idol"), hidden=True)
    referee = Referee(encounter_of("A..x", things=[trap]))
    referee.answer(answers.Use("A", "Walk"))
    referee.answer(answers.Go(to=1))
    assert isinstance(referee.decision, Pick)
    assert "Someone lifts the idol" in referee.decision.question
    referee.answer(answers.Choose((answer,)))
    assert (40 - referee.fight["A"].hp, bool(referee.fight.unfound)) == (lost, not lost)


def test_a_traps_card_that_waits_for_no_trigger_or_turn_is_put_to_the_gm_each_round():
    steam = attack("5 damage.", name="Steam", action="Free")
    fight = stage("A..x", things=[thing("trap", "b1", steam)])
    fight.end_turn(2)
    assert left_to_gm(fight) == ["Steam has no trigger, so the GM says when it is used."] * 2


def test_a_zone_acts_on_those_who_enter_start_or_end_a_turn_in_it():
    burn = trait(
        "A creature that enters the zone takes 1 damage. A creature that starts its turn in the"
        " zone takes 10 damage. A creature that ends its turn here takes 3 damage."
    )
    fight = stage("A...x", things=[thing("zone", "b1:c1", burn)])
    fight.use("A", "Walk", move="c1")
    assert fight["A"].lost == 1
    fight.end_turn(2)
    assert (fight["A"].lost, fight["x"].lost) == (14, 0)


def test_what_a_zone_gives_lasts_while_one_is_in_it():
    ward = trait("Creatures in the zone gain a +2 bonus to AC. The zone is difficult terrain.")
    fight = stage("A......x", things=[thing("zone", "b1:e1", ward)])
    fight.refuses("A", "Walk", move="e1")
    fight.use("A", "Walk", move="d1")
    assert fight["A"].ac == 17
    fight.use("A", "Walk", move="f1")
    assert fight["A"].ac == 15


@pytest.mark.parametrize(("side", "hurt"), [(None, "A"), ("heroes", "x")])
def test_a_things_enemies_are_the_party_unless_it_is_given_a_side(side, hurt):
    burn = trait("An enemy that starts its turn in the zone takes 5 damage.")
    fight = stage("Ax", things=[thing("zone", "a1:b1", burn, side=side)])
    fight.end_turn()
    assert [name for name in "Ax" if fight[name].lost] == [hurt]


def test_a_zones_text_that_does_not_compile_goes_to_the_gm_at_the_moment_that_it_names():
    text = "Whoever ends its turn in the zone dreams of home."
    referee = Referee(encounter_of("A.x", things=[thing("zone", "b1", trait(text))]))
    for answer in (answers.Use("A", "Walk"), answers.Go(to=1), answers.EndTurn("A")):
        referee.answer(answer)
    assert isinstance(referee.decision, Passage)
    assert referee.decision.text == text


@pytest.mark.parametrize("text", ["You take 5 fire damage.", "The trap gains a +2 bonus to AC."])
def test_text_that_would_fall_on_the_thing_itself_goes_to_the_gm(text):
    fight = stage("A.x", manual=True, things=[thing("trap", "b1", trait(text))])
    fight.use("A", "Walk", move="b1")
    assert left_to_gm(fight) == [text]


def test_an_action_readied_against_a_trap_moves_its_user_before_whoever_is_acting():
    fight = stage("A.x.", things=[thing("trap", "d1", darts())])
    fight.use("A", "Ready", subject="Total Defense", trigger="An enemy is hit by an attack")
    fight.end_turn()
    fight.use("x", "Walk", move="d1")
    fight.use("A", "Total Defense")
    assert (fight["x"].lost, fight.state["order"]) == (5, ["A", "x"])


def test_an_objects_readied_action_is_not_offered_to_one_who_has_been_moved_away():
    fight = stage("A..+x.", things=[thing("object", "a1", PULL)])
    fight.use("A", "Ready", subject="Pull", trigger="An enemy moves")
    fight.rule(answers.Place("A", 2))
    fight.end_turn()
    fight.referee.answer(answers.Use("x", "Walk"))
    fight.referee.answer(answers.Go(to=5))
    assert fight.referee.between_actions
