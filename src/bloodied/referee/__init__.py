"""The fight: it runs until someone must choose, and then hands out one decision.

The rules call each other in circles, as the rulebook's do: a step provokes an attack, whose damage
sets off a power, which moves someone. So they import each other as modules.
"""

from bloodied.referee import (
    answering,
    areas,
    attacks,
    charging,
    damage,
    forcing,
    handling,
    movement,
)
from bloodied.referee.referee import Referee

# The modules are imported for the rules that they register.
__all__ = [
    "Referee",
    "answering",
    "areas",
    "attacks",
    "charging",
    "damage",
    "forcing",
    "handling",
    "movement",
]
