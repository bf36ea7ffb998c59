"""Joining a sentence's draft to what is printed before it, which it may change."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, cast

from bloodied.cards import timing
from bloodied.cards.grammar import drafts as d
from bloodied.cards.grammar.drafts import UNSAID, has, recast
from bloodied.cards.grammar.facts import all_of
from bloodied.cards.grammar.harm import beyond_a_surge
from bloodied.cards.grammar.matcher import Unclear
from bloodied.cards.grammar.quantities import SPEED, plus
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.effects import Effect, Effects
from bloodied.model.node import Node, rewrite, walk

_THE_TARGET = c.Creatures(only="target")

Change = Callable[[Any], Effect | None]


def amended(before: Effects, new: Effects) -> Effects:
    for effect in new:
        before = _joined(before, effect)
    return before


def changed(effects: Effects, kind: type | Any, change: Change) -> Effects | None:
    """With the last effect of that kind that `change` accepts changed; None if there is none."""
    for place in reversed(range(len(effects))):
        effect = effects[place]
        new = change(effect) if isinstance(effect, kind) else None
        new = new or _changed_inside(effect, kind, change)
        if new is not None:
            return (*effects[:place], new, *effects[place + 1 :])
    return None


def _changed_inside(effect: Effect, kind: type, change: Change) -> Effect | None:
    if isinstance(effect, e.Each | e.May | d.Placed):
        inner = changed(effect.effects, kind, change)
        return None if inner is None else replace(effect, effects=inner)
    if isinstance(effect, e.If):
        then, otherwise = (changed(x, kind, change) for x in (effect.then, effect.otherwise))
        if then is None and otherwise is None:
            return None
        return replace(effect, then=then or effect.then, otherwise=otherwise or effect.otherwise)
    if isinstance(effect, e.Choice):
        branches = [(name, changed(branch, kind, change)) for name, branch in effect.branches]
        if all(branch is not None for _, branch in branches):
            return replace(effect, branches=cast(Any, tuple(branches)))
    return None


def _required(effects: Effects | None) -> Effects:
    if effects is None:
        raise Unclear
    return effects


def _joined(before: Effects, effect: Effect) -> Effects:
    if isinstance(effect, e.If) and not effect.otherwise:
        parts = [part for part in effect.then if isinstance(part, d.Placed)]
        if parts and len(parts) == len(effect.then):
            tested = (replace(part, effects=(e.If(effect.test, part.effects),)) for part in parts)
            return amended(before, tuple(tested))
    inside = _continued(before[-1], effect) if before else None
    if inside is not None:
        return (*before[:-1], inside)
    amend = _AMENDMENTS.get(type(effect))
    joined = amend(before, effect) if amend else None
    if joined is None and timing.is_untimed((effect,)):
        joined = _into_zone(before, effect)
    return (*before, effect) if joined is None else joined


def _continued(last: Effect, effect: Effect) -> Effect | None:
    """What follows an attack printed in a sentence goes on with its hit."""
    placed = effect if isinstance(effect, d.Placed) else None
    if isinstance(effect, d.Setting) or (isinstance(effect, d.Revise) and effect.kind is e.Move):
        return None
    if isinstance(last, e.Attack):
        if placed and placed.where == "miss":
            return replace(last, miss=amended(last.miss, placed.effects))
        parts = placed.effects if placed and placed.where == "hit" else (effect,)
        return replace(last, hit=amended(last.hit, parts))
    if isinstance(last, e.Charge) and last.attack:
        return replace(last, attack=_joined(last.attack, effect))
    about_attack = has(effect, c.Scored) or (placed is not None and placed.where == "hit")
    if isinstance(last, e.Move) and about_attack:
        if last.tramples:
            return replace(last, tramples=_joined(last.tramples, effect))
        if last.midway:
            return replace(last, midway=_joined(last.midway, effect))
    return None


def _into_zone(before: Effects, effect: Effect) -> Effects | None:
    """What is said of a zone with no duration of its own lasts as long as the zone does."""
    conjured = next((x for x in reversed(before) if isinstance(x, e.Conjure)), None)
    if conjured and has(effect, c.NearConjured, e.MoveConjuration):
        if conjured.until == UNSAID:
            return None  # a duration printed later governs both
        return before + timing.timed((effect,), d.Until(conjured.until))
    about_zone = has(effect, c.Inside, d.InRange, s.Hinders) or any(
        getattr(node, "moment", "").endswith(" area") or getattr(node, "name", "") == "zone"
        for node in walk(effect)
    )
    if not (about_zone and has(before, e.Zone, s.Aura)):
        return None
    inside = rewrite(effect, lambda x: c.Inside(x.who) if isinstance(x, d.InRange) else x)
    states = timing.standing((inside,))

    def add(area: e.Zone | e.Impose) -> Effect | None:
        is_area = isinstance(area, e.Zone) or has(area.states, s.Aura)
        return replace(area, states=area.states + states) if is_area else None

    return changed(before, e.Zone | e.Impose, add)


# Damage


def _with_extra(before: Effects, who: str, extra: e.Extra) -> Effects | None:
    def add(damage: e.Damage) -> Effect | None:
        extras = (*damage.extras, recast(extra, {"opponent": damage.who}))
        return replace(damage, extras=extras) if damage.who == who else None

    return changed(before, e.Damage, add)


def _as_extra(effect: Effect) -> d.MoreDamage | None:
    """ "You deal 5 extra damage", with no duration, is about the damage just printed."""
    if isinstance(effect, d.MoreDamage):
        return effect
    match effect:
        case e.Impose(_, (s.Modifier(("extra damage",)) as more,), until) if until == UNSAID:
            if not more.per and not more.once:
                return d.MoreDamage("target", e.Extra(more.amount, more.when, more.damage_types))
    return None


def _more_damage(before: Effects, effect: Effect, test: c.Test | None = None) -> Effects | None:
    more = _as_extra(effect)
    if more is None:
        return None
    extra = more.extra
    if test in (None, c.Scored()) and not (extra.when or extra.types) and more.who == "target":
        used = changed(
            before,
            e.UsePower,
            lambda use: replace(use, extra_damage=plus(use.extra_damage, extra.amount)),
        )
        if used is not None:
            return used
    if has(test, c.Scored, c.Obstructed) or c.Has(more.who, "at 0 hit points") in walk(test):
        return None  # these are known only once the first damage is dealt
    if isinstance(effect, e.Impose) and effect.who != "user":
        return None
    return _with_extra(before, more.who, replace(extra, when=all_of(test, extra.when)))


# One effect in place of another


def _likeness(effect: Effect) -> object:
    """Effects that are alike stand in for each other."""
    if isinstance(effect, e.If) and effect.otherwise:
        return _likeness(effect.otherwise[0])
    if isinstance(effect, e.May) and len(effect.effects) == 1:
        return _likeness(effect.effects[0])
    prone = isinstance(effect, e.Impose) and effect.states == (timing.PRONE,)
    return type(effect), getattr(effect, "who", None), prone, getattr(effect, "how", None)


def alike(one: Effect, other: Effect, loosely: bool) -> bool:
    """For lasting effects, only if they bring the same kinds of thing."""
    if not loosely and isinstance(one, e.Impose) and isinstance(other, e.Impose):
        kinds = [{getattr(x, "name", type(x)) for x in effect.states} for effect in (one, other)]
        return one.who == other.who and kinds[0] <= kinds[1]
    return _likeness(one) == _likeness(other)


def in_place(before: Effects, test: c.Test, new: Effect) -> Effects | None:
    """With the new effect replacing its like when the test holds; None if nothing is like it."""
    if isinstance(new, e.Damage) and not new.extras:
        return _with_extra(before, new.who, e.Extra(new.amount, test, new.types, instead=True))
    for place in reversed(range(len(before))):
        if before[place] == new:
            return before
        if _likeness(before[place]) == _likeness(new):
            return (*before[:place], e.If(test, (new,), (before[place],)), *before[place + 1 :])
    return None


def _if(before: Effects, effect: e.If) -> Effects | None:
    test = rewrite(effect.test, lambda x: x.test if isinstance(x, d.Already) else x)
    already = test != effect.test
    rest: Effects = ()
    for part in effect.then:
        if isinstance(part, d.Instead):
            for new in part.effects:
                before = _required(in_place(before, test, new))
            continue
        # A second push is never meant to follow the first; nor a second stun, for "both hit".
        replaces = isinstance(part, e.Force) and not has(test, c.Scored, c.Obstructed)
        joined = _more_damage(before, part, test) or (replaces and in_place(before, test, part))
        before, rest = (joined, rest) if joined else (before, (*rest, part))
    if not rest:
        return before
    tested = e.If(test, amended((), rest), effect.otherwise)
    if not already:
        return (*before, tested)
    # It asks how things stood before this power's own condition took hold.
    for place in reversed(range(len(before))):
        if has(before[place], e.Impose):
            first = (*before[:place], *before[place + 1 :])
            both = e.If(test, (before[place], *tested.then), (before[place],))
            return (*first, _worsened(both))
    return (*before, tested)


def _worsened(choice: e.If) -> e.If:
    """Ongoing damage that "increases" takes the place of the new ongoing damage."""
    suffers = choice.test
    if not (isinstance(suffers, c.Suffers) and isinstance(choice.then[-1], e.Worsen)):
        return choice
    return replace(choice, then=(replace(choice.then[-1], types=suffers.types),))


def _otherwise(before: Effects, effect: d.Otherwise) -> Effects:
    last = before[-1] if before else None
    if not isinstance(last, e.If) or last.otherwise:
        raise Unclear
    return (*before[:-1], replace(last, otherwise=amended((), effect.effects)))


def _likewise(before: Effects, effect: d.Likewise) -> Effects:
    def extend(each: e.Each) -> Effect:
        return replace(each, effects=amended(each.effects, effect.effects))

    def extend_watch(node: e.Impose) -> Effect | None:
        *others, last = node.states
        inner = changed(last.effects, e.Each, extend) if isinstance(last, s.Watch) else None
        if inner is None or not isinstance(last, s.Watch):
            return None
        return replace(node, states=(*others, replace(last, effects=inner)))

    return _required(changed(before, e.Each, extend) or changed(before, e.Impose, extend_watch))


# Durations


def _lasts(before: Effects, effect: d.Lasts) -> Effects | None:
    conjured = [node.name for node in walk(before) if isinstance(node, e.Conjure)]
    if not before or ("next" in effect.until.duration.ends and not timing.is_untimed(before)):
        return None  # a Sustain line, which is about another line's effects
    if effect.name and effect.name not in conjured:
        raise Unclear
    until = effect.until
    if timing.is_untimed(before):
        return timing.timed(before, until)
    if until.duration != s.Duration() or not until.or_until:
        raise Unclear
    return _required(
        changed(before, e.Impose, lambda x: timing.lasting(x, replace(until, duration=x.until)))
    )


def _impose(before: Effects, effect: e.Impose) -> Effects | None:
    if effect.until != UNSAID:

        def time(earlier: e.Impose) -> Effect | None:
            return effect if earlier == replace(effect, until=UNSAID) else None

        return changed(before, e.Impose, time)  # "It remains invisible until ..."
    if (more := _more_damage(before, effect)) is not None:
        return more
    match before[-1:], effect.states:  # "The ally gains a bonus to the damage roll."
        case (e.UsePower(who=effect.who) as use,), (s.Modifier(("damage",), when=None) as bonus,):
            if bonus.kind == "number" and not bonus.once and use.times == 1:
                return (
                    *before[:-1],
                    replace(use, extra_damage=plus(use.extra_damage, bonus.amount)),
                )
    if effect.states == (timing.PRONE,):
        return None
    (state, *others) = effect.states
    if others or not isinstance(state, s.Watch | s.Grants) or has(before, e.Zone):
        return None
    tokens = [node.name for node in walk(before) if isinstance(node, s.Token)]
    about_token = [c.Creatures(tests=(c.Has("candidate", name, "user"),)) for name in tokens]
    if isinstance(state, s.Watch) and any(node in about_token for node in walk(state.triggers)):
        own = rewrite(state, lambda x: _THE_TARGET if x in about_token else x)
        return changed(before, e.Impose, lambda x: replace(x, states=(*x.states, own)))
    ends_it = has(state, e.Dispel, e.Cure, e.MoveConjuration)
    if not (ends_it or (isinstance(state, s.Watch) and state.once)):
        return None
    # With no duration of its own, it goes with the effect before it.
    if isinstance(state, s.Watch):
        return changed(before, e.Impose, lambda x: replace(x, states=(*x.states, state)))
    untils = [x.until for x in timing.timeables(before) if x.until != UNSAID]
    if not untils or untils[-1].ends == "save":
        return None
    return (*before, replace(effect, until=untils[-1]))


# Changes to one effect


def _revise(before: Effects, effect: d.Revise) -> Effects | None:
    changes = cast(Any, dict(effect.changes))

    def once_a_turn(node: Node) -> Node:
        return replace(node, **changes) if isinstance(node, s.Watch) else node

    def revise(old: Effect) -> Effect | None:
        if isinstance(old, e.Deed | e.Damage):  # these only restate what is so
            return old if replace(old, **changes) == old else None
        if isinstance(old, e.Move) and changes.get("ends") == "nearer" and old.ends == "adjacent":
            return d.Closing() if (old.mode, old.squares) == ("walk", SPEED) else None
        return cast(Effect, replace(cast(Any, old), **changes))

    if "per" in changes:
        return rewrite(before, once_a_turn) if has(before, s.Watch) else None
    if effect.kind is e.Damage and has(before, d.HalfDamage):
        return before
    return changed(before, effect.kind, revise)


def _heal(before: Effects, effect: e.Heal) -> Effects | None:
    """A surge heals its value once, even where a card goes on to say so."""
    more = beyond_a_surge(effect.amount) if effect.how == "hit points" else None
    last = before[-1:]

    def add(surge: e.Heal) -> Effect | None:
        is_same = surge == e.Heal(effect.who, how="surge")
        return replace(surge, amount=more) if is_same and more else None

    joined = changed(last, e.Heal, add)
    return None if joined is None else before[:-1] + joined


def _not_damage(before: Effects, effect: d.NotDamage) -> Effects:
    (first, *_) = effect.effects
    other = first.effects if isinstance(first, e.May) else effect.effects
    return _required(changed(before, e.Damage, lambda x: e.Choice((("", (x,)), ("", other)))))


def _dispel(before: Effects, effect: e.Dispel) -> Effects | None:
    """ "It then leaves this stance" follows what the stance allows."""
    match before[-1:]:
        case (e.Impose(states=(s.Watch(effects=(e.May() as may,)) as watch,)) as last,):
            then = replace(may, effects=(*may.effects, effect))
            return (*before[:-1], replace(last, states=(replace(watch, effects=(then,)),)))
    return None


def _aimed(before: Effects, effect: d.Aimed) -> Effects:
    def aim(use: e.UsePower) -> Effect | None:
        is_open = use.against is None and effect.against != use.who
        return replace(use, against=effect.against) if is_open else None

    return _required(changed(before, e.UsePower, aim))


def _negate(before: Effects, effect: e.Negate) -> None:
    if effect in before:
        raise Unclear  # it is said of two creatures


def _capacity(before: Effects, effect: d.Capacity) -> Effects:
    others = (c.Has("candidate", "grabbed", "user"), c.Not(c.Matches("candidate", _THE_TARGET)))
    has_room = c.Not(c.Exists(c.Creatures(tests=others), effect.most))

    def limit(grab: e.Impose) -> Effect | None:
        return e.If(has_room, (grab,)) if timing.is_grab(grab) else None

    return _required(changed(before, e.Impose, limit))


def _use_power(before: Effects, effect: e.UsePower) -> Effects | None:
    if before[-1:] == (d.Closing(),) and effect == e.UsePower(
        "user", "melee basic attack", "target"
    ):
        return (*before[:-1], e.Charge(adjacent=True))
    return None


def _placed(before: Effects, effect: d.Placed) -> Effects | None:
    where, effects = effect.where, effect.effects
    if where in ("hit", "miss") and has(before, e.UsePower) and not has(before, e.Attack):
        test = c.Scored() if where == "hit" else c.Not(c.Scored())
        return _joined(before, e.If(test, effects))
    if where in ("before", "either", "hit", "miss"):
        return None  # the compiler knows the card's attack
    if where == "so":
        if not (before and isinstance(may := before[-1], e.May)):
            raise Unclear
        return (*before[:-1], replace(may, effects=amended(may.effects, effects)))
    if where == "success":
        effects = tuple(x for x in effects if x != d.Revise(e.Escape))
    kinds = {"success": e.Check | e.Escape, "after_each": e.UsePower}

    def place(node: Node) -> Effect:
        joined = amended(getattr(node, where), effects)
        return cast(Effect, replace(cast(Any, node), **{where: joined}))

    return _required(changed(before, kinds.get(where, e.Move), place))


_AMENDMENTS: dict[type[Effect], Callable[[Effects, Any], Effects | None]] = {
    e.If: _if,
    e.Impose: _impose,
    e.Heal: _heal,
    d.Capacity: _capacity,
    e.Negate: _negate,
    d.Aimed: _aimed,
    e.Dispel: _dispel,
    d.NotDamage: _not_damage,
    e.UsePower: _use_power,
    d.MoreDamage: _more_damage,
    d.Otherwise: _otherwise,
    d.Likewise: _likewise,
    d.Lasts: _lasts,
    d.Revise: _revise,
    d.Placed: _placed,
}
