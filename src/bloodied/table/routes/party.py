"""Changing a campaign. Each route is one change, which one undo takes back, and gives its page."""

from collections.abc import Callable
from typing import Annotated, Literal

from fastapi import APIRouter
from fastapi.concurrency import run_in_threadpool
from pydantic import Field, JsonValue

from bloodied.campaign.forms import BadField
from bloodied.campaign.party.campaign import MAX_HEROES, Campaign, Doubt
from bloodied.campaign.party.recruiting import catalogued, heroes_among, starter_party
from bloodied.formats.contents import Sheet
from bloodied.model.english import counted
from bloodied.table.messages import Name, Names, Strict, Words
from bloodied.table.room import Room
from bloodied.table.routes.access import TheGM
from bloodied.table.routes.campaigns import Json, Named, rules_named, shown

router = APIRouter(prefix="/campaign", tags=["campaigns"])

# As it was typed. The campaign reads it, so that a fault is worded as on the command line.
Typed = int | Words
Form = Annotated[dict[Name, JsonValue], Field(max_length=100)]


class Recruits(Strict):
    heroes: Names = Field(default_factory=list)  # as the library or the starter set names them
    starters: Literal[1, 5] | None = None  # the starter party of this level
    imported: bool = False  # they are all that a file held, of which only the heroes are wanted
    instead_of: Name | None = None  # the member who takes the sheet
    # The GM's word on each sheet in doubt, in order: its namesake takes it, or it joins as well.
    answers: Annotated[list[Literal["replace", "both", "skip"]], Field(max_length=MAX_HEROES)] = []


class Member(Strict):
    hero: Name


class Edit(Member):
    fields: Form


class Settings(Strict):
    rules: Words | None = None
    day: Typed | None = None
    encounters: Typed | None = None


class ShortRest(Strict):
    surges: Form = Field(default_factory=dict)


class Award(Strict):
    xp: Typed
    heroes: Names | None = None  # None is all the living


class Check(Strict):
    success: bool


def _changed(room: Room, name: str, change: Callable[[Campaign], object]) -> Json:
    with room.campaigns.change(name) as campaign:
        change(campaign)
    room.changed()
    return shown(room, name) | {"news": campaign.news}


def _sheets(recruits: Recruits) -> list[Sheet]:
    sheets = [catalogued(name) for name in recruits.heroes]
    if recruits.starters:
        sheets += starter_party(recruits.starters)
    sheets = heroes_among(sheets) if recruits.imported else sheets
    if recruits.instead_of and len(sheets) != 1:
        raise BadField("hero", f"{recruits.instead_of} takes one sheet, not {len(sheets)}.")
    return sheets


@router.post("/enlist")
async def enlist(room: TheGM, name: Named, recruits: Recruits) -> Json:
    sheets = await run_in_threadpool(_sheets, recruits)

    def change(campaign: Campaign) -> None:
        called = campaign.hero(recruits.instead_of).name if recruits.instead_of else None
        answers = list(recruits.answers)
        for sheet in sheets:
            try:
                campaign.enlist(sheet, called)
            except Doubt:
                if not answers:
                    raise
                if (answer := answers.pop(0)) == "replace":
                    campaign.enlist(sheet, called, sure=True)
                elif answer == "both":
                    campaign.enlist_beside(sheet)

    return _changed(room, name, change)


@router.post("/dismiss")
async def dismiss(room: TheGM, name: Named, member: Member) -> Json:
    return _changed(room, name, lambda campaign: campaign.dismiss(member.hero))


@router.post("/edit")
async def edit(room: TheGM, name: Named, edit: Edit) -> Json:
    edited = _changed(room, name, lambda campaign: campaign.edit_hero(edit.hero, edit.fields))
    room.portraits.follow(edit.hero, " ".join(str(edit.fields.get("name", edit.hero)).split()))
    return edited


@router.post("/settings")
async def settings(room: TheGM, name: Named, given: Settings) -> Json:
    rules = None if given.rules is None else rules_named(given.rules)

    def change(campaign: Campaign) -> None:
        if rules is not None:
            campaign.set_rules(rules)
        if (given.day, given.encounters) != (None, None):
            campaign.set_day(given.day, given.encounters)

    return _changed(room, name, change)


@router.post("/short-rest")
async def short_rest(room: TheGM, name: Named, rest: ShortRest) -> Json:
    return _changed(room, name, lambda campaign: campaign.short_rest(rest.surges))


@router.post("/long-rest")
async def long_rest(room: TheGM, name: Named) -> Json:
    return _changed(room, name, Campaign.long_rest)


@router.post("/encounter")
async def count_encounter(room: TheGM, name: Named) -> Json:
    """One that was played away from the table, which may make a milestone."""

    def change(campaign: Campaign) -> None:
        campaign.news.append(f"That makes {counted(campaign.encounters + 1, 'encounter')} today.")
        campaign.count_encounter()

    return _changed(room, name, change)


@router.post("/xp")
async def award(room: TheGM, name: Named, award: Award) -> Json:
    if award.heroes == []:
        raise BadField("heroes", "Choose at least one hero to share the XP.")

    def change(campaign: Campaign) -> None:
        chosen = {hero.name: hero for hero in map(campaign.hero, award.heroes or ())}
        campaign.award(award.xp, list(chosen.values()) or None)

    return _changed(room, name, change)


@router.post("/challenge")
async def begin_challenge(room: TheGM, name: Named, form: Form) -> Json:
    return _changed(room, name, lambda campaign: campaign.begin_challenge(form))


@router.post("/check")
async def tally_check(room: TheGM, name: Named, check: Check) -> Json:
    return _changed(room, name, lambda campaign: campaign.tally(success=check.success))


@router.post("/abandon")
async def abandon_challenge(room: TheGM, name: Named) -> Json:
    return _changed(room, name, Campaign.abandon_challenge)
