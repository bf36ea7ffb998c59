"""A card as it is being read: a tree of acts, which later sentences can find and change.

An act that holds others, such as an `If` or an `Attack`, has them in slots. A slot is a field of
its effect, a branch of a `Choice`, or one of those named below.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any, Literal, NamedTuple

from bloodied.cards.syntax.phrases import Unclear
from bloodied.model import effects as e
from bloodied.model.node import Node, immutable
from bloodied.model.power import Range
from bloodied.model.states import Duration
from bloodied.model.words import Action, Name

REACTION = "reaction"  # of an `Impose`: the effects of its `React`
GRANTED = "granted"  # likewise, those of its `Grants`
HELD = "held"  # of an `Impose` or a zone: what is said to be so for as long as that lasts
_SEE_THROUGH = (e.If, e.Each, e.May, e.Choice)


class Spot(NamedTuple):
    """Where in the tree an act stands."""

    parent: int
    slot: str


# The parts of a power. What is in EITHER comes before the body or after it, as the user likes.
BEFORE, BODY, AFTER, EITHER, SUSTAIN = (
    Spot(0, slot) for slot in ("before", "body", "after", "either", "sustain")
)


class Until(NamedTuple):
    duration: Duration = Duration()
    # "Save ends", "... both", "... each"; and the last effect's own save, or its whole duration.
    saves: Literal["one", "all", "each", "same", "as before"] = "one"
    or_action: Action | None = None  # the bearer can end it with one
    dismissal: Action | None = None  # the user can


@immutable
class Call(Node):
    """Where one of the card's attack rolls is made: its own, a further one, or its own again."""

    which: Literal["own", "further", "again"]
    aim: Literal["", "same target", "same area"] = ""
    reach: Range | None = None  # "that is a close burst 2"


@dataclass(frozen=True, slots=True)
class Act:
    number: int
    effect: e.Effect | Call
    spot: Spot
    sentence: int
    rank: float  # its order in its slot
    origin: int  # the act of which it is a copy, or its own number
    waits: bool = False  # it lasts, and no duration has been read
    bond: int = 0  # lasting acts with one bond and one bearer are one effect, with one save
    throughout: bool = False  # an `If` that is asked all along, and not just once
    spare: bool = False  # an `Each` that is needed only if its creature is spoken of
    replaces: tuple[str, ...] | None = None  # "instead", or "instead of" these

    @property
    def variable(self) -> Name:
        """The creature of an `Each`."""
        return Name(f"#{self.origin}")


class Outline:
    def __init__(self) -> None:
        self._acts: dict[int, Act] = {}
        self.count = 0

    def copy(self) -> "Outline":
        other = Outline()
        other.restore(self)
        return other

    def restore(self, saved: "Outline") -> None:
        self._acts, self.count = dict(saved._acts), saved.count

    def __getitem__(self, number: int) -> Act:
        return self._acts[number]

    def __contains__(self, act: Act) -> bool:
        return act.number in self._acts

    def __iter__(self) -> Iterator[Act]:
        return iter(list(self._acts.values()))

    def latest(self) -> list[Act]:
        """Every act, the last printed first."""
        return sorted(self._acts.values(), key=lambda act: (-act.origin, -act.number))

    def since(self, count: int) -> list[Act]:
        return [act for act in self if act.origin > count]

    def add(self, effect: e.Effect | Call, spot: Spot, sentence: int, **marks: Any) -> Act:
        self.count = number = self.count + 1
        self._acts[number] = Act(number, effect, spot, sentence, number, number, **marks)
        return self._acts[number]

    def change(self, act: Act, **fields: Any) -> Act:
        if "spot" in fields and any(x.parent == act.number for x in self.path(fields["spot"])):
            raise Unclear  # it would hold itself
        self._acts[act.number] = replace(self._acts[act.number], **fields)
        return self._acts[act.number]

    def edit(self, act: Act, **fields: Any) -> Act:
        """Change fields of an act's effect."""
        effect: Any = self._acts[act.number].effect
        return self.change(act, effect=replace(effect, **fields))

    def move(self, act: Act, spot: Spot) -> Act:
        self.count += 1
        return self.change(act, spot=spot, rank=self.count)

    def put_before(self, act: Act, other: Act) -> Act:
        earlier = [x.rank for x in self.at(other.spot) if x.rank < other.rank]
        rank = (max(earlier, default=0) + other.rank) / 2
        return self.change(act, spot=other.spot, rank=rank)

    def remove(self, act: Act) -> None:
        for part in self.under(act):
            del self._acts[part.number]

    def clone(self, act: Act, spot: Spot, whole: bool = True) -> Act:
        self.count = number = self.count + 1
        self._acts[number] = replace(act, number=number, spot=spot, rank=number)
        for child in self.children(act) if whole else ():
            self.clone(child, Spot(number, child.spot.slot))
        return self._acts[number]

    def dissolve(self, act: Act) -> None:
        """Put what it holds in its place."""
        for child in self.children(act):
            self.put_before(child, self[act.number])
        self.remove(act)

    def at(self, spot: Spot) -> list[Act]:
        return sorted((x for x in self._acts.values() if x.spot == spot), key=lambda x: x.rank)

    def children(self, act: Act) -> list[Act]:
        own = (x for x in self._acts.values() if x.spot.parent == act.number)
        return sorted(own, key=lambda x: x.rank)

    def under(self, act: Act) -> list[Act]:
        """It and all that it holds."""
        return [act, *(x for child in self.children(act) for x in self.under(child))]

    def effects(self, act: Act) -> tuple[Node, ...]:
        return tuple(x.effect for x in self.under(act))

    def leaves(self, act: Act) -> list[Act]:
        """What is done, whatever is asked or chosen on the way."""
        if not isinstance(act.effect, _SEE_THROUGH):
            return [act]
        return [leaf for child in self.children(act) for leaf in self.leaves(child)]

    def path(self, spot: Spot) -> list[Spot]:
        """The spot, its parent's, and so on out to a part of the power."""
        return [spot, *self.path(self[spot.parent].spot)] if spot.parent else [spot]

    def around(self, spot: Spot) -> list[Act]:
        """The acts that hold a spot, the innermost first."""
        return [self[x.parent] for x in self.path(spot) if x.parent]

    def home(self, spot: Spot) -> Spot:
        """The slot that it is in, whatever is asked or chosen on the way."""
        return next(
            x
            for x in self.path(spot)
            if not (x.parent and isinstance(self[x.parent].effect, _SEE_THROUGH))
        )

    def conditions(self, spot: Spot) -> list[Act]:
        """What is asked or chosen on the way to a spot from its home, the innermost first."""
        return list(takewhile(lambda x: isinstance(x.effect, _SEE_THROUGH), self.around(spot)))

    def shape(self, parent: int = 0) -> tuple[object, ...]:
        """Equal for two outlines that say the same."""
        acts = sorted((x for x in self if x.spot.parent == parent), key=lambda x: x.rank)
        shapes = ((x, self.shape(x.number)) for x in acts)
        return tuple(
            (x.spot.slot, x.effect, x.waits, inner)
            for x, inner in shapes
            if inner or not isinstance(x.effect, e.If) or x.effect.then
        )
