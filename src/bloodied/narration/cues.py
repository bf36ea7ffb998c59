"""Moves and blows as data, for a map to show them as they happen."""

from collections.abc import Sequence
from typing import Any

from bloodied.grid.board import Board
from bloodied.referee import events as ev

Cue = dict[str, Any]


def cue_of(events: Sequence[ev.Event], place: int, board: Board | None) -> Cue | None:
    """That of one among all of a fight's events, since an attack's die is in an earlier one."""
    match event := events[place]:
        case ev.Moved(who, mode, path) if board and path:
            return {"type": "move", "who": who, "mode": mode, "path": [*map(board.name, path)]}
        case ev.Attacked(who, target, total):
            die = None if total is None else _last_die(events, place, who)
            blow = {"die": die, "total": total, "outcome": event.outcome}
            return {"type": "attack", "who": who, "target": target} | blow
        case ev.Damaged(who, amount):
            return {"type": "damage", "who": who, "amount": amount}
        case ev.Healed(who, amount, how) if amount and how != "temporary":
            return {"type": "healing", "who": who, "amount": amount}
    return None


def _last_die(events: Sequence[ev.Event], place: int, who: str) -> int | None:
    """None for a total that was read from a sheet."""
    for earlier in range(place - 1, -1, -1):
        match roll := events[earlier]:
            case ev.D20Rolled(roller, "attack") if roller == who:
                return roll.kept if roll.dice else None
    return None
