"""Making, listing, deleting and moving campaigns, and undoing a change to one."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from bloodied.cli.campaign.common import HEROES, RULES, Named, tell
from bloodied.cli.files import check_output, write_output
from bloodied.cli.terminal import quoted

_OUTPUT = "The file to write, in place of standard output."
_REPLACE = "Take the place of a campaign of the same name, which `restore` brings back."


def overview(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        list_()
        tell(["`bloodied campaign --help` lists the commands."])


def list_() -> None:
    """List the campaigns."""
    from bloodied.campaign.party.store import open_campaigns
    from bloodied.cli.campaign.sheet import heading

    with open_campaigns() as campaigns:
        lines = [heading(campaigns.open(name)) for name in campaigns.names()]
        deleted = ", ".join(campaigns.names(deleted=True))
    tell(lines or ["There is no campaign yet. Begin one: bloodied campaign new NAME HERO..."])
    if deleted:
        tell([f"Deleted, and can be restored: {deleted}"])


def new(
    name: Named,
    heroes: Annotated[list[str] | None, typer.Argument(help=HEROES, metavar="[HERO]...")] = None,
    rules: Annotated[str, typer.Option(help=RULES, metavar="NAME")] = "4e",
) -> None:
    """Begin a campaign."""
    from bloodied.campaign.party.recruiting import sheets_named
    from bloodied.campaign.party.store import open_campaigns
    from bloodied.campaign.rules_text import text_of

    text = text_of(rules, Path())
    sheets = [sheet for typed in heroes or () for sheet in sheets_named(typed)]
    with open_campaigns(write=True) as campaigns, campaigns.create(name, text) as campaign:
        for sheet in sheets:
            campaign.enlist(sheet)
    step = "play FILE --campaign {}" if sheets else "campaign add {} HERO..."
    tell([*campaign.news, f"Next: bloodied {step.format(quoted(campaign.name))}"])


def log(name: Named) -> None:
    """Print all that has happened."""
    from bloodied.campaign.party.store import open_campaigns

    with open_campaigns() as campaigns:
        journal = campaigns.journal(name)
    tell(f"{datetime.fromtimestamp(x.time):%Y-%m-%d %H:%M}  {' '.join(x.news)}" for x in journal)


def undo(name: Named) -> None:
    """Take back the last change."""
    from bloodied.campaign.party.store import open_campaigns

    with open_campaigns(write=True) as campaigns:
        tell([f"Undone: {' '.join(campaigns.undo(name))}"])


def delete(name: Named) -> None:
    """Delete a campaign. It can be restored."""
    from bloodied.campaign.party.store import open_campaigns

    with open_campaigns(write=True) as campaigns:
        campaigns.delete(name)
    tell([f"Deleted. `bloodied campaign restore {quoted(name)}` brings it back."])


def restore(name: Named) -> None:
    """Bring back a campaign that was deleted or replaced."""
    from bloodied.campaign.party.store import open_campaigns
    from bloodied.cli.campaign.sheet import heading

    with open_campaigns(write=True) as campaigns:
        campaigns.restore(name)
        tell([f"Restored {heading(campaigns.open(name))}"])


def export(
    name: Named,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help=_OUTPUT, metavar="FILE.json")
    ] = None,
) -> None:
    """Write a whole campaign to one file."""
    from bloodied.campaign.party.store import open_campaigns

    check_output(output, (".json", ".campaign"))
    with open_campaigns() as campaigns:
        write_output(output, campaigns.export(name))


def import_(
    file: Annotated[Path, typer.Argument(help="What `export` wrote.", metavar="FILE")],
    name: Annotated[
        str | None, typer.Option("--as", help="Give it another name.", metavar="NAME")
    ] = None,
    replace: Annotated[bool, typer.Option("--replace", help=_REPLACE)] = False,
) -> None:
    """Take in a campaign from its file."""
    from bloodied.campaign.party.store import open_campaigns
    from bloodied.cli.campaign.sheet import sheet
    from bloodied.formats.text import read_text

    text = read_text(file)
    with open_campaigns(write=True) as campaigns:
        campaign = campaigns.take_in(text, str(file), name, replace=replace)
    tell([*campaign.news, *sheet(campaign)])
