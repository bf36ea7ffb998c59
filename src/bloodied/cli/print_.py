"""`bloodied print`: power cards, or a ruleset's actions, as a page to print."""

from pathlib import Path
from typing import Annotated

import typer

from bloodied.cli.files import check_output, write_output
from bloodied.model.errors import BadInput

_NAME = "A creature in the library, a file of heroes, or FILE#NAME."
_RULES = "Print this ruleset's actions: 4e, edge, orcus, or a house-rules file."
_CAMPAIGN = "Print this campaign's party or, with NAME, that hero of it."
_OUTPUT = "The page to write, in place of standard output."


def print_(
    name: Annotated[list[str] | None, typer.Argument(help=_NAME, metavar="[NAME]")] = None,
    rules: Annotated[str | None, typer.Option(help=_RULES, metavar="NAME")] = None,
    campaign: Annotated[str | None, typer.Option(help=_CAMPAIGN, metavar="NAME")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help=_OUTPUT, metavar="FILE.html")
    ] = None,
) -> None:
    """Write a page of cards, nine to a sheet: a hero's powers, or a ruleset's actions."""
    from bloodied.campaign.party.recruiting import sheets_named
    from bloodied.campaign.party.store import open_campaigns
    from bloodied.formats.house_rules import load_rules
    from bloodied.formats.importing import compiled
    from bloodied.narration.printing import cards_page

    if not (name or rules or campaign):
        raise BadInput("Name a hero, or give --rules or --campaign.")
    check_output(output, (".html", ".htm"))
    typed = " ".join(name or ())
    if campaign is None:
        creatures = [compiled(sheet) for sheet in (sheets_named(typed) if typed else ())]
    else:
        with open_campaigns() as campaigns:
            party = campaigns.open(campaign)
        creatures = [hero.creature for hero in ([party.hero(typed)] if typed else party.heroes)]
    write_output(output, cards_page(creatures, load_rules(rules, Path()) if rules else None))
