"""The standing benefits of feats and races, and what a build changes in a power."""

from dataclasses import replace

from bloodied.cards.lexicon.frames.circumstances import with_tests
from bloodied.cards.lexicon.headings.rolls import AttackLine
from bloodied.cards.lexicon.nouns.attacks import Tests
from bloodied.cards.lexicon.nouns.boons import ANY_TIME, Numbers, Scope, bonus
from bloodied.cards.lexicon.nouns.qualities import quality
from bloodied.cards.lexicon.verbs.gaining import renumber
from bloodied.cards.lexicon.verbs.harming import Harm, dealing
from bloodied.cards.meaning import timing
from bloodied.cards.meaning.clauses import Rest
from bloodied.cards.meaning.occasions import Occasion, whenever
from bloodied.cards.meaning.outline import Until
from bloodied.cards.meaning.parties import Party, any_one
from bloodied.cards.meaning.roles import all_of, any_of, has, only, sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import HALVED
from bloodied.cards.syntax.phrases import Unclear, list_of, means, one_of, phrase
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.amounts import Amount, for_each
from bloodied.model.node import Node, walk
from bloodied.model.words import Role

_RACES = "dragonborn drow dwarf eladrin elf gnome goliath halfling human tiefling"

one_of("race", _RACES.split())
phrase("attribute", "non {race}")(lambda who, race: c.Not(c.Is(who, race)))
quality("status", "running", lambda who: c.AllOf((c.HasCard(who, "Run", True), c.OwnTurn(who))))
means("this encounter", "in that encounter", True)
phrase("scope part", "to {attacks}", doubt=4)(
    lambda attacks: Scope(all_of(*attacks)) if attacks else None
)


@phrase("opener", "at the start of (every|each|an) encounter ,", doubt=-1)
def _at_the_outset(scene: Scene, rest: Rest) -> None:
    """What holds against those who have yet to act holds only at the start in any case."""
    effects = tuple(act.effect for act in scene.made_by(rest))
    if not any(getattr(x, "condition", "") == "yet to take a turn" for x in walk(effects)):
        raise Unclear


@phrase("boon", "{size:bonus size} {names:rolls} bonus {each:for each}")
def _for_each(scene: Scene, size: Amount, names: tuple[str, ...], each: Party) -> object:
    return bonus(scene, size, names=names, each=each)


phrase("trigger line", "when using {attacks} , {occasion}", doubt=3)(
    lambda attacks, occasion: with_tests(occasion, c.AllOf(attacks))
)
phrase("trigger line", "when using {attacks} or {others:attacks} , {occasion}")(
    lambda attacks, others, occasion: with_tests(
        occasion, any_of(c.AllOf(attacks), c.AllOf(others))
    )
)
Verb("apply|add", "{amount} as extra [{types}] damage", "{scope:on whom}").does(
    lambda amount, types=(), scope=ANY_TIME: dealing(Harm(amount, types), scope)
)
Verb("take", "[only] half [of] the triggering damage", voice="fate").means(HALVED)


# An ally's action point


@phrase("opener", "when {party:group} spends an action point to make an attack ,", doubt=-2)
def _for_that_attack(scene: Scene, rest: Rest, party: Party) -> None:
    some = any_one(scene, party)
    spends = c.Trigger("spends action point", sure(some if some.side == "ally" else None))
    whenever(scene, Occasion((spends,), "triggering ally"))
    for act in scene.made_by(rest):
        changes = getattr(act.effect, "states", ())
        if not (changes and all(isinstance(x, s.Modifier) for x in changes)):
            raise Unclear
        scene.outline.edit(act, states=tuple(replace(x, limit="once") for x in changes))
        timing.time_act(scene, act, Until(s.Duration("end of this turn")))


means("numbers", "the first attack roll of that attack", Numbers(once=True))
means("that attack's damage", "the attack 's damage roll", True)


@Verb("gain", "a bonus equal to {amount}", subject="that attack's damage").does
def _to_its_damage(scene: Scene, amount: Amount) -> tuple[()] | None:
    if not scene.answers("spends action point"):
        return None
    scene.give("triggering ally", s.Modifier(("damage",), amount))
    return ()


# How far a hero moves others

one_of("force word", ("push", "pull", "slide"))
list_of("force words", "force word", "(,|[,] or|[,] and)")


@phrase(
    "boon",
    "a {size:bonus size} [{kind:bonus type}] bonus to the number of squares [that] you [can]"
    " {modes:force words} (creatures|a creature|a target) [with {attacks}]",
)
def _forces_farther(
    size: Amount, modes: tuple[str, ...], kind: str = "", attacks: Tests = ()
) -> tuple[s.State]:
    return (s.Modifier(("forcing",), size, type=kind, when=all_of(*attacks), words=modes),)


@phrase(
    "reminder",
    "when you {modes:force words} a (creature|target|enemy) [with {attacks}] ,"
    " (the forced movement increases|increase the (distance|forced movement)) by {length}",
)
def _and_farther(modes: tuple[str, ...], length: int, attacks: Tests = ()) -> object:
    return _forces_farther(Amount(length), modes, attacks=attacks)


# A build's other distance

for _noun, _kind in (("shift|teleport|move", e.Move), ("push|pull|slide", e.Force)):
    means(
        "that distance",
        f"the (distance of the [second] ({_noun})|({_noun}) distance"
        f"|(number of squares|distance) [that] you [can] ({_noun}) [the target|it])",
        _kind,
    )


@Verb("be|equal", "[equal to|up to] {far:fixed amount} [squares]", subject="that distance").does
def _another_distance(scene: Scene, doer: type[Node], far: Amount) -> tuple[()] | None:
    return renumber(scene, lambda node: isinstance(node, doer), lambda _: far)


@Verb(
    "be",
    "considered a {tag} [creature] for effects that relate to (creature (origin|type)|the {_:tag}"
    " keyword)",
).does
def _counts_as(scene: Scene, doer: Role, tag: str) -> object:
    return s.Token(tag) if scene.trait and doer == "user" else None


@Verb(
    "gain|regain",
    "{more:more healing} when you spend a surge [to regain hp]",
    doubt=-2,
).does
def _with_each_surge(scene: Scene, more: Amount) -> object:
    healed = c.Trigger("heals", None, only("user"), details=("surge",))
    return s.React((healed,), (e.Heal("user", more),))


phrase("qualifier", "[that is] flanked by your allies", doubt=-3)(
    lambda who: c.Exists(c.Creatures("ally", (c.HasAdvantage("candidate", who, flanking=True),)))
)


@phrase(
    "attack line",
    "{attack:attack roll} . you gain a bonus to the attack roll equal to the number of"
    " {each:counted}",
)
def _one_for_each(scene: Scene, attack: e.Attack, each: Party) -> AttackLine:
    more = for_each(Amount(1), any_one(scene, each))
    return AttackLine(attack, sometimes=s.Modifier(("attack",), more))


@phrase(
    "attack line",
    "{attack:armed roll} [, {times:number} attacks] . (each|this|the) attack can score a critical"
    " hit on a [natural] roll of {naturals}",
)
def _keen(attack: e.Attack, naturals: int, times: int = 1) -> AttackLine:
    return AttackLine(attack, times, sometimes=s.ceiling("critical on", naturals))


@phrase("tail", "after the second push")
def _after_both(scene: Scene, rest: Rest) -> None:
    """What asks whether both attacks hit comes after both in any case."""
    sure(has(tuple(x.effect for x in scene.outline.conditions(scene.spot)), c.HasHit) or None)
    rest()


Verb("deal", "[{types}] damage to {whom:party} equal to {amount}").does(
    lambda whom, amount, types=(): e.Damage(whom, amount, types)
)
