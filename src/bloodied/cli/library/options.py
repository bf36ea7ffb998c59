"""What the library's commands have in common: their options, and how they take pasted text."""

import os
import sys
from typing import Annotated

import typer

from bloodied.campaign.library.kinds import Kind

Name = Annotated[
    list[str],
    typer.Argument(help="The whole name or, if only one fits, its start.", metavar="NAME"),
]
OfKind = Annotated[Kind | None, typer.Option("--kind", case_sensitive=False, help="Which kind.")]


def ask_to_paste() -> bool:
    """Say how to end the text if standard input is a terminal; False if it is not."""
    if not sys.stdin.isatty():
        return False
    keys = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
    print(f"Paste the text, then press {keys} on a line of its own.", file=sys.stderr)
    return True
