"""The plainest form of an effect whose parts are all known."""

from dataclasses import replace

from bloodied.cards.meaning.roles import has, only
from bloodied.cards.meaning.scene import EARLY
from bloodied.cards.meaning.standing import States, conditional
from bloodied.cards.meaning.stock import FOR_THE_TRIGGER
from bloodied.cards.syntax.phrases import Unclear
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.bans import BANS, name_of
from bloodied.model.node import walk
from bloodied.model.words import Role

_FOLLOWING = ("aftereffect", "first_failed_save", "second_failed_save", "each_failed_save")


def simplified(effect: e.Effect) -> e.Effects:
    match effect:
        case e.May(_, ()):
            return ()
        case e.May(who, effects, None):
            return _optional(who, effects)
        case e.May(_, (e.May(_, effects, None),)):
            return (replace(effect, effects=effects),)
        case e.Choice(branches):
            if not (branches and all(effects for _, effects in branches)):
                raise Unclear
            return (replace(effect, branches=named_branches(branches)),)
        case e.Each(c.Creatures(or_user=True, count=count) as some) if 1 < count < c.ANY_NUMBER:
            others = replace(some, or_user=False, count=count - 1)  # "you and one ally"
            return tuple(replace(effect, creatures=x) for x in (only("user"), others))
    return (effect,)


def _optional(who: Role, effects: e.Effects) -> e.Effects:
    """Movement, choices and others' attacks can be declined in any case."""
    *before, last = effects
    if (
        isinstance(last, e.Move)
        and not has(effects, e.UsePower, e.Attack, e.LoseSurges)
        and all(isinstance(x, e.Move | e.Force | e.Impose) for x in before)
    ):
        return (*before, replace(last, optional=True))
    free = all(isinstance(x, e.Force | e.MoveConjuration | e.Choice) for x in effects)
    is_offered = not before and isinstance(last, e.UsePower) and last.who == who != "user"
    is_a_rule = all(_is_a_freedom(x, who) for x in effects)
    return effects if free or is_offered or is_a_rule else (e.May(who, effects),)


def _is_a_freedom(effect: e.Effect, who: str) -> bool:
    """ "Can score a critical hit on a 19" asks nothing."""
    if not isinstance(effect, e.Impose) or effect.who != who:
        return False
    return all(
        isinstance(x, s.Forbid | s.Grants | s.React)
        or getattr(x, "applies_to", ()) == ("shift",)
        or (isinstance(x, s.Modifier) and x.op not in ("add", "higher", "lower") and not x.guards)
        for x in effect.states
    )


def as_one(first: e.Effect, second: e.Effect) -> e.Effect:
    """Two parts of one lasting effect, of which either may depend on something."""
    if isinstance(first, e.If):
        then, otherwise = (_each_with(x, second, True) for x in (first.then, first.otherwise))
        return replace(first, then=then, otherwise=otherwise)
    if isinstance(second, e.If):
        then, otherwise = (_each_with(x, first, False) for x in (second.then, second.otherwise))
        return replace(second, then=then, otherwise=otherwise)
    assert isinstance(first, e.Impose)
    assert isinstance(second, e.Impose)
    if first.by != second.by:
        raise Unclear
    return replace(
        first,
        states=_with_bans_joined(first.states + second.states),
        replaced_on_failure=first.replaced_on_failure or second.replaced_on_failure,
        **{name: getattr(first, name) + getattr(second, name) for name in _FOLLOWING},
    )


def _each_with(branch: e.Effects, other: e.Effect, is_later: bool) -> e.Effects:
    if not branch:
        return (other,)
    return (as_one(branch[0], other) if is_later else as_one(other, branch[0]),)


def _with_bans_joined(states: States) -> States:
    """ "Cannot be pushed or pulled" is one immunity."""
    joined: dict[object, s.State] = {}
    for state in states:
        match state:
            case s.Forbid((c.Trigger("affects") as on,)):
                old = joined.get(key := replace(on, details=()))
                more = old.on[0].details if isinstance(old, s.Forbid) else ()
                joined[key] = replace(state, on=(replace(on, details=more + on.details),))
            case _:
                joined[state] = state
    return tuple(joined.values())


def only_while(test: c.Test, effect: e.Effect) -> e.Effect:
    """A lasting effect that works only while a test holds."""
    if isinstance(effect, e.Each):
        return replace(effect, effects=tuple(only_while(test, x) for x in effect.effects))
    if not isinstance(effect, e.Impose):
        raise Unclear
    kinds = (s.Modifier, s.React, s.Regeneration, *[s.Forbid] * (effect.who == "target"))
    if effect.who != "user" and not all(isinstance(x, kinds) for x in effect.states):
        raise Unclear
    return replace(effect, states=conditional(test, effect.states, effect.who))


def filled(states: States, effects: e.Effects) -> States:
    """With effects for the rule that is waiting for them."""

    def fill(state: s.State) -> s.State:
        if isinstance(state, s.React) and not state.effects:
            return replace(
                state, effects=effects, timing="before" if is_early(effects) else "after"
            )
        if isinstance(state, s.Grants) and not state.power.effects:
            is_asked = len(effects) == 1 and isinstance(effects[0], e.May) and not effects[0].action
            own = effects[0].effects if is_asked and isinstance(effects[0], e.May) else effects
            return s.Grants(replace(state.power, effects=own))
        return state

    return tuple(map(fill, states))


def is_early(effects: e.Effects) -> bool:
    """Whether effects make sense only before their trigger takes effect."""
    return any(
        isinstance(node, e.Alter | e.Reroll | e.Redirect)
        or node in (FOR_THE_TRIGGER, BANS["staying hidden"])
        or (isinstance(node, e.May) and node.action in EARLY)
        or (isinstance(node, e.Save) and node.against_what == "trigger")
        for node in walk(effects)
    )


def named_branches(
    branches: tuple[tuple[str, e.Effects], ...],
) -> tuple[tuple[str, e.Effects], ...]:
    """Branches with no choice of their own inside, each with a name that no other has."""
    flat: list[tuple[str, e.Effects]] = []
    for name, effects in branches:
        sole = effects[0] if len(effects) == 1 else None
        flat += sole.branches if isinstance(sole, e.Choice) else [(name, effects)]
    names = [name or _branch_name(effects) for name, effects in flat]
    return tuple(
        (name if names.count(name) == 1 else f"{name} {place}", effects)
        for place, (name, (_, effects)) in enumerate(zip(names, flat, strict=True), 1)
    )


def _branch_name(effects: e.Effects) -> str:
    for node in walk(effects):
        match node:
            case e.Reroll(roll):
                return "enemy reroll" if roll == "enemy attack" else f"reroll {roll}"
            case e.ExtraAction():
                return "extra action"
            case e.Move(mode=name) | e.Force(mode=name) | s.Condition(name):
                return name
            case e.UsePower(power=name):
                return name.lower()
            case s.Forbid() if name_of(node):
                return name_of(node)
            case s.Modifier(applies_to):
                return applies_to[0]
            case e.Recharge() | e.Damage() | e.Heal() | e.Save():
                return type(node).__name__.lower()
    return "option"


def with_leave_first(effects: e.Effects) -> e.Effects:
    """What a creature may do "during this movement" holds before it sets out."""
    ordered = list(effects)
    for place, leave in enumerate(effects):
        if isinstance(leave, e.Impose) and leave.until.clock == "use" and place:
            move = ordered[place - 1]
            is_its_own = isinstance(move, e.Move) and move.who == leave.who
            if is_its_own and all(isinstance(state, s.Forbid) for state in leave.states):
                ordered[place - 1 : place + 1] = leave, move
    return tuple(ordered)
