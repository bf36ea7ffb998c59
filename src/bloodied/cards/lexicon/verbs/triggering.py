"""Other ways in which a Trigger line, or a "when" or an "if", says what the game's verbs do."""

from bloodied.cards.lexicon.nouns.attacks import Tests
from bloodied.cards.meaning.facts import company
from bloodied.cards.meaning.occasions import Occasion
from bloodied.cards.meaning.parties import Party, any_one, true_of
from bloodied.cards.meaning.roles import narrowed, negated, only
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import CRITICAL
from bloodied.cards.syntax.phrases import filler, list_of, means, one_of, phrase, same_as
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import criteria as c
from bloodied.model.amounts import at_least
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

# Positions and plights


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


@phrase(
    "qualifier",
    "{far:nearness} and <name:marked|grabbed|dominated> by {role}",
    "<name:marked|grabbed|dominated> by and {far:nearness} {role}",
)
def _near_and_held(who: Role, far: int, name: str, role: Role) -> c.Test:
    return c.AllOf((c.Within(who, far, role), c.Has(who, name, role)))


@phrase("status", "{party:group}", doubt=3)
def _one_such(scene: Scene, who: Role, party: Party) -> c.Test | None:
    """ "Is a living creature that is slowed"."""
    return c.Matches(who, any_one(scene, party)) if party.article == "a" else None


phrase("own claim", "not {test:own claim}")(negated)
phrase("status", "at {number} (hp or (fewer|less)|or (fewer|less) hp)")(
    lambda who, number: c.Not(at_least(number + 1, "hit points", who)) if number else None
)
means("modal", "must be able to", ("can", ""))
phrase("claim", "{name:a named attack} is (active|in effect)")(
    lambda name: c.HasCard("user", name, active=True)
)
Verb("use", "{itself} while {test:any claim}").holds(
    lambda doer, test: test if doer == "user" else None
)

# Company

phrase("company", "{party:group}")(lambda scene, party: (company(scene, party),))
Verb("have", "{company}", doubt=3).holds(
    lambda doer, company: company[0] if doer == "user" else None
)
same_as("so many", "[at least] {number} [or more]")
means("so many", "a|any", 1)


@Verb("have", "{least:so many} (of {ours} allies|ally of {_:user}) {far:nearness} it").holds
def _is_beset(doer: Role, least: int, far: int) -> c.Test:
    return c.Exists(c.Creatures("ally", (c.Within("candidate", far, doer),)), least)


# What a power of the user's has done to someone

filler("affected", "(affected|afflicted) by|(under|suffering [from]) the effects of|subject to")
phrase("own power", "(this|the) power")(lambda scene: scene.power.name)
same_as("own power", "{a named attack}")
phrase("own power", "{_:card name}")(lambda scene: scene.power.name)


@phrase("touched", "{affected} {power:own power}", "{condition} (by|with) {power:own power}")
def _touched(scene: Scene, who: Role, power: str, condition: str = "") -> c.Test | None:
    """The user is under a power of its own while that is in effect."""
    if scene.within("hit", "miss") and power == scene.power.name:
        return None  # nobody can say whether this use counts
    if who == "user" and not condition:
        return c.HasCard(who, power, active=True)
    return c.Under(who, power, condition)


same_as("status", "{touched}")
same_as("qualifier", "{touched}")
phrase("qualifier", "(unaffected|not affected) by {power:own power}")(
    lambda who, power: c.Not(c.Under(who, power))
)
Verb("deal", "any {types} damage").happens(
    lambda doer, types: c.Trigger("damages", doer, details=types)
)
