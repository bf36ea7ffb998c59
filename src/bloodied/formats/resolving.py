"""How a path typed in one file leads to another, or is refused."""

import glob
import os
from collections.abc import Callable
from pathlib import Path

from bloodied.model.errors import BadInput
from bloodied.model.words import did_you_mean

# From a path as typed, and the folder of the file that holds it, to a file that may be read.
Resolver = Callable[[str, Path], Path]


def any_file(typed: str, folder: Path) -> Path:
    """A file written on Windows has backslashes, and is read the same everywhere."""
    path = folder / os.path.expanduser(typed.strip().replace("\\", "/"))  # noqa: PTH111
    try:
        if path.is_file():
            return path
        if path.is_dir():
            raise BadInput(f"{path} is a folder. Name a file in it.")
        neighbors = [other.name for other in path.parent.glob("*" + glob.escape(path.suffix))]
    except OSError as error:
        raise BadInput(f"{path} cannot be read ({error.strerror}).") from None
    raise BadInput(f"there is no file {path}.{did_you_mean(path.name, sorted(neighbors))}")


def no_file(typed: str, folder: Path) -> Path:
    """For text from someone who may not read this machine's files."""
    raise BadInput(f'"{typed}" is a path, and other files cannot be opened from here.')
