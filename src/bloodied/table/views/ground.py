"""The map, and what lies on it."""

from functools import lru_cache
from typing import Any

from bloodied.grid.board import Board, Squares, each
from bloodied.model.encounter import Encounter, Thing
from bloodied.narration.effects import effect_told
from bloodied.table.sight import Sight

_LAYERS = (
    *("walls", "east_walls", "south_walls", "doors", "east_doors", "south_doors", "difficult"),
    *("hazards", "pits", "lightly_obscured", "heavily_obscured", "darkness", "water"),
)


def squares(board: Board, some: Squares) -> list[str]:
    return [board.name(square) for square in each(some)]


def board(encounter: Encounter) -> dict[str, Any] | None:
    return drawn(encounter.board, bool(encounter.picture)) if encounter.board else None


@lru_cache(maxsize=4)
def drawn(board: Board, has_picture: bool) -> dict[str, Any]:
    layers = {layer: squares(board, getattr(board, layer)) for layer in _LAYERS}
    return {
        "width": board.width,
        "height": board.height,
        "picture": has_picture,
        **layers,
        "ledges": [squares(board, ledge) for ledge in board.ledges],
        "pit_depth": board.pit_depth,
    }


def placed(board: Board, thing: Thing, is_hidden: bool) -> dict[str, Any]:
    """A thing as the map draws it."""
    return {
        "name": thing.name,
        "kind": thing.kind,
        "squares": squares(board, thing.squares),
        "hidden": is_hidden,
    }


def scenery(sight: Sight) -> dict[str, Any]:
    """With no map, its parts have no squares."""
    fight, layout = sight.fight, sight.fight.layout

    def named(some: Squares) -> list[str]:
        return squares(layout.board, some) if layout else []

    areas = [
        {
            "kind": "conjuration" if effect.conjuration else "zone",
            "squares": named(effect.area | effect.space.squares),
            "text": sight.words(effect_told(fight, effect)),
        }
        for effect in fight.effects
        if effect.bearer is None and effect.summoned is None
    ]
    areas += [
        {
            "kind": "aura",
            "squares": named(layout.near(who.space, reach) & layout.open),
            "text": f"{who.name}'s {effect.name}",
        }
        for who in sight.creatures
        for effect in who.effects
        if layout and who.present and sight.notices(effect) and (reach := effect.aura())
    ]
    return {
        "closed": named(layout.closed) if layout else [],
        "areas": areas,
        "things": [
            placed(layout.board, thing, thing.hidden)
            for thing in fight.encounter.things
            if layout and (sight.is_gm or not thing.hidden)
        ],
        "floor": [
            {"at": "".join(named(1 << square)), "items": [item.name for item in items]}
            for square, items in fight.floor.items()
            if items
        ],
    }
