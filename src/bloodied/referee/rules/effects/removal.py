"""Creatures that leave the field and return: the swallowed, the removed and the dismissed."""

from bloodied.referee.queries.occupancy import nearest_room
from bloodied.referee.rules.effects import lasting
from bloodied.referee.rules.movement import mounts
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight


def come_or_go(fight: Fight, who: Combatant) -> None:
    """It is swallowed or removed from play; or it is back, in the nearest free space."""
    who.apart = not who.apart
    if who.apart:
        mounts.part(fight, who)
    if not who.present:
        return
    if who.apart:
        for swallower in who.sources_of("swallowed"):
            who.space = fight.positions.space(swallower.space.square)
        return
    who.space = nearest_room(fight, who) or who.space
    fight.stirred = True
    if where := fight.positions.name(who.space.square):
        fight.note(who, "returned", where, 1 << who.space.square)


def dismiss(fight: Fight, who: Combatant) -> None:
    """The effect that kept a summoned creature in the fight has ended."""
    if who.present:
        who.present, who.out = False, "not summoned"
        fight.note(who, "vanished")
        mounts.part(fight, who)
        lasting.forget(fight, who)
