"""Quarries, curses and oaths, and the extra damage of a striker."""

from typing import Any

from bloodied.cards.features.tables import damage_by_level
from bloodied.cards.lexicon.frames.circumstances import with_tests
from bloodied.cards.lexicon.frames.waiting import limited
from bloodied.cards.lexicon.nouns.attacks import BY_WEAPON, Tests
from bloodied.cards.lexicon.nouns.parties import Head, Qualities, described
from bloodied.cards.meaning import timing
from bloodied.cards.meaning.clauses import Rest
from bloodied.cards.meaning.occasions import Occasion, whenever
from bloodied.cards.meaning.outline import Until
from bloodied.cards.meaning.parties import Party, any_one
from bloodied.cards.meaning.revising import find
from bloodied.cards.meaning.roles import only, sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import FOR_THE_TRIGGER
from bloodied.cards.syntax.phrases import filler, means, phrase, same_as
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.node import walk
from bloodied.model.power import UNLIMITED, Range
from bloodied.model.words import Role

_YOU = only("user")

# Whom

phrase("group", "your {name:token} target|the target of your {name:token}")(
    lambda name: Party(some=c.Creatures(tests=(c.Has("candidate", name, "user"),)))
)


@phrase(
    "group",
    "([the] {head:head noun} nearest [to] you|the nearest {head:head noun} to you)"
    " [{after:qualifiers}]",
)
def _nearest(scene: Scene, head: Head, after: Qualities = ()) -> Party | None:
    return described(scene, head, (1, "nearest"), after=after)


@phrase("status", "the only {head:head noun} {where:positions}")
def _alone(scene: Scene, who: Role, head: Head, where: Any) -> c.Test:
    others = described(scene, head, (1, "a"), after=(where,))
    return c.AllOf((where(who), c.Not(c.Exists(any_one(scene, sure(others)), 2))))


@phrase(
    "claim",
    "(none of your allies|no ally|no allies) is closer to (the|your|that) target [than you [are]]",
)
def _nobody_nearer(scene: Scene) -> c.Test:
    return c.Not(c.Exists(c.Creatures("ally", (c.Nearer("candidate", scene.talk.target),))))


phrase("qualifier", "[that is] granting {_:opening} to you", doubt=-2)(
    lambda who: c.HasAdvantage("user", who)
)


# How long a name stays on a foe


@Verb("remain|last", "[active|in effect] {until}", subject="named effect").does
def _remains(scene: Scene, doer: str, until: Until) -> tuple[()] | None:
    """The card may say nothing else of putting it there."""
    if until.duration not in (s.Duration(), s.REUSE):
        return None
    if not find(scene, e.Impose, lambda x: s.Token(doer) in x.states):
        scene.add(e.Impose("target", (s.Token(doer),), until.duration))
        if scene.power.range == Range("ranged"):  # it is as far as can be seen, and no shot
            scene.set(range=Range("ranged", UNLIMITED, safe=True))
    return ()


same_as("named effect", "(a|the|your) {token} [effect]")
means("deadline", "the (cursed enemy|quarry) (drops to {zero}|is defeated)", s.Duration())
means("deadline", "you designate a different (target|enemy|creature) as your {_:token}", s.REUSE)


@Verb(
    "place",
    "(a|your) {token} on a creature that is already (affected by|under) your or another"
    " (character|creature) 's {_:token}",
    doubt=-9,
).bans
def _only_one(scene: Scene, token: str) -> tuple[()]:
    scene.require(c.Not(c.Has("target", token)))
    return ()


@phrase("tail", ", at that point you regain the use of {this power}")
def _and_comes_back(scene: Scene, rest: Rest) -> None:
    rest()
    ends = tuple(x for act in scene.outline for x in walk(getattr(act.effect, "until", ())))
    triggers = tuple(x for x in ends if isinstance(x, c.Trigger))
    back = s.React(sure(triggers or None), (e.Recharge(scene.power.name),), "once")
    scene.add(e.Impose("user", (back,), s.REUSE))


# With what, and when

same_as(
    "weapon",
    "[a] <word:hand crossbow|shortbow|longbow|longsword|greatsword|short sword|rapier|scimitar"
    "|sickle|shuriken|quarterstaff|javelin|halberd|glaive|warhammer|battleaxe|greataxe>",
)
filler("by means of", "[made|[that] you make] with|using|that uses|(in|for) that you use")


@phrase("aimed", "{by means of} {weapons}")
def with_weapons(weapons: tuple[str, ...]) -> c.Test | None:
    if {"two melee weapons", "shield"} & set(weapons):
        return None
    return c.AttackIs(tuple(f"{x.removesuffix(' weapon')} weapon" for x in weapons))


means("aimed", "{by means of} a weapon [with that you have proficiency]", BY_WEAPON)


@phrase("occasion", "you make {attacks} and hit {party} [with (it|that attack)]")
def _makes_and_hits(scene: Scene, attacks: Tests, party: Party) -> Occasion:
    return Occasion((c.Trigger("hits", _YOU, any_one(scene, party), attacks),), "user")


@phrase("occasion", "you make {attacks} against the target and {claim}")
def _attacks_while(scene: Scene, attacks: Tests, claim: c.Test) -> Occasion:
    attack = c.Trigger("attacks", _YOU, only(scene.talk.target), (*attacks, claim))
    return Occasion((attack,), "user")


@phrase(
    "occasion",
    "you have {_:opening} against {party:group} and hit (it|that (enemy|creature))"
    " [with {attacks}]",
)
def _has_an_opening(scene: Scene, party: Party, attacks: Tests = ()) -> Occasion:
    hit = _makes_and_hits(scene, attacks, party)
    return with_tests(hit, c.HasAdvantage("user", "trigger"))


@phrase(
    "occasion",
    "you move {far:at least} [away] from (where you started your turn|your starting position)",
)
def _gets_away(far: int) -> Occasion:
    tests = (c.OwnTurn(), c.HasMoved("user", far))
    moves = (c.Trigger(moment, _YOU, None, tests) for moment in ("enters", "ends move"))
    return Occasion(tuple(moves), "user", "turn")


@phrase("opener", "on your turn , (if|when) {occasion} ,")
def _on_your_turn(scene: Scene, rest: Rest, occasion: Occasion) -> None:
    is_said = all(c.OwnTurn() in trigger.tests for trigger in occasion.triggers)
    whenever(scene, occasion if is_said else with_tests(occasion, c.OwnTurn()))
    rest()


# How much


@Verb("make|roll", "(two attack rolls|a second attack roll) {op:better die}").does
def _rolls_twice(scene: Scene, doer: Role, op: s.Op) -> e.Effect | None:
    twice = e.Impose(doer, (s.Modifier(("attack",), op=op),), FOR_THE_TRIGGER)
    return twice if scene.answers("attacks", "rolls d20") else None


@Verb(
    "deal|take",
    "extra damage [based on your level] [[,] (as shown|according to) [in|on] the table [below]]",
    voice="either",
).does
def _by_the_table(scene: Scene) -> e.Effect | None:
    amount = damage_by_level(scene.power.card)
    if not (amount and scene.answers("hits")):
        return None
    return e.Impose("user", (s.Modifier(("extra damage",), amount),), FOR_THE_TRIGGER)


@Verb("deal|apply", "(this|the) extra damage [only|no more than] {per}", doubt=-3).does
def _only_so_often(scene: Scene, per: s.Limit, only: bool = True) -> tuple[()] | None:
    for act in scene.outline.latest():
        if "extra damage" in getattr(getattr(act.effect, "states", (0,))[0], "applies_to", ()):
            act = scene.watch_at(act.spot) or act
            states = getattr(act.effect, "states", ())
            scene.outline.edit(act, states=tuple(limited(x, per) for x in states))
            if act.waits and not scene.standing:  # it lasts while there is a foe to take it
                timing.time_act(scene, act, Until())
            return ()
    return None


@Verb("be", "(targeted by|a target of) the triggering attack").holds
def _was_targeted(scene: Scene, doer: Role) -> c.Test | None:
    return c.Includes(doer) if scene.answers("attacks", "hits", "misses") else None
