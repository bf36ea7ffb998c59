"""What a power leaves on the map: zones, auras, conjurations and summons."""

from dataclasses import replace
from itertools import takewhile
from typing import Any

from bloodied.cards.lexicon.nouns.boons import Boons
from bloodied.cards.lexicon.nouns.parties import YOU
from bloodied.cards.meaning.deeds import bestow
from bloodied.cards.meaning.outline import HELD, SUSTAIN
from bloodied.cards.meaning.roles import has
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.syntax.matcher import Matcher
from bloodied.cards.syntax.phrases import Readings, filler, list_of, means, phrase, same_as, scanner
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.node import rewrite
from bloodied.model.words import SIZES, Role

States = tuple[s.State, ...]
_INSIDE = c.Inside("candidate")
_EVERYONE = c.Creatures(or_user=True)
_NOT_FLAVOR = frozenset(
    """a and blocking bright concealment cover damage darkness difficult dim for hazardous hindering
    in invisibility obscured only or silence solid stone terrain that the unless until when
    where while with within""".split()
)
_NOT_NAMES = frozenset(("or", "until", "in", "and", "that", ",", ""))
# A wall that is made of one of these is an obstacle, though the card does not say so.
_SOLIDS = frozenset("bone brick crystal earth force glass ice iron rock steel stone wood".split())


@scanner("flavor")
def _flavor(matcher: Matcher, place: int) -> Readings:
    """Up to three words that say what a zone is made of, and that carry no rule."""
    words = takewhile(
        lambda x: x.isalpha() and x not in _NOT_FLAVOR, matcher.words[place : place + 3]
    )
    end = place + len(list(words))
    return [(matcher.words[end - 1], end, 0)] if end > place else []


# Zones

same_as("stuff", "{flavor}", "[{_:flavor}] <word:stone>")
filler("where", "in {extent}|in unoccupied squares")
filler("that lasts", "[,] that (lasts|persists|remains [in place])")


@phrase(
    "a zone",
    "a [<solid:solid>] <kind:zone|wall|area|cloud> [of (<ground:difficult|blocking> terrain"
    "|{stuff})] [{where}] [{that lasts}]",
)
def _a_zone(kind: str, solid: str = "", ground: Any = "", stuff: str = "") -> e.Create | None:
    is_solid = solid or (kind == "wall" and stuff in _SOLIDS)
    states = (s.Terrain(ground),) if ground else (s.BLOCKING,) * bool(is_solid)
    return e.Create("zone", "area", states, s.Duration()) if kind != "area" or ground else None


def _makes(scene: Scene, made: e.Create) -> tuple[()]:
    scene.add(made, waits=True)
    return ()


ZONE = e.Create("zone", "area", (), s.Duration())
Verb("create|conjure|summon|raise|leave|be", "[behind] {made:a zone}").does(_makes)
Verb("create|be|leave", "[behind] {made:a zone}", subject="ground").does(_makes)
Verb("fill", "{extent} with {_:flavor}").does(lambda scene: _makes(scene, ZONE))
# The ground is that of the power's area, which this makes a zone, or of one that there is already.
phrase("ground", "it", doubt=3)(lambda scene: False if scene.area or scene.aura else None)
means("ground", "{area}|[all] [the] squares (in|within|of) {area}", False)
means("ground", "{extent}|[all] [the] (squares|ground) (in|within) {extent}", True)


def _of_the_ground(scene: Scene, is_new: bool) -> None:
    if is_new and scene.area is None and scene.aura is None:
        scene.enter(ZONE, HELD, waits=True)


same_as("for whom", "(for|to) {creatures}")
means("for whom", "[,] except [for|to] {oneself}", c.Creatures())


@Verb(
    "be|count",
    "[considered|as] <kind:difficult|blocking> terrain",
    "{some:for whom}",
    subject="ground",
).does
def _is_terrain(scene: Scene, doer: bool, kind: Any, some: c.Creatures | None = None) -> object:
    _of_the_ground(scene, doer)
    return s.Terrain(kind, some)


Verb(
    "be|block",
    "(solid|a solid obstacle|movement and line of effect|line of effect and movement)",
    subject="ground",
).does(lambda scene, doer: _is_terrain(scene, doer, "blocking"))


@Verb("treat", "{ground} as difficult terrain", voice="fate").does
def _treats_as_difficult(scene: Scene, doer: Role, ground: bool) -> object:
    each = next((x for x in scene.outline.around(scene.spot)[:1] if x.variable == doer), None)
    if each is None or not isinstance(each.effect, e.Each):
        return None
    scene.spot = each.spot
    scene.outline.remove(each)
    return bestow(scene, "user", (_is_terrain(scene, ground, "difficult", each.effect.creatures),))


def _for_those_inside(scene: Scene, some: c.Creatures, boons: Boons) -> object:
    some = rewrite(some, lambda x: _INSIDE if isinstance(x, c.Within) and x.of == "user" else x)
    some = some if has(some, c.Inside) else replace(some, tests=(*some.tests, _INSIDE))
    return bestow(scene, scene.enter(e.Each(some, ()), "effects").variable, boons)


Verb("grant|provide", "{boons}", "to {some:creatures}", subject="ground").does(
    lambda scene, boons, some=_EVERYONE: _for_those_inside(scene, some, boons)
)


@Verb(
    "be",
    "<degree:lightly|heavily|totally> obscured",
    "(to|for) {viewers:creatures}",
    subject="ground",
    unsaid=True,
).does
def _is_obscured(
    scene: Scene, doer: bool, degree: str, viewers: c.Creatures | None = None
) -> object:
    name = {"lightly": "concealed", "heavily": "heavily obscured", "totally": "invisible"}[degree]
    veil: s.State = s.Condition(name)
    if viewers is not None:
        veil = s.floor(
            "incoming concealment", 1 + (degree == "totally"), when=c.Matches("opponent", viewers)
        )
    _of_the_ground(scene, doer)
    return None if viewers and degree == "heavily" else _for_those_inside(scene, _EVERYONE, (veil,))


@Verb("take|be", "(this damage|affected) [only] once (per|each|a) turn", voice="fate").does
def _once_a_turn(scene: Scene, only: bool = True) -> object:
    """It is said of "a creature", and limits the rules that have been printed."""
    outline = scene.outline
    for act in outline.around(scene.spot):
        if act.sentence == scene.sentence:
            outline.change(act, spare=True)
    watches = [x for x in outline if has(x.effect, s.React)]
    for act in watches:
        outline.change(
            act,
            effect=rewrite(
                act.effect,
                lambda x: replace(x, limit=x.limit or "turn") if isinstance(x, s.React) else x,
            ),
        )
    return () if watches else None


# Auras

Verb("activate|gain|have", "an aura {length} [{that lasts}]").does(lambda length: s.Aura(length))
phrase("nearby", "[all|the|each] squares {far:nearness} {party:one}")(
    lambda far, party: far if party == YOU else None
)
Verb("be", "[considered] difficult terrain {some:for whom}", subject="nearby").does(
    lambda doer, some: (s.Aura(doer), s.Terrain("difficult", some))
)

# Conjurations and summons

filler("free spot", "in (an unoccupied|the target) square [(within|in) {extent}]")


@Verb(
    "conjure",
    "(a|your) [{size:size word}] [{adjective:word}] {name:word} [companion] {free spot}"
    " [{that lasts}]",
).does
def _conjures(scene: Scene, name: str, size: str = "medium", adjective: str = "") -> object:
    if size not in ("tiny", "small", "medium") or adjective in SIZES or name == "companion":
        return None
    return _makes(scene, e.Create(name, "square", (), s.Duration()))


same_as(
    "movable", "(the|your|this) ({conjured}|<word:zone|wall|cloud>) [companion]", "{the conjured}"
)


@phrase("movable", "it", doubt=1)
def _that_thing(scene: Scene) -> str | None:
    made = scene.last(e.Create)
    is_spoken_of = scene.outline.home(scene.spot) == SUSTAIN or (
        made and made.sentence == scene.sentence
    )
    return getattr(made.effect, "name", None) if made and is_spoken_of else None


Verb("move|have", "{name:movable} [move|fly] {far:distance}").does(
    lambda name, far: e.MoveConjuration("zone" if name in ("wall", "cloud") else name, far)
)


@scanner("summoned")
def _summoned(matcher: Matcher, place: int) -> Readings:
    """A creature's name, as printed: up to four words."""
    words, end = matcher.words, place
    while end - place < 4 and words[end] not in _NOT_NAMES and words[end].isalpha():
        end += 1
    return [(matcher.printed(place, end).lower().replace("-", " "), end, 0)] if end > place else []


same_as("a summoned", "[a] {_:size word} {summoned}")
list_of("summoneds", "a summoned", "(,|[,] or)")
Verb("summon", "{names:summoneds}", "{free spot}").does(
    lambda scene, names: _makes(scene, e.Create(names[0], "creature", (), s.Duration(), names))
)


def _spawns(name: str) -> e.Effect:
    return e.Create(name, "creature", (), s.Duration(), (name,), own_turn=True)


Verb("place", "(a|one) {name:summoned} in an adjacent [unoccupied] square").does(_spawns)
Verb("be", "replaced (by|with) a {name:summoned}", voice="fate").does(
    lambda doer, name: e.If(c.Has(doer, "at 0 hit points"), (_spawns(name),))
)
Verb(
    "occupy",
    "the same square as (another creature|other creatures) [, and an enemy can enter its square]",
).means(s.Condition("sharing space"))
