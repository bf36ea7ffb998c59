"""`bloodied --version`."""

import sys
from typing import Annotated

import typer

from bloodied.referee import referee


def build_name() -> str:
    """A build compiles all of the hot modules or none, so one speaks for them."""
    return "pure Python" if referee.__file__.endswith(".py") else "compiled"


def _tell(asked: bool) -> None:
    if asked:
        from importlib.metadata import version  # slow to import

        print(f"bloodied {version('bloodied')} ({build_name()}), Python {sys.version.split()[0]}")
        raise typer.Exit


def version_option(
    version: Annotated[
        bool,
        typer.Option(
            "--version",
            callback=_tell,
            is_eager=True,
            help="Show the version, and whether the referee is compiled.",
        ),
    ] = False,
) -> None:
    """The options that come before any command."""
