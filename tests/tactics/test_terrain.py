"""Both fighting bots, on ground that can hurt them."""

from dataclasses import replace
from random import Random

import pytest

from bloodied.formats.encounter import load_encounter
from bloodied.referee import Referee, events
from bloodied.tactics import BOTS, play_out
from tests.staging import CISTERN, archer, attack, card, creature, encounter_of, thing

bots = pytest.mark.parametrize("bot", ["simple", "tactical"])
DARTS = card(
    "Darts",
    None,
    "Trigger: A creature enters one of the trap's squares",
    "Effect: The target takes 1 damage.",
)
POST = creature(speed=0, hp=8)


def played(bot, drawing, rounds=8, **details):
    referee = Referee(encounter_of(drawing, **details))
    winner = play_out(referee, {"heroes": BOTS[bot](), "monsters": BOTS[bot]()}, rounds)
    causes = {x.by or x.cause for x in referee.events if isinstance(x, events.Damaged)}
    return winner, causes


@bots
def test_it_goes_round_a_pit_and_a_trap_that_it_knows_of(bot):
    trap = thing("trap", "d1:d2", DARTS)
    winner, causes = played(bot, "Ao.....x .o...... ........", x=POST, things=[trap])
    assert (winner, causes - {"x"}) == ("heroes", {"A"})


@bots
def test_it_does_not_know_of_a_hidden_trap(bot):
    trap = thing("trap", "d1:d2", DARTS, hidden=True)
    assert played(bot, "A......x ........ ........", x=POST, things=[trap])[1] == {"Trap", "A"}


@bots
def test_it_crosses_a_trap_if_there_is_no_other_way(bot):
    assert played(bot, "A......x", x=POST, things=[thing("trap", "d1", DARTS)])[0] == "heroes"


@bots
def test_it_climbs_to_an_enemy_that_it_cannot_reach_from_below(bot):
    climber, perched = creature(d20=[20]), archer(at="e1", hp=8, speed=0)
    assert played(bot, "A..33 .....", A=climber, x=perched)[0] == "heroes"


@bots
def test_it_climbs_out_of_a_pit(bot):
    assert played(bot, "ooo..x", A=creature(at="a1", d20=[20]), x=POST)[0] == "heroes"


@bots
def test_a_flier_crosses_a_chasm(bot):
    assert played(bot, "A.ooo..x", A=creature(speeds={"fly": 8}), x=POST)[0] == "heroes"


def test_the_tactical_bot_slides_an_enemy_off_a_ledge():
    heave = attack("12 damage, and you slide the target 1 square.")
    foe = creature(at="b1", d20=[1])
    _, causes = played("tactical", "444 ...", 1, A=creature(heave, at="a1"), x=foe)
    assert "a fall" in causes


@bots
@pytest.mark.parametrize("seed", range(5))
def test_a_fight_with_everything_in_it_is_fought_to_its_end(bot, seed):
    referee = Referee(replace(load_encounter(CISTERN), seed=seed))
    assert play_out(referee, {"heroes": BOTS[bot](), "smugglers": BOTS[bot]()}, 60)


def winding(seed, side=40):
    """Long walls with a gap at one end or the other, between two far corners."""
    random, rows = Random(seed), [["."] * side for _ in range(side)]
    for x in range(4, side - 3, 5):
        gap = random.choice([0, side // 2, side - 1])
        for y in range(side):
            rows[y][x] = "." if y == gap else "#"
    rows[random.randrange(side)][0], rows[random.randrange(side)][side - 1] = "A", "x"
    return " ".join("".join(row) for row in rows)


@bots
@pytest.mark.parametrize("seed", range(4))
def test_it_finds_a_far_enemy_by_nearly_the_shortest_way(bot, seed):
    referee = Referee(encounter_of(winding(seed), x=POST))
    fight = referee.fight
    flood = fight.map.steps(1, 0).spread(fight["A"].space.square, 1000, 0)
    shortest = flood.cost(fight["x"].space.square)
    assert play_out(referee, {"heroes": BOTS[bot](), "monsters": BOTS[bot]()}) == "heroes"
    walked = sum(len(x.path) for x in referee.events if isinstance(x, events.Moved))
    assert walked <= shortest * 1.15


def test_a_wall_that_burns_is_laid_on_an_enemy_however_much_ground_is_in_range():
    burning = attack("30 fire damage.", reach="Area wall 2 within 10", target="Each enemy")
    drawing = " ".join(["." * 12] * 10 + ["A......x...."])
    referee = Referee(encounter_of(drawing, A=creature(burning), x=POST))
    assert BOTS["tactical"]().answer(referee).at == referee.fight["x"].space.square
