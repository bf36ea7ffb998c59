"""Long work at a terminal: a line that says how it is going, and what can cut it short."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import typer

from bloodied.cli.odds.running import FAILED
from bloodied.cli.terminal import INTERRUPTED, plain
from bloodied.odds.batches import FightFailed
from bloodied.odds.workers import WorkersLost


@contextmanager
def status_line() -> Iterator[Callable[[str], None]]:
    """It has no thread to refresh it, since workers may be forked from this process."""
    if not sys.stderr.isatty():
        yield lambda news: None
        return
    from rich.console import Console
    from rich.live import Live
    from rich.text import Text

    with Live(console=Console(stderr=True), transient=True, auto_refresh=False) as line:
        yield lambda news: line.update(Text(plain(news), no_wrap=True), refresh=True)


@contextmanager
def stops_reported() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        status, reason = INTERRUPTED, "Interrupted."
    except WorkersLost as loss:
        status, reason = FAILED, str(loss)
    except FightFailed as failure:
        status, reason = (
            FAILED,
            f"bloodied has a fault, met in run {failure.number}: {failure.cause}",
        )
    else:
        return
    print(plain(reason), file=sys.stderr)
    raise typer.Exit(status)
