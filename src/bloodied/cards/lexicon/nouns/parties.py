"""Who: the user, the target, pronouns, and filters such as "each adjacent enemy marked by you"."""

from dataclasses import replace
from typing import Any, NamedTuple

from bloodied.cards.meaning.facts import as_a_test, quality_of
from bloodied.cards.meaning.lowering import PRIMARY, is_further
from bloodied.cards.meaning.parties import IT, Party, any_one, role_of
from bloodied.cards.meaning.roles import Quality, is_variable, narrowed, only, sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import HIT, MISSED
from bloodied.cards.syntax.clauses import Steps
from bloodied.cards.syntax.matcher import OWN_WORD, Matcher
from bloodied.cards.syntax.phrases import (
    Readings,
    Unclear,
    filler,
    list_of,
    means,
    phrase,
    same_as,
    scanner,
)
from bloodied.model import criteria as c
from bloodied.model.criteria import ANY_NUMBER, Creatures
from bloodied.model.words import COMPANION, SECOND_TARGET, Name, Role

YOU = Party("user")
ALWAYS = c.AllOf(())  # a quality that says nothing new, as "in the burst" does of a target
Qualities = tuple[Quality, ...]
_HOLDS = ("grabbed", "marked", "swallowed", "dominated")


@scanner("own name", opens=[OWN_WORD])
def _own_name(matcher: Matcher, place: int) -> Readings:
    words = matcher.words
    names = (x for x in matcher.names.user if x and x[0] == words[place])
    return [(True, place + len(x), 0) for x in names if words[place : place + len(x)] == x]


@scanner("kin", opens=[OWN_WORD])
def _kin(matcher: Matcher, place: int) -> Readings:
    """A word of the user's name, as a kind of creature."""
    word = matcher.words[place]
    singulars = (word, word[:-2] + "f", word[:-1] + "ie")
    return [(x, place + 1, 1) for x in singulars if x in matcher.names.kin][:1]


@scanner("plural")
def _plural(matcher: Matcher, place: int) -> Readings:
    """Whether the word before this one is. No word is taken."""
    token = matcher.tokens[place - 1]
    return [(token.inflected or token.word in ("undead", "fey"), place, 0)]


@scanner("commanded")
def _commanded(matcher: Matcher, place: int) -> Readings:
    """In a command, the summoned creature: by its name, or by the last words of that."""
    name = matcher.names.summoned
    words = tuple(name.split())
    endings = [words[start:] for start in range(len(words))] + [("summoned", "creature")]
    fitting = (x for x in endings if name and matcher.words[place : place + len(x)] == x)
    return [(Party(Name(name)), place + len(x), 0) for x in fitting]


# One creature

means("user", "[the|a|this] {_:own name}|(the|this) monster", YOU)
filler("ours", "your|his|her|{_:user} 's")
filler("its", "its|{ours}")
filler("bearer", "you|it|he|{_:user}")
filler("oneself", "{bearer}|her|itself")
same_as("one", "{user}", "(the|your) {commanded}")
means("one", "you|self", YOU)
means("one", "it", IT)
means("one", "the second target", Party(SECOND_TARGET))
means("one", "(your|the) [animal|beast] companion", Party(COMPANION))
means("one", "[the] triggering (creature|target)", Party("trigger"))
means("one", "[the] triggering enemy", Party("triggering enemy"))
means("one", "[the] triggering ally", Party("triggering ally"))
means("one", "the creature that (triggers|triggered) (the trap|it|{this power})", Party("trigger"))
means("one", "the enemy that triggered {this power}", Party("triggering enemy"))
means("one", "the ally that triggered {this power}", Party("triggering ally"))
means(
    "one",
    "(the [triggering]|{its}|that) attacker|the (attacking|damaging) (creature|enemy)"
    "|the creature (that made|making) the attack|the (enemy|creature) that"
    " (hit|attacked|missed|damaged|bloodied) ({oneself}|the [triggering] ally)",
    Party("attacker"),
)
phrase("one", "he|her")(lambda scene: IT if scene.names.second_person else YOU)
phrase("one", "itself")(lambda scene: Party(scene.talk.its or "user"))
phrase(
    "one",
    "[the|that|this|{its}|each|either|the same] [secondary] target [creature]",
    "the (marked|grabbed|hit) target|(both|each of|all of|both of) [the] target",
)(lambda scene: Party(scene.talk.target))


@phrase("one", "the (original|initial|primary|first) target")
def _primary(scene: Scene) -> Party:
    rolls = (x for x in scene.outline.around(scene.spot) if x.number in scene.rolls)
    return Party(
        PRIMARY if any(map(is_further, rolls)) or scene.label == "Secondary Target" else "target"
    )


@phrase(
    "one",
    "the target of (the [triggering]|that|{its}) attack",
    "the (enemy|creature|target) [that] (you|it) (hit|missed|attacked) [as part of this action]",
    "the (creature|enemy) that was (hit|missed|attacked)",
)
def _victim(scene: Scene) -> Party:
    victim = scene.talk.victim
    return Party(scene.talk.target if victim == "target" else sure(victim))


@phrase(
    "one",
    "(the|that|this) [same|chosen|original|hit|killed|slain|missed|affected]"
    " <noun:creature|character|ally|enemy> [in question]",
    "the target <noun:ally|enemy>|your <noun:ally> {plural}|the chosen <noun:target>",
)
def _aforesaid(scene: Scene, noun: str, plural: bool = False) -> Party | None:
    talk = scene.talk
    if plural:
        return None
    if scene.label == "Trigger" and noun == "ally" and talk.ally != "triggering ally":
        return Party(some=Creatures("ally", count=1), article="a")
    who = {"ally": talk.ally, "enemy": talk.enemy}.get(noun, talk.other)
    return Party(talk.target if who == "target" else who) if who else None


@phrase("one", "(the|that) {_:tag}", "that {_:kin}", doubt=2)
def _aforesaid_by_kind(scene: Scene) -> Party | None:
    who = scene.talk.other
    return Party(who) if who and (is_variable(who) or "trigger" in who) else None


means("owner", "your", YOU)
means("owner", "its", IT)
phrase("owner", "his|her")(lambda scene: IT if scene.names.second_person else YOU)
same_as("owner", "{one} 's")
phrase("role", "{party:one}")(lambda scene, party: role_of(scene, party))


@phrase("possessor", "{party:owner}")
def _possessor(scene: Scene, party: Party) -> Role:
    """ "Its" is the subject's, but on a card that says "you" it is never the user's."""
    if party == IT and scene.talk.its == "user" and scene.names.second_person:
        return sure(scene.talk.other)
    return role_of(scene, party)


# Some creatures


class Head(NamedTuple):
    """A noun with its adjectives."""

    side: Any = "any"
    is_target: bool = False
    qualities: Qualities = ()
    is_plural: bool = False


means("noun", "creature|character|attacker", Head())
means("noun", "enemy", Head("enemy"))
means("noun", "[willing] ally [of (yours|{oneself})]|willing (creature|target)", Head("ally"))
means(  # a target that has allies to speak of is an enemy
    "noun",
    "ally of the target|[of] the target 's ally",
    Head("enemy", qualities=(lambda who: c.Not(c.Matches(who, only("target"))),)),
)
means("noun", "target", Head(is_target=True))
phrase("noun", "{tags}")(lambda tags: Head(qualities=(tags,)))
means("side", "ally|allied|friendly", "ally")
means("side", "enemy", "enemy")


@phrase("head noun", "[{adjectives}] [{side} [{more:adjectives}]] {noun} {plural}")
def _head(
    noun: Head, plural: bool, adjectives: Qualities = (), side: str = "", more: Qualities = ()
) -> Head | None:
    if side and noun.side != "any":
        return None
    return Head(side or noun.side, noun.is_target, adjectives + more + noun.qualities, plural)


# How many may be chosen, where 0 is all, and the article that says so.
means("how many", "a", (1, "a"))
means("how many", "a single|any one|one of the", (1, ""))
means("how many", "any number of|multiple", (ANY_NUMBER, ""))
means("how many", "any [of {ours}]", (0, "any"))
means("how many", "each [[one] of {ours}]|every|all [of] [the|{ours}]", (0, "every"))
means("how many", "{ours}", (0, "own"))
means("how many", "[all|any|each] [of] its", (0, "its"))
means("how many", "one [or more] of its", (1, "its"))
means("how many", "no|none of (the|{its})", (1, "no"))
means("how many", "the (first|next)", (1, "first"))
means("how many", "(the|{its}) nearest", (1, "nearest"))
means("how many", "(a|one) (random|randomly (chosen|determined))", (1, "random"))
means("how many", "another|(a|one) different|a second", (1, "another"))
phrase(
    "how many",
    "[up to|at least] {number} [or more] [of {ours}]",
    "{_:number} (or|to) {number}|one [,] two [[,] three] [,] or {number}",
)(lambda number: (number, "") if number else None)
phrase("how many", "(fewer|less) than {number} [of {its}]")(lambda number: (number, "no"))
phrase("how many", "no more than {number}")(lambda number: (number + 1, "no"))


means("choice", "of {its} choice|[that] {bearer} chooses", "chosen")


@phrase(
    "group",
    "[{count:how many}] [<other:other|different|separate>] {head:head noun}"
    " ([{after:qualifiers}] [{choice}]|{choice} {after:qualifiers})",
)
def described(
    scene: Scene,
    head: Head,
    count: tuple[int, str] | None = None,
    other: str = "",
    after: Qualities = (),
    choice: str = "",
) -> Party | None:
    number, article = count or (0, "")
    is_plain = not (head.qualities or after)
    is_bare = count is None and not head.is_plural
    if (
        is_bare
        and scene.label not in ("Target", "Requirement")
        and (not head.is_target or (is_plain and head.side == "any"))
    ):
        return None
    if is_plain and not number and article in ("own", "its") and not head.is_plural:
        return None  # "your ally" is the one that has been spoken of
    if (
        is_plain
        and head == Head(is_target=True, is_plural=head.is_plural)
        and article in ("every", "own", "its")
    ):
        return None  # "each target" is the target
    if article in ("its", "nearest") and head.side == "ally" and _speaks_for_another(scene):
        return None  # filters know only the user's allies
    number = number or ANY_NUMBER * bool(choice) or int(is_bare)
    pick: Any = article if article in ("nearest", "random") else "chosen"
    differs = (
        _other_than(scene, head.side)
        if other == "other" or article == "another" or (other and number == 1)
        else None
    )
    some = narrowed(Creatures(head.side, count=number, pick=pick), *head.qualities, *after, differs)
    some = replace(some, tests=tuple(test for test in some.tests if test != ALWAYS))
    kept: Any = article if article in ("a", "any", "every", "no", "first") else "a" * is_bare
    of_targets = head.is_target or HIT in some.tests or MISSED in some.tests
    return Party(None, some, kept, of_targets and not (other or article == "another"))


def _speaks_for_another(scene: Scene) -> bool:
    """Whether "its allies" may be those of someone other than the user."""
    return (scene.talk.its or scene.talk.subject or "user") != "user"


def _other_than(scene: Scene, side: str) -> Quality | None:
    talk = scene.talk
    spoken_of = talk.ally if side == "ally" else talk.target
    if spoken_of == "target" and scene.triggers and not (scene.power.targets or scene.attacks):
        spoken_of = talk.other
    is_known = scene.power.targets or scene.attacks or spoken_of != "target"
    if scene.label == "Target" or not (spoken_of and is_known) or spoken_of == "opponent":
        return None
    return lambda who: c.Not(c.Matches(who, only(spoken_of)))


@phrase("counted", "[other|[one] of {its}] {head:head noun} [{after:qualifiers}]")
def _counted(scene: Scene, head: Head, after: Qualities = ()) -> Party:
    """What follows "for each". Those that this power has hit are known by its name."""
    some = sure(sure(described(scene, head._replace(is_plural=True), after=after)).some)
    deeds: dict[c.Test, Any] = {HIT: "hits", MISSED: "misses"}
    if scene.within("hit") and deeds.keys() & set(some.tests):
        raise Unclear  # those on the later targets are yet to come
    name = scene.power.name
    tests = (
        c.Did(deeds[x], "user", "candidate", "turn", name) if x in deeds else x for x in some.tests
    )
    return Party(some=replace(some, tests=tuple(tests)))


def _held_by_the_user(name: str) -> Party:
    return Party(some=Creatures(tests=(c.Has("candidate", name, "user"),)))


phrase("group", "<word:anyone|someone|everyone> [{after:qualifiers}]")(
    lambda word, after=(): Party(some=narrowed(Creatures(count=int(word == "someone")), *after))
)
phrase("group", "[any of] {its} ({name:token}|<name:marked> (target|enemy|creature))")(
    _held_by_the_user
)


@phrase("group", "the {head:head noun} [{after:qualifiers}]", doubt=3)
def _the_only(scene: Scene, head: Head, after: Qualities = ()) -> Party | None:
    """ "The grabbed creature" is whichever the user has grabbed."""
    some = sure(sure(described(scene, head._replace(is_plural=True), after=after)).some)
    held = [x for x in some.tests if isinstance(x, c.Has) and x.condition in _HOLDS]
    own = tuple(replace(held[0], by="user") if x in held else x for x in some.tests)
    return (
        Party(some=replace(some, tests=own, count=int(not head.is_plural)))
        if len(held) == 1
        else None
    )


# What narrows them

list_of("qualifiers", "qualifier", "[and]")
same_as("qualifier", "{positions}", "[of] {size}")


@phrase("qualifier", "that {steps:own fact}")
def _that_is(scene: Scene, steps: Steps) -> Quality | None:
    return quality_of(scene, steps) if steps[0].predicate.finite else None


@phrase("reduced", "{steps:own fact}")
def _reduced(steps: Steps) -> Steps | None:
    """ "Marked by you" and "taking ongoing damage", with no "that is"."""
    is_reduced = all(not x.predicate.finite and x.predicate.shape != "unsaid" for x in steps)
    return steps if is_reduced else None


phrase("qualifier", "{steps:reduced}")(quality_of)
phrase("qualifier", "[that|whom] {steps:gapped fact}")(
    lambda scene, who, steps: as_a_test(scene, steps, gap=who)
)


@phrase(
    "qualifier",
    "[,] (other than|except [for]|besides|apart from|excluding) {party} [,]",
    r"\( (other than|except [for]|excluding|not including) {party} \)",
)
def _except(scene: Scene, who: Role, party: Party) -> c.Test:
    return c.Not(c.Matches(who, any_one(scene, party, who)))


same_as("party", "{one}", "{group}")


@phrase("party", "{group} [[,] that|to] {deeds:relative}", doubt=2)
def _any_that(group: Party, deeds: Steps) -> Party | None:
    """ "Any enemy that shifts", "a creature hit by a melee attack", "the first ally to hit it"."""
    return group._replace(deeds=deeds) if group.some and group.some.count <= 1 else None


same_as("relative", "{own event}")


@phrase("relative", "{steps:gapped event}")
def _turned_round(steps: Steps) -> Steps | None:
    """ "That you hit" is "that is hit by you"."""
    first = steps[0]
    if first.subject is None or len(steps) > 1 or first.predicate.shape == "perfect":
        return None
    roles = (*first.predicate.roles, ("doer", first.subject.said))
    return (
        first._replace(
            subject=None, predicate=first.predicate._replace(inverted=True, roles=roles)
        ),
    )


@phrase(
    "party",
    "[both|either] {one} <joint:and|or|and / or> {other:party}",
    "{other:group} <joint:and|or> {one}",
    "{one:group} <joint:and|or> {other:group}",
    doubt=1,
)
def _both(one: Party, joint: str, other: Party) -> Party | None:
    if (
        one in (other, *other.members)
        or one.deeds
        or other.deeds
        or "no" in (one.article, other.article)
    ):
        return None
    if (
        one == YOU
        and other.some
        and not (other.of_targets or (joint == "and" and other.some.count))
    ):
        return other._replace(some=replace(other.some, or_user=True))
    return Party(members=(one, *(other.members or [other])), either=joint != "and")


phrase("party", "you both|both of you", doubt=-1)(
    lambda scene: _both(YOU, "and", Party(sure(scene.talk.other)))
)
phrase(
    "party", r"{group} (\( including {oneself} [itself] \)|[,] including {oneself} [itself] [,])"
)(lambda group: group.some and group._replace(some=replace(group.some, or_user=True)))
same_as("agent", "{party}", "{blows}")
phrase("creatures", "{party}")(lambda scene, party: any_one(scene, party, scene.talk.its))
