"""Readying an action, and the place in the order that taking it gives."""

from bloodied.model import effects as e
from bloodied.model.errors import Refused
from bloodied.model.power import Power
from bloodied.model.words import SLOTS, did_you_mean
from bloodied.referee.decisions import Resolution
from bloodied.referee.queries import bans, budget
from bloodied.referee.rules import indexing, passages
from bloodied.referee.rules.powers import using
from bloodied.referee.rules.registry import runs
from bloodied.referee.state import codes
from bloodied.referee.state.combatant import Combatant, Readied
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.plan import plan_of
from bloodied.referee.state.scope import Act


def move_before(fight: Fight, who: Combatant, other: Combatant) -> None:
    if who is not other:
        fight.order.remove(who)
        fight.order.insert(fight.order.index(other), who)
        who.initiative = other.initiative
    indexing.index(fight)


def _readiable(fight: Fight, act: Act, node: e.Deed) -> list[Power]:
    user, use = act.user, act.use
    bans.check(fight, user, codes.WAITS)
    ways = [w for w in user.repertoire.ways if w.action in SLOTS]
    ways = [way for way in ways if not way.triggers and way is not act.power]
    named = user.repertoire.named(use.subject or "")
    fitting = [way for way in ways if any(way is other for other in named)]
    if not fitting:
        hint = did_you_mean(use.subject or "", [way.name for way in ways])
        raise Refused("ready", f"{act.power.name} needs a standard, move or minor action.{hint}")
    if not use.trigger:
        raise Refused("ready", f"{act.power.name} needs a trigger to wait for.")
    budget.check_uses(fight, user, fitting[0])
    return fitting


@runs("ready", _readiable)
def _ready(fight: Fight, act: Act, node: e.Deed) -> Resolution[None]:
    use, ways = act.use, _readiable(fight, act, node)
    if all(plan_of(way).provokes for way in ways):
        yield from using.provoke(fight, act, ways[0])
        if act.lost:
            return
    act.user.readied = Readied(ways, use.trigger, use.compiled_trigger)
    indexing.index(fight)
    fight.note(act.user, "readied", f"{ways[0].name}: {use.trigger}")
    if not use.compiled_trigger:
        yield from passages.put_to_gm(fight, act.user, act.power.name, use.trigger)


def spring_readied(fight: Fight, act: Act) -> None:
    """A readied action moves its user to just before whoever set it off, if that takes turns."""
    act.user.readied = None
    actor = act.cause.actor if act.cause else None
    trigger = fight.active
    if actor and actor.thing is None and actor.payer is not act.user.payer:
        trigger = actor
    move_before(fight, act.user.payer, trigger.payer)
