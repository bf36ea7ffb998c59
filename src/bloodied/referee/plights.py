"""How a creature is faring, for each of `model.criteria.PLIGHTS` but bloodied."""

from collections.abc import Callable
from typing import Final

from bloodied.referee.combatant import Combatant

TESTS: Final[dict[str, Callable[[Combatant], bool]]] = {
    "at 0 hit points": lambda who: who.hp <= 0,
    "at full hit points": lambda who: who.hp >= who.creature.hp,
    "mounted": lambda who: who.mount is not None,
    "in a stance": lambda who: any(x.ends == "stance" and x.source is who for x in who.effects),
    "shielded by temporary hit points": lambda who: who.temp_hp > 0,
    "yet to take a turn": lambda who: who.payer.turns_begun == 0,
    "on its first turn": lambda who: who.payer.turns_begun == 1,
    "under an effect that a save can end": lambda who: any(x.ends == "save" for x in who.effects),
}
