"""Grabs and swallowing: how many are held, what goes with that, and how it ends."""

from dataclasses import replace

from bloodied.cards.lexicon.nouns.qualities import plight
from bloodied.cards.meaning import timing
from bloodied.cards.meaning.clauses import Rest
from bloodied.cards.meaning.outline import SUSTAIN, Spot
from bloodied.cards.meaning.parties import Party
from bloodied.cards.meaning.revising import find, fork
from bloodied.cards.meaning.roles import only, sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import FOR_THIS_USE
from bloodied.cards.syntax.phrases import Unclear, filler, phrase, same_as
from bloodied.cards.syntax.predicates import Predicate
from bloodied.cards.syntax.verbs import Verb, can_be_subject, forms_of
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.amounts import Amount
from bloodied.model.bans import BANS
from bloodied.model.words import Role, standard_words

_IS_HELD = c.Has("candidate", "grabbed", "user")
HELD = c.Creatures(tests=(_IS_HELD,))
LET_GO = e.Each(HELD, (e.Cure("target", ("grabbed",)),))
_DRAGGING, _NO_PARTING_BLOW = (
    s.Token(s.DRAGGING),
    BANS["unable to make opportunity attacks on a foe"],
)

filler("captive", "creature|target|enemy")
filler(
    "those held",
    "[any|each|all|a|the|its|one or more] ((grabbed|engulfed|swallowed) {captive}|{captive}"
    " ([that is] (grabbed|engulfed)"
    " by ({oneself}|this power)|[that] {bearer} (has (grabbed|engulfed)|is grabbing)))",
)

# How many

same_as("so many held", "[up to|only|no more than] {number} {captive}")
filler("at once", "at (a time|one time|once|any one time)")


def _capacity(scene: Scene, number: int, verb: str, name: str = "") -> tuple[()] | None:
    """The user can hold so many creatures in the condition just printed."""
    name = name or ("grabbed" if verb == "hold" else forms_of(verb)["participle"])
    acts = find(scene, e.Impose, lambda x: any(getattr(y, "name", "") == name for y in x.states))
    others = (c.Has("candidate", name, "user"), c.Not(c.Matches("candidate", only("target"))))
    has_room = c.Not(c.Exists(c.Creatures(tests=others), number))
    for act in acts:
        mates = [x for x in scene.outline.at(act.spot) if x is act or x.bond == act.bond != 0]
        branch = fork(scene, act, has_room)
        for mate in mates:
            scene.outline.move(mate, Spot(branch.number, "then"))
    return () if acts else None


Verb(
    "grab|hold|swallow|dominate|restrain|immobilize",
    "({number:so many held} {at once}|(up to|only|no more than) {number} {captive})",
    "with {this power}",
    doubt=-1,
).does(
    lambda scene, number, verb, said, only=True: (
        _capacity(scene, number, verb) if said.modal == "can" else None
    )
)
Verb(
    "have",
    "{number:so many held} <name:grabbed|swallowed|dominated|restrained>",
    "{at once}",
    "with {this power}",
).does(_capacity)
Verb("use|affect", "[{this power} (on|against)] {number:so many held} {at once}").does(
    lambda scene, number: _capacity(
        scene, number, "", max(timing.names_in(sure(timing.last_lasting(scene)))) or sure(None)
    )
)

# Moving with them


def _meanwhile(scene: Scene, state: s.State, on_the_held: bool) -> object:
    """For the move that has been printed, or else for the grab, or else always."""
    outline, move = scene.outline, scene.last(e.Move)
    if move and getattr(move.effect, "who", None) == "user":
        brief = e.Impose("target" if on_the_held else "user", (state,), FOR_THIS_USE)
        outline.put_before(scene.add(e.Each(HELD, (brief,)) if on_the_held else brief), move)
    elif grab := timing.last_grab(scene):
        scene.give(getattr(grab.effect, "who", "target"), state)
    elif scene.standing:
        scene.give("user", s.Radiate(HELD, (state,)) if on_the_held else state)
    else:
        return None
    return ()


def _drags(scene: Scene) -> object:
    is_inside = timing.last_grab(scene, "swallowed")  # the swallowed go along in any case
    return () if is_inside else _meanwhile(scene, _DRAGGING, on_the_held=False)


filler("along", "[along] with {oneself}")
filler("beside it", "[,] (into|to|in) [a] [unoccupied] square adjacent to {oneself}")
can_be_subject("those held")
Verb(
    "pull|drag|carry|bring|take|teleport",
    "({along} {those held}|{those held} [{along}])",
    "{beside it}",
    doubt=2,
).does(
    lambda scene, said, automatically=True: (
        _drags(scene)
        if said.shape == "progressive" or scene.using == ("moving",) or scene.last(e.Move)
        else None
    )
)
Verb(
    "move|teleport|be", "[pulled|dragged|carried] {along}", "{beside it}", subject="those held"
).does(_drags)
Verb(
    "move",
    "(normally|at (full|normal) speed) while ({captive} is (engulfed|swallowed) [within {oneself}]"
    "|{bearer} has a {captive} (engulfed|swallowed))",
).does(_drags)


@phrase("opener", "when (you|{_:user}) moves [on {its} turn] ,", doubt=-3)
def _as_it_moves(scene: Scene, rest: Rest) -> None:
    scene.using = ("moving",)
    acts = scene.made_by(rest)
    scene.using = ()
    if not timing.last_grab(scene, "swallowed") and not any(
        s.DRAGGING in timing.names_in(x) for x in acts
    ):
        raise Unclear
    if not all(isinstance(x.effect, e.Impose | e.May) for x in acts):
        raise Unclear


for _subject in ("party", "movement"):
    Verb(
        "provoke",
        "{provoking} from {those held}",
        "(for|during|with) {movement}",
        subject=_subject,
        doubt=-2,
    ).bans(lambda scene: _meanwhile(scene, _NO_PARTING_BLOW, on_the_held=True))
Verb("end|break", "the grab", subject="movement").bans(_drags)

# Attacking while it holds them

same_as("own attack", "[{its}|the|a] {name:power name} [attack|power]")
phrase("own attack", "{this blow}", "[{its}|the] {_:card name} [attack|power]")(
    lambda scene: scene.power.name
)
filler("the held", "that {captive}|{those held}")


def _confined(scene: Scene, name: str = "") -> object:
    """After "while it has a creature grabbed"."""
    asked = (getattr(x.effect, "test", None) for x in scene.outline.conditions(scene.spot))
    if not any(isinstance(x, c.Exists) and x.creatures.tests == (_IS_HELD,) for x in asked):
        return None
    if name == scene.power.name and not scene.trait:  # it is asked as the power is used
        scene.require(c.AnyOf((c.Not(c.Exists(HELD)), c.Has("target", "grabbed", "user"))))
        return ()
    for holder in scene.outline.around(scene.spot)[:1]:
        if isinstance(holder.effect, e.May):  # "can use it only" leaves no choice
            scene.spot = holder.spot
    others = c.Creatures(tests=(c.Not(_IS_HELD),))
    tests = (c.AttackIs((standard_words(name),)),) * bool(name)
    scene.give("user", s.Forbid((c.Trigger("attacks", None, others, tests),)))
    return ()


for _aim in ("only (against|on) {the held}", "(against|on) (only {the held}|{the held} only)"):
    Verb("use|make", "{name:own attack} " + _aim, doubt=-2).does(_confined)
Verb("attack|target", "only {the held}", doubt=-2).does(_confined)

# Escaping

filler("the grab", "(the|a|any|this) [{_:word}] grab")
filler("any grab", "{the grab}|{its} [{_:word}] grab")
filler(
    "escaping",
    "[any|all] [skill] (attempt|check) [made] to escape [[from] {any grab}]|[any|all] escape"
    " (attempt|check)",
)
can_be_subject("escaping")


def _hard_to_escape(scene: Scene, signed: int, doer: Role) -> object:
    change = s.Modifier(("escape",), Amount(signed))
    if signed > 0:
        return change
    if not timing.last_grab(scene) and scene.standing and doer != "user":
        return None
    return _meanwhile(scene, change, on_the_held=True) if not scene.last(e.Move) else None


Verb("take|have|gain", "a {signed} (penalty|bonus) (to|on) {escaping}", voice="fate").does(
    _hard_to_escape
)
Verb("take", "a {signed} penalty", subject="escaping").does(
    lambda scene, signed: _hard_to_escape(scene, signed, "user")
)
same_as("grabber", "{owner} [{_:word}] grab")
escape = Verb(
    "escape|break",
    "[free|automatically] [[from] ({the grab}|{whom:party}|{whom:grabber})]",
    "and <fails:fails>",
    voice="fate",
)
escape.bans(lambda: s.cannot("escapes"))
escape.does(
    lambda scene, doer, automatically=True: (
        () if scene.last(e.Escape) else e.Cure(doer, ("grabbed",))
    )
)


@escape.happens
def _escapes(
    doer: c.Creatures, said: Predicate, verb: str, whom: c.Creatures | None = None, fails: str = ""
) -> c.Trigger | None:
    outcome = ("failure",) if fails or said.negated else () if said.modal else ("success",)
    tests = tuple(x for x in doer.tests if not (isinstance(x, c.Has) and x.condition == "grabbed"))
    return (
        c.Trigger("escapes", replace(doer, tests=tests), whom, details=outcome)
        if verb == "escape"
        else None
    )


@phrase("tail", "{escape}", doubt=1)
def _escape_dc(scene: Scene, rest: Rest, escape: int) -> None:
    """It may be printed after the duration, or after the other parts of the effect."""
    rest()
    held = (x for x in scene.outline.latest() if timing.names_in(x) & {*timing.HOLDS, "grabbed"})
    act = sure(next((x for x in held if x.sentence == scene.sentence), None))
    assert isinstance(act.effect, e.Impose)
    first, *others = act.effect.states
    if not isinstance(first, s.Condition):
        raise Unclear
    fast = () if timing.is_grab(act) or timing.HELD_FAST in others else (timing.HELD_FAST,)
    scene.outline.edit(act, states=(replace(first, escape_dc=escape), *others, *fast))


plight("status", "held fast", s.HELD_FAST)

Verb(
    "succeed",
    "on a [{_:skill}] check to escape [from] {any grab} [or [from] restraints]",
    voice="either",
).does(lambda doer, automatically: e.Cure(doer, ("grabbed", "restrained")))

# When it ends


@phrase("opener", "when (you|{_:user}) sustains (the|this) grab ,")
def _when_it_is_sustained(scene: Scene, rest: Rest) -> None:
    scene.spot = sure(SUSTAIN if scene.sustained and timing.last_grab(scene) else None)
    rest()


Verb("release", "{those held} as a free action").does(
    lambda said: () if said.modal == "can" else None  # as whoever holds a grab always can
)
Verb("release", "{those held}").means(LET_GO)
filler("its grabs", "(all [of]|each of) {its} grabs|{its} grabs")
Verb("end", subject="its grabs").means(LET_GO)


@phrase("opener", "(when|once|after) (the|this) grab ends ,", doubt=-1)
@phrase("event tail", "when (the|this) grab ends")
def _when_it_ends(scene: Scene, rest: Rest) -> None:
    grab, talk = sure(timing.last_grab(scene)), scene.talk
    scene.spot, scene.standing = Spot(grab.number, "aftereffect"), False
    talk.it = talk.other = talk.target = getattr(grab.effect, "who", "target")
    rest()


# Swallowing. The condition itself cuts the swallowed off from all but the swallower.


def _restated(scene: Scene) -> tuple[()] | None:
    return () if timing.last_grab(scene, "swallowed") else None


filler(
    "sight or effect",
    "[neither] (sight (and|or|nor) line of effect|line of effect [(and|or) sight])",
)
filler("no one", "no creature|nothing")
Verb(
    "have", "{sight or effect} (only to|to anything (except|but|other than)) {_:user}", voice="fate"
).does(_restated)
Verb("have", "{sight or effect} to {_:one}", subject="no one").does(_restated)
Verb("occupy", "a square", voice="fate").bans(_restated)
Verb("be", "within {_:user}", voice="fate").does(_restated)


@phrase("one", "a swallowed {captive}", doubt=-1)
def _the_swallowed(scene: Scene) -> Party | None:
    return Party("target") if timing.last_grab(scene, "swallowed") else None
