"""The Range and Target entries."""

from dataclasses import replace
from typing import Any, NamedTuple

from bloodied.cards.lexicon.nouns.parties import Head, Qualities, described
from bloodied.cards.lexicon.nouns.qualities import CONDITION_WORDS
from bloodied.cards.meaning.lowering import PRIMARY
from bloodied.cards.meaning.parties import IT, Party, filter_of
from bloodied.cards.meaning.roles import negated, only, recast, sure
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.syntax.phrases import filler, means, phrase, same_as
from bloodied.model import criteria as c
from bloodied.model.criteria import Creatures
from bloodied.model.power import UNLIMITED, Range
from bloodied.model.words import COMPANION, SIZES, Name, Role, Size


class Targets(NamedTuple):
    first: Creatures | None
    second: Creatures | None = None
    beyond: int = 0  # squares past the user's reach
    needs: c.Test | None = None  # of the target, even if that is the user


class Reach(NamedTuple):
    """What a stronger form of a power changes of its range and targets."""

    ranges: tuple[Range, ...] = ()
    shape: Any = None
    size: int | None = None
    targets: Targets | None = None
    spares_allies: bool = False
    more: int = 0  # added to the size


# Range

means("reach", "touch", 1)
means("reach", "[unlimited] (sight|earshot|unlimited) [or earshot]", UNLIMITED)
same_as("reach", "{length}")
same_as("shape word", "<word:burst|blast|wall>")
means("a range", "personal|self", Range())
means("a range", "unlimited [range]", Range("ranged", UNLIMITED, safe=True))
means("a range", "ranged weapon", Range("ranged", weapon=True))
phrase("a range", "(melee [reach]|reach) [{reach}]")(lambda reach=1: Range("melee", reach))
phrase("a range", r"melee weapon [[\(] + {number} [reach] [\)]]", "melee reach + {number}")(
    lambda number=0: Range("melee", number, weapon=True)
)


@phrase("a range", "melee {name:word} {length}")
def _from_a_conjuration(name: str, length: int) -> Range | None:
    is_name = name not in ("reach", "weapon", "touch", "burst")
    return Range("melee", length, source=Name(name)) if is_name else None


@phrase("a range", "(ranged|range) {reach} [/ {long:length}]")
def _ranged(reach: int, long: int = 0) -> Range | None:
    return Range("ranged", reach, long) if not long or long >= reach else None


@phrase("a range", "close [{shape:shape word}] {size:reach}")
def _close(size: int, shape: Any = "burst") -> Range:
    return Range("close", int(shape == "wall"), shape=shape, size=size)


@phrase(
    "a range",
    "(area <shape:blast>|[area|close] <shape:burst|wall>) {size:length} [centered] (within|in)"
    " [range]"
    " ({reach} [/ {long:length}]|<weapon:weapon range>)",
)
def _area(shape: Any, size: int, reach: int = 0, long: int = 0, weapon: str = "") -> Range:
    return Range("area", reach, long, shape, size, weapon=bool(weapon))


means("source", "your [animal|beast] companion", COMPANION)
same_as("source", "{the conjured}")
phrase("a range", "<origin:melee|ranged> {length} from {source}")(
    lambda origin, length, source: Range(origin, length, source=source)
)
phrase("a range", "close burst ({length} centered on {source}|{source:conjured} {length})")(
    lambda length, source: Range("close", shape="burst", size=length, source=source)
)
phrase("a range", "[area] burst {size:length} centered on {oneself}")(
    lambda size: Range("close", shape="burst", size=size)
)
phrase("a range", "area 1 square within {length}")(
    lambda length: Range("area", length, shape="burst")
)


phrase("range line", "ranged {length} + [your] {ability} [modifier] [squares]")(
    lambda length, ability: (Range("ranged", length, plus=ability),)
)


@phrase("target line", "you and {some:target}", doubt=-3)
def _with_the_user(some: Creatures) -> Targets | None:
    return Targets(replace(some, and_user=True)) if some.count and not some.or_user else None


@phrase("range line", r"{one:a range} [[,] or {other:a range} [if thrown]] [\( <safe:safe> \)]")
def _range(one: Range, other: Range | None = None, safe: str = "") -> tuple[Range, ...]:
    if other and other.weapon and one == Range("melee", 1):
        one = Range("melee", weapon=True)  # "Melee or Ranged weapon"
    return tuple(replace(way, safe=way.safe or bool(safe)) for way in (one, other) if way)


phrase(
    "new reach",
    "[[the] range is [now]|increase to] [close|area] {shape:shape word} {size:length} [instead]",
    "the {shape:shape word} (increases to|becomes|is [now]) {size:length}"
    " [instead [of {_:length}]]",
    "increase the [size of the] {shape:shape word} to {size:length}",
)(lambda shape, size: Reach(shape=shape, size=size))
phrase(
    "new reach",
    "(the [size of the] {_:shape word} [size] (increases|is increased)"
    "|increase the [size of the] {_:shape word} [size]) by {length}",
)(lambda length: Reach(more=length) if length else None)
means(
    "new reach",
    "[{this power}|the attack] (only (affects|targets) enemies|(affects|targets)"
    " (only enemies|enemies only))",
    Reach(spares_allies=True),
)
phrase("new reach", "[you can target|target] {targets:target line} [instead [of {_:number}]]")(
    lambda targets: Reach(targets=targets) if targets.first and not targets.first.only else None
)


@phrase("new reach", "[[the] range is [now]] {ranges:range line} [, {targets:target line}]")
def _new_range(ranges: tuple[Range, ...], targets: Targets | None = None) -> Reach | None:
    is_only_a_size = ranges[0].origin == "close" and targets is None
    return None if is_only_a_size else Reach(ranges, targets=targets)


# Target

filler("the trigger too", "(including|that must include) the triggering (enemy|creature)")


@phrase("target", "[targets] {party} [in {extent}] [only] [[,] {the trigger too}]")
def _target(scene: Scene, party: Party) -> Creatures | None:
    if party in (IT, Party("target")) and scene.label == "Target":
        return None
    return filter_of(scene, party) if not party.members or party.either else None


@phrase(
    "target",
    "[one (creature|enemy) or] {party:group} [that are] (adjacent to|within {pair:length} of)"
    " (each other|one another)",
    "{party:group} , each (no more than {chained:length} [away] from|within {chained:length} of)"
    " another [target]",
)
def _clustered(party: Party, pair: int = 1, chained: int = 0) -> Creatures | None:
    """Of more than two, "each other" asks more than that each is near another."""
    some = party.some
    fits = some and (some.count > 1 if chained else some.count == 2)
    return replace(some, cluster=chained or pair) if some and fits else None


means("condition", "deaf", "deafened")
phrase("noun", "{word:lacking}", doubt=1)(
    lambda word: (
        None
        if word in (*CONDITION_WORDS, "bloodied")
        else Head(qualities=(lambda who: c.Not(c.Is(who, word)),))
    )
)
means("attribute", "nonblind", lambda who: c.Not(c.Has(who, "blinded")))


@phrase("adjective", "{size:size word} [sized]", doubt=2)
def _of_just_that_size(who: Role, size: Size) -> c.Test:
    smaller = SIZES[: SIZES.index(size)][-1:]
    return c.AllOf((c.SizeAtMost(who, size), *(c.Not(c.SizeAtMost(who, x)) for x in smaller)))


@phrase("exempt", "{party:group} are (immune|unaffected|not affected)")
def _exempt(scene: Scene, party: Party) -> c.Test:
    some = filter_of(scene, party)
    is_plain = some == Creatures(tests=some.tests[:1])
    return negated(some.tests[0] if is_plain and some.tests else c.Matches("candidate", some))


phrase("exempt", "(the|each) target must be {statuses}")(lambda statuses: statuses("candidate"))
phrase("exempt", "(the|each) target must have {possession}")(
    lambda possession: possession("candidate")
)
phrase("exempt", "(the|each) target must be able to (see|<hears:hear>) {oneself}")(
    lambda hears="": c.Not(c.Has("candidate", "deafened")) if hears else c.Sees("candidate", "user")
)


@phrase("target line", r"[{some:target} (;|,|\(|.)] {test:exempt} [\)]")
def _but_for(test: c.Test, some: Creatures | None = None) -> Targets | None:
    some = some or Creatures()
    if some.or_user:  # the user passes any filter that takes it in
        return (
            Targets(some, needs=recast(test, {"candidate": "target"})) if some.count == 1 else None
        )
    return Targets(replace(some, tests=(*some.tests, test)))


@phrase("target", "{head:head noun} [{after:qualifiers}]", doubt=4)
@phrase(
    "target",
    "[the] <nearest:nearest> {head:head noun} [to {oneself}] [{after:qualifiers}]",
    doubt=1,
)
def _unnumbered(scene: Scene, head: Head, after: Qualities = (), nearest: str = "") -> Creatures:
    """In an area, a bare "enemy" is each."""
    party = sure(described(scene, head._replace(is_plural=True), after=after))
    count = int(bool(nearest) or not (scene.power.range.shape or head.is_plural))
    return replace(sure(party.some), count=count, pick="nearest" if nearest else "chosen")


means(
    "target",
    "[the] triggering character|the (creature|character|enemy) [that] {bearer}"
    " (hit|missed|damaged|attacked)|the (creature|character) that (takes|took) the damage",
    only("trigger"),
    doubt=-1,
)
means("target", "the target of the triggering ally 's attack", only("triggering enemy"), doubt=-1)
means("target", "the triggering (character|creature) in the burst", only("trigger"), doubt=-1)
means(
    "target line",
    "you if you are bloodied or one bloodied ally",
    Targets(Creatures("ally", count=1, or_user=True), needs=c.Has("target", "bloodied")),
)
means("target", "triggering attacker|attacker", only("attacker"), doubt=-1)
means("target", "[the] same (creature|target|enemy)", only("target"), doubt=-1)
means("target", "personal", only("user"))
means("target", "(one|a) companion", only(COMPANION))
means("target", "[targets] all", Creatures())
phrase("target line", "{target}")(lambda target: Targets(target))
phrase("target line", "one (creature|target) up to {length} (beyond|out of) [your] reach")(
    lambda length: Targets(Creatures(count=1), beyond=length)
)
phrase("target line", "one creature {length} beyond your reach")(
    lambda length: Targets(
        Creatures(tests=(c.Not(c.InReach("candidate")),), count=1), beyond=length
    )
)
means(
    "target line",
    "two allies or you and one ally",
    Targets(Creatures("ally", count=2, or_user=True)),
    doubt=-1,
)
means("target line", "[a|one] unoccupied square [(in|within) {extent}]", Targets(None))
phrase("target line", "one <first:ally|enemy> and one <second:ally|enemy>")(
    lambda first, second: (
        Targets(Creatures(first, count=1), Creatures(second, count=1)) if first != second else None
    )
)

# A further attack's own range, and its targets

means("middle", "(the|each) [primary|original|first|initial] target", PRIMARY)
means("middle", "{oneself}", "user")
same_as("further range", "{a range}")
phrase("qualifier", "in [the] burst", doubt=-1)(
    lambda scene, who: c.Inside(who) if scene.label == "Secondary Target" else None
)
phrase("further range", "[close|area] burst {size:length} [,] centered on {source:middle}")(
    lambda size, source: Range("close", shape="burst", size=size, source=source)
)


@phrase("further target", r"[{reach:further range} (,|;|\()] {some:target} [\)]")
def aimed_further(some: Creatures, reach: Range | None = None) -> Creatures | None:
    """No area is laid out for it, so its targets are those who are near enough."""
    if reach is None or some.only or reach.weapon:
        return some
    if reach.shape and (reach.origin, reach.shape) != ("close", "burst"):
        return None
    middle: Role = reach.source or "user"
    near = c.Within("candidate", reach.size or reach.long or reach.squares, middle)
    tests = tuple(test for test in some.tests if test != c.Inside("candidate"))
    return replace(some, tests=(*tests, near))


phrase("further target", "{reach:a range}")(
    lambda reach: None if reach.shape else aimed_further(Creatures(count=1), reach)
)
