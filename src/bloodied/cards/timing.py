"""Giving drafts their durations, and turning "while" and "whenever" into states that stand."""

from collections.abc import Iterator
from dataclasses import replace

from bloodied.cards.grammar.bonuses import fits
from bloodied.cards.grammar.drafts import (
    EACH,
    UNSAID,
    Likewise,
    MoreDamage,
    Revise,
    Until,
    has,
    recast,
    roles_in,
)
from bloodied.cards.grammar.facts import all_of
from bloodied.cards.grammar.matcher import Unclear
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.effects import Effect, Effects
from bloodied.model.states import Duration, State

Timeable = e.Impose | e.Zone | e.Conjure | e.Summon
States = tuple[State, ...]

PRONE = s.Condition("prone")


def timeables(effects: Effects) -> Iterator[Timeable]:
    """Those that a duration printed here would govern; not those inside a state or an attack."""
    for effect in effects:
        if isinstance(effect, Timeable):
            yield effect
        elif isinstance(effect, e.If):
            yield from timeables(effect.then + effect.otherwise)
        elif isinstance(effect, e.Each | e.May | Likewise):
            yield from timeables(effect.effects)
        elif isinstance(effect, e.Choice):
            yield from timeables(sum((branch for _, branch in effect.branches), ()))


def is_untimed(effects: Effects) -> bool:
    return any(_waits(effect) for effect in timeables(effects))


def _waits(effect: Effect) -> bool:
    if isinstance(effect, e.Impose) and effect.states == (PRONE,):
        return False
    return isinstance(effect, Timeable) and effect.until == UNSAID


def is_grab(effect: Effect) -> bool:
    return isinstance(effect, e.Impose) and all(
        isinstance(state, s.Condition) and state.name in ("grabbed", "swallowed")
        for state in effect.states
    )


def timed(effects: Effects, until: Until) -> Effects:
    """The effects, with a duration for those that have none. One creature's become one effect."""
    waiting = [effect for effect in timeables(effects) if _waits(effect)]
    if not waiting:
        last = effects[-1] if effects else None
        if isinstance(last, e.Impose) and last.states == (PRONE,):
            return effects  # standing up ends it, whatever is printed
        raise Unclear
    if until.saves != "all" and not all(map(is_grab, waiting)):
        waiting = [effect for effect in waiting if not is_grab(effect)]  # escaping ends those
    if until.duration.ends == "save":
        last = waiting[-1]
        if not isinstance(last, e.Impose):
            raise Unclear
        waiting = [x for x in waiting if isinstance(x, e.Impose) and x.who == last.who]
    return _set(effects, until, waiting)


def _set(effects: Effects, until: Until, waiting: list[Timeable]) -> Effects:
    result: list[Effect] = []
    places: dict[str, int] = {}  # of each creature's one effect
    for effect in effects:
        if not any(effect is other for other in waiting):
            result.append(_set_inside(effect, until, waiting))
        elif not isinstance(effect, e.Impose):
            if until.or_until or until.or_action or until.duration.so_long_as:
                raise Unclear
            assert isinstance(effect, Timeable)
            result.append(replace(effect, until=until.duration))
        elif effect.who in places and until.saves != "each":
            first = result[places[effect.who]]
            assert isinstance(first, e.Impose)
            result[places[effect.who]] = replace(first, states=first.states + effect.states)
        else:
            places[effect.who] = len(result)
            result.append(lasting(effect, until))
    return tuple(result)


def lasting(effect: e.Impose, until: Until) -> e.Impose:
    duration = until.duration
    if duration.ends == "grab" and is_grab(effect):
        duration = replace(duration, ends="encounter")
    duration = replace(duration, so_long_as=recast(duration.so_long_as, {effect.who: "candidate"}))
    ending = (s.Watch(until.or_until, (e.Dispel(),)),) if until.or_until else ()
    way_out = (s.Grants(until.or_action, (e.Dispel(),)),) if until.or_action else ()
    return replace(effect, states=effect.states + ending + way_out, until=duration)


def _set_inside(effect: Effect, until: Until, waiting: list[Timeable]) -> Effect:
    if isinstance(effect, e.If):
        then, otherwise = _set(effect.then, until, waiting), _set(effect.otherwise, until, waiting)
        return replace(effect, then=then, otherwise=otherwise)
    if isinstance(effect, e.Each | e.May | Likewise):
        return replace(effect, effects=_set(effect.effects, until, waiting))
    if isinstance(effect, e.Choice):
        return replace(
            effect, branches=tuple((n, _set(x, until, waiting)) for n, x in effect.branches)
        )
    return effect


def standing(effects: Effects) -> States:
    """The states that say the same as untimed effects on the user: a trait's, or a stance's."""
    return tuple(state for effect in effects for state in _states(effect))


def _states(effect: Effect) -> States:
    match effect:
        case e.Impose("user", states, until) if until in (UNSAID, Duration("stance")):
            if PRONE in states or any(isinstance(state, s.Ongoing) for state in states):
                raise Unclear
            return states
        case MoreDamage("target", extra):
            return (s.Modifier(("extra damage",), extra.amount, damage_types=extra.types),)
        case e.If(test, then, ()):
            return conditional(test, standing(then))
        case e.Each(creatures, effects) if not creatures.count:
            states = standing(recast(_borne(effects), {EACH: "candidate"}))
            if has(states, s.Watch, s.Grants, s.Radiate):
                raise Unclear
            return (_radiating(creatures, states),)
        case Revise(e.Zone, (("difficult", True),)):
            return (s.Hinders(c.Creatures(or_user=True)),)
    raise Unclear


def _borne(effects: Effects) -> Effects:
    """Effects on each of some creatures, as though on the user."""
    if not all(isinstance(effect, e.Impose) and effect.who == EACH for effect in effects):
        raise Unclear
    return tuple(replace(x, who="user") for x in effects if isinstance(x, e.Impose))


def _radiating(creatures: c.Creatures, states: States) -> s.Radiate:
    modifiers = tuple(state for state in states if isinstance(state, s.Modifier))
    return s.Radiate(creatures, modifiers, tuple(x for x in states if x not in modifiers))


def conditional(test: c.Test, states: States) -> States:
    """States that hold only while a test does."""
    if has(test, c.Scored, c.Obstructed):
        raise Unclear
    return tuple(_only_while(test, state) for state in states)


def _only_while(test: c.Test, state: State) -> State:
    if isinstance(state, s.Modifier | s.Resistance | s.Regeneration):
        if not fits(test, getattr(state, "applies_to", ("damage",))):
            raise Unclear
        return replace(state, when=all_of(test, state.when))
    if isinstance(state, s.Watch):
        triggers = tuple(replace(t, tests=(*t.tests, test)) for t in state.triggers)
        return replace(state, triggers=triggers)
    if isinstance(state, s.Radiate):
        if "target" in roles_in(test) and not state.states:  # it is about each attack's target
            modifiers = tuple(replace(m, when=all_of(test, m.when)) for m in state.modifiers)
            return replace(state, modifiers=modifiers)
        tests = (*state.creatures.tests, test)
        return replace(state, creatures=replace(state.creatures, tests=tests))
    if isinstance(state, s.Hinders):
        return s.Hinders(replace(state.creatures, tests=(*state.creatures.tests, test)))
    if isinstance(state, s.Condition | s.Immunity) and not has(test, c.AttackIs):
        return s.Radiate(c.Creatures(only="user", tests=(test,)), (), (state,))
    raise Unclear


def throughout(effects: Effects) -> Effects:
    """Under "Until ...", an "if" is asked all along, and not just once."""
    result: list[Effect] = []
    for effect in effects:
        if not isinstance(effect, e.If):
            result.append(effect)
            continue
        for inner in throughout(effect.then):
            if effect.otherwise or not (isinstance(inner, e.Impose) and _waits(inner)):
                raise Unclear
            if inner.who != "user" and not all(isinstance(x, s.Modifier) for x in inner.states):
                raise Unclear
            result.append(replace(inner, states=conditional(effect.test, inner.states)))
    return tuple(result)
