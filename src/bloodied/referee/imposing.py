"""The effects that start something lasting, and the saves, sustains and timeouts that follow."""

from collections.abc import Callable
from dataclasses import replace

from bloodied.model import effects as e
from bloodied.model.amounts import Amount
from bloodied.model.conditions import CONDITIONS
from bloodied.model.errors import Refused
from bloodied.model.states import Condition, Duration, Modifier, Ongoing, Resistance, State
from bloodied.model.words import DAMAGE_TYPES, did_you_mean, standard_words
from bloodied.referee import aiming, budget, lasting, modifiers, mounts, rolls, tree, triggers
from bloodied.referee.answers import Sustain
from bloodied.referee.combatant import Combatant, Lasting
from bloodied.referee.decisions import Pick, Resolution
from bloodied.referee.events import Used
from bloodied.referee.fight import Fight
from bloodied.referee.registry import runs
from bloodied.referee.scope import Act, Happening

_PRONE = Condition("prone")
# Immunity to one of these stops its damage, and not the rest of a power with that keyword.
_DAMAGE_ONLY = frozenset(DAMAGE_TYPES) - {"poison"}


def timed(
    fight: Fight, act: Act, bearer: Combatant | None, states: tuple[State, ...], until: Duration
) -> Lasting:
    """A new effect of this act's, not yet begun."""
    made = Lasting(act.power.name, act.user, bearer, states, until.ends, power=act.power)
    made.target, made.second_target, made.cast = act.target, act.second_target, act.cast
    if until.ends in ("end of next turn", "start of next turn"):
        made.clock = act.creature(until.whose) or bearer or act.user
    if until.ends == "trigger":
        made.due = fight.depth
    if act.lasting is not None and act.cause is None:  # an aftereffect or a failed save's effect
        made.unsavable_turn = fight.turn
    _wind(fight, made)
    return made


def _wind(fight: Fight, effect: Lasting) -> None:
    """Set an effect to end with the next turn or round that begins after this moment."""
    if effect.clock is not None:
        effect.due = effect.clock.turns_begun + 1
    elif effect.ends == "end of next round":
        effect.due = fight.round + 1


@runs(e.Impose)
def _impose(fight: Fight, act: Act, node: e.Impose) -> Resolution[None]:
    who = act.creature(node.who)
    if who is None or not who.present:
        return
    states = []
    for state in node.states:
        admitted = yield from _admit(fight, act, who, state)
        if admitted == _PRONE:
            lasting.begin(fight, Lasting(act.power.name, act.user, who, (_PRONE,)))
            mounts.part(fight, who)
        elif admitted is not None:
            states.append(admitted)
    if states and who.present:
        made = timed(fight, act, who, tuple(states), node.until)
        made.imposed = node
        if made.brings("grabbed"):
            made.grab_range = max(aiming.ranges(act)[1], act.power.range.size, 1)
        lasting.begin(fight, made)


def _admit(fight: Fight, act: Act, who: Combatant, state: State) -> Resolution[State | None]:
    """The state as it will stand on a creature, if it takes hold."""
    if isinstance(state, Ongoing):
        amount = yield from rolls.total_of(fight, act, state.amount, who, "ongoing damage")
        return replace(state, amount=Amount(amount)) if _worst(fight, who, state, amount) else None
    if not isinstance(state, Condition):
        return state
    keywords = act.power.keywords - _DAMAGE_ONLY if who.side != act.user.side else frozenset()
    if immunities := who.immune & (keywords | {state.name}):
        fight.note(who, "immune", min(immunities))
        return None
    if state == _PRONE and ("prone" in who.conditions or (yield from mounts.stays_on(fight, who))):
        return None
    happening = Happening("afflicts", act.user, who, (state.name,), act.blow)
    yield from triggers.interrupts(fight, happening)
    if happening.change or not who.present:
        return None
    yield from triggers.reactions(fight, happening, act)
    return state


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
def _cure(fight: Fight, act: Act, node: e.Cure) -> None:
    who = act.creature(node.who)
    for condition in node.conditions if who else ():
        if who and condition != "dying":
            lasting.cure(fight, who, condition)


def _follow_with(fight: Fight, effect: Lasting, effects: e.Effects) -> Resolution[None]:
    if effects and effect.power and (effect.bearer is None or effect.bearer.present):
        target = effect.bearer if effect.bearer is not effect.source else effect.target
        yield from tree.unprompted(
            fight, effect.source, effect.power, effects, target or effect.bearer, None, effect
        )


def time_out(fight: Fight, due: Callable[[Lasting], bool]) -> Resolution[None]:
    """End the effects whose time has come, each followed by its aftereffect."""
    for effect in [effect for effect in fight.effects if due(effect)]:
        if effect in fight.effects:
            lasting.end(fight, effect)
            if effect.imposed:
                yield from _follow_with(fight, effect, effect.imposed.aftereffect)


def summary(effect: Lasting) -> str:
    """The conditions and ongoing damage in an effect, or else the name of its power."""
    parts = [state.name for state in effect.states if isinstance(state, Condition)]
    for state in effect.states:
        if isinstance(state, Ongoing):
            parts.append(" ".join(["ongoing", str(state.amount.flat), *state.types]))
    return " and ".join(parts) or effect.name


def save_against(fight: Fight, effect: Lasting, bonus: int | None = None) -> Resolution[None]:
    """A saving throw. One granted by a power has a `bonus`, and failing it makes nothing worse."""
    who, node = effect.bearer, effect.imposed
    assert who
    assert node
    total = yield from rolls.save(
        fight, who, summary(effect), node.until.save_modifier + (bonus or 0)
    )
    if total >= rolls.SAVE_DC:
        yield from time_out(fight, lambda other: other is effect)
    elif bonus is None and effect in fight.effects:
        effect.failed_saves += 1
        worse = {1: node.first_failed_save, 2: node.second_failed_save}.get(effect.failed_saves, ())
        if worse and node.replaced_on_failure:
            lasting.end(fight, effect)
        yield from _follow_with(fight, effect, worse + node.each_failed_save)


@runs(e.Save)
def _save(fight: Fight, act: Act, node: e.Save) -> Resolution[None]:
    who = act.creature(node.who)
    if who is None:
        return
    effects = {summary(x): x for x in reversed(who.effects) if x.ends == "save"}
    names = list(reversed(effects))
    if len(names) > 1:
        names = yield Pick(who, "save", f"What does {who.name} save against?", names, use=act.root)
    if names and effects[names[0]] in fight.effects:
        bonus = modifiers.constant(node.bonus, act.user, who)
        yield from save_against(fight, effects[names[0]], bonus)


def is_harmful(effect: Lasting) -> bool:
    """Whether it is bad for its bearer."""
    return any(_harms(state) for state in effect.states)


def _harms(state: State) -> bool:
    if isinstance(state, Condition):
        return not CONDITIONS[state.name].helpful
    if isinstance(state, Modifier):
        hinders = state.kind == "disadvantage" or state.amount.flat < 0
        return hinders != ("incoming" in state.applies_to)
    return isinstance(state, Ongoing) or (isinstance(state, Resistance) and state.vulnerable)


def sustainable(fight: Fight, who: Combatant) -> list[Lasting]:
    """A creature's effects that have a Sustain line."""
    return [x for x in fight.effects if x.source is who and x.cast and x.power and x.power.sustain]


def check_sustain(fight: Fight, answer: Sustain) -> tuple[Lasting, str]:
    """The effect that would be sustained, and the slot that would pay for it."""
    who = fight[answer.who]
    effects = sustainable(fight, who)
    names = [effect.name for effect in effects]
    if answer.power is not None:
        effects = [x for x in effects if standard_words(x.name) == standard_words(answer.power)]
    if not effects or len({effect.name for effect in effects}) > 1:
        what = f"no {answer.power}" if answer.power else "nothing, or more than one thing,"
        hint = did_you_mean(answer.power or "", names)
        raise Refused("sustain", f"{who.name} has {what} to sustain.{hint}")
    effect = next((effect for effect in effects if effect.kept_turn != fight.turn), None)
    if effect is None:
        raise Refused(
            "sustain",
            f"{effects[0].name} was made or sustained this turn, so must wait for the next.",
        )
    assert effect.power
    assert effect.power.sustain
    action = effect.power.sustain.action
    budget.check_able(who, action)
    if who.payer is not fight.active:
        raise Refused("turn", f"{who.name} can sustain an effect only on its own turn.")
    return effect, budget.slot_for(fight, who, action)


def sustain(fight: Fight, effect: Lasting, slot: str) -> Resolution[None]:
    who, power = effect.source, effect.power
    assert power
    assert power.sustain
    budget.pay(fight, who, slot, effect.name)
    fight.events.append(Used(who.name, "Sustain", effect.name, power.sustain.action, slot, []))
    together = [other for other in fight.effects if other.cast == effect.cast]
    for other in together:
        other.kept_turn = fight.turn
        _wind(fight, other)
    for other in {other.target: other for other in together}.values():
        yield from _follow_with(fight, other, power.sustain.effects)
