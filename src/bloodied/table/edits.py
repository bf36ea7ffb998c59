"""The edits that the builder's page can send, each with the change that it makes to a draft."""

from typing import Annotated, Literal

from pydantic import Field

from bloodied.campaign.drafts import cast, ground, parties, settings
from bloodied.campaign.drafts.draft import Draft
from bloodied.campaign.drafts.stock import Stock
from bloodied.campaign.drafts.store import Drafts
from bloodied.campaign.party.forms import between, read_field
from bloodied.grid.board import MAX_SIDE
from bloodied.table.messages import Strict

Name = Annotated[str, Field(max_length=300)]
Squares = Annotated[list[Name], Field(min_length=1, max_length=MAX_SIDE**2)]
Values = Annotated[dict[Name, Annotated[str, Field(max_length=100_000)]], Field(max_length=20)]


class Add(Strict):
    do: Literal["add"]
    creature: Name
    at: Name = ""  # with none, it stands by its side


class Change(Strict):
    do: Literal["change"]
    who: Name
    values: Values


class Upon(Strict):
    do: Literal["duplicate", "remove"]
    who: Name


class Take(Strict):
    do: Literal["party", "use map"]
    name: Name


class Settings(Strict):
    do: Literal["settings"]
    values: Values


class Paint(Strict):
    do: Literal["paint"]
    brush: Name
    squares: Squares


class Resize(Strict):
    do: Literal["resize"]
    width: Name = str(ground.USUAL_SIZE[0])
    height: Name = str(ground.USUAL_SIZE[1])


class Drop(Strict):
    do: Literal["no map", "no picture"]


Edit = Annotated[
    Add | Change | Upon | Take | Settings | Paint | Resize | Drop, Field(discriminator="do")
]


def field_of(edit: Edit) -> str:
    """The one that is to blame if the edit is refused; empty if there is no telling."""
    values = getattr(edit, "values", {})
    return str(next(iter(values))) if len(values) == 1 else ""


def apply(edit: Edit, drafts: Drafts, draft: Draft, stock: Stock) -> str | None:
    """Gives the name of whatever it makes or changes."""
    match edit:
        case Add():
            return cast.add(draft, stock, edit.creature, edit.at.lower())
        case Change():
            return cast.change(draft, stock, edit.who, edit.values)
        case Upon(do="duplicate"):
            return cast.duplicate(draft, stock, edit.who)
        case Upon():
            cast.remove(draft, edit.who)
        case Take(do="party"):
            parties.take_starters(draft, stock, edit.name)
        case Take():
            ground.use_map(draft, stock, drafts, edit.name)
        case Settings():
            settings.change(draft, stock, edit.values)
        case Paint():
            ground.paint(draft, stock, edit.brush, edit.squares)
        case Resize():
            ground.resize(draft, stock, _side("width", edit.width), _side("height", edit.height))
        case Drop(do="no map"):
            ground.drop_map(draft, stock)
        case Drop():
            draft.picture = ""
    return None


def _side(field: str, typed: str) -> int:
    return int(read_field(field, typed or " ", between(1, MAX_SIDE), "The map"))
