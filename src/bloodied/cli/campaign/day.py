"""What happens between fights: rests, skill challenges and awards."""

from typing import Annotated

import typer

from bloodied.cli.campaign.common import Named, changing, pairs
from bloodied.model.errors import BadInput

_SURGES = "How many surges a hero spends, as in Ada=2. The others spend what is worth spending."
_XP = "Shared equally. Less than 0 takes XP back."
_LEVEL = "The party's, if left out."
_WORTH = "For the whole party, won or lost. It follows from the level and length if left out."


def short_rest(
    name: Named,
    surges: Annotated[list[str] | None, typer.Argument(help=_SURGES, metavar="[HERO=N]...")] = None,
) -> None:
    """Get encounter powers back, and spend surges."""
    with changing(name) as campaign:
        campaign.short_rest(pairs(surges or (), "Ada=2"))


def long_rest(name: Named) -> None:
    """End the day: everything is back, and each hero has one action point."""
    with changing(name) as campaign:
        campaign.long_rest()


def xp(
    name: Named,
    amount: Annotated[str, typer.Argument(help=_XP, metavar="XP")],
    heroes: Annotated[
        list[str] | None, typer.Argument(help="All the living, if left out.", metavar="[HERO]...")
    ] = None,
) -> None:
    """Award XP, as for a quest. Fights and challenges award their own."""
    with changing(name) as campaign:
        chosen = {hero.name: hero for hero in map(campaign.hero, heroes or ())}
        campaign.award(amount, list(chosen.values()) or None)


def challenge(
    name: Named,
    title: Annotated[str | None, typer.Argument(help="What it is.", metavar="[TITLE]")] = None,
    successes: Annotated[int, typer.Option(help="It is won at this many.", metavar="N")] = 4,
    failures: Annotated[int, typer.Option(help="It is lost at this many.", metavar="N")] = 3,
    level: Annotated[int | None, typer.Option(help=_LEVEL, metavar="N")] = None,
    worth: Annotated[int | None, typer.Option("--xp", help=_WORTH, metavar="N")] = None,
    abandon: Annotated[bool, typer.Option("--abandon", help="Drop the one under way.")] = False,
) -> None:
    """Begin a skill challenge, alone or while a fight is on."""
    if title is None and not abandon:
        raise BadInput('Give the challenge a title, as in "Cross the weir".')
    limits = {"successes_needed": successes, "failures_allowed": failures}
    with changing(name) as campaign:
        if abandon:
            campaign.abandon_challenge()
        if title is not None:
            campaign.begin_challenge({"name": title, "level": level, "xp": worth, **limits})


def success(name: Named) -> None:
    """Count a success in the skill challenge."""
    with changing(name) as campaign:
        campaign.tally(success=True)


def failure(name: Named) -> None:
    """Count a failure in the skill challenge."""
    with changing(name) as campaign:
        campaign.tally(success=False)
