"""A creature as a token and a line in the order."""

from typing import Any

from bloodied.campaign.pictures import Portraits
from bloodied.model.bans import name_of
from bloodied.model.states import Ongoing, Token
from bloodied.narration.effects import effect_told, is_shown_token
from bloodied.referee.queries import budget
from bloodied.referee.rules.rounds import turns
from bloodied.referee.state import codes
from bloodied.referee.state.combatant import Combatant, Lasting
from bloodied.table.sight import Sight
from bloodied.table.views import gists
from bloodied.table.views.emblems import emblem

_TIES = ("marked", "grabbed", "dominated", "swallowed")  # conditions in which "by whom" matters


def creature(sight: Sight, who: Combatant, portraits: Portraits) -> dict[str, Any]:
    game, fight = sight.game, sight.fight
    effects = [x for x in who.effects if x.ends not in ("never", "use")]
    slots = budget.slots_left(who.payer)
    return {
        "name": who.name,
        "side": who.side,
        "at": fight.positions.name(who.space.square),
        "width": who.space.width,
        "status": _status(who),
        "present": who.present and not who.apart,
        "bloodied": who.bloodied,
        "damage": who.creature.hp - who.hp if who.hp > 0 else None,
        "hp": [who.hp, who.creature.hp, who.temp_hp] if sight.knows(who) else None,
        "conditions": _conditions(effects),
        "effects": [_effect(sight, x) for x in effects],
        "ties": _ties(sight, who, effects),
        "emblem": emblem(who.creature),
        "portrait": portraits.of(who.name),
        "initiative": who.initiative if turns.has_turn(who) else None,
        "immediate": bool(slots.pop("immediate")) and not who.barred & codes.IMMEDIATE,
        "slots": _usable(sight, who, slots) if who.payer is fight.active else None,
        "waits": "delaying" if who.delaying else "readied" if who.readied else "",
        "riding": who.mount.name if who.mount and sight.sees(who.mount) else None,
        "player": "bot" * game.is_bot(who) if game.is_host(game.seat_of(who)) else "claimed",
        "claimable": who.side == game.chronicle.party and turns.has_turn(who),
    }


def _effect(sight: Sight, effect: Lasting) -> dict[str, str]:
    return {
        "name": effect.name,
        "label": sight.words(gists.label(sight.fight, effect)),
        "text": sight.words(effect_told(sight.fight, effect)),
    }


def _status(who: Combatant) -> str:
    if who.out == "yet to arrive":
        return f"arrives in round {(who.owner or who).arrives}"
    return who.out or who.status


def _conditions(effects: list[Lasting]) -> list[str]:
    states = [state for effect in effects for state in effect.states]
    names = [name for state in states if (name := name_of(state))]
    names += ["ongoing damage" for state in states if isinstance(state, Ongoing)]
    return list(dict.fromkeys(names))


def _ties(sight: Sight, who: Combatant, effects: list[Lasting]) -> list[dict[str, str]]:
    """`by` is empty for a state of the creature's own, or of someone's whom the seat cannot see."""
    ties = dict.fromkeys(
        (name, effect.source.name if effect.source is not who and sight.sees(effect.source) else "")
        for effect in effects
        for state in effect.states
        if (name := state.name if isinstance(state, Token) else name_of(state))
        if name in _TIES or is_shown_token(state)
    )
    return [{"name": name, "by": by} for name, by in ties]


def _usable(sight: Sight, who: Combatant, slots: dict[str, int]) -> dict[str, int]:
    """A slot that a condition keeps it from using is as good as spent."""
    return {
        slot: count if who.can_act and budget.can_pay(sight.fight, who.payer, slot) else 0
        for slot, count in slots.items()
    }
