"""Numbers that are given in a later sentence: "You gain a bonus to AC. The bonus equals ..."."""

from bloodied.cards.lexicon.nouns.boons import ANY_TIME, Numbers, Scope, bonus, of_attacks
from bloodied.cards.lexicon.verbs.harming import Harm
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import UNSIZED
from bloodied.cards.syntax.phrases import filler, means, phrase
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import states as s
from bloodied.model.amounts import Amount
from bloodied.model.node import rewrite, walk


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
