"""The options that commands of several kinds take."""

from typing import Annotated

import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Seed = Annotated[
    int | None, typer.Option(help="Seed the dice, in place of the file's.", metavar="N")
]
