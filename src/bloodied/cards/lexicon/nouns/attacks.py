"""Attacks and powers: their kinds, their names, and the one that is being spoken of."""

from bloodied.cards.meaning.outline import Until
from bloodied.cards.meaning.parties import IT, Blows, Party
from bloodied.cards.meaning.roles import all_of, sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import CRITICAL
from bloodied.cards.syntax.matcher import OWN_WORD, Matcher
from bloodied.cards.syntax.phrases import (
    Readings,
    filler,
    list_of,
    means,
    one_of,
    phrase,
    same_as,
    scanner,
)
from bloodied.model import criteria as c
from bloodied.model.words import standard_words

Tests = tuple[c.Test, ...]
CHARGE = c.AttackIs(("charge",))
BY_WEAPON = c.AttackIs(("weapon",))


@scanner("power name", opens=[OWN_WORD])
def _power_name(matcher: Matcher, place: int) -> Readings:
    """Another of the user's powers."""
    words = matcher.words
    known = (x for x in matcher.names.powers if x[0][0] == words[place])
    return [(name, place + len(x), 0) for x, name in known if words[place : place + len(x)] == x]


@scanner("card name", opens=[OWN_WORD])
def _card_name(matcher: Matcher, place: int) -> Readings:
    name = matcher.names.card
    is_named = name and matcher.words[place : place + len(name)] == name
    return [(True, place + len(name), 0)] if is_named else []


filler("this power", "(this|the) (power|ability)|this|{_:card name}")
means("basic", "melee basic [attack]|basic melee attack", "melee basic attack")
means("basic", "ranged basic [attack]|basic ranged attack", "ranged basic attack")
means(
    "basic",
    r"basic attack [\( melee or ranged \)]|(basic melee or ranged|melee or ranged basic) attack"
    "|melee basic attack or a ranged basic attack",
    "basic attack",
)
same_as("slot", "<word:standard|move|minor>")
same_as("action", "{slot} action", "<word:free|opportunity> action", "<word:no action>")
means("action", r"[immediate] [\(] interrupt [\)] [action]", "immediate interrupt")
means("action", r"[immediate] [\(] reaction [\)] [action]", "immediate reaction")

# Kinds of attack

one_of(
    "sort word",
    "melee ranged close area basic opportunity charge encounter burst blast wall".split(),
)
same_as("sort word", "{keyword}", "{type}")
means("sort word", "at will", "at-will")
means("sort word", "daily", "day")
phrase("sort word", "{word:weapon property} weapon")(lambda word: f"{word} weapon")
list_of("sort words", "sort word", "[attack [roll]] (,|[,] and|[,] or) [a]")
phrase("sort", "{words:sort words} [{sort}]")(
    lambda words, sort=None: (
        all_of(c.AttackIs(words), sort) if len({*words}) == len(words) else None
    )
)
means("sort", "unarmed", c.AllOf((BY_WEAPON, c.Wields("attacker", ("unarmed",)))))
phrase("sort", "{name:power name}")(lambda name: c.AttackIs((standard_words(name),)))


@phrase(
    "aimed",
    "that [<no:do not|fail to>] (include|target) {party:one} [as (a|one of its) target|among its"
    " target]",
    "<no:without> (including|targeting) {party:one}",
)
def _including(party: Party, no: str = "") -> c.Test:
    test = c.Includes(party.who or "user")
    return c.Not(test) if no else test


phrase("aimed", "that [<no:do not>] (do|deal) {types} damage")(
    lambda types, no="": c.Not(c.AttackIs(types)) if no else c.AttackIs(types)
)
phrase(
    "aimed",
    "(that [normally] (target|is against)|against|vs|targeting) [{its}] {words:defenses}",
    "(with|that has) the {words:sort words} (tag|keyword)",
)(lambda words: c.AttackIs(words))
means("aimed", "[,] but not [by] a critical hit", c.Not(CRITICAL))
means("aimed", "(after|as part of|at the end of) a charge", CHARGE)


@phrase("attacks", "[a|any|all|{its}] [{sort}] (attack [roll|power]|power) [{aimed}]")
def _attacks(sort: c.Test | None = None, aimed: c.Test | None = None) -> Tests:
    """The tests that tell such attacks from others."""
    return tuple(test for test in (sort, aimed) if test is not None)


phrase("attacks", "a [<origin:melee|ranged>] weapon")(
    lambda origin="": (c.AllOf((c.AttackIs((origin,)), BY_WEAPON)) if origin else BY_WEAPON,)
)
phrase("attacks", "a {word:weapon property} weapon")(
    lambda word: (c.AttackIs((f"{word} weapon",)),)
)
phrase("attacks", "[a|{its}] {name:power name}")(
    lambda name: (c.AttackIs((standard_words(name),)),)
)
means("attacks", "an area effect", (c.AttackIs(("close", "area")),))
means("attacks", "any kind of attack", ())
means("such a hit", "a charge", (CHARGE,))
means("such a hit", "(a|any) critical hit", (CRITICAL,))
means("such a hit", "a non critical hit", (c.Not(CRITICAL),))
same_as("attacks", "{such a hit}")

# Attacks as a subject

same_as("maker", "{owner}", "{group} 's")
same_as("blow time", "{until}", "{before}")
phrase("before", "before {deadline}")(lambda deadline: Until(deadline))
same_as("victim", "[made|scored] (against|on|vs|to) {party}", "that (hit|target) {party}")
one_of("blow noun", ("attack", "hit", "attack roll", "attack power", "power"))


@phrase(
    "blows",
    "[(all|each|any|every|one) [of]] {by:maker} [<once:next|first>] [{sort}] {noun:blow noun}"
    " [{aimed}] [{on:victim}] [that hit] [{until:blow time}]",
    "[a|all|each|any|every|the <once:next|first>] [{sort}] {noun:blow noun} [{aimed}]"
    " [[that] {by:party} makes|(by|made by|from) {by:party}] [{on:victim}] [{until:blow time}]",
    doubt=1,
)
def _blows(
    scene: Scene,
    noun: str,
    by: Party | None = None,
    on: Party | None = None,
    once: str = "",
    sort: c.Test | None = None,
    aimed: c.Test | None = None,
    until: Until | None = None,
) -> Blows:
    if by == IT and scene.talk.subject == "user" and not scene.names.second_person:
        by = Party("user")  # "the orc is faster, and its attacks ..."
    return Blows(by, on, _attacks(sort, aimed), "", bool(once), noun == "hit", until)


phrase("blows", "{tests:such a hit} [{on:victim}]")(lambda tests, on=None: Blows(None, on, tests))
phrase("blows", "(a|any) [{words:sort words}] effect")(
    lambda words=(): Blows(tests=(c.AttackIs(words),) * bool(words), is_attack=False)
)
phrase("blows", "{by:maker} {name:power name}", "{name:power name}", doubt=2)(
    lambda name, by=None: Blows(by or Party("user"), tests=(c.AttackIs((standard_words(name),)),))
)
phrase("blows", "the next ally (to|that) attacks {on:one} [{until:before}]")(
    lambda on, until=None: Blows(Party(some=c.Creatures("ally")), on, once=True, until=until)
)


@phrase(
    "blows",
    "(the|that|this) ([{_:power name}|secondary|second|primary|melee|ranged|charge]"
    " (attack [roll]|hit)"
    "|{_:basic})|this [power|damage]|the (power|damage)",
    "(the|that) <triggering:triggering> [(creature|enemy|ally) 's] (attack [roll]|hit)",
    "the attack that <triggering:triggered> this (power|interrupt|reaction)",
)
def the_attack(scene: Scene, triggering: str = "") -> Blows:
    talk = scene.talk
    if not triggering and (scene.has_attacked or not scene.triggered):
        return Blows(Party(sure(talk.striker)), the="own")
    is_users = scene.triggers and all(x.actor and x.actor.only == "user" for x in scene.triggers)
    return Blows(Party("user" if is_users else "attacker"), the="triggering")


@phrase("blows", "{by:owner} (attack|hit) {plural}")
def _their_attack(scene: Scene, by: Party, plural: bool) -> Blows | None:
    """Where one has just been made, "its attack" is that one."""
    if plural or scene.standing or not (scene.triggers or scene.has_attacked):
        return None
    the = the_attack(scene)
    return the if by.who is None or the.by == by or the.the == "triggering" else None


means("so many attacks", "both [of (the|these)]|two [of (the|these)]", 2)
means("so many attacks", "either|at least one|one of (the|these)", 1)
means("so many attacks", "neither", 0)
same_as("so many attacks", "(all|at least) {number} [of (the|these)]", "{number} or more [of the]")
phrase("blows", "{count:so many attacks} [{_:power name}] [attacks]", doubt=2)(
    lambda count: Blows(Party("user"), the="own", how_many=count)
)

# What a saving throw can be against

same_as("bane", "[being] {condition} [effect|condition]", "{affliction} [effect]")
same_as("bane", "{keyword} [effect]", "[ongoing] {type} [damage|effect]")
means("bane", "ongoing damage", "ongoing")
list_of("banes", "bane")
