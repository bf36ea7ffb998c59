"""`bloodied schema`: a JSON Schema, for an editor or a program in another language."""

import json
from typing import Annotated

import typer

from bloodied.model.errors import BadInput

_NAMES = "encounter or house-rules, for a file; client or server, for the table's messages."


def schema(name: Annotated[str, typer.Argument(help=_NAMES, metavar="NAME")]) -> None:
    """Print the JSON Schema of a kind of file, or of the table's messages."""
    from bloodied.model.words import did_you_mean, folded
    from bloodied.table.schemas import SCHEMAS

    make = {folded(known): make for known, make in SCHEMAS.items()}.get(folded(name))
    if make is None:
        raise BadInput(f'There is no schema "{name}".{did_you_mean(name, SCHEMAS)}')
    print(json.dumps(make(), indent=2))
