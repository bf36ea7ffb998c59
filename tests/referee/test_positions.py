"""A map and a fight without one answer the same questions, and the rules do not ask which it is."""

import ast
from pathlib import Path

import pytest

from bloodied import referee
from bloodied.referee.report import state_of
from tests.staging import creature, stage, trait

# Fog of war exists only on a map, and `supposing` puts another map in place of the fight's.
_OF_THE_MAP_ITSELF = ("fog.py", "knowledge.py")


def test_no_query_or_rule_looks_at_whether_there_is_a_map():
    folder = Path(referee.__file__).parent
    paths = [x for room in ("queries", "rules", "preview") for x in (folder / room).rglob("*.py")]
    asking = [
        f"{path.name}:{node.lineno}"
        for path in paths
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Attribute) and node.attr == "layout"
        if path.name not in _OF_THE_MAP_ITSELF
    ]
    assert paths
    assert asking == []


@pytest.mark.parametrize("mapped", [True, False])
def test_a_bonus_that_hangs_on_no_position_shows_in_a_defense(mapped):
    plain = stage("Ax", mapped=mapped)
    sturdy = trait("While you are not bloodied, you gain a +2 bonus to AC.")
    fight = stage("Ax", A=creature(sturdy), mapped=mapped)
    usual, raised = (state_of(x.referee.fight)["combatants"]["A"] for x in (plain, fight))
    assert raised["defenses"]["ac"] == usual["defenses"]["ac"] + 2


def test_with_no_map_a_bonus_that_hangs_on_a_position_is_not_assumed():
    plain = stage("ABx", mapped=False)
    paired = trait("While you are adjacent to an ally, you gain a +2 bonus to AC.")
    fight = stage("ABx", A=creature(paired), mapped=False)
    usual, shown = (state_of(x.referee.fight)["combatants"]["A"] for x in (plain, fight))
    assert shown["defenses"] == usual["defenses"]
