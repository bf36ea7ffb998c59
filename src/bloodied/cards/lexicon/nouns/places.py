"""Where a creature is, and where a movement ends."""

from typing import Any, NamedTuple

from bloodied.cards.lexicon.nouns.parties import ALWAYS, YOU
from bloodied.cards.lexicon.nouns.qualities import any_in, quality
from bloodied.cards.meaning.parties import Party, true_of
from bloodied.cards.meaning.roles import sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.syntax.matcher import NO_WORD, Matcher
from bloodied.cards.syntax.phrases import Readings, filler, means, phrase, same_as, scanner
from bloodied.model import criteria as c
from bloodied.model import effects as e
from bloodied.model.words import THIS_ZONE, Name, Role


@scanner("fixed", opens=[NO_WORD])
def _fixed(matcher: Matcher, place: int) -> Readings:
    """What follows is said only on the card of a thing on the map. No word is taken."""
    return [(True, place, 0)] if matcher.names.fixed else []


@scanner("conjured")
def _conjured(matcher: Matcher, place: int) -> Readings:
    word = matcher.words[place]
    return [(Name(word), place + 1, 0)] if word in matcher.names.conjured else []


filler("area noun", "[the|this|that|{its}] (aura|zone|wall|cloud)")
filler("area", "{area noun} ['s (area|square)]|the (area|ground) (of|in|within) {area noun}")
filler("area", "{_:fixed} {_:user} ['s area]")
filler(
    "extent",
    "[the|this|that] ((burst|blast) ['s area]|[weapon] range|area [of effect|of the (burst|blast)]"
    "|(affected|target) area)",
)
filler(
    "a square", "(a|any|another|the nearest) [other|single] [unoccupied] square [of {its} choice]"
)
same_as("the conjured", "(the|your) [{_:word}] {conjured} [companion]")
means("the conjured", "(one|any) of your (zones|residues)|a zone [that] you have created", "zone")

# Near someone or something

means("nearness", "adjacent to", 1)
same_as("nearness", "within [[a] [close] burst|range] {length} (of|from)")
same_as("nearness", "in a [close] burst {length} (around|centered on|of)")


@phrase("position", "{far:nearness} {party}", "within [[a] [close] burst|range] {far:length}")
@phrase("position", "in [a] [close] burst {far:length}")
def _near(scene: Scene, who: Role, far: int, party: Party = YOU) -> c.Test:
    def within(other: Role) -> c.Test:
        return c.Within(other, far, who) if party.some else c.Within(who, far, other)

    return true_of(scene, party, within, besides=who)


@phrase("position", "{far:nearness} {one:party} or (to|of) {other:party}")
def _near_either(scene: Scene, who: Role, far: int, one: Party, other: Party) -> c.Test:
    return _near(scene, who, far, Party(members=(one, other), either=True))


@phrase(
    "position",
    "<how:at least|more than> {length} (away|[away] from {party})",
    "{length:number} or more square (away|[away] from {party})",
)
def _beyond(
    scene: Scene, who: Role, length: int, how: str = "at least", party: Party = YOU
) -> c.Test:
    return c.Not(_near(scene, who, length - (how == "at least"), party))


def _in_the_square(who: Role, whose: Role) -> c.Test:
    return c.Within(who, 0, "user" if whose == who else whose)


def _by_the_zone(who: Role, far: int) -> c.Test:
    near = c.Within(who, far, THIS_ZONE)
    return near if far > 1 else c.AllOf((near, c.Not(c.Inside(who))))


phrase("position", "{number} (or|to) {length} away")(
    lambda who, number, length: c.AllOf((c.Not(c.Within(who, number - 1)), c.Within(who, length)))
)
phrase("position", "in {whose:possessor} square")(_in_the_square)
phrase("position", "({far:nearness}|in|on) {name:the conjured}")(
    lambda who, name, far=0: c.Within(who, far, name)
)
phrase("position", "{far:nearness} (the|this) (zone|wall)")(_by_the_zone)
quality(
    "position",
    "((in|within) or adjacent to|adjacent to or (in|within)) (the|this) (zone|wall)",
    lambda who: c.Within(who, 1, THIS_ZONE),
)
quality(
    "position",
    "in [a] adjacent square|adjacent to (your (destination|new|landing) [square|position]"
    "|the square (where|in that) you (land|arrive|appear|reappear))",
    lambda who: c.Within(who, 1),
)
quality("position", "(in|within) [{its}] sight", lambda who: c.Sees("user", who))
quality("position", "(out of|not in) sight", lambda who: c.Not(c.Sees("user", who)))
quality("position", "(in|within) earshot", lambda who: c.Not(c.Has(who, "deafened")))
quality("position", "in bright light", c.InBrightLight)
any_in("positions", "position")


@phrase("position", "(in|within|with) sight <way:to|of> {party}")
def _in_sight(scene: Scene, who: Role, way: str, party: Party) -> c.Test:
    return true_of(scene, party, lambda x: c.Sees(who, x) if way == "to" else c.Sees(x, who), who)


# In an area


@phrase("position", "(in|within) [{its}] [melee] reach [of {oneself}]")
def _in_reach(scene: Scene, who: Role) -> c.Test:
    reach = scene.power.range
    is_printed = reach.origin == "melee" and not reach.weapon
    return c.Within(who, reach.squares) if is_printed else c.InReach(who)


@phrase("position", "(in|within) {area}", "{_:fixed} here")
def inside(scene: Scene, who: Role) -> c.Test:
    """A power with no area of its own speaks of its user's aura."""
    has_own = scene.aura is not None or scene.power.range.shape or scene.area
    return c.Inside(who) if has_own or scene.names.aura is None else c.Within(who, scene.names.aura)


@phrase("position", "(in|within) {extent}")
def in_range(scene: Scene, who: Role) -> c.Test | None:
    """What that means depends on the power's Range line."""
    reach = scene.power.range
    if scene.label == "Target":
        return ALWAYS  # the referee checks range by itself
    if scene.aura is not None and not (scene.names.fixed and reach.origin != "personal"):
        return c.Within(who, scene.aura)
    if reach.shape == "burst" and reach.origin == "close" and not scene.area:
        return c.Within(who, reach.size)
    if reach.shape or scene.area:
        return c.Inside(who)
    is_unknown = reach.weapon or reach.origin == "personal"
    return None if is_unknown else c.Within(who, reach.long or reach.squares)


phrase("position", "outside [of] {area}")(lambda scene, who: c.Not(inside(scene, who)))
phrase("position", "(out of|outside [of]) {extent}")(
    lambda scene, who: c.Not(sure(in_range(scene, who)))
)


@phrase("position", "there|(in|within) it", doubt=1)
def _there(scene: Scene, who: Role) -> c.Test | None:
    return (
        c.Inside(who) if scene.aura is not None or scene.area or scene.power.range.shape else None
    )


# A square, as a creature that stood in it would be described.
same_as("spot", "{a square} {positions}")
phrase("spot", "{a square} of {area}")(inside)
quality("spot", "an adjacent square", lambda who: c.Within(who, 1))
phrase("spot", "{whose:possessor} square", doubt=1)(_in_the_square)
phrase("spot", "a (square|position) (where|from that|that) [it] flanks {role}")(
    lambda who, role: c.HasAdvantage(who, role, flanking=True)
)


class Destination(NamedTuple):
    """Where a movement ends, as a `Place` has it. With no party, it is by the area's middle."""

    how: Any
    by: Party | None
    squares: int = 1


filler("vacated", "[just|has] (left|vacated|vacates|leaves)|[previously|just|formerly] occupied")
filler(
    "the middle",
    "the (center|middle|origin) [square] of {extent}|the [(burst|power|attack) 's] origin square"
    "|the burst 's (center|origin)",
)
filler(
    "ending",
    "(to|into|in) {a square} [that (is|must be)]|to [be|remain|stay]|so [that] {bearer}"
    " (is|ends [up])"
    "|[,] (ending|to end) [up|{movement}] [in {a square}]"
    "|[,] (while|provided|but only if) {bearer} [can] ends [up|{movement}] [in {a square}]",
)
phrase(
    "destination",
    "[{ending}] adjacent to {party}|(to|into) an adjacent square [to {party}]",
    "{ending} within {length} of {party}",
)(lambda party=YOU, length=1: Destination("within", party, length))
phrase(
    "destination", "([directly|straight] toward|[{ending}] closer to|to follow|following) {party}"
)(lambda party: Destination("nearer", party))
phrase(
    "destination",
    "[directly|straight] away [from {party}]|back|backward|[{ending}] (farther|further) [away] from"
    " {party}",
)(lambda party=YOU: Destination("farther", party))
means(
    "destination",
    "(to|into) {a square} (in|within|of) {the power's area}",
    Destination("inside", YOU, 0),
)
means(
    "destination",
    "(to|into) {a square} (((in|within) or adjacent to|adjacent to or (in|within))"
    " {the power's area}|(in|within) {the power's area} or adjacent to it)",
    Destination("inside", YOU),
)
phrase("destination", "{ending} (not|that is not) {far:nearness} {party}")(
    lambda party, far: Destination("beyond", party, far)
)
filler("the power's area", "the ((burst|blast) [['s] area]|area [of effect|of the (burst|blast)])")
phrase("destination", "(to|into) {a square} (in|within) (the|{its}) aura")(
    lambda scene: Destination("within", YOU, sure(scene.aura or scene.names.aura))
)
means("destination", "away from {the middle}", Destination("farther", None))
means("destination", "(toward|closer to) {the middle}", Destination("nearer", None))
phrase(
    "destination",
    "(into|to) (the|a) square [that] {party:one} {vacated}",
    "(into|to) {party:owner} (former|previous|old|original|vacated) square",
    "(into|to) the vacated square",
)(lambda scene, party=None: Destination("vacated", party or Party(scene.talk.target)))
# Unless it has just moved, a creature's square is one that it is still in.
phrase("destination", "(into|to) {party:owner} square")(
    lambda scene, party: Destination("vacated", party) if scene.last(e.Move, e.Force) else None
)
means(
    "destination",
    "(out of|outside [of]|to (the nearest adjacent square|{a square}) (outside [of]|out of))"
    " ({extent}|the (area of the attack|[triggering] attack 's area [of effect]))",
    Destination("outside", YOU),
)
# These only say that the mover chooses.
filler(
    "anywhere",
    "in (any direction|a direction of {its} choice)"
    "|to {a square} [[that] {bearer} can see|(in|within) sight|of {its} choosing]",
)
