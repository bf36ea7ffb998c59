"""Who does what: subjects, modal verbs and choices."""

from dataclasses import replace

from bloodied.cards.grammar.drafts import (
    SUBJECT,
    Amendment,
    Party,
    Predicate,
    Revise,
    SurgeOr,
    has,
    roles_in,
)
from bloodied.cards.grammar.matcher import Matcher, Readings, list_of, phrase, same_as, scanner
from bloodied.cards.grammar.sentences.structure import Frame, Step
from bloodied.model import effects as e
from bloodied.model.amounts import Amount
from bloodied.model.words import Role


@scanner("inflection", peeks=True)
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


@phrase(
    "verb phrase",
    "can [then|each|now|choose to|opt to] {predicate}"
    " [[,] if (it|you) (wish|like|want|choose) [to]]",
)
def _can(predicate: Predicate) -> Step | None:
    lasting = all(isinstance(x, e.Impose) and x.who == SUBJECT for x in predicate.effects)
    if predicate.voice == "bare":
        return None
    if all(isinstance(x, Revise) for x in predicate.effects):  # "can pass through enemies"
        return Step(None, predicate, inflected=True)
    if lasting and predicate.voice == "act":  # "can score a critical hit on a 19" asks nothing
        return Step(None, predicate, inflected=True)
    return Step(None, replace(predicate, effects=optional(predicate.effects)), True, modal=True)


@phrase("verb phrase", "can either regain hp [as normal] or {predicate}")
def _heals_or(other: Predicate) -> Step:
    return Step(None, Predicate((SurgeOr(SUBJECT, other.effects),)), inflected=True)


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
    "can [either] {predicate} [as a free action] [,] or {predicate}",
    "choose [either] to {predicate} or [to] {predicate}",
)
def _can_either(one: Predicate, other: Predicate) -> Step | None:
    if "bare" in (one.voice, other.voice):
        return None
    choice = e.Choice((("", one.effects), ("", other.effects)), SUBJECT)
    return Step(None, Predicate((choice,), "act"), inflected=True)


phrase("alternative", "{predicate} [as a free action]")(
    lambda one: None if one.voice == "bare" else (one,)
)
list_of("alternatives", "alternative", "(,|[,] or)")


@phrase(
    "verb phrase",
    "[can] (choose one|(do|perform|choose) [any] one of the following"
    "|choose to perform any one of the"
    " following) : [it can] {alternatives}",
)
def _one_of(alternatives: tuple[Predicate, ...]) -> Step | None:
    choice = e.Choice(tuple(("", one.effects) for one in alternatives), SUBJECT)
    return (
        Step(None, Predicate((choice,), "act"), inflected=True) if len(alternatives) > 1 else None
    )


@phrase("verb phrase", "must [then] [(use|take) a free action to] {predicate}")
def _must(predicate: Predicate) -> Step | None:
    obliged = all(isinstance(x, e.UsePower | e.Reroll | e.Move) for x in predicate.effects)
    return Step(None, predicate, inflected=True) if obliged and predicate.effects else None


@phrase("verb phrase", "[can] (take|use|spend) a {action} to {predicate}")
def _spends_action(action: str, predicate: Predicate) -> Step | None:
    step = Step(None, replace(predicate, effects=optional(predicate.effects)), inflected=True)
    return None if predicate.voice == "bare" else replace(step, frames=(Frame("action", action),))


same_as("clause", "{verb phrase}")


@phrase("clause", "{party} [then|now|each|both] [<instead>] {verb phrase}")
def _clause(subject: Party, instead: str | None, step: Step) -> Step | None:
    if instead:
        step = replace(step, frames=(Frame("instead"), *step.frames))
    bare_name = step.predicate.voice == "bare" and (subject.who != "target" or _is_damage(step))
    return None if bare_name else replace(step, subject=subject)


@phrase("clause", "(the [triggering]|this) (attack|hit|power) {verb phrase}")
def _the_attack_does(step: Step) -> Step | None:
    """ "The attack knocks the target prone" is what its user does."""
    effects = step.predicate.effects
    to_others = SUBJECT not in roles_in(effects) and not has(effects, Amendment, e.Negate, e.Reroll)
    is_deed = step.predicate.voice == "act" and has(effects, e.Force, e.Impose, e.Damage)
    return replace(step, subject=Party("user"), unlikely=True) if is_deed and to_others else None


@phrase("clause", "(grant|give) {object} {gift}")
def _grants(whom: Party, gift: e.Effect) -> Step:
    return Step(whom, Predicate((gift,)), inflected=True)


phrase("clause", "[you|{user}] (grant|give) {gift} to {object}")(
    lambda _, gift, whom: _grants(whom, gift)
)
phrase("clause", "(you|{user}) (grant|give) {object} {gift}")(
    lambda _, whom, gift: _grants(whom, gift)
)
same_as("gift", "{temporary}")
phrase("gift", "a [immediate|extra] save [{save bonus}]")(lambda x: e.Save(SUBJECT, x or Amount()))
phrase("gift", "a [extra] {slot} action")(lambda slot: e.ExtraAction(slot, SUBJECT))
phrase("gift", "a [free] {basic}")(lambda power: e.UsePower(SUBJECT, power))


@phrase("clause", "[you] (force|cause|allow) {object} to {predicate}")
def _makes_another(whom: Party, predicate: Predicate) -> Step | None:
    is_deed = all(isinstance(x, e.UsePower | e.Reroll | e.Move) for x in predicate.effects)
    return Step(whom, predicate, inflected=True) if is_deed and predicate.effects else None


def _is_damage(step: Step) -> bool:
    return any(not isinstance(effect, e.Impose | e.Force) for effect in step.predicate.effects)


@phrase("clause", "{statement}")
def statement_step(effects: e.Effects) -> Step:
    return Step(None, Predicate(effects), impersonal=True)


@phrase("clause", "choose one : {one} {alternatives}")
def _one_for(party: Party, alternatives: tuple[Predicate, ...]) -> Step | None:
    choice = e.Choice(tuple(("", one.effects) for one in alternatives))
    return Step(party, Predicate((choice,)), inflected=True) if len(alternatives) > 1 else None
