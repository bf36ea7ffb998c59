"""Settling what a passage has left open, by what the rest of its card says.

Whatever cannot be settled is `Unclear`, so no draft's placeholder ever reaches the referee.
"""

from dataclasses import dataclass, field, replace
from typing import Any, TypeVar, cast

from bloodied.cards import amending, timing
from bloodied.cards.grammar import drafts as d
from bloodied.cards.grammar.afflictions import ONE_AT_A_TIME, is_printed_condition
from bloodied.cards.grammar.drafts import EACH, UNSAID, has, recast, roles_in
from bloodied.cards.grammar.matcher import Names, Unclear
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.effects import Effect, Effects
from bloodied.model.node import Node, rewrite, walk
from bloodied.model.power import Range
from bloodied.model.states import Duration
from bloodied.model.words import CHOSEN_TYPE

T = TypeVar("T")

NO_PRINTED_END = Duration(cast(Any, "not printed"))  # the compiler points it out, and replaces it
_TRIGGER_ROLES = {"trigger", "triggering enemy", "triggering ally", "attacker"}


@dataclass(slots=True)
class Context:
    """What a passage needs to know of its card."""

    name: str
    names: Names
    range: Range = field(default_factory=Range)
    aura: int | None = None
    triggers: tuple[c.Trigger, ...] = ()
    triggered: bool = False  # whether or not the trigger compiled
    interrupts: bool = False
    sustained: bool = False
    trait: bool = False
    stance: bool = False
    attack: e.Attack | None = None  # the card's first, once its Hit is known
    hit: Effects = ()  # what a Miss line's "half damage" is half of
    secondary: Effects = ()
    primary: Effects = ()  # "the following attack"
    sustain_until: tuple[c.Trigger, ...] = ()
    nested: bool = False  # these effects are part of a move or a charge
    answers_move: bool = False
    rider: bool = False  # this is an Aftereffect or a Failed Save line
    special: bool = False  # this is a Special line, whose bonuses are for the power itself


def closed(effects: Effects, context: Context) -> Effects:
    """A passage's finished effects. The `Setting` and `Placed` amendments stay, at the top."""
    kept = tuple(x for x in effects if isinstance(x, d.Setting | d.Placed | e.Manual))
    if context.trait:
        if has(kept, d.Placed):
            raise Unclear
        rest = tuple(effect for effect in effects if effect not in kept)
        states = _trait(rest)
        effects = (e.Impose("user", states, Duration()), *kept) if states else kept
    elif context.stance:
        effects = _stance(effects)
    result: list[Effect] = []
    for place, effect in enumerate(effects):
        if isinstance(effect, d.Placed) and effect.where not in ("before", "either"):
            result.append(effect)
        elif isinstance(effect, d.Placed):
            result.append(replace(effect, effects=closed(effect.effects, context)))
        elif isinstance(effect, d.Setting):
            if roles_in(effect) & d.PRONOUNS:
                raise Unclear
            result.append(replace(effect, value=ranged(effect.value, context)))
        else:
            attacks_next = has(effects[place + 1 :], e.UsePower, e.Attack)
            result += _checked(_close((effect,), context, attacks_next), context)
    return tuple(result)


def _trait(effects: Effects) -> tuple[s.State, ...]:
    states = timing.standing(tuple(x for x in effects if x != d.Lasts(d.Until())))
    if has(states, s.Resistance) and any(CHOSEN_TYPE in getattr(x, "types", ()) for x in states):
        raise Unclear  # nobody is there to choose
    lapsing = tuple(state for state in states if d.LAPSED in walk(state))
    if lapsing:
        working = tuple(state for state in states if state not in lapsing)
        if not working:
            raise Unclear
        states = timing.conditional(c.Not(c.Has("user", d.LAPSED.name)), working) + lapsing
    return tuple(_with_no_target(state) for state in states)


def _with_no_target(state: s.State) -> s.State:
    """In what holds all the time, "the target" is that of whichever attack is being made."""
    if isinstance(state, s.Modifier):
        return recast(state, {"target": "opponent"})
    if isinstance(state, s.Radiate):
        state = replace(state, modifiers=recast(state.modifiers, {"target": "opponent"}))
    about = state.triggers if isinstance(state, s.Watch) else state
    if not isinstance(state, s.Grants) and "target" in roles_in(about):
        raise Unclear
    return state


def _stance(effects: Effects) -> Effects:
    effects = tuple(x for x in effects if x != d.Lasts(d.Until()))
    held = tuple(x for x in effects if timing.is_untimed((x,)) or isinstance(x, d.MoreDamage))
    rest = tuple(effect for effect in effects if effect not in held)
    return (e.Impose("user", _trait(held), Duration("stance")), *rest) if held else rest


def _close(effects: Effects, context: Context, attacks_next: bool = False) -> Effects:
    result: Effects = ()
    for effect in effects:
        settled = _settled(effect, context, attacks_next)
        result += tuple(_close_inside(part, context) for part in settled)
    return result


def _close_inside(node: T, context: Context) -> T:
    """Close the effects that a node holds, however deep."""
    if isinstance(node, tuple):
        if node and all(isinstance(part, Effect) for part in node):
            return cast(T, _close(node, context))
        return cast(T, tuple(_close_inside(part, context) for part in node))
    if not isinstance(node, Effect | s.State):
        return node
    inner = context
    if isinstance(node, s.Watch):
        inner = replace(context, triggers=node.triggers, triggered=True, interrupts=node.interrupts)
        inner = replace(inner, sustained=False, special=False, answers_move=is_move(node.triggers))
        node = cast(T, replace(node, effects=amending.amended((), node.effects)))
    elif isinstance(node, e.Move | e.Charge):
        inner = replace(context, nested=True)
    elif isinstance(node, e.Attack):
        inner = replace(context, hit=node.hit, special=False, interrupts=False, triggers=())
    parts = {name: _close_inside(getattr(node, name), inner) for name in cast(Any, node).__slots__}
    node = replace(cast(Any, node), **parts)
    if isinstance(node, s.Watch) and Duration("trigger") in walk(node.effects):
        return cast(T, replace(node, interrupts=True))
    return node


def is_move(triggers: tuple[c.Trigger, ...]) -> bool:
    return all(trigger.moment.startswith(("leaves", "enters")) for trigger in triggers)


def _on_a_hit(context: Context) -> bool:
    """Whether the power answers a hit, to whose damage it can add."""
    return bool(context.triggers) and all(t.moment == "hits" for t in context.triggers)


def _settled(effect: Effect, context: Context, attacks_next: bool) -> Effects:
    match effect:
        case e.Impose() if effect.until == UNSAID:
            return (replace(effect, until=_implied(effect, context, attacks_next)),)
        case e.Zone() | e.Conjure() | e.Summon() if effect.until == UNSAID and context.sustained:
            return (replace(effect, until=Duration("end of next turn")),)
        case d.MoreDamage(who, extra) if _on_a_hit(context) and who != "user":
            more = s.Modifier(("extra damage",), extra.amount, damage_types=extra.types)
            return (e.Impose("attacker", (more,), Duration("trigger")),)
        case d.MoreDamage(who, extra):
            return (e.Damage(who, extra.amount, extra.types),)
        case d.HalfDamage("target") if (halves := _halved(context.hit)) and not context.interrupts:
            return halves
        case d.HalfDamage("target") if context.hit and not has(context.hit, e.Damage, e.Manual):
            return ()  # ongoing damage is not halved, but lost
        case d.HalfDamage(_) if context.interrupts:
            return (e.Negate("half damage"),)
        case d.Secondary(who, repeat):
            again = (replace(context.attack, secondary=True),) if context.attack else ()
            return _made_on(who, again if repeat else context.secondary)
        case d.Following() if context.primary:
            return context.primary if context.nested else ()
        case d.StillForced() if forced := tuple(x for x in context.hit if isinstance(x, e.Force)):
            return forced
        case d.Stops() if context.answers_move:
            return (e.Negate("cancelled"),)
        case e.Recharge(d.THIS_POWER):
            return (replace(effect, power=context.name),)
        case e.Choice(branches):
            return (replace(effect, branches=named_branches(branches)),)
        case e.May(who, (e.UsePower() as use,), None) if who != "user":
            return (use,)  # anyone else is asked anyway
    return (effect,)


def _halved(hit: Effects) -> Effects:
    return tuple(
        replace(x, half=True) for x in hit if isinstance(x, e.Damage) and x.who == "target"
    )


def _made_on(who: str, attack: Effects) -> Effects:
    if not attack or (who != "target" and has(attack, e.Each)):
        raise Unclear
    if who == "target":
        return attack
    theirs = recast(attack, {"target": EACH})
    return theirs if who == EACH else (e.Each(c.Creatures(only=cast(Any, who)), theirs),)


def _implied(effect: e.Impose, context: Context, attacks_next: bool) -> Duration:
    """How long something lasts whose card does not say."""
    states = effect.states
    numbers = all(isinstance(state, s.Modifier | s.Resistance) for state in states)
    if states in ((timing.PRONE,), (d.LAPSED,)) or all(
        getattr(state, "once", False) for state in states
    ):
        return Duration()
    if any("initiative" in getattr(state, "applies_to", ()) for state in states):
        raise Unclear  # it has been rolled by now
    if numbers and (context.interrupts or _on_a_hit(context)):
        extra = all(getattr(state, "applies_to", ()) == ("extra damage",) for state in states)
        if context.interrupts or extra:
            return Duration("trigger")
    elif numbers and effect.who == "user" and (context.special or attacks_next):
        return Duration("use")
    if effect.who == "user" and any(
        getattr(x, "condition", "") in ONE_AT_A_TIME for x in walk(states)
    ):
        return Duration("reuse")
    if context.sustained and not has(states, s.Watch):
        return Duration("end of next turn")
    if all(isinstance(state, s.Ongoing) or is_printed_condition(state) for state in states):
        return NO_PRINTED_END
    raise Unclear


def named_branches(branches: tuple[tuple[str, Effects], ...]) -> tuple[tuple[str, Effects], ...]:
    """Branches with no choice of their own inside, each with a name that no other has."""
    flat: list[tuple[str, Effects]] = []
    for name, effects in branches:
        only = effects[0] if len(effects) == 1 else None
        flat += only.branches if isinstance(only, e.Choice) else [(name, effects)]
    names = [name or _branch_name(effects) for name, effects in flat]
    return tuple(
        (name if names.count(name) == 1 else f"{name} {place}", effects)
        for place, (name, (_, effects)) in enumerate(zip(names, flat, strict=True), 1)
    )


def _branch_name(effects: Effects) -> str:
    for node in walk(effects):
        match node:
            case e.Reroll(roll):
                return "enemy reroll" if roll == "enemy attack" else f"reroll {roll}"
            case e.ExtraAction():
                return "extra action"
            case (
                e.Move(mode=name) | e.Force(mode=name) | s.Condition(name) | e.UsePower(power=name)
            ):
                return name
            case s.Modifier(applies_to):
                return applies_to[0]
            case e.Recharge() | e.Damage() | e.Heal() | e.Save():
                return type(node).__name__.lower()
    return "option"


def ranged(tree: T, context: Context) -> T:
    """With "in range" and "in reach" spelled out for this power."""
    reach = context.range
    has_area = context.aura is not None or reach.shape or has(tree, e.Zone, s.Aura)
    borrows_aura = context.names.aura is not None and not has_area

    def spell(node: Node) -> Node:
        if isinstance(node, c.InReach) and reach.origin == "melee" and not reach.weapon:
            return c.Within(node.who, reach.squares)
        if isinstance(node, c.Inside) and borrows_aura:
            return c.Within(node.who, context.names.aura or 0)
        if not isinstance(node, d.InRange):
            return node
        if context.aura is not None:
            return c.Within(node.who, context.aura)
        if reach.shape == "burst" and reach.origin == "close":
            return c.Within(node.who, reach.size)
        if reach.shape:
            return c.Inside(node.who)
        if reach.weapon or reach.origin == "personal":
            raise Unclear
        return c.Within(node.who, reach.long or reach.squares)

    return rewrite(tree, spell) if has(tree, d.InRange, c.InReach, c.Inside) else tree


def _checked(effects: Effects, context: Context) -> Effects:
    effects = _each_in_turn(ranged(effects, context))
    nodes = list(walk(effects))
    roles = roles_in(effects)
    if roles & d.PRONOUNS or UNSAID in nodes or has(effects, d.Amendment, d.Already):
        raise Unclear
    watched = any(isinstance(node, s.Watch) for node in nodes)
    answers = roles & _TRIGGER_ROLES or has(effects, e.Negate, e.Redirect)
    reacts = any(isinstance(node, e.May) and node.action for node in nodes)
    if (answers and not (context.triggered or watched)) or (reacts and not watched):
        raise Unclear
    has_area = context.aura is not None or context.range.shape or has(effects, e.Zone, s.Aura)
    if (has(effects, c.Inside, s.Hinders) and not has_area) or (
        has(effects, e.Zone) and not context.range.shape
    ):
        raise Unclear
    if any(isinstance(x, e.Dispel if context.rider else e.Dispel | e.Worsen) for x in effects):
        raise Unclear
    if d.LAPSED in nodes and not context.trait:
        raise Unclear
    return effects


def _each_in_turn(tree: T) -> T:
    """Inside an `Each`, the referee calls its creature the target."""

    def rename(node: Node) -> Node:
        if not isinstance(node, e.Each):
            return node
        if not node.effects:
            raise Unclear
        if EACH not in roles_in(node.effects):
            return node
        if has(node.effects, e.Each):
            raise Unclear
        return replace(
            node, effects=recast(node.effects, {"target": "first target", EACH: "target"})
        )

    return rewrite(tree, rename) if has(tree, e.Each) else tree
