"""Which squares are taken, and where there is room for a creature.

With no map there is one space, `NOWHERE`, and it has room for all.
"""

from bloodied.grid.board import MAX_SIDE, Squares, union
from bloodied.grid.spaces import NOWHERE, Space, distance
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight


def occupied(
    fight: Fight,
    besides: Combatant | None = None,
    ignored: list[object] | None = None,
    around: Space = NOWHERE,
    within: int = MAX_SIDE,
) -> Squares:
    """The squares that hold a creature or a conjuration; a rider and its mount count as one.

    Creatures that are not `within` so far of a space may be left out.
    """
    squares = 0
    for other in fight.order:
        if (
            distance(around, other.space) <= within
            and other.present
            and not other.apart
            and other is not besides
            and (besides is None or other.mount is not besides)
            and not (ignored and other in ignored)
        ):
            squares = union(squares, other.space.squares)
    for lasting in fight.effects:
        if lasting.space is not NOWHERE and not (ignored and lasting in ignored):
            squares |= lasting.space.squares
    return squares


def nearest_room(fight: Fight, who: Combatant, own_will_do: bool = False) -> Space | None:
    """The safe and free space nearest its own. With `own_will_do`, that need only be free."""
    own = who.space
    fits = fight.positions.fits(own.square, own.width)
    if own_will_do and fits and not own.squares & occupied(fight, who):
        return own
    for squares in range(fight.positions.span):
        if spaces := free_spaces(fight, who, own, squares):
            seen = fight.positions.line_of_effect
            return min(spaces, key=lambda space: not seen(own, space))
    return None


def free_spaces(
    fight: Fight, who: Combatant, middle: Space, squares: int, ignored: list[object] | None = None
) -> list[Space]:
    """The safe and unoccupied spaces for a creature within so far of somewhere, nearest first."""
    return fight.positions.spaces(middle, squares, who.full_width, occupied(fight, who, ignored))
