"""Moving, willingly or not; and provoking opportunity attacks."""

from dataclasses import replace
from typing import Any, NamedTuple

from bloodied.cards.lexicon.nouns.places import Destination
from bloodied.cards.meaning.occasions import Occasion
from bloodied.cards.meaning.outline import Act
from bloodied.cards.meaning.parties import IT, any_one, chosen, true_of
from bloodied.cards.meaning.revising import revise
from bloodied.cards.meaning.roles import Quality, has, narrowed, sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import FOR_THIS_USE, plus
from bloodied.cards.syntax.phrases import filler, list_of, means, phrase, same_as
from bloodied.cards.syntax.predicates import Predicate
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.amounts import SPEED, Amount
from bloodied.model.bans import (
    BANS,
    NAMED,
    SPARING_THE_TARGET,
    UNBLOCKED,
    UNBLOCKED_BY_THE_SMALLER,
    UNPROVOKING,
)
from bloodied.model.power import UNLIMITED
from bloodied.model.words import Role

ANY_DISTANCE = Amount(UNLIMITED)
_SURE_FOOTED = s.Condition("sure-footed")
_PHASING = s.Condition("phasing")
_WILLING = ("walk", "shift", "teleport")
_DRAGS = "drags"


def _place(scene: Scene, mover: Role, to: Destination, is_named: bool = True) -> c.Place:
    """One of several is chosen first if later words can name it. Otherwise any will do."""
    if to.how == "inside":
        return c.Place("inside", "user", to.squares)
    is_any = to.how == "beyond" or (to.how == "within" and not is_named)
    if is_any and to.by and (to.by.some or to.by.members):
        return c.Place(to.how, "user", to.squares, any_one(scene, to.by, mover))
    if to.how == "outside":  # of the attack that it answers, or else of its own area
        return c.Place(
            "outside", "attacker" if scene.triggers and not scene.power.range.shape else "user"
        )
    return c.Place(to.how, chosen(scene, sure(to.by), besides=mover), to.squares)


# Willing movement

filler("provoking", "[a|any] opportunity (attacks|actions)")
means("foe spaces", "(enemy 's|enemy [occupied]|occupied) square|enemies", UNBLOCKED)
means("foe spaces", "[the] square (of|occupied by) (enemies|[other] creatures)", UNBLOCKED)
means("foe spaces", "(a enemy|[a|other] creatures) 's square|other creatures", UNBLOCKED)
means(
    "foe spaces",
    "the square of (enemies|creatures) [that are] smaller than {oneself}"
    "|the square of smaller (enemies|creatures)|smaller (enemies|creatures) 's square",
    UNBLOCKED_BY_THE_SMALLER,
)
means(
    "manner",
    "[,|and] (without (provoking|triggering)|avoiding) {provoking}|, that does not provoke"
    " {provoking}",
    UNPROVOKING,
)
means("manner", "[,] provoking {provoking} [as normal]|{anywhere}", ())
means("manner", "[,] by the safest [possible] (route|path) [possible]", ())
means("manner", "[,] avoiding {provoking} and (unsafe squares|hazards) if possible", ())
means("manner", "[,] avoiding {provoking} {on the way}", UNPROVOKING)
means("manner", "[,] with phasing", _PHASING)
means("manner", "[,|and] ignoring [any|all] difficult terrain", _SURE_FOOTED)
means(
    "manner", "[,] (pulling|dragging|carrying) the target [along] (with|behind) {oneself}", _DRAGS
)
same_as("manner", "[,|and] [including|even|passing|moving] through {foe spaces}")
list_of("manners", "manner", "[,]")
same_as("least", "{at least}")
phrase("least", "more than {length}")(lambda length: length + 1)
filler(
    "starting point",
    "[away] from ([the square] where {bearer} started [({its}|the) turn|{movement}]"
    "|{its} (starting|previous|original|initial) (point|square|position|location))",
)

go = Verb(
    "move|shift|teleport|fly|jump|crawl|squeeze|burrow|walk|step",
    "",
    "{far:distance}",
    "{to:destination}",
    "{manners}",
    "(into|to) {spot}",
    "{near:position}",
    "{least} [{starting point}]",
    "<span:this turn|on your turn|during your turn|on its turn|during its turn|before the attack>",
    "<but:except by teleporting>",
    "<freely:willingly|voluntarily>",
)


def _mode(verb: str) -> Any:
    return "walk" if verb in ("move", "step") else verb


@go.does
def _goes(
    scene: Scene,
    doer: Role,
    verb: str,
    said: Predicate,
    far: Amount | None = None,
    to: Destination | None = None,
    manners: tuple[Any, ...] = (),
) -> object:
    mode, place = _mode(verb), to and _place(scene, doer, to)
    how = place and place.how
    is_struck = doer == "target" and scene.within("hit", "miss") and not said.modal
    if is_struck and mode == "teleport" and not manners:  # the choice is not the victim's
        return forces(scene, mode, said, doer, far, to)
    if far is None and mode == "shift" and not (manners or place or scene.standing):
        far = Amount(1)
    if far is None:  # a shift to a named place goes as far as that is, within reason
        if how not in ("within", "vacated", "outside", "inside") or (
            mode not in ("shift", "teleport") and how != "vacated"
        ):
            return _move_as(scene, manners, place) if said.modal and (manners or place) else None
        far = ANY_DISTANCE if mode == "teleport" or how == "outside" else SPEED
    is_safe = mode in ("shift", "teleport")
    rules = tuple(
        x for x in manners if isinstance(x, s.Forbid) and not (is_safe and x == UNPROVOKING)
    )
    is_bound = how == "vacated" or (doer != "user" and how in ("nearer", "farther"))
    move = e.Move(doer, mode, far, place, rules, _DRAGS in manners, optional=not is_bound)
    gifts = tuple(x for x in manners if isinstance(x, s.Condition))
    return (e.Impose(doer, gifts, FOR_THIS_USE), move) if gifts else move


def _move_as(scene: Scene, rules: tuple[Any, ...], to: c.Place | None = None) -> object:
    """Say more of the move that has been printed. With none, it is said of all moves."""
    if not all(isinstance(x, s.Forbid) for x in rules):
        return None
    if scene.standing or scene.last(e.Move) is None:
        return None if to else rules

    def changed(move: e.Move) -> e.Move:
        is_safe = move.mode in ("shift", "teleport") and rules == (UNPROVOKING,)
        if to and move.to and (move.to.how, to.how) == ("within", "nearer"):
            return replace(move, to=replace(to, squares=0))  # to it, and each step nearer
        return replace(
            move, to=to or move.to, rules=tuple(dict.fromkeys(move.rules + rules * (not is_safe)))
        )

    return revise(scene, e.Move, changed)


@go.happens
def _moves(
    scene: Scene,
    doer: c.Creatures,
    verb: str,
    to: Destination | None = None,
    spot: Quality | None = None,
    near: Quality | None = None,
    least: int | None = None,
    span: str = "",
    willingly: bool = False,
    freely: str = "",
) -> object:
    ways: tuple[Any, ...] = (
        _mode(sure(verb if verb in ("move", "shift", "teleport", "walk") else None)),
    )
    ways = _WILLING if verb == "move" and (willingly or freely) else ways
    mover: Any = doer.only
    if span.endswith(("your turn", "its turn")):
        doer = narrowed(doer, c.OwnTurn)
    if verb == "move" and scene.label != "Trigger" and not (to or spot or near):
        ways = _WILLING  # a shift is a move too
    if least is not None:
        return c.Trigger("ends move", narrowed(doer, lambda who: c.HasMoved(who, least)))
    if to is None:  # "moves within 2 squares of you" takes in arriving there
        is_arriving = spot or (near and has(near(mover), c.Within))
        ways = () if is_arriving and verb == "move" and len(ways) == 1 else ways
        return c.Trigger(
            "enters" if is_arriving else "leaves", narrowed(doer, spot, near), details=ways
        )
    party = sure(to.by)
    if to.how == "within":
        beside = narrowed(
            doer,
            lambda who: true_of(
                scene,
                party,
                lambda x: (
                    c.Within(x, to.squares, who) if party.some else c.Within(who, to.squares, x)
                ),
                who,
            ),
        )
        return (
            c.Trigger("enters", beside, details=ways * (verb != "move")) if near is None else None
        )
    if to.how not in ("nearer", "farther"):
        return None
    heads = true_of(
        scene,
        party,
        lambda x: c.Heads(x, to.how == "farther"),
        scene.talk.its if party == IT else None,
    )
    return c.Trigger("leaves", narrowed(doer, near), None, (heads,), ways)


@go.holds
def _has_moved(
    doer: Role, verb: str, said: Predicate, least: int = 0, span: str = ""
) -> c.Test | None:
    is_so = (
        verb == "move"
        and said.modal != "can"
        and (said.shape == "perfect" or (said.negated and span))
    )
    return c.HasMoved(doer, least) if is_so else None


@go.bans
def _cannot_go(verb: str, but: str = "", willingly: bool = True, freely: str = "") -> object:
    if verb == "move":
        return (
            s.cannot("moves", "walk", "crawl", "shift", "charge") if but else NAMED["immobilized"]
        )
    return s.cannot("moves", verb) if verb in ("shift", "teleport", "walk", "crawl") else None


def _through(scene: Scene, rule: s.Forbid, said: Predicate) -> object:
    is_timed = any(kind == "duration tail" for kind, _ in said.tails)
    return rule if is_timed else _move_as(scene, (rule,))


filler("meanwhile", "(with|for|from) {movement}|{on the way}")
Verb("enter", "{rule:foe spaces}", "{meanwhile}").does(_through)
Verb("pass|move|shift", "through {rule:foe spaces}", "{meanwhile}").does(_through)
Verb("pass|move", "through {whose:possessor} square").does(
    lambda scene, whose: (scene.give(whose, BANS["no obstacle to a foe"]), ())[1]
)
Verb("move", "at half [{its}] speed", voice="either").means(s.Modifier(("speed",), op="half"))
Verb("shift", "({number}|a) extra square when {bearer} shifts").does(
    lambda number=1: s.Modifier(("shift",), Amount(number))
)
Verb(
    "teleport",
    "to {a square} ([that] {bearer} can see within {length}|within {length} [of {oneself}]"
    " [[that] {bearer} can see])",
).does(lambda doer, length: e.Move(doer, "teleport", Amount(length)))
Verb("teleport", "to {a square} ([that] {bearer} can see|(in|within) [{its}] sight)").does(
    lambda doer: e.Move(doer, "teleport", ANY_DISTANCE)
)
Verb(
    "ignore", "[all|any] difficult terrain", "(when|while) (moving|{bearer} moves)", voice="either"
).means(_SURE_FOOTED)
filler("when shifting", "(when|while|as) (shifting|{bearer} shifts)")
Verb("ignore", "[all|any] difficult terrain {when shifting}", voice="either", doubt=-2).means(
    s.cannot("is hindered", "shift")
)
Verb("shift", "(into|through|in|across) difficult terrain [normally|without penalty]").does(
    lambda scene, said: s.cannot("is hindered", "shift") if said.modal else None
)
filler("all movement", "[all] [of] [{its}] movement")
Verb(
    "count|be",
    "[as|considered] (a shift|shifting) [, regardless of the distance [or the abilities used]]",
    subject="all movement",
).means(s.Condition("shifting freely"))
Verb("ignore", "difficult terrain", subject="movement").means(
    e.Impose("user", (_SURE_FOOTED,), FOR_THIS_USE)
)
Verb("treat", "difficult terrain as normal [terrain]").means(_SURE_FOOTED)
Verb("be", "(affected|hindered|slowed) by difficult terrain").bans(
    lambda said: s.cannot("is hindered") if said.modal else _SURE_FOOTED
)


@Verb("end|finish", "[{movement}] {to:destination}").bans
@Verb("end|finish", "[{movement}] {to:destination}").does
def _must_arrive(scene: Scene, doer: Role, to: Destination, said: Predicate) -> object:
    if said.negated and to.how == "within":
        to = to._replace(how="beyond")
    elif said.negated or said.modal != "must":
        return None
    place, last = _place(scene, doer, to, is_named=False), scene.last(e.Move, e.Force)
    if last is None or getattr(last.effect, "who", None) != doer:
        return None
    if isinstance(last.effect, e.Force):
        return revise(scene, e.Force, lambda x: None if x.to else replace(x, to=place))
    return _move_as(scene, (), place)


Verb("pass|move|be", "through {rule:foe spaces}", subject="movement").does(_through)
Verb(
    "avoid",
    "(unsafe squares|hazards|hazardous terrain) [and difficult terrain]"
    " [if {bearer} can|if possible]",
).does(
    lambda scene: () if scene.last(e.Move) else None  # the mover chooses its way in any case
)
filler("each step", "each (step|square) of [the] movement")


@Verb("bring", "you closer to the target", subject="each step").does
def _closes_in(scene: Scene) -> object:
    return _move_as(scene, (), c.Place("nearer"))


Verb(
    "end|land",
    "[[{movement}|{its} {this power}] in an (unoccupied|legal) square|at the end of {movement}"
    " [[,] or [it] falls]]",
    doubt=1,
).does(
    lambda scene, said, verb: (
        () if (said.modal == "must" or verb == "land") and scene.last(e.Move) else None
    )
)
arrives = Verb(
    "end|finish|complete",
    "({movement}|a move|the (push|pull|slide)|up)",
    "{near:positions}",
    "{least} {starting point}",
    "<own:on its turn|on your turn|during its turn>",
)


@arrives.holds
@Verb("end|finish|land", "{near:positions}").holds
def _has_arrived(scene: Scene, doer: Role, near: Quality) -> c.Test | None:
    return near(doer) if scene.last(e.Move, e.Force, e.Swap) and not scene.standing else None


arrives.happens(
    lambda doer, near=None, least=0, own="": c.Trigger(
        "ends move",
        narrowed(
            doer,
            near,
            (lambda x: c.HasMoved(x, least)) if least else None,
            c.OwnTurn if own else None,
        ),
    )
)

filler("places", "places|positions|squares")
Verb(
    "add", "{amount} to the distance (of {movement}|{bearer} [can] (moves|shifts|teleports))"
).does(
    lambda scene, amount: revise(
        scene, e.Move, lambda x: replace(x, squares=plus(x.squares, amount))
    )
)
filler("by teleporting", "(via|by) teleportation")
filler("by a step", r"\( the (ally|enemy|target) slides 1 square , and you shift 1 square \)")
Verb("swap", "{places} with {whom:party}", "{by teleporting}", "{by a step}").does(
    lambda doer, whom: e.Swap(doer, whom)
)
Verb(
    "teleport", "[,] [secretly] (swapping|trading|switching|to swap) {places} with {whom:party}"
).does(lambda doer, whom: e.Swap(doer, whom))
phrase("a pair", "{one:role} and {other:party}", doubt=-2)(
    lambda scene, one, other: e.Swap(one, chosen(scene, other, one))
)
Verb("swap", "{places}", "{by teleporting}", "{by a step}", subject="a pair").does(
    lambda doer: doer
)
Verb("teleport", "[,] (swapping|trading|switching|to swap) {places}", subject="a pair").does(
    lambda doer: doer
)
Verb("teleport", "{pair:a pair} [,] swapping [{its}] {places}", doubt=-2).does(lambda pair: pair)


def _stops(scene: Scene) -> e.Effect | None:
    return e.CANCEL if scene.answers("leaves", "enters", "enters area", "leaves area") else None


Verb(
    "end|stop",
    "({its} [current] (movement|move)|moving)",
    r", losing its action [\( although it can take another action to continue moving \)]",
    voice="fate",
).does(_stops)
filler("their movement", "({_:owner}|the triggering) (movement|move [action])")
Verb("return", "to the (last square|square) [that] {bearer} [last] occupied", voice="fate").does(
    # A push from underfoot goes back the way that it came.
    lambda scene, doer: e.Force(doer, "push", Amount(1)) if scene.names.fixed else None
)
Verb(
    "stop|end", "[for this action|without it moving from the square]", subject="their movement"
).does(_stops)

# Entering and leaving


def _crosses(
    scene: Scene, doer: c.Creatures, verb: str, spot: Quality | None = None, willingly: bool = True
) -> c.Trigger | None:
    moment = "leaves" if verb in ("leave", "exit") else "enters"
    if spot is None:
        has_area = scene.aura is not None or scene.area or scene.power.range.shape
        return c.Trigger(f"{moment} area", doer) if has_area else None
    if moment == "leaves" and spot("candidate") == c.Within("candidate", 0):
        return c.Trigger(moment, doer)  # its own square
    return c.Trigger(moment, narrowed(doer, spot), details=("walk", "shift") * (moment == "leaves"))


filler("the area", "{area}|the [affected|target] area [of the aura]|it")
Verb("enter|leave|exit", "[{spot}|{the area}]").happens(_crosses)
Verb("move|step", "(into|onto|on) {the area}").happens(_crosses)
Verb("enter|move|step|walk", "(into|onto|on|across|over|through) {spot}", doubt=1).happens(_crosses)


@Verb("enter|move", "[into] or <edge:starts|ends> {its} turn {where:positions}", doubt=-4).happens
def _enters_or_stays(doer: c.Creatures, edge: str, where: Quality) -> Occasion | None:
    """The place is said of both verbs."""
    there = narrowed(doer, where)
    triggers = (c.Trigger("enters", there), c.Trigger(f"{edge} turn", there))
    return Occasion(triggers, doer.only) if isinstance(where("candidate"), c.Within) else None


Verb("move|shift", "(out of|from) ({spot}|{the area})").happens(
    lambda scene, doer, verb, spot=None, willingly=True: replace(
        sure(left := _crosses(scene, doer, "leave", spot)),
        details=("shift",) if verb == "shift" else sure(left).details,
    )
)
Verb("move", "into or out of {spot}").happens(
    lambda scene, doer, spot: Occasion(
        tuple(sure(_crosses(scene, doer, verb, spot)) for verb in ("enter", "leave")), doer.only
    )
)
Verb("come|approach|be", "{near:position}", doubt=2).happens(
    lambda doer, near, said, verb: (
        c.Trigger("enters", narrowed(doer, near)) if verb != "be" else None
    )
)
Verb("move", "to flank {role}").happens(
    lambda doer, role: c.Trigger(
        "enters", narrowed(doer, lambda who: c.HasAdvantage(who, role, flanking=True))
    )
)

# Forced movement

_WAYS = {"push": "farther", "pull": "nearer"}
force = Verb(
    "push|pull|slide|teleport",
    "[{whom:party}]",
    "[back] [by] {far:distance}",
    "{to:destination}",
    "{anywhere}",
    "[up to] <its_speed:the target 's speed>",
    "<blocked:that far|the full distance>",
    "(because of|due to) {obstacle}",
)
filler(
    "obstacle",
    "a (obstruction|obstacle|wall [or another creature]|immovable object [, such as a wall])",
)


@force.does
def forces(
    scene: Scene,
    verb: str,
    said: Predicate,
    whom: Role | None = None,
    far: Amount | None = None,
    to: Destination | None = None,
    its_speed: str = "",
    doer: Role = "user",
) -> object:
    mode: Any = verb
    far = SPEED if its_speed else far
    if whom is None and (
        verb == "teleport" or (said.shape == "statement" and scene.talk.its != "user")
    ):
        return None
    who = whom or scene.talk.target
    if far is None and to is None:  # "still pushed", on a miss
        same = [
            x.effect
            for x in scene.outline
            if isinstance(x.effect, e.Force) and x.effect.mode == verb
        ]
        return same[0] if same and scene.within("miss") else None
    if (
        to is not None
        and to.how in ("nearer", "farther")
        and not (verb == "slide" and far and to.by)
    ):
        if _WAYS.get(verb) != to.how or far is None:
            return None
        by = "user" if to.by is None else chosen(scene, to.by, besides=who)
        return e.Force(who, mode, far, by=by, from_middle=to.by is None)
    place = to and _place(scene, who, to)
    by = place.of if place and place.how == "within" else "user" if doer == who else doer
    return e.Force(who, mode, far or ANY_DISTANCE, place, by)


@Verb(
    "end|finish",
    "(the|this|{its}) (slide|push|pull) {nearness} {role} ['s new (position|square)]",
    voice="fate",
).does
def _must_end(scene: Scene, said: Predicate, nearness: int, role: Role) -> object:
    place = c.Place("within", role, nearness)
    if said.modal != "must":
        return None
    return revise(scene, e.Force, lambda x: None if x.to else replace(x, to=place))


force.happens(lambda doer, whom, verb: c.Trigger("forces", doer, whom, details=(verb,)))


@force.holds
def _was_forced(
    scene: Scene,
    said: Predicate,
    doer: Role | None,
    whom: Role,
    far: Amount | None = None,
    blocked: str = "",
) -> c.Test | None:
    last = scene.last(e.Force) if said.shape == "passive" else None
    is_the_cards = last and (not scene.standing or scene.watch_at(last.spot))
    if far and far != getattr(last and last.effect, "squares", None):
        return None  # only the whole way can be asked about
    return c.Not(c.Obstructed(wholly=not (far or blocked))) if is_the_cards else None


Verb("hit|strike|collide|be", "[with|(pushed|slid) (against|into)] {obstacle}", voice="fate").holds(
    lambda: c.Obstructed()
)
Verb("slide", "{far:distance}", "{to:destination}", voice="fate").does(
    lambda scene, doer, said, far, to=None: (
        forces(scene, "slide", said, doer, far, to) if doer != "user" else None
    )
)
Verb("move|shift", "{whom:party} {far:distance}", "{to:destination}").does(
    lambda scene, said, whom, far, to=None: (
        forces(scene, "slide", said, whom, far, to)
        if whom != "user"
        and not (scene.last(e.Create) and whom == "target" and not scene.within("hit"))
        else None
    )
)
Verb("knock|drive|hurl|throw|force", "{whom:party}", "(back|backward) {far:distance}").does(
    lambda scene, said, whom, far: forces(scene, "push", said, whom, far)
)
filler("any force", "[a] (push|pull|slide)")
filler(
    "every force",
    "forced movement|{any force} (,|/) {any force} (/|[,] or) {any force} [effect]",
)
filler("by force", r"[,|-|\(] (through|with|by|via) {every force} [,|-|\)]")
Verb(
    "be",
    "((subject|subjected) to {every force}|forced to move|moved)",
    voice="fate",
    unsaid=True,
    doubt=-1,
).happens(lambda doer: c.Trigger("forces", None, doer))
Verb("force", "{whom:party} to move", "{by force}").happens(
    lambda doer, whom: c.Trigger("forces", doer, whom)
)
Verb("move", "from ({its}|the|this|that) [current] square").bans(
    lambda scene: _stops(scene) or NAMED["immobilized"]
)
Verb("move|leave", "[from] {its} current square").happens(lambda doer: c.Trigger("leaves", doer))
Verb("take|gain|make", "a [free] (shift [of {length}]|five feet step)").does(
    lambda doer, length=1: e.Move(doer, "shift", Amount(length))
)
Verb("be", "moved by force").bans(lambda: s.cannot("forces"))
filler(
    "forced movement",
    "[any|all|the|this|that] [distance of [any|all|the]|the distance of [any|all]] forced movement"
    " [{bearer} is subject to]",
)


@Verb("reduce", "{forced movement} by {length}").does
@Verb("ignore", "[the first] {length} of {forced movement}").does
def _resists(scene: Scene, doer: Role, length: int) -> object:
    moved = (x.subject for x in scene.triggers if x.moment == "forces")
    is_own = all(x and x.only == doer for x in moved)
    return s.Modifier(("forced movement",), Amount(-length)) if is_own else None


def _stands_firm(scene: Scene) -> object:
    return e.CANCEL if scene.answers("forces") else None


Verb("affect", "{oneself}", subject="forced movement").bans(_stands_firm)
Verb("be", "unaffected by {forced movement}").does(_stands_firm)


@Verb(
    "move|be",
    "[moved] [up to] {length} (less|fewer) [square]",
    "than (normal|(the|a) (effect|attack|power) (specifies|indicates|dictates))",
    voice="either",
).does
def _holds_ground(scene: Scene, length: int) -> object:
    """It is printed as the answer to being moved, and is a standing rule."""
    watch = scene.watch_at(scene.spot)
    if watch is None or not scene.answers("forces") or any(x.actor for x in scene.triggers):
        return None
    return stand_in(scene, watch, s.Modifier(("forced movement",), Amount(-length)))


Verb(
    "move", "{length} (less|fewer) [square] than (a|any) forced movement [attack|effect] specifies"
).does(lambda length: s.Modifier(("forced movement",), Amount(-length)))


def stand_in(scene: Scene, watch: Act, *states: s.State) -> tuple[()]:
    """Put standing rules in the place of a "whenever"."""
    scene.outline.edit(watch, states=states)
    for act in scene.outline.children(watch):
        scene.outline.remove(act)
    scene.spot = watch.spot
    return ()


# Provoking


class Provoked(NamedTuple):
    rule: s.Forbid


means(
    "provoked by",
    "(when|while|by|for|from) moving|(when|while|if|as) {bearer} moves",
    Provoked(UNPROVOKING),
)
means(
    "provoked by",
    "(when|while|by|for|from|as) (moving|{bearer} moves) away from {the attacked}"
    "|from {the attacked} (when|while|as|for) (moving|{bearer} moves) away [from it]"
    "|from the target of {any attack}|from [the|any] (creatures|enemies) [that] {bearer} attacks",
    Provoked(SPARING_THE_TARGET),
)
filler(
    "any attack",
    "[any of|either of|one of|each of] (the|this|that|these|those|{its}|either|each|any) attack",
)
filler("the attacked", "(the|{its}|any|either|each|that) [first] target [of {any attack}]")
means(
    "provoked by",
    "(when|while|by|for|from) (attacking|(making|using|{bearer} makes) [a] ranged [(or|and) area]"
    " (attack|power))",
    Provoked(BANS["shooting safely"]),
)
provoke = Verb(
    "provoke",
    "{provoking}",
    "{how:provoked by}",
    "<now:during|with|for|from|as part of> {movement}",
    "from {whom:party}",
    "with [{its}] <safe:this power>",
    voice="fate",
)
provoke.does(lambda doer, whom: e.UsePower(whom, "melee basic attack", doer, action="opportunity"))


@provoke.bans
def _does_not_provoke(
    scene: Scene,
    doer: Role,
    said: Predicate,
    how: Provoked | None = None,
    now: str = "",
    whom: Role | None = None,
    safe: str = "",
) -> object:
    blows = scene.talk.blows
    if safe or (blows and blows.the == "own"):
        return _safely(scene)
    if blows:
        return BANS["shooting safely"]
    is_timed = any(kind == "duration tail" for kind, _ in said.tails)
    if whom == "target" and scene.last(e.Move) and not is_timed:
        return _move_as(scene, (SPARING_THE_TARGET,))
    if whom is not None:
        scene.give(whom, BANS["unable to make opportunity attacks on a foe"])
        return () if doer == "user" else None
    if (
        how == Provoked(SPARING_THE_TARGET)
        or now
        or (scene.last(e.Move) and not (is_timed or scene.standing))
    ):
        return _move_as(scene, (how.rule if how else UNPROVOKING,))
    return how.rule if how else (UNPROVOKING, BANS["shooting safely"])


opens = Verb(
    "provoke", "{provoking}", "{how:provoked by}", "from the <target:target>", subject="movement"
)
opens.does(lambda scene: () if scene.last(e.Move) else None)
opens.bans(
    lambda scene, how=None, target="": _move_as(
        scene, (SPARING_THE_TARGET if target else how.rule if how else UNPROVOKING,)
    )
)
Verb("provoke", "no opportunity attacks", subject="movement").does(
    lambda scene: _move_as(scene, (UNPROVOKING,))
)
filler("using it", "using {this power}|(this|the) (action|use of {this power})")


def _safely(scene: Scene) -> tuple[()]:
    scene.set(range=replace(scene.power.range, safe=True))
    scene.ranges = tuple(replace(way, safe=True) for way in scene.ranges)
    return ()


Verb("provoke", "{provoking}", subject="using it").bans(
    lambda scene: None if scene.last(e.Move, e.UsePower) else _safely(scene)
)


filler("moving away", "moving away from {the attacked}")
Verb("provoke", "{provoking}", subject="moving away").bans(
    lambda scene: _move_as(scene, (SPARING_THE_TARGET,))
)
Verb("make|use", "ranged [(or|and) area] (attacks|powers) without provoking {provoking}").means(
    BANS["shooting safely"]
)
Verb("be", "(the target of|targeted by) {provoking}", voice="either").bans(
    lambda: (UNPROVOKING, BANS["shooting safely"])
)
