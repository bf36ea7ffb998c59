"""Sight, concealment and cover, from the map and from effects together."""

from bloodied.grid.spaces import Space
from bloodied.model.power import UNLIMITED
from bloodied.referee.queries import bans, modifiers, terrain
from bloodied.referee.state import codes
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight


def sees(fight: Fight, viewer: Combatant, seen: Combatant) -> bool:
    return concealment(fight, viewer, seen) < 2 and fight.positions.line_of_effect(
        viewer.space, seen.space
    )


def concealment(fight: Fight, viewer: Combatant, seen: Combatant) -> int:
    """0, 1 for concealment, or 2 for total concealment."""
    # One who has dropped still aims its last power.
    if viewer.hp > 0 and bans.barred(fight, viewer, codes.SEES, seen):
        return 2
    if fight.hindering and terrain.screens(fight, viewer, seen):
        return 2
    if not seen.effects:
        return fight.positions.concealment(viewer, seen)
    if "hidden" in seen.conditions and seen.side != viewer.side:
        return 2
    return veil(fight, viewer, seen)


def veil(fight: Fight, viewer: Combatant, seen: Combatant) -> int:
    """The concealment that a creature has from where it is and what is on it, hiding aside."""
    if "invisible" in seen.conditions and not _sees_truly(fight, viewer, seen):
        return 2
    degree = fight.positions.concealment(viewer, seen)
    return _raised(fight, viewer, seen, "incoming concealment", degree)


def _raised(fight: Fight, viewer: Combatant, seen: Combatant, screen: str, degree: int) -> int:
    """The degree of cover or concealment that a place gives, or more if an effect gives that."""
    if screen not in seen.bearings:
        return degree
    return max([degree, *[x.value for x in modifiers.applying(fight, seen, screen, viewer)]])


def _sees_truly(fight: Fight, viewer: Combatant, seen: Combatant) -> bool:
    reaches = [bearing.value for bearing in modifiers.applying(fight, viewer, "truesight")]
    reaches += [bearing.value for bearing in modifiers.applying(fight, seen, "incoming truesight")]
    if not reaches or max(reaches) >= UNLIMITED:
        return bool(reaches)
    return bool(fight.positions.within(viewer, viewer.space, seen, max(reaches)))


def cover(fight: Fight, attacker: Combatant, origin: Space, target: Combatant, shot: bool) -> int:
    """0, 1 for cover, or 2 for superior cover."""
    degree = fight.positions.cover(attacker, origin, target, shot)
    return _raised(fight, attacker, target, "incoming cover", degree) if target.effects else degree
