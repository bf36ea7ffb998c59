"""What follows an effect: its aftereffect, what each failed save brings, and later turns."""

from functools import partial

from bloodied.cards.lexicon.frames.waiting import as_an_action, so_often
from bloodied.cards.meaning import timing
from bloodied.cards.meaning.clauses import Rest, done_by
from bloodied.cards.meaning.outline import Act, Spot
from bloodied.cards.meaning.roles import has, sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.standing import conditional
from bloodied.cards.syntax.clauses import Steps
from bloodied.cards.syntax.phrases import Unclear, filler, means, phrase
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.words import Action, Role

_IN_TURN = ("first_failed_save", "second_failed_save", "third_failed_save")

filler("this save", "(a|its|the) save [{against this}]")
means(
    "after a save",
    "(when|once|after) ({the bearer} saves [{against this}]|({this ailment}|(the|this) grab) ends)"
    "|on a successful save",
    "aftereffect",
)
means(
    "after a save",
    "(if|when) {the bearer} fails (its|the) first save [{against this}]"
    "|the first time {the bearer} fails {this save}|on (its|the) first failed save",
    "first_failed_save",
)
means(
    "after a save",
    "when {the bearer} fails (a|the|its|to) save {against this}|on each failed save",
    "each_failed_save",
)


@phrase("opener", "{slot:after a save} ,")
def after_saves(scene: Scene, rest: Rest, slot: str) -> None:
    """Say the rest of the last effect that can have that aftereffect or failed save."""
    outline, talk = scene.outline, scene.talk
    for act in outline.latest():
        effect, home = act.effect, outline.home(act.spot)
        if not isinstance(effect, e.Impose) or outline.at(Spot(act.number, slot)):
            continue
        runs_out = (
            "turn" in effect.until.clock or effect.until.word == "grab" or timing.is_grab(act)
        )
        if not (effect.until.save or (slot == "aftereffect" and runs_out)):
            continue
        if home.slot.endswith("save") and not getattr(
            outline[home.parent].effect, "replaced_on_failure", False
        ):
            continue
        if slot in _IN_TURN:  # an effect that has taken another's place counts its failures anew
            place = _IN_TURN.index(slot) - sum(x.slot in _IN_TURN for x in outline.path(act.spot))
            slot = _IN_TURN[sure(max(place, 0) if place < 2 else None)]
        if _is_in_doubt(scene, act):  # a part of the same effect that holds in either case will do
            mates = (x for x in outline if x.bond == act.bond and not outline.conditions(x.spot))
            act = sure(next(mates, None))
        scene.spot, scene.standing = Spot(act.number, slot), False
        talk.it = talk.other = talk.target = effect.who
        rest()
        return
    raise Unclear


def _is_in_doubt(scene: Scene, act: Act) -> bool:
    """It is another attack's."""
    outline = scene.outline
    slots = [{x for x in outline.path(spot) if x.slot == "hit"} for spot in (scene.spot, act.spot)]
    return bool(slots[0] and slots[1] and slots[0].isdisjoint(slots[1]))


filler("from next turn", "[,] starting on {its} next turn [,]")


@phrase("clause tail", "{from next turn}")
def _from_the_next_turn(scene: Scene, rest: Rest) -> None:
    """What the card grants cannot be used in the turn of its attack."""
    too_soon = c.Did("attacks", "user", None, "turn", scene.power.name)
    grants = [x for x in scene.made_by(rest) if has(x.effect, s.Grants)]
    if not (scene.attacks and grants):
        raise Unclear
    for act in grants:
        states = getattr(act.effect, "states", ())
        scene.outline.edit(act, states=conditional(c.Not(too_soon), states))


@Verb("use|take|spend", "a {action} {per} [{late:starting late}] to {deeds}").does
def _so_often(
    scene: Scene, doer: Role, action: Action, per: s.Limit, deeds: Steps, late: bool = False
) -> object:
    for holder in scene.outline.around(scene.spot)[:1]:
        if isinstance(holder.effect, e.May):  # the action is what is optional
            scene.spot = holder.spot
    rest = partial(
        so_often,
        scene,
        partial(as_an_action, scene, partial(done_by, scene, doer, deeds), action),
        per,
    )
    with scene.for_now():
        (partial(_from_the_next_turn, scene, rest) if late else rest)()
    return ()


means("starting late", "{from next turn}", True)
