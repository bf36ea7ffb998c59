"""`bloodied simulate --day`."""

import json

import pytest


@pytest.fixture
def day(bloodied, brawl):
    """Three brawls in a row, for heroes who have a surge each."""
    text = brawl.read_text("utf-8").replace("kind: hero,", "kind: hero, surges: 1,")
    brawl.write_text(text.replace("kind: monster,", "kind: monster, hp: 8,"), "utf-8")
    return lambda *more: bloodied(
        "simulate", brawl, brawl, brawl, "--day", "--fights", 45, "--tactics", "simple", *more
    )


def test_it_shows_where_the_party_runs_dry(day):
    status, output, _ = day("--workers", 1)
    assert status == 0
    assert output.startswith("A day of 3 fights: 45 played, seed 1")
    assert "The party runs dry after fight" in output
    assert "After 3" in output


def test_any_number_of_workers_gives_the_same_days(day):
    assert day("--json", "--workers", 1) == day("--json", "--workers", 2)


def test_the_first_fight_of_a_day_is_the_one_that_simulate_plays(day, bloodied, brawl):
    first, second, _ = json.loads(day("--json", "--workers", 1)[1])["fights"]
    alone = bloodied("simulate", brawl, "--fights", 45, "--tactics", "simple", "--json")[1]
    assert first["through"] == json.loads(alone)["win_rates"]["heroes"]
    assert second["fought"] == first["wins"]


def test_options_for_one_fight_are_refused(day, bloodied, brawl):
    assert "not --day" in day("--replay", 1)[2]
    assert "Add --day" in bloodied("simulate", brawl, brawl)[2]
