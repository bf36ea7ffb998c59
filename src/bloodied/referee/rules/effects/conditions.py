"""The effects that start, change or end something lasting."""

from dataclasses import replace
from typing import Final

from bloodied.model import effects as e
from bloodied.model.amounts import Amount, asks, is_negative
from bloodied.model.bans import helps, name_of
from bloodied.model.node import Node, parts_of, walk
from bloodied.model.states import (
    Condition,
    Duration,
    Forbid,
    Modifier,
    Ongoing,
    Regeneration,
    State,
    Token,
)
from bloodied.model.words import DAMAGE_TYPES
from bloodied.referee.decisions import Resolution
from bloodied.referee.queries import amounts, bans, criteria, targeting
from bloodied.referee.rules import rolls, triggers
from bloodied.referee.rules.effects import lasting
from bloodied.referee.rules.effects.durations import timed
from bloodied.referee.rules.movement import mounts
from bloodied.referee.rules.powers import tree
from bloodied.referee.rules.registry import runs, runs_on_one
from bloodied.referee.state import codes
from bloodied.referee.state.combatant import Combatant, Lasting
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.scope import Act, Happening

_PRONE: Final = Condition("prone")
_BY_SOMEONE: Final = ("marked", "dominated", "grabbed", "swallowed", "helpless against a foe")
# Immunity to one of these stops its damage, and not the rest of a power with that keyword.
_DAMAGE_ONLY: Final = frozenset(DAMAGE_TYPES) - {"poison"}
_SUFFERED: Final = ("incoming", "damage taken", "forced movement")  # less of these is better
_DENIED: Final = ("regeneration", "temporary hit points")  # only ever taken away
_LESSENING: Final = ("hits on", "incoming cover", "incoming concealment", "resistance")


@runs(e.Impose)
def _impose(fight: Fight, act: Act, node: e.Impose) -> Resolution[None]:
    who = act.creature(node.who)
    if who is None or not who.present:
        return
    if who.thing is not None and shrugs_off(fight, act, who):
        return
    savable = None
    if node.until.save and fight.heeded & codes.AFFLICTS:
        savable = Happening("afflicts", act.user, who, ("save ends",), act.own_blow())
        yield from triggers.interrupts(fight, savable)
        if savable.averted:
            return
    states = []
    for state in node.states:
        admitted = yield from _admit(fight, act, who, state)
        if admitted is not None and _is_prone(admitted):
            lasting.begin(fight, Lasting(act.power.name, act.user, who, (_PRONE,)))
            mounts.part(fight, who)
        elif admitted is not None:
            states.append(admitted)
    if states and who.present:
        made = timed(fight, act, who, tuple(states), node.until)
        made.imposed, made.name = node, node.name or made.name
        if node.by is not None:
            made.source = act.creature(node.by) or act.user
        if made.brings("grabbed"):
            made.grab_range = max(act.ranges()[1], act.power.range.size, 1)
            if act.plan.origin == "personal":  # it has hold by some other power's attack
                made.grab_range = targeting.melee_reach(fight, act.user)
        # Of two that are the same, one is kept, with one save or one way out.
        merges = node.until.save or (isinstance(states[0], Forbid) and node.until == Duration())
        if merges and any(_identical(x, made, node) for x in who.effects):
            lasting.announce(fight, who, made)
        else:
            lasting.begin(fight, made)
        if savable:
            yield from triggers.reactions(fight, savable, act)


def _identical(old: Lasting, new: Lasting, node: e.Impose) -> bool:
    """The new one has come without any ongoing damage that its bearer was taking already."""
    imposed = old.imposed
    if imposed is None or imposed.states != node.states:
        return False
    if imposed is not node and replace(imposed, who=node.who) != node:
        return False
    lost = [state for state in old.states if state not in new.states]
    if not (set(new.states) <= set(old.states) and all(isinstance(x, Ongoing) for x in lost)):
        return False
    return old.source is new.source or not any(map(_speaks_of_source, walk(node)))


def _speaks_of_source(node: Node) -> bool:
    if isinstance(node, Condition):
        return node.name in _BY_SOMEONE
    return isinstance(node, Token) or ("user" in parts_of(node) and not isinstance(node, Duration))


def _admit(fight: Fight, act: Act, who: Combatant, state: State) -> Resolution[State | None]:
    """The state as it will stand on a creature, if it takes hold."""
    state = yield from typed(act, state)
    if isinstance(state, Ongoing):
        amount = yield from rolls.total_of(fight, act, state.amount, who, "ongoing damage")
        return Ongoing(Amount(amount), state.types) if _worst(fight, who, state, amount) else None
    if isinstance(state, (Modifier, Regeneration)) and _is_by_damage(state.amount):
        state = replace(state, amount=Amount(amounts.constant(fight, state.amount, act, who)))
    if not isinstance(state, Condition):
        at_stake = _may_be_immune(who) and _harms(state)
        name = state.disease if isinstance(state, Token) else name_of(state)
        return None if at_stake and shrugs_off(fight, act, who, name) else state
    if shrugs_off(fight, act, who, state.name):
        return None
    if _is_prone(state) and ("prone" in who.conditions or (yield from _stays_mounted(fight, who))):
        return None
    if not fight.heeded & codes.AFFLICTS:
        return state
    happening = Happening("afflicts", act.user, who, (state.name,), act.own_blow())
    yield from triggers.interrupts(fight, happening)
    if happening.averted or not who.present:
        return None
    for change in happening.altered:
        if change.state.applies_to == ("condition",):  # "it is dazed instead"
            return Condition(change.state.words[0])
    yield from triggers.reactions(fight, happening, act)
    return state


def _stays_mounted(fight: Fight, who: Combatant) -> Resolution[bool]:
    """A rider who would be knocked prone saves to stay in the saddle."""
    if who.mount is None:
        return False
    return (yield from rolls.save(fight, who, "falling off")) >= rolls.SAVE_DC


def _is_prone(state: State) -> bool:
    return isinstance(state, Condition) and state.name == "prone"


def _is_by_damage(amount: Amount) -> bool:
    return bool(amount.terms) and asks(amount, "damage dealt")


def typed(act: Act, state: State) -> Resolution[State]:
    """The state with any blank for a type of damage filled in."""
    if isinstance(state, Ongoing):
        types = yield from tree.named_types(act, state.types)
        return state if types == state.types else replace(state, types=types)
    if isinstance(state, Modifier) and state.words and state.guards:
        types = yield from tree.named_types(act, state.words)
        return replace(state, words=types) if types else state  # none would mean all
    return state


def _may_be_immune(who: Combatant) -> bool:
    return bool(who.immune or who.maybe_barred & codes.AFFECTS)


def shrugs_off(fight: Fight, act: Act, who: Combatant, *names: str) -> bool:
    """Whether a creature is immune to one of these, or to a keyword of an enemy's power."""
    if who.thing is not None:
        fight.note(who, "immune", "all but damage")
        return True
    if not _may_be_immune(who):
        return False
    keywords = act.power.keywords - _DAMAGE_ONLY if who.side != act.user.side else frozenset()
    immunities = bans.immunities(fight, who, act.own_blow()) & (keywords | set(names))
    if immunities:
        fight.note(who, "immune", min(immunities))
    return bool(immunities)


def _worst(fight: Fight, who: Combatant, new: Ongoing, amount: int) -> bool:
    """Of ongoing damage of one type only the highest is kept; whether the new one is it."""
    for effect in list(who.effects):
        for old in effect.states:
            if isinstance(old, Ongoing) and set(old.types) == set(new.types):
                if old.amount.flat >= amount:
                    return False
                lasting.drop_state(fight, effect, old)
    return True


@runs_on_one(e.Cure)
def _cure(fight: Fight, act: Act, node: e.Cure, who: Combatant) -> Resolution[None]:
    """Only hit points wake those who have none, and standing up needs room as it always does."""
    if who.hp <= 0:
        return
    for condition in node.conditions:
        if condition == "prone":
            yield from tree.unprompted(fight, who, act.power, (e.Deed("stand"),), None)
        else:
            lasting.cure(fight, who, condition)


@runs_on_one(e.RaiseOngoing)
def _raise_ongoing(fight: Fight, act: Act, node: e.RaiseOngoing, who: Combatant) -> None:
    for effect in [x for x in who.effects if x is act.lasting or not node.own]:
        states = list(effect.states)
        for place, old in enumerate(states):
            if isinstance(old, Ongoing) and criteria.is_of_type(old, node.types):
                amount = old.amount.flat + node.amount
                amount = max(min(amount, node.most or amount), old.amount.flat)
                states[place] = replace(old, amount=Amount(amount))
                fight.note(who, "worsened", " ".join([str(amount), *old.types]))
        effect.states = tuple(states)


@runs(e.Dispel)
def _dispel(fight: Fight, act: Act, node: e.Dispel) -> None:
    own = act.lasting
    if own is None:
        return
    together = [x for x in fight.effects if own.cast and x.cast == own.cast and not node.alone]
    if node.sustaining:
        if any(effect.sustainable for effect in together):
            fight.note(own.source, "unsustainable", own.name)
        for effect in together:
            effect.sustainable = False
        return
    for effect in [own, *together]:
        if node.whole or effect.target is own.target or None in (effect.bearer, own.bearer):
            lasting.end(fight, effect)


@runs_on_one(e.ChangeCounter)
def _change_counter(fight: Fight, act: Act, node: e.ChangeCounter, who: Combatant) -> None:
    name = node.name
    count = 0 if node.change is None else max(amounts.statistic(who, name) + node.change, 0)
    if count == amounts.statistic(who, name):
        return
    if name == "healing surge":
        who.surges = count
    elif name == "action point":
        who.action_points = count
    else:
        who.counters[name] = count
    plural = count != 1 and name.endswith(("point", "surge"))
    fight.note(who, "counted", f"{count} {name}{'s' * plural}")


def is_harmful(effect: Lasting) -> bool:
    """Whether it is bad for its bearer."""
    return any(_harms(state) for state in effect.states)


def _harms(state: State) -> bool:
    if isinstance(state, (Condition, Forbid)):
        return not helps(state)
    if isinstance(state, Modifier):
        if state.guards and state.op == "at most":
            return state.applies_to[0] in ("resistance", "immunity", "own insubstantiality")
        lowers = (
            state.op in ("lower", "half")
            or state.applies_to[0] in _DENIED
            or is_negative(state.amount)
        )
        return (lowers or state.applies_to[0] in _LESSENING) != (state.rolls[0] in _SUFFERED)
    return isinstance(state, (Ongoing, Token))
