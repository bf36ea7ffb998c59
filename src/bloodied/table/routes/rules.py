"""The built-in rulesets, and editing house rules."""

import io
from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import PlainTextResponse
from pydantic import Field

from bloodied import rulesets
from bloodied.campaign.homebrew import rulebooks
from bloodied.campaign.homebrew.rules_form import RulesForm, form_of, text_of
from bloodied.formats.export import card_text
from bloodied.formats.text import decode, read_stream
from bloodied.rulesets.switches import SWITCHES
from bloodied.table.messages import Strict
from bloodied.table.routes.access import the_gm
from bloodied.table.routes.cards import CardBoxes, CardText
from bloodied.table.routes.creatures import Name
from bloodied.table.views.cards import printed

router = APIRouter(tags=["rules"], dependencies=[Depends(the_gm)])

_Words = Annotated[str, Field(max_length=1000)]


class HouseRules(Strict):
    """How they differ from the built-in ruleset that they extend."""

    name: _Words
    extends: _Words = rulesets.DEFAULT
    switches: dict[_Words, _Words] = {}
    remove: Annotated[list[_Words], Field(max_length=200)] = []
    cards: CardBoxes = []
    items: CardText = ""


@router.get("/rulesets")
def list_rulesets() -> dict[str, Any]:
    switches = [
        {"name": x.name, "decides": x.decides, "settings": list(x.settings or ())}
        for x in SWITCHES.values()
    ]
    return {
        "switches": switches,
        "built_in": [_built_in(name) for name in rulesets.NAMES],
        "house": list(rulebooks.kept()),
    }


def _built_in(name: str) -> dict[str, Any]:
    rules = rulesets.load(name)
    return {
        "name": name,
        "switches": {x.name: x.setting(rules.switches) for x in SWITCHES.values()},
        "cards": [printed(power) | {"text": card_text(power.card)} for power in rules.actions],
    }


@router.get("/house-rules")
def house_rules_form(name: Name) -> dict[str, Any]:
    return asdict(form_of(rulebooks.text_named(name)))


@router.get("/house-rules/text", response_class=PlainTextResponse)
def house_rules_file(name: Name) -> str:
    return rulebooks.text_named(name)


@router.put("/house-rules")
def save_house_rules(form: HouseRules, name: Name = "") -> dict[str, str]:
    """In place of the rules named or, if the form gives another name, beside them."""
    return {"name": rulebooks.keep(text_of(RulesForm(**form.model_dump())), name)}


@router.post("/uploads/house-rules")
async def read_house_rules(request: Request, name: Name = "the file") -> dict[str, Any]:
    """The form of the house-rules file that is the body. Nothing is stored."""
    text = decode(read_stream(io.BytesIO(await request.body()), name), name)
    return asdict(await run_in_threadpool(form_of, text))


@router.delete("/house-rules")
def delete_house_rules(name: Name) -> dict[str, str]:
    rulebooks.discard(name)
    return {"name": name}


@router.post("/house-rules/restore")
def restore_house_rules(name: Name) -> dict[str, str]:
    rulebooks.discard(name, False)
    return {"name": name}
