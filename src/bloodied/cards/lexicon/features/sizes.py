"""Numbers that a later sentence gives, or raises with the tiers."""

from collections.abc import Callable
from dataclasses import replace

from bloodied.cards.lexicon.nouns.numbers import Tiers
from bloodied.cards.lexicon.verbs.gaining import renumber
from bloodied.cards.lexicon.verbs.harming import Harm
from bloodied.cards.meaning.revising import revise
from bloodied.cards.meaning.roles import sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import UNSAID
from bloodied.cards.syntax.phrases import filler, list_of, means, phrase
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import effects as e
from bloodied.model.amounts import Amount, at_least
from bloodied.model.node import Node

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
            sure(renumber(scene, fits, lambda _, new=amount: new))
    return ()


means(
    "printed number",
    "the [number of] temporary hp [that] {bearer} gains",
    lambda node: isinstance(node, e.Heal) and node.how == "temporary",
)


@Verb("equal", "{amount}", subject="the damage", doubt=-2).does
def _gives_the_damage(scene: Scene, amount: Amount) -> tuple[()] | None:
    return revise(
        scene, e.Damage, lambda x: replace(x, amount=amount) if x.amount == UNSAID else None
    )


filler("the damage", "(the|this) [{_:types}] damage")
