"""Keeping a ruling as its card's rewording, and sharing rewordings."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import PlainTextResponse
from pydantic import Field

from bloodied.campaign.library import sharing
from bloodied.campaign.library.precedents import keep_ruling
from bloodied.campaign.library.store import open_library
from bloodied.formats.improvising import ruled_effect
from bloodied.formats.text import decode
from bloodied.model.errors import BadInput
from bloodied.model.power import Power
from bloodied.play.seated import SeatedGame
from bloodied.referee.decisions import Passage
from bloodied.table.messages import Strict
from bloodied.table.routes.access import TheGM, the_gm

router = APIRouter(dependencies=[Depends(the_gm)])

_UPLOAD = "That"  # what a refusal calls the file


class Precedent(Strict):
    passage: Annotated[str, Field(max_length=20_000)]  # one that is waiting for the GM
    rulings: Annotated[
        list[Annotated[str, Field(max_length=1000)]], Field(min_length=1, max_length=10)
    ]


@router.post("/rewordings")
async def keep(room: TheGM, precedent: Precedent) -> dict[str, str]:
    power, passages = _waiting(room.game, precedent.passage)
    cards = (ruled_effect(power.name, words).card for words in precedent.rulings)
    ruling = " ".join(x.text for card in cards for x in card.lines if x.label != "Action")

    def store() -> None:
        with open_library(write=True) as library:
            keep_ruling(library, power, passages, ruling)

    await run_in_threadpool(store)
    return {"text": f"From the next fight on, {power.name} says: {ruling}"}


def _waiting(game: SeatedGame | None, text: str) -> tuple[Power, list[str]]:
    """The power of a question or a set-aside text, and its passages word for word."""
    waiting = [(x.who, x.text, x.parts) for x in game.habits.set_aside] if game else []
    if game and isinstance(asked := game.decision, Passage):
        waiting.append((asked.who.name, asked.text, asked.parts))
    for who, _, parts in (x for x in waiting if x[1] == text):
        assert game
        for power in game.fight[who].creature.powers:
            if set(parts) <= set(power.manual_text):
                return power, parts
    raise BadInput("That text is not on one of a creature's own cards, or is no longer waiting.")


@router.get("/rewordings", response_class=PlainTextResponse)
def export() -> str:
    with open_library() as library:
        return sharing.exported(library)


@router.post("/uploads/rewordings")
async def take(request: Request) -> list[str]:
    return await run_in_threadpool(_taken, await request.body())


def _taken(content: bytes) -> list[str]:
    with open_library(write=True) as library:
        return sharing.take(library, decode(content, _UPLOAD), _UPLOAD).lines
