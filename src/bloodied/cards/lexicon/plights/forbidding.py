"""What a creature cannot do or benefit from, where no event of the verb's says it."""

from dataclasses import replace

from bloodied.cards.meaning.clauses import Rest
from bloodied.cards.meaning.deeds import bestow
from bloodied.cards.meaning.revising import revise
from bloodied.cards.meaning.roles import has, negated, sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.syntax.phrases import Unclear, filler, list_of, means, phrase, same_as
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.bans import NAMED
from bloodied.model.power import UNLIMITED
from bloodied.model.words import Role, standard_words

Verb("spend|use", "[any] surges [to regain hp]", voice="fate").bans(
    lambda: NAMED["unable to spend surges"]
)
means("ignorable", "invisibility|being invisible", s.floor("truesight", UNLIMITED))

Verb(
    "use|make",
    "[any] (encounter [attack power] (or|and) daily|daily [attack power] (or|and) encounter) attack"
    " power",
    voice="fate",
).bans(lambda: s.cannot("attacks", when=c.AttackIs(("encounter", "day"))))

filler("anything", "anything|anyone|[any] (creature|square|enemy)")
same_as(
    "beyond",
    "[{anything} [that is]] ((more|farther|further) than|beyond) {length} [away] [from {oneself}]",
)
means("beyond", "[{anything} [that is]] not adjacent to {oneself}|nonadjacent (creature|square)", 1)


def _short_sighted(beyond: int) -> s.Forbid:
    return s.cannot("sees", when=c.Not(c.Within("opponent", beyond, "bearer")))


Verb("see|have|gain", "[sight to] {beyond}", voice="fate", doubt=-1).bans(_short_sighted)
Verb("have", "no sight to {beyond}", voice="fate").does(_short_sighted)


Verb(
    "use",
    "[any] (encounter [power] (or|and) daily|daily [power] (or|and) encounter) power",
    voice="fate",
).bans(lambda: NAMED["unable to use limited powers"])
Verb("use", "only at will power", voice="fate").means(NAMED["unable to use limited powers"])
Verb("use|take", "the escape action", voice="fate").bans(lambda: s.cannot("escapes"))
list_of("power names", "power name")


@Verb("use", "any (power|attack) (except|but|other than) {names:power names}").bans
def _held_to(names: tuple[str, ...]) -> s.Forbid:
    return s.cannot("attacks", when=c.Not(c.AttackIs(tuple(map(standard_words, names)))))


@Verb(
    "make|use", "[{its}|a] {_:card name} [attack] (while|if|when) {test:any claim}", doubt=-1
).bans
def _not_this_attack(scene: Scene, test: c.Test) -> tuple[()]:
    scene.require(negated(test))
    return ()


@phrase("tail", ", but {bearer} can [still] use [{its}] {_:power name} [attack|power]", doubt=-5)
def _but_another(scene: Scene, rest: Rest) -> None:
    """After a ban, it only says what is left."""
    needs = scene.power.requirements
    if (
        not has(tuple(x.effect for x in scene.made_by(rest)), s.Forbid)
        and needs == scene.power.requirements
    ):
        raise Unclear


filler("all others", "all [other] creatures|every [other] creature")
Verb(
    "have|gain", "[partial] concealment (against|from) {whom:party}", subject="all others", doubt=-2
).does(lambda scene, whom: bestow(scene, whom, (s.floor("concealment"),)))


Verb("spend|use", "[any] action points", voice="fate").bans(lambda: s.cannot("spends action point"))


@phrase("clause tail", "(in|within) the aura", doubt=3)
def _in_the_aura(scene: Scene, rest: Rest) -> None:
    """ "Enemies cannot shift in the aura" is said of those that are in it."""
    scene.enter(e.If(c.Inside(sure(scene.talk.its)), ()), "then", throughout=True)
    if not all(has(x.effect, s.Forbid) for x in scene.made_by(rest)):
        raise Unclear


Verb("recharge", "[any [of {its}]] power", voice="fate").bans(lambda: s.cannot("recharges"))


@Verb(
    "move|come|step",
    "[any] (closer to|close to|toward) {whom:role} [willingly]",
    voice="fate",
    doubt=-1,
).bans
def _repelled(whom: Role, willingly: bool = True) -> s.Forbid | None:
    return s.cannot("approaches") if whom == "user" else None


# Damage that cannot be reduced

filler("lessened", "reduced|negated|prevented|resisted|avoided")
filler("at all", "in any way|by any means|by resistance or immunity")
filler("unlessened", "cannot be {lessened} [or {lessened}] [{at all}]")
filler("the harm", "(this|that|the) damage [[that] {bearer} takes|dealt to {_:one}]")


def _exact(scene: Scene) -> tuple[()] | None:
    return revise(scene, e.Damage, lambda x: replace(x, exact=True))


@phrase("tail", "[,] that {unlessened}", r"\( {the harm} {unlessened} \)")
def _unlessened(scene: Scene, rest: Rest) -> None:
    sure(next((x for x in scene.made_by(rest) if isinstance(x.effect, e.Damage)), None))
    _exact(scene)


Verb("be", "{lessened} [or {lessened}] [{at all}]", subject="the harm").bans(_exact)
Verb("reduce|avoid", "[or reduce] {the harm} {at all}").bans(_exact)
