"""A hero's beast form, and the spirit that fights at its side."""

from bloodied.cards.meaning.clauses import Rest
from bloodied.cards.meaning.roles import sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.syntax.phrases import phrase
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.node import walk
from bloodied.model.power import UNLIMITED


@phrase("opener", "when you change from {form} back to your {_:word} form ,")
def _changing_back(scene: Scene, rest: Rest, form: str) -> None:
    sure(next((x for x in scene.outline if s.Token(form) in walk(x.effect)), None))
    scene.enter(e.If(c.Not(c.Has("user", form)), ()), "then")
    rest()


@Verb(
    "use",
    "{kinds:sort} attack powers that lack the {lacking:sort word} keyword"
    " [, although you can sustain such powers]",
).bans
def _only_in_form(kinds: c.Test, lacking: str) -> object:
    return s.cannot("attacks", when=c.AllOf((kinds, c.Not(c.AttackIs((lacking,))))))


phrase("need", "{name:the conjured} must [<no:not>] be present")(
    lambda name, no="": (
        c.Not(c.Within("user", UNLIMITED, name)) if no else c.Within("user", UNLIMITED, name)
    )
)


@phrase(
    "reminder",
    "your equipment becomes part of your {form} , but you drop anything you are holding , except"
    " implements you can use",
)
def _drops_weapons(form: str) -> e.Effect:
    return e.If(c.Has("user", form), (e.Deed("drop weapons"),))
