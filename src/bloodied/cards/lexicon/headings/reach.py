"""The Range and Target entries."""

from dataclasses import replace
from typing import Any, NamedTuple

from bloodied.cards.meaning.parties import IT, Party, filter_of
from bloodied.cards.meaning.roles import only
from bloodied.cards.meaning.scene import Scene
from bloodied.cards.syntax.phrases import means, phrase, same_as
from bloodied.model import criteria as c
from bloodied.model.criteria import Creatures
from bloodied.model.power import UNLIMITED, Range
from bloodied.model.words import COMPANION, Name


class Targets(NamedTuple):
    first: Creatures | None
    second: Creatures | None = None
    beyond: int = 0  # squares past the user's reach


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
phrase("a range", "close burst {length} centered on {source}")(
    lambda length, source: Range("close", shape="burst", size=length, source=source)
)


@phrase("range line", r"{one:a range} [or {other:a range}] [\( <safe:safe> \)]")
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


@phrase("target", "[targets] {party} [in {extent}] [only]")
def _target(scene: Scene, party: Party) -> Creatures | None:
    if party in (IT, Party("target")) and scene.label == "Target":
        return None
    return filter_of(scene, party) if not party.members or party.either else None


@phrase(
    "target",
    "{party:group} (adjacent to|within {pair:length} of) (each other|one another)",
    "{party:group} , each (no more than {chained:length} [away] from|within {chained:length} of)"
    " another [target]",
)
def _clustered(party: Party, pair: int = 1, chained: int = 0) -> Creatures | None:
    """Of more than two, "each other" asks more than that each is near another."""
    some = party.some
    fits = some and (some.count > 1 if chained else some.count == 2)
    return replace(some, cluster=chained or pair) if some and fits else None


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
