"""Who is spared a power or a part of one, and what its user must be or may forgo."""

from bloodied.cards.meaning.clauses import Rest
from bloodied.cards.meaning.facts import as_a_test
from bloodied.cards.meaning.outline import Spot
from bloodied.cards.meaning.roles import negated, roles_in, sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.syntax.clauses import Steps
from bloodied.cards.syntax.phrases import Unclear, phrase
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.words import Role

phrase("qualifier", "not {state:named state}")(lambda who, state: c.Not(state(who)))
Verb("be", "knocked prone or [be] (subject|subjected) to [any] forced movement").bans(
    lambda: (s.immune_to("prone"), s.immune_to("forced movement"))
)


@phrase("opener", "{steps:fact} :")
def _required(scene: Scene, rest: Rest, steps: Steps) -> None:
    """ "It must be hidden: ..." opens a power with its requirement."""
    if steps[0].predicate.modal != "must" or scene.trait or any(True for _ in scene.outline):
        raise Unclear
    scene.require(as_a_test(scene, steps))
    rest()


@Verb("be", "immune to this (power|attack)", voice="fate", doubt=2).does
def _is_no_target(scene: Scene, doer: Role) -> tuple[()] | None:
    """With one target, "if it is ..., it is immune" says whom the power cannot be used on."""
    targets = scene.power.targets
    match [x.effect for x in scene.outline.around(scene.spot) if x.sentence == scene.sentence]:
        case [e.If(test)] if doer == "target" and roles_in(test) == {"target"}:
            if scene.power.range.shape or (targets and targets.count != 1):
                return None
            holder = scene.outline[scene.spot.parent]
            scene.require(negated(test))
            scene.spot = holder.spot
            scene.outline.remove(holder)
            return ()
    return None


@phrase("tail", "(instead of|rather than) (doing|dealing) damage")
def _forgoing_damage(scene: Scene, rest: Rest) -> None:
    """The user picks one: the hit's damage, or this."""
    outline = scene.outline
    offer = sure(next(iter(outline.around(scene.spot)), None))
    harms = [x for x in outline.at(offer.spot) if isinstance(x.effect, e.Damage)]
    if offer.effect != e.May("user", ()) or len(harms) != 1 or not scene.within("hit"):
        raise Unclear
    choice = outline.put_before(
        outline.add(e.Choice((("", ()),) * 2), offer.spot, scene.sentence), harms[0]
    )
    outline.move(harms[0], Spot(choice.number, "0"))
    outline.remove(offer)
    scene.spot = Spot(choice.number, "1")
    rest()


@Verb("combine", "(the|these|both) attacks (on|against) one target or attack multiple targets").does
def _at_any_targets(scene: Scene) -> tuple[()] | None:
    """Each use picks its own target anyway."""
    uses = (x.effect for x in scene.outline if isinstance(x.effect, e.UsePower))
    return () if any(x.times > 1 and not x.against for x in uses) else None
