"""The map, and what lies on it."""

from functools import lru_cache
from typing import Any

from bloodied.grid.board import Board, Squares, each
from bloodied.model.encounter import Encounter, Thing
from bloodied.narration.effects import effect_told
from bloodied.referee.combatant import Combatant
from bloodied.referee.things import thing_of
from bloodied.table.sight import Sight
from bloodied.table.views.cards import printed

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


def _in_play(sight: Sight, who: Combatant) -> dict[str, Any]:
    """Players can read an object's actions, and no other card of a thing's."""
    fight, thing = sight.fight, thing_of(who)
    usable = [power for power in thing.powers if thing.kind == "object" and power.action]
    return placed(fight.map.board, thing, who.name in fight.unfound) | {
        "cards": [printed(power) for power in (thing.powers if sight.is_gm else usable)],
        "spent": list(who.spent) if sight.is_gm or usable else [],
        "remarks": list(thing.sheet.remarks) if sight.is_gm else [],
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
        if effect.bearer is None and effect.summoned is None and effect.ends != "never"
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
        "things": [_in_play(sight, thing) for thing in sight.things],
        "floor": [
            {"at": "".join(named(1 << square)), "items": [item.name for item in items]}
            for square, items in fight.floor.items()
            if items
        ],
    }
