"""Sentences that say when an effect ends, and traits that stop for a while."""

from dataclasses import replace

from bloodied.cards.lexicon.plights.holding import LET_GO
from bloodied.cards.lexicon.verbs.saving import Against, save_by
from bloodied.cards.meaning import timing
from bloodied.cards.meaning.attaching import is_about_an_area, is_standing
from bloodied.cards.meaning.outline import HELD, SUSTAIN, Act, Spot, Until
from bloodied.cards.meaning.revising import conditions, fork
from bloodied.cards.meaning.roles import only, sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.syntax.phrases import filler, means, phrase, same_as
from bloodied.cards.syntax.predicates import Predicate
from bloodied.cards.syntax.verbs import Verb, can_be_subject
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.conditions import CONDITIONS
from bloodied.model.words import Role

# A thing that lasts means its name, or "" for whatever has been printed.

means(
    "this effect",
    "(this|the|these|both|that) ([{_:condition}] condition|[{_:word}] effect|bonus|penalty|stance"
    "|aura|benefit"
    "|resistance|vulnerability|duration|form|invisibility|concealment|combat advantage"
    "|unconsciousness"
    "|immobilization|domination)|this [power]",
    "",
)
same_as(
    "this effect", "(this|the|these|both|each) <word:mark|grab|zone|wall>", "<word:wall> [created]"
)
same_as("this effect", "the {conjured}")
can_be_subject("this effect")


def _ends(scene: Scene, name: str, said: Predicate) -> object:
    if name == "grab":  # whoever holds a grab can always let go
        is_aimed = scene.power.targets or scene.attacks
        freed = e.Cure(scene.talk.target, ("grabbed",)) if is_aimed else LET_GO
        return () if said.modal == "can" else freed
    holder = next(iter(scene.outline.around(scene.spot)), None)
    match holder and holder.effect:
        case e.Save(against_what=what, names=names) if holder and scene.spot.slot == "success":
            if what == "one" and not names:
                scene.outline.edit(holder, against_what=sure("trigger" if scene.triggers else None))
            return ()  # that is what saving does
        case e.If(c.Has(who, condition, by)) if condition in CONDITIONS and not timing.last_lasting(
            scene
        ):
            return None if by and condition != "marked" else e.Cure(who, (condition,))
    if scene.answers("afflicts") and not timing.last_lasting(scene):
        return _ends_the_trigger(scene)
    return e.Dispel(whole=scene.outline.path(scene.spot)[-1] == SUSTAIN)


filler("that condition", "that condition")


@Verb("end", subject="that condition", doubt=-2).does
def _the_one_asked_about_ends(scene: Scene) -> object:
    match [holder.effect for holder in scene.outline.around(scene.spot)[:1]]:
        case [e.If(c.Has(who, condition, None))] if condition in CONDITIONS:
            return e.Cure(who, (condition,))
    return None


def _ends_the_trigger(scene: Scene) -> object:
    if scene.within("success"):
        return ()
    sufferers = {trigger.subject for trigger in scene.triggers}
    who: Role = "user" if sufferers == {only("user")} else sure(scene.talk.other)
    return save_by(who, Against("trigger"), automatic=True) if scene.answers("afflicts") else None


Verb(
    "end|dismiss|leave|break",
    "{name:this effect}",
    "early|automatically|on {oneself}",
    either_way=True,
).does(_ends)
filler("the ailing", "the triggering (effect|condition)")
can_be_subject("the ailing")
Verb("end|remove", "{the ailing}", "{even so}", either_way=True).does(_ends_the_trigger)


@Verb(
    "end",
    "[automatically] (if|when) (you|{_:user}) uses {this power} (again|(on|against)"
    " (another|a different)"
    " {captive})",
    subject="this effect",
    doubt=-2,
).does
def _ends_with_the_next_use(scene: Scene, doer: str) -> object:
    last = sure(timing.last_grab(scene) if doer == "grab" else timing.last_lasting(scene))
    for act in (x for x in scene.outline if x is last or x.bond == last.bond != 0):
        until = replace(getattr(act.effect, "until", s.REUSE), part_of="reuse")
        timing.time_act(scene, act, Until(until), last.bond)
    return ()


Verb("come", "to an end", subject="this effect").does(
    lambda scene, doer, said: _ends(scene, doer, said)
)
Verb("recover", "from this effect", voice="fate").means(e.Dispel())


@Verb(
    "last|persist|remain|continue|be",
    "[in place|now]",
    "[for another round]",
    "({until}|<saves:save ends>)",
    subject="this effect",
).does
def _lasts(
    scene: Scene, doer: str, verb: str, until: Until | None = None, saves: str = ""
) -> object:
    until = Until(s.SAVE_ENDS) if saves else until
    if scene.outline.home(scene.spot) == SUSTAIN:
        scene.ends_when += until.duration.until if until else ()
        return () if until is None or "next" in until.duration.clock else None
    if until is None or (verb == "be") != bool(saves):
        return None
    return give_a_duration(scene, doer, until)


def give_a_duration(scene: Scene, name: str, until: Until) -> object:
    outline = scene.outline
    earlier = [act for act in outline if act.sentence < scene.sentence]
    if name in ("zone", "wall") and scene.area is None:  # nothing has said that it is made
        parts = [
            x
            for x in outline.at(scene.spot)
            if is_standing(scene, x) and is_about_an_area(scene, x)
        ]
        earlier = [scene.add(e.Create("zone", "area", (), s.Duration()), waits=True)]
        for act in parts:
            outline.move(act, Spot(earlier[0].number, HELD))
    waiting = [act for act in earlier if act.waits and _is_called(act, name)]
    if waiting:
        timing.time_last(
            scene,
            until,
            [x for x in earlier if not name or _is_called(x, name) or name in ("zone", "wall")],
        )
    elif scene.replacing is not None:
        timed = [x for x in earlier if x.bond and _ends_with_a_turn(x.effect)]
        for act in timed if len({x.bond for x in timed}) == 1 else sure(None):
            if test := conditions(scene, scene.spot, act):  # "If it is prone, this lasts ..."
                act = outline.clone(act, Spot(fork(scene, act, test).number, "then"))
            timing.time_act(scene, act, until, act.bond)
    elif not (scene.standing and until == Until()):
        return None
    return ()


def _is_called(act: Act, name: str) -> bool:
    effect = act.effect
    if name in ("mark", "grab"):
        return any(getattr(x, "name", "").startswith(name) for x in getattr(effect, "states", ()))
    return not name or getattr(effect, "name", "") == {"wall": "zone"}.get(name, name)


Verb("sustain", "(a|the|{its}|(each|all) [of] [{its}]) (grab|effect|zone)").does(
    lambda scene: () if scene.outline.home(scene.spot) == SUSTAIN else None
)
Verb("expire", "at {deadline} if not [already] used", subject="this effect").does(
    lambda scene, deadline: give_a_duration(scene, "", Until(deadline))
)

# Shrugging effects off

phrase("burden of", "{ailings} [(on|affecting|from) {whom:role}] [{savable:endable word}]")(
    lambda ailings, whom=None, savable="": (
        ailings._replace(any_duration=False) if savable else ailings,
        whom,
    )
)
phrase(
    "burden of",
    "{which:how many effects} ({savable thing} [(on|affecting|from) {whom:role}]|(effect|condition)"
    " (on|affecting|from) {whom:role} {endable})",
)(lambda which, whom=None: (Against(which, (), False), whom))
can_be_subject("burden of")


@Verb(
    "end|remove|recover|shrug|shake",
    "[from|off] {burden:burden of}",
    "(on|from) {other:party}",
    voice="either",
    doubt=3,
).does
def _shrugs_off(
    scene: Scene, doer: Role, burden: tuple[Against, Role | None], other: Role | None = None
) -> object:
    """The whole of each effect ends, and not only the part that is named."""
    against, whom = burden
    if "dying" in against.names or "prone" in against.names or scene.standing:
        return None
    against = against._replace(any_duration=against.any_duration is not False)
    return save_by(other or whom or doer, against, automatic=True)


Verb("end|be", "[removed|ended]", "(on|from) {other:party}", subject="burden of", doubt=3).does(
    lambda scene, doer, other=None: (
        _shrugs_off(scene, "user", doer, other)
        if other or doer[1] or scene.talk.it == "user" or not scene.power.targets
        else None
    )
)


def _ends_with_a_turn(effect: object) -> bool:
    return isinstance(effect, e.Impose | e.Create) and "turn" in effect.until.clock
