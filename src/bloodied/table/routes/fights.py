"""Beginning, listing and taking up fights.

These run on the event loop, as the sockets do, so only one thing ever changes the room at a time.
"""

from functools import cache
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import PlainTextResponse
from pydantic import BaseModel, Field

from bloodied import starter
from bloodied.campaign.builder.companions import Companions
from bloodied.campaign.fights.shelf import Listed
from bloodied.campaign.library.lending import LIBRARY
from bloodied.campaign.party.campaign import Campaign
from bloodied.formats.encounter import load_encounter, other_rules, read_encounter
from bloodied.formats.resolving import no_file
from bloodied.model.encounter import Encounter
from bloodied.model.errors import BadInput
from bloodied.model.ruleset import Ruleset
from bloodied.table.masking import masked
from bloodied.table.messages import Strict, Words
from bloodied.table.routes.access import AnySeat, TheGM, TheSeat
from bloodied.table.sight import Sight

router = APIRouter(tags=["fights"])


class NewFight(Strict):
    """A starter fight by its key, or the text of an encounter file. No path in it is opened."""

    starter: Annotated[str, Field(max_length=200)] = ""
    text: str = ""
    bots: bool = Field(False, description="They play every side but the party.")
    alone: bool = Field(False, description="The GM's pages play the party, against bots.")
    campaign: Words = Field("", description="Whose party and rules it is fought with.")


class Starter(BaseModel):
    key: str
    name: str
    about: str
    odds: str
    rules: str


class Numbered(BaseModel):
    """A saved fight."""

    id: int


@cache
def _starters() -> dict[str, Encounter]:
    return {path.stem: load_encounter(path) for path in starter.FIGHTS}


def _encounter_in(text: str, rules: Ruleset | None) -> Encounter:
    return read_encounter(text, Path("The fight"), LIBRARY, rules=rules, kept=Companions())


def _encounter(new: NewFight, campaign: Campaign | None) -> Encounter:
    if new.starter and new.starter not in _starters():
        raise BadInput("There is no such starter fight.")
    rules = campaign.rules if campaign else None
    encounter = _starters()[new.starter] if new.starter else _encounter_in(new.text, rules)
    if campaign is None:
        return encounter
    text = new.text if not new.starter else f"rules: {encounter.rules.name}"
    return campaign.in_encounter(encounter, other_rules(text, Path(), no_file, campaign.rules))


@router.get("/starters")
def starter_fights(_: TheGM) -> list[Starter]:
    return [
        Starter(key=key, name=x.name, about=x.about, odds=x.odds, rules=x.rules.name)
        for key, x in _starters().items()
    ]


@router.get("/fights")
async def saved_fights(room: TheGM) -> list[Listed]:
    """The last played first."""
    return room.shelf.listed()


@router.post("/fights")
async def begin_fight(room: TheGM, new: NewFight) -> Numbered:
    """It is put on the table, in place of any other, and every connected page is told."""
    campaign = room.campaigns.open(new.campaign) if new.campaign else None
    encounter = await run_in_threadpool(_encounter, new, campaign)
    game = room.begin(encounter, bots=new.bots, campaign=campaign, alone=new.alone)
    return Numbered(id=game.saved.id)


@router.post("/fights/{number}/open")
async def open_fight(room: TheGM, number: int) -> Numbered:
    """Put a saved fight back on the table."""
    if not (room.game and room.game.saved.id == number):
        room.seat_at(room.shelf.open(number))
    return Numbered(id=number)


@router.delete("/fights/{number}")
async def delete_fight(room: TheGM, number: int) -> Numbered:
    room.shelf.discard(number)
    if room.game and room.game.saved.id == number:
        room.game = None
        room.changed()
    return Numbered(id=number)


@router.post("/fights/{number}/restore")
async def restore_fight(room: TheGM, number: int) -> Numbered:
    room.shelf.discard(number, False)
    return Numbered(id=number)


@router.get("/fights/{number}/log", response_class=PlainTextResponse)
async def log_of_fight(room: TheGM, number: int) -> str:
    return room.shelf.open(number).chronicle.log()


@router.get("/picture")
async def picture(room: AnySeat, seat: TheSeat) -> Response:
    """The image under the map of the fight on the table, as far as this seat has seen it."""
    image = room.game.referee.encounter.picture if room.game else b""
    if room.game and image and (chart := (sight := Sight(room.game, seat)).chart):
        box = 0, 0, chart.width, chart.height
        image = await run_in_threadpool(masked, image, chart.board, sight.charted, box)
    return Response(image, 200 if image else 404, media_type="application/octet-stream")
