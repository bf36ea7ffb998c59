"""`bloodied fights`: the saved fights, and the log of one."""

from contextlib import closing
from datetime import datetime
from typing import Annotated

import typer

from bloodied.cli.terminal import plain

_FIGHT = "Print this fight's log: its number, or last."
_PLAYERS = "Leave out of the log all that the players were not told."


def fights(
    fight: Annotated[str | None, typer.Argument(help=_FIGHT, metavar="[FIGHT]")] = None,
    players: Annotated[bool, typer.Option("--players", help=_PLAYERS)] = False,
) -> None:
    """List the saved fights, or print one as a log."""
    from bloodied.campaign.database import Database, location
    from bloodied.campaign.fights.shelf import Shelf

    with closing(Database(location(), write=False)) as database:
        shelf = Shelf(database)
        if fight is not None:
            print(plain(shelf.open(shelf.number(fight)).chronicle.log(for_players=players)), end="")
            return
        rows = [
            f"{x.id:>4}  {datetime.fromtimestamp(x.touched):%Y-%m-%d %H:%M}  {x.name}: {x.standing}"
            for x in shelf.listed()
        ]
    print(plain("\n".join(rows)) or "No fight is saved yet. `bloodied serve` and `play` save each.")
