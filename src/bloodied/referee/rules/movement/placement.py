"""Putting a creature in a space, and what that does to riders, grabs and auras."""

from bloodied.grid.spaces import Space, distance
from bloodied.referee.rules.effects import auras, lasting
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight


def place(fight: Fight, who: Combatant, space: Space) -> None:
    """Put a creature somewhere, with its riders. A grab that is stretched too far ends."""
    who.space = space
    for rider in who.riders:
        rider.space = space
    fight.stirred = True
    if fight.grabs:
        _stretch_grabs(fight, who, space)
    if fight.conditional:
        auras.review(fight)


def _stretch_grabs(fight: Fight, who: Combatant, space: Space) -> None:
    for grab in [effect for effect in fight.effects if effect.grab_range]:
        held = grab.bearer
        assert held
        swallowed = grab.brings("swallowed")
        if swallowed and grab.source is who:
            held.space = fight.positions.space(space.square)
        elif distance(grab.source.space, held.space) > (0 if swallowed else grab.grab_range):
            lasting.cure(fight, held, "grabbed", grab.source)
