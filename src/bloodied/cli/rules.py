"""`bloodied rules`: a ruleset's switches and cards, or what differs between two."""

from pathlib import Path
from typing import Annotated

import typer

_RULES = "4e, edge, orcus, or the path of a house-rules file."


def rules(
    name: Annotated[str, typer.Argument(help=_RULES, metavar="[NAME]")] = "4e",
    other: Annotated[
        str | None, typer.Argument(help="Another, to print only what differs.", metavar="[OTHER]")
    ] = None,
) -> None:
    """Print a ruleset's switches and action cards, or what differs between two rulesets."""
    from bloodied.cli.rule_pages import differences, whole
    from bloodied.cli.terminal import console
    from bloodied.formats.house_rules import load_rules

    first = load_rules(name, Path())
    page = whole(first) if other is None else differences(first, load_rules(other, Path()))
    screen = console()
    for part in page:
        screen.print(part, width=min(screen.width, 110))
