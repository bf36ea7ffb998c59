"""Filing listeners by their moment, so that one which nobody awaits costs almost nothing."""

from bloodied.grid.layout import layout_of
from bloodied.model.criteria import Trigger
from bloodied.model.effects import CANCEL, Effects, Recharge
from bloodied.model.states import BLOCKING, Grants, Modifier, Radiate, React, Terrain
from bloodied.referee.queries import modifiers, things
from bloodied.referee.state import codes
from bloodied.referee.state.combatant import Combatant, Lasting, Readied, puts_on
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.listener import STEPS, Listener
from bloodied.referee.state.plan import plan_of, rallies, undoes_drop
from bloodied.referee.state.repertoire import Granted


def index(fight: Fight) -> None:
    """List anew, in initiative order, the listeners and the effects that reach beyond a bearer."""
    fight.before, fight.after, fight.heeded, fight.sentries = {}, {}, 0, []
    fight.radiating, fight.hindering, fight.conditional = {}, [], []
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
        grants = tuple(granted.get(who, ())) if granted else ()
        lent = things.lent_to(fight, who) if fight.things else ()
        repertoire = who.repertoire.under(grants, bool(who.being & codes.THREATENING_REACH), lent)
        listeners = fight.listeners.get(who)
        if listeners is None or repertoire is not who.repertoire:
            who.repertoire = repertoire
            listeners = fight.listeners[who] = _listeners_of(who)
        for listener in listeners:
            _file(fight, listener)
        if who.readied:
            _file_readied(fight, who, who.readied)


def _raise_walls(fight: Fight) -> None:
    raised = 0
    for lasting in fight.hindering:
        raised |= lasting.area if BLOCKING in lasting.states else 0
    if raised != fight.positions.raised():
        fight.reshape(layout_of(fight.map.board, fight.map.closed, raised))


def _file_effect(fight: Fight, lasting: Lasting) -> None:
    hinders, is_conditional = False, bool(lasting.so_long_as or lasting.radiated_by)
    for state in lasting.states:
        if isinstance(state, React):
            for trigger in state.on:
                early = _comes_first(lasting.source, trigger, state)
                _file(
                    fight, Listener(lasting.source, trigger, lasting.power, early, state, lasting)
                )
        elif isinstance(state, Radiate):
            is_conditional |= puts_on(state)
            for rule in state.states:
                if isinstance(rule, Modifier):
                    for key in dict.fromkeys(modifiers.keys_of(rule)):
                        fight.radiating.setdefault(key, []).append((lasting, state, rule))
        hinders |= isinstance(state, Terrain)
    if is_conditional:
        fight.conditional.append(lasting)
    if hinders:
        fight.hindering.append(lasting)


def _comes_first(owner: Combatant, trigger: Trigger, watch: React) -> bool:
    if watch.timing == "before" and not (trigger.moment in STEPS and CANCEL in watch.effects):
        return True
    saves = trigger.moment == "drops" and undoes_drop(watch.effects)
    return saves or _cheats_death(owner, trigger, watch.effects)


def _listeners_of(who: Combatant) -> list[Listener]:
    found = []
    for power in who.repertoire.triggered:
        for trigger in power.triggers:
            # A reaction that ends a movement does so after the square that sets it off.
            late = power.action == "immediate reaction" and trigger.moment in STEPS
            early = plan_of(power).early or _cheats_death(who, trigger, power.effects)
            found.append(Listener(who, trigger, power, early and not late))
        for trigger in power.usage.recharge_when:
            found.append(Listener(who, trigger, power, False, React((), (Recharge(power.name),))))
    return found


def _file_readied(fight: Fight, who: Combatant, readied: Readied) -> None:
    """It may have lost some of those powers since, and the rest been made anew."""
    early = fight.switches.readied_action == "interrupt"
    for power in [way for way in who.repertoire.ways if way in readied.ways]:
        for trigger in readied.triggers:
            _file(fight, Listener(who, trigger, power, early, readied=True))


def _cheats_death(who: Combatant, trigger: Trigger, effects: Effects) -> bool:
    """A hero can be healed after it has dropped. Anything else would be dead by then."""
    return who.creature.kind != "hero" and rallies(trigger, effects)


def _file(fight: Fight, listener: Listener) -> None:
    table = fight.before if listener.early else fight.after
    table.setdefault(listener.trigger.moment, []).append(listener)
    fight.heeded |= listener.bits
    if listener.bits & codes.STEPS:
        fight.sentries.append(listener)
