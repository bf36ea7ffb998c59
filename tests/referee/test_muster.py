from dataclasses import replace

import pytest

from bloodied.grid.spaces import distance
from bloodied.model.errors import BadInput
from bloodied.referee import Referee, rests
from bloodied.referee.muster import with_party
from tests.staging import creature, encounter_of

HERO = encounter_of("Ax").entrants[0].creature


def party(*names, **statistics):
    heroes = [replace(HERO, name=name, **statistics) for name in names]
    return [rests.entering(hero, replace(rests.rested(hero), hp=9)) for hero in heroes]


def places(encounter):
    Referee(encounter)
    return {x.creature.name: encounter.board.name(x.at) for x in encounter.entrants}


def test_namesakes_keep_their_squares_and_others_take_the_rest():
    mustered = with_party(encounter_of("A.B.C.x"), party("Zed", "b"))
    assert places(mustered) == {"Zed": "a1", "b": "c1", "x": "g1"}
    assert [(x.side, x.current_hp) for x in mustered.entrants[:2]] == [("heroes", 9)] * 2
    assert [x.initiative for x in mustered.entrants[:2]] == [None, 29]
    assert set(mustered.dice) == {"x"}


def test_more_heroes_stand_a_short_walk_away_and_not_beyond_a_wall_or_in_a_pit():
    mustered = with_party(encounter_of("..#Ao..x ..####.# ........"), party("A", "B", "C"))
    assert places(mustered) == {"A": "d1", "B": "f1", "C": "g1", "x": "h1"}


def test_a_large_hero_moves_to_where_it_fits():
    mustered = with_party(encounter_of("A...x #...."), party("A", size="large"))
    assert places(mustered)["A"] == "b1"


def test_a_fight_with_no_heroes_starts_at_a_distance():
    mustered = with_party(encounter_of("x" + "." * 19), party("A", "B"))
    fight = Referee(mustered).fight
    assert [distance(fight[name].space, fight["x"].space) for name in "AB"] == [8, 7]


def test_an_ambush_surprises_the_newcomers_too():
    ambush = encounter_of("A..x", A=creature(conditions=["surprised"]))
    assert {x.conditions for x in with_party(ambush, party("B", "C")).entrants[:2]} == {
        ("surprised",)
    }


def test_a_companion_goes_with_its_hero_and_an_ally_stays():
    owned = {name: creature(side="heroes", owner=owner) for name, owner in ("pA", "qB")}
    encounter = encounter_of("ApBqc.x", c=creature(side="heroes"), **owned)
    assert set(places(with_party(encounter, party("A")))) == {"A", "p", "c", "x"}


def test_a_foe_with_a_hero_s_name_is_numbered():
    encounter = encounter_of("A.xy", y=creature(owner="x"))
    mustered = with_party(encounter, party("x"))
    assert places(mustered) == {"x": "a1", "x 2": "c1", "y": "d1"}
    assert mustered.entrants[-1].owner == "x 2"


def test_with_no_map_nobody_needs_a_square():
    mustered = with_party(encounter_of("Ax", mapped=False), party("B", "C"))
    assert [who.name for who in Referee(mustered).fight.order if who.side == "heroes"]
    assert {x.at for x in mustered.entrants} == {None}


def test_a_map_that_is_too_small_is_refused():
    with pytest.raises(BadInput, match="no room for C"):
        with_party(encounter_of("A.x"), party("A", "B", "C"))
