"""Conditions and named states: putting them on, and taking them off."""

from bloodied.cards.meaning import timing
from bloodied.cards.meaning.facts import quality_of
from bloodied.cards.meaning.occasions import Occasion, whenever
from bloodied.cards.meaning.outline import Act, Until
from bloodied.cards.meaning.parties import Party
from bloodied.cards.meaning.roles import only, sure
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
from bloodied.cards.syntax.spellings import stem
from bloodied.cards.syntax.verbs import Verb, forms_of
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.bans import NAMED
from bloodied.model.conditions import CONDITIONS
from bloodied.model.words import Role, Size

Words = tuple[str, ...]
_VERBS = """blind daze deafen dominate grab immobilize mark petrify rattle restrain slow stun
    swallow weaken"""
_CONDITION_OF = {verb: forms_of(verb)["participle"] for verb in _VERBS.split()}
_GRAMMAR_WORDS = """a and any as at attack aura be blast burst but by condition damage effect
    following for forced from if in instead it its on one ongoing or power quarry same save that
    the this to unless until when while with your zone"""
_NO_NAME = frozenset(map(stem, _GRAMMAR_WORDS.split()))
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


def _freed(scene: Scene, who: Role, names: Words) -> e.Effect:
    """To end all that the card's last effect brings is to end that effect."""
    last = timing.last_lasting(scene)
    if last and scene.watch_at(scene.spot) and getattr(last.effect, "who", None) == who:
        brought = (timing.names_in(x) for x in scene.outline if x.bond == last.bond)
        if set(names) == set().union(*brought):
            return e.Dispel(alone=True)
    return e.Cure(who, names)


same_as("escape", r"\( ([until] escape [,|;] dc [:] {number}|dc {number} [to escape]) \)")
means(
    "by own power",
    "[by] (this power|your sigil)|by (this (attack|effect)|{_:card name}|[the|{its}] {_:power name}"
    " [power|attack])|in this way",
    True,
)
inflict = Verb("|".join(_CONDITION_OF), "{whom:party}", "{escape}", "{own:by own power}")
inflict.happens(lambda doer, whom, verb: _afflicted(doer, whom, _CONDITION_OF[verb]))
inflict.undoes(lambda scene, doer, whom, verb: _freed(scene, whom, (_CONDITION_OF[verb],)))


@inflict.does
def _inflicts(
    scene: Scene,
    doer: Role,
    whom: Role,
    verb: str,
    said: Predicate,
    escape: int | None = None,
    own: bool = False,
) -> object:
    name = _CONDITION_OF[verb]
    each = scene.outline.around(scene.spot)[:1]
    if name in ("grabbed", "swallowed"):
        if any(isinstance(x.effect, e.Each) and x.effect.creatures.count > 1 for x in each):
            return None  # that is how many it can hold
    elif escape:
        return None
    if name in ("grabbed", "swallowed") and timing.last_grab(scene, "swallowed"):
        return ()  # to be swallowed is to be grabbed
    if _is_another_for_it(scene, whom, said):
        return _in_its_place(scene, name)
    is_anothers = doer != "user" and name in ("marked", "grabbed", "swallowed", "dominated")
    if is_anothers and name != "marked":
        return None
    scene.give(whom, s.Condition(name, escape), by=doer if is_anothers else None)
    return ()


def _is_another_for_it(scene: Scene, whom: Role, said: Predicate) -> bool:
    """As in "when it would be stunned, it is dazed instead"."""
    is_its_own = all(x.subject == only(whom) for x in scene.triggers)
    is_timed = any(kind == "duration tail" for kind, _ in said.tails)
    return scene.replacing is not None and is_its_own and not is_timed and scene.answers("afflicts")


def _await_them(scene: Scene, holder: Act) -> None:
    """In a trait, "if it is stunned, it is dazed instead" is said of each time that it would be."""
    test = getattr(holder.effect, "test", None)
    parts = test.tests if isinstance(test, c.AnyOf) else (test,)
    names = [x.condition for x in parts if isinstance(x, c.Has) and x == c.Has("user", x.condition)]
    if len(names) == len(parts) and set(names) <= CONDITIONS:
        scene.spot = holder.spot
        whenever(scene, Occasion((_afflicted(None, only("user"), *names),), "user"))


def _in_its_place(scene: Scene, name: str) -> e.Effect | None:
    for holder in scene.outline.around(scene.spot)[:1] if scene.standing else ():
        _await_them(scene, holder)
    is_early = scene.answers("afflicts") and (scene.watch_at(scene.spot) or scene.power.interrupts)
    return e.Alter(s.Modifier(("condition",), op="set", words=(name,))) if is_early else None


filler(
    "just as long",
    "for the (same duration [as the triggering (condition|effect)]|(effect|condition) 's [normal]"
    " duration)",
)
Verb("be", "{name:condition} {just as long}", voice="fate", doubt=-2).does(_in_its_place)


@inflict.holds
def _is_afflicted(
    doer: Role | None, whom: Role, verb: str, said: Predicate, own: bool = False
) -> c.Test | None:
    is_a_state = said.shape in ("passive", "perfect", "progressive") and said.modal != "can"
    return c.Has(whom, _CONDITION_OF[verb], "user" if own else doer) if is_a_state else None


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

become = Verb("be|fall|drop|land|turn", "{states}", voice="fate", unsaid=True)
become.does(lambda scene, doer, states: afflict(scene, doer, *states))
become.undoes(lambda scene, doer, states: _freed(scene, doer, states))
become.happens(lambda doer, states: _afflicted(None, doer, *states))


@Verb("remain|stay", "{condition:any state}", voice="fate").does
def _remains(scene: Scene, doer: Role, condition: str) -> object:
    if condition == "grabbed" and any(
        s.DRAGGING in timing.names_in(x) or getattr(x.effect, "drags", False) for x in scene.outline
    ):
        return ()
    for act in scene.outline:  # it only gives the duration that an earlier sentence left out
        if (
            act.waits
            and timing.names_in(act) == {condition}
            and getattr(act.effect, "who", None) == doer
        ):
            scene.outline.change(act, sentence=scene.sentence)
            return ()
    return afflict(scene, doer, "staying hidden" if condition == "hidden" else condition)


Verb("turn", "(to|into) {_:word} and is petrified", voice="fate").does(
    lambda scene, doer: afflict(scene, doer, "petrified")
)
filler("spared", "pushed|pulled|slid|moved|knocked prone|{_:condition}")
Verb(
    "be",
    "(neither {spared} [, {spared}] [,] nor|not [{spared} [, {spared}] [,] or]) {spared}",
    voice="fate",
    unsaid=True,
    doubt=1,
).does(
    lambda scene: () if scene.within("miss") else None  # a reminder of what only a hit does
)
phrase("qualifier", "not {steps:reduced}")(
    lambda scene, who, steps: c.Not(sure(quality_of(scene, steps))(who))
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
Verb("treat", "{whom:party} as [being|(if|though) {bearer} (is|was)] invisible", voice="fate").does(
    lambda scene, doer, whom: _unseen(scene, whom, doer)
)


def _unseen(scene: Scene, who: Role, viewer: Role) -> tuple[()]:
    scene.give(viewer, s.cannot("sees", whom=who))
    return ()


Verb("be|grow|shrink", "[to] [a] {size:size word} [creature|size]", voice="either").does(
    lambda size: s.Sized(size)
)


# Taking them off

same_as("ailment", "[the|being] {condition} [condition]", "{affliction}")
list_of("ailments", "ailment")
same_as("cured", "[any|all] {ailments} [condition]")
end = Verb(
    "end|remove|lose", "{cured}", "(on|from|affecting) {whom:role}", either_way=True, voice="either"
)
end.does(lambda doer, cured, whom=None: None if "dying" in cured else e.Cure(whom or doer, cured))
phrase("burdens", "(any|all) {ailments} [condition] (on|affecting) {role}")(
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
    lambda scene, doer: _freed(scene, doer, ("unconscious",))
)
Verb("be", "visible", voice="either").does(lambda doer: e.Cure(doer, ("invisible",)))
Verb("stabilize", voice="fate").does(lambda doer: e.Deed("stabilize") if doer == "target" else None)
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


@scanner("state name")
def _state_name(matcher: Matcher, place: int) -> Readings:
    """A name that the card coins for an effect, as in "subjected to the creeping dread"."""
    words, end = matcher.words, place
    while (
        end < place + 4
        and (words[end].isalpha() or words[end] == "'s")
        and words[end] not in _NO_NAME
    ):
        end += 1
    end -= words[end - 1] == "of"
    is_a_power = any(
        words[place:end] == name for name, _ in matcher.names.powers if name != matcher.names.card
    )
    is_a_name = (
        end > place and not is_a_power and not all(x in CONDITIONS for x in words[place:end])
    )
    return [(matcher.printed(place, end).lower(), end, 2)] if is_a_name else []


same_as(
    "coined",
    "((subjected|subject) to|affected by|cursed with|under the effect of) [the|a|{ours}]"
    " {state name}",
)
phrase("coined", "<how:shrouded in|encased in|entombed in|wreathed in> {name:state name}")(
    lambda how, name: f"{how} {name}"
)
Verb("be", "{coined}", voice="fate", doubt=2).does(
    lambda scene, coined: (
        None if any(x.throughout for x in scene.outline.around(scene.spot)) else s.Token(coined)
    )
)


@phrase("until", "until (the|this) {coined:word} ends", doubt=1)
@phrase(
    "until",
    "while [({the bearer}|a target) is] ({coined}|<coined:shrouded|encased|entombed|wreathed>)",
)
def _while_so_named(scene: Scene, coined: str) -> Until | None:
    last = timing.last_lasting(scene)
    names = (
        name for x in scene.outline if last and x.bond == last.bond for name in timing.names_in(x)
    )
    return Until(saves="as before") if any(coined in name for name in names) else None


@phrase(
    "one",
    "the <name:swallowed|dominated|restrained|immobilized|petrified|unconscious|stunned|dazed"
    "|slowed> (target|creature|enemy)",
)
def _the_afflicted(scene: Scene, name: str) -> Party | None:
    """The one that the card has just made so."""
    bearers = (
        getattr(x.effect, "who", None) for x in scene.outline.latest() if name in timing.names_in(x)
    )
    return Party("target") if next(bearers, None) == "target" else None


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
