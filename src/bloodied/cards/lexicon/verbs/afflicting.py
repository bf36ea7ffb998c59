"""Conditions and named states: putting them on, and taking them off."""

from bloodied.cards.meaning import timing
from bloodied.cards.meaning.outline import Spot
from bloodied.cards.meaning.revising import find, fork
from bloodied.cards.meaning.roles import only
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import PRONE
from bloodied.cards.syntax.matcher import Matcher
from bloodied.cards.syntax.phrases import (
    Readings,
    filler,
    list_of,
    means,
    one_of,
    phrase,
    same_as,
    scanner,
)
from bloodied.cards.syntax.predicates import Predicate
from bloodied.cards.syntax.verbs import Verb, forms_of
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.bans import NAMED
from bloodied.model.words import Role, Size

Words = tuple[str, ...]
_VERBS = """blind daze deafen dominate grab immobilize mark petrify rattle restrain slow stun
    swallow weaken"""
_CONDITION_OF = {verb: forms_of(verb)["participle"] for verb in _VERBS.split()}
ONE_AT_A_TIME = ("quarry", "prey", "oath of enmity", "focus")

for _verb, _name in _CONDITION_OF.items():  # as in "a stunning effect" and "daze effects"
    means("affliction", f"{_verb}|{forms_of(_verb)['gerund']}", _name)


def afflict(scene: Scene, who: Role, *names: str) -> tuple[()]:
    for name in names:
        if name == "prone":  # standing up ends it
            scene.add(e.Impose(who, (PRONE,)))
        else:
            scene.give(who, NAMED[name])
    return ()


def _afflicted(doer: c.Creatures | None, whom: c.Creatures, *names: str) -> c.Trigger:
    return c.Trigger("afflicts", doer, whom, details=names)


same_as("escape", r"\( [until] escape [,] dc [:] {number} \)")
inflict = Verb("|".join(_CONDITION_OF), "{whom:party}", "{escape}", "[by] (this power|your sigil)")
inflict.happens(lambda doer, whom, verb: _afflicted(doer, whom, _CONDITION_OF[verb]))
inflict.undoes(lambda whom, verb: e.Cure(whom, (_CONDITION_OF[verb],)))


@inflict.does
def _inflicts(
    scene: Scene, doer: Role, whom: Role, verb: str, said: Predicate, escape: int | None = None
) -> object:
    name = _CONDITION_OF[verb]
    each = scene.outline.around(scene.spot)[:1]
    if name in ("grabbed", "swallowed"):
        if any(isinstance(x.effect, e.Each) and x.effect.creatures.count > 1 for x in each):
            return None  # that is how many it can hold
    elif escape:
        return None
    is_anothers = doer != "user" and name in ("marked", "grabbed", "swallowed", "dominated")
    if is_anothers and name != "marked":
        return None
    scene.give(whom, s.Condition(name, escape), by=doer if is_anothers else None)
    return ()


@inflict.holds
def _is_afflicted(doer: Role | None, whom: Role, verb: str, said: Predicate) -> c.Test | None:
    is_a_state = said.shape in ("passive", "perfect", "progressive") and said.modal != "can"
    return c.Has(whom, _CONDITION_OF[verb], doer) if is_a_state else None


Verb("have", "{whom:party} <name:grabbed|marked|restrained|swallowed|dominated>").holds(
    lambda doer, whom, name: c.Has(whom, name, doer)
)
Verb("curse|claim", "{whom:party}").holds(
    lambda doer, whom, verb: c.Has(
        whom, "curse" if verb == "curse" else "dark claim", doer or "user"
    )
)
filler("an ally of it", "(a|any) ally|(one|any) of {its} allies")
phrase(
    "qualifier", "[that is] <name:marked|grabbed> by [<itself:you|it|itself> or] {an ally of it}"
)(
    lambda who, name, itself="": c.Has(
        who, name, "user", "its allies too" if itself else "its allies only"
    )
)

# Conditions that are no verbs. Dying, hidden and surprised have rules that no card sets going.

one_of("state", "helpless insubstantial invisible prone unconscious concealed phasing".split())
one_of("state", ("heavily obscured", "removed from play"))
means("state", "asleep", "unconscious")
means("state", "blind", "blinded")
means("state", "helpless against {ours} attacks", "helpless against a foe")
list_of("states", "state", "(,|[,] and)")
same_as("any state", "{state}", "{condition}")

become = Verb("be|fall|drop|land|turn|remain", "{states}", voice="fate", unsaid=True)
become.does(lambda scene, doer, states: afflict(scene, doer, *states))
become.undoes(lambda doer, states: e.Cure(doer, states))
become.happens(lambda doer, states: _afflicted(None, doer, *states))
Verb("remain|stay", "{condition}", voice="fate").does(
    lambda scene, doer, condition: afflict(
        scene, doer, "staying hidden" if condition == "hidden" else condition
    )
)
Verb("be|gain|take", "[(subjected|subject) to] the {conditions} condition", voice="fate").happens(
    lambda doer, conditions: _afflicted(None, doer, *conditions)
)
Verb(
    "be|gain|take", "[(subjected|subject) to|affected by] (a|any) {savable thing}", voice="fate"
).happens(lambda doer: _afflicted(None, doer, "save ends"))
knock = Verb("knock|render|leave", "[{whom:party}]", "{name:any state}")
knock.does(lambda scene, name, whom=None: afflict(scene, whom or scene.talk.target, name))
knock.happens(lambda doer, whom, name: _afflicted(doer, whom, name))
knock.holds(lambda whom, name, said: c.Has(whom, name) if said.shape == "passive" else None)
Verb("disappear", voice="either").does(
    lambda scene, doer: afflict(scene, doer, "removed from play")
)
Verb(
    "banish|remove|send|transport",
    "{whom:party}",
    "<away:from play>",
    "to (a|another|the) [{_:word}] <away:plane|dimension>",
).does(
    lambda scene, whom, verb, away="": (
        afflict(scene, whom, "removed from play") if away or verb == "banish" else None
    )
)
Verb("be|gain", "(invisible to|invisibility against) {whom:party}", voice="either").does(
    lambda scene, doer, whom: _unseen(scene, doer, whom)
)
Verb("treat", "{whom:party} as [being] invisible", voice="fate").does(
    lambda scene, doer, whom: _unseen(scene, whom, doer)
)


def _unseen(scene: Scene, who: Role, viewer: Role) -> tuple[()]:
    scene.give(viewer, s.cannot("sees", whom=who))
    return ()


Verb("be|grow|shrink", "[to] [a] {size:size word} [creature|size]", voice="either").does(
    lambda size: s.Sized(size)
)


@Verb(
    "grab|hold|have",
    "(up to|only|no more than) {number} (creatures|targets) [grabbed]",
    "at (a time|one time|once)",
    "with {this power}",
).does
def _capacity(scene: Scene, number: int) -> tuple[()] | None:
    """The user can hold so many creatures in the grab just printed."""
    others = (c.Has("candidate", "grabbed", "user"), c.Not(c.Matches("candidate", only("target"))))
    grabs = [
        x
        for x in find(scene, e.Impose, lambda x: s.Condition in map(type, x.states))
        if timing.is_grab(x)
    ]
    for grab in grabs:
        has_room = c.Not(c.Exists(c.Creatures(tests=others), number))
        scene.outline.move(grab, Spot(fork(scene, grab, has_room).number, "then"))
    return () if grabs else None


# Taking them off

same_as("ailment", "[the|being] {condition} [condition]", "{affliction}")
list_of("ailments", "ailment")
same_as("cured", "[any|all] {ailments} [effect|condition]")
end = Verb(
    "end|remove|lose", "{cured}", "(on|from|affecting) {whom:role}", either_way=True, voice="either"
)
end.does(lambda doer, cured, whom=None: None if "dying" in cured else e.Cure(whom or doer, cured))
phrase("burdens", "(any|all) {ailments} [effect|condition] (on|affecting) {role}")(
    lambda ailments, role: e.Cure(role, ailments)
)
Verb("end", subject="burdens").does(lambda doer: doer)
Verb("recover|be", "(from|(cured|freed|rid) of) {ailments}", voice="either").does(
    lambda doer, ailments: e.Cure(doer, ailments)
)
Verb("stop|cease", "(being|to be) {conditions}", voice="fate").does(
    lambda doer, conditions: e.Cure(doer, conditions)
)


@Verb(
    "lose|end|remove|recover",
    "[from] <how_many:one|any one|any|all|each> of the following conditions [{borne}] :"
    " {conditions}",
    voice="either",
).does
def _loses_listed(doer: Role, how_many: str, conditions: Words) -> e.Effect:
    if "one" not in how_many:
        return e.Cure(doer, conditions)
    return e.Choice(tuple((name, (e.Cure(doer, (name,)),)) for name in conditions), doer)


Verb("wake|regain", "(up|consciousness)", voice="fate").does(
    lambda doer: e.Cure(doer, ("unconscious",))
)
Verb("be", "visible", voice="either").does(lambda doer: e.Cure(doer, ("invisible",)))
Verb("escape|break", "[free|automatically] [[from] (a|the|any) grab]", voice="fate").does(
    lambda scene, doer, automatically=True: (
        () if scene.last(e.Escape) else e.Cure(doer, ("grabbed",))
    )
)
stand = Verb("stand", "[up]", r"from prone|\( if prone \)", voice="either")
stand.does(lambda doer: e.Cure(doer, ("prone",)))
stand.happens(lambda doer: c.Trigger("stands", doer))

# Named states


def _names(doer: Role, whom: Role, token: str) -> e.Effect | None:
    lasts = s.REUSE if token in ONE_AT_A_TIME else s.Duration()
    return e.Impose(whom, (s.Token(token),), lasts) if doer == "user" else None


Verb("be", "[placed under|subject to] {ours} {token}", voice="fate").does(
    lambda doer, token: _names("user", doer, token)
)
Verb("designate|choose", "{whom:party} as {its} {token}").does(_names)
Verb("place|have", "({its}|a) {token} on {whom:party}").does(_names)
Verb("curse|claim", "{whom:party}").does(
    lambda doer, whom, verb, said: (
        None if said.tails else _names(doer, whom, "curse" if verb == "curse" else "dark claim")
    )
)
Verb("be", "[placed] under {name:word}", voice="fate", unsaid=True, doubt=1).does(
    lambda name: None if name in ("the", "a", "your", "its") else s.Token(name)
)


@scanner("disease")
def _disease(matcher: Matcher, place: int) -> Readings:
    """The rest of the sentence, if it is a name of up to three words."""
    words = matcher.words[place:-1]
    if not (0 < len(words) <= 3 and all(map(str.isalpha, words))) or {"light", "the"} & set(words):
        return []
    return [(matcher.printed(place, place + len(words)).lower(), place + len(words), 1)]


def _exposed(doer: Role, disease: str) -> e.Effect:
    """What comes of it is settled after the fight, so the creature is marked with it till then."""
    return e.Impose(doer, (s.exposed_to(disease),))


Verb("contract", "{disease}", voice="fate").does(
    lambda doer, disease: e.Impose(doer, (s.ill_with(disease),))
)
Verb("be", "exposed to [the] {disease}", voice="fate", unsaid=True).does(_exposed)

# Forms and rages

RAGING = e.Impose("user", (s.Token("raging"),), s.RAGE)
_NOT_A_SHAPE = frozenset("and but except if or that unless until when while with".split())


@scanner("shape")
def _shape(matcher: Matcher, place: int) -> Readings:
    """The name of an animal, in one word or two."""
    ends = (end for end in (place + 1, place + 2) if end < len(matcher.words))

    def is_a_name(end: int) -> bool:
        return all(x.isalpha() and x not in _NOT_A_SHAPE for x in matcher.words[place:end])

    return [(True, end, 1) for end in filter(is_a_name, ends)]


Verb("assume", "[a|your] {form}").does(
    lambda scene, doer, form, said: (
        s.Token(form) if said.tails else e.Impose(doer, (s.Token(form),))
    )
)
Verb("change", "from your {_:word} form to [a] {form} [,] or vice versa").does(
    lambda form: e.If(
        c.Has("user", form), (e.Cure("user", (form,)),), (e.Impose("user", (s.Token(form),)),)
    )
)
Verb("enter", "(a rage|the rage of [the] {_:shape} [{_:shape}])").means(RAGING)
Verb("assume|enter", "(the|this|a) [{_:word}] [{_:word}] [{_:word}] stance").means()
Verb("return|revert", "to {its} (original|normal|natural|true) form").means(e.Dispel())


@Verb("take|assume", "the form of a {size:size word} {_:shape}", "[,] with {boons}").does
def _takes_form(size: Size, boons: tuple[s.State, ...] = ()) -> object:
    return (s.Sized(size), *boons)
