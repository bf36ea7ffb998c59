"""How `bloodied simulate` scales: with workers, with the number of fights, and what counting costs.

python benchmarks/scaling.py {workers,memory,counting} [ENCOUNTER] [--fights N] [--tactics NAME]

workers   the whole command's time with one worker and with two; it needs a quiet machine
memory    each process's peak, for so many fights and for ten times as many
counting  the CPU time of fights that are tallied, against the same fights played bare
"""

import argparse
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from time import perf_counter, process_time, sleep

import psutil
from turns import BENCHMARK

from bloodied.formats.encounter import load_encounter
from bloodied.odds.batches import Arena
from bloodied.odds.plan import Matchup, Plan, sides_of
from bloodied.referee import Referee
from bloodied.tactics import BOTS, play_out
from bloodied.tactics.bot import ROUND_LIMIT

REPEATS = 3


def command(file: Path, tactics: str, fights: int, workers: int) -> list[str]:
    flags = ["--tactics", tactics, "--fights", str(fights), "--workers", str(workers), "--json"]
    return [sys.executable, "-m", "bloodied", "simulate", str(file), *flags]


def workers(file: Path, tactics: str, fights: int = 2000) -> None:
    """The two take turns, and each keeps its best time."""
    seconds: dict[int, list[float]] = {1: [], 2: []}
    reports = set()
    for count in [1, 2] * REPEATS:
        start = perf_counter()
        reports.add(subprocess.check_output(command(file, tactics, fights, count)))
        seconds[count].append(perf_counter() - start)
    one, two = min(seconds[1]), min(seconds[2])
    print(f"{fights:,} fights: {one:.1f} s with one worker, {two:.1f} s with two")
    print(f"two are {one / two:.2f} times as fast")
    print("the reports are identical" if len(reports) == 1 else "THE REPORTS DIFFER")


def memory(file: Path, tactics: str, fights: int = 10_000) -> None:
    for count in (fights, fights * 10):
        peaks: dict[int, int] = {}
        with tempfile.TemporaryFile() as report:
            parent = psutil.Popen(command(file, tactics, count, 2), stdout=report)
            while parent.poll() is None:
                with suppress(psutil.NoSuchProcess):
                    for process in (parent, *parent.children(recursive=True)):
                        size = process.memory_info().rss
                        peaks[process.pid] = max(peaks.get(process.pid, 0), size)
                sleep(0.1)
        if parent.returncode:
            sys.exit("the run failed")
        own = peaks.pop(parent.pid)
        worker = max(peaks.values())
        print(f"{count:,} fights: {worker / 1e6:.1f} MB a worker, {own / 1e6:.1f} MB the parent")


def counting(file: Path, tactics: str, fights: int = 500) -> None:
    """Both play each batch, and they take turns to go first, when the caches are colder."""
    encounter = load_encounter(file)
    sides = sides_of(encounter)
    plan = Plan((Matchup(encounter, dict.fromkeys(sides, tactics)),), 1, ROUND_LIMIT)
    arena, referee = Arena(plan), Referee(encounter, undoable=False)

    def bare(numbers: range) -> None:
        for number in numbers:
            referee.restart(plan.seed_of(number))
            bots = {x: BOTS[tactics](plan.seed_of(number, n)) for n, x in enumerate(sides, 1)}
            play_out(referee, bots)

    seconds = {bare: 0.0, arena.play: 0.0}
    for place, first in enumerate(range(1, fights + 1, plan.batch_size)):
        for play in list(seconds)[:: -1 if place % 2 else 1]:
            start = process_time()
            play(range(first, first + plan.batch_size))
            seconds[play] += process_time() - start
    print(f"counting adds {seconds[arena.play] / seconds[bare] - 1:.1%} to a fight's CPU time")


def main() -> None:
    measures = {measure.__name__: measure for measure in (workers, memory, counting)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measure", choices=measures)
    parser.add_argument("encounter", nargs="?", type=Path)
    parser.add_argument("--fights", type=int)
    parser.add_argument("--tactics", choices=BOTS, default="tactical")
    arguments = parser.parse_args()
    file = arguments.encounter or BENCHMARK
    fights = [arguments.fights] if arguments.fights else []
    measures[arguments.measure](file, arguments.tactics, *fights)


if __name__ == "__main__":
    main()
