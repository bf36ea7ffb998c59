"""Attacks as the subject of a clause: "your next attack deals 5 extra damage and pushes 1".

Whatever an attacker can be said to do, its attacks can. A change to a number is confined to those
attacks, and anything else happens whenever one of them hits.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from bloodied.cards.meaning import timing
from bloodied.cards.meaning.occasions import Occasion, whenever
from bloodied.cards.meaning.outline import Act, Until
from bloodied.cards.meaning.parties import Blows, Party, any_one, for_each, role_of
from bloodied.cards.meaning.roles import all_of, has, only, sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import CRITICAL, CRITS, FOR_THE_TRIGGER, FOR_THIS_USE, incoming
from bloodied.cards.syntax.phrases import Unclear
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.words import Role

Say = Callable[[Role], None]
_OF_THE_ROLL = ("attack", "combat advantage", "edge")


def said_of_blows(scene: Scene, blows: Blows, say: Say) -> None:
    if blows.how_many != 1 and not blows.the:
        raise Unclear
    with scene.for_now():
        for asked in scene.outline.around(scene.spot)[:1]:
            if asked.effect == e.May("user", ()) and not blows.the:  # attacks choose nothing
                scene.spot = asked.spot
        scene.talk.blows = blows
        if blows.the:
            _of_that_attack(scene, blows, say)
            return
        saved = scene.copy()
        with suppress(Unclear):
            _as_changes(scene, blows, say)
            return
        scene.restore(saved)
        _on_each_hit(scene, blows, say)


def _of_that_attack(scene: Scene, blows: Blows, say: Say) -> None:
    count = scene.outline.count
    say(role_of(scene, sure(blows.by)))
    for act in scene.outline.since(count):
        if act.waits and _changes_in(act):
            until = FOR_THE_TRIGGER if blows.the == "triggering" else FOR_THIS_USE
            timing.time_act(scene, act, Until(until))


def _changes_in(act: Act) -> tuple[s.State, ...]:
    states = act.effect.states if isinstance(act.effect, e.Impose) else ()
    return states if all(isinstance(x, s.Modifier | s.Forbid) for x in states) else ()


def _changes(scene: Scene, who: Role, say: Say) -> list[Act]:
    """The acts that it says, if each only changes that creature's attacks."""
    count = scene.outline.count
    with scene.for_now():
        scene.standing, scene.talk.target, scene.talk.its = True, "opponent", who
        say(who)
    acts = [x for x in scene.outline.since(count) if not isinstance(x.effect, e.If)]
    if not acts or not all(_changes_in(x) and getattr(x.effect, "who", "") == who for x in acts):
        raise Unclear
    return acts


def _as_changes(scene: Scene, blows: Blows, say: Say) -> None:
    by, on = blows.by, blows.on
    if (
        on == Party("user")
        and by is None
        and has(blows.tests, c.AttackIs)
        and CRITICAL in blows.tests
    ):
        raise Unclear  # no roll is known to be critical before it is made
    if on and on.some is None and (by is None or (blows.once and by.some)):
        _by_anyone(scene, blows, role_of(scene, on), say)
        return
    against = c.Matches("opponent", any_one(scene, on, by and by.who)) if on else None

    def confine(who: Role) -> None:
        for act in _changes(scene, who, say):
            changes = _changes_in(act)
            if blows.landed and blows.once and changes == (s.ceiling("critical on", 1),):
                hit = c.Trigger("hits", only(who), on and any_one(scene, on), blows.tests)
                states: tuple[s.State, ...] = (s.React((hit,), (CRITS,), "once", "before"),)
            else:
                states = tuple(_confined(x, blows, against) for x in _apart(changes, blows.once))
            _time(scene, scene.outline.edit(act, states=states), blows)

    for_each(scene, by or Party("user"), confine)


def _apart(changes: tuple[s.State, ...], once: bool) -> Iterator[s.State]:
    """The attack roll must not use up the damage's bonus."""
    for x in changes:
        if once and isinstance(x, s.Modifier) and "damage" in x.applies_to:
            yield from (replace(x, applies_to=(name,)) for name in x.applies_to)
        else:
            yield x


def _confined(state: s.State, blows: Blows, against: c.Test | None) -> s.State:
    if isinstance(state, s.Modifier):
        if blows.landed and blows.once and "attack" in state.rolls:
            raise Unclear
        when = all_of(*blows.tests, against, state.when)
        return replace(state, when=when, limit="once" if blows.once else state.limit)
    of_shots = all(isinstance(x, c.AttackIs) and "ranged" in x.qualities for x in blows.tests)
    if blows.once or against or not of_shots:
        raise Unclear  # only ranged and area attacks provoke, so it must be said of all of them
    return state


def _by_anyone(scene: Scene, blows: Blows, victim: Role, say: Say) -> None:
    """ "Attacks against the target" change with the target, whoever makes them."""
    by = blows.by and any_one(scene, blows.by)
    for act in _changes(scene, "attacker", say):
        changes = [x for x in _changes_in(act) if isinstance(x, s.Modifier)]
        if len(changes) < len(_changes_in(act)):
            raise Unclear
        states: tuple[s.State, ...]
        if all(x.applies_to[0] in _OF_THE_ROLL and len(x.applies_to) == 1 for x in changes):
            whose = c.Matches("opponent", by) if by else None
            states = tuple(_confined(incoming(x), blows, whose) for x in changes)
        elif blows.once:
            moment = "hits" if all("attack" not in x.rolls for x in changes) else "attacks"
            then = (e.Impose("attacker", tuple(changes), FOR_THE_TRIGGER),)
            blow = c.Trigger(moment, by, only(victim), blows.tests)
            states = (s.React((blow,), then, "once", "before"),)
        else:
            confined = (_confined(x, blows, c.Matches("opponent", only(victim))) for x in changes)
            states = (s.Radiate(by or c.Creatures(or_user=True), tuple(confined)),)
        _time(scene, scene.outline.edit(act, who=victim, states=states), blows)


def _time(scene: Scene, act: Act, blows: Blows) -> None:
    if blows.until and act.waits:
        timing.time_act(scene, act, blows.until)


def _on_each_hit(scene: Scene, blows: Blows, say: Say) -> None:
    if blows.by is None and blows.on is None and not scene.standing:
        raise Unclear
    if blows.once and not blows.landed:
        raise Unclear  # a miss would use it up
    by = any_one(scene, blows.by) if blows.by else None if blows.on else only("user")
    hit = c.Trigger("hits", by, blows.on and any_one(scene, blows.on), blows.tests)
    who: Role = by.only if by and by.only else "attacker"
    whenever(scene, Occasion((hit,), who, "once" if blows.once else "", blows.until))
    scene.talk.target = scene.talk.other = (hit.subject and hit.subject.only) or sure(
        scene.talk.victim
    )
    scene.talk.blows = None
    say(who)
