"""Saving throws, and sentences that say when an effect ends."""

from typing import Any

from bloodied.cards.grammar.drafts import IT, SUBJECT, HardToShake, Lasts, Predicate, Until
from bloodied.cards.grammar.matcher import means, phrase
from bloodied.cards.grammar.predicates import (
    Meaning,
    act,
    act_means,
    fate,
    fate_means,
    statement,
    statement_means,
)
from bloodied.cards.grammar.quantities import is_rolled
from bloodied.model import effects as e
from bloodied.model.amounts import Amount
from bloodied.model.criteria import Trigger
from bloodied.model.states import Duration
from bloodied.model.words import Role

means("savable", "against (one|a) (effect|condition) [on it] [[that] a save can end]", "one")
means(
    "savable", "against (each|every|all) (effect|condition) [on it] [[that] a save can end]", "each"
)
means(
    "savable",
    "against ((the triggering|the|that) (effect|condition)|it)"
    " [, even if it (do not|would not) normally allow (one|a save)]",
    "trigger",
)


phrase("save bonus", "[,] with a {signed} [power] (bonus|penalty)")(Amount)
phrase("save bonus", "[,] with a [power] bonus equal to {amount}")(
    lambda x: None if is_rolled(x) else x
)


@fate("(make|roll) [a] [immediate|extra] save [{savable}] [{save bonus}]")
def _saves(against: Any, bonus: Amount | None) -> Meaning:
    return e.Save(SUBJECT, bonus or Amount(), against_what=against or "one")


fate("(make|roll) [a] save {save bonus} {savable}")(lambda bonus, against: _saves(against, bonus))


@act("(end|remove) (one|a) (effect|condition) [on {role}] [that] a save can end [on {role}]")
def _ends_one(one: Role | None, other: Role | None) -> Meaning:
    who = one or other or SUBJECT
    return e.Save(SUBJECT if who == IT else who, automatic=True)


@fate("[automatically] save {savable}")
def _shakes_off(against: Any) -> Meaning:
    return e.Save(SUBJECT, against_what=against, automatic=True)


fate_means("automatically succeed on (a|one) save", e.Save(SUBJECT, automatic=True))


@fate("must (save|succeed on a save) or {predicate}")
def _saves_or(predicate: Predicate) -> Meaning:
    return e.Save(SUBJECT, failure=predicate.effects)


@fate("take a {signed} penalty (to|on) [the|its] save against (this|the) (effect|ongoing damage)")
def _saves_badly(penalty: int) -> Meaning:
    return HardToShake(penalty)


means("this effect", "(this|the) (effect|bonus|penalty|mark|grab|stance|aura|zone)|this", "")
phrase("this effect", "the {thing}")(lambda name: name)
means("this effect", "the ({condition} condition|{thing} effect)", "")
statement_means("(this|the) (effect|stance|power) end", e.Dispel())
act_means("(end|dismiss|leave) (this|the) (effect|stance|zone)", e.Dispel())
fate_means("recover from this effect", e.Dispel())
act_means("(assume|enter) (the|this|a) [{thing}] [{thing}] [{thing}] stance")


@statement("{this effect} (last|persist|remain|continue|continues) [{until}|for another round]")
def _lasts(name: str, until: Until | None) -> Meaning:
    if name in "effect bonus penalty mark grab stance aura zone target".split():
        name = ""
    return Lasts(until or Until(Duration("end of next turn")), name)


@statement("(this|the) effect end (when|if) {endings}")
def _ends_when(triggers: tuple[Trigger, ...]) -> Meaning:
    return Lasts(Until(or_until=triggers))


@statement(
    "if {one} do not use (this|the) (bonus|benefit) (by|before) {deadline} , (you|it) lose it",
    "[power] bonus (expire|expires) at {deadline} if not [already] used",
)
def _expires(*parts: Any) -> Meaning:
    return Lasts(Until(parts[-1]))


act_means("sustain (the|its|your) (grab|effect|zone)", Lasts(Until(Duration("end of next turn"))))
