"""Triggers of attacking and of being attacked."""

from dataclasses import replace
from typing import cast

from bloodied.cards.grammar.drafts import SUBJECT, Occasion, Party, recast
from bloodied.cards.grammar.matcher import Matcher, Readings, list_of, means, phrase, scanner
from bloodied.cards.grammar.occasions.parts import DOER, does, filter_of, undergoes
from bloodied.cards.grammar.occasions.triggers import said_of
from bloodied.model import criteria as c
from bloodied.model.criteria import Creatures, Moment, Test, Trigger
from bloodied.model.words import Role

Tests = tuple[Test, ...]
Triggers = tuple[Trigger, ...]


_CRITICAL = c.AttackIs(("critical",))
_BY_ATTACK = c.AttackIs(("attack",))


@phrase("deed", "(hit|miss) or (hit|miss) [{party}] [with {attacks}]")
def _hits_or_misses(whom: Party | None, tests: Tests | None) -> Triggers:
    return _strikes("hit", whom, tests) + _strikes("miss", whom, tests)


@phrase("deed", "<attack|hit|miss|damage|bloody|kill> {lone verb} [{party}] [(with|on) {attacks}]")
def _does_strike(verb: str, lone: object, whom: Party | None, tests: Tests | None) -> Triggers:
    return _strikes(verb, whom, tests)


@scanner("lone verb", peeks=True)
def _lone_verb(matcher: Matcher, place: int) -> Readings:
    """In "hits or misses you", the object is that of both. No word is taken."""
    pair = matcher.words[place - 1 : place + 2]
    return [] if pair in (("hit", "or", "miss"), ("miss", "or", "hit")) else [(True, place)]


def _strikes(verb: str, whom: Party | None, tests: Tests | None) -> Triggers:
    moments = {"miss": "misses", "bloody": "bloodies", "kill": "drops"}
    moment = cast(Moment, moments.get(verb, verb + "s"))
    return (Trigger(moment, DOER, filter_of(whom), tests or ()),)


@phrase("deed", "target {party} with {attacks}")
def _targets(whom: Party, tests: Tests) -> Triggers:
    return _strikes("attack", whom, tests)


@phrase("deed", "[attempt to] (make|use {no power name}) {attacks} [against {party}]")
def _makes_attack(unnamed: object, tests: Tests, whom: Party | None) -> Triggers | None:
    if whom is None and tests in ((c.AttackIs(("ranged",)),), (c.AttackIs(("ranged", "area")),)):
        return does("shoots")  # as provoking does, it comes before the power and not its roll
    return _strikes("attack", whom, tests)


@scanner("no power name", peeks=True)
def _no_power_name(matcher: Matcher, place: int) -> Readings:
    """Using a power is a moment of its own."""
    return [] if matcher.read("power name", place) else [(True, place)]


@phrase("deed", "score a critical hit [(on|against) {party}]")
def _crits(whom: Party | None) -> Triggers:
    return _strikes("hit", whom, (_CRITICAL,))


@phrase("deed", "(reduce|drop) {party} to {zero} [with {attacks}]")
def _drops(whom: Party, zero: object, tests: Tests | None) -> Triggers:
    return _strikes("kill", whom, tests)


phrase("deed", "<hit|miss> (with|on) {attacks} against {party}")(
    lambda verb, tests, whom: _strikes(verb, whom, tests)
)
phrase("deed", "(deal|do) damage [(to|on) {party}] [with {attacks}]")(
    lambda whom, tests: _strikes("damage", whom, tests)
)
phrase("deed", "charge {party}")(lambda whom: _strikes("attack", whom, (c.AttackIs(("charge",)),)))
means("deed", "critical hit", _crits(None))


@phrase("deed", "bloody {party} or reduce it to {zero}")
def _bloodies_or_drops(whom: Party, zero: object) -> Triggers:
    return _strikes("bloody", whom, None) + _strikes("kill", whom, None)


@phrase("occasion", "[{possessor}] {attacks} <hit|miss|damage> [{party}]")
def _attack_lands(owner: Role | None, tests: Tests, verb: str, whom: Party | None) -> Occasion:
    (trigger,) = _strikes(verb, whom, tests or (_BY_ATTACK,) * (verb == "damage"))
    actor = Creatures(only=owner) if owner else None
    return Occasion((replace(trigger, actor=actor),), whom or Party(owner or "trigger"))


@phrase("occasion", "{attacks} <hit|miss> {possessor} {defenses}")
def _lands_on(tests: Tests, verb: str, whose: Role, defenses: tuple[str, ...]) -> Occasion:
    return _attack_lands(None, (*tests, c.AttackIs(defenses)), verb, Party(whose))


# Being attacked. A cause is who does it, and the tests of the attack.

Cause = tuple[Party | None, Tests]
phrase("cause", "(by|with|from) {attacks} [(by|from) {party}]")(
    lambda tests, by: (by, tests or (_BY_ATTACK,))
)
phrase("cause", "(by|from) {party}")(lambda by: (by, ()))
phrase("cause", "by {possessor} {attacks}")(lambda by, tests: (Party(by), tests))
means("cause", "by a critical hit", (None, (_CRITICAL,)))
means("cause", "by a non critical hit", (None, (c.Not(_CRITICAL),)))
means("cause", "from any source|, including by a critical hit", (None, ()))


@phrase("deed", "be [next] <hit|missed|attacked|targeted|damaged> [{cause}]")
def _is_struck(verb: str, cause: Cause | None) -> Triggers:
    moments: dict[str, Moment] = {"hit": "hits", "missed": "misses", "damaged": "damages"}
    by, tests = cause or (None, ())
    if verb != "damaged":  # nothing but an attack hits or misses
        tests = tuple(test for test in tests if test != _BY_ATTACK)
    return undergoes(moments.get(verb, "attacks"), by, tests)


@phrase("deed", "be (the|a) target of {attacks}")
def _is_target(tests: Tests) -> Triggers:
    return undergoes("attacks", None, tests)


@phrase("deed", "[be about to|would] take [any] [further] [{types}] damage [{cause}]")
def _takes_damage(types: tuple[str, ...] | None, cause: Cause | None) -> Triggers:
    by, tests = cause or (None, ())
    return undergoes("damages", by, tests, *(types or ()))


@phrase(
    "deed", "((be|become) first|first become) bloodied", "(be|become) bloodied for the first time"
)
def _first_bloodied() -> Triggers:
    return undergoes("bloodies", None, None, "first")


@phrase("deed", "(become bloodied|be bloodied) [{cause}]")
def _bloodied(cause: Cause | None) -> Triggers:
    return undergoes("bloodies", *(cause or (None, ())))


@phrase(
    "deed",
    "((be reduced|drop|fall) to {zero}|die|be (killed|destroyed|slain)) [{cause}] [{position}]",
)
def _is_dropped(zero: object, cause: Cause | None, where: Test | None) -> Triggers:
    (trigger,) = undergoes("drops", *(cause or (None, ())))
    tests = recast((where,) if where else (), {SUBJECT: "candidate"})
    return (replace(trigger, subject=replace(DOER, tests=tests)),)


phrase("deed", "(become|fall|be knocked) {conditions}")(
    lambda names: undergoes("afflicts", None, None, *names)
)
means("force", "pushed", ("push",))
means("force", "pulled", ("pull",))
means("force", "slid", ("slide",))
list_of("forces", "force", "(,|[,] or)")
phrase("deed", "be {forces}")(lambda modes: undergoes("forces", None, None, *modes))
means("deed", "be (subject|subjected) to forced movement", undergoes("forces"))
means("deed", "heal|regain hp|gain healing", undergoes("heals"))
means(
    "deed",
    "((be|become) (subjected|subject) to|take|gain|be affected by) a (effect|condition) [that] a"
    " save can end",
    undergoes("afflicts", None, None, "save ends"),
)
# A monster's triggers often leave out the monster.
means("own deed", "first bloodied", _first_bloodied())
means("own deed", "bloodied", _bloodied(None))
means("own deed", "reduced to {zero}|killed|slain", _is_dropped(None, None, None))
phrase("own deed", "<hit|missed|attacked|damaged> {cause}")(_is_struck)
list_of("own deeds", "own deed", "[,] (and|or) [again] when")
phrase("occasion", "{own deeds}")(lambda triggers: said_of(Party("user", named=True), triggers))
means("own deed", "taking damage", undergoes("damages"))
