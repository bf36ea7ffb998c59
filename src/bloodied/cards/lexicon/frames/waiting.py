"""Whenever, how often, for how long, how much later, and with which action."""

from dataclasses import replace
from typing import Any

from bloodied.cards.lexicon.frames.circumstances import with_tests
from bloodied.cards.lexicon.nouns.durations import next_turn
from bloodied.cards.meaning import timing
from bloodied.cards.meaning.attaching import is_standing
from bloodied.cards.meaning.clauses import Rest
from bloodied.cards.meaning.facts import quality_of
from bloodied.cards.meaning.occasions import BY_AN_ATTACK, Occasion, occasion_of, whenever
from bloodied.cards.meaning.outline import GRANTED, HELD, REACTION, Act, Spot, Until
from bloodied.cards.meaning.parties import Party, any_one, filter_of
from bloodied.cards.meaning.roles import has, narrowed, only, roles_in, sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import HALVED, PENDING
from bloodied.cards.syntax.clauses import Steps
from bloodied.cards.syntax.phrases import Unclear, phrase, same_as
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.power import grant
from bloodied.model.words import SLOTS, Action, Role

FREE = ("free", "no action")

phrase("occasion", "{steps:event}")(lambda scene, steps: occasion_of(scene, steps))


@phrase(
    "occasion",
    "{steps:own event} [[,] (or|and) [again] (when|if|after) {others:event}]",
    doubt=1,
)
def _own_occasion(scene: Scene, steps: Steps, others: Steps = ()) -> Occasion | None:
    """With no subject, "when attacked" and "when hit" befall the user."""
    if steps[0].predicate.shape in ("command", "perfect"):
        return None
    return occasion_of(scene, steps + others, Party("user") if scene.label == "Trigger" else None)


@phrase("occasion", "{party} {fact:own fact} [,] and {steps:own event}", doubt=3)
def _of_such_a_one(scene: Scene, party: Party, fact: Steps, steps: Steps) -> Occasion | None:
    """ "An enemy is adjacent to you and shifts"."""
    such = narrowed(filter_of(scene, party), quality_of(scene, fact))
    is_a_state = fact[0].predicate.lemma == "be" and not has(such, c.HasHit)
    return occasion_of(scene, steps, party._replace(who=None, some=such)) if is_a_state else None


@phrase("occasion", ", on {its} turn , {steps:event}")
def _on_its_turn(scene: Scene, steps: Steps) -> Occasion:
    occasion = occasion_of(scene, steps)
    return with_tests(occasion, c.OwnTurn(sure(occasion.who)))


phrase("turning", "at the <edge:start|end> of [each of] {whose:possessor} turns")(
    lambda edge, whose: Occasion((c.Trigger(f"{edge}s turn", only(whose)),), whose)
)


@phrase("turning", "at the <edge:start|end> of {party:group} 's turn")
def _anothers_turn(scene: Scene, edge: str, party: Party) -> Occasion:
    some = any_one(scene, party)
    who: Any = "trigger" if some.side == "any" else f"triggering {some.side}"
    return Occasion((c.Trigger(f"{edge}s turn", some),), who)


@phrase("opener", "(when|after) {occasion} [,|:]", "{occasion:turning} [,]")
@phrase("opener", "the <once:first|next> time [that] {occasion} [during an encounter] [,]")
@phrase("event tail", "{occasion:turning}", "[,] the <once:first|next> time [that] {occasion}")
def _when(scene: Scene, rest: Rest, occasion: Occasion, once: str = "") -> None:
    if not (once or occasion.limit):
        occasion = occasion._replace(triggers=tuple(map(_once_a_move, occasion.triggers)))
    watch = whenever(scene, occasion._replace(limit=occasion.limit or "once") if once else occasion)
    rest()
    acts = [x.effect for x in scene.outline.under(watch)[1:] if x.waits]
    is_a_deed = any(x.moment in ("leaves", "enters", "shoots") for x in occasion.triggers)
    if is_a_deed and occasion.who == "user" and has(tuple(acts), s.Forbid, s.Condition):
        raise Unclear  # "does not provoke when it moves" says which deeds are free


def _once_a_move(trigger: c.Trigger) -> c.Trigger:
    """ "Whenever the target moves" is once for each move, and not for each square."""
    is_its_own = trigger.actor is not None and trigger.actor.only == "target"
    is_anywhere = not has(trigger, c.Within, c.Inside, c.Heads)
    is_a_move = trigger.moment == "leaves" and trigger.details and is_its_own and is_anywhere
    return replace(trigger, moment="ends move") if is_a_move else trigger


@phrase("opener", "if {occasion} [,] [then]", doubt=1)
@phrase("event tail", "if {occasion}", doubt=1)
def _if_ever(scene: Scene, rest: Rest, occasion: Occasion) -> None:
    """ "If it moves before the end of its next turn" is only the first time."""
    _when(scene, rest, occasion, "first" if occasion.until else "")


@phrase("event tail", "(when|after) {event}", "(when|after) {event:own event}")
def _when_it(scene: Scene, rest: Rest, event: Steps) -> None:
    _when(scene, rest, occasion_of(scene, event))


same_as("per", "(once (per|a|each)|1 /) <word:turn|round>")


@phrase("opener", "{per} [,]")
@phrase(
    "clause tail", "[,] [but only|but no more than|at most] {per}", r"\( [only|at most] {per} \)"
)
def so_often(scene: Scene, rest: Rest, per: s.Limit) -> None:
    outline, watch = scene.outline, scene.watch_at(scene.spot)
    home = outline.home(scene.spot)
    acts = [x for x in scene.made_by(rest) if x.waits and outline.home(x.spot) == home]
    for act in acts if acts and not watch else [outline[sure(watch).number]]:
        outline.edit(act, states=tuple(limited(x, per) for x in getattr(act.effect, "states", ())))


def limited(state: s.State, per: s.Limit) -> s.State:
    if isinstance(state, s.React) or (isinstance(state, s.Modifier) and not state.guards):
        return replace(state, limit=state.limit or per)
    if not (isinstance(state, s.Grants) and per in ("turn", "round")):
        raise Unclear
    return s.Grants(replace(state.power, usage=replace(state.power.usage, per=per)))


@phrase("duration tail", "[,] {until}", unread="until")
def _until(scene: Scene, rest: Rest, until: Any) -> None:
    its = scene.talk.its
    rest()
    scene.talk.its = its
    acts = [act for act in scene.outline if act.sentence == scene.sentence]
    timing.time_last(scene, scene.mean(until), acts)


@phrase("opener", "{until} [,]", unread="until")
def _from_now_until(scene: Scene, rest: Rest, until: Any) -> None:
    """Under it, an "if" is asked all along, and not just once."""
    outline, talk, home = scene.outline, scene.talk, scene.outline.home(scene.spot)
    it, scene.standing = talk.it, True
    acts = [x for x in scene.made_by(rest) if outline.home(x.spot) == home]
    talk.its = it if talk.subject == "user" and scene.names.second_person else talk.subject
    limit: Until = scene.mean(until)
    if limit.duration == s.STANCE:
        return
    for act in (x for x in acts if isinstance(x.effect, e.If)):
        leaves = tuple(x.effect for x in outline.leaves(act))
        is_a_rider = home.slot in ("hit", "miss") and has(leaves, s.Condition, s.Ongoing)
        outline.change(act, throughout=act.throughout or not is_a_rider)
    zones = [x for x in acts if e.creates(x.effect, "area")]
    for act in (x for x in acts if zones and x.spot == zones[0].spot and x is not zones[0]):
        outline.move(act, Spot(zones[0].number, HELD))
    for each in (x for x in acts if not zones and isinstance(x.effect, e.Each) and x.throughout):
        if is_standing(scene, each) and not limit.duration.save:
            acts.append(timing.radiated_by(scene, "user", each))  # "any enemy adjacent to you"
    waiting = [x for x in acts if x.waits and outline.home(outline[x.number].spot) == home]
    timing.time_all(scene, limit, zones or waiting)


@phrase("later", "(at the <edge:start|end> of|on|during) {whose:possessor} next turn")
def _later(scene: Scene, rest: Rest, whose: Role, edge: str = "") -> None:
    """What happens later is the aftereffect of a token that lasts until then."""
    if scene.standing:
        raise Unclear
    token = scene.enter(
        e.Impose("user", (PENDING,), next_turn(whose, edge or "start")), "aftereffect"
    )
    acts = scene.made_by(rest)
    effects = tuple(act.effect for act in acts)
    others = roles_in(effects) - {"user", "candidate"}
    if not acts or len(others) > 1 or (not edge and has(effects, s.React, s.Grants)):
        raise Unclear
    scene.outline.edit(token, who=next(iter(others), "user"))
    if waiting := [x for x in acts if x.waits and not edge]:
        timing.time_all(scene, Until(s.Duration("end of this turn")), waiting)


same_as("opener", "{later} [,]")
same_as("tail", "{later}", doubt=1)


@phrase("opener", "as a {action} [,]")
@phrase("clause tail", "(as|with) a {action}")
def as_an_action(scene: Scene, rest: Rest, action: Action) -> None:
    outline, talk, spot, standing = scene.outline, scene.talk, scene.spot, scene.standing
    is_watching = scene.watch_at(spot) is not None
    if (
        action == scene.power.action
        and not (standing or is_watching)
        and talk.its in (None, "user")
    ):
        rest()  # the card's own action, said again
        return
    who, holder = talk.its, scene.enter(e.May("user", (), action), "effects")
    scene.standing = False
    acts = scene.made_by(rest)
    who, inner = who or talk.subject or "user", outline.children(holder)
    if len(inner) == 1 and (
        outline.at(Spot(inner[0].number, REACTION)) or who == inner[0].variable
    ):
        _swap(scene, holder, inner[0])  # "as a reaction, when ..." is "when ..., as a reaction"
        is_watching |= who != inner[0].variable
    effects = tuple(act.effect for act in acts)
    if action in SLOTS or (
        action in FREE and not is_watching and (standing or has(effects, e.Dispel))
    ):
        for child in outline.children(holder):
            outline.move(child, Spot(holder.number, GRANTED))
        outline.change(holder, effect=e.Impose(who, (grant(action, ()),)), waits=True)
    elif action in FREE or (who != "user" and not is_watching and _are_uses(effects)):
        for act in (x for x in acts if isinstance(x.effect, e.UsePower)):
            outline.edit(act, action=action)
        outline.dissolve(outline[holder.number])
    else:
        outline.edit(holder, who=who)
        if standing and not is_watching and HALVED in effects:  # it can answer nothing else
            hurt = c.Trigger("damages", None, only(who), (BY_AN_ATTACK,))
            with scene.for_now(spot):
                outline.move(holder, Spot(whenever(scene, Occasion((hurt,), who)).number, REACTION))


def _are_uses(effects: tuple[object, ...]) -> bool:
    """Whether all that is done is to use one power, whose offer can then take the action."""
    deeds = [x for x in effects if not isinstance(x, e.May | e.Each)]
    return len(deeds) == 1 and isinstance(deeds[0], e.UsePower) and deeds[0].times == 1


def _swap(scene: Scene, outer: Act, inner: Act) -> None:
    """Change the places of an act and the only one that it holds."""
    outline = scene.outline
    children = outline.children(inner)
    outline.move(inner, outer.spot)
    outline.move(outer, Spot(inner.number, sure(next(iter(children), None)).spot.slot))
    for child in children:
        outline.move(child, Spot(outer.number, "effects"))
