"""Saving throws against lasting effects, and what follows from passing or failing them."""

from bloodied.model import effects as e
from bloodied.model.bans import name_of
from bloodied.model.states import HIT, Ongoing, floor
from bloodied.model.words import standard_words
from bloodied.referee.decisions import Pick, Resolution
from bloodied.referee.queries import amounts, bans
from bloodied.referee.rules import rolls
from bloodied.referee.rules.effects import aftereffects, conditions, lasting
from bloodied.referee.rules.powers import tree
from bloodied.referee.rules.registry import runs_on_one
from bloodied.referee.state import codes
from bloodied.referee.state.combatant import Combatant, Lasting
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.scope import Act


def summary(effect: Lasting) -> str:
    """The conditions and ongoing damage in an effect, or else the name of its power."""
    parts = [name for state in effect.states if (name := name_of(state))]
    for state in effect.states:
        if isinstance(state, Ongoing):
            parts.append(" ".join(["ongoing", str(state.amount.flat), *state.types]))
    return " and ".join(parts) or effect.name


def _names(effect: Lasting) -> tuple[str, ...]:
    """All that a save against an effect is a save against."""
    names = [*sorted(effect.power.keywords), standard_words(effect.name)] if effect.power else []
    for state in effect.states:
        if name := name_of(state):
            names.append(name)
        elif isinstance(state, Ongoing):
            names += ["ongoing", *state.types, *[f"ongoing {kind}" for kind in state.types]]
    return tuple(names)


def save_against(fight: Fight, effect: Lasting, bonus: int | None = None) -> Resolution[None]:
    """A saving throw. One granted by a power has a `bonus`, and failing it makes nothing worse."""
    who, node = effect.bearer, effect.imposed
    assert who
    names = fight.saving_against = _names(effect)
    condition = bans.barred(fight, who, codes.SAVES)
    fight.saving_against = ()
    if condition:
        fight.note(who, "cannot", f"{who.name} is {condition}.")
        return
    change = (node.until.save_modifier if node else 0) + (bonus or 0)
    total = yield from rolls.save(fight, who, summary(effect), change, names=names)
    if total >= rolls.SAVE_DC:
        yield from aftereffects.time_out(fight, [effect])
    elif node and bonus is None and effect in fight.effects:
        effect.failed_saves += 1
        worse = {1: node.first_failed_save, 2: node.second_failed_save}.get(effect.failed_saves, ())
        if worse and node.replaced_on_failure:
            lasting.end(fight, effect)
        yield from aftereffects.follow_with(fight, effect, worse + node.each_failed_save)


@runs_on_one(e.Save)
def _save(fight: Fight, act: Act, node: e.Save, who: Combatant) -> Resolution[None]:
    bonus = amounts.constant(fight, node.bonus, act, who)
    cause = act.cause or act.answering
    outcomes: list[bool] = []
    if node.is_bare:
        keywords = tuple(sorted(act.power.keywords))
        total = yield from rolls.save(fight, who, act.power.name, bonus, names=keywords)
        outcomes.append(total >= rolls.SAVE_DC)
    elif cause and cause.pending and cause.moment in ("saves", "fails save") and node.automatic:
        cause.alter(act, floor("outcome", HIT), HIT)
    elif cause and cause.pending and cause.moment == "afflicts" and node.against_what == "trigger":
        save = rolls.save(fight, who, " ".join(cause.details), bonus, names=cause.details)
        passed = node.automatic or (yield from save) >= rolls.SAVE_DC
        cause.cancelled |= passed
        outcomes.append(passed)
    else:
        for effect in (yield from _to_save_against(fight, act, who, node)):
            if node.automatic:
                yield from aftereffects.time_out(fight, [effect])
            elif effect in fight.effects:
                yield from save_against(fight, effect, bonus)
            outcomes.append(effect not in fight.effects)
    for passed in outcomes:
        yield from tree.run(fight, act, node.success if passed else node.failure)


def _to_save_against(
    fight: Fight, act: Act, who: Combatant, node: e.Save
) -> Resolution[list[Lasting]]:
    cause = act.cause or act.answering
    if node.against_what == "trigger" and cause is not None:
        fresh = [x for x in who.effects if x.source is cause.actor and x.kept_turn == fight.turn]
        if cause.moment == "afflicts":
            (what,) = cause.details
            return [x for x in fresh if x.brings(what) or (x.savable and what == "save ends")][-1:]
        return [x for x in fresh if x.cast == fresh[-1].cast and conditions.is_harmful(x)]
    savable = [effect for effect in who.effects if _is_meant(fight, act, effect, node)]
    effects = {summary(effect): effect for effect in reversed(savable)}
    if node.against_what == "each" or len(effects) < 2:
        return savable if node.against_what == "each" else savable[:1]
    question, names = f"What does {who.name} save against?", list(reversed(effects))
    (name,) = yield Pick(who, "save", question, names, use=act.root)
    return [effects[name]]


def _is_meant(fight: Fight, act: Act, effect: Lasting, node: e.Save) -> bool:
    if node.against_what == "this":
        return effect.savable and act.lasting is not None and effect.cast == act.lasting.cast
    is_shakable = node.any_duration and effect in fight.effects and conditions.is_harmful(effect)
    if not (effect.savable or is_shakable):
        return False
    return not node.names or any(name in node.names for name in _names(effect))
