"""Creatures that come onto the map: the summoned, the spawned, and those back from removal."""

from bloodied.cards.lexicon.nouns.places import Destination
from bloodied.cards.lexicon.verbs.moving import ANY_DISTANCE
from bloodied.cards.meaning import timing
from bloodied.cards.meaning.outline import Until
from bloodied.cards.meaning.parties import chosen
from bloodied.cards.meaning.roles import sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.meaning.stock import PENDING
from bloodied.cards.syntax.matcher import Matcher
from bloodied.cards.syntax.phrases import Readings, filler, list_of, means, phrase, same_as, scanner
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.amounts import Amount
from bloodied.model.words import Role

_NOT_NAMES = frozenset("or until in and that of to appear within adjacent from it the with".split())
_NOT_KINDS = frozenset("creature target enemy ally zone wall body duplicate illusion image".split())
_REMOVED = s.Condition("removed from play")


@scanner("summoned")
def _summoned(matcher: Matcher, place: int) -> Readings:
    """A creature's name, as printed: up to four words."""
    words, end = matcher.words, place
    while end - place < 4 and words[end] not in _NOT_NAMES and words[end].isalpha():
        end += 1
    if end == place or words[end - 1] in _NOT_KINDS:
        return []
    return [(matcher.printed(place, end).lower().replace("-", " "), end, 0)]


same_as("a summoned", "[a] {_:size word} {summoned}")
list_of("summoneds", "a summoned", "(,|[,] or)")
Verb("summon", "{names:summoneds}", "{free spot}").does(
    lambda scene, names: (
        scene.add(e.Create(names[0], "creature", (), s.Duration(), names), waits=True) and ()
    )
)


# Spawned creatures, which take turns of their own


@phrase("spawn", "(a|one|{count:number}) {name:summoned} {plural}")
def _spawn(name: str, plural: bool, count: int = 1) -> tuple[str, int] | None:
    if plural != (count > 1):
        return None
    name = name.removesuffix("ies") + "y" if plural and name.endswith("ies") else name
    return name.removesuffix("s" * plural).removesuffix(" minion"), count


filler("room", "in [a|any] [different|single] unoccupied squares|in a square")
means("spawning place", "in an adjacent [unoccupied] square", 1)
means("spawning place", "in {ours} square or [in] the nearest unoccupied square", 1)
means("spawning place", "{room} (in|within) {extent}", 0)
same_as("spawning place", "[[,] each] [{room}] {nearness} {oneself}")


def _spawns(spawn: tuple[str, int], within: int = 1) -> e.Effect:
    name, count = spawn
    return e.Create(name, "creature", (), s.Duration(), (name,), True, count, within)


Verb("place|summon|call", "{spawn}", "{within:spawning place}", doubt=1).does(
    lambda scene, doer, verb, spawn, within: (
        _spawns(spawn, within)
        if doer == "user" and (verb == "place" or not scene.names.of_a_hero)
        else None
    )
)
Verb("appear", "{within:spawning place}", subject="spawn").does(
    lambda scene, doer, within: None if scene.names.of_a_hero else _spawns(doer, within)
)
Verb("be", "replaced (by|with) {spawn}", voice="fate").does(
    lambda doer, spawn: e.If(c.Has(doer, "at 0 hit points"), (_spawns(spawn),))
)
filler("newcomers", "it|(the|these|each) {_:summoned}")
filler(
    "next in order",
    "[{its} turns] [just|right|directly] after ({oneself}|{its} turn)"
    " [in [the] initiative [order]]",
)
for _subject in ("newcomers", "spawn"):
    Verb("act|take", "{next in order}", subject=_subject, doubt=2).does(
        lambda scene: () if any(getattr(x.effect, "own_turn", 0) for x in scene.outline) else None
    )

# Back from removal

filler(
    "last square",
    "the (square|squares) (that {bearer}|{bearer}) (left|(last|previously) occupied)"
    "|{its} (previous|former|last|original) (square|location|position)",
)
filler(
    "where it was",
    "(in|to) {last square} [[,] or [, if that square is occupied ,] [in|to] the nearest unoccupied"
    " square [of {its} choice] [if that square is occupied]]"
    "|in the nearest unoccupied square to {last square}|in the unoccupied square nearest"
    " [to] {last square}",
)
filler("own choice", "of (its|the target 's) choice")
means("picker", "of {ours} choice", True)
phrase(
    "return",
    "[in (a|any) [unoccupied] square [{own choice}|{by_user:picker}]] {far:nearness}"
    " ({party}|{last square})",
)(lambda far, party=None, by_user=False: (Destination("within", party, far), by_user))
phrase("return", "in the unoccupied square nearest [to] {party}")(
    lambda party: (Destination("within", party), False)
)


@Verb("appear|reappear|return", "[to play] ({where it was}|{way:return})", voice="either").does
def _returns(scene: Scene, doer: Role, way: tuple[Destination, bool] | None = None) -> object:
    """The referee puts it back where it was, and from there it goes where the card says."""
    outline, home = scene.outline, scene.outline.home(scene.spot)
    gone = sure(
        next((x for x in outline.latest() if _REMOVED in getattr(x.effect, "states", ())), None)
    )
    if home.slot != "aftereffect" or getattr(gone.effect, "who", None) != doer:
        return None
    holder = outline[home.parent]
    if gone.waits and isinstance(wait := holder.effect, e.Impose) and wait.states == (PENDING,):
        timing.time_act(scene, gone, Until(wait.until))
    elif holder.bond != gone.bond:
        return None
    if way is None:
        return ()
    to, by_user = way
    place = to.by and c.Place("within", chosen(scene, to.by, besides=doer), to.squares)
    far = ANY_DISTANCE if place else Amount(to.squares)
    return (
        e.Force(doer, "teleport", far, place)
        if by_user
        else e.Move(doer, "teleport", far, place, optional=not place)
    )
