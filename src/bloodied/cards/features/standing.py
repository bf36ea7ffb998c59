"""A hero's standing benefits, in the form in which they ask the least of the table."""

from dataclasses import replace

from bloodied.cards.lexicon.verbs.afflicting import ONE_AT_A_TIME
from bloodied.cards.meaning.roles import TRIGGER_ROLES, all_of, any_of, has, recast, roles_in
from bloodied.cards.meaning.standing import fits
from bloodied.cards.meaning.stock import COMMANDED, FOR_THE_TRIGGER
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.node import Node, rewrite, walk
from bloodied.model.power import Power
from bloodied.model.words import Role, folded

_YOU = c.Creatures(only="user")
_IN_A_ROLL: dict[Role, Role] = {
    "trigger": "opponent",
    "triggering enemy": "opponent",
    "attacker": "user",
}
_MARKED = (s.Condition("marked"),)


def streamlined(power: Power) -> Power:
    attacks = tuple(x for x in power.effects if isinstance(x, e.Attack))

    def commanding(node: Node) -> Node:
        is_blank = isinstance(node, Power) and node.effects == COMMANDED
        return replace(node, effects=attacks) if isinstance(node, Power) and is_blank else node

    power = replace(power, effects=rewrite(rewrite(power.effects, _streamlined), commanding))
    return _with_its_token(power) if power.action else power


def _streamlined(node: Node) -> Node:
    if not isinstance(node, e.Impose) or node.who != "user":
        return node
    states = (_as_modifiers(x) if isinstance(x, s.React) else (x,) for x in node.states)
    return replace(node, states=sum(states, ()))


def _as_modifiers(watch: s.React) -> tuple[s.State, ...]:
    """ "When you hit ..., you deal 1d6 extra damage" is a term of the roll, which previews see."""
    watch = replace(watch, effects=tuple(x for y in watch.effects for x in _unasked(y)))
    if {x.moment for x in watch.on} == {"starts turn"} and all(
        isinstance(x, e.Save) for x in watch.effects
    ):
        return (replace(watch, timing="before"),)  # the effect that ends does no more harm
    changes = [state for x in watch.effects for state in _for_the_roll(x) or (None,)]
    tests = [_of_the_roll(trigger) for trigger in watch.on]
    moments = {trigger.moment for trigger in watch.on}
    modifiers = []
    for change in changes:
        if change is None or None in tests or (watch.limit and len(changes) > 1):
            return (watch,)
        when = all_of(any_of(*filter(None, tests)), change.when)
        modifier = recast(replace(change, when=when, limit=watch.limit), _IN_A_ROLL)
        is_in_time = moments == {"attacks"} or change.applies_to == ("extra damage",)
        if not (is_in_time and fits(when, change.rolls)) or roles_in(modifier) & TRIGGER_ROLES:
            return (watch,)
        modifiers.append(modifier)
    return tuple(modifiers) or (watch,)


def _for_the_roll(effect: e.Effect) -> tuple[s.Modifier, ...]:
    if not isinstance(effect, e.Impose) or effect.who not in ("user", "attacker"):
        return ()
    own = [x for x in effect.states if isinstance(x, s.Modifier)]
    is_plain = len(own) == len(effect.states) and effect.until == FOR_THE_TRIGGER
    rolls = {roll for change in own for roll in change.rolls}
    return tuple(own) if is_plain and rolls <= {"attack", "damage", "extra damage"} else ()


def _of_the_roll(trigger: c.Trigger) -> c.Test | None:
    if trigger.moment not in ("attacks", "hits") or trigger.actor != _YOU:
        return None
    whom = trigger.subject
    against = (c.Matches("opponent", whom),) if whom and whom != c.Creatures() else ()
    return c.AllOf(trigger.tests + against)


def _unasked(effect: e.Effect) -> e.Effects:
    """What is free and always wanted is simply done. A mark is, unless it takes an ally's place."""
    if not isinstance(effect, e.May) or effect.who != "user" or effect.action:
        return (effect,)
    match effect.effects:
        case (e.Impose(who, states),) if states == _MARKED:
            is_guarded = c.Has(who, "marked", "user", "its allies only")
            return (e.If(is_guarded, (effect,), effect.effects),)
    return effect.effects if all(map(_is_welcome, effect.effects)) else (effect,)


def _is_welcome(effect: e.Effect) -> bool:
    match effect:
        case e.Save("user", failure=()) | e.Heal("user", _, "temporary"):
            return True
    return False


def _with_its_token(power: Power) -> Power:
    """Damage against "your quarry" is the user's all along, however often the quarry is named."""
    is_all = len(power.effects) == 1
    effects = tuple(x for effect in power.effects for x in _without_asking(effect, is_all))
    name = folded(power.name)
    if name in ONE_AT_A_TIME and power.targets and not has(effects, s.Token):
        effects = (e.Impose("target", (s.Token(name),), s.REUSE), *effects)
    tokens = {x.name for x in walk(effects) if isinstance(x, s.Token)}

    def is_standing(effect: e.Effect) -> bool:
        return (
            isinstance(effect, e.Impose)
            and effect.who == "user"
            and effect.until in (s.Duration(), s.REUSE)
            and all(
                isinstance(x, s.Modifier) and x.limit in ("turn", "round") for x in effect.states
            )
            and any(isinstance(x, c.Has) and x.condition in tokens for x in walk(effect))
        )

    def own(node: Node) -> Node:
        is_token = isinstance(node, c.Has) and node.condition in tokens
        return replace(node, by="user") if isinstance(node, c.Has) and is_token else node

    held = [x for x in effects if isinstance(x, e.Impose) and is_standing(x)]
    states = rewrite(tuple(state for x in held for state in x.states), own)
    effects = tuple(x for x in effects if x not in held)
    return replace(power, effects=effects, states=power.states + states)


def _without_asking(effect: e.Effect, is_all: bool) -> e.Effects:
    """A power that only names a foe, or only makes an attack, is used in order to."""
    if isinstance(effect, e.May) and effect.who == "user" and not effect.action:
        kinds = {type(x) for x in walk(effect) if isinstance(x, e.Effect | s.State)}
        if is_all and kinds == {e.May, e.UsePower}:
            return effect.effects
        if s.Token in kinds and kinds <= {e.May, e.Each, e.Impose, s.Token}:
            return effect.effects
    return (effect,)
