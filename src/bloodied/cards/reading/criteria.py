"""Tests and creature filters in words."""

from collections.abc import Callable
from typing import Any

from bloodied.cards.reading.terms import Voice, amount_words, listed, saying, typed
from bloodied.model import criteria as c
from bloodied.model.amounts import Amount, Compare, Count, Scaled, Stat, sole_term
from bloodied.model.conditions import CONDITIONS
from bloodied.model.english import counted, plural_of, titled, with_article
from bloodied.model.states import RISING
from bloodied.model.words import DEFENSES, SIZES, SKILLS, TERRAIN_WALKS

Claim = tuple[str, str]  # a subject, and a verb that has yet to agree with it

_PAST = {"attacks": "attacked", "hits": "hit", "misses": "missed", "damages": "damaged"}
_ADJECTIVES = ("aberrant", "aquatic", "elemental", "fey", "immortal", "natural", "shadow", "undead")
_QUALITIES = {"day": "daily", "attack": ""}
_ORIGINS = ("melee", "ranged", "close", "area")
_GRIPS = {"unarmed": "no weapon", "two melee weapons": "two melee weapons"}


def test_words(test: c.Test, voice: Voice) -> str:
    match test:
        case c.AllOf(parts) | c.AnyOf(parts):
            return _joined(parts, "and" if isinstance(test, c.AllOf) else "or", voice)
        case c.Not(c.Not(inner)):
            return test_words(inner, voice)
        case c.Not(c.AnyOf(parts)):
            return _joined(tuple(map(c.Not, parts)), "and", voice)
        case c.Not(c.AllOf(parts)):
            return _joined(tuple(map(c.Not, parts)), "or", voice)
        case c.Exists(c.Creatures(tests=(c.HasAdvantage("candidate", who, True),)), 1):
            flanked = voice.calling(**{"outer candidate": voice.who("candidate")})
            return flanked.does(who, "be flanked")
        case c.Exists(creatures, least):
            return _exists(creatures, least, True, voice)
        case c.Not(c.Exists(creatures, least)):
            return _exists(creatures, least, False, voice)
        case c.Not(c.SizeAtMost(who, str(size))) if size != SIZES[-1]:
            return voice.does(who, f"be {SIZES[SIZES.index(size) + 1].title()} or larger")
        case c.Matches(who, c.Creatures("any", tests, 0, _, None)) if tests:
            inner_voice = voice.calling(candidate=voice.who(who))
            return _joined(tests, "and", inner_voice)
        case c.Not(c.Matches(who, c.Creatures("any", (only,), 0, _, None))):
            return test_words(c.Not(only), voice.calling(candidate=voice.who(who)))
        case c.Not(inner):
            subject, verb = _CLAIMS[type(inner)](inner, voice)
            if subject == "something":
                return saying("nothing", verb)
            return saying(subject, _denied(verb))

        case c.HasHit(hits, False) if hits > 1:
            return f"{hits} attacks have hit the same target"
    return saying(*_CLAIMS[type(test)](test, voice))


def _joined(tests: tuple[c.Test, ...], joint: str, voice: Voice) -> str:
    """What is said of one subject is said once: "it is prone or dazed"."""
    parts = [test_words(test, voice) for test in tests]
    for subject in voice.roles.values():
        for lead in (saying(subject, "be") + " ", subject + " "):
            if len(parts) > 1 and all(part.startswith(lead) for part in parts):
                return lead + _grouped([x.removeprefix(lead) for x in parts], tests, joint)
    return _grouped(parts, tests, joint)


def _grouped(parts: list[str], tests: tuple[c.Test, ...], joint: str) -> str:
    if len(parts) == 1:
        return parts[0]
    other = c.AnyOf if joint == "and" else c.AllOf
    marked = (
        f"({x})" if isinstance(test, other) else x for x, test in zip(parts, tests, strict=True)
    )
    return listed(marked, joint)


def _denied(verb: str) -> str:
    first, _, rest = verb.partition(" ")
    if first == "can":
        return f"cannot {rest}"
    is_helper = first == "be" or (
        first == "have" and rest.split()[0] in (*_PAST.values(), "moved", "bloodied")
    )
    return f"{first} not {rest}" if is_helper else f"do not {verb}"


def _exists(creatures: c.Creatures, least: int, does: bool, voice: Voice) -> str:
    if least == 1:
        return f"there is {creatures_words(creatures, voice, 'a' if does else 'no')}"
    many = f"{'at least' if does else 'fewer than'} {least}"
    return f"there are {creatures_words(creatures, voice, many)}"


def token_words(name: str) -> str:
    if name.endswith(" form"):
        return f"in {name}"
    return name if name in ("raging", RISING.name) else f'tagged "{name}"'


def _has(test: c.Has, voice: Voice) -> Claim:
    by = f" by {voice.whom(test.by)}" if test.by else ""
    if test.by and test.or_by:
        by = f"{by} or" * (test.or_by == "its allies too") + f" by {voice.whose(test.by)} allies"
    if test.condition.endswith(" lapsed"):
        return "this trait", "be switched off"
    is_token = test.condition not in (*CONDITIONS, *c.PLIGHTS)
    state = token_words(test.condition) if is_token else test.condition
    state = state.replace(" its ", f" {voice.own(test.who)} ")
    return voice.who(test.who), f"be {state}{by}"


def _did(test: c.Did, voice: Voice) -> Claim:
    since = "since your last turn began" if test.since == "last turn" else f"this {test.since}"
    whom = voice.whom(test.other) if test.other else "a creature"
    power = f"{with_article(test.power)} power" if test.power in _ORIGINS else test.power
    deed = f"have {_PAST[test.deed]} {whom}{f' with {power}' * bool(power)} {since}"
    return voice.who(test.who) if test.who else "something", deed


def _compare(test: Compare, voice: Voice) -> Claim:
    least = amount_words(test.least)
    span = (
        f"{least} to {amount_words(test.most)}" if test.most and test.most != test.least else least
    )
    match test.subject:
        case Stat("round"):
            return "it", f"be round {span}"
        case Stat("natural roll"):
            return "the die", f"show {span}"
        case Stat("level", who):
            return voice.who(who), f"be level {least} or higher"
        case Stat(name, who) if name in SKILLS:
            return voice.who(who), f"be trained in {titled(name)}"
        case Stat(name, who) if not test.least.terms:
            return voice.who(who), f"have at least {counted(test.least.flat, name)}"
    return amount_words(test.amount), f"be at least {least}"


def each_of(amount: Amount, voice: Voice) -> tuple[Amount, str]:
    """An amount without its count, and the count in words: " for each prone enemy"."""
    term = sole_term(amount)
    if isinstance(term, Scaled) and isinstance(count := sole_term(term.times), Count):
        most = f" (at most {term.most})" * bool(term.most)
        return term.amount, f" for {creatures_words(count.creatures, voice)}{most}"
    return amount, ""


def _has_hit(test: c.HasHit, voice: Voice) -> Claim:
    if test.anyone:
        return "the attack", f"have hit at least {counted(test.hits, 'creature')}"
    return "the attack", "have hit" + f" {test.hits} times" * (test.hits > 1)


def _size(test: c.SizeAtMost) -> str:
    if not isinstance(test.size, int):
        return f"{test.size.title()} or smaller"
    if test.size > 0:
        return f"at most {counted(test.size, 'size')} larger than you"
    return "smaller than you" if test.size else "your size or smaller"


def _near(squares: int, place: str, voice: Voice) -> str:
    if squares == 0:
        return "be in your space" if place == "you" else f"be in the space of {place}"
    return (
        f"be adjacent to {place}"
        if squares == 1
        else f"be within {voice.length(squares)} of {place}"
    )


def _kind(tag: str) -> str:
    if tag in (*TERRAIN_WALKS, "darkvision"):
        return f"have {tag}"
    return f"be {tag if tag in _ADJECTIVES else with_article(tag)}"


def attack_words(tests: list[c.AttackIs]) -> str:
    """An attack that passes them all, with no article: "melee weapon attack against AC"."""
    kinds, defenses, noun = [], [], "attack"
    for test in tests:
        if test.qualities == ("critical",):
            noun = "critical hit"
        elif set(test.qualities) <= set(DEFENSES):
            defenses.append("against " + listed(map(titled, test.qualities), "or"))
        else:
            kinds.append(listed((_QUALITIES.get(x, x) for x in test.qualities), "or"))
    return " ".join(filter(None, (*dict.fromkeys(kinds), noun, *defenses)))


def _of_one(verb: Callable[[Any, Voice], str]) -> Callable[[Any, Voice], Claim]:
    return lambda test, voice: (voice.who(test.who), verb(test, voice))


_CLAIMS: dict[type[c.Test], Callable[[Any, Voice], Claim]] = {
    c.Has: _has,
    c.Did: _did,
    c.Under: _of_one(lambda x, _: f"be {x.condition or 'affected'} by your {x.power}"),
    c.TakesOngoing: _of_one(lambda x, _: f"be taking ongoing {typed(x.types, 'or')}"),
    Compare: _compare,
    c.Wields: _of_one(
        lambda x, _: (
            "be wielding " + listed((_GRIPS.get(g, with_article(g)) for g in x.groups), "or")
        )
    ),
    c.HasMoved: _of_one(
        lambda x, v: f"have moved{f' at least {v.length(x.squares)}' * bool(x.squares)} this turn"
    ),
    c.InBrightLight: _of_one(lambda *_: "be in bright light"),
    c.Is: _of_one(lambda x, _: _kind(x.tag)),
    c.Matches: _of_one(lambda x, v: f"be {creatures_words(x.creatures, v, 'a')}"),
    c.Within: _of_one(lambda x, v: _near(x.squares, v.whom(x.of), v)),
    c.Nearer: _of_one(lambda x, v: f"be nearer to {v.whom(x.of)} than you are"),
    c.InReach: _of_one(lambda *_: "be within your reach"),
    c.Inside: _of_one(lambda _, v: f"be in {v.area}"),
    c.Sees: _of_one(lambda x, v: f"can see {v.whom(x.seen)}"),
    c.HasAdvantage: _of_one(
        lambda x, v: (
            ("be flanking " if x.flanking else "have combat advantage against ") + v.whom(x.against)
        )
    ),
    c.SizeAtMost: _of_one(lambda x, _: f"be {_size(x)}"),
    c.HasCard: _of_one(
        lambda x, _: f"have {x.name} in effect" if x.active else f"have the {x.name} feature"
    ),
    c.HandFree: _of_one(lambda x, _: "have a hand to spare" if x.spare else "have a hand free"),
    c.OwnTurn: lambda x, v: ("it", f"be {v.whose(x.who)} turn"),
    c.Bloodies: lambda x, v: ("this power's damage", f"have bloodied {v.whom(x.who)}"),
    c.Heads: lambda x, v: ("the step", f"be {'away from' if x.away else 'toward'} {v.whom(x.who)}"),
    c.SavingAgainst: lambda x, _: ("the saving throw", f"be against {banes_words(x)}"),
    c.Obstructed: lambda x, _: ("the forced movement", "be blocked" + " at once" * x.wholly),
    c.PlayerSays: lambda *_: ("the player", "say that it applies"),
    c.AttackIs: lambda x, _: ("it", f"be {with_article(attack_words([x]))}"),
    c.Includes: lambda x, v: ("the attack", f"include {v.whom(x.who)} as a target"),
    c.HasHit: _has_hit,
    c.RolledEven: lambda *_: ("the attack's die", "show an even number"),
}


def banes_words(test: c.SavingAgainst) -> str:
    return listed(
        ("ongoing damage" if x == "ongoing" else f"{x} effects" for x in test.names), "or"
    )


def creatures_words(creatures: c.Creatures, voice: Voice, article: str = "each") -> str:
    """As in "each prone enemy adjacent to you". An article that ends in a number is plural."""
    if creatures.only:
        own = voice.calling(candidate="you" if voice.who(creatures.only) == "you" else "it")
        proviso = f" (while {_joined(creatures.tests, 'and', own)})" if creatures.tests else ""
        return voice.whom(creatures.only) + proviso
    match creatures.tests:
        case (c.AnyOf((c.Matches(_, c.Creatures(only="user")), c.Matches(_, other))),):
            return f"each of you and {creatures_words(other, voice)}"
    if creatures.count:
        article = f"up to {creatures.count}" if creatures.count > 1 else "one"
    plural = article[-1].isdigit()
    if creatures.count == c.ANY_NUMBER:
        article = "any number of"
    adjectives = {test: word for test in creatures.tests if (word := _adjective(test))}
    noun = "creature" if creatures.side == "any" else creatures.side
    pick = [creatures.pick] * (creatures.pick != "chosen")
    words = " ".join((*pick, *adjectives.values(), plural_of(noun) if plural else noun))
    words = (
        with_article(words)
        if article == "a"
        else f"{article} {words}".replace("one nearest", "the nearest")
    )
    rest = [test for test in creatures.tests if test not in adjectives]
    words = " ".join((words, *qualifiers(rest, plural, voice)))
    asides = ["you included"] * creatures.or_user + [
        "the same one more than once if you like"
    ] * creatures.repeats
    asides += ["and you as well"] * creatures.and_user
    if creatures.cluster:
        asides.append(f"each within {voice.length(creatures.cluster)} of another")
    return f"{words} ({'; '.join(asides)})" if asides else words


def _adjective(test: c.Test) -> str:
    match test:
        case c.Has("candidate", name, None) if name in (*CONDITIONS, "bloodied"):
            return name
        case c.Is("candidate", tag) if _kind(tag).startswith("be"):
            return tag
        case c.Not(c.AnyOf((c.Is("candidate", "undead"), c.Is("candidate", "construct")))):
            return "living"
        case c.AnyOf(parts) if all(map(_adjective, parts)):
            return listed(map(_adjective, parts), "or")
    return ""


def qualifiers(tests: list[c.Test], plural: bool, voice: Voice) -> list[str]:
    """What follows a noun: "adjacent to you", "that you can see"."""
    it, them = ("they", "them") if plural else ("it", "it")
    own = voice.calling(candidate=it)
    phrases, clauses = [], []
    for test in tests:
        words = test_words(test, own)
        rest = words.removeprefix(saying(it, "be") + " ")
        plain = test.test if isinstance(test, c.Not) else test
        if plain is not test and isinstance(plain, c.Matches) and plain.creatures.only:
            phrases.append(rest.replace("not", "other than", 1))
        elif rest != words and rest.startswith(("adjacent", "within", "in ")):
            phrases.append(rest)
        elif isinstance(plain, c.HasAdvantage) and plain.against == "candidate":
            clauses.append(f"that {words.removesuffix(them)}".strip())
        elif words.startswith(f"{it} "):
            clauses.append(f"that {words.removeprefix(f'{it} ')}")
        elif isinstance(plain, c.Sees | c.HasAdvantage | c.Did) and f" {them} " in f"{words} ":
            clauses.append(f"that {words} ".replace(f" {them} ", " ", 1).strip())
        else:
            clauses.append(f"for which {words}" if f" {them}" in words else f"(if {words})")
    phrases.sort(key=lambda words: words.startswith("other than"))
    return [*phrases, *([" and ".join(clauses)] if clauses else [])]
