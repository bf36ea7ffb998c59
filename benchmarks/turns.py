"""How many creature-turns one worker of the simulator plays in a yardstick.

python benchmarks/turns.py [ENCOUNTER] [--fights N] [--tactics NAME] [--strained] [--against FILE]

--strained compares a turn of the same creatures: far apart, in a crowd, and each with an aura.
--against compares a turn of other encounters, which may name creatures in the library.
"""

import argparse
import sys
from dataclasses import replace
from itertools import cycle, product
from pathlib import Path
from time import process_time

from yardstick import yardstick

import bloodied
from bloodied.cards.compiler import compile_card
from bloodied.cli.version import build_name
from bloodied.formats.encounter import load_encounter
from bloodied.grid.board import Board
from bloodied.model.encounter import Encounter
from bloodied.model.power import Card, Line
from bloodied.model.words import WIDTHS
from bloodied.odds.batches import packed, play_batch
from bloodied.odds.plan import Matchup, Plan, sides_of
from bloodied.tactics import BOTS
from bloodied.tactics.bot import ROUND_LIMIT

PUBLISHED = Path(__file__).resolve().parents[2] / "shared" / "encounters" / "benchmark.yaml"
BENCHMARK = PUBLISHED if PUBLISHED.exists() else Path(__file__).with_name("skirmish.yaml")
# Fights and the yardstick take turns, so that a change in the machine's load falls on both.
SLICES = 10

FAR_SIDE, CROWD_SIDE, CROWD = 150, 60, 160
AURAS = (
    "Enemies in the aura take a -2 penalty to attack rolls.",
    "Any enemy that starts its turn in the aura takes 2 fire damage.",
    "Enemies in the aura are slowed.",
    "Allies in the aura gain a +1 bonus to all defenses.",
)


class Run:
    """An encounter's fights as a worker plays and tallies them, from a cold start."""

    def __init__(self, encounter: Encounter, tactics: str, fights: int) -> None:
        matchup = Matchup(encounter, dict.fromkeys(sides_of(encounter), tactics))
        self.encounter, self.fights = encounter, fights
        self.plan = packed(Plan((matchup,), 1, ROUND_LIMIT))
        self.turns, self.seconds, self.unit = 0, 0.0, 0.0

    def play(self, part: int) -> None:
        self.unit += yardstick(1 / SLICES)
        start = process_time()
        (batch,) = play_batch(self.plan, range(1 + part, 1 + self.fights, SLICES))
        self.seconds += process_time() - start
        self.turns += sum(count for (what, _, _), count in batch.counts.items() if what == "turns")

    @property
    def rate(self) -> float:
        """Turns a yardstick."""
        return self.turns / self.seconds * self.unit

    def tell(self) -> None:
        name, creatures = self.encounter.name, len(self.encounter.entrants)
        print(f"{name}: {creatures} creatures, {self.fights:,} fights, {self.turns:,} turns")
        print(f"  {self.rate:,.0f} turns a yardstick, {self.turns / self.seconds:,.0f} a second")


def drawn_up(encounter: Encounter, name: str, side: int, copies: int, gap: int) -> Encounter:
    """On a square map that repeats its own: copies of each side, in files so far from the other."""
    small = encounter.board
    span = range(side)
    squares = [[small.square(x % small.width, y % small.height) for x in span] for y in span]
    rows = ["".join(small.symbol(square, small.closed) for square in row) for row in squares]
    board = Board.from_drawing("\n".join(rows))
    entrants, taken = [], board.walls | board.closed
    for copy, (place, entrant) in product(range(copies), enumerate(encounter.entrants)):
        back = gap // 2 + 2 * (place % 5) * (copies > 1)
        x = side // 2 + (-back if entrant.side == encounter.entrants[0].side else back)
        at = board.square(x, side // 2 + 3 * copy - 3 * copies // 2)
        while (space := board.space(at, WIDTHS[entrant.creature.size])) & taken:
            at += board.stride
        taken |= space
        creature = replace(entrant.creature, name=f"{entrant.creature.name} #{copy + 1}")
        entrants.append(replace(entrant, creature=creature, at=at))
    return replace(encounter, name=name, board=board, entrants=tuple(entrants))


def with_auras(encounter: Encounter) -> Encounter:
    entrants = []
    for entrant, text in zip(encounter.entrants, cycle(AURAS)):
        aura = compile_card(Card("Presence", (Line("Aura", "2"), Line("Effect", text))))
        if aura.manual_text:
            sys.exit(f"This aura does not compile: {text}")
        creature = replace(entrant.creature, powers=(*entrant.creature.powers, aura))
        entrants.append(replace(entrant, creature=creature))
    return replace(encounter, name="Each with an aura", entrants=tuple(entrants))


def strained(encounter: Encounter) -> list[Encounter]:
    if encounter.board is None:
        sys.exit("--strained needs an encounter with a map")
    return [
        drawn_up(encounter, "Far apart", FAR_SIDE, 1, FAR_SIDE - 4),
        drawn_up(encounter, "A crowd", CROWD_SIDE, CROWD // len(encounter.entrants), 14),
        with_auras(encounter),
    ]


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
    parser.add_argument("--strained", action="store_true")
    parser.add_argument("--against", nargs="+", default=[])
    arguments = parser.parse_args()
    encounter = load_encounter(arguments.encounter or BENCHMARK)
    others = strained(encounter) if arguments.strained else []
    others += [bloodied.Encounter.load(file)._model for file in arguments.against]
    runs = [Run(encounter, arguments.tactics, arguments.fights)]
    for other in others:  # about as many turns of each
        fights = arguments.fights * len(encounter.entrants) // len(other.entrants)
        runs.append(Run(other, arguments.tactics, max(fights, 1)))

    print(f"{build_name()}, {arguments.tactics} bots")
    for run in runs:
        for part in range(SLICES):
            run.play(part)
        run.tell()
        if run is not runs[0]:
            print(f"  a turn costs {runs[0].rate / run.rate:.1f} times as much")
    print(f"peak memory: {peak_memory()}")


if __name__ == "__main__":
    main()
