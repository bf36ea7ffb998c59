"""`bloodied export`: an entry as text that imports back the same."""

import sys
from typing import Annotated

import typer

from bloodied.cli.options import Name, OfKind, quoted
from bloodied.cli.terminal import plain
from bloodied.model.errors import BadInput

_PRINTED = "Give the printed text, without your rewordings."


def export(
    name: Name,
    printed: Annotated[bool, typer.Option("--printed", help=_PRINTED)] = False,
    kind: OfKind = None,
) -> None:
    """Print a creature, power or map as text that `import` reads."""
    from bloodied.campaign.library import open_library
    from bloodied.formats.contents import Map, Sheet
    from bloodied.formats.export import card_text, creature_text
    from bloodied.formats.importing import compiled

    with open_library() as library:
        entry = library.entry(" ".join(name), kind)
    thing = entry.printed if printed else entry.in_play
    if isinstance(thing, Map):
        if sys.stdout.isatty():
            raise BadInput(
                f"a map is exported as its own file. Add > {quoted(thing.name + '.uvtt')}"
            )
        sys.stdout.buffer.write(entry.file)
    else:
        text = creature_text(compiled(thing)) if isinstance(thing, Sheet) else card_text(thing)
        print(plain(text).rstrip())
