"""Cover and concealment that come from effects, and not from the map."""

import pytest

from bloodied.referee.queries import visibility
from tests.staging import card, creature, stage


def screened(effect):
    veil = card("Veil", "Minor", f"Effect: You have {effect} until the end of the encounter.")
    fight = stage("Ax..y", A=creature(veil))
    fight.use("A", "Veil")
    return fight.referee.fight


def test_total_concealment_from_the_distant_leaves_the_adjacent_their_sight():
    fight = screened("total concealment against nonadjacent creatures")
    assert [visibility.sees(fight, fight[name], fight["A"]) for name in "xy"] == [True, False]


@pytest.mark.parametrize(
    ("effect", "degrees"),
    [("cover", [1, 1]), ("superior cover", [2, 2]), ("cover against adjacent enemies", [1, 0])],
)
def test_cover_from_an_effect_holds_against_those_whom_it_names(effect, degrees):
    fight = screened(effect)
    foes = [fight["x"], fight["y"]]
    assert [visibility.cover(fight, x, x.space, fight["A"], False) for x in foes] == degrees
