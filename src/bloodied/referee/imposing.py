"""The effects that start, change or end something lasting."""

from dataclasses import replace
from typing import Final

from bloodied.model import effects as e
from bloodied.model.amounts import Amount
from bloodied.model.conditions import CONDITIONS
from bloodied.model.states import (
    Condition,
    Duration,
    Modifier,
    Ongoing,
    Regeneration,
    Resistance,
    State,
    Token,
)
from bloodied.model.words import DAMAGE_TYPES
from bloodied.referee import aiming, criteria, lasting, modifiers, mounts, rolls, tree, triggers
from bloodied.referee.combatant import Combatant, Lasting
from bloodied.referee.decisions import Resolution
from bloodied.referee.fight import Fight
from bloodied.referee.registry import runs
from bloodied.referee.scope import Act, Happening

_PRONE: Final = Condition("prone")
# Immunity to one of these stops its damage, and not the rest of a power with that keyword.
_DAMAGE_ONLY: Final = frozenset(DAMAGE_TYPES) - {"poison"}


def timed(
    fight: Fight, act: Act, bearer: Combatant | None, states: tuple[State, ...], until: Duration
) -> Lasting:
    """A new effect of this act's, not yet begun."""
    made = Lasting(act.outline.name, act.user, bearer, states, until.ends, power=act.power)
    made.target, made.parties, made.cast = act.target, act.parties(), act.cast
    made.so_long_as, made.power_area = until.so_long_as, act.area
    made.sustainable = act.outline.sustained and not act.unprompted
    if until.ends in ("end of next turn", "start of next turn"):
        made.clock = act.creature(until.whose) or bearer or act.user
        if made.clock.thing is not None:  # which has no turns to count
            made.clock = bearer or fight.active
    if until.ends == "trigger":
        made.due = fight.depth
    if act.unprompted and act.lasting and not act.cause:  # an aftereffect, or a failed save's
        made.unsavable_turn = fight.turn
    wind(fight, made)
    return made


def wind(fight: Fight, effect: Lasting) -> None:
    """Set an effect to end with the next turn or round that begins after this moment."""
    if effect.clock is not None:
        effect.due = effect.clock.turns_begun + 1
    elif effect.ends == "end of next round":
        effect.due = fight.round + 1
    elif effect.ends == "end of this round":
        effect.due = fight.round


@runs(e.Impose)
def _impose(fight: Fight, act: Act, node: e.Impose) -> Resolution[None]:
    who = act.creature(node.who)
    if who is None or not who.present:
        return
    savable = None
    if node.until.ends == "save" and ("afflicts" in fight.before or "afflicts" in fight.after):
        savable = Happening("afflicts", act.user, who, ("save ends",), act.own_blow())
        yield from triggers.interrupts(fight, savable)
        if savable.change:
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
        made.imposed = node
        if node.by is not None:
            made.source = act.creature(node.by) or act.user
        if made.brings("grabbed"):
            made.grab_range = max(aiming.ranges(act)[1], act.power.range.size, 1)
            if act.outline.origin == "personal":  # it has hold by some other power's attack
                made.grab_range = aiming.melee_reach(fight, act.user)
        lasting.begin(fight, made)
        if savable:
            yield from triggers.reactions(fight, savable, act)


def _admit(fight: Fight, act: Act, who: Combatant, state: State) -> Resolution[State | None]:
    """The state as it will stand on a creature, if it takes hold."""
    state = yield from typed(act, state)
    if isinstance(state, Ongoing):
        amount = yield from rolls.total_of(fight, act, state.amount, who, "ongoing damage")
        return Ongoing(Amount(amount), state.types) if _worst(fight, who, state, amount) else None
    if isinstance(state, (Modifier, Resistance, Regeneration)) and _is_by_damage(state.amount):
        state = replace(state, amount=Amount(modifiers.constant(state.amount, act.user, who)))
    if not isinstance(state, Condition):
        return None if _harms(state) and shrugs_off(fight, act, who) else state
    if shrugs_off(fight, act, who, state.name):
        return None
    if _is_prone(state) and ("prone" in who.conditions or (yield from mounts.stays_on(fight, who))):
        return None
    if state.name in who.may_resist:
        total = yield from rolls.save(fight, who, f"being {state.name}", names=(state.name,))
        if total >= rolls.SAVE_DC:
            return None
    if "afflicts" not in fight.before and "afflicts" not in fight.after:
        return state
    happening = Happening("afflicts", act.user, who, (state.name,), act.own_blow())
    yield from triggers.interrupts(fight, happening)
    if happening.change or not who.present:
        return None
    yield from triggers.reactions(fight, happening, act)
    return state


def _is_prone(state: State) -> bool:
    return isinstance(state, Condition) and state.name == "prone"


def _is_by_damage(amount: Amount) -> bool:
    return any(statistic.endswith("dealt") for statistic in amount.statistics)


def typed(act: Act, state: State) -> Resolution[State]:
    """The state with any blank for a type of damage filled in."""
    if isinstance(state, (Ongoing, Resistance)):
        types = yield from tree.named_types(act, state.types)
        return state if types == state.types else replace(state, types=types)
    return state


def shrugs_off(fight: Fight, act: Act, who: Combatant, *names: str) -> bool:
    """Whether a creature is immune to one of these, or to a keyword of an enemy's power."""
    if not (who.immune or who.sometimes_immune):
        return False
    keywords = act.power.keywords - _DAMAGE_ONLY if who.side != act.user.side else frozenset()
    immunities = modifiers.immunities(fight, who, act.own_blow()) & (keywords | set(names))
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


@runs(e.Cure)
def _cure(fight: Fight, act: Act, node: e.Cure) -> Resolution[None]:
    """Only hit points wake those who have none, and standing up needs room as it always does."""
    who = act.creature(node.who)
    if who is None or who.hp <= 0:
        return
    for condition in node.conditions:
        if condition == "prone":
            yield from tree.unprompted(fight, who, act.power, (e.Deed("stand"),), None)
        else:
            lasting.cure(fight, who, condition)


@runs(e.RaiseOngoing)
def _raise_ongoing(fight: Fight, act: Act, node: e.RaiseOngoing) -> None:
    who = act.creature(node.who)
    for effect in who.effects if who else ():
        states = list(effect.states)
        for place, old in enumerate(states):
            if who and isinstance(old, Ongoing) and criteria.is_of_type(old, node.types):
                amount = old.amount.flat + node.amount
                states[place] = replace(old, amount=Amount(amount))
                fight.note(who, "worsened", " ".join([str(amount), *old.types]))
        effect.states = tuple(states)


@runs(e.Dispel)
def _dispel(fight: Fight, act: Act, node: e.Dispel) -> None:
    own = act.lasting
    if own is None:
        return
    together = [x for x in fight.effects if own.cast and x.cast == own.cast]
    if node.sustaining:
        if any(effect.sustainable for effect in together):
            fight.note(own.source, "unsustainable", own.name)
        for effect in together:
            effect.sustainable = False
        return
    for effect in [own, *together]:
        if node.whole or effect.target is own.target or None in (effect.bearer, own.bearer):
            lasting.end(fight, effect)


@runs(e.ChangeCounter)
def _change_counter(fight: Fight, act: Act, node: e.ChangeCounter) -> None:
    who, name = act.creature(node.who), node.name
    if who is None or not who.present:
        return
    count = 0 if node.change is None else max(criteria.count_of(who, name) + node.change, 0)
    if count == criteria.count_of(who, name):
        return
    if name == "healing surge":
        who.surges = count
    elif name == "action point":
        who.action_points = count
    else:
        who.counters[name] = count
    plural = count != 1 and name.endswith(("point", "surge"))
    fight.note(who, "counted", f"{count} {name}{'s' * plural}")


def follow_with(fight: Fight, effect: Lasting, effects: e.Effects) -> Resolution[None]:
    if effects and effect.power and (effect.bearer is None or effect.bearer.present):
        target = effect.bearer if effect.bearer is not effect.source else effect.target
        yield from tree.unprompted(
            fight, effect.source, effect.power, effects, target or effect.bearer, None, effect
        )


def time_out(fight: Fight, due: list[Lasting]) -> Resolution[None]:
    """End the effects whose time has come, each followed by its aftereffect."""
    for effect in due:
        if effect in fight.effects:
            lasting.end(fight, effect)
            if effect.imposed and effect.imposed.aftereffect:
                yield from follow_with(fight, effect, effect.imposed.aftereffect)


def is_harmful(effect: Lasting) -> bool:
    """Whether it is bad for its bearer."""
    return any(_harms(state) for state in effect.states)


def _harms(state: State) -> bool:
    if isinstance(state, Condition):
        return not CONDITIONS[state.name].helpful
    if isinstance(state, Modifier):
        amount = state.amount
        lowers = (
            state.kind in ("disadvantage", "half", "only on 20")
            or amount.flat < 0
            or amount.negated
        )
        return lowers != ("incoming" in state.applies_to or "forced movement" in state.applies_to)
    return isinstance(state, (Ongoing, Token)) or (
        isinstance(state, Resistance) and state.vulnerable
    )
