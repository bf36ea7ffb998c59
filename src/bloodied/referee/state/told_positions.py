"""Positions in a fight with no map, which are whatever people say."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bloodied.grid.spaces import Space
from bloodied.model.criteria import HasMoved, InReach, Inside, Within
from bloodied.model.words import CIRCUMSTANCES
from bloodied.referee.state.combatant import Combatant, Lasting
from bloodied.referee.state.positions import Positions, cannot_be_flanked

if TYPE_CHECKING:
    from bloodied.referee.state.fight import Fight


class ToldPositions(Positions):
    """What people have said during this action."""

    def __init__(self, fight: Fight) -> None:
        super().__init__()
        self._fight = fight
        self.unknowable = (Within, Inside, InReach, HasMoved)

    def forget(self) -> None:
        self.circumstances.clear()

    def unplaced(self, who: Combatant) -> list[Combatant]:
        return [other for other in self._fight.order if other.side != who.side and other.fighting]

    def tell_adjacent(self, one: Combatant, other: Combatant, adjacent: bool) -> None:
        self._fight.facts[_nearness(one, other, 1)] = adjacent

    def within(self, one: Combatant, space: Space, other: Combatant, squares: int) -> bool | None:
        if one is other or (squares and self._fight.facts.get(_nearness(one, other, 1))):
            return True
        return self._fight.recall(_nearness(one, other, squares))

    def inside(self, who: Combatant, space: Space, lasting: Lasting) -> bool | None:
        if who.apart or (who is lasting.bearer and lasting.aura() is not None):
            return not who.apart
        area = f"{lasting.source.name}'s {lasting.name}"
        return self._fight.recall(f"Is {who.name} in the area of {area}?")

    def flanks(self, attacker: Combatant, target: Combatant) -> bool:
        return self._degree(attacker, target, "flanking", "") > 0 and not cannot_be_flanked(target)

    def line_of_effect(self, origin: Space, target: Space) -> bool:
        return True

    def cover(self, attacker: Combatant, origin: Space, target: Combatant, shot: bool) -> int:
        return self._degree(attacker, target, "cover", "superior cover")

    def concealment(self, viewer: Combatant, target: Combatant) -> int:
        return self._degree(viewer, target, "concealment", "total concealment")

    def beyond(self, attacker: Combatant, origin: Space, target: Combatant, squares: int) -> bool:
        return self._degree(attacker, target, "long range", "") > 0

    def has_moved(self, who: Combatant, squares: int) -> bool | None:
        length = self._fight.switches.length(squares)
        question = f"Is {who.name} at least {length} from where it began this turn?"
        return not squares or self._fight.recall(question)

    def near(
        self, who: Combatant, space: Space, made: list[Lasting], name: str, squares: int
    ) -> bool | None:
        length, maker = self._fight.switches.length(squares), made[0].source.name
        return self._fight.recall(f"Is {who.name} within {length} of {maker}'s {name}?")

    def in_bright_light(self, who: Combatant) -> bool:
        return self._fight.encounter.light == "bright"

    def to_state(self) -> tuple[str, ...]:
        return CIRCUMSTANCES

    def _degree(self, attacker: Combatant, target: Combatant, partial: str, full: str) -> int:
        said = self.circumstances.get((attacker.name, target.name), ())
        return 2 if full in said else 1 if partial in said else 0


def _nearness(one: Combatant, other: Combatant, squares: int) -> str:
    first, second = sorted((one.name, other.name))
    near = {0: "in the same square as", 1: "adjacent to"}
    how_near = near.get(squares, f"within {squares} squares of")
    return f"Is {first} {how_near} {second}?"
