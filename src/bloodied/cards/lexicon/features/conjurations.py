"""What a hero's card goes on to say of its zone, its conjuration or its aura."""

from dataclasses import replace
from string import capwords

from bloodied.cards.meaning import timing
from bloodied.cards.meaning.clauses import Rest
from bloodied.cards.meaning.outline import Act, Until
from bloodied.cards.meaning.revising import find
from bloodied.cards.meaning.roles import has, only, sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import COMMANDED
from bloodied.cards.syntax.phrases import filler, phrase
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.amounts import SPEED
from bloodied.model.node import Node, rewrite
from bloodied.model.power import grant
from bloodied.model.words import Action, Size


def _conjuration(scene: Scene) -> Act:
    return sure(next(iter(find(scene, e.Create, lambda x: x.body == "square")), None))


def _bears(scene: Scene, *states: s.State) -> tuple[()]:
    made = _conjuration(scene)
    scene.outline.edit(made, states=(*getattr(made.effect, "states", ()), *states))
    return ()


@phrase("until", "until {deadline} or until you (dismiss|end) it as a {slot} action", doubt=-3)
def _or_dismissed(deadline: s.Duration, slot: Action) -> Until:
    return Until(deadline, or_action=slot)


filler("once a turn", "(a creature|an enemy|a target) can take this damage only once per turn")


@phrase("reminder", "{once a turn}")
def _once_a_turn(scene: Scene) -> tuple[()] | None:
    def limited(node: Node) -> Node:
        return replace(node, limit=node.limit or "turn") if isinstance(node, s.React) else node

    watches = [act for act in scene.outline if has(act.effect, s.React)]
    for act in watches:
        scene.outline.change(act, effect=rewrite(act.effect, limited))
    return () if watches else None


@phrase("tail", r"\( {once a turn} \)")
def _and_once_a_turn(scene: Scene, rest: Rest) -> None:
    rest()
    sure(_once_a_turn(scene))


@Verb("occupy", "(its|1|one) square [[,] and [it] lasts {until}]", subject="this effect").does
def _occupies(scene: Scene, until: Until | None = None) -> tuple[()]:
    """Every conjuration does."""
    made = _conjuration(scene)
    if until:
        timing.time_act(scene, made, until)
    return ()


phrase("reminder", "enemies cannot move through its square , but allies can")(
    lambda scene: _bears(scene)
)


@phrase(
    "reminder",
    "when you take a move action , you can move {name:the conjured} a number of squares"
    " equal to your speed",
)
def _goes_along(scene: Scene, name: str) -> tuple[()]:
    moves = (e.MoveConjuration(name, SPEED),)
    moved = c.Trigger("uses", only("user"), None, (c.AttackIs(("move action",)),))
    return _bears(scene, s.React((moved,), moves))


@phrase("reminder", "when {_:the conjured} appears , it makes the following attack")
def _attacks_at_once(scene: Scene) -> e.Effect | None:
    return e.Aim() if _conjuration(scene) and scene.attacks and not scene.rolls else None


@phrase(
    "reminder",
    "while {_:the conjured} persists , you can use a {slot} action to command it to make the"
    " attack",
)
def _attacks_again(scene: Scene, slot: Action) -> tuple[()] | None:
    return _bears(scene, grant(slot, COMMANDED)) if scene.attacks else None


@phrase("opener", "your {name:aura name} gains the following effect :")
def _in_the_aura(scene: Scene, rest: Rest, name: str) -> None:
    sure(scene.names.aura)
    is_up = c.HasCard("user", capwords(name), active=True)
    scene.enter(e.If(is_up, ()), "then", throughout=True)
    rest()


@phrase("deadline", "you use another {own:class} at will attack power")
def _another_such(own: str) -> s.Duration:
    such = tuple(c.AttackIs((word,)) for word in (own, "at-will"))
    return s.Duration(until=(c.Trigger("uses", only("user"), None, such),))


@Verb("summon", "a {size:size word} {name:summoned}", "{free spot}", doubt=-1).does
def _summons(scene: Scene, size: Size, name: str) -> e.Effect | None:
    """It stays for the encounter, and the card's next sentences give its numbers."""
    is_described = name == scene.names.summoned
    return (
        e.Create(name, "creature", (), s.Duration(), (name,), size=size) if is_described else None
    )
