"""Putting a creature in a space, and what that does to riders, grabs and auras."""

from bloodied.grid.spaces import Space, distance
from bloodied.model.states import DRAGGING
from bloodied.referee.queries.occupancy import free_spaces
from bloodied.referee.rules.effects import auras, lasting
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight


def place(fight: Fight, who: Combatant, space: Space, willing: bool = False) -> None:
    """Put a creature somewhere, with its riders. A grab that is stretched too far ends."""
    who.space = space
    for rider in who.riders:
        rider.space = space
    fight.stirred = True
    if fight.grabs:
        _stretch_grabs(fight, who, space, willing)
    if fight.conditional:
        auras.review(fight)


def _stretch_grabs(fight: Fight, who: Combatant, space: Space, willing: bool) -> None:
    for grab in [effect for effect in fight.effects if effect.grab_range]:
        held = grab.bearer
        assert held
        swallowed = grab.brings("swallowed")
        if willing and grab.source is who and not swallowed and _is_dragged(who, held):
            _drag(fight, held, space)
        if swallowed and grab.source is who:
            held.space = fight.positions.space(space.square)
        elif distance(grab.source.space, held.space) > (0 if swallowed else grab.grab_range):
            lasting.cure(fight, held, "grabbed", grab.source)


def _is_dragged(who: Combatant, held: Combatant) -> bool:
    return who in who.sources_of(DRAGGING) or who in held.sources_of(DRAGGING)


def _drag(fight: Fight, held: Combatant, beside: Space) -> None:
    """It is pulled no farther than keeps it adjacent."""
    old = held.space
    if distance(beside, old) > 1 and (spaces := free_spaces(fight, held, beside, 1)):
        held.space = min(spaces, key=lambda space: distance(old, space))
