"""Playing a series at a terminal: its progress bar, Ctrl-C, and what goes wrong."""

import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple, NoReturn

import typer

from bloodied.cli.odds.request import Effort, Request
from bloodied.cli.terminal import INTERRUPTED, plain
from bloodied.odds import wording
from bloodied.odds.batches import FightFailed
from bloodied.odds.series import Totals, margin, play_series
from bloodied.odds.workers import WorkersLost

FAILED = 1  # the exit status after a fault


class Played(NamedTuple):
    series: list[Totals]
    status: int  # to exit with, once the results are shown
    remark: str  # why there are fewer fights than were wanted


def play(request: Request, effort: Effort, least: int = 1) -> Played:
    """Exits unless at least so many fights are finished."""
    series: list[Totals] = []
    status, reason = 0, ""
    coming = play_series(request.plan, effort.workers, effort.fights, effort.until)
    try:
        with _progress(effort) as show, closing(coming):
            for series in coming:
                show(series)
    except KeyboardInterrupt:
        status, reason = INTERRUPTED, "Interrupted."
    except WorkersLost as loss:
        status, reason = FAILED, str(loss)
    except FightFailed as failure:
        fail(request, failure)
    if not series or series[0].fights < least:
        print(plain(f"{reason} There are no results yet."), file=sys.stderr)
        raise typer.Exit(status)
    done = wording.fights(series[0].fights)
    if status:
        return Played(series, status, f"{reason} These are the results of the first {done}.")
    if effort.until is not None and margin(series) > effort.until:
        return Played(
            series, 0, f"After {done}, the most allowed, the margin is {margin(series):.1%}."
        )
    return Played(series, 0, "")


def fail(request: Request, failure: FightFailed) -> NoReturn:
    message = (
        f"bloodied has a fault, met in fight {failure.number} of seed {request.plan.seed}:"
        f" {failure.cause}\n"
        f"To repeat it: {request.replay_command(failure.matchup)} {failure.number}"
    )
    print(plain(message), file=sys.stderr)
    raise typer.Exit(FAILED)


@contextmanager
def _progress(effort: Effort) -> Iterator[Callable[[list[Totals]], None]]:
    if not sys.stderr.isatty():
        yield lambda series: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

    columns = BarColumn(24), TimeRemainingColumn(), TextColumn("{task.description}", markup=False)
    # It has no thread of its own to refresh it, since the workers may be forked from this process.
    with Progress(
        *columns, console=Console(stderr=True), transient=True, auto_refresh=False
    ) as bars:
        bar = bars.add_task("Starting", total=None)

        def show(series: list[Totals]) -> None:
            first, total = series[0], effort.fights
            if effort.until is not None:  # a margin shrinks as the root of the number of fights
                total = min(total, round(first.fights * (margin(series) / effort.until) ** 2))
            news = wording.fights(first.fights)
            if len(series) == 1:
                side = first.matchup.party_side
                news += f", {side} {first.wins(side) / first.fights:.0%} ±{margin(series):.1%}"
            bars.update(bar, completed=first.fights, total=total, description=plain(news))
            bars.refresh()

        yield show
