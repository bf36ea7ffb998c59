"""Filing listeners by their moment, so that one which nobody awaits costs almost nothing."""

from typing import Final

from bloodied.grid.layout import layout_of
from bloodied.model.criteria import Trigger
from bloodied.model.effects import CANCEL, Effects, Recharge
from bloodied.model.states import BLOCKING, Grants, Modifier, Radiate, React, Terrain
from bloodied.referee.queries import things
from bloodied.referee.state import codes
from bloodied.referee.state.combatant import Combatant, Lasting, is_put_on
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.listener import STEPS, Listener
from bloodied.referee.state.plan import plan_of, rallies, undoes_drop
from bloodied.referee.state.repertoire import Granted

_SEEN_ROLLS: Final = ("rolls d20", "rolls damage")


def index(fight: Fight) -> None:
    """List anew, in initiative order, the listeners and the effects that reach beyond a bearer."""
    fight.before, fight.after, fight.heeded, fight.sentries = {}, {}, 0, []
    fight.radiating, fight.hindering, fight.conditional = [], [], []
    granted: dict[Combatant, list[Granted]] = {}
    areas = [lasting for lasting in fight.effects if lasting.bearer is None]
    for lasting in areas + [lasting for who in fight.order for lasting in who.rules + who.effects]:
        _file_effect(fight, lasting)
        for state in lasting.states:
            if isinstance(state, Grants) and lasting.power:
                held = granted.setdefault(lasting.holder, [])
                if (lasting.power, state) not in held:
                    held.append((lasting.power, state))
    if fight.hindering or fight.positions.raised():
        _raise_walls(fight)
    for who in fight.order:
        grants = tuple(granted.get(who, ()))
        lent = things.lent_to(fight, who) if fight.things else ()
        who.repertoire = who.repertoire.under(grants, "threatening reach" in who.conditions, lent)
        _file_powers(fight, who)


def _raise_walls(fight: Fight) -> None:
    raised = 0
    for lasting in fight.hindering:
        raised |= lasting.area if BLOCKING in lasting.states else 0
    if raised != fight.positions.raised():
        fight.reshape(layout_of(fight.map.board, fight.map.closed, raised))


def _file_effect(fight: Fight, lasting: Lasting) -> None:
    radiated = [x for state in lasting.states if isinstance(state, Radiate) for x in state.states]
    if any(isinstance(state, Modifier) for state in radiated):
        fight.radiating.append(lasting)
    if any(map(is_put_on, radiated)) or lasting.so_long_as or lasting.radiated_by:
        fight.conditional.append(lasting)
    if any(isinstance(state, Terrain) for state in lasting.states):
        fight.hindering.append(lasting)
    for watch in lasting.states:
        if isinstance(watch, React):
            for trigger in watch.on:
                listener = Listener(lasting.source, trigger, lasting.power, watch, lasting)
                halts = trigger.moment in STEPS and CANCEL in watch.effects
                saves = trigger.moment == "drops" and undoes_drop(watch.effects)
                saves = saves or _cheats_death(lasting.source, trigger, watch.effects)
                _file(fight, listener, (watch.timing == "before" and not halts) or saves)


def _file_powers(fight: Fight, who: Combatant) -> None:
    for power in who.repertoire.triggered:
        for trigger in power.triggers:
            # A reaction that ends a movement does so after the square that sets it off.
            late = trigger.moment in STEPS and power.action == "immediate reaction"
            early = plan_of(power).early or _cheats_death(who, trigger, power.effects)
            _file(fight, Listener(who, trigger, power), early and not late)
        for trigger in power.usage.recharge_when:
            _file(fight, Listener(who, trigger, power, React((), (Recharge(power.name),))), False)
    if who.readied:
        early = fight.switches.readied_action == "interrupt"
        readied = who.readied.ways  # it may have lost some since, and the rest been made anew
        for power in [way for way in who.repertoire.ways if way in readied]:
            for trigger in who.readied.triggers:
                _file(fight, Listener(who, trigger, power, readied=True), early)


def _cheats_death(who: Combatant, trigger: Trigger, effects: Effects) -> bool:
    """A hero can be healed after it has dropped. Anything else would be dead by then."""
    return who.creature.kind != "hero" and rallies(trigger, effects)


def _file(fight: Fight, listener: Listener, interrupts: bool) -> None:
    moment = listener.trigger.moment
    table = fight.before if interrupts or moment in _SEEN_ROLLS else fight.after
    table.setdefault(moment, []).append(listener)
    fight.heeded |= codes.OF_MOMENT[moment]
    if moment in STEPS:
        fight.sentries.append(listener)
