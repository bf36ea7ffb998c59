"""How many creature-turns the referee plays in a second and in a yardstick, and its peak memory.

python benchmarks/turns.py [ENCOUNTER] [--fights N] [--tactics NAME]
"""

import argparse
import sys
from collections import Counter
from pathlib import Path
from time import process_time

from yardstick import yardstick

from bloodied.formats.encounter import load_encounter
from bloodied.referee import Referee
from bloodied.referee.events import TurnBegan
from bloodied.tactics import BOTS, play_out

PUBLISHED = Path(__file__).resolve().parents[2] / "shared" / "encounters" / "benchmark.yaml"
OWN = Path(__file__).with_name("skirmish.yaml")
# Fights and the yardstick take turns, so that a change in the machine's load falls on both.
SLICES = 10


def peak_memory() -> str:
    if sys.platform == "win32":
        return "not measured"
    from resource import RUSAGE_SELF, getrusage

    unit = 1 if sys.platform == "darwin" else 1024
    return f"{getrusage(RUSAGE_SELF).ru_maxrss * unit / 1e6:.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("encounter", nargs="?", type=Path)
    parser.add_argument("--fights", type=int, default=500)
    parser.add_argument("--tactics", choices=BOTS, default="simple")
    arguments = parser.parse_args()
    encounter = load_encounter(arguments.encounter or (PUBLISHED if PUBLISHED.exists() else OWN))
    bots = {entrant.side: BOTS[arguments.tactics](1) for entrant in encounter.entrants}
    referee = Referee(encounter, undoable=False)

    turns, wins, seconds, unit = 0, Counter(), 0.0, 0.0
    for part in range(SLICES):
        unit += yardstick(1 / SLICES)
        start = process_time()
        for seed in range(part, arguments.fights, SLICES):
            referee.restart(seed)
            wins[play_out(referee, bots) or "draws"] += 1
            turns += sum(isinstance(event, TurnBegan) for event in referee.events)
        seconds += process_time() - start

    print(f"{encounter.name}: {arguments.fights} fights, {turns:,} turns, {dict(wins)}")
    print(f"{turns / seconds:,.0f} turns a second")
    print(f"{turns / seconds * unit:,.0f} turns a yardstick of {unit:.2f} s")
    print(f"peak memory: {peak_memory()}")


if __name__ == "__main__":
    main()
