"""`bloodied rewordings`: all of the library's rewordings, to give away or to take."""

from pathlib import Path
from typing import Annotated

import typer

from bloodied.cli.files import check_output, write_output
from bloodied.cli.terminal import plain
from bloodied.model.errors import BadInput

_FILE = "Someone's rewordings, to add to your library."
_OUTPUT = "The .json file to write, in place of standard output."


def rewordings(
    file: Annotated[Path | None, typer.Argument(help=_FILE, metavar="[FILE]")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help=_OUTPUT, metavar="FILE")
    ] = None,
) -> None:
    """Print all your rewordings as one file, or take those in such a file."""
    from bloodied.campaign.library.sharing import exported, take
    from bloodied.campaign.library.store import open_library
    from bloodied.formats.text import read_text

    if file and output:
        raise BadInput("give a file to take, or -o for one to write, but not both.")
    check_output(output, (".json",))
    with open_library(write=file is not None) as library:
        if file is None:
            write_output(output, exported(library))
            return
        lines = take(library, read_text(file), str(file)).lines + library.news
    print(plain("\n".join(lines)))
