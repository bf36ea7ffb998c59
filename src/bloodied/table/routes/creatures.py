"""Editing, scaling and removing the library's creatures."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query
from fastapi.responses import PlainTextResponse
from pydantic import Field

from bloodied.campaign.homebrew.creature_form import fields_of, layout
from bloodied.campaign.homebrew.creatures import edited, keep, opened
from bloodied.campaign.library.entries import Entry, lacks
from bloodied.campaign.library.kinds import Kind
from bloodied.campaign.library.store import open_library
from bloodied.campaign.pictures import carry_over
from bloodied.formats.contents import Sheet
from bloodied.formats.export import card_text, creature_text
from bloodied.formats.importing import compiled
from bloodied.formats.scaling import scaled
from bloodied.model import words
from bloodied.table.messages import Strict
from bloodied.table.routes.access import the_gm
from bloodied.table.routes.cards import CardBoxes, reading

router = APIRouter(prefix="/creature", tags=["library"], dependencies=[Depends(the_gm)])

Name = Annotated[str, Query(max_length=300)]


class Edit(Strict):
    """A creature's form. A field that is left out stays as it is."""

    fields: dict[str, Annotated[str, Field(max_length=10_000)]]
    cards: CardBoxes


class Scaling(Edit):
    level: int | None = None
    rank: words.Rank | None = None


def _form(sheet: Sheet) -> dict[str, Any]:
    powers = compiled(sheet).powers
    return {
        "fields": fields_of(sheet.creature),
        "cards": [reading(power) | {"text": card_text(power.card)} for power in powers],
    }


def _open(name: str) -> Entry:
    with open_library() as library:
        return opened(library, name)


@router.get("")
def creature_form(name: Name = "") -> dict[str, Any]:
    """With no name, a blank form."""
    with open_library() as library:
        entry = opened(library, name)
        stored = library.has(entry.name, Kind.CREATURE)
    return _form(entry.sheet) | {"name": entry.name, "stored": stored, "layout": layout()}


@router.put("")
def save_creature(edit: Edit, name: Name = "") -> dict[str, Any]:
    """In place of the creature named or, if the form gives another name, beside it."""
    with open_library(write=True) as library:
        entry = opened(library, name)
        sheet = edited(entry, edit.fields, edit.cards)
        replaced = library.has(entry.name, Kind.CREATURE)
        kept = keep(library, entry, sheet)
        carry_over(library.database, entry.name, kept.name)
    creature, news = sheet.creature, library.news
    if creature.missing:
        news.append(f"It is a draft with {lacks(creature)}, so it cannot fight yet.")
    return {"name": kept.name, "replaced": replaced and kept.name == entry.name, "news": news}


@router.post("/scaled")
def scale_creature(edit: Scaling, name: Name = "") -> dict[str, Any]:
    """The form at another level or rank. Nothing is stored."""
    return _form(scaled(edited(_open(name), edit.fields, edit.cards), edit.level, edit.rank))


@router.get("/text", response_class=PlainTextResponse)
def export_creature(name: Name) -> str:
    return creature_text(compiled(_open(name).sheet))


@router.delete("")
def remove_creature(name: Name) -> dict[str, str]:
    with open_library(write=True) as library:
        return {"name": library.remove(name, Kind.CREATURE).name}


@router.post("/restore")
def restore_creature(name: Name) -> dict[str, str]:
    """Bring back what was last removed or replaced under the name."""
    with open_library(write=True) as library:
        return {"name": library.restore(name, Kind.CREATURE).name}
