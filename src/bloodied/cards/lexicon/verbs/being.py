"""Being, having, holding and seeing."""

from dataclasses import replace

from bloodied.cards.lexicon.nouns.parties import ALWAYS
from bloodied.cards.lexicon.nouns.qualities import any_in, plight, quality
from bloodied.cards.meaning.parties import Party, leave_unsaid, true_of
from bloodied.cards.meaning.roles import Quality, any_of, sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import CRITICAL
from bloodied.cards.syntax.phrases import filler, phrase, same_as
from bloodied.cards.syntax.predicates import Predicate
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import criteria as c
from bloodied.model import states as s
from bloodied.model.amounts import TRAINING, at_least
from bloodied.model.node import rewrite
from bloodied.model.words import Role

same_as("status", "{attributes}", "{positions}", "a {attributes} [creature]")
phrase("status", "both {one:attributes} and {other:attributes}")(
    lambda who, one, other: c.AllOf((one(who), other(who)))
)
phrase("status", "[under|affected by] {its} {token}")(lambda who, token: c.Has(who, token, "user"))
phrase("status", "in [a|{its}] {form}")(lambda who, form: c.Has(who, form))
phrase("status", "trained in {skill}")(lambda who, skill: at_least(TRAINING, skill, who))
phrase("status", "hidden from {role}")(
    lambda who, role: c.AllOf((c.Has(who, "hidden"), c.Not(c.Sees(role, who))))
)
plight("status", "in a rage", "raging")
plight("status", "in a stance", "in a stance")
plight("status", "at (full|maximum) hp", "at full hit points")
plight("status", "at {zero}", "at 0 hit points")
plight("status", "riding a mount", "mounted")
plight("status", "on {its} first turn [of (the|a) encounter]", "on its first turn")
plight(
    "status",
    r"bloodied (\( either by this attack [,] or already [bloodied] \)"
    "|before or after (the|this) [initial] (damage|attack))",
    "bloodied",
)
quality("status", "unarmed", lambda who: c.Wields(who, ("unarmed",)))
quality("status", "standing|alive", lambda who: c.Not(c.Has(who, "at 0 hit points")))
any_in("statuses", "status")

filler("suffering", "suffering [from]|affected by|subject to|under [the effects of]")
same_as("burden", "{attributes}")
phrase("burden", "ongoing [{types}] damage")(lambda who, types=(): c.TakesOngoing(who, types))
plight("burden", "(a|any) {savable thing}", "under an effect that a save can end")
phrase("burden", "{its} {token}")(lambda who, token: c.Has(who, token, "user"))
same_as("status", "{suffering} {burden}")
same_as("qualifier", "{suffering} {burden}")
phrase("named state", "under {name:word}", doubt=2)(
    lambda who, name: None if name in ("the", "a", "your", "its") else c.Has(who, name, "user")
)
same_as("status", "{named state}")
same_as("qualifier", "{named state}")
plight("qualifier", "at {zero}", "at 0 hit points")
quality("qualifier", "[that] {bearer} is adjacent to", lambda who: c.Within(who, 1))
quality(
    "qualifier",
    "[that] {bearer} is hidden from|from that {bearer} is hidden",
    lambda who: c.AllOf((c.Has("user", "hidden"), c.Not(c.Sees(who, "user")))),
)


@Verb(
    "be|remain|stay",
    "{statuses}",
    "<before:before the attack|before this attack>",
    voice="either",
    unsaid=True,
).holds
def _is(
    scene: Scene, doer: Role, statuses: Quality, said: Predicate, before: str = ""
) -> c.Test | None:
    scene.already |= said.past
    return None if scene.talk.blows or said.modal == "can" else statuses(doer)


Verb("have", "{possession}", voice="either").holds(lambda doer, possession: possession(doer))
Verb("survive", voice="fate").holds(lambda doer: c.Not(c.Has(doer, "at 0 hit points")))
Verb("wield|hold|use|carry", "{weapons}").holds(lambda doer, weapons: c.Wields(doer, weapons))
Verb("be", "armed with {weapons}").holds(lambda doer, weapons: c.Wields(doer, weapons))
filler("this encounter", "[in|during] (this|the) encounter")
Verb("act|take", "[a turn]", "yet", "{this encounter}").holds(
    lambda doer, said: c.Not(c.Has(doer, "yet to take a turn")) if said.shape == "perfect" else None
)
Verb("have", "yet to act", "{this encounter}").holds(lambda doer: c.Has(doer, "yet to take a turn"))

# "It" that stands for nobody
phrase("claim", "it is <no:not> {whose:possessor} turn|it is {whose:possessor} turn")(
    lambda whose, no="": c.Not(c.OwnTurn(whose)) if no else c.OwnTurn(whose)
)
for _kind in ("claim", "requirement line"):
    phrase(_kind, "it is the first round [of (combat|(the|a) encounter)]")(
        lambda: at_least(1, "round", most=1)
    )


@phrase("claim", "there is {party:group}")
def _there_is(scene: Scene, party: Party) -> c.Test:
    test = true_of(scene, party, lambda _: ALWAYS)
    return rewrite(
        test,
        lambda x: (
            replace(x, tests=x.tests[:-1])
            if isinstance(x, c.Creatures) and ALWAYS in x.tests
            else x
        ),
    )


# What is so of the attack that is being spoken of

filler("this blow", "({this power}|this attack)")
phrase("such an attack", "[as] [part of] a charge|at the end of a charge|(while|when) charging")(
    lambda: c.AttackIs(("charge",))
)
phrase("such an attack", "[as] an opportunity attack")(lambda: c.AttackIs(("opportunity",)))
phrase("such an attack", "a critical hit")(lambda: CRITICAL)
phrase("such an attack", "with a weapon")(lambda: c.AttackIs(("weapon",)))


@phrase("such an attack", "a natural {number} [or <more:higher|more|better|above>]")
def _natural(number: int, more: str = "") -> c.Test | None:
    return (
        at_least(number, "natural roll", most=20 if more else number) if 0 < number <= 20 else None
    )


Verb("be", "[made|used] {test:such an attack}").holds(lambda scene, test: scene.talk.blows and test)
Verb("use|make", "{this blow} {test:such an attack}").holds(lambda test: test)

# Seeing and hearing

see = Verb("see", "[{whom:party}]")
see.bans(lambda whom=None: s.cannot("sees", whom=whom))
see.holds(lambda doer, whom, said: c.Sees(doer, whom) if said.modal == "can" else None)
Verb("hear", "[{oneself}]").holds(lambda doer, said: c.Not(c.Has(doer, "deafened")))


@Verb("see", "<joint:or|and> hear {oneself}").holds
def _notices(doer: Role, joint: str, said: Predicate) -> c.Test:
    senses = (c.Sees(doer, "user"), c.Not(c.Has(doer, "deafened")))
    return any_of(*senses) if joint == "or" else c.AllOf(senses)


# Combat advantage

flank = Verb("flank", "[{whom:party}]", "with an ally")


@flank.bans
def cannot_flank(scene: Scene, doer: Role, whom: Role, said: Predicate) -> tuple[()] | None:
    leave_unsaid(scene, doer)
    scene.give(whom, s.immune_to("flanking"))
    return () if said.inverted or doer != "user" else None


@flank.holds
def _flanks(scene: Scene, doer: Role | None, whom: Role | None = None) -> c.Test:
    if doer is None:
        flanker = c.HasAdvantage("candidate", sure(whom), flanking=True)
        return c.Exists(c.Creatures(tests=(flanker,), or_user=True))
    return c.HasAdvantage(doer, whom or scene.talk.target, flanking=True)


def _foe(scene: Scene, who: Role) -> Role:
    return sure(scene.talk.target if who == "user" or scene.talk.striker == who else None)


Verb("have", "{_:opening}", "(against|over) ({whom:party}|a (creature|enemy))", voice="act").holds(
    lambda scene, doer, whom=None: c.HasAdvantage(doer, whom or _foe(scene, doer))
)
phrase(
    "qualifier",
    "[that] {party:one} has {_:opening} (against|over)",
    "(against|over) (that|whom) {party:one} has {_:opening}",
)(lambda scene, who, party: c.HasAdvantage(party.who or scene.talk.its or "user", who))
