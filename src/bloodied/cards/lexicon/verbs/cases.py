"""Damage printed for several cases: a critical hit, a kind of target, each range or hand."""

from dataclasses import replace
from typing import Any

from bloodied.cards.lexicon.nouns.numbers import RANGED_OR_MELEE
from bloodied.cards.lexicon.verbs.harming import Harm, Types
from bloodied.cards.meaning.clauses import Rest, carry_out
from bloodied.cards.meaning.parties import Party, any_one
from bloodied.cards.meaning.revising import add_damage, set_critical_total
from bloodied.cards.meaning.roles import Quality, recast, sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import CRITICAL
from bloodied.cards.syntax.clauses import Body
from bloodied.cards.syntax.phrases import Unclear, filler, means, phrase, same_as
from bloodied.cards.syntax.predicates import Predicate
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model.amounts import Amount, Stat, for_each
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
    plain, types = harm or Harm(sure(amount), types)
    if scene.replacing is None and (last := scene.last(e.Damage)) and last.spot == scene.spot:
        return None  # the figure is for both parts
    set_critical_total(scene, plain, total)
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


@phrase(
    "claim", "({bearer}|(the|this) attack) hits a {such:attributes} (target|creature)", doubt=-1
)
def _hits_such(scene: Scene, such: Quality) -> c.Test | None:
    """In a Hit line, that it hits goes without saying."""
    is_plain = scene.within("hit") and not (scene.standing or scene.last(e.UsePower))
    return such(scene.talk.target) if is_plain else None


@phrase(
    "tail",
    r"\( critical hit {amount} [[{_:types}] damage] [,] and {body} \)",
)
def _and_on_a_critical_hit(scene: Scene, rest: Rest, amount: Amount, body: Body) -> None:
    dealt = next((x.effect for x in scene.made_by(rest)), None)
    if not isinstance(dealt, e.Damage):
        raise Unclear
    set_critical_total(scene, dealt.amount, amount)
    scene.enter(e.If(CRITICAL, ()), "then")
    carry_out(scene, body)


same_as("supplement", "{statistic}")
phrase("supplement", "+ {number} {each:for each}")(
    lambda scene, number, each: for_each(Amount(number), any_one(scene, each))
)


@Verb("take", "{amount:supplement}", voice="fate", unsaid=True).does
def _more_of_it(scene: Scene, doer: Role, said: Predicate, amount: Amount) -> object:
    """ "2d6 damage, plus your Wisdom modifier if it is prone"."""
    last = next((x for x in scene.outline.latest() if not isinstance(x.effect, e.If)), None)
    goes_on = last and last.sentence == scene.sentence and isinstance(last.effect, e.Damage)
    if not goes_on or said.shape != "unsaid" or scene.replacing is not None:
        return None
    return () if add_damage(scene, scene.spot, doer, e.AddedDamage(amount)) else None


means("joint", "+", "and", doubt=3)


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
