"""Running a tree of effects, and the nodes that only give it its shape."""

from functools import partial

from bloodied.model import effects as e
from bloodied.model.errors import Refused
from bloodied.model.node import walk
from bloodied.model.power import Power
from bloodied.model.words import CHOSEN_TYPE, DAMAGE_TYPES, FIRST_TARGET, TRIGGERING_TYPE
from bloodied.referee.answers import Use
from bloodied.referee.decisions import Pick, Resolution
from bloodied.referee.events import Used
from bloodied.referee.queries import budget, criteria, targeting
from bloodied.referee.rules import passages, rolls, triggers
from bloodied.referee.rules.effects import auras
from bloodied.referee.rules.effects import lasting as lastings
from bloodied.referee.rules.powers import costs
from bloodied.referee.rules.questions import settled, which_of
from bloodied.referee.rules.registry import RULES, runs
from bloodied.referee.state import codes
from bloodied.referee.state.combatant import Combatant, Lasting
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.plan import key
from bloodied.referee.state.scope import Act, Happening


def run(fight: Fight, act: Act, effects: e.Effects) -> Resolution[None]:
    for effect in effects:
        if act.lost:
            return
        resolution = (RULES.get(type(effect)) or RULES[key(effect)])(fight, act, effect)
        if resolution is not None:
            yield from resolution
        if fight.conditional:
            auras.review(fight)


def finish(fight: Fight, act: Act) -> Resolution[None]:
    """End what held only for a power, and offer the reactions that have waited for it."""
    if act.passages:
        yield from passages.ask_gm(fight, act)
    if fight.endings & codes.BY_USE:
        lastings.expire(fight, [x for x in fight.effects if x.ends == "use" and x.cast == act.cast])
    if act.reactions:
        found, act.reactions = act.reactions, []
        yield from triggers.window(fight, found)


def unprompted(
    fight: Fight,
    user: Combatant,
    power: Power,
    effects: e.Effects,
    target: Combatant | None,
    cause: Happening | None = None,
    lasting: Lasting | None = None,
) -> Resolution[None]:
    """Run effects that take no action: a trait's, an aftereffect, or the GM's."""
    act = unprompted_act(fight, user, power, target, cause, lasting)
    yield from run(fight, act, effects)
    yield from finish(fight, act)


def unprompted_act(
    fight: Fight,
    user: Combatant,
    power: Power,
    target: Combatant | None,
    cause: Happening | None = None,
    lasting: Lasting | None = None,
) -> Act:
    act = Act(user, power, Use(user.name, power.name), cause, lasting)
    act.unprompted = act.unstoppable = act.singled = True
    fight.casts += 1
    act.cast = fight.casts
    act.target = target or act.creature("trigger")
    act.targets = [act.target] if act.target else []
    if lasting is not None:
        act.area = lasting.area or lasting.power_area
    if "weapon" in power.keywords:
        act.weapon = next(iter(targeting.weapons_for(user, power)), None)
    return act


def for_each(
    fight: Fight, act: Act, creatures: list[Combatant], effects: e.Effects
) -> Resolution[None]:
    outer = act.target
    for act.target in creatures:
        yield from run(fight, act, effects)
    act.target = outer


def singly(
    fight: Fight, act: Act, creatures: list[Combatant], effects: e.Effects
) -> Resolution[None]:
    """Run effects on creatures that need not be the power's targets, each as "the target"."""
    outer = act.names, act.singled
    act.singled = True
    if act.target:
        act.bind(FIRST_TARGET, act.target)
    yield from for_each(fight, act, creatures, effects)
    act.names, act.singled = outer


def named_types(act: Act, types: tuple[str, ...]) -> Resolution[tuple[str, ...]]:
    """Damage types with a blank filled in. The user names one for the whole of a power."""
    if TRIGGERING_TYPE in types:
        types = tuple(kind for kind in types if kind != TRIGGERING_TYPE) + _triggering_types(act)
    if CHOSEN_TYPE in types and not act.chosen_type:
        question = f"Which type of damage is {act.power.name}'s?"
        (act.chosen_type,) = yield Pick(
            act.user, "branch", question, list(DAMAGE_TYPES), use=act.root
        )
    return tuple(act.chosen_type if kind == CHOSEN_TYPE else kind for kind in types)


def _triggering_types(act: Act) -> tuple[str, ...]:
    """Those of the damage that set a power off or, before any is dealt, of the attack's."""
    cause = act.cause or act.answering
    if cause is None:
        return (CHOSEN_TYPE,)
    words = set(cause.details)
    if cause.blow and cause.moment not in ("damages", "bloodies", "drops"):
        nodes = walk(cause.blow.power.effects)
        words = {kind for node in nodes if isinstance(node, e.Damage) for kind in node.types}
    return tuple(kind for kind in DAMAGE_TYPES if kind in words)


@runs(e.If)
def _if(fight: Fight, act: Act, node: e.If) -> Resolution[None]:
    holds = yield from settled(fight, act.user, partial(criteria.holds, fight, node.test, act))
    yield from run(fight, act, node.then if holds else node.otherwise)


@runs(e.ForTargets)
def _for_targets(fight: Fight, act: Act, node: e.ForTargets) -> Resolution[None]:
    return for_each(fight, act, list(dict.fromkeys(act.targets)), node.effects)


@runs(e.Each)
def _each(fight: Fight, act: Act, node: e.Each) -> Resolution[None]:
    matching = partial(criteria.matching, fight, node.creatures, act)
    fight.doubts.clear()
    creatures = matching()
    # One question, of whom it takes in, stands for all the doubts about positions.
    if fight.doubts and (node.creatures.only or all(fight.doubts.values())):
        creatures = yield from settled(fight, act.user, matching)
    most, how = node.creatures.count, node.creatures.pick
    if how == "random" and most:
        if fight.doubts:
            question = f"Whom could {act.power.name} affect?"
            creatures = yield from which_of(act, act.user, "target", question, creatures)
        creatures, most = targeting.drawn(fight, creatures, most), 0
        fight.doubts.clear()
    elif how == "nearest" and most and not fight.doubts:
        creatures = targeting.nearest(act.user, creatures, most)
        most = most if len(creatures) > most else 0
    if creatures and (fight.doubts or (most and len(creatures) > 1)):
        question = f"Whom does {act.power.name} affect?"
        names = [creature.name for creature in creatures]
        least = 0 if fight.doubts else 1
        if most and least:  # with no word on it, harm goes to an enemy and help to an ally
            hostile = act.plan.is_attack
            names.sort(key=lambda name: (fight[name].side == act.user.side) == hostile)
        chosen = yield Pick(
            act.user, "target", question, names, least, most or len(names), act.root
        )
        creatures = [fight[name] for name in chosen]
    yield from singly(fight, act, creatures, node.effects)


def consents(fight: Fight, act: Act, node: e.May) -> Resolution[bool]:
    """Ask whoever may do something, if it can pay; and if it says yes, have it pay."""
    who, name = act.creature(node.who), act.power.name
    if who is None or not (who.present or (who is act.user and act.unstoppable)):
        return False
    if node.action is None:
        question = f"Does {who.name} take what {name} allows?"
        pick = Pick(who, "may", question, ["yes", "no"], use=act.root)
        pick.power, pick.allowing = name, node
        return bool((yield pick) == ["yes"])
    try:
        budget.check_able(who, node.action)
        slot = budget.slot_for(fight, who, node.action)
    except Refused:
        return False
    pick = Pick(who, "offer", f"Does {who.name} use {name} ({node.action})?", ["no", "yes"])
    pick.power, pick.allowing, pick.use = name, node, act.root
    if (yield pick) != ["yes"]:
        return False
    costs.pay(fight, who, slot, name)
    fight.events.append(Used(who.name, name, None, node.action, slot, []))
    if node.action == "opportunity":
        act.manner += ("opportunity",)
    return True


@runs(e.May)
def _may(fight: Fight, act: Act, node: e.May) -> Resolution[None]:
    if (yield from consents(fight, act, node)):
        yield from run(fight, act, node.effects)


@runs(e.Choice)
def _choice(fight: Fight, act: Act, node: e.Choice) -> Resolution[None]:
    branches = dict(node.branches)
    question = f"Which effect of {act.power.name}?"
    who = act.creature(node.who) or act.user
    (chosen,) = yield Pick(who, "branch", question, list(branches), use=act.root)
    yield from run(fight, act, branches[chosen])


@runs(e.Table)
def _table(fight: Fight, act: Act, node: e.Table) -> Resolution[None]:
    """Each Hit or Miss line has its own roll. Elsewhere one roll stands for all the targets."""
    result = 0 if act.outcome else next((x for table, x in act.tables if table is node), 0)
    if not result:
        result = yield from rolls.total_of(fight, act, node.roll, act.user, f"for {act.plan.name}")
        act.tables += ((node, result),)
    yield from run(fight, act, next((row for most, row in node.rows if result <= most), ()))
