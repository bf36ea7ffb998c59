"""Pages of cards to print. A new tab cannot send the GM's token, so a script fetches them."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from pydantic import Field

from bloodied.campaign.homebrew import rulebooks
from bloodied.campaign.rules_text import ruleset_of
from bloodied.model.errors import BadInput
from bloodied.narration.printing import cards_page
from bloodied.table.messages import Names, Strict, Words
from bloodied.table.routes.access import TheGM

router = APIRouter(tags=["printing"])


class Wanted(Strict):
    """A campaign's heroes and its actions, or else a ruleset's actions."""

    campaign: Words = ""
    heroes: Names = Field(default_factory=list)
    actions: bool = False
    rules: Words = ""


@router.post("/printout", response_class=HTMLResponse)
async def printout(room: TheGM, wanted: Wanted) -> str:
    if wanted.rules:
        return cards_page(rules=ruleset_of(rulebooks.text_named(wanted.rules)))
    if not (wanted.heroes or wanted.actions):
        raise BadInput("Choose something to print.")
    campaign = room.campaigns.open(wanted.campaign)
    heroes = [campaign.hero(name).creature for name in dict.fromkeys(wanted.heroes)]
    return cards_page(heroes, campaign.rules if wanted.actions else None)
