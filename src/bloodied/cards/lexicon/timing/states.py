"""What a trigger, a requirement or an "if" can ask about how things stand."""

from bloodied.cards.meaning.facts import company
from bloodied.cards.meaning.parties import Party, any_one
from bloodied.cards.meaning.roles import any_of, negated
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.syntax.phrases import filler, means, phrase, same_as
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import criteria as c
from bloodied.model.amounts import at_least
from bloodied.model.words import Role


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

phrase("company", "{party:group}")(lambda scene, party: (company(scene, party),))
Verb("have", "{company}", doubt=3).holds(
    lambda doer, company: company[0] if doer == "user" else None
)
same_as("so many", "[at least] {number} [or more]")
means("so many", "a|any", 1)


@Verb("have", "{least:so many} (of {ours} allies|ally of {_:user}) {far:nearness} it").holds
def _is_beset(doer: Role, least: int, far: int) -> c.Test:
    return c.Exists(c.Creatures("ally", (c.Within("candidate", far, doer),)), least)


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
Verb("have", "(full|maximum|all [of] {its}) hp").holds(
    lambda doer: c.Has(doer, "at full hit points")
)
phrase("status", "{affected} (a|any) {afflictions} (effect|condition)", doubt=1)(
    lambda who, afflictions: any_of(*(c.Has(who, name) for name in afflictions))
)
phrase("possession", "this trait|[the] {_:card name} [trait]")(
    lambda scene, who: c.HasCard(who, scene.power.name) if scene.trait else None
)
phrase("status", "suffering (the|its) effects")(
    lambda scene, who: c.Under(who, scene.power.name) if scene.label == "Recharge" else None
)
