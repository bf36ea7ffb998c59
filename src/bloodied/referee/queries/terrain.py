"""The terrain that auras and zones make, which can differ from one creature to another."""

from bloodied.grid.board import Squares, without
from bloodied.grid.layout import layout_of
from bloodied.model.states import Terrain
from bloodied.referee.queries import criteria
from bloodied.referee.state.combatant import Combatant, Lasting
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.scope import Scope


def made(fight: Fight, kind: str, who: Combatant) -> Squares:
    """The squares that are of that kind for a creature."""
    squares = 0
    for lasting in fight.hindering:
        if lasting.source.in_force and _makes(fight, lasting, kind, who):
            if lasting.bearer and (radius := lasting.aura()) is not None:
                squares |= fight.map.near(lasting.bearer.space, radius)
            else:
                squares |= lasting.area or lasting.power_area
    return squares


def _makes(fight: Fight, lasting: Lasting, kind: str, who: Combatant) -> bool:
    for state in lasting.states:
        if isinstance(state, Terrain) and state.kind == kind:
            scope = Scope(lasting.source, lasting.target, None, lasting)
            if not state.creatures or criteria.passes(fight, state.creatures, who, scope, True):
                return True
    return False


def screens(fight: Fight, viewer: Combatant, seen: Combatant) -> bool:
    """Whether opaque terrain holds either of them whole, or lies across every line between them."""
    here, there = viewer.space, seen.space
    if viewer is seen or not (here.squares and (opaque := made(fight, "opaque", viewer))):
        return False
    if not (without(here.squares, opaque) and without(there.squares, opaque)):
        return True
    layout, between = fight.map, without(opaque, here.squares | there.squares)
    screened = layout_of(layout.board, layout.closed, layout.raised | between)
    return not screened.line_of_effect(here, there)
