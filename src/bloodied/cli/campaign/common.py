"""What the campaign's commands share. Every command's start pays for this module's imports."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from bloodied.cli.terminal import plain
from bloodied.model.errors import BadInput

if TYPE_CHECKING:
    from bloodied.campaign.party.campaign import Campaign

HEROES = "Each a name in the library, a file of heroes, or FILE#NAME."
RULES = "4e, edge, orcus, or a house-rules file, whose text is kept with the campaign."

Named = Annotated[str, typer.Argument(help="The campaign's name.", metavar="CAMPAIGN")]


def tell(lines: Iterable[str]) -> None:
    print(plain("\n".join(lines)))


@contextmanager
def changing(name: str) -> Iterator[Campaign]:
    """The news is printed once the change is kept."""
    from bloodied.campaign.party.store import open_campaigns

    with open_campaigns(write=True) as campaigns, campaigns.change(name) as campaign:
        yield campaign
    tell(campaign.news or ["Nothing has changed."])


def pairs(typed: Iterable[str], example: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for pair in typed:
        key, equals, value = map(str.strip, pair.partition("="))
        if not equals:
            raise BadInput(f'"{pair}" needs an = with no spaces around it, as in {example}.')
        if found.setdefault(key, value) != value:
            raise BadInput(f'"{key}" is given twice. Keep one.')
    return found
