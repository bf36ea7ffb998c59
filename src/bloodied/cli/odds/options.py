"""The options of a series of fights. Every command's start pays for this module's imports."""

from typing import Annotated

import typer

from bloodied.odds.limits import USUAL_FIGHTS, USUAL_SEED

_FIGHTS = f"How many fights: {USUAL_FIGHTS} if left out. With --until, the most."
_UNTIL = "Go on until the odds of winning are known to within this, as in 1%."
_SEED = f"Seed the dice, in place of the file's seed or {USUAL_SEED}."
_TACTICS = "tactical (if left out), simple or random: one for all, or heroes=tactical,orcs=simple."
_WORKERS = "How many processes: one for each core if left out."
_SCHEDULER = "Send the fights to the Dask cluster at this address."
_ROUNDS = "Call a fight a draw after this many rounds: 100 if left out."
_RULES = "Use this ruleset or house-rules file, in place of the encounter's."

Fights = Annotated[int | None, typer.Option(help=_FIGHTS, metavar="N")]
Until = Annotated[str | None, typer.Option(help=_UNTIL, metavar="MARGIN")]
Seed = Annotated[int | None, typer.Option(help=_SEED, metavar="N")]
Tactics = Annotated[list[str] | None, typer.Option(help=_TACTICS, metavar="[SIDE=]BOT")]
Workers = Annotated[int | None, typer.Option(help=_WORKERS, metavar="N")]
Scheduler = Annotated[str | None, typer.Option(help=_SCHEDULER, metavar="ADDRESS")]
Rules = Annotated[str | None, typer.Option(help=_RULES, metavar="NAME")]
Rounds = Annotated[int | None, typer.Option(help=_ROUNDS, metavar="N")]
