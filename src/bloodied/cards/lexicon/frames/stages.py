"""What follows an effect: its aftereffect, and what each failed saving throw brings."""

from bloodied.cards.meaning import timing
from bloodied.cards.meaning.clauses import Rest
from bloodied.cards.meaning.outline import Act, Spot
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.syntax.phrases import Unclear, filler, means, phrase
from bloodied.model import effects as e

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
        if home.slot.endswith("save"):
            if not getattr(outline[home.parent].effect, "replaced_on_failure", False):
                continue
            # The first failure has put this effect in the other's place, so it counts anew.
            slot = "first_failed_save" if slot == "second_failed_save" else slot
        if _is_in_doubt(scene, act):
            break
        scene.spot, scene.standing = Spot(act.number, slot), False
        talk.it = talk.other = talk.target = effect.who
        rest()
        return
    raise Unclear


def _is_in_doubt(scene: Scene, act: Act) -> bool:
    """It is another attack's, or only one of two cases that each have an effect."""
    outline = scene.outline
    slots = [{x for x in outline.path(spot) if x.slot == "hit"} for spot in (scene.spot, act.spot)]
    holders = [x for x in outline.conditions(act.spot) if isinstance(x.effect, e.If)]
    cases = {x.spot.slot for holder in holders[:1] for x in outline.children(holder) if x.bond}
    return bool(slots[0] and slots[1] and slots[0].isdisjoint(slots[1])) or len(cases) > 1
