"""A sentence's structure: steps one after another, and frames that govern all that follows them."""

from dataclasses import dataclass, replace
from typing import Any, Literal, cast

from bloodied.cards.grammar.drafts import (
    IT,
    ITS,
    SUBJECT,
    Claim,
    Occasion,
    Party,
    Predicate,
    Revise,
    Setting,
    Until,
    has,
    recast,
    roles_in,
)
from bloodied.cards.grammar.matcher import (
    Matcher,
    Readings,
    list_of,
    means,
    phrase,
    same_as,
    scanner,
)
from bloodied.cards.grammar.occasions import Triggers, said_of
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model.node import Node
from bloodied.model.states import Duration
from bloodied.model.words import Role

FrameKind = Literal[
    "if",  # of a Claim
    "while",
    "when",  # of an Occasion
    "once",
    "until",  # of an Until
    "action",  # of an Action
    "per",  # of "turn" or "round"
    "attack",  # of an Attack, whose Hit the rest is
    "charge",
    "before",
    "hit",
    "miss",
    "success",
    "otherwise",
    "instead",
    "midway",
    "trampling",
    "after each",
    "choose",  # of a Party, whom a later "it" stands for
    "either",
    "not damage",
    "so",
    "with",  # of the effects that amend the step
    "later",  # of the Duration after which the rest happens
    "plain",
]


@dataclass(frozen=True, slots=True)
class Frame(Node):
    kind: FrameKind
    of: object = None
    unlikely: bool = False  # this reading gives way to any other


@dataclass(frozen=True, slots=True)
class Step(Node):
    """A clause, or a predicate that borrows its subject."""

    subject: Party | None
    predicate: Predicate
    inflected: bool = False
    until: Until | None = None
    frames: tuple[Frame, ...] = ()  # printed after it, and governing it alone; outermost last
    impersonal: bool = False
    modal: bool = False  # after "can", a bare verb goes on with it and is no command


Body = tuple[Frame | Step, ...]


@scanner("inflection")
def _inflection(matcher: Matcher, place: int) -> Readings:
    """Whether the next word is a verb that cannot be a command. No word is taken."""
    word = matcher.words[place]
    modal = word in ("can", "cannot", "must", "be")
    return [(modal or matcher.tokens[place].inflected, place)] if word else []


@phrase("verb phrase", "{inflection} {predicate}")
def _verb_phrase(inflected: bool, predicate: Predicate) -> Step:
    return Step(None, predicate, inflected)


def optional(effects: e.Effects, who: Role = SUBJECT) -> e.Effects:
    """Effects that someone may decline. Movement, choices and others' attacks are so already."""
    if effects and isinstance(move := effects[-1], e.Move) and not has(effects, e.UsePower):
        return (*effects[:-1], replace(move, optional=True))
    free = (e.Force, e.MoveConjuration, e.Choice)
    return effects if all(isinstance(x, free) for x in effects) else (e.May(who, effects),)


@phrase("verb phrase", "can [then|each|choose to] {predicate}")
def _can(predicate: Predicate) -> Step | None:
    lasting = all(isinstance(x, e.Impose) and x.who == SUBJECT for x in predicate.effects)
    if predicate.voice == "bare":
        return None
    if all(isinstance(x, Revise) for x in predicate.effects):  # "can pass through enemies"
        return Step(None, predicate, inflected=True)
    if lasting and predicate.voice == "act":  # "can score a critical hit on a 19" asks nothing
        return Step(None, predicate, inflected=True)
    return Step(None, replace(predicate, effects=optional(predicate.effects)), True, modal=True)


@phrase("verb phrase", "[be] either {predicate} or {predicate}")
def _either(one: Predicate, other: Predicate) -> Step:
    """The branches are named when their meaning is known."""
    choice = e.Choice((("", one.effects), ("", other.effects)))
    return Step(None, Predicate((choice,), "fate" if one.voice == "bare" else one.voice), True)


@phrase("verb phrase", "be {predicate} or {predicate}")
def _is_either(one: Predicate, other: Predicate) -> Step | None:
    both_bare = all(x.voice == "bare" and has(x, e.Impose, e.Force) for x in (one, other))
    both_bare &= SUBJECT in roles_in(one)
    return _either(one, other) if both_bare else None


@phrase("verb phrase", "be instead {predicate}")
def _is_instead(predicate: Predicate) -> Step | None:
    step = Step(None, replace(predicate, voice="fate"), True, frames=(Frame("instead"),))
    return step if predicate.voice == "bare" else None


@phrase(
    "verb phrase",
    "can [either] {predicate} [,] or {predicate}",
    "choose [either] to {predicate} or [to] {predicate}",
)
def _can_either(one: Predicate, other: Predicate) -> Step | None:
    if "bare" in (one.voice, other.voice):
        return None
    choice = e.Choice((("", one.effects), ("", other.effects)), SUBJECT)
    return Step(None, Predicate((choice,), "act"), inflected=True)


@phrase("verb phrase", "must [then] [(use|take) a free action to] {predicate}")
def _must(predicate: Predicate) -> Step | None:
    obliged = all(isinstance(x, e.UsePower | e.Reroll | e.Move) for x in predicate.effects)
    return Step(None, predicate, inflected=True) if obliged and predicate.effects else None


@phrase("verb phrase", "[can] (take|use|spend) a {action} to {predicate}")
def _spends_action(action: str, predicate: Predicate) -> Step | None:
    step = Step(None, replace(predicate, effects=optional(predicate.effects)), inflected=True)
    return None if predicate.voice == "bare" else replace(step, frames=(Frame("action", action),))


same_as("clause", "{verb phrase}")


@phrase("clause", "{party} [then] [<instead>] {verb phrase}")
def _clause(subject: Party, instead: str | None, step: Step) -> Step | None:
    if instead:
        step = replace(step, frames=(Frame("instead"), *step.frames))
    bare_name = step.predicate.voice == "bare" and (subject.who != "target" or _is_damage(step))
    return None if bare_name else replace(step, subject=subject)


def _is_damage(step: Step) -> bool:
    return any(not isinstance(effect, e.Impose | e.Force) for effect in step.predicate.effects)


@phrase("clause", "{statement}")
def _statement(effects: e.Effects) -> Step:
    return Step(None, Predicate(effects), impersonal=True)


# Frames that follow a step

phrase("tail", "[,] if {test}")(lambda claim: (Frame("if", claim),))
phrase("tail", "[,] unless {test}")(lambda x: (Frame("if", replace(x, test=c.Not(x.test))),))
phrase("tail", "(while|when) {test}")(lambda claim: (Frame("while", claim),))
phrase("tail", "when {occasions}")(lambda occasion: (Frame("when", occasion, unlikely=True),))
phrase("tail", "if {occasions}")(lambda occasion: (Frame("when", occasion, unlikely=True),))
phrase("tail", "{turning}")(lambda occasion: (Frame("when", occasion),))
phrase("tail", "(as|with) a {action}")(lambda action: (Frame("action", action),))
phrase("tail", "{per}")(lambda per: (Frame("per", per),))
means("tail", "{instead}", (Frame("instead"),))
means("tail", "instead of (doing|dealing|inflicting) damage", (Frame("not damage"),))
means("tail", "\\( this do not require a hit \\)", (Frame("plain"),))
means("tail", "on a hit", (Frame("hit"),))
means("tail", "on a miss", (Frame("miss"),))
means("tail", "{before}", (Frame("before"),))
means("tail", "{either side}", (Frame("either"),))
means("either side", "before or after (the|this|your|its|making (the|your)) attack", True)
phrase("tail", "{attack manner}")(lambda effects: (Frame("with", effects),))
phrase("tail", "{later}")(lambda frames: (replace(frames[0], unlikely=True),))
phrase("tail", "{at level}")(lambda frames: frames)
phrase("tail", "{proviso}")(lambda frames: frames[::-1])
phrase("at level", "at (level {number}|{number} level)")(
    lambda one, other: (Frame("if", Claim(c.AtLevel(one or other or 1))),)
)
phrase("later", "on {clock} next turn")(
    lambda whose: (Frame("later", Duration("start of next turn", whose)),)
)
phrase("later", "at the <start|end> of {clock} next turn")(
    lambda edge, whose: (Frame("later", Duration(cast(Any, f"{edge} of next turn"), whose)),)
)
means("tail", "after each attack", (Frame("after each"),))
means("tail", "{after}|whether or not (you|it) hit", (Frame("plain"),))
means("tail", "{midway}", (Frame("midway", False),))
means(
    "tail",
    "{midway} without provoking {provoking} from the target",
    (Frame("midway", True),),
)
means("before", "before (the|this|your|its|making (the|your)) attack", True)
means("after", "after ((the|this|your|its) attack|all attack be resolved)", True)
means(
    "midway",
    "at (any|one) point (during|in) (the|that|this|its|your) (move|movement|shift|flight)",
    True,
)
same_as("per", "once (per|a|each) <turn|round>")
phrase("tails", "{tail} [{tails}]")(lambda first, rest: first + (rest or ()))


@phrase("turning", "at the <start|end> of [each of] {clock} (turn|turns)")
def _turning(edge: str, whose: Role) -> Occasion:
    party = Party(SUBJECT if whose == ITS else whose)
    moment: c.Moment = "starts turn" if edge == "start" else "ends turn"
    return Occasion((c.Trigger(moment, party.filter),), party)


means("instead", "instead [of [being] {conditions}]", True)


@phrase("step", "{clause} [{instead}] [{until}] [{tails}]")
def _step(
    step: Step, instead: bool | None, until: Until | None, frames: tuple[Frame, ...] | None
) -> Step | None:
    if instead and not until:
        return None  # a tail reads that
    frames = step.frames + (Frame("instead"),) * bool(instead) + (frames or ())
    return replace(step, until=until, frames=tuple(sorted(frames, key=_is_not_instead)))


@phrase("step", "{clause} {tail} {until}")
def _step_timed_last(step: Step, frames: tuple[Frame, ...], until: Until) -> Step | None:
    """ "Takes 5 damage whenever it attacks (save ends)"."""
    waits = all(frame.kind == "when" for frame in frames)
    return _step(step, None, until, frames) if waits else None


def _is_not_instead(frame: Frame) -> bool:
    return frame.kind != "instead"


# Frames that open a sentence or a part of one

phrase("opener", "if {test} [,] [then]")(lambda claim: (Frame("if", claim),))
phrase("opener", "unless {test} ,")(lambda x: (Frame("if", replace(x, test=c.Not(x.test))),))
phrase("opener", "(while|when) {test} [,]")(lambda claim: (Frame("while", claim),))
phrase("opener", "(when|if|after) [, on (its|your) turn ,] {occasions} [,|:]")(
    lambda x: (Frame("when", x, unlikely=True),)
)
phrase("opener", "{turning} [,]")(lambda occasion: (Frame("when", occasion),))
phrase("opener", "{until} [,]")(lambda until: (Frame("until", until),))
phrase("opener", "as a {action} [,]")(lambda action: (Frame("action", action),))
phrase("opener", "{per} [,]")(lambda per: (Frame("per", per),))
phrase("opener", "(choose|select|target) {creatures} [,] (and|:)")(
    lambda creatures: (Frame("choose", Party(None, creatures)),)
)
same_as("opener", "{later} [,]", "{at level} [,]", "{proviso} ,")
means("opener", "{either side} [,]", (Frame("either"),))
means("opener", "if (you|it|the target|{user}) do [so] [,]", (Frame("so"),))
means("opener", "on a hit [,]", (Frame("hit"),))
means("opener", "when (you|it|{user}) (use {this power}|enter this stance) ,", (Frame("plain"),))
means("opener", "on a miss [,]", (Frame("miss"),))
means("opener", "on a critical hit [,]", (Frame("if", Claim(c.AttackIs(("critical",)))),))
means("opener", "(if you succeed|on a success) [,]", (Frame("success"),))
means("opener", "no attack roll [be] (required|needed) (;|:|,)", (Frame("plain"),))
means("opener", "otherwise [,]", (Frame("otherwise"),))
means("opener", "{before} [,]", (Frame("before"),))
means("opener", "{midway} [,]", (Frame("midway", False),))
means(
    "opener",
    "({after}|then|in addition|whether or not (you|it) hit|regardless if you hit) [,]",
    (Frame("plain"),),
)
means(
    "opener",
    "while [(you|it|{user}) be] in this stance [,]",
    (Frame("until", Until(Duration("stance"))),),
)
means(
    "opener",
    "(when|the first time) (it|you|{user}) enter a (creature|enemy) 's space [for the first time] [during {this move}] ,",
    (Frame("trampling"),),
)


@phrase("proviso", "(if|when|the (first|next) time) {occasions} before {deadline}")
def _once_before(occasion: Occasion, deadline: Duration) -> tuple[Frame, ...]:
    return Frame("until", Until(deadline)), Frame("once", occasion)


@phrase("proviso", "(if|the first time) {one} {deeds} (during|on) its next turn")
def _once_next_turn(party: Party, triggers: Triggers) -> tuple[Frame, ...]:
    assert party.who
    own_turn = tuple(replace(t, tests=(*t.tests, c.OwnTurn(party.who))) for t in triggers)
    return _once_before(said_of(party, own_turn), Duration("end of next turn", party.who))


@phrase("proviso", "if {one} <start|end> its next turn {place}")
def _once_at_turn_edge(party: Party, edge: str, where: c.Test) -> tuple[Frame, ...]:
    return _once_next_turn(party, _at_turn_edge("ending" if edge == "end" else edge, where))


phrase("opener", "the (first|next) time {occasions} ,")(lambda occasion: (Frame("once", occasion),))
phrase("opener", "(if|when) {occasions} while {this power} be in effect ,")(
    lambda occasion, power: (Frame("once", occasion),)
)


@phrase("opener", "{attack roll} (;|:|,|.) [on a hit ,]")
def _inline_attack(attack: e.Attack) -> tuple[Frame, ...]:
    return (Frame("attack", attack),)


@phrase(
    "opener",
    "({user}|you) make a charge attack [with its ({thing} {thing}|{thing})] (:|;) {attack roll} ;",
)
def _charge_attack(*parts: object) -> tuple[Frame, ...]:
    return Frame("charge"), Frame("attack", parts[-1])


@phrase("body", "{opener} {body}")
def _framed(frames: tuple[Frame, ...], body: Body) -> Body:
    return (*frames, *body)


means("joint", "[,|;] (and|but) [then|,]|[,|;] then|,|;", True)


@phrase("body", "{step} [\\( no ongoing damage \\)] [{joint} {body}]")
def _steps(step: Step, joint: object, rest: Body | None) -> Body:
    return (step, *(rest or ()))


@phrase("body", "{step} \\( {body} \\)")
def _with_aside(step: Step, aside: Body) -> Body | None:
    return (step, *aside) if isinstance(aside[0], Frame) and aside[0].kind == "when" else None


same_as("relative", "[,] that {deeds}")


@phrase("relative", "<start|starting|ending> its turn {place}")
def _at_turn_edge(word: str, where: c.Test) -> Triggers:
    actor = c.Creatures(only=SUBJECT, tests=(recast(where, {SUBJECT: "candidate"}),))
    return (c.Trigger("ends turn" if word == "ending" else "starts turn", actor),)


@phrase("body", "{creatures} {relative} {body}")
def _any_that(creatures: c.Creatures, triggers: Triggers, body: Body) -> Body | None:
    """ "Any enemy that ends its turn here takes ..." is "When one does so, it takes ..."."""
    first = body[0]
    if not isinstance(first, Step) or first.subject or first.predicate.voice == "bare":
        return None
    occasion = said_of(Party(None, creatures), triggers)
    return (Frame("when", occasion), replace(first, subject=Party(IT)), *body[1:])


@phrase(
    "body",
    "(any|each|every|the <next|first>) (creature|target|enemy) [that] (you|it) hit [with {attacks}] {body}",
)
def _whoever_is_hit(once: str | None, tests: tuple[c.Test, ...] | None, body: Body) -> Body | None:
    first = body[0]
    if not isinstance(first, Step) or first.subject or first.predicate.voice == "bare":
        return None
    hit = c.Trigger("hits", c.Creatures(only="user"), None, tests or ())
    when = Frame("once" if once else "when", Occasion((hit,), Party("user")))
    return (when, replace(first, subject=Party("trigger")), *body[1:])


@phrase("body", "the (first|next) {noun} (to|that) {deeds} [before {deadline}] {body}")
def _first_that(
    noun: tuple[Literal["any", "enemy", "ally"], bool],
    triggers: Triggers,
    deadline: Duration | None,
    body: Body,
) -> Body | None:
    every = _any_that(c.Creatures(noun[0]), triggers, body)
    if every is None or not isinstance(when := every[0], Frame):
        return None
    timing = (Frame("until", Until(deadline)),) if deadline else ()
    return (*timing, replace(when, kind="once"), *every[1:])


@phrase("body", "{requirement line} : {body}")
def _provided(requirement: c.Test, body: Body) -> Body:
    return (_statement((Setting("requirement", requirement),)), *body)


@phrase("body", "(choose|select|target) {creatures}")
def _choice_alone(creatures: c.Creatures) -> Body:
    return (Frame("choose", Party(None, creatures)),)


@phrase("body", "{owner} [{sort}] attack {body}")
def _own_attacks(owner: Role, sort: c.Test | None, body: Body) -> Body | None:
    """ "Its charge attacks knock the target prone" is "When it hits with one, it does"."""
    first = body[0]
    if not isinstance(first, Step) or first.subject or first.predicate.voice != "act":
        return None
    hit = c.Trigger("hits", c.Creatures(only=owner), None, (sort,) if sort else ())
    when = Frame("when", Occasion((hit,), Party(owner)), unlikely=True)
    return (when, replace(first, subject=Party(owner)), *body[1:])


@phrase("opener", "on {attacks} , if {the attack} hit ,")
def _on_hitting_with(tests: tuple[c.Test, ...], attack: object) -> tuple[Frame, ...]:
    hit = c.Trigger("hits", c.Creatures(only="user"), None, tests)
    return (Frame("when", Occasion((hit,), Party("user"))),)


@phrase("body", "if {test} , it be immune to this (power|attack)")
def _immune_if(claim: Claim) -> Body | None:
    is_of_target = claim.about == Party("target")
    return (_statement((Setting("requirement", c.Not(claim.test)),)),) if is_of_target else None


phrase("alternative", "{predicate}")(lambda one: None if one.voice == "bare" else (one,))
list_of("alternatives", "alternative", "(,|[,] or)")


@phrase(
    "verb phrase",
    "[can] (choose one|(do|perform|choose) [any] one of the following|choose to perform any one of the"
    " following) : [it can] {alternatives}",
)
def _one_of(alternatives: tuple[Predicate, ...]) -> Step | None:
    choice = e.Choice(tuple(("", one.effects) for one in alternatives), SUBJECT)
    return (
        Step(None, Predicate((choice,), "act"), inflected=True) if len(alternatives) > 1 else None
    )


@phrase("clause", "choose one : {one} {alternatives}")
def _one_for(party: Party, alternatives: tuple[Predicate, ...]) -> Step | None:
    choice = e.Choice(tuple(("", one.effects) for one in alternatives))
    return Step(party, Predicate((choice,)), inflected=True) if len(alternatives) > 1 else None
