"""The command line: one module a command."""

import io
import sys

import typer

from bloodied.cli.backup import backup
from bloodied.cli.campaign import campaign
from bloodied.cli.fights import fights
from bloodied.cli.library.export import export
from bloodied.cli.library.import_ import import_
from bloodied.cli.library.remove import remove, restore
from bloodied.cli.library.reword import reword
from bloodied.cli.library.rewordings import rewordings
from bloodied.cli.library.search import search
from bloodied.cli.library.show import show
from bloodied.cli.odds.balance import balance
from bloodied.cli.odds.compare import compare
from bloodied.cli.odds.simulate import simulate
from bloodied.cli.play import play
from bloodied.cli.print_ import print_
from bloodied.cli.rules import rules
from bloodied.cli.run import run
from bloodied.cli.schema import schema
from bloodied.cli.serve import serve
from bloodied.cli.terminal import plain
from bloodied.cli.version import version_option
from bloodied.model.errors import BadInput

app = typer.Typer(
    help="A referee for fourth-edition-style tactical combat.",
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.callback()(version_option)
app.command()(serve)
app.command()(play)
app.command()(fights)
app.command()(run)
app.command()(simulate)
app.command()(compare)
app.command()(balance)
app.command("import")(import_)
app.command("library")(search)
app.command()(show)
app.command()(reword)
app.command()(rewordings)
app.command()(export)
app.command()(remove)
app.command()(restore)
app.command()(backup)
app.command()(rules)
app.command()(schema)
app.command("print")(print_)
app.add_typer(campaign, name="campaign")


def main() -> None:
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())  # closed input is empty input
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(sys.argv[1:] or ["serve"], prog_name="bloodied")
    except BadInput as fault:
        print(plain(str(fault)), file=sys.stderr)
        sys.exit(2)
