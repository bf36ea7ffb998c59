"""Forms: taking one, being in one, and going back."""

from dataclasses import replace
from itertools import product

from bloodied.cards.lexicon.plights.ending import give_a_duration
from bloodied.cards.meaning.outline import Until
from bloodied.cards.meaning.revising import revise
from bloodied.cards.meaning.roles import any_of
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.syntax.matcher import Matcher
from bloodied.cards.syntax.phrases import Readings, filler, list_of, phrase, same_as, scanner
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.node import Node, rewrite
from bloodied.model.words import SIZES, Role, Size, standard_words

Look = tuple[Size | None, tuple[str, ...]]  # a size, and the words that describe it

_NOT_A_LOOK = frozenset(
    """a and any as be but can except gain have if including instead it living or that then unless
    until when while with without""".split()
) | set(SIZES)
_LONGEST_LOOK = 7
_FOR_GOOD = Until()
# What a shapechanger's other cards may call a form that its own card lists by other words, or not.
_BROAD = ("humanoid", "human", "hybrid", "beast", "animal")


# Being in one


@scanner("form word")
def _form_word(matcher: Matcher, place: int) -> Readings:
    word = matcher.words[place]
    return [(f"{word} form", place + 1, 0)] if word in matcher.names.forms else []


same_as("form name", "[a|{its}] [{_:word}] {form word} [form]")
list_of("form names", "form name", "(,|[,] or) [in]")
filler("own form", "[the|{its}] (normal|natural|true|original|own) (form|shape)")


@phrase("in a form", "{forms:form names}")
def _in_any(who: Role, forms: tuple[str, ...]) -> c.Test:
    return any_of(*(c.Has(who, form) for form in forms))


@phrase("in a form", "{own form}")
def _in_its_own(scene: Scene, who: Role) -> c.Test | None:
    others = tuple(f"{x} form" for x in sorted(scene.names.forms))
    return c.Not(_in_any(who, others)) if others and not scene.names.of_a_hero else None


same_as("status", "in {in a form}", doubt=1)
phrase("requirement line", "{test:in a form} only")(lambda test: test("user"))


@phrase(
    "until", "[while [{bearer} (is|remains)]] in ((this|that|the) form|{name:form name})", doubt=-1
)
def _while_in_it(scene: Scene, name: str = "") -> Until | None:
    """What is said of a form that the card has just given lasts as long as that does."""
    last = next((x for x in scene.outline.latest() if x.bond), None)
    states = getattr(last and last.effect, "states", ())
    is_that = s.Token(name) in states if name else any(map(s.is_form, states))
    return Until(saves="as before") if is_that and not scene.names.of_a_hero else None


# Taking one


@scanner("looks like")
def _looks_like(matcher: Matcher, place: int) -> Readings:
    words, found = matcher.words, []
    for end in range(place + 1, min(place + _LONGEST_LOOK + 1, len(words))):
        if words[end - 1] in _NOT_A_LOOK or not (words[end - 1].isalpha() or words[end - 1] == "-"):
            break
        found.append((words[place:end], end, 0))
    return found


list_of("sizes", "size word", "(,|[,] or)")
filler("looks", "unique|attractive|young|old|female|male|living or undead")
filler(
    "anyone",
    "[of any (race|gender) [or (race|gender)]] [, including a (unique|specific) individual]",
)


@phrase(
    "look",
    "[a|any] [{looks}] [[{_:looks like}] [of any] {sizes}] [{looks}] {words:looks like}"
    " [of {sizes} size]",
)
def _look(words: tuple[str, ...], sizes: tuple[Size, ...] = ()) -> tuple[Look, ...] | None:
    is_whole = "of" not in (words[0], words[-1])
    kept = words[: words.index("race")] if "race" in words[1:] else words
    return tuple(product(sizes or [None], [kept])) if is_whole else None


list_of("look list", "look", "(,|[,] or) [as]")
_ALTER = (
    "{its} [physical] (form|shape|appearance) to"
    " (appear as|resemble|look like|take [on] the appearance of)"
)


@Verb("alter|change", _ALTER + " {looks:look list} [{anyone}]", "[,] {until}").does
def _changes_shape(
    scene: Scene, doer: Role, looks: tuple[Look, ...], until: Until = _FOR_GOOD
) -> object:
    """One branch for each form, by the name that its user's other cards have for it."""
    known, duration = scene.names.forms, until.duration
    if doer != "user" or until != Until(duration) or duration.part_of not in ("", "reuse"):
        return None
    forms = [(size, _name_of(words, known)) for size, words in looks]
    unlisted = [x for x in _BROAD if x in known and all(x != name for _, name in forms)]
    forms += [(None, name) for name in unlisted]
    forms += [(None, "own")] * (not unlisted and all(name != "hybrid" for _, name in forms))
    branches = []
    for size, name in dict.fromkeys(forms):
        states = (s.Token(f"{name} form"), *([s.Sized(size)] if size else []))
        is_shared = sum(name == other for _, other in forms) > 1
        change = e.Impose(doer, states, replace(duration, part_of="form"))
        branches.append((f"{size} {name}" if size and is_shared else name, (change,)))
    return e.Choice(tuple(branches))


def _name_of(words: tuple[str, ...], known: frozenset[str]) -> str:
    name = next((word for word in reversed(words) if word in known), None)
    if name is None and "humanoid" in known and ("human" in words):
        return "humanoid"
    return name or ("hybrid" if "hybrid" in words else words[-1])


def _takes(scene: Scene, name: str) -> object:
    return None if scene.names.of_a_hero else s.Token(name)


Verb("enter|assume", "[the] {name:form name}", doubt=1).does(_takes)
Verb("take|change|transform", "(on|to|into) [the] {name:form name}", doubt=1).does(_takes)
filler("that form", "(this|that|the|{its}) [chosen|new|{_:word}] form")
Verb("remain|stay", "in ({that form}|{_:form name}) ({until}|until {bearer} dies)", doubt=-1).does(
    lambda scene, until=_FOR_GOOD: give_a_duration(scene, "", until)
)
Verb("persist|last", "{until}", subject="that form").does(
    lambda scene, until: give_a_duration(scene, "", until)
)
phrase("until", "for up to {_:number} hour [or end (the|this) effect as a {slot} action]")(
    lambda slot=None: Until(or_action=slot)
)


@Verb("lose", "{its} {name:power name} [attack] in {form:form name}").does
def _loses_an_attack(scene: Scene, name: str, form: str) -> object:
    ban = s.cannot("attacks", when=c.AttackIs((standard_words(name),)))

    def barred(node: Node) -> Node:
        is_that = isinstance(node, e.Impose) and s.Token(form) in node.states
        return (
            replace(node, states=(*node.states, ban))
            if isinstance(node, e.Impose) and is_that
            else node
        )

    return revise(scene, e.Choice, lambda x: new if (new := rewrite(x, barred)) != x else None)


Verb("leave|end|dismiss", "this form").means(e.Dispel())
Verb("resume|retake", "{own form}").means(e.Dispel())
Verb("return|revert|change", "[back] to {own form}", doubt=1).means(e.Dispel())


@Verb("use", "{this power} to (return|revert) to ({own form}|{name:form name})").does
def _goes_back(scene: Scene, name: str = "own form") -> object:
    """That is among the branches already."""
    branches = getattr(getattr(scene.last(e.Choice), "effect", None), "branches", ())
    return () if any(name == f"{label} form" for label, _ in branches) else None
