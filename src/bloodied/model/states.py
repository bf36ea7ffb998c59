"""What can last on a creature, and for how long."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from bloodied.model.amounts import Amount
from bloodied.model.criteria import Creatures, Test, Trigger
from bloodied.model.node import Node
from bloodied.model.words import Role

if TYPE_CHECKING:
    from bloodied.model.effects import Effect


@dataclass(frozen=True, slots=True)
class Duration(Node):
    ends: Literal[
        "end of next turn",  # of `whose`
        "start of next turn",
        "end of this turn",
        "end of next round",
        "save",
        "encounter",  # or until something ends it, as standing ends prone and escaping a grab
        "trigger",  # "against the triggering attack", "on the saving throw"
        "grab",  # "until it escapes": while the user grabs the bearer
        "reuse",  # "until you use this power again"
        "attacks",  # "until it attacks"
    ] = "encounter"
    whose: Role = "user"
    save_modifier: int = 0


class State(Node):
    """Something that holds while an effect lasts. Its bearer is the creature that it is on."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Condition(State):
    name: str  # a key of `conditions.CONDITIONS`
    escape_dc: int | None = None


@dataclass(frozen=True, slots=True)
class Ongoing(State):
    amount: Amount
    types: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Regeneration(State):
    amount: Amount
    when: Test | None = None


@dataclass(frozen=True, slots=True)
class Resistance(State):
    """Resistance or vulnerability to each of some damage types, or to "all"."""

    amount: Amount
    types: tuple[str, ...] = ("all",)
    vulnerable: bool = False
    when: Test | None = None


@dataclass(frozen=True, slots=True)
class Immunity(State):
    """To damage types, keywords, conditions or "forced movement"."""

    names: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Modifier(State):
    """A change to some of the bearer's numbers.

    `applies_to` holds any of: "attack", "damage" (damage rolls), "extra damage" (any hit that deals
    damage), a defense, "speed", "save", "check" (any skill), a skill, "initiative", and "incoming"
    (attack rolls against the bearer). Only the two damages may have dice.
    """

    applies_to: tuple[str, ...]
    amount: Amount = Amount()
    kind: Literal[
        "number",
        "advantage",
        "disadvantage",
        "combat advantage",  # on "attack" the bearer has it; on "incoming" it grants it
        "edge",  # likewise; the ruleset says what it means
    ] = "number"
    type: str = ""  # "power", "feat" and so on; of one type only the highest bonus counts
    when: Test | None = None
    once: bool = False  # "its next attack roll": the first roll that it changes uses it up
    damage_types: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Watch(State):
    """ "Whenever ..., ...": effects that follow a trigger by themselves, with no action or offer.

    In them "trigger" is the creature that set them off.
    """

    triggers: tuple[Trigger, ...]
    effects: tuple[Effect, ...]
    once: bool = False


@dataclass(frozen=True, slots=True)
class Radiate(State):
    """Modifiers that others have while they pass a filter: "enemies in the aura take -2"."""

    creatures: Creatures
    modifiers: tuple[Modifier, ...]


@dataclass(frozen=True, slots=True)
class Aura(State):
    """Gives the `Inside` tests of the states beside it their area: so far around the bearer."""

    squares: int
