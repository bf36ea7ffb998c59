"""Creatures that change size."""

from typing import Final

from bloodied.model.states import Sized
from bloodied.model.words import SIZES, WIDTHS
from bloodied.referee.queries import occupancy
from bloodied.referee.rules.effects import lasting
from bloodied.referee.rules.movement import placement
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight

_PLACES: Final = {size: place for place, size in enumerate(SIZES)}


def size_of(who: Combatant) -> int:
    """As a place in `SIZES`."""
    size = who.creature.size
    for effect in who.effects:
        for state in effect.states:
            if isinstance(state, Sized):
                size = state.size
    return _PLACES[size]


def change_size(fight: Fight, who: Combatant) -> None:
    """It fills a space that overlaps its old one. If there is no room for that, it squeezes."""
    who.size = size_of(who)
    who.full_width = WIDTHS[SIZES[who.size]]
    if not who.present or who.apart:
        return
    fits = who.space.width == who.full_width
    spaces = [who.space] if fits else occupancy.free_spaces(fight, who, who.space, 0)
    if who.space.width > who.full_width:
        spaces = spaces or [fight.positions.space(who.space.square, who.full_width)]
    if spaces:
        placement.place(fight, who, spaces[0])
        lasting.cure(fight, who, "squeezing")
    elif "squeezing" not in who.conditions:
        lasting.afflict(fight, who, "squeezing")
