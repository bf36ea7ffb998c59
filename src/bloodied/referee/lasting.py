"""Keeping the effects that last: adding and ending them, and what they add up to on a creature."""

from collections.abc import Callable

from bloodied.model.conditions import CONDITIONS
from bloodied.model.states import (
    Condition,
    Immunity,
    Modifier,
    Radiate,
    Resistance,
    State,
    Watch,
)
from bloodied.referee import listeners, modifiers, mounts
from bloodied.referee.combatant import Bearing, Combatant, Lasting
from bloodied.referee.events import EffectBegan, EffectEnded
from bloodied.referee.fight import Fight
from bloodied.referee.modifiers import Tally
from bloodied.referee.scope import Act


def take_stock(who: Combatant) -> None:
    """Work out a creature's conditions, bans and modifiers from its effects."""
    who.conditions, who.bans, who.bearings = set(), {}, {}
    who.immune = who.creature.immune
    for lasting in who.effects:
        for state in lasting.states:
            if isinstance(state, Condition):
                _take_condition(who, lasting, state.name)
            elif isinstance(state, Modifier | Resistance):
                _bear(who, lasting, state, lasting.name)
            elif isinstance(state, Immunity):
                who.immune |= frozenset(state.names)


def _take_condition(who: Combatant, lasting: Lasting, name: str) -> None:
    if name in who.conditions:  # having it twice is no worse
        return
    who.conditions.add(name)
    rule = CONDITIONS[name]
    for ban in rule.bans:
        who.bans.setdefault(ban, name)
    for state in rule.states:
        _bear(who, lasting, state, name)
    for implied in rule.implies:
        _take_condition(who, lasting, implied)


def _bear(who: Combatant, lasting: Lasting, state: Modifier | Resistance, label: str) -> None:
    bearing = Bearing(state, lasting, label, modifiers.constant(state.amount, lasting.source, who))
    if isinstance(state, Resistance):
        who.bearings.setdefault("resistance", []).append(bearing)
    else:
        for number in state.applies_to:
            who.bearings.setdefault(modifiers.filed_under(state, number), []).append(bearing)


def _listens(states: tuple[State, ...]) -> bool:
    return any(isinstance(state, Watch | Radiate) for state in states)


def begin(fight: Fight, lasting: Lasting, quietly: bool = False) -> None:
    who = lasting.bearer
    lasting.kept_turn = fight.turn
    fight.effects.append(lasting)
    if who is not None:
        if lasting.brings("marked"):
            cure(fight, who, "marked")  # a new mark replaces the old
        who.effects.append(lasting)
        take_stock(who)
        if not quietly:
            clock = lasting.clock.name if lasting.clock else ""
            event = EffectBegan(who.name, lasting.name, lasting.states, lasting.ends, clock)
            fight.events.append(event)
        if "actions" in who.bans:
            _go_limp(fight, who)
    if _listens(lasting.states):
        listeners.index(fight)


def _go_limp(fight: Fight, who: Combatant) -> None:
    """What follows when a creature can take no actions."""
    let_go(fight, who, "grabbed")
    if "unconscious" in who.conditions:
        let_go(fight, who, "marked")
        mounts.part(fight, who)
        afflict(fight, who, "prone")


def afflict(fight: Fight, who: Combatant, condition: str) -> None:
    """Give a condition that comes from no power, and lasts until something ends it."""
    if condition not in who.immune and not (condition == "prone" and "prone" in who.conditions):
        begin(fight, Lasting(condition, who, who, (Condition(condition),)), quietly=True)


def end(fight: Fight, lasting: Lasting, quietly: bool = False) -> None:
    who = lasting.bearer
    if lasting not in fight.effects:
        return
    fight.effects.remove(lasting)
    if who is not None:
        who.effects.remove(lasting)
        take_stock(who)
    if not quietly:
        name = (who or lasting.source).name
        fight.events.append(EffectEnded(name, lasting.name, lasting.states if who else ()))
    if who is not None and lasting.grab_range:
        _end_with_grab(fight, who)
    if _listens(lasting.states):
        listeners.index(fight)


def _end_with_grab(fight: Fight, who: Combatant) -> None:
    grabbers = who.sources_of("grabbed")
    expire(fight, lambda x: x.ends == "grab" and x.bearer is who and x.source not in grabbers)


def expire(fight: Fight, due: Callable[[Lasting], bool]) -> None:
    for lasting in [lasting for lasting in fight.effects if due(lasting)]:
        end(fight, lasting)


def drop_state(fight: Fight, lasting: Lasting, state: State) -> None:
    """End one part of an effect, and leave the rest."""
    rest = tuple(other for other in lasting.states if other is not state)
    if not rest and lasting.ends != "never":
        end(fight, lasting)
        return
    lasting.states = rest
    who = lasting.bearer
    if who is not None:
        take_stock(who)
        fight.events.append(EffectEnded(who.name, lasting.name, (state,)))
        if lasting.grab_range and not lasting.brings("grabbed"):
            lasting.grab_range = 0
            _end_with_grab(fight, who)
    if _listens((state,)):
        listeners.index(fight)


def cure(fight: Fight, who: Combatant, condition: str, source: Combatant | None = None) -> None:
    """End a condition on a creature, whichever effects bring it; or only those from one source."""
    for lasting in list(who.effects):
        for state in lasting.states:
            named = isinstance(state, Condition) and state.name == condition
            if named and (source is None or lasting.source is source):
                drop_state(fight, lasting, state)


def let_go(fight: Fight, source: Combatant, condition: str) -> None:
    """End every grab, or every mark, that a creature has on others."""
    for who in fight.order:
        if who is not source and condition in who.conditions:
            cure(fight, who, condition, source)


def forget(fight: Fight, who: Combatant) -> None:
    """End what cannot outlast a creature: all that is on it, its grabs, marks and conjurations."""
    for lasting in list(fight.effects):
        if lasting.bearer is who:
            end(fight, lasting, quietly=True)
        elif lasting.bearer is None and lasting.source is who:
            end(fight, lasting)
    let_go(fight, who, "grabbed")
    let_go(fight, who, "marked")
    let_go(fight, who, "dominated")


def use_up(fight: Fight, tally: Tally, damage_to_come: bool = False) -> None:
    """End the modifiers that held for one roll only, now that it is made."""
    for bearing in tally.used_up:
        state = bearing.state
        waits = damage_to_come and isinstance(state, Modifier) and "damage" in state.applies_to
        if not waits and any(state is other for other in bearing.lasting.states):
            drop_state(fight, bearing.lasting, state)


def outlive_trigger(fight: Fight, *parties: Combatant) -> None:
    """A roll is over, and with it all that interrupts have put on its parties for that roll."""
    depth = fight.depth
    expire(fight, lambda x: x.ends == "trigger" and x.due > depth and x.bearer in parties)


def give_away(fight: Fight, act: Act) -> None:
    """An attack is over, and with it hiding and all else that lasts until one attacks."""
    user = act.user
    for lasting in list(user.effects):
        if lasting.cast != act.cast and (lasting.ends == "attacks" or lasting.brings("hidden")):
            end(fight, lasting)
