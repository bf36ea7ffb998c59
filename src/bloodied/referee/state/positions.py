"""Questions of position. A map answers them; in a fight with no map, a person does."""

from __future__ import annotations

from mypy_extensions import mypyc_attr

from bloodied.grid.board import Square, Squares, each
from bloodied.grid.relief import Relief
from bloodied.grid.spaces import NOWHERE, Space
from bloodied.model.criteria import Creatures, Test
from bloodied.referee.state.combatant import Combatant, Lasting
from bloodied.referee.state.scope import Act


@mypyc_attr(serializable=True)
class Positions:
    """None means that nobody has said yet. Cover and concealment are 0, 1 (partial) or 2 (full).

    With no map, squares have no names and no terrain, and everything on the floor is in reach.
    Everyone is in the one space `NOWHERE`, which has room for all, and the players judge ranges.
    """

    relief: Relief | None = None
    span = 1  # no two squares are farther apart
    unknowable: tuple[type[Test], ...] = ()  # the tests that it cannot answer without asking

    def __init__(self) -> None:
        self.circumstances: dict[tuple[str, str], tuple[str, ...]] = {}  # (attacker, target)

    def name(self, square: Square) -> str | None:
        return None

    def named(self, name: str) -> Square | None:
        return None

    def pointed_at(self, name: str) -> Square | None:
        """As `named`, but a map refuses a name that it does not have."""
        return None

    def at(self, square: Square | None) -> str:
        """As in " at b2", or empty."""
        name = None if square is None else self.name(square)
        return f" at {name}" if name else ""

    def space(self, square: Square | None, width: int = 1) -> Space:
        return NOWHERE

    def names(self, squares: Squares) -> list[str]:
        return [name for square in each(squares) if (name := self.name(square))]

    def around(self, space: Space, squares: int) -> Squares:
        """The open squares within so far."""
        return 0

    def doors(self) -> Squares:
        return 0

    def closed_doors(self) -> Squares:
        return 0

    def doors_beside(self, space: Space) -> list[Square] | None:
        return None

    def raised(self) -> Squares:
        """The squares of conjured walls."""
        return 0

    def fits(self, square: Square | None, width: int) -> bool:
        """Whether the walls leave room for a creature there."""
        return True

    def spaces(self, middle: Space, squares: int, width: int, taken: Squares) -> list[Space]:
        """The safe and free ones within so far of somewhere, nearest first."""
        return [NOWHERE]

    def spots(self, act: Act, taken: Squares) -> list[Space]:
        """The free squares in which a power can put something."""
        return [NOWHERE]

    def spot_in_range(self, act: Act, at: Square | None) -> Space:
        """A square that a power puts something in: open, in range, and with a line of effect."""
        return NOWHERE

    def area_choices(self, act: Act) -> list[Square | None]:
        """Every square at which the power's area might be placed."""
        return [None]

    def place_area(self, act: Act, at: Square | None, hint: Combatant | None) -> None:
        """Set the origin and area of a burst, a blast or a wall: at a square, or by a creature."""

    def covers(self, area: Squares, space: Space) -> bool:
        return True

    def needs_names(self, targets: Creatures) -> bool:
        """Whether the user has to say who these are."""
        return True

    def among(self, reached: list[Combatant], named: list[Combatant]) -> list[Combatant]:
        """Those whom a power truly reaches, of all that it might, when its user has named some."""
        return [who for who in reached if who in named] if named else reached

    def onlookers(self, enemies: list[Combatant]) -> list[Combatant]:
        """Those whose view the referee can judge, for hiding."""
        return []

    def in_water(self, space: Space) -> bool:
        return False

    def can_pick_up(self, space: Space, square: Square) -> bool:
        """Whether a creature in that space reaches what lies in a square."""
        return True

    def to_state(self) -> tuple[str, ...]:
        """The circumstances of an attack that a person has to state."""
        return ()

    def unplaced(self, who: Combatant) -> list[Combatant]:
        """The enemies of whom a person has to state whether a creature is next to them."""
        return []

    def tell_adjacent(self, one: Combatant, other: Combatant, adjacent: bool) -> None:
        """What a person has stated of one who is `unplaced`."""

    def within(self, one: Combatant, space: Space, other: Combatant, squares: int) -> bool | None:
        """Whether `one`, when in that space, is so near the other."""
        raise NotImplementedError

    def inside(self, who: Combatant, space: Space, lasting: Lasting) -> bool | None:
        raise NotImplementedError

    def crosses(self, who: Combatant, inner: Space, outer: Space, lasting: Lasting) -> bool:
        """Whether a step between two spaces may cross the edge of an aura or a zone."""
        return self.inside(who, inner, lasting) is not False

    def flanks(self, attacker: Combatant, target: Combatant) -> bool:
        raise NotImplementedError

    def line_of_effect(self, origin: Space, target: Space) -> bool:
        raise NotImplementedError

    def cover(self, attacker: Combatant, origin: Space, target: Combatant, shot: bool) -> int:
        raise NotImplementedError

    def concealment(self, viewer: Combatant, target: Combatant) -> int:
        raise NotImplementedError

    def beyond(self, attacker: Combatant, origin: Space, target: Combatant, squares: int) -> bool:
        """Whether a shot is past its normal range."""
        raise NotImplementedError

    def has_moved(self, who: Combatant, squares: int) -> bool | None:
        """Whether one that has moved this turn is so far from where it began."""
        raise NotImplementedError

    def near(
        self, who: Combatant, space: Space, made: list[Lasting], name: str, squares: int
    ) -> bool | None:
        """Whether it is so near any of a creature's zones or conjurations of that name."""
        raise NotImplementedError

    def in_bright_light(self, who: Combatant) -> bool:
        """In a fight whose light is not dim throughout."""
        raise NotImplementedError

    def forget(self) -> None:
        """Creatures may have moved since anything was last said."""


def cannot_be_flanked(who: Combatant) -> bool:
    return "flanking" in who.immune or "all-around vision" in who.creature.tags
