import base64
import json
from dataclasses import replace
from typing import get_args

import pytest

from bloodied.cli.encounters import open_encounter
from bloodied.formats.encounter import read_encounter
from bloodied.model.encounter import Cue, Lesson
from bloodied.model.errors import BadInput
from bloodied.narration.lessons import lessons_due
from bloodied.referee.answers import Go, SetHitPoints, Use
from tests.staging import (
    ACTION_POINT,
    MELEE,
    RULESETS,
    Stage,
    card,
    creature,
    encounter_of,
    triggered,
)

EVERY_LESSON = tuple(Lesson(cue, f"About {cue}.") for cue in get_args(Cue))
ANYONE = """combatants:
  - {name: A, side: a, at: a1, hp: 5, defenses: {ac: 10, fortitude: 10, reflex: 10, will: 10}}
"""


def taught(drawing, **details):
    return Stage(replace(encounter_of(drawing, **details), lessons=EVERY_LESSON))


def cues(fight):
    return {lesson.cue for lesson in lessons_due(fight.referee)}


def read(keys):
    return read_encounter(ANYONE + keys)


def test_a_fight_opens_with_the_start_and_a_heros_turn():
    fight = taught("A..x")
    assert lessons_due(fight.referee) == list(EVERY_LESSON[:2])
    fight.end_turn()
    assert cues(fight) == {"start"}
    fight.end_turn()
    assert cues(fight) == {"turn"}


def test_trading_down_comes_when_only_the_standard_action_is_left():
    fight = taught("A....x")
    fight.use("A", "Walk", move="b1")
    assert "trade down" not in cues(fight)
    fight.use("A", "Drop prone")
    assert "trade down" in cues(fight)
    fight.use("A", "Stand Up")
    assert "trade down" not in cues(fight)


@pytest.mark.parametrize(
    ("drawing", "details", "due"),
    [
        ("Ax", {}, True),
        ("A.x", {}, False),
        ("AB.x", {}, False),
        ("A%.y", {"x": creature(at="b1", hidden=30)}, False),
        ("Ax", {"mapped": False}, False),
    ],
)
def test_provoking_needs_an_enemy_known_to_be_adjacent(drawing, details, due):
    fight = taught(drawing, **details)
    assert ("provokes" in cues(fight)) == due
    assert not fight.referee.fight.doubts


@pytest.mark.parametrize("rules", RULESETS)
def test_an_action_point_is_taught_once_the_standard_action_is_gone(rules):
    fight = taught("Ax", rules=rules, A=creature(action_points=2))
    assert "action point" not in cues(fight)
    fight.use("A", "Total Defense")
    assert "action point" in cues(fight)


def test_an_action_point_that_cannot_be_spent_is_not_taught():
    fight = taught("Ax", A=creature(action_points=2))
    for order in [(MELEE, "x"), (ACTION_POINT,), (MELEE, "x")]:
        fight.use("A", *order)
    assert "action point" not in cues(fight)


@pytest.mark.parametrize(("first", "to", "due"), [("x", "f1", True), ("A", "a1", False)])
def test_only_a_heros_opportunity_is_taught(first, to, due):
    fight = taught("..Ax..", first=first)
    board = fight.referee.fight.map.board
    fight.rule(Use(first, "Walk"))
    fight.rule(Go(to=board.named(to)))
    assert fight.referee.decision.who.name != first
    assert ("opportunity" in cues(fight)) == due


@pytest.mark.parametrize("kind", ["interrupt", "reaction"])
def test_an_immediate_action_is_taught_as_it_is_offered(kind):
    dodge = triggered("Dodge", f"Immediate {kind}", "You are hit by an attack", "Shift 1 square.")
    fight = taught(".Ax", first="x", A=creature(dodge))
    fight.rule(Use("x", MELEE, ("A",)))
    assert cues(fight) == {"start", kind}


def test_sustaining_is_taught_on_the_turn_after_the_power():
    effect = "Effect: You gain a +2 bonus to AC until the end of your next turn."
    ward = card("Ward", "Standard", effect, "Sustain Minor: The effect persists.")
    fight = taught("A..x", A=creature(ward))
    fight.use("A", "Ward")
    assert "sustain" not in cues(fight)
    fight.end_turn(2)
    assert "sustain" in cues(fight)


def test_wounds_and_saves_are_taught_while_they_last():
    fight = taught("AB..x")
    fight.apply("x", "The target is slowed (save ends).")
    assert cues(fight) == {"start", "turn"}
    fight.apply("B", "The target is slowed (save ends).")
    fight.rule(SetHitPoints("B", 20))
    assert cues(fight) == {"start", "turn", "save", "bloodied"}
    fight.rule(SetHitPoints("B", 0))
    assert cues(fight) == {"start", "turn", "save", "dying"}
    fight.rule(SetHitPoints("x", 0))
    assert cues(fight) == set()


def test_a_file_gives_its_scene_its_odds_and_its_lessons_in_order():
    encounter = read(
        "about: |\n  A cellar,\n  and rats.\nodds: Easy\n"
        "lessons:\n  Trade_Down: Swap.\n  turn: [Act., Move.]\n"
    )
    assert (encounter.about, encounter.odds) == ("A cellar, and rats.", "Easy")
    assert encounter.lessons == (
        Lesson("trade down", "Swap."),
        Lesson("turn", "Act."),
        Lesson("turn", "Move."),
    )


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("lessons: {interupt: Now.}", 'line 3: "interupt" is not a cue.*mean interrupt'),
        ("lessons: Be careful.", "line 3: lessons must be keys and values"),
        ("lessons: {turn: {a: b}}", "turn must be text"),
        ("about: " + "word " * 500, "about must be at most 2,000 characters"),
    ],
)
def test_a_faulty_lesson_is_named(keys, message):
    with pytest.raises(BadInput, match=message):
        read(keys)


def test_a_maps_picture_is_kept_only_for_those_who_ask(tmp_path):
    picture = b"\x89PNG\r\n\x1a\n and so on"
    size = {"map_size": {"x": 2, "y": 2}, "map_origin": {"x": 0, "y": 0}}
    saved = {"resolution": size, "line_of_sight": [], "image": base64.b64encode(picture).decode()}
    (tmp_path / "room.dd2vtt").write_text(json.dumps(saved))
    (path := tmp_path / "fight.yaml").write_text(ANYONE + "map: room.dd2vtt")
    assert open_encounter(path, picture=True).picture == picture
    assert open_encounter(path).picture == b""
