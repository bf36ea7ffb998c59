"""A ruleset: a few switches, a deck of action cards, and a deck of rules."""

from collections.abc import Mapping
from dataclasses import field
from typing import Literal

from bloodied.model.conditions import ConditionRule
from bloodied.model.creature import Item
from bloodied.model.english import counted
from bloodied.model.node import Node, immutable, parts_of
from bloodied.model.power import Power
from bloodied.model.words import FEET_PER_SQUARE


@immutable
class Switches(Node):
    """The rules that differ between tables and are not written on a card."""

    distance: Literal["squares", "feet"] = "squares"
    opportunity_attack: Literal["opportunity action", "immediate action"] = "opportunity action"
    free_actions_per_turn: int | None = None  # None is no limit
    free_attacks_per_turn: int | None = 1
    edge: Literal["combat advantage", "advantage"] = "combat advantage"
    enemy_reroll: Literal["own turn", "any turn"] = "own turn"
    readied_action: Literal["reaction", "interrupt"] = "reaction"
    mixed_resistance: Literal["lowest", "highest"] = "lowest"
    action_points_per_encounter: int | None = 1

    def length(self, squares: int) -> str:
        """A distance as this table says it."""
        if self.distance == "feet":
            return f"{squares * FEET_PER_SQUARE} feet"
        return counted(squares, "square")


@immutable
class Ruleset(Node):
    name: str
    switches: Switches
    actions: tuple[Power, ...]  # what every creature can do
    equipment: Mapping[str, Item] = field(default_factory=dict)  # by folded name
    # The cards of keywords, weapon properties and conditions, by folded name.
    rules: Mapping[str, Power] = field(default_factory=dict)
    conditions: Mapping[str, ConditionRule] = field(default_factory=dict)

    def __eq__(self, other: object) -> bool:
        """`conditions`, the last field, follows from `rules`, and is filled as it is asked."""
        return isinstance(other, Ruleset) and parts_of(self)[:-1] == parts_of(other)[:-1]

    @property
    def deck(self) -> tuple[Power, ...]:
        return (*self.actions, *self.rules.values())
