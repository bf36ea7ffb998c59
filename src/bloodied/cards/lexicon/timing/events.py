"""Further ways in which a Trigger line or a "when" names an event."""

from bloodied.cards.lexicon.frames.circumstances import with_tests
from bloodied.cards.lexicon.nouns.attacks import Tests
from bloodied.cards.meaning.occasions import BY_AN_ATTACK, Occasion, occasion_of
from bloodied.cards.meaning.parties import Party, true_of
from bloodied.cards.meaning.roles import narrowed, only
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import CRITICAL
from bloodied.cards.syntax.clauses import Steps
from bloodied.cards.syntax.phrases import filler, list_of, one_of, phrase, same_as
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import criteria as c
from bloodied.model.words import Role, standard_words

# Attacks

same_as("a named attack", "[a|{its}] {power name} [attack|power]")
list_of("named attacks", "a named attack", "(,|[,] or)")


@phrase("attacks", "[either] {first:a named attack} (,|[,] or) {others:named attacks}")
def _any_of_them(first: str, others: tuple[str, ...]) -> Tests:
    return (c.AttackIs(tuple(map(standard_words, (first, *others)))),)


@phrase("aimed", "that (include|target) {party:group} [as a target|in {extent}]", doubt=1)
def _taking_in(scene: Scene, party: Party) -> c.Test:
    return true_of(scene, party, c.Includes)


Verb("make|land", "a successful {attacks}", "(against|on) {whom:party}").happens(
    lambda doer, attacks, whom=None: c.Trigger("hits", doer, whom, attacks)
)
phrase("occasion", "a critical hit is (scored|made|landed) (against|on) {creatures}")(
    lambda creatures: Occasion((c.Trigger("hits", None, creatures, (CRITICAL,)),), creatures.only)
)
filler("the object of", "(the|a) target of|subject to")


@phrase("occasion", "{the object of} {attacks}")
def _is_attacked(attacks: Tests) -> Occasion:
    return Occasion((c.Trigger("attacks", None, only("user"), attacks),), "user")


Verb("use", "{first:a named attack} (,|[,] or) {others:named attacks}").happens(
    lambda doer, first, others: c.Trigger(
        "uses", doer, details=tuple(map(standard_words, (first, *others)))
    )
)
phrase("occasion", "{name:a named attack} is used", "the use of {name:a named attack}")(
    lambda name: Occasion(
        (c.Trigger("uses", only("user"), None, (), (standard_words(name),)),), "user"
    )
)

# Movement and conditions


@Verb("flank", "{whom:role}").happens
@Verb("move", "(into|to) [a] (position|square) (to flank|{_:flanks}) {whom:role}").happens
def _comes_to_flank(doer: c.Creatures, whom: Role) -> c.Trigger:
    return c.Trigger("enters", narrowed(doer, lambda who: c.HasAdvantage(who, whom, flanking=True)))


filler("flanks", "flanking|that flanks|(where|in that|from that) it flanks")
one_of("forcing", ("push", "pull", "slide"))
list_of("forcings", "forcing", "(,|[,] or) [a]")
Verb("be", "(subject|subjected) to (a {forcings} [effect]|forced movement)", voice="fate").happens(
    lambda doer, forcings=(): c.Trigger("forces", None, doer, details=forcings)
)
Verb("be|take", "(forcibly moved|forced movement)", voice="fate").happens(
    lambda doer: c.Trigger("forces", None, doer)
)
list_of("afflictions", "affliction", "(,|[,] or) [a]")
Verb(
    "be|take",
    "[(subject|subjected) to|affected by] (a|any) ({afflictions} effect|effect that {afflictions}"
    " {oneself})",
    voice="fate",
).happens(lambda doer, afflictions: c.Trigger("afflicts", None, doer, details=afflictions))
Verb("deal", "any {types} damage").happens(
    lambda doer, types: c.Trigger("damages", doer, details=types)
)
Verb("use|take", "the stand up action").happens(lambda doer: c.Trigger("stands", doer))
Verb("drop|fall", "(below 0 hp|to 0 hp and (is killed|dies))", voice="fate").happens(
    lambda doer: c.Trigger("drops", None, doer)
)


@phrase("occasion", "you use {test:this item} to {steps:own event}")
def _by_its_use(scene: Scene, test: c.Test, steps: Steps) -> Occasion:
    return with_tests(occasion_of(scene, steps, Party("user")), test)


# Damage and conditions, told by what they come to

Verb("take", "damage that [would] (reduce|drop) {oneself} to {zero}", voice="fate").happens(
    lambda doer: c.Trigger("drops", None, doer)
)
Verb("take", "damage from an attack that bloodies {oneself}", voice="fate").happens(
    lambda doer: c.Trigger("bloodies", None, doer, (BY_AN_ATTACK,))
)
Verb("make", "{whom:party} {conditions}").happens(
    lambda doer, whom, conditions: c.Trigger("afflicts", doer, whom, details=conditions)
)
Verb("use", "a power (that has|with) the {words:sort words} (tag|keyword)", doubt=-1).happens(
    lambda doer, words: c.Trigger("uses", doer, None, (c.AttackIs(words),))
)
Verb("make", "a [d20] roll [[that] {bearer} dislikes]", doubt=1).happens(
    lambda doer: c.Trigger("rolls d20", doer)
)
