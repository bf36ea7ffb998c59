"""Writing what a command makes to the file that `-o` names, or to standard output."""

import sys
from collections.abc import Sequence
from pathlib import Path

from bloodied.cli.terminal import plain
from bloodied.model.errors import BadInput


def check_output(path: Path | None, suffixes: Sequence[str]) -> None:
    """Asking for the right ending keeps a slip from overwriting another kind of file."""
    if path is not None and path.suffix.lower() not in suffixes:
        raise BadInput(f'-o: the file\'s name must end in {suffixes[0]}, and "{path}" does not.')


def write_output(path: Path | None, text: str) -> None:
    if path is None:
        print(plain(text), end="")
        return
    try:
        path.write_text(text, "utf-8", errors="replace")
    except OSError as error:
        raise BadInput(f"-o: {path} cannot be written ({error.strerror}).") from None
    print(plain(f"Wrote {path}"), file=sys.stderr)
