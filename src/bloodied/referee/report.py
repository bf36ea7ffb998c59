"""The state of a fight as plain JSON data."""

from typing import Any, Final

from bloodied.grid.board import each
from bloodied.model.bans import BANS
from bloodied.model.conditions import HELPFUL
from bloodied.model.states import Ongoing, Token
from bloodied.model.words import DEFENSES
from bloodied.referee.queries import budget, modifiers, things
from bloodied.referee.rules.rounds import turns
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight

Json = dict[str, Any]

# What has a name, and is no condition in the game's own books.
_HELPFUL: Final = frozenset(HELPFUL)
_QUALITIES: Final = {*BANS, *_HELPFUL, "helpless against a foe"} - {
    "hidden",
    "insubstantial",
    "invisible",
}


def state_of(fight: Fight) -> Json:
    state = {
        "round": fight.round,
        "turn": fight.active.name,
        "order": [who.name for who in fight.order if turns.has_turn(who)],
        "winner": fight.winner,
        "floor": {
            fight.positions.name(square) or "floor": [item.name for item in items]
            for square, items in fight.floor.items()
            if items
        },
        "doors": {
            fight.map.board.name(door): "closed" if fight.map.closed >> door & 1 else "open"
            for door in each(fight.positions.doors())
        },
        "combatants": {who.name: _combatant(fight, who) for who in fight.order},
    }
    return (
        state | {"things": {x.name: _thing(fight, x) for x in fight.things}}
        if fight.things
        else state
    )


def _thing(fight: Fight, who: Combatant) -> Json:
    thing = things.thing_of(who)
    return {
        "kind": thing.kind,
        "at": [fight.map.board.name(square) for square in each(thing.squares)],
        "hidden": who.name in fight.unfound,
        "removed": not who.in_force,
        "spent": list(who.spent),
        "hp": who.hp if thing.is_breakable else None,
        "initiative": who.initiative if things.ACTIVE in who.counters else None,
        "counters": {k: n for k, n in who.counters.items() if k != things.ACTIVE},
    }


def ongoing_damage(who: Combatant) -> dict[str, int]:
    return {
        " and ".join(state.types) or "untyped": state.amount.flat
        for effect in who.effects
        for state in effect.states
        if isinstance(state, Ongoing)
    }


def _marker(who: Combatant) -> str | None:
    """A mark that an encounter or the GM sets is nobody's."""
    sources = [effect.source for effect in who.effects if effect.brings("marked")]
    return next((source.name for source in sources if source is not who), None)


def _combatant(fight: Fight, who: Combatant) -> Json:
    return {
        "at": fight.positions.name(who.space.square),
        "side": who.side,
        "hp": who.hp,
        "temp_hp": who.temp_hp,
        "status": who.status,
        "out": who.out or None,
        "bloodied": who.bloodied,
        "surges": who.surges,
        "action_points": who.action_points,
        "failed_death_saves": who.failed_death_saves,
        "conditions": sorted(who.conditions - _QUALITIES),
        "qualities": sorted(who.afflictions & _QUALITIES),
        "marked_by": _marker(who),
        "ongoing": ongoing_damage(who),
        "tokens": sorted({s.name for x in who.effects for s in x.states if isinstance(s, Token)}),
        "counters": dict(who.counters),
        "defenses": {which: modifiers.standing_defense(fight, who, which) for which in DEFENSES},
        "actions": budget.slots_left(who),
        "spent": list(who.spent),
        "holding": [item.name for item in who.holding],
        "carrying": [item.name for item in who.carrying],
        "riding": who.mount.name if who.mount else None,
    }
