"""A card's own attack rolls: how often, where and when they are made."""

from dataclasses import replace

from bloodied.cards.lexicon.headings.rolls import MOST_ATTACKS
from bloodied.cards.lexicon.nouns.attacks import BY_WEAPON, CHARGE
from bloodied.cards.lexicon.verbs.acting import ANY_AIM, Aim
from bloodied.cards.meaning.clauses import Rest
from bloodied.cards.meaning.occasions import Occasion, whenever
from bloodied.cards.meaning.outline import Call, Until
from bloodied.cards.meaning.parties import Party
from bloodied.cards.meaning.roles import only, sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import FOR_THIS_USE, HIT, MISSED
from bloodied.cards.syntax.matcher import Matcher
from bloodied.cards.syntax.phrases import Readings, Unclear, filler, means, phrase, same_as, scanner
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.amounts import Amount
from bloodied.model.power import Range
from bloodied.model.words import Role


@Verb(
    "make", "(the following attack {times:repeats}|{times:number} attacks)", "{aim}", ":", doubt=-1
).does
def _makes_several(scene: Scene, doer: Role, times: int, aim: Aim = ANY_AIM) -> object:
    """Each is aimed by itself, so the power has that many targets."""
    targets = scene.power.targets or c.Creatures(count=1)
    is_plain = scene.attacks and not (scene.rolls or scene.power.range.shape or aim.party)
    if doer != "user" or not is_plain or targets.count != 1 or not 1 < times <= MOST_ATTACKS:
        return None
    if aim.spread == "same":
        return (Call("own"),) * times
    scene.set(targets=replace(targets, count=times, repeats=aim.spread == "any"))
    return Call("own") if aim.spread != "pairs" else None


same_as("being", "[,] (that is|as|in) a {further range} [attack]")
means("being", "[,] that is a melee [weapon] attack", Range("melee", weapon=True))


@Verb(
    "make",
    "(a|the [following]) ({reach:further range} secondary attack|secondary attack {reach:being})",
    ":",
).does
def _makes_a_further_one(scene: Scene, doer: Role, reach: Range) -> Call | None:
    is_armed = reach.weapon and reach.origin == scene.power.range.origin
    return (
        Call("further", reach=reach) if doer == "user" and (is_armed or not reach.weapon) else None
    )


means("roll of the card", "the [following] primary attack", "own")
means(
    "roll of the card",
    "a (melee secondary attack|secondary attack with {its} {_:word})",
    "further",
    doubt=-1,
)
means("roll of the card", "(the|this) attack a (third|fourth) time", "again")
means(
    "at whom",
    "against either the target or a different (creature|target)",
    Party(some=c.Creatures(count=1)),
)
Verb("make", "the attack again", doubt=-1).does(
    lambda scene: Call("again") if scene.within("miss") else None
)
means(
    "at whom",
    "(against|on) (the same|that) (target|creature|enemy) [with {its} {_:word}]",
    Party("target"),
    doubt=1,
)
Verb("make", "no secondary attack", unsaid=True).does(
    lambda scene: () if scene.within("miss") else None
)


@Verb("make", "a {attack:attack roll} attack", "(against|on) {whom:party}").does
def _rolls(scene: Scene, doer: Role, attack: e.Attack, whom: Role) -> object:
    """An attack that has no line of its own. The next sentence says what a hit does."""
    if whom != "target" and not any(
        x.variable == whom for x in scene.outline.around(scene.spot)[:1]
    ):
        scene.enter(e.Each(only(whom), ()), "effects")
    return replace(attack, secondary=True) if doer == "user" else None


filler("this attack", "(these|both|the two) attacks")
means(
    "claim",
    "({bearer}|(the|this) attack) hits (at least one|one or more) (target|creature|enemy)",
    c.HasHit(anyone=True),
    doubt=-2,
)


@phrase("opener", "after (attacking the primary target|the (primary|first) attack) ,")
def _after_the_first(scene: Scene, rest: Rest) -> None:
    if not scene.rolls or scene.label != "Effect":
        raise Unclear
    rest()


filler("first attack", "(the|this) (primary|first|initial) attack|the (primary|first) target")


@phrase(
    "qualifier",
    "[that (was|is)] <no:not> (a target of|targeted by|attacked by) {first attack}",
    "<no:other than> (a|the) target of {first attack}",
    "<no:other than> the primary (and|or) secondary targets",
    "[that (was|is)] (a target of|targeted by) {first attack}",
    doubt=-1,
)
def _attacked_before(scene: Scene, who: Role, no: str = "") -> c.Test:
    test = c.Did("attacks", "user", who, "turn", scene.power.name)
    return c.Not(test) if no else test


@phrase("tail", "[,] shifting {far:distance} before each attack", doubt=-1)
def _between_them(scene: Scene, rest: Rest, far: Amount) -> None:
    """ "Repeat the attack twice, shifting 2 squares before each attack"."""
    calls = [x for x in scene.made_by(rest) if isinstance(x.effect, Call)]
    for call in calls or sure(None):
        move = scene.add(e.Move("user", "shift", far))
        scene.outline.put_before(move, call)


# A coating, which strikes with the next hit


@scanner("substance")
def _substance(matcher: Matcher, place: int) -> Readings:
    """The item, by the first words of its name."""
    name, words = matcher.names.card, matcher.words
    ends = range(1, min(len(name), len(words) - place) + 1)
    return [(True, place + n, 0) for n in ends if words[place : place + n] == name[:n]]


filler("coated", "(your|a|one) weapon or [to] (one|a) piece of ammunition")
Verb("apply", "([the] {_:substance} [oil|poison]|(the|this) (oil|poison)) to {coated}").means()


@phrase(
    "opener",
    "make a [secondary] attack against the next (creature|target) [that] you hit with the coated"
    " weapon or ammunition :",
)
def _with_the_next_hit(scene: Scene, rest: Rest) -> None:
    whenever(
        scene,
        Occasion((c.Trigger("hits", only("user"), None, (BY_WEAPON,)),), "user", "once", Until()),
    )
    scene.enter(e.Each(only("trigger"), ()), "effects")
    rest()


@phrase("opener", "on a charge , if the {_:basic} hits ,")
def _on_a_charge(scene: Scene, rest: Rest) -> None:
    whenever(scene, Occasion((c.Trigger("hits", only("user"), None, (CHARGE,)),), "user"))
    rest()


Verb("make", "two attack rolls {op:better die}").does(
    lambda scene, doer, op: (
        e.Impose(doer, (s.Modifier(("attack",), op=op),), FOR_THIS_USE)
        if scene.attacks and doer == "user" and not (scene.standing or scene.triggered)
        else None
    )
)
filler("on use", "when using {this power}")
means("one", "the triggering character", Party("trigger"), doubt=1)
filler("that attack", "it still|this causes the [triggering] attack to")


@phrase("claim", "{that attack} <outcome:hits|misses>", doubt=-1)
def _after_all(scene: Scene, outcome: str) -> c.Test | None:
    """After a reroll or a new defense, "it" is the triggering attack."""
    return (HIT if outcome.startswith("hit") else MISSED) if scene.triggered else None
