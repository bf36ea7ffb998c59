from dataclasses import replace

import pytest

from bloodied import rulesets
from bloodied.model.errors import BadInput
from bloodied.referee import rests
from tests.staging import ACTION_POINT, Stage, attack, card, creature, encounter_of, stage

RULES = rulesets.load("4e")
POWERS = (
    attack("5 damage.", "Recharge: Encounter", name="Lunge"),
    attack("9 damage.", "Recharge: Daily", name="Smite"),
    card("Mend", "Minor", "Recharge: 2/encounter", "Effect: You regain 1 hit point."),
    card("Hop", "Minor", "Recharge: 1/round", "Effect: You shift 1 square."),
    card(
        "Charm",
        "Minor",
        "Recharge: Daily",
        "Effect: You gain 3 temporary hit points.",
        "Special: When you reach a milestone, you regain the use of this power.",
    ),
)
HERO = encounter_of("Ax", A=creature(*POWERS, counters={"power points": 2})).entrants[0].creature
WORN = replace(
    rests.rested(HERO),
    hp=7,
    temp_hp=3,
    surges=3,
    action_points=0,
    failed_death_saves=2,
    spent={"Lunge": 1, "Smite": 1, "Charm": 1, "Second Wind": 1},
    counters={"power point": 0},
)


def test_what_a_hero_brings_in_is_in_force():
    fight = stage(
        "Ax",
        A=creature(
            *POWERS,
            current_surges=0,
            current_action_points=0,
            failed_death_saves=2,
            counters={"power points": 2},
            current_counters={"power points": 1},
            spent=["smite", "Mend"],
        ),
    )
    hero = fight["A"]
    assert (hero.surges, hero.failed_death_saves, hero.counters) == (0, 2, {"power point": 1})
    assert fight.refuses("A", "Smite", "x").rule == "uses"
    assert fight.refuses("A", ACTION_POINT).rule == "action point"
    fight.use("A", "Mend")
    assert fight.refuses("A", "Mend").rule == "uses"


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"spent": ["Smight"]}, "Did you mean Smite"),
        ({"spent": ["Lunge", "Lunge"]}, "listed 2 times"),
        ({"current_surges": 6}, "current_surges must be from 0 to 5"),
        ({"failed_death_saves": 3}, "from 0 to 2"),
    ],
)
def test_an_impossible_state_is_refused_in_a_file(keys, message):
    with pytest.raises(BadInput, match=message):
        encounter_of("Ax", A=creature(*POWERS, **keys))


def test_only_what_waits_for_a_rest_is_taken_out():
    fight = stage("Ax.", rules="edge", A=creature(*POWERS))
    fight.use("A", "Smite", "x")
    fight.use("A", "Mend")
    fight.use("A", ACTION_POINT, option="extra action")
    fight.use("A", "Second Wind")
    left = rests.taken_out(fight.referee.fight, ["A"])["A"]
    assert left.spent == {"Smite": 1, "Mend": 1, "Second Wind": 1}
    assert (left.surges, left.action_points) == (4, 0)


def test_reserves_come_back_out_as_they_went_in():
    encounter = encounter_of("Ax")
    entrant = replace(rests.entering(HERO, WORN), side="heroes", at=0, initiative=40)
    fight = Stage(replace(encounter, entrants=(entrant, encounter.entrants[1]))).referee.fight
    assert rests.taken_out(fight, ["A"])["A"] == rests.brought_in(entrant) == WORN


def test_a_potion_is_gone_and_a_dropped_sword_is_picked_up():
    fight = stage("A.x", A=creature(holding=["longsword", "potion"], carrying=["potion"]))
    fight.use("A", "Drop held item", item="longsword")
    fight.use("A", "Drink a potion", item="potion")
    left = rests.taken_out(fight.referee.fight, ["A"])["A"]
    assert [item.name for item in left.holding + left.carrying] == ["longsword", "potion"]


def test_the_losers_leave_what_they_dropped():
    fight = stage("A.x")
    fight.use("A", "Drop held item", item="longsword")
    fight.use("A", "Surrender")
    assert rests.taken_out(fight.referee.fight, ["A"])["A"].holding == ()


def test_a_short_rest_returns_encounter_powers_and_spends_the_surges_chosen():
    assert rests.after_short_rest(HERO, WORN, RULES, 2) == replace(
        rests.rested(HERO), hp=27, surges=1, action_points=0, spent={"Smite": 1, "Charm": 1}
    )


@pytest.mark.parametrize(("surges", "hp"), [(0, 1), (1, 10), (5, 40)])
def test_the_dying_come_round_in_a_short_rest_and_heal_from_0(surges, hp):
    assert rests.after_short_rest(HERO, replace(WORN, hp=-9, surges=5), RULES, surges).hp == hp


@pytest.mark.parametrize(("hp", "wanted"), [(40, 0), (35, 0), (34, 1), (20, 2), (-5, 3)])
def test_no_surge_is_wanted_if_half_of_it_would_be_wasted(hp, wanted):
    assert rests.surges_wanted(HERO, replace(WORN, hp=hp)) == wanted


def test_a_milestone_gives_a_point_and_the_powers_that_say_so():
    after = rests.after_milestone(HERO, WORN, RULES)
    assert (after.action_points, set(WORN.spent) - set(after.spent)) == (1, {"Charm"})
    assert [n for n in range(7) if rests.is_milestone(n)] == [2, 4, 6]


def test_a_long_rest_resets_all_but_items():
    after = rests.after_long_rest(HERO, replace(WORN, action_points=3, holding=()))
    assert after == replace(rests.rested(HERO), holding=())
    assert after.action_points == 1


def test_no_rest_raises_the_dead():
    dead = replace(WORN, hp=-20, dead=True)
    assert rests.after_long_rest(HERO, dead) == rests.after_milestone(HERO, dead, RULES) == dead
    assert rests.after_short_rest(HERO, dead, RULES, 0) == dead


def test_a_milestone_is_remembered_until_a_long_rest_by_one_whose_cards_ask():
    ring = card(
        "Ring", "Minor", "Effect: If you have reached a milestone today, you shift 1 square."
    )
    encounter = encounter_of("Ax", A=creature(ring))
    hero, rules = encounter.entrants[0].creature, RULES
    later = rests.after_milestone(hero, rests.rested(hero), rules)
    assert rests.after_short_rest(hero, later, rules, 0).counters == {"milestone": 1}
    assert rests.after_long_rest(hero, later).counters == {}
