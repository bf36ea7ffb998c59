"""The map, and what lies on it."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from bloodied.grid.board import Board, Squares, each, without
from bloodied.model.encounter import Thing
from bloodied.model.states import BLOCKING
from bloodied.narration.effects import effect_told
from bloodied.narration.things import standing_of
from bloodied.referee.queries.things import thing_of
from bloodied.referee.state import light
from bloodied.referee.state.combatant import Combatant
from bloodied.table.sight import Sight
from bloodied.table.views.cards import printed

_LAYERS = (
    *("walls", "east_walls", "south_walls", "doors", "east_doors", "south_doors", "difficult"),
    *("hazards", "pits", "lightly_obscured", "heavily_obscured", "darkness", "water"),
    *("east_windows", "south_windows"),
)


def squares(board: Board, some: Squares) -> list[str]:
    return [board.name(square) for square in each(some)]


def board(sight: Sight) -> dict[str, Any] | None:
    """Its darkness is where no light falls."""
    fight, chart = sight.fight, sight.chart
    has_picture = bool(fight.encounter.picture)
    if chart:
        return drawn(chart.board, has_picture) | {"width": chart.width, "height": chart.height}
    if fight.layout is None:
        return None
    dark = without(fight.layout.darkness, light.carried(fight.layout, fight.order))
    return drawn(replace(fight.layout.board, darkness=dark & fight.layout.open), has_picture)


def fog(sight: Sight) -> dict[str, Any] | None:
    """How well the party knows each square, a digit for each: 0 not, 1 from memory, 2 by sight."""
    layout, outlook = sight.fight.layout, sight.outlook
    if layout is None or outlook.fog.lifted:
        return None
    board = layout.board
    width, height = (sight.chart or board).width, (sight.chart or board).height
    pairs = zip(board.rows(outlook.charted), board.rows(outlook.in_sight), strict=True)
    rows = [f"{int(f'{known:b}') + int(f'{seen:b}'):0{width}}"[::-1] for known, seen in pairs]
    if not sight.is_gm:
        return {"rows": rows[:height]}
    return {
        "rows": rows,
        "revealed": squares(board, outlook.fog.revealed),
        "hidden": squares(board, outlook.fog.hidden),
        "unseen": [who.name for who in sight.fight.order if who.name in outlook.unseen],
    }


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
        "lights": [board.name(square) for square, _ in board.lights],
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
    """Players can read the actions that a thing offers them, and no other card of it."""
    fight, thing = sight.fight, thing_of(who)
    usable = thing.offers
    in_sight = thing.squares & sight.in_sight
    is_watched = sight.is_gm or (thing.kind == "object" and usable and in_sight)
    seen = replace(thing, squares=thing.squares & sight.charted)
    return placed(fight.map.board, seen, who.name in fight.unfound) | {
        "cards": [printed(power) for power in (thing.powers if sight.is_gm else usable)],
        "spent": list(who.spent) if is_watched else [],
        "remarks": list(thing.sheet.remarks) if sight.is_gm else [],
        "standing": standing_of(who, sight.is_gm) if sight.is_gm or in_sight else [],
        "offers": [power.name for power in usable],
    }


def scenery(sight: Sight) -> dict[str, Any]:
    """With no map, its parts have no squares."""
    fight, layout, named = sight.fight, sight.fight.layout, sight.fight.positions.names
    areas = [
        {
            "kind": "conjuration" if effect.conjuration or BLOCKING in effect.states else "zone",
            "name": sight.words(effect.name),
            "side": effect.source.side if sight.sees(effect.source) else "",
            "squares": named(sight.part_of(effect)),
            "text": sight.words(effect_told(fight, effect)),
        }
        for effect in fight.effects
        if effect.bearer is None and effect.summoned is None and effect.ends != "never"
        if layout is None or sight.part_of(effect)
    ]
    areas += [
        {
            "kind": "aura",
            "name": effect.name,
            "side": who.side,
            "squares": named(layout.near(who.space, reach) & layout.open & sight.in_sight),
            "text": f"{who.name}'s {effect.name}",
        }
        for who in sight.creatures
        for effect in who.effects
        if layout and who.present and sight.notices(effect) and (reach := effect.aura())
    ]
    return {
        "closed": named(
            sight.chart.board.closed if sight.chart else fight.positions.closed_doors()
        ),
        "areas": areas,
        "things": [_in_play(sight, thing) for thing in sight.things],
        "floor": [
            {"at": "".join(named(1 << square)), "items": [item.name for item in items]}
            for square, items in fight.floor.items()
            if items and sight.in_sight >> square & 1
        ],
    }
