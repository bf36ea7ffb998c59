"""Searching the library, and adding to it whatever is pasted or dropped."""

import io
import re
from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request
from fastapi.concurrency import run_in_threadpool

from bloodied.campaign import catalogue
from bloodied.campaign.entries import about, powers_of
from bloodied.campaign.intake import Intake
from bloodied.campaign.report import import_intake
from bloodied.formats.contents import Source
from bloodied.formats.text import read_stream
from bloodied.model.conditions import CONDITIONS
from bloodied.model.errors import BadInput
from bloodied.model.words import DAMAGE_TYPES, SKILLS
from bloodied.table.routes.access import the_gm

router = APIRouter(tags=["library"], dependencies=[Depends(the_gm)])

MOST_FOUND = 60
_ENCOUNTER = re.compile(r'^\W{0,8}(combatants|creatures)"? *:', re.I | re.M)


@router.get("/creatures")
def search(words: Annotated[str, Query(max_length=200)] = "") -> dict[str, Any]:
    found = catalogue.search(words)
    return {"count": len(found), "found": [asdict(heading) for heading in found[:MOST_FOUND]]}


@router.get("/words")
def words() -> dict[str, list[str]]:
    """What the GM's tools offer."""
    conditions = [name for name in CONDITIONS if " " not in name and name != "dying"]
    return {"conditions": conditions, "damageTypes": [*DAMAGE_TYPES], "skills": [*SKILLS]}


@router.post("/uploads/library")
async def add_to_library(
    request: Request, name: Annotated[str, Query(max_length=300)] = "the pasted text"
) -> dict[str, Any]:
    """The body is the file. Its name is only for messages. An encounter file is handed back."""
    data = read_stream(io.BytesIO(await request.body()), name)
    return await run_in_threadpool(_imported, Source(name, data))


def _imported(source: Source) -> dict[str, Any]:
    if text := _as_encounter(source):
        return {"encounter": text}
    intake = Intake()
    intake.add(source, "", _untracked)
    report = import_intake(intake, [source.name], _untracked, store=True)
    entries = [
        {
            "kind": filed.kind,
            "name": filed.name,
            "outcome": filed.outcome,
            "about": about(arrival.printed),
            "powers": len(powers_of(thing)),
            "manual": [[x.name, text] for x in powers_of(thing) for text in x.manual_text],
            "full": sum(not power.manual_text for power in powers_of(thing)),
        }
        for arrival, thing, filed in zip(intake.arrivals, report.things, report.filed, strict=True)
    ]
    return {"entries": entries, "skipped": [asdict(skip) for skip in intake.skipped]}


def _as_encounter(source: Source) -> str:
    try:
        return source.text if _ENCOUNTER.search(source.text) else ""
    except BadInput:
        return ""


def _untracked(sequence: Any, /, *, description: str) -> Any:
    return sequence
