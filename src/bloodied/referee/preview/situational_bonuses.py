"""Bonuses whose conditions only a player can judge, and ticking them before the roll."""

from collections.abc import Callable, Collection
from typing import Final, TypeVar

from bloodied.model.criteria import PlayerSays
from bloodied.model.node import walk
from bloodied.model.power import Power
from bloodied.model.states import Modifier
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight

T = TypeVar("T")

_OF_AN_ATTACK: Final = frozenset(("attack", "damage", "extra damage"))


def switches_on(who: Combatant, power: Power) -> list[str]:
    """The printed words of each one that could bear on an attack with a power."""
    nodes = walk((power.effects, tuple([effect.states for effect in who.effects])))
    bonuses = [x for x in nodes if isinstance(x, Modifier) and _OF_AN_ATTACK & set(x.rolls)]
    return list(dict.fromkeys(x.text for x in walk(tuple(bonuses)) if isinstance(x, PlayerSays)))


def as_if_ticked(
    fight: Fight, pair: tuple[str, str], ticks: Collection[str], query: Callable[[], T]
) -> T:
    """A query on an attacker and its target, with switches on. With no map, "cover" is one.

    Whatever else nobody has said, such as that an ally is adjacent, is taken not to be so.
    """
    facts, doubts, said = fight.facts, fight.doubts, fight.positions.circumstances
    before = dict(said)
    said[pair] = tuple(ticks)
    try:
        while True:
            fight.doubts = {}
            result = query()
            if not fight.doubts:
                return result
            guesses = {asked: x is not None and x[1] in ticks for asked, x in fight.doubts.items()}
            fight.facts = fight.facts | guesses
    finally:
        fight.facts, fight.doubts = facts, doubts
        said.clear()
        said.update(before)
