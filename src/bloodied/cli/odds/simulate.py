"""`bloodied simulate`: an encounter's odds, from many fights between bots."""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from bloodied.cli.files import check_output, write_output
from bloodied.cli.odds import options
from bloodied.cli.options import AsJson
from bloodied.cli.terminal import plain
from bloodied.model.errors import BadInput
from bloodied.odds import limits

_FILES = "An encounter file with a map. With --day, several."
_DAY = "Take the first file's party through them all in a row, with short rests between."
_VERBOSE = "List every creature, power, slot, trigger and passage left out."
_REPORT = "Also write a page with charts and a map."
_REPLAY = "Tell this one fight blow by blow."


def simulate(
    files: Annotated[list[Path], typer.Argument(help=_FILES, metavar="FILE...")],
    day: Annotated[bool, typer.Option("--day", help=_DAY)] = False,
    fights: options.Fights = None,
    until: options.Until = None,
    seed: options.Seed = None,
    tactics: options.Tactics = None,
    rules: options.Rules = None,
    rounds: options.Rounds = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    verbose: Annotated[bool, typer.Option("--verbose", "-v", help=_VERBOSE)] = False,
    page: Annotated[
        Path | None, typer.Option("--report", help=_REPORT, metavar="FILE.html")
    ] = None,
    replay: Annotated[int | None, typer.Option(help=_REPLAY, metavar="N")] = None,
    as_json: AsJson = False,
) -> None:
    """Let bots fight an encounter many times, and report the odds."""
    from bloodied.cli.odds.request import effort_of, request_of, within
    from bloodied.cli.odds.running import play
    from bloodied.odds.report import report_of

    if len(files) > 1 and not day:
        raise BadInput("Add --day to fight these in a row, or use `bloodied compare` on them.")
    request = request_of([(file, rules) for file in files], tactics or [], seed, rounds, day)
    if day:
        from bloodied.cli.odds.day import simulate_day

        if (until, page, replay, verbose) != (None, None, None, False):
            raise BadInput(
                "--until, --verbose, --report and --replay are for one fight, not --day."
            )
        effort = effort_of(request.plan, fights, None, workers, scheduler)
        raise typer.Exit(simulate_day(request.plan, effort, as_json))
    if replay is not None:
        from bloodied.cli.odds.replay import tell_fight

        within("--replay", replay, limits.MOST_FIGHTS)
        if page is not None:
            raise BadInput("--replay tells one fight, and --report sums up many. Leave one out.")
        tell_fight(request, replay, as_json)
        return
    check_output(page, (".html", ".htm"), "--report")
    played = play(request, effort_of(request.plan, fights, until, workers, scheduler))
    report = report_of(request.plan, played.series[0])
    if as_json:
        print(json.dumps(asdict(report) | {"complete": not played.status}))
        if played.remark:
            print(plain(played.remark), file=sys.stderr)
    else:
        from bloodied.cli.odds.printing import show_report

        show_report(report, request.replay_command(), played.remark, verbose)
    if page is not None:
        from bloodied.odds.page import page_of

        html = page_of(request.plan.matchups[0].encounter, report, request.replay_command())
        write_output(page, plain(html), "--report")
    raise typer.Exit(played.status)
