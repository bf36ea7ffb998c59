"""The web application: the pages, the public routes, and those that only the pages may rely on."""

import mimetypes
from collections.abc import Collection, Iterable
from pathlib import Path
from types import ModuleType

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from bloodied.campaign.forms import BadField
from bloodied.model.errors import BadInput, Refused
from bloodied.table import sockets
from bloodied.table.guard import PRIVATE, PUBLIC, Guard, PublicURL
from bloodied.table.room import Room
from bloodied.table.routes import (
    backup,
    builder,
    campaigns,
    cards,
    creatures,
    drops,
    fights,
    library,
    party,
    pictures,
    printing,
    rewordings,
    rules,
    schemas,
    words,
)

_PUBLIC = (fights, library, cards)
_ONLY_FOR_THE_PAGES = (
    words,
    creatures,
    drops,
    rewordings,
    rules,
    builder,
    campaigns,
    party,
    printing,
    backup,
    pictures,
)
_ABOUT = f"""Begin a fight here, and play it over the WebSocket at `{PUBLIC}/table`.

The token is what follows the `#` in the link that `bloodied serve` prints. The WebSocket's messages
have the schemas [client]({PUBLIC}/schemas/client) and [server]({PUBLIC}/schemas/server).
"""


class Fault(BaseModel):
    """Malformed input is 400 or 422, and what the rules refuse is 409."""

    error: str
    field: str | None = None


def make_app(room: Room, hosts: Collection[str], public_url: PublicURL | None = None) -> FastAPI:
    public = FastAPIOffline(
        title="bloodied",
        version="1",
        description=_ABOUT,
        redoc_url=None,
        responses={"4XX": {"model": Fault, "description": Fault.__doc__}},
        generate_unique_id_function=lambda route: route.name,
    )
    private = FastAPI(openapi_url=None)
    private.state.drops = {}
    app = FastAPI(openapi_url=None, lifespan=lambda _: builder.at_work(private))
    app.state.stop_work = lambda: builder.stop_work(private)
    app.mount(PUBLIC, _serving(public, room, (sockets, *_PUBLIC, schemas)))
    app.mount(PRIVATE, _serving(private, room, (*_PUBLIC, *_ONLY_FOR_THE_PAGES)))
    # Windows' registry may call these plain text, which a browser then refuses to run.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    app.add_middleware(Guard, hosts=hosts, public=public_url)
    return app


def _serving(app: FastAPI, room: Room, modules: Iterable[ModuleType]) -> FastAPI:
    app.state.room = room
    for module in modules:
        app.include_router(module.router)
    for kind in (BadInput, Refused, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _as_json)
    return app


async def _as_json(request: Request, fault: Exception) -> JSONResponse:
    if isinstance(fault, HTTPException):
        return JSONResponse({"error": fault.detail}, fault.status_code)
    if isinstance(fault, RequestValidationError):
        first = fault.errors()[0]
        field = ".".join(map(str, first["loc"][1:]))
        return JSONResponse({"error": f"{field}: {first['msg']}.", "field": field}, 422)
    if isinstance(fault, BadField):
        return JSONResponse({"error": str(fault), "field": fault.field}, 400)
    return JSONResponse({"error": str(fault)}, 409 if isinstance(fault, Refused) else 400)
