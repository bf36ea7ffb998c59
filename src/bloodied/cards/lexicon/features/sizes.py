"""Numbers that are given in a later sentence: "You gain a bonus to AC. The bonus equals ..."."""

from collections.abc import Callable

from bloodied.cards.lexicon.nouns.boons import ANY_TIME, Numbers, Scope, bonus, of_attacks
from bloodied.cards.lexicon.nouns.numbers import Tiers
from bloodied.cards.lexicon.verbs.gaining import renumber
from bloodied.cards.lexicon.verbs.harming import Harm
from bloodied.cards.meaning.roles import sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import UNSIZED
from bloodied.cards.syntax.phrases import filler, list_of, means, phrase
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.amounts import Amount, at_least
from bloodied.model.node import Node, rewrite, walk


@phrase("boon", "a [{kind:bonus type}] <sign:bonus|penalty> (to|on) {numbers} [{scope}]", doubt=3)
def _unsized(
    scene: Scene, sign: str, numbers: Numbers, kind: str = "", scope: Scope = ANY_TIME
) -> object:
    return bonus(scene, UNSIZED, numbers, kind=kind, sign=sign, scope=scope)


means("boon", "regeneration", (s.Regeneration(UNSIZED),), doubt=3)
phrase("boon", "resistance {types:guarded} [{scope:harming}]", doubt=3)(
    lambda types, scope=None: (
        s.Modifier(
            ("resistance",), UNSIZED, "at least", when=scope and of_attacks(scope), words=types
        ),
    )
)
phrase("harm", "{types:all types} damage", doubt=5)(lambda types: Harm(UNSIZED, types))
filler(
    "that number",
    "(the|this) ([{_:bonus type}] bonus|penalty|regeneration|resistance|[{_:types}] damage)",
)


@Verb("equal|be", "[equal to] {amount}", subject="that number", doubt=-2).does
def _gives_the_size(scene: Scene, amount: Amount) -> tuple[()] | None:
    acts = [act for act in scene.outline if UNSIZED in walk(act.effect)]
    if not acts or scene.outline.conditions(scene.spot):
        return None
    for act in acts:
        effect = rewrite(act.effect, lambda node: amount if node == UNSIZED else node)
        scene.outline.change(act, effect=effect)
    return ()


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
