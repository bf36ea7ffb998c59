"""Whom a power is aimed at where its card leaves that unsaid, and when the aim is taken."""

from dataclasses import replace
from itertools import groupby

from bloodied.cards.meaning.roles import has, recast, roles_in
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model.effects import Effect, Effects
from bloodied.model.node import rewrite
from bloodied.model.power import Power, Range
from bloodied.model.words import FIRST_TARGET

_PLACES = (c.Within, c.Inside, c.InReach, c.Sees)
_DONE_TO_ANOTHER = ("attacks", "hits", "misses", "damages", "bloodies", "drops")
_OTHERS_DEEDS = ("leaves", "enters", "shoots", "attacks", "hits", "misses", "damages", "stands")


def aimed(power: Power, has_range: bool) -> Power:
    """The power with its targets, and its effects made to fall on each."""
    if power.targets is None:
        power = _promoted(power) or _with_default_targets(power, has_range)
    if power.targets is None:
        return power
    power = _with_target_requirements(power)
    return replace(power, effects=_for_targets(_with_aim(power), power))


def speaks_of_target(effect: Effect) -> bool:
    """Whether an effect is about the power's target, and not about one of its own choosing."""
    match effect:
        case e.Each(creatures, effects):
            return "target" in roles_in(creatures) or FIRST_TARGET in roles_in(effects)
        case e.If(test, then, otherwise):
            return "target" in roles_in(test) or any(map(speaks_of_target, then + otherwise))
        case e.May(who, effects):
            return who == "target" or any(map(speaks_of_target, effects))
        case e.Choice(branches) | e.Table(_, branches):
            return any(speaks_of_target(x) for _, branch in branches for x in branch)
        case e.Move():
            return effect.drags or "target" in roles_in(replace(effect, tramples=(), midway=()))
        case e.Attack() | e.Charge() | e.Deed("mount" | "stabilize"):
            return True
        case e.Check(success=success, failure=failure):
            return any(map(speaks_of_target, success + failure))
        case e.Create(body="area"):
            return False
        case e.Impose(states=states):
            own = rewrite(states, lambda x: replace(x, effects=()) if isinstance(x, e.Each) else x)
            return "target" in roles_in(replace(effect, states=own))
    return "target" in roles_in(effect)


def _finds_own_target(effect: Effect) -> bool:
    if isinstance(effect, e.May):
        return any(map(_finds_own_target, effect.effects))
    if isinstance(effect, e.Move):
        return bool(effect.midway or effect.tramples)
    return isinstance(effect, e.UsePower) and effect.who == "user" and effect.against is None


def _promoted(power: Power) -> Power | None:
    """ "One ally within 5 squares shifts" is a Target line and an effect."""
    first, *rest = [x for x in power.effects if not isinstance(x, e.Manual)] or [e.Aim()]
    if not isinstance(first, e.Each) or speaks_of_target(first) or power.triggers:
        return None
    creatures = first.creatures
    by_range = power.range.origin != "personal" and not has(creatures, *_PLACES)
    if not (creatures.count or by_range) or any(map(speaks_of_target, rest)):
        return None
    effects = [first.effects if x is first else (x,) for x in power.effects]
    return replace(power, targets=creatures, effects=sum(effects, ()))


def _with_default_targets(power: Power, has_range: bool) -> Power:
    for effect in power.effects:
        if speaks_of_target(effect):
            break
        if _finds_own_target(effect):
            return power
    else:
        return power
    if power.range.shape:
        return replace(power, targets=c.Creatures())
    attacks = any(isinstance(effect, e.Attack) for effect in power.effects)
    if power.triggers and all(map(_has_other_party, power.triggers)):
        answered = c.Creatures(only="triggering enemy" if attacks else "trigger")
        return replace(power, targets=answered if attacks or has_range else None)
    if power.triggers and power.range.origin == "personal":
        if all(map(_has_victim, power.triggers)):
            return replace(power, targets=c.Creatures(only="trigger"))
        if not attacks and not has_range:
            return power
    is_told = any(isinstance(x, e.Manual) and x.label == "Range" for x in power.effects)
    if attacks and has_range and power.range.origin == "personal" and not is_told:
        note = "Its range is personal, so its attack is read as a melee one."
        is_armed = "weapon" in power.keywords
        reach = Range("melee", int(not is_armed), weapon=is_armed)
        power = replace(power, range=reach, notes=(*power.notes, note))
    elif attacks and not has_range:
        power = replace(power, range=Range("melee", 1))
    elif has(power.effects, e.Charge) and not has_range:
        power = replace(power, range=Range())
    return replace(power, targets=c.Creatures(count=1))


def _is_by_user(trigger: c.Trigger) -> bool:
    return trigger.actor is not None and trigger.actor.only == "user"


def _has_other_party(trigger: c.Trigger) -> bool:
    return trigger.moment in _OTHERS_DEEDS and not _is_by_user(trigger)


def _has_victim(trigger: c.Trigger) -> bool:
    return trigger.moment in _DONE_TO_ANOTHER and _is_by_user(trigger)


def _with_target_requirements(power: Power) -> Power:
    """What is required of the target is required of each, and leaves the others out of an area."""
    assert power.targets
    theirs = tuple(test for test in power.requirements if "target" in roles_in(test))
    if power.targets.or_user and power.targets.count == 1:
        return power  # the user would pass the filter unasked
    if not theirs or any(has(x, c.Exists) and not isinstance(x, c.Matches) for x in theirs):
        return power
    tests: tuple[c.Test, ...] = ()
    side = power.targets.side
    for test in theirs:
        if isinstance(test, c.Matches) and test.who == "target" and test.creatures.only is None:
            side = side if test.creatures.side == "any" else test.creatures.side
            tests += test.creatures.tests
        else:
            tests += (recast(test, {"target": "candidate"}),)
    targets = replace(power.targets, side=side, tests=power.targets.tests + tests)
    own = tuple(test for test in power.requirements if test not in theirs)
    return replace(power, targets=targets, requirements=own)


def _with_aim(power: Power) -> Effects:
    """Targets are chosen after any movement that comes before them."""
    effects = power.effects
    first = next((n for n, x in enumerate(effects) if speaks_of_target(x)), 0)
    moves = any(isinstance(x, e.Move) and x.who == "user" for x in effects[:first])
    if not moves or (power.targets and power.targets.only):
        return effects
    return (*effects[:first], e.Aim(), *effects[first:])


def _for_targets(effects: Effects, power: Power) -> Effects:
    targets = power.targets
    if targets is None or (targets.count == 1 and not targets.and_user) or targets.only:
        return effects

    def for_each(effect: Effect) -> bool:
        rolls = isinstance(effect, e.Charge) or (
            isinstance(effect, e.Attack) and not effect.secondary
        )
        return speaks_of_target(effect) and not rolls

    result: Effects = ()
    for repeated, run in groupby(effects, for_each):
        together = tuple(run)
        result += (e.ForTargets(together),) if repeated else together
    return result
