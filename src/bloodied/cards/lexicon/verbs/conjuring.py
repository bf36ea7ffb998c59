"""What a power leaves on the map: zones, auras, conjurations and summons."""

from dataclasses import replace
from itertools import takewhile
from typing import Any, NamedTuple

from bloodied.cards.lexicon.nouns.boons import Boons
from bloodied.cards.lexicon.nouns.parties import YOU
from bloodied.cards.meaning.clauses import Rest
from bloodied.cards.meaning.deeds import bestow
from bloodied.cards.meaning.occasions import Occasion, whenever
from bloodied.cards.meaning.outline import BODY, HELD, SUSTAIN, Spot
from bloodied.cards.meaning.parties import Party, any_one
from bloodied.cards.meaning.roles import has, only, sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.syntax.matcher import Matcher
from bloodied.cards.syntax.phrases import (
    Readings,
    Unclear,
    filler,
    means,
    phrase,
    same_as,
    scanner,
)
from bloodied.cards.syntax.verbs import Verb
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model import states as s
from bloodied.model.node import Node, rewrite
from bloodied.model.power import Range, grant
from bloodied.model.words import SIZES, TERRAIN_WALKS, Action, Role

States = tuple[s.State, ...]
_INSIDE = c.Inside("candidate")
_EVERYONE = c.Creatures(or_user=True)
_NOT_FLAVOR = frozenset(
    """a and blocking bright centered concealment cover damage darkness difficult dim for hazardous
    heavily hindering in invisibility lightly obscured only or silence solid stone terrain that the
    totally unless until when where while with within""".split()
)
# A wall that is made of one of these is an obstacle, though the card does not say so.
_SOLIDS = frozenset("bone brick crystal earth force glass ice iron rock steel stone wood".split())


@scanner("flavor")
def _flavor(matcher: Matcher, place: int) -> Readings:
    """Up to three words that say what a zone is made of, and that carry no rule."""
    words = takewhile(
        lambda x: x.isalpha() and x not in _NOT_FLAVOR, matcher.words[place : place + 3]
    )
    ends = range(place + len(list(words)), place, -1)
    return [(matcher.words[end - 1], end, 0) for end in ends]


# Zones

same_as(
    "stuff",
    "[{_:flavor} (,|and)] {flavor} [covered in {_:flavor}]",
    "[{_:flavor} [, {_:flavor}]] <word:stone|darkness|dim light>",
)
filler("where", "in {extent}|in [contiguous] unoccupied squares")
filler("that lasts", "[,] that (lasts|persists|remains [in place])")
filler("so high", "[that is] up to {_:number} squares (high|tall)")


class Spread(NamedTuple):
    """A zone's own area, and whom it is centered on."""

    reach: Range
    of: Role = "user"


phrase("own area", "(in|that fills) a {reach:a range}")(
    lambda reach: Spread(reach) if reach.shape else None
)
phrase("own area", "in a [close] burst {length} (centered on|around) {role}")(
    lambda length, role: Spread(Range("close", shape="burst", size=length), role)
)
_DARKNESS = s.Terrain("opaque", c.Creatures(tests=(c.Not(c.Is("candidate", "darkvision")),)))


@phrase(
    "a zone",
    "a [<solid:solid>] <kind:zone|wall|area|cloud> [of contiguous squares] [(of|filled with)"
    " ([{_:flavor}] <ground:difficult|blocking> terrain|{stuff}|{degree:obscurity}"
    " (squares|terrain))]"
    " [{where}|{spread:own area}|centered on {oneself}] [that consists of {_:flavor}]"
    r" [that <screen:blocks> sight [\( creatures with <dark:darkvision> ignore this effect \)]]"
    " [{so high} [and (lasts|persists)]] [{that lasts}]",
)
def _a_zone(
    scene: Scene,
    kind: str,
    solid: str = "",
    ground: Any = "",
    stuff: str = "",
    degree: str = "",
    screen: str = "",
    dark: str = "",
    spread: Spread | None = None,
) -> e.Create | None:
    made = ZONE
    if spread is not None and spread != Spread(scene.power.range):
        reach, is_free = spread.reach, scene.power.range.origin == "personal" and not scene.trait
        if is_free and spread.of == "user" and scene.spot == BODY and not scene.attacks:
            scene.set(range=reach)
            scene.ranges = (reach,)
        elif (reach.origin, reach.shape, reach.source) == ("close", "burst", None):
            made = replace(ZONE, within=reach.size, of=spread.of)
        else:
            return None
    degree = "lightly" if stuff == "dim light" else degree
    is_solid = solid or (kind == "wall" and stuff in _SOLIDS)
    states: States = (s.Terrain(ground),) if ground else (s.BLOCKING,) * bool(is_solid)
    if screen or stuff == "darkness":
        states += (s.Terrain("opaque") if screen and not dark else _DARKNESS,)
    if degree:
        states += (s.Radiate(replace(_EVERYONE, tests=(_INSIDE,)), (_VEILS[degree],)),)
    return replace(made, states=states) if kind != "area" or states else None


same_as("obscurity", "<word:lightly|heavily|totally> obscured")
_VEILS = {
    "lightly": s.Condition("concealed"),
    "heavily": s.Condition("heavily obscured"),
    "totally": s.Condition("invisible"),
}


def _makes(scene: Scene, made: e.Create) -> tuple[()]:
    scene.add(made, waits=True)
    return ()


ZONE = e.Create("zone", "area", (), s.Duration())
Verb("create|conjure|summon|raise|leave|be", "[behind] {made:a zone}").does(_makes)
Verb("create|be|leave", "[behind] {made:a zone}", subject="ground").does(_makes)
Verb("appear|form|spring", "[up] [{where}]", subject="a zone").does(
    lambda scene, doer: _makes(scene, doer)
)
Verb("be", "filled with {_:flavor}", subject="ground").does(
    lambda scene, doer: _makes(scene, ZONE) if doer and scene.area is None else ()
)
Verb("fill", "{extent} with {_:flavor}").does(lambda scene: _makes(scene, ZONE))
# The ground is that of the power's area, which this makes a zone, or of one that there is already.
phrase("ground", "it", doubt=3)(lambda scene: False if scene.area or scene.aura else None)
means("ground", "{area}|[all|each] [the] squares (in|within|of|occupied by) {area}", False)
means("ground", "{extent}|[all] [the] (squares|ground) (in|within) {extent}", True)


def _of_the_ground(scene: Scene, is_new: bool) -> None:
    is_new = is_new or ("zone" in scene.power.keywords and scene.sustained)
    if is_new and scene.area is None and scene.aura is None:
        scene.enter(ZONE, HELD, waits=True)


same_as("for whom", "(for|to) {creatures}")
means(
    "for whom",
    "[(for|to) (all [creatures]|everyone)] [,] (except [for|to]|but) {oneself}",
    c.Creatures(),
    doubt=-1,
)
phrase("possession", f"[the] <walk:{'|'.join(TERRAIN_WALKS)}> [ability]")(
    lambda who, walk: c.Is(who, walk)
)


@Verb(
    "be|count",
    "[considered|[treated] as] <kind:difficult|blocking> terrain",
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


Verb("be", "up to {_:number} squares (high|tall)", subject="ground").does(
    lambda scene: () if scene.area else None  # a zone reaches as high as any creature is
)
filler("entering", "entering a square (of|in|within|occupied by) {area}|each square (of|in) {area}")
Verb("cost", "(1|one|a) extra square of movement [to enter]", subject="entering").means(s.DIFFICULT)


@Verb("block", "sight", "{some:for whom}", subject="ground").does
def _blocks_sight(scene: Scene, doer: bool, some: c.Creatures | None = None) -> object:
    """It says who can see through darkness, in place of the usual rule."""
    _of_the_ground(scene, doer)
    if (area := scene.area) and isinstance(zone := area.effect, e.Create):
        scene.outline.edit(area, states=tuple(x for x in zone.states if x != _DARKNESS))
    return s.Terrain("opaque", some)


def _kind_spoken_of(scene: Scene, doer: Role) -> c.Creatures:
    """The subject is a kind of creature, of whom nothing is said one by one."""
    outline = scene.outline
    each = sure(next((x for x in outline.conditions(scene.spot) if x.variable == doer), None))
    if not isinstance(each.effect, e.Each) or each.effect.creatures.count > 1:
        raise Unclear
    outline.change(each, spare=True)
    for asked in takewhile(lambda x: isinstance(x.effect, e.May), outline.conditions(scene.spot)):
        outline.edit(asked, who="user")  # "can ignore" asks nothing of anyone
    return replace(each.effect.creatures, count=0)


@Verb("treat", "{ground} as difficult terrain", voice="fate").does
def _treats_as_difficult(scene: Scene, doer: Role, ground: bool) -> object:
    some = _kind_spoken_of(scene, doer)
    with scene.for_now(scene.outline.conditions(scene.spot)[0].spot):
        return bestow(scene, "user", (_is_terrain(scene, ground, "difficult", some),))


@Verb("ignore", "(this|that) difficult terrain", voice="fate").does
def _is_spared(scene: Scene, doer: Role) -> object:
    spared = c.Not(c.Matches("candidate", _kind_spoken_of(scene, doer)))
    act = sure(next((x for x in scene.outline.latest() if has(x.effect, s.Terrain)), None))

    def sparing(node: Node) -> Node:
        if not isinstance(node, s.Terrain):
            return node
        some = node.creatures or c.Creatures()
        return replace(node, creatures=replace(some, tests=(*some.tests, spared)))

    scene.outline.change(act, effect=rewrite(act.effect, sparing))
    return ()


@Verb("dismiss|end|dispel", "{area noun} (as|with) a {action}").does
def _dismisses(scene: Scene, doer: Role, action: Action) -> object:
    with scene.for_now(Spot(sure(scene.area).number, HELD)):
        scene.give("user", grant(action, (e.Dispel(),)))
    return () if doer == "user" else None


@Verb("move|remain|stay", "(with|centered on) {oneself}", subject="ground").does
def _follows(scene: Scene) -> object:
    """A zone that moves with its maker is an aura."""
    area, reach = sure(scene.area), scene.power.range
    if not isinstance(zone := area.effect, e.Create) or s.BLOCKING in zone.states:
        return None
    if (reach.origin, reach.shape, reach.source) != ("close", "burst", None) or zone.of:
        return None
    aura = e.Impose("user", (s.Aura(reach.size), *zone.states), zone.until)
    scene.outline.change(area, effect=aura)
    return ()


@phrase("opener", "{party:group} at the <edge:start|end> of (<own:its>|{user} 's) turn")
def _there_at_the_time(
    scene: Scene, rest: Rest, party: Party, edge: str, own: str = "", user: Party | None = None
) -> None:
    """ "Enemies in the zone at the start of their turns take 5 damage"."""
    some, talk = any_one(scene, party), scene.talk
    if not has(some, c.Inside, c.Within):
        raise Unclear
    who: Any = "trigger" if some.side == "any" else f"triggering {some.side}"
    trigger = c.Trigger(f"{edge}s turn", some if own else only("user"))
    whenever(scene, Occasion((trigger,), who if own else "user"))
    who = who if own else scene.enter(e.Each(some, ()), "effects").variable
    talk.it = talk.its = talk.other = talk.subject = who
    talk.inflected = False
    rest()


def _for_those_inside(scene: Scene, some: c.Creatures, boons: Boons) -> object:
    some = rewrite(some, lambda x: _INSIDE if isinstance(x, c.Within) and x.of == "user" else x)
    some = some if has(some, c.Inside) else replace(some, tests=(*some.tests, _INSIDE))
    return bestow(scene, scene.enter(e.Each(some, ()), "effects").variable, boons)


Verb("grant|provide", "{boons}", "to {some:creatures}", subject="ground").does(
    lambda scene, boons, some=_EVERYONE: _for_those_inside(scene, some, boons)
)


@Verb(
    "be",
    "[considered] {degree:obscurity}",
    "(to|for) {viewers:creatures}",
    subject="ground",
    unsaid=True,
).does
def _is_obscured(
    scene: Scene, doer: bool, degree: str, viewers: c.Creatures | None = None
) -> object:
    veil: s.State = _VEILS[degree]
    if viewers is not None:
        veil = s.floor(
            "incoming concealment", 1 + (degree == "totally"), when=c.Matches("opponent", viewers)
        )
    _of_the_ground(scene, doer)
    return None if viewers and degree == "heavily" else _for_those_inside(scene, _EVERYONE, (veil,))


@Verb(
    "take|be",
    "((this|the|that) [(aura|zone|wall) 's] damage|affected) [only] once (per|each|a) turn",
    voice="fate",
).does
def _once_a_turn(scene: Scene, only: bool = True) -> object:
    """It is said of "a creature", and limits the rules that have been printed."""
    outline = scene.outline
    watches = [x for x in outline if has(x.effect, s.React)]
    for act in watches:
        outline.change(
            act,
            effect=rewrite(
                act.effect,
                lambda x: replace(x, limit=x.limit or "turn") if isinstance(x, s.React) else x,
            ),
        )
    for act in reversed(outline.conditions(scene.spot)):
        if act.sentence == scene.sentence and act in outline:
            scene.spot = act.spot
            outline.remove(act)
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

filler("free spot", "in ((an|one|1) unoccupied|the target) square [(within|in) {extent}]")


@Verb(
    "conjure",
    "(a|your) [{size:size word}] [{adjective:word}] {name:word} [companion|of {_:flavor}]"
    " {free spot}"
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
