"""Who awaits each kind of moment, indexed so that one which nobody awaits costs almost nothing."""

from typing import Final

from mypy_extensions import mypyc_attr

from bloodied.grid.spaces import distance
from bloodied.model.criteria import Creatures, Trigger, Within
from bloodied.model.effects import Effects, Negate, Recharge
from bloodied.model.power import Power
from bloodied.model.states import DifficultFor, Grants, Radiate, Watch
from bloodied.referee import criteria, things
from bloodied.referee.combatant import Combatant, Lasting
from bloodied.referee.fight import Fight
from bloodied.referee.outline import outline, rallies, undoes_drop
from bloodied.referee.repertoire import Granted
from bloodied.referee.scope import Happening, Scope

_SEEN_ROLLS: Final = ("rolls d20", "rolls damage")
STEPS: Final = ("leaves", "enters", "leaves area", "enters area")


@mypyc_attr(serializable=True)
class Listener:
    """One trigger of a power to offer or, with `watch`, of effects that follow by themselves."""

    def __init__(
        self,
        owner: Combatant,
        trigger: Trigger,
        power: Power | None,
        watch: Watch | None = None,
        lasting: Lasting | None = None,
        readied: bool = False,
    ) -> None:
        self.owner = owner
        self.trigger = trigger
        self.power = power
        self.watch = watch
        self.lasting = lasting
        self.readied = readied
        # The immediate or opportunity action that it takes, if it does.
        action = (power.action or "") if power and not (watch or readied) else ""
        self.action = action if action.startswith(("immediate", "opportunity")) else ""
        self.details = trigger.details
        actor = trigger.actor
        self.reach = _reach(actor) if owner.thing is None else 0
        # Only an enemy's doings can set it off.
        self.wary = (
            actor is not None and actor.side == "enemy" and not (actor.or_user or actor.only)
        )


Found = list[tuple[Listener, Happening]]


def is_spent(fight: Fight, listener: Listener) -> bool:
    """A first glance at whether its owner lacks the action. An offer makes the full check."""
    owner, action = listener.owner, listener.action
    if not action:
        return False
    if "reactions" in owner.bans or owner is fight.active or not owner.present:
        return True
    if action == "opportunity" and fight.switches.opportunity_attack == "opportunity action":
        return (owner.name, action) in fight.taken
    return bool(owner.immediate_spent_on)


def _reach(actor: Creatures | None) -> int:
    """How near the actor must be, so that most steps are ruled out at a glance; 0 is anywhere."""
    for test in actor.tests if actor and not actor.or_user else ():
        if isinstance(test, Within) and test.who == "candidate" and test.of == "user":
            return test.squares
    return 0


def index(fight: Fight) -> None:
    """List anew, in initiative order, the listeners and the effects that reach beyond a bearer."""
    fight.before, fight.after, fight.sentries = {}, {}, []
    fight.radiating, fight.hindering, fight.conditional = [], [], []
    granted: dict[Combatant, list[Granted]] = {}
    areas = [lasting for lasting in fight.effects if lasting.bearer is None]
    for lasting in areas + [lasting for who in fight.order for lasting in who.effects]:
        _file_effect(fight, lasting)
        for state in lasting.states:
            if isinstance(state, Grants) and lasting.power:
                held = granted.setdefault(lasting.bearer or lasting.source, [])
                if (lasting.power, state) not in held:
                    held.append((lasting.power, state))
    for who in fight.order:
        grants = tuple(granted.get(who, ()))
        lent = things.lent_to(fight, who) if fight.things else ()
        who.repertoire = who.repertoire.under(grants, "threatening reach" in who.conditions, lent)
        _file_powers(fight, who)


def _file_effect(fight: Fight, lasting: Lasting) -> None:
    radiated = [state for state in lasting.states if isinstance(state, Radiate)]
    if any(state.modifiers for state in radiated):
        fight.radiating.append(lasting)
    if any(state.states for state in radiated) or lasting.so_long_as or lasting.radiated_by:
        fight.conditional.append(lasting)
    if any(isinstance(state, DifficultFor) for state in lasting.states):
        fight.hindering.append(lasting)
    for watch in lasting.states:
        if isinstance(watch, Watch):
            for trigger in watch.triggers:
                listener = Listener(lasting.source, trigger, lasting.power, watch, lasting)
                halts = trigger.moment in STEPS and Negate("cancelled") in watch.effects
                saves = trigger.moment == "drops" and undoes_drop(watch.effects)
                saves = saves or _cheats_death(lasting.source, trigger, watch.effects)
                _file(fight, listener, (watch.interrupts and not halts) or saves)


def _file_powers(fight: Fight, who: Combatant) -> None:
    for power in who.repertoire.triggered:
        for trigger in power.triggers:
            # A reaction that ends a movement does so after the square that sets it off.
            late = trigger.moment in STEPS and power.action == "immediate reaction"
            early = outline(power).early or _cheats_death(who, trigger, power.effects)
            _file(fight, Listener(who, trigger, power), early and not late)
        for trigger in power.usage.recharge_when:
            _file(fight, Listener(who, trigger, power, Watch((), (Recharge(power.name),))), False)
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
    if moment in STEPS:
        fight.sentries.append(listener)


def awaiting(fight: Fight, table: dict[str, list[Listener]], happening: Happening) -> Found:
    """Those in `fight.before` or `fight.after` whose trigger this is."""
    listeners = table.get(happening.moment)
    if listeners is None:
        return []
    actor = happening.actor
    space = happening.space or (actor.space if actor else None)
    found = []
    for listener in listeners:
        owner, reach = listener.owner, listener.reach
        if listener.wary and (actor is None or actor.side == owner.side):
            continue
        if reach and space is not None and distance(owner.space, space) > reach:
            continue
        details = listener.details
        if details and len(happening.details) == 1 and happening.details[0] not in details:
            continue
        if happening.subject is not owner and is_spent(fight, listener):
            continue
        if matches(fight, listener, happening):
            found.append((listener, happening))
    return found


def matches(fight: Fight, listener: Listener, happening: Happening) -> bool:
    trigger, lasting = listener.trigger, listener.lasting
    if trigger.details and not any(detail in trigger.details for detail in happening.details):
        return False
    if happening.echo and trigger.subject is None:
        return False
    scope = Scope(listener.owner, lasting.target if lasting else None, happening, lasting)
    actor, subject = happening.actor, happening.subject
    if trigger.actor and not (actor and criteria.passes(fight, trigger.actor, actor, scope)):
        return False
    if trigger.subject and not (
        subject and criteria.passes(fight, trigger.subject, subject, scope)
    ):
        return False
    if happening.moment in ("enters area", "leaves area"):
        if not (lasting and actor and happening.space):
            return False
        inside = fight.positions.inside
        if inside(actor, happening.space, lasting) is False:
            return False
        if fight.layout and inside(actor, happening.other_space, lasting):
            return False
    return not trigger.tests or all(criteria.holds(fight, test, scope) for test in trigger.tests)
