"""`bloodied --version`."""

import sys
from typing import Annotated

import typer

from bloodied.referee import referee


def is_compiled() -> bool:
    """A build compiles all of the hot modules or none, so one speaks for them."""
    return not referee.__file__.endswith(".py")


def _tell(asked: bool) -> None:
    if asked:
        from importlib.metadata import version  # slow to import

        build = "compiled" if is_compiled() else "pure Python"
        print(f"bloodied {version('bloodied')} ({build}), Python {sys.version.split()[0]}")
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
