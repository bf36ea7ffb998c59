"""What the engine makes of card text, as it is typed."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends
from pydantic import Field

from bloodied.cards.compiler import compile_cards
from bloodied.cards.layout import read_page
from bloodied.cards.reading import automation, reads_as
from bloodied.formats.typed_cards import MAX_CARDS
from bloodied.model.errors import BadInput
from bloodied.model.power import Power
from bloodied.table.messages import Strict
from bloodied.table.routes.access import the_gm
from bloodied.table.views.cards import printed

router = APIRouter(tags=["cards"], dependencies=[Depends(the_gm)])

CardText = Annotated[str, Field(max_length=100_000)]


class Typed(Strict):
    text: CardText
    owner: Annotated[str, Field(max_length=200)] = ""  # the creature that the cards speak of


def reading(power: Power) -> dict[str, Any]:
    understood = {"automation": automation(power), "readsAs": reads_as(power)}
    return printed(power) | understood | {"notes": list(power.notes)}


@router.post("/cards/reading")
def read_cards(typed: Typed) -> dict[str, Any]:
    """Each card as it is understood, and each line that is part of no card."""
    page = read_page(typed.text)
    if len(page.cards) > MAX_CARDS:
        raise BadInput(f"That is {len(page.cards)} cards, and the limit is {MAX_CARDS}.")
    stray = [f'Line {number} is part of no card: "{text}"' for number, text in page.prose]
    return {
        "cards": [reading(power) for power in compile_cards(page.cards, typed.owner)],
        "faults": [f"Line {number}: {fault}" for number, fault in page.faults] + stray,
    }
