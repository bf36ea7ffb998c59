"""`bloodied reword`: giving a power text that the engine can run, beside its printed text."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bloodied.campaign.library.kinds import Kind
from bloodied.cli.library.options import OfKind, ask_to_paste
from bloodied.cli.terminal import console, plain
from bloodied.model.errors import BadInput

if TYPE_CHECKING:
    from bloodied.campaign.library.entries import Entry
    from bloodied.campaign.library.rewording import Rewording

_NAME = "A creature, or a power that belongs to none. Quote a name with spaces."
_TEXT = 'The whole card, or only the entries that change, such as "Hit: 2d6 damage."'
_FILE = "Take the text from a file; - is standard input."
_COMMENT = "//"


def reword(
    name: Annotated[str, typer.Argument(help=_NAME, metavar="NAME")],
    power: Annotated[str, typer.Argument(help="The creature's power.", metavar="[POWER]")] = "",
    text: Annotated[str | None, typer.Option("--text", "-t", help=_TEXT, metavar="TEXT")] = None,
    file: Annotated[str | None, typer.Option("--file", "-f", help=_FILE, metavar="FILE")] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Go back to the printed text.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show, and store nothing.")] = False,
    kind: OfKind = None,
) -> None:
    """Give a power new text in the card language. With no text given, your editor opens."""
    from bloodied.campaign.library.store import open_library
    from bloodied.cli.library.stat_block import card_panel

    if (text is not None) + (file is not None) + remove > 1:
        raise BadInput("give only one of --text, --file and --remove.")
    with open_library() as library:
        entry = library.entry(name, kind or (Kind.CREATURE if power else None))
    key = entry.key_of(power)
    rewording = None if remove else _new_wording(entry, key, text, file)
    if rewording == entry.rewordings.get(key):
        outcome = "Nothing has changed."
    elif dry_run:
        entry = entry.reworded(key, rewording)
        outcome = "Nothing was stored."
    else:
        with open_library(write=True) as library:
            entry = library.reword(entry, key, rewording)
        kept = "Stored beside the printed text, which --remove goes back to."
        outcome = kept if rewording else "The printed text is in play again."
    console().print(card_panel(entry, key, with_reading=True))
    print(outcome)


def _new_wording(entry: Entry, key: str, text: str | None, file: str | None) -> Rewording | None:
    from bloodied.campaign.library.rewording import reworded
    from bloodied.formats.text import decode, read_stream, read_text

    if text is None and file is None and sys.stdin.isatty():
        return _from_editor(entry, key)
    if text is None and file not in (None, "-"):
        text = read_text(Path(str(file)))
    elif text is None:
        ask_to_paste()
        text = decode(read_stream(sys.stdin.buffer, "standard input"), "standard input")
    return reworded(entry.cards[key], text)


def _from_editor(entry: Entry, key: str) -> Rewording | None:
    """Text that is not a card goes back to the editor, so that nothing typed is lost."""
    from bloodied.campaign.library.rewording import reworded
    from bloodied.cli.library.editor import edited
    from bloodied.formats.export import card_text

    power = entry.powers[key]
    advice = [f"Left to the GM: {passage}" for passage in power.manual_text]
    advice.append(f"Change the card, save and quit. Lines that begin {_COMMENT} do not count.")
    text = card_text(power.card).strip()
    while True:
        comments = "".join(f"{_COMMENT} {line}\n" for line in advice)
        rows = edited(f"{text}\n\n{comments}").splitlines()
        saved = "\n".join(row for row in rows if not row.startswith(_COMMENT)).strip()
        if saved in ("", card_text(power.card).strip()):
            return entry.rewordings.get(key)
        try:
            return reworded(entry.cards[key], saved)
        except BadInput as fault:
            print(plain(str(fault)), file=sys.stderr)
            if not typer.confirm("Edit it again?", default=True, err=True):
                raise BadInput("Nothing has changed.") from None
            text = saved
