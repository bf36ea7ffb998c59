"""Numbers as cards print them: dice, weapon dice, a constant and a creature's statistics."""

from __future__ import annotations

from typing import Literal

from bloodied.model.node import Node, immutable
from bloodied.model.words import Ability

MAX_DICE = 100
MAX_SIDES = 1000

_Dealt = Literal["damage dealt", "half damage dealt"]  # the last that this use of the power dealt
_Surge = Literal["surge value", "own surge value"]
Statistic = Ability | _Dealt | _Surge | Literal["level", "half level", "speed", "half speed"]


@immutable
class Amount(Node):
    """A sum such as `2[W] + 1d6 + Strength modifier + 3`. Distances are in squares.

    An ability stands for its modifier. Speed is that of whoever moves and surge value that of
    whoever heals; every other statistic is the user's, "own surge value" too.
    """

    flat: int = 0
    dice: tuple[tuple[int, int], ...] = ()  # (how many, sides)
    weapon_dice: int = 0
    statistics: tuple[Statistic, ...] = ()
    best_of: tuple[Ability, ...] = ()  # "Strength or Dexterity modifier": the highest
    negated: bool = False  # "a penalty equal to your Wisdom modifier"
    by_level: tuple[tuple[int, Amount], ...] = ()  # from that level on, this instead; ascending

    def at_level(self, level: int) -> Amount:
        amount = self
        for least, higher in self.by_level:
            if level >= least:
                amount = higher
        return amount


SPEED = Amount(statistics=("speed",))
