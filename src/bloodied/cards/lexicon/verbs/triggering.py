"""Other ways in which a Trigger line, or a "when" or an "if", says what the game's verbs do."""

from bloodied.cards.lexicon.frames.circumstances import with_tests
from bloodied.cards.lexicon.nouns.attacks import Tests
from bloodied.cards.meaning.facts import company
from bloodied.cards.meaning.occasions import BY_AN_ATTACK, Occasion, occasion_of
from bloodied.cards.meaning.parties import Blows, Party, any_one, true_of
from bloodied.cards.meaning.roles import any_of, is_variable, narrowed, negated, only
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import CRITICAL
from bloodied.cards.syntax.clauses import Steps
from bloodied.cards.syntax.phrases import filler, list_of, means, one_of, phrase, same_as
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import criteria as c
from bloodied.model import effects as e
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
    "near and held",
    "{far:nearness} and <name:marked|grabbed|dominated> by {role}",
    "<name:marked|grabbed|dominated> by and {far:nearness} {role}",
)
def _near_and_held(who: Role, far: int, name: str, role: Role) -> c.Test:
    return c.AllOf((c.Within(who, far, role), c.Has(who, name, role)))


same_as("qualifier", "[that is] {near and held}", doubt=-2)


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
phrase("named power", "(this|the) power")(lambda scene: scene.power.name)
same_as("named power", "{a named attack}", "the {power name} [power]")
phrase("named power", "{_:card name}")(lambda scene: scene.power.name)


@phrase(
    "touched",
    "{affected} {power:named power}",
    "{condition} (by|with) {power:named power}",
    doubt=-1,
)
def _touched(scene: Scene, who: Role, power: str, condition: str = "") -> c.Test | None:
    """The user is under a power of its own while that is in effect."""
    if scene.within("hit", "miss") and power == scene.power.name:
        return None  # nobody can say whether this use counts
    if who == "user" and not condition:
        return c.HasCard(who, power, active=True)
    return c.Under(who, power, condition)


same_as("status", "{touched}")
same_as("qualifier", "{touched}")
phrase("qualifier", "(unaffected|not affected) by {power:named power}")(
    lambda who, power: c.Not(c.Under(who, power))
)
Verb("deal", "any {types} damage").happens(
    lambda doer, types: c.Trigger("damages", doer, details=types)
)


# Those who have been spoken of


@phrase("one", "one of (those|these|the) <noun:ally|enemy>|one of <noun:it>", doubt=1)
def _one_of_those(scene: Scene, noun: str) -> Party | None:
    """After "if it is adjacent to any of your allies"."""
    found = {"ally": scene.talk.ally, "enemy": scene.talk.enemy}
    known = [x for side, x in found.items() if noun in (side, "it") and x and is_variable(x)]
    return Party(known[0]) if len(known) == 1 else None


@phrase("one", "the (struck|bloodied|damaged|targeted) <noun:creature|enemy|ally>", doubt=1)
def _the_one_that_was(scene: Scene, noun: str) -> Party | None:
    who = {"ally": scene.talk.ally, "enemy": scene.talk.enemy}.get(noun, scene.talk.other)
    return Party(who) if who and who != "opponent" else None


phrase("one", "this creature", doubt=-1)(
    lambda scene: None if scene.names.of_a_hero or scene.within("hit", "miss") else Party("user")
)
phrase("one", "the (creature|enemy|target) that (made|triggered) the [triggering] attack")(
    lambda scene: (
        Party("attacker") if scene.answers("attacks", "hits", "misses", "damages") else None
    )
)
phrase("blows", "an enemy [{sort}] attack", doubt=-1)(
    lambda sort=None: Blows(Party(some=c.Creatures("enemy", count=1)), tests=(sort,) * bool(sort))
)
Verb("have", "(full|maximum|all [of] {its}) hp").holds(
    lambda doer: c.Has(doer, "at full hit points")
)
Verb("use|take", "the stand up action").happens(lambda doer: c.Trigger("stands", doer))
Verb("drop|fall", "(below 0 hp|to 0 hp and (is killed|dies))", voice="fate").happens(
    lambda doer: c.Trigger("drops", None, doer)
)

# An item's own attacks

means(
    "item noun",
    "weapon|blade|sword|bow|crossbow|axe|hammer|spear|dagger|mace|flail|sling|polearm",
    ("weapon",),
)
means("item noun", "implement|[holy] symbol|rod|orb|wand|totem|tome", ("implement",))
means("item noun", "staff|ki focus", ("implement", "weapon"))


@phrase("this item", "(this|the) {kinds:item noun}")
def _this_item(scene: Scene, kinds: tuple[str, ...]) -> c.Test | None:
    """Its power is the player's to use or not. A property would apply to any weapon, unasked."""
    return None if scene.trait or not scene.names.second_person else c.AttackIs(kinds)


filler(
    "by way of",
    "using|with|through|(made|cast|delivered) (with|by|through)|that uses|you make using",
)
phrase("attacks", "{test:this item}")(lambda test: (test,))
same_as("aimed", "{by way of} {this item}")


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
phrase("status", "{affected} (a|any) {afflictions} (effect|condition)", doubt=1)(
    lambda who, afflictions: any_of(*(c.Has(who, name) for name in afflictions))
)
Verb("use", "a power (that has|with) the {words:sort words} (tag|keyword)", doubt=-1).happens(
    lambda doer, words: c.Trigger("uses", doer, None, (c.AttackIs(words),))
)
Verb(
    "be", "if {whom:role} is {conditions} , (that|the) (condition|mark) ends", unsaid=True, doubt=-9
).does(lambda whom, conditions: e.Cure(whom, conditions))
phrase("possession", "this trait|[the] {_:card name} [trait]")(
    lambda scene, who: c.HasCard(who, scene.power.name) if scene.trait else None
)
phrase("status", "suffering (the|its) effects")(
    lambda scene, who: c.Under(who, scene.power.name) if scene.label == "Recharge" else None
)
Verb("make", "a [d20] roll [[that] {bearer} dislikes]", doubt=1).happens(
    lambda doer: c.Trigger("rolls d20", doer)
)
