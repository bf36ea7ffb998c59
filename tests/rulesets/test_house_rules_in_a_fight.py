"""Each kind of house rule, written in a file, changes what happens in a fight."""

import json

import pytest
from typer.testing import CliRunner

from bloodied.cli import app

FIGHT = """\
rules: ours.yaml
map: |
  ......
  ......
combatants:
  - &any
    name: Ada
    side: heroes
    at: a1
    initiative: 20
    hp: 30
    action_points: 2
    defenses: {ac: 14, fortitude: 14, reflex: 14, will: 14}
    powers:
      - |
        Jab
        Action: Free
        Range: Melee 1 ♦ Target: One creature
        Attack: +5 vs. AC
        Hit: 3 damage.
  - {<<: *any, name: Gob, side: goblins, at: b1, initiative: 10}
dice: {Ada: {d20: [10, 12]}, Gob: {d20: [15, 2]}}
script:
"""
JAB = "{who: Ada, use: Jab, target: Gob}"
END = "{who: Ada, use: End Turn}"
STRIKE = "{who: Gob, use: Melee Basic Attack, target: Ada}"


@pytest.fixture
def play(tmp_path):
    def play(house_rules, *steps):
        """The report of each step, and then of `show`."""
        (tmp_path / "ours.yaml").write_text(house_rules, encoding="utf-8")
        path = tmp_path / "fight.yaml"
        path.write_text(f"{FIGHT}  [{', '.join(steps)}, show]", encoding="utf-8")
        arguments = ["run", str(path), "--json", "--keep-going"]
        result = CliRunner().invoke(app, arguments, catch_exceptions=False)
        return [json.loads(line) for line in result.stdout.splitlines()]

    return play


def accepted(reports):
    return [report["ok"] for report in reports[:-1]]


def told(reports):
    return " ".join(event["text"] for report in reports for event in report["events"])


@pytest.mark.parametrize(("cost", "left"), [("opportunity action", 1), ("immediate action", 0)])
def test_what_an_opportunity_attack_costs(play, cost, left):
    steps = "{who: Ada, use: Walk, move: a2}", "{who: Gob, use: Opportunity Attack}"
    reports = play(f"switches: {{opportunity attack: {cost}}}", *steps)
    assert accepted(reports) == [True, True]
    assert reports[-1]["state"]["combatants"]["Gob"]["actions"]["immediate"] == left


def test_the_cap_on_free_actions(play):
    steps = ["{who: Ada, use: Talk}"] * 3
    assert accepted(play("extends: 4e", *steps)) == [True, True, True]
    assert accepted(play("switches: {free actions per turn: 2}", *steps)) == [True, True, False]


def test_the_cap_on_free_attacks(play):
    assert accepted(play("extends: 4e", JAB, JAB)) == [True, False]
    assert accepted(play("switches: {free attacks per turn: 2}", *[JAB] * 3)) == [True, True, False]


@pytest.mark.parametrize(
    ("meaning", "roll"), [("combat advantage", "d20 [15] + 2"), ("advantage", "2d20 [15, 2]")]
)
def test_what_edge_means(play, meaning, roll):
    steps = "{who: Ada, use: Run, move: a2}", END, STRIKE
    assert roll in told(play(f"extends: edge\nswitches: {{edge: {meaning}}}", *steps))


@pytest.mark.parametrize(("when", "allowed"), [("own turn", False), ("any turn", True)])
def test_when_an_enemy_reroll_can_be_forced(play, when, allowed):
    reroll = "{who: Ada, use: Spend an action point, option: enemy reroll}"
    reports = play(f"extends: edge\nswitches: {{enemy reroll: {when}}}", END, STRIKE, reroll)
    assert accepted(reports) == [True, True, allowed]
    assert (reports[-1]["state"]["combatants"]["Ada"]["hp"] == 30) == allowed


@pytest.mark.parametrize(("unit", "length"), [("squares", "1 square"), ("feet", "5 feet")])
def test_feet_or_squares(play, unit, length):
    reports = play(f"switches: {{distance: {unit}}}", "{who: Ada, use: Shift, move: a2}")
    assert f"Ada shifts {length} to a2" in told(reports)


def test_a_card_is_added_replaced_or_removed(play):
    house_rules = """\
remove: [Total Defense]
cards:
  - "Catch Breath\\nAction: Free\\nEffect: You gain 5 temporary hit points."
  - "Shift\\nAction: Minor\\nEffect: You shift 2 squares."
"""
    steps = "use: Catch Breath", "use: Shift, move: c2", "use: Total Defense"
    reports = play(house_rules, *(f"{{who: Ada, {step}}}" for step in steps))
    ada = reports[-1]["state"]["combatants"]["Ada"]
    assert accepted(reports) == [True, True, False]
    assert (ada["temp_hp"], ada["at"], ada["actions"]["move"]) == (5, "c2", 1)
