"""Settling what a passage has left open, by what the rest of its card says.

Whatever cannot be settled is `Unclear`, so no draft's placeholder ever reaches the referee.
"""

from dataclasses import replace
from typing import Any, TypeVar, cast

from bloodied.cards.grammar import drafts as d
from bloodied.cards.grammar.drafts import EACH, UNSAID, has, recast, roles_in
from bloodied.cards.grammar.effects.conditions import ONE_AT_A_TIME, is_printed_condition
from bloodied.cards.grammar.matcher import Unclear
from bloodied.cards.passages import timing
from bloodied.cards.passages.amending import amended
from bloodied.cards.passages.branches import named_branches
from bloodied.cards.passages.checking import checked
from bloodied.cards.passages.context import Context, is_move, with_distances
from bloodied.cards.passages.outcomes import after_the_roll, with_outcomes_settled
from bloodied.cards.passages.standing import conditional, standing_states
from bloodied.cards.passages.zones import with_its_maker, zone_states
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.bans import BANS
from bloodied.model.effects import Effect, Effects
from bloodied.model.node import Node, rewrite, walk
from bloodied.model.power import grant
from bloodied.model.states import Duration
from bloodied.model.words import CHOSEN_TYPE

T = TypeVar("T")
_EARLY = frozenset((Duration("trigger"), BANS["staying hidden"]))
NO_PRINTED_END = Duration(cast(Any, "not printed"))  # the compiler points it out, and replaces it


def closed(effects: Effects, context: Context) -> Effects:
    """A passage's finished effects. The `Setting` and `Placed` amendments stay, at the top."""
    effects = with_outcomes_settled(effects, context)
    if has(effects, c.Bloodies) and not (context.attacks or has(effects, e.Damage, e.UsePower)):
        raise Unclear
    kept = tuple(x for x in effects if isinstance(x, d.Setting | d.Placed | e.Manual))
    if context.trait:
        if has(kept, d.Placed):
            raise Unclear
        rest = tuple(effect for effect in effects if effect not in kept)
        states = _trait(rest)
        effects = (e.Impose("user", states, Duration()), *kept) if states else kept
    elif context.stance:
        effects = _form(_stance(effects)) if context.form else _stance(effects)
    elif context.makes_aura:
        effects = _aura(effects, context.range.size)
    result: list[Effect] = []
    for place, effect in enumerate(effects):
        if isinstance(effect, d.Placed) and effect.where not in ("before", "after", "either"):
            result.append(effect)
        elif isinstance(effect, d.Placed):
            result.append(
                replace(effect, effects=closed(effect.effects, replace(context, stance=False)))
            )
        elif isinstance(effect, d.Setting):
            if roles_in(effect) & d.PRONOUNS:
                raise Unclear
            result.append(replace(effect, value=with_distances(effect.value, context)))
        else:
            attacks_next = has(effects[place + 1 :], e.UsePower, e.Attack)
            if context.in_hit and not attacks_next:
                effect = after_the_roll(effect)
            result += checked(_close((effect,), context, attacks_next), context)
    return tuple(result)


def _trait(effects: Effects) -> tuple[s.State, ...]:
    states = standing_states(tuple(x for x in effects if x != d.Lasts(d.Until())))
    if any(isinstance(x, s.Modifier) and x.guards and CHOSEN_TYPE in x.words for x in states):
        raise Unclear  # nobody is there to choose
    lapsing = tuple(state for state in states if d.LAPSED in walk(state))
    if lapsing:
        working = tuple(state for state in states if state not in lapsing)
        if not working:
            raise Unclear
        states = conditional(c.Not(c.Has("user", d.LAPSED.name)), working) + lapsing
    return tuple(_with_no_target(state) for state in states)


def _with_no_target(state: s.State) -> s.State:
    """In what holds all the time, "the target" is that of whichever attack is being made."""
    if isinstance(state, s.Modifier):
        return recast(state, {"target": "opponent"})
    if isinstance(state, s.Radiate):
        state = replace(state, states=tuple(map(_with_no_target, state.states)))
    about = state.on if isinstance(state, s.React) else state
    if not isinstance(state, s.Grants) and "target" in roles_in(about):
        raise Unclear
    return state


def _stance(effects: Effects) -> Effects:
    effects = tuple(x for x in effects if x != d.Lasts(d.Until()))
    held = tuple(x for x in effects if timing.is_untimed((x,)) or isinstance(x, d.MoreDamage))
    rest = tuple(_ending_with_the_stance(effect) for effect in effects if effect not in held)
    return (e.Impose("user", _trait(held), s.STANCE), *rest) if held else rest


def _ending_with_the_stance(effect: Effect) -> Effect:
    """What a stance gives "until the end of the encounter" still ends with the stance."""
    match effect:
        case e.Impose("user", _, until) if until == Duration(until=until.until):
            return replace(effect, until=replace(until, part_of="stance"))
    return effect


def _form(effects: Effects) -> Effects:
    """It is like a stance, but only another form takes its place."""

    def lasting(node: Node) -> Node:
        is_stance = isinstance(node, Duration) and node.part_of == "stance"
        return replace(cast(Duration, node), part_of="form") if is_stance else node

    return rewrite(effects, lasting)


def _aura(effects: Effects, squares: int) -> Effects:
    """It lasts for the encounter, or until a minor action dismisses it."""
    held = tuple(x for x in effects if timing.is_untimed((x,)) and has(x, c.Inside))
    if not held:
        return effects
    states = (s.Aura(squares), *_trait(held), grant("minor", (e.Dispel(),)))
    return (e.Impose("user", states, Duration()), *(x for x in effects if x not in held))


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
    if isinstance(node, s.React):
        inner = replace(
            context, triggers=node.on, triggered=True, interrupts=node.timing == "before"
        )
        inner = replace(inner, sustained=False, special=False, answers_move=is_move(node.on))
        node = cast(T, replace(node, effects=amended((), node.effects)))
    elif isinstance(node, e.Move | e.Charge):
        inner = replace(context, nested=True)
    elif isinstance(node, e.Attack):
        inner = replace(context, hit=node.hit, special=False, interrupts=False, triggers=())
    names = cast(Any, node).__match_args__
    parts = {name: _close_inside(getattr(node, name), inner) for name in names}
    node = replace(cast(Any, node), **parts)
    if isinstance(node, s.React) and (_EARLY & {*walk(node.effects)} or has(node, e.Redirect)):
        return cast(T, replace(node, timing="before"))
    return node


def _on_a_hit(context: Context) -> bool:
    """Whether the power answers a hit, to whose damage it can add."""
    return bool(context.triggers) and all(t.moment == "hits" for t in context.triggers)


def _watches_the_area(effect: e.Impose, context: Context) -> bool:
    """ "Until ..., any creature that enters the area ..." makes a zone of it."""
    if effect.until == UNSAID or context.trait or context.makes_aura or not context.range.shape:
        return False
    triggers = [x for state in effect.states for x in getattr(state, "on", ())]
    is_entered = any(
        x.moment == "enters area" or (x.moment == "enters" and has(x, d.InRange)) for x in triggers
    )
    return is_entered and all(isinstance(state, s.React) for state in effect.states)


def _is_own(triggers: tuple[c.Trigger, ...]) -> bool:
    return any(trigger.actor and trigger.actor.only == "user" for trigger in triggers)


def _settled(effect: Effect, context: Context, attacks_next: bool) -> Effects:
    match effect:
        case e.Impose("user", _, until) if _watches_the_area(effect, context):
            zoned = zone_states(replace(effect, until=UNSAID))
            return (d.zone(*map(with_its_maker, zoned), until=until),)
        case e.Impose(who, (s.Modifier(("initiative",), amount, "add", when=None),)) if (
            context.triggers and all(x.moment == "starts fight" for x in context.triggers)
        ):
            return (e.RaiseInitiative(who, amount),)
        case e.Impose(_, (s.Modifier(("attack",), op="higher" | "lower") as luck,)) if (
            effect.until == UNSAID and {x.moment for x in context.triggers} == {"rolls d20"}
        ):
            any_roll = replace(luck, applies_to=("attack", "save", "check"))
            return (replace(effect, states=(any_roll,), until=Duration("trigger")),)
        case e.Impose() if effect.until == UNSAID:
            return (replace(effect, until=_implied(effect, context, attacks_next)),)
        case e.Impose(until=Duration("end of this turn", whose) as until) if whose != "user":
            # "Until the end of its turn" means its next, unless its turn is the trigger's.
            is_now = any(x.moment.endswith(" turn") or whose != "target" for x in context.triggers)
            ends = (
                replace(until, whose="user") if is_now else replace(until, clock="end of next turn")
            )
            return (replace(effect, until=ends),)
        case e.Create() if effect.until == UNSAID and context.sustained:
            return (replace(effect, until=Duration("end of next turn")),)
        case e.Recharge(d.THIS_POWER):
            return (replace(effect, power=context.name),)
        case e.Choice(branches):
            return (replace(effect, branches=named_branches(branches)),)
        case e.May(who, (e.UsePower() as use,), None) if who != "user":
            return (use,)  # anyone else is asked anyway
        case e.Each(c.Creatures(or_user=True, count=count) as some) if count > 1:
            others = replace(some, or_user=False, count=count - 1)  # "you and one ally"
            return tuple(replace(effect, creatures=x) for x in (c.Creatures(only="user"), others))
        case d.Amendment():
            return _by_the_card(effect, context)
    return (effect,)


def _by_the_card(effect: d.Amendment, context: Context) -> Effects:
    """What an amendment means that found nothing to amend in its own passage."""
    match effect:
        case d.MoreDamage(who, extra) if _on_a_hit(context) and who != "user":
            more = s.Modifier(("extra damage",), extra.amount, words=extra.types)
            return (e.Impose("attacker", (more,), Duration("trigger")),)
        case d.MoreDamage(who, extra):
            return (e.Damage(who, extra.amount, extra.types),)
        case d.HalfDamage("target") if (halves := _halved(context.hit)) and not context.interrupts:
            return halves
        case d.HalfDamage("target") if context.hit and not has(context.hit, e.Damage, e.Manual):
            return ()  # ongoing damage is not halved, but lost
        case d.HalfDamage(_) if context.interrupts and not _is_own(context.triggers):
            return (d.HALVED,)
        case d.Secondary() | d.Following():
            return _further_attack(effect, context)
        case d.Instead((e.Heal(how="set"),) as effects) if context.triggered:
            return effects
        case d.Instead(effects) if context.missed:
            return _close(effects, context)
        case d.TakesDamage(who) if {x.moment for x in context.triggers} == {"damages"}:
            return (e.Redirect(who),)
        case d.StillForced() if forced := tuple(x for x in context.hit if isinstance(x, e.Force)):
            return forced
        case d.Spared() | d.Revise(e.Damage) if context.missed:
            return ()
        case d.Spared() if _averts(effect, context):
            return (e.CANCEL,)
        case d.Stops() if context.answers_move:
            return (e.CANCEL,)
    return (effect,)


def _averts(spared: d.Spared, context: Context) -> bool:
    """Whether all that can set the power off is what the creature is said to be spared."""
    return bool(context.triggers) and all(
        x.moment in ("forces", "afflicts")
        and set(x.details or ("push", "pull", "slide", x.moment)) <= {*spared.fates, "forces"}
        and (x.subject == c.Creatures(only="user")) == (spared.who == "user")
        for x in context.triggers
    )


def _further_attack(effect: d.Amendment, context: Context) -> Effects:
    match effect:
        case d.Secondary("target", True, aim) if context.repeats and aim != "same target":
            is_fixed = context.range.origin == "area"
            return (e.Repeat((context.attack,), is_fixed),) if context.attack else (effect,)
        case d.Secondary(who, repeat, "" | "same target"):
            again = (replace(context.attack, secondary=True),) if context.attack else ()
            return _made_on(who, again if repeat else context.secondary)
        case d.Following(who) if who:
            own = (replace(x, secondary=True) for x in context.primary if isinstance(x, e.Attack))
            return _made_on(who, context.secondary or tuple(own))
        case d.Following() if context.secondary:
            return context.secondary
        case d.Following() if context.primary:
            return context.primary if context.nested else ()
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


def _adds_to_a_hit(state: s.State) -> bool:
    return isinstance(state, s.Modifier) and (
        state.applies_to == ("extra damage",)
        or (state.applies_to == ("damage dice",) and state.op == "at least")
    )


def _implied(effect: e.Impose, context: Context, attacks_next: bool) -> Duration:
    """How long something lasts whose card does not say."""
    states = effect.states
    numbers = all(isinstance(state, s.Modifier) for state in states)
    if states == (BANS["staying hidden"],) and context.triggers:
        return Duration("end of this turn")
    if context.is_condition:
        return Duration()
    if states in ((timing.PRONE,), (d.LAPSED,)) or all(
        isinstance(state, s.Modifier | s.React) and state.limit == "once" for state in states
    ):
        return Duration()
    if all(isinstance(x, s.Token) and x.name.endswith(" form") for x in states):
        return Duration()
    if any("initiative" in getattr(state, "applies_to", ()) for state in states):
        raise Unclear  # it has been rolled by now
    if any("speed" in getattr(state, "applies_to", ()) for state in states) and context.triggers:
        raise Unclear  # no roll has a speed
    attacks = bool(context.triggers) and all(x.moment == "attacks" for x in context.triggers)
    if numbers and (context.interrupts or attacks or _on_a_hit(context)):
        extra = all(_adds_to_a_hit(state) for state in states)
        if context.interrupts or extra or attacks:
            return Duration("trigger")
    elif numbers and effect.who == "user" and (context.special or attacks_next):
        return Duration("use")
    if effect.who == "user" and any(
        getattr(x, "condition", "") in ONE_AT_A_TIME for x in walk(states)
    ):
        return s.REUSE
    if context.sustained and not has(states, s.React):
        return Duration("end of next turn")
    if all(isinstance(state, s.Ongoing) or is_printed_condition(state) for state in states):
        return NO_PRINTED_END
    raise Unclear
