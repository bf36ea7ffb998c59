"""Running a tree of effects, and the nodes that only give it its shape."""

from functools import partial

from bloodied.model import effects as e
from bloodied.model.power import Power
from bloodied.referee import criteria, triggers
from bloodied.referee.answers import Use
from bloodied.referee.combatant import Combatant, Lasting
from bloodied.referee.decisions import Passage, Pick, Resolution
from bloodied.referee.events import LeftToGM
from bloodied.referee.fight import Fight
from bloodied.referee.mapless import settled
from bloodied.referee.registry import RULES, key, runs
from bloodied.referee.scope import Act, Happening


def run(fight: Fight, act: Act, effects: e.Effects) -> Resolution[None]:
    for effect in effects:
        if act.lost:
            return
        resolution = RULES[key(effect)](fight, act, effect)
        if resolution is not None:
            yield from resolution


def finish(fight: Fight, act: Act) -> Resolution[None]:
    """Offer the reactions that have waited for a power to be over."""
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
    act = Act(user, power, Use(user.name, power.name), cause, lasting)
    act.unstoppable = True
    act.target = target or act.creature("trigger")
    act.targets = [act.target] if act.target else []
    yield from run(fight, act, effects)
    yield from finish(fight, act)


def for_each(
    fight: Fight, act: Act, creatures: list[Combatant], effects: e.Effects
) -> Resolution[None]:
    outer = act.target
    for act.target in creatures:
        yield from run(fight, act, effects)
    act.target = outer


def put_to_gm(fight: Fight, who: Combatant, power: str, text: str) -> Resolution[None]:
    fight.events.append(LeftToGM(who.name, power, text))
    yield Passage(who, power, text)


@runs(e.Manual)
def _manual(fight: Fight, act: Act, node: e.Manual) -> Resolution[None]:
    return put_to_gm(fight, act.user, act.power.name, node.text)


@runs(e.If)
def _if(fight: Fight, act: Act, node: e.If) -> Resolution[None]:
    holds = yield from settled(fight, act.user, partial(criteria.holds, fight, node.test, act))
    yield from run(fight, act, node.then if holds else node.otherwise)


@runs(e.ForTargets)
def _for_targets(fight: Fight, act: Act, node: e.ForTargets) -> Resolution[None]:
    return for_each(fight, act, list(dict.fromkeys(act.targets)), node.effects)


@runs(e.Each)
def _each(fight: Fight, act: Act, node: e.Each) -> Resolution[None]:
    creatures = criteria.matching(fight, node.creatures, act)
    most = node.creatures.count
    if creatures and (fight.layout is None or (most and len(creatures) > 1)):
        question = f"Whom does {act.power.name} affect?"
        names = [creature.name for creature in creatures]
        least = 1 if fight.layout else 0
        chosen = yield Pick(
            act.user, "target", question, names, least, most or len(names), act.root
        )
        creatures = [fight[name] for name in chosen]
    yield from for_each(fight, act, creatures, node.effects)


@runs(e.May)
def _may(fight: Fight, act: Act, node: e.May) -> Resolution[None]:
    who = act.creature(node.who)
    if who is not None and who.present:
        question = f"Does {who.name} take what {act.power.name} allows?"
        if (yield Pick(who, "may", question, ["yes", "no"], use=act.root)) == ["yes"]:
            yield from run(fight, act, node.effects)


@runs(e.Choice)
def _choice(fight: Fight, act: Act, node: e.Choice) -> Resolution[None]:
    branches = dict(node.branches)
    question = f"Which effect of {act.power.name}?"
    (chosen,) = yield Pick(act.user, "branch", question, list(branches), use=act.root)
    yield from run(fight, act, branches[chosen])
