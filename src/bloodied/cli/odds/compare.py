"""`bloodied compare`: what another ruleset, or another encounter, does to the odds."""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from bloodied.cli.odds import options
from bloodied.cli.options import AsJson
from bloodied.cli.terminal import plain
from bloodied.model.errors import BadInput
from bloodied.odds import limits

MOST_MATCHUPS = 12

_FILES = "Encounter files. The first is what the others are measured against."
_RULES = "Rulesets or house-rules files, as in 4e,edge. One alone is set against the file's own."


def compare(
    files: Annotated[list[Path], typer.Argument(help=_FILES, metavar="FILE...")],
    rules: Annotated[list[str] | None, typer.Option(help=_RULES, metavar="NAME,...")] = None,
    fights: options.Fights = None,
    until: options.Until = None,
    seed: options.Seed = None,
    tactics: options.Tactics = None,
    rounds: options.Rounds = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    as_json: AsJson = False,
) -> None:
    """Compare the odds of one encounter under several rulesets, or of several encounters."""
    from bloodied.cli.odds.request import effort_of, request_of, within
    from bloodied.cli.odds.running import play
    from bloodied.odds.comparison import changes
    from bloodied.odds.report import report_of

    within("--fights", fights, limits.MOST_FIGHTS, least=2)
    request = request_of(_sources(files, rules or []), tactics or [], seed, rounds)
    played = play(request, effort_of(request.plan, fights, until, workers, scheduler), least=2)
    base, *others = series = played.series
    reports = [report_of(request.plan, totals) for totals in series]
    if as_json:
        results = [
            {"label": x.matchup.label} | asdict(r) for x, r in zip(series, reports, strict=True)
        ]
        differences = [
            {"label": x.matchup.label, "against": base.matchup.label}
            | {measure: asdict(change) for measure, change in changes(base, x).items()}
            for x in others
        ]
        whole = {"fights": base.fights, "seed": request.plan.seed, "complete": not played.status}
        print(json.dumps(whole | {"results": results, "differences": differences}))
        if played.remark:
            print(plain(played.remark), file=sys.stderr)
    else:
        from bloodied.cli.odds.printing import show_comparison

        show_comparison(series, reports, played.remark)
    raise typer.Exit(played.status)


def _sources(files: list[Path], typed: list[str]) -> list[tuple[Path, str | None]]:
    """Each file under each ruleset."""
    from bloodied.rulesets import NAMES

    rules: list[str | None] = [name.strip() for name in ",".join(typed).split(",") if name.strip()]
    for file in files:
        if str(file).lower() in NAMES and not file.is_file():
            names = ",".join(filter(None, [*rules, str(file)]))
            raise BadInput(f'"{file}" is a ruleset, not an encounter file. Write: --rules {names}')
    if not rules or len(files) == len(rules) == 1:
        rules.insert(0, None)
    sources = [(file, name) for file in files for name in rules]
    if len(sources) < 2:
        raise BadInput(
            f"{files[0]} needs something to be compared with: another file, or --rules edge."
        )
    if len(sources) > MOST_MATCHUPS:
        raise BadInput(
            f"that is {len(sources)} things to compare, and the limit is {MOST_MATCHUPS}."
        )
    return sources
