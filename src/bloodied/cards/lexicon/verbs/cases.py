"""Damage printed for several cases: a critical hit, a kind of target, each range or hand."""

from dataclasses import replace
from typing import Any

from bloodied.cards.lexicon.nouns.numbers import RANGED_OR_MELEE
from bloodied.cards.lexicon.verbs.harming import Harm, Types
from bloodied.cards.meaning.clauses import Rest
from bloodied.cards.meaning.parties import Party, any_one, true_of
from bloodied.cards.meaning.roles import only, recast, sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.syntax.phrases import Unclear, filler, means, phrase, same_as
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model.amounts import Amount, Stat
from bloodied.model.words import Role


def _of_a_hit(pattern: str) -> Verb:
    return Verb("take", pattern, "{each attack}", voice="fate", unsaid=True)


same_as(
    "critical total",
    r"\( critical hit [:] {amount} [[{_:types}] damage] \)",
    r"\( {amount} [[{_:types}] damage] on a critical hit \)",
)
phrase("critical total", r"\( critical hit {most:number} plus {amount} [damage] \)")(
    lambda most, amount: replace(amount, flat=amount.flat + most)
)


@_of_a_hit(
    "({harm} {total:critical total}|{amount} {total:critical total} [{types:all types}] damage)"
).does
def _with_a_critical_total(
    scene: Scene,
    doer: Role,
    total: Amount,
    harm: Harm | None = None,
    amount: Amount | None = None,
    types: Types = (),
) -> e.Effect | None:
    """A stat block's figure is the maximum damage and the dice that are rolled on top."""
    plain, types = harm or Harm(sure(amount), types)
    most = plain.flat + sum(count * sides for count, sides in plain.dice)
    if plain.terms or plain.weapon_dice or scene.last(e.Damage):
        return None
    if total != Amount(most):
        scene.set(critical=replace(total, flat=total.flat - most))
    return e.Damage(doer, plain, types)


@_of_a_hit(r"{amount} \( [or] {other:amount} {when:in case} \) [{types:all types}] damage").does
def _or_another(
    doer: Role, amount: Amount, other: Amount, when: c.Test, types: Types = ()
) -> e.Effect:
    return e.Damage(
        doer, amount, types, (e.AddedDamage(other, recast(when, {"opponent": doer}), instead=True),)
    )


@phrase("proviso", "to {party:group}", doubt=3)
def _to_such(scene: Scene, rest: Rest, party: Party) -> None:
    """ "4 damage (6 damage to a bloodied target)"."""
    if scene.replacing is None or not scene.within("hit") or party.article != "a":
        raise Unclear
    scene.enter(e.If(c.Matches(scene.talk.target, any_one(scene, party)), ()), "then")
    rest()


@phrase("claim", "({bearer}|(the|this) attack) hits {party:group}", doubt=-1)
def _hits_such(scene: Scene, party: Party) -> c.Test | None:
    """In a Hit line, that it hits goes without saying."""
    is_plain = scene.within("hit") and not (scene.standing or scene.last(e.UsePower))
    fits = is_plain and party.article == "a"
    return c.Matches(scene.talk.target, any_one(scene, party)) if fits else None


@_of_a_hit("{harm} + {more:harm}").does
def _in_two_parts(doer: Role, harm: Harm, more: Harm) -> e.Effect | None:
    return (
        e.Damage(doer, *harm, (e.AddedDamage(more.amount, None, more.types),))
        if more.types
        else None
    )


@phrase(
    "harm",
    r"{melee:plain harm} \( melee \) or {ranged:plain harm} \( ranged \)",
    r"{ranged:plain harm} \( ranged \) or {melee:plain harm} \( melee \)",
)
def _by_range(melee: Harm, ranged: Harm) -> Harm | None:
    """The two differ in their abilities, of which each way of the power takes its own."""
    ours, theirs = melee.amount.terms, ranged.amount.terms
    if len(ours) != len(theirs) or Harm(replace(ranged.amount, terms=ours), ranged.types) != melee:
        return None
    terms = []
    for one, other in zip(ours, theirs, strict=True):
        if one != other and not (isinstance(one, Stat) and isinstance(other, Stat)):
            return None
        names = (getattr(x, "name", "") for x in (other, one))
        terms.append(one if one == other else Stat(RANGED_OR_MELEE.join(names)))
    return melee._replace(amount=replace(melee.amount, terms=tuple(terms)))


filler("first blow", r"\( (main [hand] [weapon]|first (shot|attack)) \)")
means("second blow", r"\( off hand [weapon] \)", "hand")
means("second blow", r"\( second (shot|attack) \)", "order")


@Verb(
    "take",
    "{harm} {first blow} and {other:harm} {by:second blow}",
    voice="fate",
    unsaid=True,
    doubt=-2,
).does
def _for_each_blow(scene: Scene, doer: Role, harm: Harm, other: Harm, by: Any) -> e.Effect | None:
    attack, power = sure(scene.last(e.Attack)).effect, scene.power
    if by == "hand" and getattr(attack, "hand", "") == "each":
        second: c.Test = c.AttackIs(("off hand",))
    elif by == "order" and power.usage.per != "at-will":
        second = c.Did("attacks", "user", None, "turn", power.name)
    else:
        return None
    return e.Damage(doer, *harm, (e.AddedDamage(other.amount, second, other.types, instead=True),))


# What extra damage often depends on


@phrase("possession", "{party:group} {far:nearness} (it|he|her|you)")
def _has_beside_it(scene: Scene, who: Role, party: Party, far: int) -> c.Test:
    return true_of(scene, party, lambda other: c.Within(other, far, who))


@phrase("possession", "<no:none|one or more|one> of its allies {far:nearness} it", doubt=-2)
def _has_its_own_beside_it(who: Role, far: int, no: str) -> c.Test:
    """The allies of an enemy are enemies."""
    others = (c.Within("candidate", far, who), c.Not(c.Matches("candidate", only(who))))
    some = c.Exists(c.Creatures("ally" if who == "user" else "enemy", others))
    return c.Not(some) if no == "none" else some


phrase("how many", "more than {number} [of {ours}]")(lambda number: (number + 1, ""))
same_as("for each", "(for each|per) extra {counted}")


@phrase(
    "opener",
    "(when|while|if) {flanker:role} (flanks|is flanking) a (enemy|creature|target) ,",
    doubt=-1,
)
def _flanking(scene: Scene, rest: Rest, flanker: Role) -> None:
    """ "That enemy" is whichever it attacks."""
    if not scene.standing:
        raise Unclear
    scene.enter(
        e.If(c.HasAdvantage(flanker, "opponent", flanking=True), ()), "then", throughout=True
    )
    scene.talk.enemy = scene.talk.other = "opponent"
    count = scene.outline.count
    rest()
    if any(getattr(x.effect, "who", flanker) != flanker for x in scene.outline.since(count)):
        raise Unclear
