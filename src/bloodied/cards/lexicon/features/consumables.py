"""Potions, whose surge buys something other than hit points; and items that await a milestone."""

from bloodied.cards.meaning.clauses import Rest
from bloodied.cards.meaning.revising import revise
from bloodied.cards.meaning.roles import sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.syntax.phrases import Unclear, phrase
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import effects as e
from bloodied.model.amounts import at_least
from bloodied.model.words import MILESTONE


@Verb(
    "drink|quaff", "(this|the) <what:potion|elixir|ale|tonic|brew|draught|tincture>", doubt=-1
).does
def _drinks_it(scene: Scene, what: str) -> object:
    """On the drink's own card, that is what its action is for."""
    return () if what in scene.power.name.lower() or scene.power.card.citation.of else None


@phrase("opener", "instead of the hp [that] {bearer} would [normally] (regain|gain) ,")
def _for_the_surge(scene: Scene, rest: Rest) -> None:
    spent = e.Heal("user", how="surge")
    sure(revise(scene, e.Heal, lambda x: e.LoseSurges("user") if x == spent else None))
    rest()


@phrase("opener", "instead ,", doubt=-1)
def _instead_of_healing(scene: Scene, rest: Rest) -> None:
    """After "You do not regain hit points", nothing is left to replace."""
    last = next(iter(scene.outline.latest()), None)
    if (
        last is None
        or not isinstance(last.effect, e.LoseSurges)
        or last.sentence > scene.sentence - 2
    ):
        raise Unclear
    rest()


Verb("reach", "[at least] {number} milestone [today]").holds(
    lambda doer, number: at_least(number, MILESTONE, doer)
)
Verb("reach", "a milestone today").holds(lambda doer: at_least(1, MILESTONE, doer))
