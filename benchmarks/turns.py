"""How many creature-turns one worker of the simulator plays in a yardstick.

python benchmarks/turns.py [ENCOUNTER] [--fights N] [--tactics NAME] [--crowd]

--crowd compares a turn among five times as many creatures, on a map of 60 squares each way.
"""

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from time import process_time

from yardstick import yardstick

from bloodied.cli.version import build_name
from bloodied.formats.encounter import load_encounter
from bloodied.grid.board import Board
from bloodied.model.encounter import Encounter
from bloodied.odds.batches import packed, play_batch
from bloodied.odds.plan import Matchup, Plan, sides_of
from bloodied.tactics import BOTS
from bloodied.tactics.bot import ROUND_LIMIT

PUBLISHED = Path(__file__).resolve().parents[2] / "shared" / "encounters" / "benchmark.yaml"
BENCHMARK = PUBLISHED if PUBLISHED.exists() else Path(__file__).with_name("skirmish.yaml")
# Fights and the yardstick take turns, so that a change in the machine's load falls on both.
SLICES = 10

CROWD_SIDE = 60
# The crowd's map repeats the encounter's. These are the repeats, across and down, that get a copy
# of the first side, and those that get a copy of everyone else.
FIRST_SIDE = ((0, 0), (0, 1), (0, 2), (0, 3), (1, 1))
OTHER_SIDES = ((2, 0), (2, 1), (2, 2), (2, 3), (1, 2))


class Run:
    """An encounter's fights as a worker plays and tallies them, from a cold start."""

    def __init__(self, encounter: Encounter, tactics: str, fights: int) -> None:
        matchup = Matchup(encounter, dict.fromkeys(sides_of(encounter), tactics))
        self.encounter, self.fights = encounter, fights
        self.plan = packed(Plan((matchup,), 1, ROUND_LIMIT))
        self.turns, self.seconds = 0, 0.0

    def play(self, part: int) -> None:
        start = process_time()
        (batch,) = play_batch(self.plan, range(1 + part, 1 + self.fights, SLICES))
        self.seconds += process_time() - start
        self.turns += sum(count for (what, _, _), count in batch.counts.items() if what == "turns")

    @property
    def rate(self) -> float:
        return self.turns / self.seconds

    def tell(self, unit: float) -> None:
        name, creatures = self.encounter.name, len(self.encounter.entrants)
        print(f"{name}: {creatures} creatures, {self.fights:,} fights, {self.turns:,} turns")
        print(f"  {self.rate * unit:,.0f} turns a yardstick, {self.rate:,.0f} a second")


def crowded(encounter: Encounter) -> Encounter:
    small = encounter.board
    if small is None or small.width > CROWD_SIDE // 3 or small.height > CROWD_SIDE // 4:
        sys.exit(f"--crowd needs a map of at most {CROWD_SIDE // 3} by {CROWD_SIDE // 4}")
    span = range(CROWD_SIDE)
    squares = [[small.square(x % small.width, y % small.height) for x in span] for y in span]
    rows = ["".join(small.symbol(square, small.closed) for square in row) for row in squares]
    board = Board.from_drawing("\n".join(rows))
    entrants = []
    for entrant in encounter.entrants:
        y, x = divmod(entrant.at, small.stride)
        repeats = FIRST_SIDE if entrant.side == encounter.entrants[0].side else OTHER_SIDES
        for letter, (across, down) in zip("abcde", repeats, strict=True):
            creature = replace(entrant.creature, name=f"{entrant.creature.name} {letter}")
            at = board.square(x + across * small.width, y + down * small.height)
            entrants.append(replace(entrant, creature=creature, at=at))
    return replace(encounter, name="The crowd", board=board, entrants=tuple(entrants))


def peak_memory() -> str:
    if sys.platform == "win32":
        return "not measured"
    from resource import RUSAGE_SELF, getrusage

    unit = 1 if sys.platform == "darwin" else 1024
    return f"{getrusage(RUSAGE_SELF).ru_maxrss * unit / 1e6:.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("encounter", nargs="?", type=Path)
    parser.add_argument("--fights", type=int, default=1000)
    parser.add_argument("--tactics", choices=BOTS, default="tactical")
    parser.add_argument("--crowd", action="store_true")
    arguments = parser.parse_args()
    encounter = load_encounter(arguments.encounter or BENCHMARK)
    runs = [Run(encounter, arguments.tactics, arguments.fights)]
    if arguments.crowd:
        runs.append(Run(crowded(encounter), arguments.tactics, max(arguments.fights // 10, 1)))

    unit = 0.0
    for part in range(SLICES):
        unit += yardstick(1 / SLICES)
        for run in runs:
            run.play(part)

    print(f"{build_name()}, {arguments.tactics} bots, a yardstick of {unit:.2f} s")
    for run in runs:
        run.tell(unit)
    if arguments.crowd:
        print(f"a turn in the crowd costs {runs[0].rate / runs[1].rate:.1f} times as much")
    print(f"peak memory: {peak_memory()}")


if __name__ == "__main__":
    main()
