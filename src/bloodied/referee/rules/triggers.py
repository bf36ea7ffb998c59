"""Trigger windows: the one place that knows who is offered what, and in which order.

A window opens before a moment for interrupts, and after it for reactions. Reactions to any part of
a power are found as it happens but wait in `Act.reactions` until the whole power is over; those to
a step follow that step. In a window, effects that need no action come first. Then each creature,
in initiative order, is offered all that it can use, until it passes. Every offer is checked anew
when it is made, since an earlier answer may have spoilt it.
"""

from functools import partial
from typing import Final

from bloodied.model.effects import May
from bloodied.model.states import React
from bloodied.referee.decisions import Resolution
from bloodied.referee.queries import legality, listeners
from bloodied.referee.rules.effects import lasting as lastings
from bloodied.referee.rules.powers import tree, using
from bloodied.referee.rules.questions import settled
from bloodied.referee.rules.scenery import objects
from bloodied.referee.state.combatant import Combatant, Lasting
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.listener import Found, Listener
from bloodied.referee.state.scope import Act, Happening, Scope

NESTING_LIMIT: Final = 24


def interrupts(fight: Fight, happening: Happening) -> Resolution[bool]:
    """Open the window before a moment; True if anyone awaited it, and so it needs checking."""
    found = listeners.awaiting(fight, fight.before, happening)
    if found:
        yield from interrupt(fight, happening, found)
    return bool(found)


def interrupt(fight: Fight, happening: Happening, found: Found) -> Resolution[None]:
    """The same window, for those who have been found to await the moment."""
    happening.pending = True
    yield from window(fight, found, early=True)
    happening.pending = False


def reactions(fight: Fight, happening: Happening, act: Act | None = None) -> Resolution[None]:
    """Open the window after a moment or, if it is part of a power, after that."""
    found = listeners.awaiting(fight, fight.after, happening)
    if act is not None:
        act.reactions += found
    elif found:
        yield from window(fight, found)


def around(fight: Fight, happening: Happening) -> Resolution[None]:
    """Both windows, for a moment that takes no time."""
    if happening.moment in fight.before:
        yield from interrupts(fight, happening)
    if happening.moment in fight.after:
        yield from reactions(fight, happening)


def window(fight: Fight, found: Found, early: bool = False) -> Resolution[None]:
    fight.depth += 1
    for listener, happening in found:
        if listener.watch:
            yield from _follow(fight, listener, happening)
    waiting = [pair for pair in found if not pair[0].watch]
    for owner in [x for x in fight.order if waiting and any(y[0].owner is x for y in waiting)]:
        own = [pair for pair in waiting if pair[0].owner is owner]
        while own:
            chances = [
                legality.Chance(listener.power, happening, readied=listener.readied)
                for listener, happening in own
                if listener.power and (not early or _still_due(fight, listener, happening))
            ]
            offer = legality.Offer(fight, owner, chances)
            if not offer.chances or too_deep(fight, own[0][0]):
                break
            taken = yield offer
            if isinstance(taken, Act):
                own = [p for p in own if not (p[0].power is taken.power and p[1] is taken.cause)]
                assert taken.cause
                fight.answering.append((taken.cause, early))
                yield from using.carry_out(fight, taken)
                fight.answering.pop()
            else:
                own = [pair for pair in own if not any(pair[0].power is way for way in taken)]
    fight.depth -= 1


def too_deep(fight: Fight, listener: Listener | Act) -> bool:
    """Once the limit is met, nothing more is triggered in this action, however shallow."""
    if fight.depth > NESTING_LIMIT and not fight.runaway:
        fight.runaway = True
        who = listener.user if isinstance(listener, Act) else listener.owner
        fight.note(who, "nesting limit", str(NESTING_LIMIT))
    return fight.runaway


def _still_due(fight: Fight, listener: Listener, happening: Happening) -> bool:
    if happening.stand_in or happening.rerolled or happening.averted:
        return False
    possible = happening.possible
    return (possible is None or possible()) and listeners.matches(fight, listener, happening)


def _limited(lasting: Lasting, happening: Happening) -> Combatant:
    """Who has a once-a-turn effect only so often: its bearer, or each one in a zone or an aura."""
    if lasting.bearer is not None and lasting.aura() is None:
        return lasting.bearer
    return Scope(lasting.source, None, happening).creature("trigger") or lasting.source


def _still_watches(fight: Fight, lasting: Lasting, watch: React, happening: Happening) -> bool:
    owner = lasting.source
    if lasting.ends == "never":
        if not (owner.in_force or happening.subject is owner):  # it answers its own fall
            return False
    elif lasting not in fight.effects:
        return False
    if not any(state is watch for state in lasting.states):
        return False
    return not lasting.is_used(watch, _limited(lasting, happening), fight.turn)


def _follow(fight: Fight, listener: Listener, happening: Happening) -> Resolution[None]:
    watch, lasting, owner = listener.watch, listener.lasting, listener.owner
    assert watch
    assert listener.power
    if lasting is not None and not _still_watches(fight, lasting, watch, happening):
        return
    if fight.doubts or happening.doubtful:
        due = partial(listeners.matches, fight, listener, happening)
        if not (yield from settled(fight, owner, due)):
            return
    if too_deep(fight, listener):
        return
    target = lasting.target if lasting else None
    act = tree.unprompted_act(fight, owner, listener.power, target, happening, lasting)
    effects = watch.effects
    if fight.unfound and not listener.power.action:
        objects.reveal(fight, owner)
    if len(effects) == 1 and isinstance(effects[0], May):  # passing it up does not use it up
        if not (yield from tree.consents(fight, act, effects[0])):
            return
        effects = effects[0].effects
    if lasting and watch.limit == "once":
        lastings.drop_state(fight, lasting, watch)
    elif lasting and watch.limit:
        lasting.mark_used(watch, _limited(lasting, happening), fight.turn)
    yield from tree.run(fight, act, effects)
    yield from tree.finish(fight, act)
