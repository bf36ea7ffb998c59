"""Placing and changing a draft's objects, traps and zones."""

from collections.abc import Mapping, Sequence
from copy import deepcopy

from bloodied.campaign.builder.cast import rename, unique
from bloodied.campaign.builder.draft import Draft, Keys, set_keys
from bloodied.campaign.builder.reading import board_of
from bloodied.campaign.builder.stock import Stock
from bloodied.campaign.builder.thing_models import MODELS
from bloodied.campaign.forms import BadField, read_field
from bloodied.campaign.homebrew.card_boxes import faults_in
from bloodied.cards.things import kind_of_thing
from bloodied.formats.encounter.places import read_squares
from bloodied.formats.export import card_text
from bloodied.grid.board import MAX_SIDE, Board, Squares, each, first
from bloodied.model.encounter import clues_to
from bloodied.model.errors import BadInput
from bloodied.model.states import Clue
from bloodied.model.words import folded

_WHOLE = Board(MAX_SIDE, MAX_SIDE)


def called(draft: Draft, name: str) -> Keys | None:
    return next((x for x in draft.things if folded(x["name"]) == folded(name)), None)


def is_trap(name: str, stock: Stock) -> bool:
    """Whether the library's entry is a trap's stat block."""
    found = stock.named(name)
    return found is not None and "trap" in found.tags


def add(draft: Draft, stock: Stock, name: str, squares: Sequence[str]) -> str:
    """One of the models, or a trap from the library. With no squares, it is in the middle."""
    if (board := board_of(draft)) is None:
        raise BadInput(f"{name} needs a map to stand on.")
    middle = board.square(board.width // 2, board.height // 2)
    covered = _squares(squares, board) if squares else 1 << middle
    if not covered:
        raise BadInput(f"{name} needs at least one square.")
    entry: Keys = {"name": unique(name, draft), "at": board.extent_of(covered)}
    is_obvious = False
    if is_trap(name, stock):
        entry |= {"kind": "trap", "from": stock.lasting_name(name)}
        trap = stock.source(entry)
        entry["kind"] = kind_of_thing(trap) if trap else "trap"
        is_obvious = trap is not None and Clue("perception", 0) in clues_to(trap)
    elif model := MODELS.get(name):
        door = _nearest_door(covered, board) if "{door}" in model.card else ""
        entry |= {"kind": model.kind, "powers": [model.card.format(door=door)]}
    else:
        raise BadInput(f'There is no trap called "{name}".')
    if entry["kind"] == "trap" and not is_obvious:
        entry["hidden"] = "yes"
    draft.keys["things"] = [*draft.things, entry]
    return str(entry["name"])


def duplicate(draft: Draft, model: Keys) -> str:
    """In the same squares, from which it is then dragged."""
    entry = deepcopy(model) | {"name": unique(model["name"], draft)}
    draft.things.append(entry)
    return str(entry["name"])


def remove(draft: Draft, entry: Keys) -> None:
    set_keys(draft.keys, {"things": [x for x in draft.things if x is not entry]})


def change(draft: Draft, stock: Stock, entry: Keys, values: Mapping[str, str]) -> str:
    for field, typed in values.items():
        value = typed.strip()
        if field == "name":
            rename(draft, entry, value)
        elif field in ("at", "kind", "side"):
            set_keys(entry, {field: value.lower() if field == "at" else value})
        elif field == "is_hidden":
            set_keys(entry, {"hidden": value and "yes"})
        elif field == "notice_dc":
            entry["hidden"] = value or "yes"
        elif field == "powers":
            _set_cards(entry, stock, typed)
        else:
            raise BadField(field, f'A thing has no field "{field}".')
    return str(entry["name"])


def _set_cards(entry: Keys, stock: Stock, typed: str) -> None:
    """It has these cards and no others. Only how they differ from its source's is written."""
    cards, faults = faults_in(typed)
    if faults:
        raise BadField("powers", faults[0])
    source, names = stock.source(entry), {folded(card.name) for card in cards}
    printed = [power.card for power in source.powers] if source else []
    unchanged = set(map(card_text, printed))
    changed = {folded(card.name) for card in cards if card_text(card) not in unchanged}
    own = [f"{card_text(card)}\n" for card in cards if folded(card.name) in changed]
    gone = [card.name for card in printed if folded(card.name) not in names]
    set_keys(entry, {"powers": own, "without": gone})


def bring_back(draft: Draft, was: Keys) -> str:
    """One that was removed, on as much of its place as the map still has."""
    entry = was | {"name": unique(was["name"], draft)}
    draft.keys["things"] = [*draft.things, entry]
    fit(draft, board_of(draft))
    return str(entry["name"])


def move(draft: Draft, entry: Keys, across: int, down: int) -> None:
    if (board := board_of(draft)) is None:
        raise BadInput(f"{entry['name']} needs a map to stand on.")
    was, moved = _squares(entry["at"], board), 0
    for y, x in (divmod(square, board.stride) for square in each(was)):
        moved |= board.block(x + across, y + down, 1, 1)
    if moved.bit_count() < was.bit_count():
        raise BadInput(f"Part of {entry['name']} would be off the map.")
    entry["at"] = board.extent_of(moved)


def fit(draft: Draft, board: Board | None) -> None:
    """Each keeps the part of it that is on a new map."""
    for entry in draft.things:
        names = map(_WHOLE.name, each(_squares(entry["at"], _WHOLE)))
        kept = [name for name in names if board and board.named(name) is not None]
        if board and kept:
            entry["at"] = board.extent_of(_squares(kept, board))
        else:
            remove(draft, entry)
            draft.news.append(f"{entry['name']} is off the map, and is removed.")


def _squares(typed: object, board: Board) -> Squares:
    text = ", ".join(map(str, typed)) if isinstance(typed, list | tuple) else typed
    return int(read_field("at", text, lambda value: read_squares(value, board), "Its squares"))


def _nearest_door(squares: Squares, board: Board) -> str:
    if not board.doors:
        raise BadInput("A lever opens a door. Paint one first.")
    y, x = divmod(first(squares), board.stride)
    doors = (divmod(door, board.stride) for door in each(board.closed or board.doors))
    row, column = min(doors, key=lambda door: max(abs(door[0] - y), abs(door[1] - x)))
    return board.name(board.square(column, row))
