"""The web application: the pages, and the routes under /api/v1."""

import mimetypes
from collections.abc import Collection
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from bloodied.campaign.party.forms import BadField
from bloodied.model.errors import BadInput, Refused
from bloodied.table import sockets
from bloodied.table.guard import Guard
from bloodied.table.room import Room
from bloodied.table.routes import (
    builder,
    campaigns,
    cards,
    creatures,
    fights,
    library,
    party,
    printing,
    rules,
)

PREFIX = "/api/v1"


def make_app(room: Room, hosts: Collection[str]) -> FastAPI:
    app = FastAPI(title="bloodied", version="1", docs_url=None, redoc_url=None, openapi_url=None)
    app.state.room = room
    for part in (sockets, fights, library, cards, creatures, rules, builder):
        app.include_router(part.router, prefix=PREFIX)
    for part in (campaigns, party, printing):
        app.include_router(part.router, prefix=PREFIX)
    for kind in (BadInput, Refused, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _as_json)
    # Windows' registry may call these plain text, which a browser then refuses to run.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    app.add_middleware(Guard, hosts=hosts)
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
