"""Building encounters: their drafts, their edits, their odds, their files, and playing them.

All but the last step of playing runs in threads, and the odds in processes, so that a fight on the
table goes on meanwhile.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from dataclasses import asdict, replace
from functools import partial
from typing import Annotated, Any, Literal, get_args

from fastapi import APIRouter, Depends, FastAPI, Path, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from bloodied import starter
from bloodied.campaign.builder import ground, opening, parties, saving
from bloodied.campaign.builder.stock import Stock
from bloodied.campaign.builder.thing_models import MODELS
from bloodied.campaign.builder.workshop import Open, Workshop
from bloodied.campaign.database import Database, location
from bloodied.campaign.forms import blamed_on
from bloodied.campaign.homebrew import rulebooks
from bloodied.campaign.library.kinds import Kind
from bloodied.campaign.library.store import open_library
from bloodied.campaign.party.campaign import Campaign
from bloodied.formats import pictures
from bloodied.formats.text import image_format, read_text
from bloodied.grid.board import MAX_SIDE
from bloodied.model.encounter import Encounter
from bloodied.model.errors import BadInput
from bloodied.model.words import SIZES, Rank
from bloodied.odds.forecast import Forecaster, Stale
from bloodied.odds.plan import check_playable, sides_of
from bloodied.odds.workers import WorkersLost
from bloodied.table import edits
from bloodied.table.messages import Strict
from bloodied.table.routes.access import TheGM, the_gm
from bloodied.table.views.draft import brushes, draft_view
from bloodied.table.views.odds import odds_view

Json = dict[str, Any]


@asynccontextmanager
async def at_work(app: FastAPI) -> AsyncIterator[None]:
    """What these routes need, for as long as the server runs."""
    with closing(Database(location(), write=False)) as database:  # the room has checked it
        app.state.workshop, app.state.forecaster = Workshop(database), Forecaster()
        try:
            yield
        finally:
            stop_work(app)


def stop_work(app: FastAPI) -> None:
    """A request for odds that is under way is then answered at once."""
    app.state.forecaster.crew.close()


router = APIRouter(tags=["builder"], dependencies=[Depends(the_gm)])


async def _workshop(request: Request) -> Workshop:
    workshop: Workshop = request.app.state.workshop
    return workshop


async def _forecaster(request: Request) -> Forecaster:
    forecaster: Forecaster = request.app.state.forecaster
    return forecaster


Shop = Annotated[Workshop, Depends(_workshop)]
Odds = Annotated[Forecaster, Depends(_forecaster)]
Number = Annotated[int, Path(ge=0, lt=2**53)]
Side = Annotated[int, Query(ge=1, le=MAX_SIDE)]


class NewDraft(Strict):
    """A starter fight by its key, a file's text, or another draft. With none, an empty map."""

    starter: edits.Name = ""
    text: str = ""
    rules: edits.Name = ""  # in place of a house-rules file that the text names
    copy_of: Annotated[int, Field(ge=0, lt=2**53)] = 0


class Edited(Strict):
    edit: edits.Edit


class Removal(Strict):
    who: edits.Name
    step: Annotated[int, Field(ge=1, lt=2**53)]  # the one that it made


class Playing(Strict):
    bots: bool = False  # they play every side but the party


@router.get("/builder/choices")
def choices(shop: Shop, forecaster: Odds) -> Json:
    """A page asks for these as it opens, which is the time to start the workers."""
    forecaster.crew.warm()
    with open_library() as library:
        maps = library.search(kind=Kind.MAP)
    with shop.alone():
        campaigns = shop.campaigns.names()
    return {
        "rulesets": rulebooks.names(),
        "parties": list(parties.starter_parties()),
        "campaigns": campaigns,
        "maps": [{"name": heading.name, "about": heading.about} for heading in maps],
        "brushes": brushes(),
        "things": [{"name": name, "about": x.about} for name, x in MODELS.items()],
        "sizes": list(SIZES),
        "ranks": list(get_args(Rank)),
    }


@router.get("/builder/odds/{number}")
def odds(forecaster: Odds, number: Number, known: int = 0) -> Json:
    """It answers once there are more fights than are known."""
    try:
        return odds_view(*forecaster.odds(number, known))
    except Stale:
        raise BadInput(
            "Another page has asked for odds since. Make a change to ask again."
        ) from None
    except WorkersLost as fault:
        raise BadInput(f"{fault} Make a change to try again.") from None


@router.get("/encounters")
def saved_drafts(shop: Shop) -> list[Json]:
    with shop.alone():
        return [asdict(listed) for listed in shop.drafts.listed()]


@router.post("/encounters")
def begin_draft(shop: Shop, new: NewDraft) -> Json:
    text = new.text
    if new.starter:
        path = next((x for x in starter.FIGHTS if x.stem == new.starter), None)
        if path is None:
            raise BadInput("There is no such starter fight.")
        text = read_text(path)
    with shop.alone():
        if new.copy_of:
            draft = shop.drafts.open(new.copy_of)
            draft.keys["name"] = f"{draft.name[:190]} (copy)"
        elif text:
            stock, is_starter = Stock(shop.campaigns), bool(new.starter)
            draft = opening.opened(text, stock, shop.drafts, new.rules, is_starter=is_starter)
        else:
            draft = opening.blank()
        return {"id": shop.open(shop.drafts.create(draft)).number, "news": draft.news}


@router.get("/encounters/{number}")
def open_draft(shop: Shop, forecaster: Odds, number: Number) -> Json:
    with shop.alone():
        return _shown(shop, forecaster, shop.open(number))


@router.delete("/encounters/{number}")
def delete_draft(shop: Shop, number: Number) -> Json:
    with shop.alone():
        shop.drafts.discard(number)
    return {"id": number}


@router.post("/encounters/{number}/restore")
def restore_draft(shop: Shop, number: Number) -> Json:
    with shop.alone():
        shop.drafts.discard(number, False)
    return {"id": number}


@router.post("/encounters/{number}/edits")
def edit_draft(shop: Shop, forecaster: Odds, number: Number, edited: Edited) -> Json:
    with shop.alone(), blamed_on(edits.field_of(edited.edit)):
        opened = shop.edit(number, partial(edits.apply, edited.edit, shop.drafts))
        if isinstance(edited.edit, edits.Change):
            shop.portraits.follow(edited.edit.who, opened.chosen)
        return _shown(shop, forecaster, opened)


@router.post("/encounters/{number}/bring-back")
def bring_back(shop: Shop, forecaster: Odds, number: Number, removal: Removal) -> Json:
    with shop.alone():
        return _shown(shop, forecaster, shop.bring_back(number, removal.who, removal.step))


@router.get("/encounters/{number}/file")
def file_of_draft(shop: Shop, number: Number) -> Json:
    with shop.alone():
        opened = shop.open(number)
        return asdict(saving.saved(opened.draft, opened.stock, shop.drafts))


@router.get("/encounters/{number}/{part}")
def attachment(shop: Shop, number: Number, part: saving.Part) -> Response:
    """The image under its map, or the file of its imported map."""
    with shop.alone():
        content = saving.attachment(shop.drafts.open(number), shop.drafts, part)
    return Response(content, 200 if content else 404, media_type="application/octet-stream")


@router.post("/uploads/encounters/{number}/picture")
async def lay_picture(
    request: Request, shop: Shop, forecaster: Odds, number: Number, width: Side, height: Side
) -> Json:
    """The body is an image that covers so many squares."""
    image = await request.body()
    if not image_format(image):
        raise BadInput("A map's picture must be a PNG, a JPEG or a WebP.")
    with pictures.opened(image, pictures.MAX_MAP_MEGAPIXELS):
        pass  # its header is sound, and gives a size within the limit

    def lay() -> Json:
        with shop.alone():
            edit = partial(
                ground.lay_picture, digest=shop.drafts.attach(image), size=(width, height)
            )
            return _shown(shop, forecaster, shop.edit(number, edit))

    return await run_in_threadpool(lay)


@router.post("/encounters/{number}/play")
async def play_draft(room: TheGM, shop: Shop, number: Number, playing: Playing) -> Json:
    def ready() -> tuple[Encounter, Campaign | None]:
        with shop.alone():
            opened = shop.open(number)
            picture = shop.drafts.attachment(opened.draft.picture)
            return replace(_playable(opened), picture=picture), opened.stock.campaign

    encounter, campaign = await run_in_threadpool(ready)
    return {"id": room.begin(encounter, bots=playing.bots, campaign=campaign).saved.id}


@router.post("/encounters/{number}/{way}")
def travel(shop: Shop, forecaster: Odds, number: Number, way: Literal["undo", "redo"]) -> Json:
    with shop.alone():
        shop.drafts.travel(number, -1 if way == "undo" else 1)
        return _shown(shop, forecaster, shop.open(number))


def _playable(opened: Open) -> Encounter:
    encounter = opened.reading.playable(opened.stock)
    if len(sides_of(encounter)) < 2:
        raise BadInput("There is only one side so far. Add a party and its enemies.")
    return encounter


def _shown(shop: Workshop, forecaster: Forecaster, opened: Open) -> Json:
    forecast, why = None, ""
    try:
        encounter = _playable(opened)
        if encounter.board is None:
            raise BadInput("Bots need a map to fight on.")
        check_playable(encounter, "This fight")
        forecast = forecaster.ask(encounter)
    except BadInput as fault:
        why = str(fault)
    history = shop.drafts.history(opened.number)
    shop.portraits.refresh()
    shown = draft_view(opened, shop.portraits)
    return shown | {"forecast": forecast, "why": why, "history": history}
