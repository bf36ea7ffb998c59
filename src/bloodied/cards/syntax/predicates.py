"""A verb as it is said: its auxiliaries, its roles, and the phrases that trail it."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, Literal, NamedTuple

from bloodied.cards.syntax.matcher import Matcher, can_open, likeliest
from bloodied.cards.syntax.patterns import named_in, parts_of
from bloodied.cards.syntax.phrases import (
    FILLERS,
    Parts,
    Readings,
    Sense,
    list_of,
    means,
    one_of,
    phrase,
    scanner,
)
from bloodied.cards.syntax.verbs import ATTACKS, CREATURE, SUBJECTS, Form, Mood, Verb, by_word

Shape = Literal["command", "statement", "passive", "progressive", "perfect", "unsaid"]
GIVEN = frozenset(("scene", "doer", "verb", "said"))  # what any verb's function can ask for
_OF_ANY_VERB = frozenset(("instead", "already", "doer"))  # `moods` sees to these
_ROLE, _TAIL, _UNSAID = 1, 2, 2  # doubts, so that a phrase goes with the nearest word that takes it
# How far back each kind of tail reaches is for `meaning.clauses` to say.
_TAILS = {
    "does": ("tail", "duration tail", "clause tail", "event tail", "proviso"),
    "happens": ("circumstance",),
    "holds": (),
}


class Predicate(NamedTuple):
    verb: Verb
    lemma: str
    shape: Shape
    modal: str = ""  # "can", "must" or "would"
    negated: str = ""  # "not" or "no longer"
    past: bool = False
    finite: bool = True  # False of "dazed" and "pushing" with no "is"
    singular: bool = False  # its verb ends in s, so a later one that does not is a command
    inverted: bool = False  # its subject is the one that it is done to
    roles: Parts = ()
    tails: Parts = ()  # each under its kind

    def sense(self, mood: Mood) -> Sense | None:
        senses = self.verb.senses
        own = senses.get(mood)
        if mood == "happens" and self.negated and not (own and "said" in own.names):
            return None
        if mood != "does" or not self.negated:
            return own
        if self.negated == "no longer" and "undoes" in senses:
            return senses["undoes"]
        return senses.get("bans") or senses.get("happens")

    @property
    def subject(self) -> str:
        """The kind of phrase that it is said of."""
        verb = self.verb
        return verb.object[1] if self.inverted and verb.object else verb.subject

    def takes(self, subject: str) -> bool:
        """Whether it can be said of that kind of phrase."""
        wanted = self.subject
        return subject == wanted or (subject, wanted, self.inverted) == (ATTACKS, CREATURE, False)


class _Helpers(NamedTuple):
    """What stands before a verb."""

    then: Literal["plain", "be", "have"] = "plain"
    modal: str = ""
    negated: str = ""
    past: bool = False
    adverbs: tuple[str, ...] = ()


# A verb's function must ask for those that have a meaning.
one_of("adverb", ("instead", "already", "automatically", "first", "only", "willingly"))
means("adverb", "then|now|still|both|just|yet|next|nevertheless|either|normally", ())
list_of("adverbs", "adverb", "[,]")
means("modal", "can [each|both|all] [choose to|opt to]", ("can", ""))
means("modal", "cannot|be unable to|lose the ability to|can never", ("can", "not"))
means("modal", "must|have to|be forced to", ("must", ""))
means("modal", "must not", ("must", "not"))
means("modal", "would|be about to|attempt to", ("would", ""))
means("modal", "do not|never|did not|fail to", ("", "not"))
means("modal", "no longer", ("", "no longer"))


@phrase(
    "helpers",
    "[{adverbs}] {modal} [{more:adverbs}]",
    "[{adverbs}] [{modal} [{more:adverbs}]] <helper:be|was|become|have|had|have been|had been"
    "|have not been|have not yet been|have already been> [<no:not|no longer>] [{last:adverbs}]",
    "{adverbs}",
)
def _helpers(
    adverbs: tuple[str, ...] = (),
    modal: tuple[str, str] = ("", ""),
    more: tuple[str, ...] = (),
    helper: str = "",
    no: str = "",
    last: tuple[str, ...] = (),
) -> _Helpers:
    then: Any = "have" if helper in ("have", "had") else "be" if helper else "plain"
    negated = modal[1] or no or "not" * ("not" in helper)
    return _Helpers(then, modal[0], negated, helper[:1] in ("w", "h"), adverbs + more + last)


def _heads(matcher: Matcher, place: int) -> Iterator[tuple[Predicate, int, int]]:
    """The verbs that can stand here, each with the place of its roles."""
    table, words = by_word(), matcher.words
    for helpers, start, _ in [(_Helpers(), place, 0), *matcher.read("helpers", place)]:
        roles = tuple((adverb, True) for adverb in helpers.adverbs)
        finite = helpers.then != "plain" or bool(helpers.modal or helpers.negated)
        said = (helpers.modal, helpers.negated)
        singular = any(token.inflected for token in matcher.tokens[place : start + 1 - finite])
        if words[place] == "both" and helpers.then == "plain":
            continue  # "both hit" has a subject
        for verb, lemma, form in table.get(words[start], ()) if words[start] else ():
            inflected = matcher.tokens[start].inflected
            if lemma != "be" and (shape := _shape(helpers, form, inflected)):
                past, is_finite = helpers.past or form == "past", finite or form[:2] == "pl"
                head = Predicate(verb, lemma, shape, *said, past, is_finite or form == "past")
                for voiced in _voices(head._replace(roles=roles, singular=singular)):
                    yield voiced, start + 1, verb.doubt
        if helpers.then == "be":
            for verb, lemma in _silent_verbs("be", matcher.cues[start]):
                head = Predicate(
                    verb, lemma, "statement", *said, helpers.past, True, singular, roles=roles
                )
                yield head, start, verb.doubt
        elif not finite:
            for verb, lemma in _silent_verbs("", matcher.cues[start]):
                head = Predicate(verb, lemma, "unsaid", finite=False, roles=roles)
                yield head, start, verb.doubt + _UNSAID


@lru_cache(maxsize=8192)
def _silent_verbs(word: str, cue: str) -> list[tuple[Verb, str]]:
    """Those with no word of their own, which are many, whose first role can follow."""
    return [(x, lemma) for x, lemma, _ in by_word()[word] if not x.first or can_open(x.first, cue)]


def _shape(helpers: _Helpers, form: Form, inflected: bool) -> Shape | None:
    if helpers.then == "have":
        return "perfect" if form == "participle" else None
    if helpers.then == "be" or not helpers.modal:
        if form in ("participle", "gerund"):
            return "passive" if form == "participle" else "progressive"
        if helpers.then == "be":
            return None
    if form != "plain":
        return "perfect" if form == "past" and not helpers.modal else None
    return "statement" if inflected or helpers.modal or helpers.negated else "command"


def _voices(head: Predicate) -> Iterator[Predicate]:
    can_invert = head.verb.object is not None and head.verb.object[1] in SUBJECTS
    if head.shape != "passive":
        yield head
    if can_invert and (head.shape == "passive" or head.verb.either_way):
        yield head._replace(inverted=True)


@cache
def _roles_for(verb: Verb, sense: Sense, is_passive: bool) -> list[str]:
    """The patterns of those roles that the sense can be given."""

    def is_asked(pattern: str) -> bool:
        names = {x.name for x in named_in(parts_of(pattern)) if x.kind not in FILLERS}
        return not names or not names.isdisjoint(sense.names)

    return [*filter(is_asked, verb.roles), *["by {doer:agent}"] * is_passive]


def _completed(
    matcher: Matcher, head: Predicate, place: int, mood: Mood, gap: bool = False
) -> Readings:
    """The head with each run of roles and tails that can follow it."""
    verb, sense = head.verb, head.sense(mood)
    if sense is None:
        return []
    supplied = {*GIVEN, verb.object[0]} if verb.object and (head.inverted or gap) else GIVEN
    ways = [(place, head.roles, 0)]
    if verb.first and supplied is GIVEN:
        if not can_open(verb.first, matcher.cues[place]):
            return []
        ways = matcher.follow(parts_of(verb.first), ways)
    patterns = _roles_for(verb, sense, head.shape == "passive")
    waiting: list[tuple[int, Parts, int, Parts, int]] = [(*way, (), 0) for way in ways]
    found = []
    while waiting:
        end, roles, doubt, tails, used = waiting.pop()
        names = {name for name, _ in roles}
        if len(names) < len(roles) or not names <= sense.names | _OF_ANY_VERB:
            continue
        if sense.needed <= names | supplied and (end > place or head.shape != "unsaid"):
            found.append((head._replace(roles=roles, tails=tails), end, doubt))
        for number, pattern in enumerate(patterns):
            if not used >> number & 1 and can_open(pattern, matcher.cues[end]):
                more = matcher.follow(parts_of(pattern), [(end, roles, doubt + _ROLE)])
                waiting += [(*way, tails, used | 1 << number) for way in more if way[0] > end]
        for kind in _TAILS[mood] if len(tails) < 4 else ():
            for tail, after, more_doubt in matcher.read(kind, end):
                longer = (*tails, (kind, tail))
                waiting.append((after, roles, doubt + more_doubt + _TAIL, longer, used))
    return found


def _predicates(matcher: Matcher, place: int, mood: Mood, gap: bool = False) -> Readings:
    """Each is a run of (joint, predicate). In "hits or misses you", the verbs share their roles."""
    found = []
    is_banned, mood = mood == "bans", "does" if mood == "bans" else mood
    for head, start, doubt in matcher.read("head", place):
        if mood == "does" and head.past:
            continue  # no effect is in the past, and such readings would crowd out the right one
        if is_banned and (head.modal or head.singular or head.shape in ("unsaid", "perfect")):
            continue
        head = head._replace(modal="can", negated="not") if is_banned else head
        if gap and (head.inverted or not head.verb.object or head.verb.object[1] != CREATURE):
            continue
        for whole, end, more in _completed(matcher, head, start, mood, gap):
            found.append(((("", whole),), end, doubt + more))
        if head.shape != "unsaid" and head.lemma != "be":
            found += _sharing(matcher, head, start, mood, gap)
    by_subject: dict[str, Readings] = {}  # those of one kind of subject are no rivals of another's
    for reading in found:
        by_subject.setdefault(reading[0][0][1].subject, []).append(reading)
    return [reading for rivals in by_subject.values() for reading in likeliest(rivals)]


def _sharing(matcher: Matcher, head: Predicate, place: int, mood: Mood, gap: bool) -> Readings:
    found = []
    for joint, second, _ in matcher.read("verb joint", place):
        last = second
        while onward := matcher.read("verb joint", last + 1) if matcher.words[last] else ():
            if matcher.words[after := max(end for _, end, _ in onward)] not in by_word():
                break
            last = after
        if not (matcher.words[last] and matcher.words[last] in by_word()):
            continue
        own = [x for x in _completed(matcher, head, last + 1, mood, gap) if x[1] > last + 1]
        kind = "bans" if mood == "does" and head.negated else f"{mood}{' gap' * gap}"
        for others, end, doubt in matcher.read(kind, second) if own else ():
            if others[0][1].inverted == head.inverted and (
                kind == "bans" or not others[0][1].modal
            ):
                fitting = [x for x in own if x[1] == end]
                for whole, _, more in fitting:
                    more += doubt - min(x[2] for x in fitting)
                    shared = whole._replace(tails=whole.tails if mood == "happens" else ())
                    found.append(((("", shared), (joint, others[0][1]), *others[1:]), end, more))
    return found


means("verb joint", ",", ",")
means("verb joint", "[,] or", "or")
means("verb joint", "[,] and", "and")
scanner("head")(lambda matcher, place: list(_heads(matcher, place)))
scanner("does")(lambda matcher, place: _predicates(matcher, place, "does"))
scanner("bans")(lambda matcher, place: _predicates(matcher, place, "bans"))
scanner("happens")(lambda matcher, place: _predicates(matcher, place, "happens"))
scanner("holds")(lambda matcher, place: _predicates(matcher, place, "holds"))
scanner("happens gap")(lambda matcher, place: _predicates(matcher, place, "happens", gap=True))
scanner("holds gap")(lambda matcher, place: _predicates(matcher, place, "holds", gap=True))
