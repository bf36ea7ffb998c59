"""When: triggers, and how long an effect lasts."""

from dataclasses import replace
from typing import cast

from bloodied.cards.grammar.drafts import (
    IT,
    ITS,
    OTHER,
    SUBJECT,
    Claim,
    InRange,
    Occasion,
    Party,
    Until,
    of_candidate,
    recast,
)
from bloodied.cards.grammar.facts import near_some
from bloodied.cards.grammar.matcher import (
    Matcher,
    Readings,
    list_of,
    means,
    phrase,
    same_as,
    scanner,
)
from bloodied.model import criteria as c
from bloodied.model.criteria import Creatures, Moment, Test, Trigger
from bloodied.model.states import Duration
from bloodied.model.words import SKILLS, Action, Role, standard_words

Triggers = tuple[Trigger, ...]
Tests = tuple[Test, ...]

_IT = Creatures(only=SUBJECT)  # whoever a deed is said of
_CRITICAL = c.AttackIs(("critical",))
_GAITS = {"move": "walk", "shift": "shift", "teleport": "teleport"}


def _does(moment: Moment, *details: str, where: Test | None = None) -> Triggers:
    tests = of_candidate((where,) if where else ())
    return (Trigger(moment, replace(_IT, tests=tests), details=details),)


def _undergoes(
    moment: Moment, by: Party | None = None, tests: Tests | None = None, *details: str
) -> Triggers:
    return (Trigger(moment, _filter(by), _IT, tests or (), details),)


def _filter(party: Party | None) -> Creatures | None:
    return None if party is None else party.filter


# Moving


phrase("gait", "<move|shift|teleport>")(lambda word: (_GAITS[word],))
list_of("gaits", "gait", "(,|[,] or)")
same_as("spot", "a (square|space) {position}", "any square of {area position}")
means("spot", "a adjacent (square|space)", c.Within(SUBJECT, 1))
means("area position", "{area}", c.Inside(SUBJECT))


@phrase("deed", "[willingly] <move|shift|teleport> {lone gait} [{position}]")
def _moves(word: str, lone: object, where: Test | None) -> Triggers | None:
    arrives = isinstance(where, c.Within) and where.squares == 1
    return None if arrives else _does("leaves", _GAITS[word], where=where)


@phrase("deed", "{gait} or {gaits} {position}")
def _moves_somehow(one: tuple[str, ...], others: tuple[str, ...], where: Test) -> Triggers:
    return tuple(_does("leaves", gait, where=where)[0] for gait in one + others)


@phrase("deed", "[willingly] (leave|[attempt to] move out of) {spot}")
def _leaves(where: Test) -> Triggers:
    return _does("leaves", "walk", "shift", where=where)


@phrase("deed", "[willingly] (enter|move (into|to)) {spot}")
def _enters(where: Test) -> Triggers:
    return _does("enters", where=where)


@phrase("deed", "(move|shift|become|come) (adjacent|next) to {role}")
def _closes_in(to: Role) -> Triggers:
    return _does("enters", where=c.Within(SUBJECT, 1, "user" if to == IT else to))


means("deed", "enter {area}", _does("enters area"))
means("deed", "leave {area}", _does("leaves area"))
means("deed", "(leave|move from) {whose} [current] (space|square)", _does("leaves"))
means("deed", "stand [up] [from prone]", _does("stands"))


# Turns


@phrase("turn edge", "<start|end> [or <start|end>] (its|your|a|any) turn")
def _turn_edge(first: str, second: str | None) -> tuple[Moment, ...]:
    return tuple(cast(Moment, f"{word}s turn") for word in (first, second) if word)


same_as("place", "{position}")
means("place", "there|(in|within|inside) it", c.Inside(SUBJECT))


@phrase("deed", "{turn edge} [{place}|in this stance]")
def _turns(moments: tuple[Moment, ...], where: Test | None) -> Triggers:
    return tuple(_does(moment, where=where)[0] for moment in moments)


@phrase("deed", "enter or {turn edge} (in|within|inside) {area}")
def _enters_or_turns(moments: tuple[Moment, ...], area: object) -> Triggers:
    return _does("enters area") + _turns(moments, c.Inside(SUBJECT))


means("deed", "spend a action point", _does("spends action point"))
means("deed", "(make|roll) a save", _does("saves"))
means("deed", "(make|roll) a save {dislike}", _does("rolls d20", "save"))
means("deed", "fail (a|its|your) save", _does("fails save"))
means("deed", "(succeed on|make a successful|pass) [a] save", _does("passes save"))


@phrase(
    "deed",
    "[just] (make|made|roll) a <damage|d20> roll [{dislike}]",
)
def _rolls(roll: str, dislike: object) -> Triggers:
    return _does("rolls damage" if roll == "damage" else "rolls d20")


means("deed", "roll a d20", _does("rolls d20"))
means("deed", "roll damage", _does("rolls damage"))


# Attacking


@phrase("deed", "(hit|miss) or (hit|miss) [{party}] [with {attacks}]")
def _hits_or_misses(whom: Party | None, tests: Tests | None) -> Triggers:
    return _strikes("hit", whom, tests) + _strikes("miss", whom, tests)


@phrase("deed", "<attack|hit|miss|damage|bloody|kill> {lone verb} [{party}] [(with|on) {attacks}]")
def _does_strike(verb: str, lone: object, whom: Party | None, tests: Tests | None) -> Triggers:
    return _strikes(verb, whom, tests)


@scanner("lone verb")
def _lone_verb(matcher: Matcher, place: int) -> Readings:
    """In "hits or misses you", the object is that of both. No word is taken."""
    pair = matcher.words[place - 1 : place + 2]
    return [] if pair in (("hit", "or", "miss"), ("miss", "or", "hit")) else [(True, place)]


def _strikes(verb: str, whom: Party | None, tests: Tests | None) -> Triggers:
    moments = {"miss": "misses", "bloody": "bloodies", "kill": "drops"}
    moment = cast(Moment, moments.get(verb, verb + "s"))
    return (Trigger(moment, _IT, _filter(whom), tests or ()),)


@phrase("deed", "target {party} with {attacks}")
def _targets(whom: Party, tests: Tests) -> Triggers:
    return _strikes("attack", whom, tests)


@phrase("deed", "[attempt to] (make|use) {attacks} [against {party}]")
def _makes_attack(tests: Tests, whom: Party | None) -> Triggers | None:
    if whom is None and tests in ((c.AttackIs(("ranged",)),), (c.AttackIs(("ranged", "area")),)):
        return _does("shoots")  # as provoking does, it comes before the power and not its roll
    return _strikes("attack", whom, tests)


@phrase("deed", "score a critical hit [(on|against) {party}]")
def _crits(whom: Party | None) -> Triggers:
    return _strikes("hit", whom, (_CRITICAL,))


@phrase("deed", "(reduce|drop) {party} to {zero} [with {attacks}]")
def _drops(whom: Party, zero: object, tests: Tests | None) -> Triggers:
    return _strikes("kill", whom, tests)


# Being attacked. A cause is who does it, and the tests of the attack.

Cause = tuple[Party | None, Tests]
_BY_ATTACK = c.AttackIs(("attack",))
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
    return _undergoes(moments.get(verb, "attacks"), by, tests)


@phrase("deed", "be (the|a) target of {attacks}")
def _is_target(tests: Tests) -> Triggers:
    return _undergoes("attacks", None, tests)


@phrase("deed", "[be about to|would] take [any] [further] [{types}] damage [{cause}]")
def _takes_damage(types: tuple[str, ...] | None, cause: Cause | None) -> Triggers:
    by, tests = cause or (None, ())
    return _undergoes("damages", by, tests, *(types or ()))


@phrase(
    "deed", "((be|become) first|first become) bloodied", "(be|become) bloodied for the first time"
)
def _first_bloodied() -> Triggers:
    return _undergoes("bloodies", None, None, "first")


@phrase("deed", "(become bloodied|be bloodied) [{cause}]")
def _bloodied(cause: Cause | None) -> Triggers:
    return _undergoes("bloodies", *(cause or (None, ())))


@phrase(
    "deed",
    "((be reduced|drop|fall) to {zero}|die|be (killed|destroyed|slain)) [{cause}] [{position}]",
)
def _is_dropped(zero: object, cause: Cause | None, where: Test | None) -> Triggers:
    (trigger,) = _undergoes("drops", *(cause or (None, ())))
    tests = recast((where,) if where else (), {SUBJECT: "candidate"})
    return (replace(trigger, subject=replace(_IT, tests=tests)),)


phrase("a condition", "{condition}")(lambda name: (name,))
list_of("conditions", "a condition", "(,|[,] or)")
phrase("deed", "(become|fall|be knocked) {conditions}")(
    lambda names: _undergoes("afflicts", None, None, *names)
)
means("force", "pushed", ("push",))
means("force", "pulled", ("pull",))
means("force", "slid", ("slide",))
list_of("forces", "force", "(,|[,] or)")
phrase("deed", "be {forces}")(lambda modes: _undergoes("forces", None, None, *modes))
means("deed", "be (subject|subjected) to forced movement", _undergoes("forces"))
means("deed", "heal|regain hp|gain healing", _undergoes("heals"))

list_of("deeds", "deed", "(,|[,] or)")


def said_of(party: Party, triggers: Triggers) -> Occasion:
    def fill(creatures: Creatures | None) -> Creatures | None:
        if creatures is None or creatures.only != SUBJECT:
            return recast(creatures, {IT: OTHER if party.who == "user" else "user"})
        return replace(party.filter, tests=party.filter.tests + creatures.tests)

    filled = tuple(replace(t, actor=fill(t.actor), subject=fill(t.subject)) for t in triggers)
    return Occasion(filled, party)


phrase("occasion", "{party} {deeds}")(said_of)


@phrase("occasion", "you or {one} {deeds}")
def _either(other: Party, triggers: Triggers) -> Occasion:
    both = said_of(Party("user"), triggers).triggers + said_of(other, triggers).triggers
    return Occasion(both, other)


@phrase("occasion", "[{possessor}] {attacks} <hit|miss|damage> [{party}]")
def _attack_lands(owner: Role | None, tests: Tests, verb: str, whom: Party | None) -> Occasion:
    (trigger,) = _strikes(verb, whom, tests or (_BY_ATTACK,) * (verb == "damage"))
    actor = Creatures(only=owner) if owner else None
    return Occasion((replace(trigger, actor=actor),), whom or Party(owner or "trigger"))


# A monster's triggers often leave out the monster.
means("own deed", "first bloodied", _first_bloodied())
means("own deed", "bloodied", _bloodied(None))
means("own deed", "reduced to {zero}|killed|slain", _is_dropped(None, None, None))
phrase("own deed", "<hit|missed|attacked|damaged> {cause}")(_is_struck)
list_of("own deeds", "own deed", "[,] (and|or) [again] when")
phrase("occasion", "{own deeds}")(lambda triggers: said_of(Party("user", named=True), triggers))


@phrase(
    "occasions", "{occasion} [(while|, and) {test}] [[,] (or|and) [again] [when|after] {occasions}]"
)
def _occasions(first: Occasion, proviso: Claim | None, rest: Occasion | None) -> Occasion | None:
    triggers = first.triggers
    if proviso is not None:
        if first.about.who is None:
            return None
        test = recast(proviso.test, {SUBJECT: first.about.who, IT: first.about.who})
        triggers = tuple(replace(t, tests=(*t.tests, test)) for t in triggers)
    return Occasion(triggers + (rest.triggers if rest else ()), first.about)


same_as("trigger line", "[[triggered] when|if|use when|on] {occasions}")


@scanner("lone gait")
def _lone_gait(matcher: Matcher, place: int) -> Readings:
    """In "moves or shifts within reach", the place is said of both. No word is taken."""
    shared = matcher.words[place] == "or" and any(
        matcher.read("position", end) for _, end in matcher.read("gaits", place + 1)
    )
    return [] if shared else [(True, place)]


means("dislike", "(and|but) (do not like|dislike) the result", True)
means("deed", "roll initiative|make a initiative check", _does("starts fight"))
means("deed", "(make|roll) a skill check [{dislike}]", _does("rolls d20", "check"))
means("deed", "[use {whose}] second wind", _does("uses", "second wind"))
phrase("deed", "use {power name}")(lambda name: _does("uses", standard_words(name)))
phrase("deed", "(make|roll) {attacks} {dislike}")(
    lambda tests, _: (Trigger("rolls d20", _IT, None, tests, ("attack",)),)
)
phrase("deed", "<hit|miss> (with|on) {attacks} against {party}")(
    lambda verb, tests, whom: _strikes(verb, whom, tests)
)
phrase("deed", "deal damage [to {party}] [with {attacks}]")(
    lambda whom, tests: _strikes("damage", whom, tests)
)
means("occasion", "initiative be rolled", said_of(Party("user"), _does("starts fight")))
means("own deed", "taking damage", _undergoes("damages"))


@phrase(
    "deed",
    "(move (to|into)|enter) a (square|space|position) (where|from that|that) [it] flank {role}",
)
def _moves_to_flank(foe: Role) -> Triggers:
    return _does("enters", where=c.HasAdvantage(SUBJECT, foe, flanking=True))


@phrase("deed", "(enter|move into) {whose} (square|space)")
def _steps_on(whose: object) -> Triggers:
    return _does("enters", where=c.Within(SUBJECT, 0))


# Durations

same_as("clock", "{possessor}")
means("clock", "its", ITS)


@phrase("deadline", "the <end|start> of {clock} next turn")
def _next_turn(edge: str, whose: Role) -> Duration:
    return Duration("end of next turn" if edge == "end" else "start of next turn", whose)


means("deadline", "the end of (this|the|{clock}) [current] turn", Duration("end of this turn"))
means("deadline", "the end of the next round", Duration("end of next round"))
means(
    "deadline",
    "the end of (the|this) (encounter|fight|combat) [\\( or five minutes \\)]",
    Duration(),
)
means("deadline", "{clock} next (short|long|extended) rest", Duration())
means(
    "deadline",
    "{one} use {this power} (again|(against|on) (another|a different) (target|creature))",
    Duration("reuse"),
)
means(
    "deadline",
    "(it|you|the target) escape [the grab]|escape|escaped|the grab end",
    Duration("grab"),
)
means("deadline", "(you|it|{user}) leave this stance", Duration("stance"))
means("soonest", "[,|\\(] whichever (come|be|occurs|happens) (first|sooner) [\\)]", True)


@phrase("ending", "{one} {deeds}")
def _ending(party: Party, triggers: Triggers) -> Triggers | None:
    leaves_area = any(trigger.moment == "leaves area" for trigger in triggers)
    return None if leaves_area else recast(said_of(party, triggers).triggers, {IT: ITS})


list_of("endings", "ending", "[,] or until")
phrase("until", "until [after] {endings} [{soonest}]")(lambda triggers, _: Until(or_until=triggers))


@phrase("until", "until {deadline} [[,] (or|,) until {endings}] [{soonest}]")
def _until(duration: Duration, triggers: Triggers | None, soonest: object) -> Until:
    return Until(duration, triggers or ())


@phrase("until", "until [after] {endings} [,] or until {deadline} [{soonest}]")
def _until_either(triggers: Triggers, duration: Duration, soonest: object) -> Until:
    return Until(duration, triggers)


@phrase(
    "until",
    "\\( save end [<both|all|each>] [[,|;] [with] [a] {signed} [penalty] (to|on) [the] save] \\)",
)
def _save_ends(saves: str | None, modifier: int | None) -> Until:
    duration = Duration("save", save_modifier=modifier or 0)
    return Until(duration, saves="each" if saves == "each" else "all" if saves else "one")


means("until", "\\( (until escape|escape end) \\)", Until(Duration("grab")))
means("until", "for the rest of (the|this) encounter|[\\(] indefinitely [\\)]", Until())
means("until", "until (it|you) save", Until(Duration("save")))
means("until", "for (five|5) minutes|for (one|1|a) hour", Until())
means(
    "until",
    "for the rest of (this|the|{clock}) turn|this turn",
    Until(Duration("end of this turn")),
)
means("until", "(on|for|with) this attack", Until(Duration("use")))
means(
    "until", "(against|for|on|to) (the triggering|that) attack [roll]", Until(Duration("trigger"))
)
means("until", "(against|for) the attack|[,] for that attack", Until(Duration("trigger")))
means("until", "until it leave {area}", Until(Duration(so_long_as=InRange(SUBJECT))))


@phrase("until", "until {one} be no longer {status}")
def _until_not(party: Party, status: Test) -> Until:
    who = ITS if party.who == IT else cast(Role, party.who)
    return Until(Duration(so_long_as=recast(status, {SUBJECT: who})))


phrase("deed", "come {position}")(_enters)
phrase("deed", "(end|finish) (its|your) (move|movement) [{place}]")(
    lambda x: _does("ends move", where=x)
)
means("deed", "complete a move", _does("ends move"))
means("deed", "just (made|rolled) a attack roll", _does("rolls d20", "attack"))
means("deed", "be exposed to bright light", _does("starts turn", where=c.InBrightLight(SUBJECT)))
means("deed", "move from {whose} (square|space)", _does("leaves"))
means("deed", "run", _does("uses", "run"))
phrase("deed", "charge {party}")(lambda whom: _strikes("attack", whom, (c.AttackIs(("charge",)),)))
phrase("a skill", "{skill}")(lambda skill: (skill,))
list_of("skills", "a skill", "(,|[,] or)")
phrase("deed", "(make|roll) (a|any) {skills} check [{dislike}]")(
    lambda names, _: _does("rolls d20", *names)
)
phrase("deed", "(make|roll) (a|any) {baseds} based [skill] check [{dislike}]")(
    lambda based, _: _does("rolls d20", *(x for x, ability in SKILLS.items() if ability in based))
)
phrase("deed", "<make a successful|succeed on a|fail a> save against {banes}")(
    lambda how, names: (
        Trigger(
            "fails save" if "fail" in how else "passes save", _IT, None, (c.SavingAgainst(names),)
        ),
    )
)
same_as("spot", "a (square|space) {near some}")
phrase("near some", "adjacent to {enough}")(lambda some: near_some(1, some))
phrase("occasion", "(your|{user} 's) turn <start|end>")(
    lambda user, edge: said_of(Party("user"), _does(cast(Moment, f"{edge}s turn")))
)


@phrase("deed", "roll a natural {number} [(or|-) {number}] on a attack [roll]")
def _rolls_natural(least: int, most: int | None) -> Triggers | None:
    if not least <= (most or least) <= 20:
        return None
    return (Trigger("rolls d20", _IT, None, (c.Natural(least, most or least),), ("attack",)),)


@phrase("trigger line", "{claim} and {occasion}")
def _provided_that(claim: Claim, occasion: Occasion) -> Occasion | None:
    is_event = claim.about is None or claim.test == c.Has(cast(Role, claim.about.who), "bloodied")
    return None if is_event else _occasions(occasion, claim, None)


phrase("until", ", provided that attack occurs before {deadline}")(Until)
phrase("until", "\\( end of {clock} next turn \\)")(lambda whose: Until(_next_turn("end", whose)))


@phrase(
    "until",
    "until it (spend|take|use) a {slot} action (to {thing}|escaping) [[from] (the {thing}|itself)]",
)
def _until_spent(slot: Action, *_: object) -> Until:
    return Until(or_action=slot)


@phrase(
    "deed",
    "(move|end (its|your) (move|movement)) (at least {length}|{number} or more square)"
    " [[away] from {starting point}] [(on|during) (its|your) turn]",
)
def _travels(least: int | None, other: int | None, start: object) -> Triggers:
    return _does("ends move", where=c.HasMoved(SUBJECT, least or other or 0))


means("deed", "spend a surge", _does("spends surge"))
means("deed", "critical hit", _crits(None))
means(
    "deed",
    "be (subjected|subject) to a effect [that] a save can end",
    _undergoes("afflicts", None, None, "save ends"),
)


@phrase("deed", "bloody {party} or reduce it to {zero}")
def _bloodies_or_drops(whom: Party, zero: object) -> Triggers:
    return _strikes("bloody", whom, None) + _strikes("kill", whom, None)


@phrase("occasion", "{one} {deeds} and {fact}")
def _does_and_is(party: Party, triggers: Triggers, fact: Test) -> Occasion | None:
    is_event = fact == c.Has(SUBJECT, "bloodied")
    return None if is_event else _occasions(said_of(party, triggers), Claim(fact), None)
