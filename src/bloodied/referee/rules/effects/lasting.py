"""Keeping the effects that last: adding and ending them, and what they add up to on a creature."""

from typing import Final

from bloodied.model.bans import NAMED
from bloodied.model.effects import Dispel
from bloodied.model.ruleset import Ruleset
from bloodied.model.states import (
    Aura,
    Condition,
    Forbid,
    Grants,
    Modifier,
    Radiate,
    React,
    Regeneration,
    State,
    Terrain,
    Token,
    part_of,
)
from bloodied.referee.events import EffectBegan, EffectEnded
from bloodied.referee.queries import modifiers
from bloodied.referee.rules import indexing
from bloodied.referee.rules.effects import removal, sizes
from bloodied.referee.rules.movement import mounts
from bloodied.referee.state import codes
from bloodied.referee.state.combatant import Bearing, Combatant, Lasting, is_named
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.scope import Act
from bloodied.referee.state.stacking import Tally

_ENDING: Final = (Dispel(alone=True),)


class _Rule:
    """A condition's rule, with its amounts worked out. They are the same for every creature."""

    def __init__(self, name: str, ruleset: Ruleset) -> None:
        rule = ruleset.conditions[name]
        self.ruleset, self.implies, self.bit = (
            ruleset,
            rule.implies,
            codes.OF_CONDITION.get(name, 0),
        )
        self.bans = [y for x in rule.rules if isinstance(x, Forbid) for y in codes.bans_of(x, name)]
        changes = [x for x in rule.rules if not isinstance(x, Forbid)]
        self.states = [(state, state.amount.flat, modifiers.keys_of(state)) for state in changes]


_WORKED_OUT: Final[dict[str, _Rule]] = {}  # under the ruleset that last asked


def take_stock(fight: Fight, who: Combatant) -> None:
    """Work out a creature's conditions, bans and modifiers from its effects."""
    _add_up(fight, who)
    if any(effect.suspended for effect in who.effects):
        _suspend_or_resume(fight, who)


def _add_up(fight: Fight, who: Combatant) -> None:
    who.conditions, who.bans, who.bearings = set(), [], {}
    who.immune, who.regenerates = who.creature.immune, False
    who.being = who.barred = who.maybe_barred = 0
    for lasting in who.rules + who.effects:
        _take_effect(fight, who, lasting)
    _take_the_whole(fight, who)


def _suspend_or_resume(fight: Fight, who: Combatant) -> None:
    changed = [x for x in who.effects if (x.states if _must_wait(who, x) else x.suspended)]
    for effect in changed:
        effect.states, effect.suspended = effect.suspended, effect.states
    if changed:
        _add_up(fight, who)
        indexing.index(fight)


def _must_wait(who: Combatant, effect: Lasting) -> bool:
    """Only the newest polymorph has effect, and an aura that is a trait needs its owner awake."""
    newer = who.effects[who.effects.index(effect) + 1 :] if effect.part_of == "polymorph" else []
    if any(x.part_of == "polymorph" and x.cast != effect.cast for x in newer):
        return True
    states = effect.states or effect.suspended
    return "unconscious" in who.conditions and any(isinstance(x, Aura) for x in states)


def _take_effect(fight: Fight, who: Combatant, lasting: Lasting) -> None:
    for state in lasting.states:
        if isinstance(state, Condition):
            _take_condition(fight, who, lasting, state.name)
        elif isinstance(state, Modifier):
            _file(who, modifiers.bearing_of(state, lasting, who), modifiers.keys_of(state))
        elif isinstance(state, Regeneration):
            who.regenerates = True
        elif isinstance(state, Forbid):
            _take_bans(who, lasting, codes.bans_of(state))


def _take_the_whole(fight: Fight, who: Combatant) -> None:
    """What follows from all of a creature's effects together."""
    if who.barred & codes.RESISTS:
        who.immune = frozenset()
    if who.size != sizes.size_of(who):
        sizes.change_size(fight, who)
    if who.apart != ("swallowed" in who.conditions or "removed from play" in who.conditions):
        removal.come_or_go(fight, who)


def _take_condition(fight: Fight, who: Combatant, lasting: Lasting, name: str) -> None:
    if name in who.conditions:  # having it twice is no worse
        return
    rule = _WORKED_OUT.get(name)
    if rule is None or rule.ruleset is not fight.rules:
        rule = _WORKED_OUT[name] = _Rule(name, fight.rules)
    who.conditions.add(name)
    who.being |= rule.bit
    fight.met |= rule.bit
    _take_bans(who, lasting, rule.bans)
    for state, value, numbers in rule.states:
        if not (who.immune and part_of(state.applies_to[0], name) in who.immune):
            _file(who, Bearing(state, lasting, who, name, value), numbers)
    for implied in rule.implies:
        _take_condition(fight, who, lasting, implied)


def _take_bans(who: Combatant, lasting: Lasting, bans: list[codes.Ban]) -> None:
    for ban in bans:
        if ban.always and ban.bits == codes.AFFECTS:
            who.immune |= ban.details
        else:
            who.bans.append((ban, lasting))
            who.maybe_barred |= ban.bits
            who.barred |= ban.bits if ban.always else 0


def _file(who: Combatant, bearing: Bearing, numbers: list[str]) -> None:
    for number in numbers:
        others = who.bearings.get(number)
        if others is None:
            who.bearings[number] = [bearing]
        else:
            others.append(bearing)


def _is_indexed(lasting: Lasting) -> bool:
    """Whether `indexing.index` keeps any of it."""
    for state in lasting.states:
        if isinstance(state, Condition):
            if state.name == "threatening reach":
                return True
        elif isinstance(state, (React, Radiate, Terrain, Grants)):
            return True
    return bool(lasting.so_long_as or lasting.radiated_by)


def begin(fight: Fight, lasting: Lasting, quietly: bool = False) -> None:
    who = lasting.bearer
    lasting.kept_turn = fight.turn
    if lasting.part_of and lasting.part_of != "polymorph":
        leave(fight, lasting.source, lasting.part_of, lasting.cast)
        if lasting.part_of == "form" and (first := lasting.source.repertoire.first_form):
            cure(fight, lasting.source, first)  # no power gave it the form that it started in
    fight.effects.append(lasting)
    fight.endings |= codes.OF_ENDING.get(lasting.ends, 0)
    fight.grabs |= bool(lasting.grab_range)
    if any(isinstance(x, Token) and x.disease for x in lasting.states):
        fight.exposures.append(lasting)
    if who is not None:
        if lasting.brings("marked"):
            cure(fight, who, "marked")  # a new mark replaces the old
        who.effects.append(lasting)
        if not (quietly or lasting.ends == "use"):  # that shows in the rolls that it changes
            announce(fight, who, lasting)
        _take_effect(fight, who, lasting)
        _take_the_whole(fight, who)
        if not who.can_act:
            _go_limp(fight, who)
        if who.being & codes.HELPLESS:
            leave(fight, who, "stance")
        if lasting.part_of == "polymorph":
            _suspend_or_resume(fight, who)
    if _is_indexed(lasting):
        indexing.index(fight)


def announce(fight: Fight, who: Combatant, lasting: Lasting) -> None:
    clock = lasting.clock.name if lasting.clock else ""
    fight.events.append(EffectBegan(who.name, lasting.name, lasting.states, lasting.ends, clock))


def leave(fight: Fight, who: Combatant, state: str, unless_cast: int = -1) -> None:
    """End a creature's stance, rage or form, or what lasts until it uses that power again."""
    own = [x for x in fight.effects if x.source is who and x.part_of == state]
    expire(fight, [x for x in own if x.cast != unless_cast])


def _go_limp(fight: Fight, who: Combatant) -> None:
    """What follows when a creature can take no actions."""
    for held in fight.order:
        if held.being & codes.GRABBED and "swallowed" not in held.conditions and held is not who:
            cure(fight, held, "grabbed", who)
    if "unconscious" in who.conditions:
        let_go(fight, who, "marked")
        expire(fight, [x for x in fight.effects if x.bearer is who and x.aura() is not None])
        _suspend_or_resume(fight, who)
        mounts.part(fight, who)
        afflict(fight, who, "prone")


def afflict(fight: Fight, who: Combatant, condition: str) -> None:
    """Give a condition that comes from no power, and lasts until something ends it."""
    if condition not in who.immune and not (condition == "prone" and "prone" in who.conditions):
        begin(fight, Lasting(condition, who, who, (NAMED[condition],)), quietly=True)


def end(fight: Fight, lasting: Lasting, quietly: bool = False) -> None:
    who = lasting.bearer
    if lasting in fight.effects:
        fight.effects.remove(lasting)
    elif who is None or lasting not in who.effects:
        return
    if not (quietly or lasting.ends == "use"):
        name = (who or lasting.source).name
        fight.events.append(EffectEnded(name, lasting.name, lasting.states if who else ()))
    if who is not None:
        who.effects.remove(lasting)
        take_stock(fight, who)
        if lasting.grab_range:
            _end_with_grab(fight, who)
    if lasting.summoned:
        removal.dismiss(fight, lasting.summoned)
    if _is_indexed(lasting):
        indexing.index(fight)


def _end_with_grab(fight: Fight, who: Combatant) -> None:
    by = who.sources_of("grabbed")
    held = [x for x in fight.effects if x.ends == "grab" and who in (x.bearer, x.target)]
    over = [x for x in held if x.source not in by]
    fight.loosed += [x for x in over if x.imposed and x.imposed.aftereffect]
    expire(fight, over)


def end_without_grabs(fight: Fight) -> None:
    """What lasts "until the grab ends" is over at once if the grab never took hold."""
    for effect in [x for x in fight.effects if x.ends == "grab"]:
        held = [x for x in (effect.bearer, effect.target) if x is not None]
        if not any(effect.source in who.sources_of("grabbed") for who in held):
            end(fight, effect)


def expire(fight: Fight, due: list[Lasting]) -> None:
    for lasting in due:
        end(fight, lasting)


def drop_state(fight: Fight, lasting: Lasting, state: State) -> None:
    """End one part of an effect, and leave the rest."""
    rest = tuple(other for other in lasting.states if other is not state)
    who, indexed = lasting.bearer, _is_indexed(lasting)
    if who is not None and all(isinstance(x, React) and x.effects == _ENDING for x in rest):
        end(fight, lasting)
        return
    lasting.states = rest
    if who is not None:
        fight.events.append(EffectEnded(who.name, lasting.name, (state,)))
        take_stock(fight, who)
        if lasting.grab_range and not lasting.brings("grabbed"):
            lasting.grab_range = 0
            _end_with_grab(fight, who)
    if indexed:
        indexing.index(fight)


def cure(fight: Fight, who: Combatant, condition: str, source: Combatant | None = None) -> None:
    """End a condition on a creature, whichever effects bring it; or only those from one source."""
    for lasting in [effect for effect in who.effects if effect.brings(condition)]:
        for state in lasting.states:
            if is_named(state, condition) and (source is None or lasting.source is source):
                if condition == "grabbed" and lasting.imposed and lasting.imposed.aftereffect:
                    fight.loosed.append(lasting)
                drop_state(fight, lasting, state)


def let_go(fight: Fight, source: Combatant, condition: str) -> None:
    """End every grab, or every mark, that a creature has on others."""
    bit = codes.OF_CONDITION[condition]
    if not fight.met & bit:
        return
    for who in fight.order:
        if who is not source and who.being & bit:
            cure(fight, who, condition, source)


def forget(fight: Fight, who: Combatant) -> None:
    """End what cannot outlast a creature: all that is on it, its grabs, marks and conjurations."""
    for lasting in list(fight.effects):
        if lasting.bearer is who or lasting.summoned is who:
            end(fight, lasting, quietly=True)
        elif lasting.bearer is None and lasting.source is who:
            end(fight, lasting)
    let_go(fight, who, "grabbed")
    let_go(fight, who, "marked")
    let_go(fight, who, "dominated")


def use_up(fight: Fight, tally: Tally, damage_to_come: bool = False) -> None:
    """Spend the modifiers that hold once, or once a turn or a round, now that a roll is made."""
    for bearing in tally.used_up:
        state, lasting = bearing.state, bearing.lasting
        assert isinstance(state, Modifier)
        if damage_to_come and "damage" in state.applies_to:
            continue
        if state.limit == "once" and any(state is other for other in lasting.states):
            drop_state(fight, lasting, state)
        else:
            lasting.mark_used(state, bearing.bearer, fight.turn)


def outlive_trigger(fight: Fight, who: Combatant, other: Combatant | None = None) -> None:
    """A roll is over, and with it all that interrupts have put on its parties for that roll."""
    if not fight.endings & codes.BY_TRIGGER:
        return
    for effect in [x for x in fight.effects if x.ends == "trigger" and x.due > fight.depth]:
        if effect.bearer is who or (other is not None and effect.bearer is other):
            end(fight, effect)


def give_away(fight: Fight, act: Act) -> None:
    """An attack is over, and with it hiding."""
    user = act.user
    stays = user.barred & codes.IS_REVEALED
    for ban, held in user.bans if stays else ():
        if ban.bits & codes.IS_REVEALED and ban.rule.limit == "once":
            drop_state(fight, held, next(state for state in held.states if state == ban.rule))
    for lasting in list(user.effects):
        hides = not stays and user.being & codes.HIDDEN and lasting.brings("hidden")
        if lasting.cast != act.cast and hides:
            end(fight, lasting)
