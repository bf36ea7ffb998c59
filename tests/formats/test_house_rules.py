from dataclasses import replace
from pathlib import Path

import pytest

from bloodied import rulesets
from bloodied.formats.house_rules import MAX_FILES, load_rules
from bloodied.model.errors import BadInput
from bloodied.model.ruleset import Switches


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")

    return write


@pytest.fixture
def load(write, tmp_path):
    def load(text):
        write("ours.yaml", text)
        return load_rules("ours.yaml", tmp_path)

    return load


def cards(rules):
    return {power.name: power for power in rules.actions}


def test_a_built_in_ruleset_is_found_by_name_in_any_case(tmp_path):
    assert load_rules("Edge", tmp_path) is rulesets.load("edge")


def test_a_file_that_changes_nothing_is_the_ruleset_that_it_extends(load):
    assert load("extends: orcus") == replace(rulesets.load("orcus"), name="ours")
    assert load("name: Plain") == replace(rulesets.load("4e"), name="Plain")


def test_switches_are_set_in_a_gms_words(load):
    rules = load(
        """
        Switches:
          Distance: ft
          Opportunity Attacks: an Immediate Action
          free actions: 3
          free_attacks_per_turn: unlimited
          edge: advantage
          enemy reroll: any turn
          readied action: counter
          mixed resistance: highest
          action points per encounter: 2
        """
    )
    assert rules.switches == Switches(
        "feet", "immediate action", 3, None, "advantage", "any turn", "interrupt", "highest", 2
    )


def test_cards_are_added_replaced_and_removed(load):
    rules = load(
        """
        remove: [total defence]
        cards:
          - |
            Catch Breath
            Action: Minor
            Effect: You gain 3 temporary hit points.
          - |
            shift
            Action: Minor
            Effect: You shift 1 square.
        """
    )
    before, after = cards(rulesets.load("4e")), cards(rules)
    assert before.keys() - after.keys() == {"Total Defense", "Shift"}
    assert after.keys() - before.keys() == {"Catch Breath", "shift"}
    assert after["shift"].action == "minor"
    assert not after["Catch Breath"].manual_text


def test_a_file_extends_another_by_a_path_from_its_own_folder(load, write):
    write("club/base.yaml", "extends: edge\nswitches: {edge: advantage}\nitems: {pike: {reach: 3}}")
    write("club/table.yaml", "extends: base.yaml\nswitches: {distance: squares}")
    rules = load("extends: club/table.yaml")
    edge = rulesets.load("edge")
    assert rules.switches == replace(edge.switches, edge="advantage", distance="squares")
    assert rules.equipment.keys() == edge.equipment.keys() | {"pike"}


def test_files_that_extend_each_other_are_refused(load, write):
    write("theirs.yaml", "name: Theirs\nextends: ./ours.yaml")
    with pytest.raises(BadInput, match=r"theirs\.yaml, line 2: .* ours\.yaml extends theirs\.yaml"):
        load("extends: theirs.yaml")


def test_a_chain_of_files_past_the_limit_is_refused(load, write):
    for n in range(MAX_FILES + 1):
        write(f"{n}.yaml", f"extends: {n + 1}.yaml")
    with pytest.raises(BadInput, match="more than 10 files"):
        load("extends: 0.yaml")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("extends: egde", "Did you mean edge?"),
        ("extends: gone.yaml", "there is no file"),
        ("swiches: {}", "Did you mean switches?"),
        ("distance: feet", 'Indent it under a line "switches:"'),
        ("switches: {oportunity attack: immediate}", "Did you mean opportunity attack?"),
        ("switches: {distance: metres}", "Choose from: squares, feet."),
        ("switches: {free actions: -1}", 'from 0 to 999, or "no limit"'),
        ("remove: [Bul Rush]", "Did you mean Bull Rush?"),
        ("combatants: []", "this is an encounter"),
    ],
)
def test_a_fault_is_named_with_its_line_and_what_would_work(load, tmp_path, text, cause):
    with pytest.raises(BadInput) as caught:
        load(f"name: Ours\n{text}")
    assert str(caught.value).startswith(f"{tmp_path / 'ours.yaml'}, line 2: ")
    assert cause in str(caught.value)


def test_the_example_in_the_manual_is_fully_automated(load):
    page = Path(__file__).parents[2] / "docs" / "house-rules.md"
    rules = load(page.read_text(encoding="utf-8").split("```yaml\n")[1].split("```")[0])
    assert "Catch Breath" in cards(rules)
    assert not any(power.manual_text for power in rules.actions)


def test_a_house_card_with_a_misspelt_action_is_a_fault(load):
    with pytest.raises(BadInput, match=r'line 4: "Minr" is not an action. Did you mean Minor'):
        load("cards:\n  - |\n    Hop\n    Action: Minr\n    Effect: You shift 1 square.")
