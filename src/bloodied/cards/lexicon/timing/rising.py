"""Dropping to 0 hit points, and getting up again."""

from bloodied.cards.meaning.outline import Spot
from bloodied.cards.meaning.roles import only
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.syntax.phrases import filler, same_as
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.amounts import Amount
from bloodied.model.words import Role

filler("by standing", r"[\(] [as] a move action [\)]")
same_as("new life", "with {number} hp")


def _rises_later(scene: Scene, doer: Role, hp: int) -> object:
    """It lies prone meanwhile, so that getting up takes a move action."""
    if doer != "user" or not scene.answers("drops"):
        return None
    down = (s.RISING, s.Condition("unconscious"))
    act = scene.add(e.Impose("user", down, s.Duration("start of next turn")))
    with scene.for_now(Spot(act.number, "aftereffect")):
        scene.add(e.Heal("user", Amount(hp), "set"))
    return () if all(x.subject == only("user") for x in scene.triggers) else None


Verb(
    "rise|return",
    "[again|to life] (on|at the start of) {its} next turn [{by standing}] {hp:new life}",
).does(_rises_later)
Verb(
    "fall",
    "prone and remains at 0 hp until the start of {its} next turn , when {bearer} regains"
    " {hp:number} hp",
).does(_rises_later)
Verb("start", "{its} next turn {hp:new life}").does(_rises_later)
Verb(
    "die",
    "[,] (and|but) instead falls unconscious until the start of {its} next turn , when {bearer}"
    " (returns to life|rises) {hp:new life}",
).bans(_rises_later)


@Verb("rise|return", "(again|to life) [in this way]").bans
def _stays_down(scene: Scene, doer: Role) -> object:
    is_down = any(s.RISING in getattr(x.effect, "states", ()) for x in scene.outline)
    if not (is_down and doer == "user" and scene.answers("damages", "hits")):
        return None
    scene.enter(e.If(c.Has("user", s.RISING.name), ()), "then")
    return e.Slay("user")
