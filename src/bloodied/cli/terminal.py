"""Printing users' text as text, never as markup or control codes."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

INTERRUPTED = 130  # the exit status after Ctrl-C

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def plain(text: str) -> str:
    return _CONTROL.sub("", text)


def styled(text: str, style: str = "") -> Text:
    from rich.text import Text

    return Text.assemble((plain(text), style))


def console() -> Console:
    from rich.console import Console  # slow to import, and `run` does without it

    return Console(markup=False, emoji=False, highlight=False)


def quoted(name: str) -> str:
    """A name as it is typed in a command."""
    return name if name.isalnum() else '"' + name.replace('"', r"\"") + '"'
