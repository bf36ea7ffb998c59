"""Numbers that a later sentence gives, or raises with the tiers."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import cast

from bloodied.cards.lexicon.nouns.numbers import SURGE_VALUE, Tiers
from bloodied.cards.lexicon.verbs.gaining import renumber
from bloodied.cards.lexicon.verbs.harming import Harm
from bloodied.cards.lexicon.verbs.healing import beyond_a_surge
from bloodied.cards.meaning.revising import find, revise
from bloodied.cards.meaning.roles import sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import UNSAID, plus
from bloodied.cards.syntax.phrases import filler, list_of, means, phrase
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.amounts import Amount, at_least
from bloodied.model.node import Node, rewrite

phrase("harm", "{types:all types} damage", doubt=5)(lambda types: Harm(UNSAID, types))
phrase("rise", "[to] [a] [+] {amount} [[{_:bonus type}] bonus|[extra] damage] at {level:a level}")(
    lambda level, amount: ((level, amount),)
)
list_of("rises", "rise", "(,|;|[,] and)")


@Verb(
    "increase|improve|equal|become", "{fits:printed number}", "{rises}", either_way=True, doubt=-3
).does
def _rises(scene: Scene, fits: Callable[[Node], bool], rises: Tiers) -> tuple[()] | None:
    """ "This bonus increases to +2 at 11th level and +3 at 21st level"."""
    if len(rises) < 2:
        return None
    for level, amount in rises:
        with scene.for_now():
            scene.enter(e.If(at_least(level, "level"), ()), "then")
            sure(renumber(scene, fits, partial(_in_its_place, amount)))
    return ()


means(
    "printed number",
    "the [number of] temporary hp [that] {bearer} gains",
    lambda node: isinstance(node, e.Heal) and node.how == "temporary",
)


def _in_its_place(new: Amount, _: Amount) -> Amount:
    return new


@Verb("increase", "{rises}", subject="these bonuses").does
def _all_rise(scene: Scene, rises: Tiers) -> tuple[()] | None:
    def risen(node: Node) -> Node:
        if not (isinstance(node, s.Modifier) and node.op == "add" and node.amount.flat > 0):
            return node
        return replace(node, amount=replace(node.amount, by_level=rises))

    acts = [act for act in scene.outline if rewrite(act.effect, risen) != act.effect]
    for act in acts:
        scene.outline.change(act, effect=rewrite(act.effect, risen))
    return () if acts else None


filler("these bonuses", "[both of] these bonuses")
means(
    "printed number",
    "these temporary hp",
    lambda node: isinstance(node, e.Heal) and node.how == "temporary",
)


@phrase("reminder", "at {level:a level} , it increases to [+] {amount}")
def _it_rises(scene: Scene, level: int, amount: Amount) -> tuple[()] | None:
    """ "It" is the bonus that the sentence before has raised."""
    with scene.for_now():
        scene.enter(e.If(at_least(level, "level"), ()), "then")
        return renumber(
            scene,
            lambda x: isinstance(x, s.Modifier) and bool(x.amount.by_level),
            partial(_in_its_place, amount),
        )


@Verb("equal", "{amount}", subject="the damage", doubt=-2).does
def _gives_the_damage(scene: Scene, amount: Amount) -> tuple[()] | None:
    return revise(
        scene, e.Damage, lambda x: replace(x, amount=amount) if x.amount == UNSAID else None
    )


filler("the damage", "(the|this) [{_:types}] damage")


@phrase("reminder", "surge value + {amount}")
def _heals_that_much(scene: Scene, amount: Amount) -> e.Effect | None:
    """A Level line gives the whole amount anew."""
    heals = find(scene, e.Heal, lambda x: x.how == "hit points" and beyond_a_surge(x.amount))
    if scene.replacing is None or not heals:
        return None
    return replace(cast(e.Heal, heals[0].effect), amount=plus(SURGE_VALUE, amount))
