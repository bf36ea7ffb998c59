"""A card as it is printed, and the power that it compiles to."""

from __future__ import annotations

from typing import Final, Literal

from bloodied.model.amounts import Amount
from bloodied.model.citation import Citation
from bloodied.model.criteria import Creatures, Test, Trigger
from bloodied.model.effects import Effects
from bloodied.model.node import Node, immutable
from bloodied.model.states import Grants, State
from bloodied.model.words import Ability, Action, Name


@immutable
class Line(Node):
    """One entry of a card. The text is word for word; the label is the layout's standard one.

    Labels: Action, Recharge, Cost, Trigger, Requirement, Range, Target, Attack, Hit, Miss, Effect,
    Critical, Special, Aura (its size), Aftereffect, First Failed Save, Second Failed Save, Failed
    Save, Secondary Target, Secondary Attack, Success, Failure, Option (one branch of "choose
    one"), Sustain Minor (or Move, Standard, Free), Level 11 (or any level). The Hit and Miss after
    a Secondary Attack are its own. Any other label is kept as printed, and goes to the GM.

    A character's sheet adds three. With gives its numbers for one weapon or implement, as in
    "Longsword +1: +8 vs. AC, 1d8 + 5 damage, critical 1d6". Conditional is a bonus that holds only
    sometimes. Missing says that the file was saved without the power's rules text.
    """

    label: str
    text: str


# The entries that a trap prints apart from its attacks. Each is one whole paragraph.
TRAP_LABELS = (
    "Trap",
    "Hazard",
    "Detect",
    "Countermeasure",
    "Upgrade",
    "Activation",
    "Trigger Note",
)


@immutable
class Card(Node):
    """Printed text in its entries, whatever the layout. With no Action line it is a trait."""

    name: str
    lines: tuple[Line, ...]
    keywords: tuple[str, ...] = ()
    flavor: str = ""
    basic: Literal["melee", "ranged"] | None = None  # marked as a basic attack by a glyph
    citation: Citation = Citation()

    def has(self, *labels: str) -> bool:
        """Whether any of its entries has one of these labels."""
        return any(line.label in labels for line in self.lines)

    @property
    def is_rule(self) -> bool:
        """Whether it is a ruleset's rule for the keyword, property or condition of its name."""
        return any(x.lower() in ("keyword", "property", "condition") for x in self.keywords)

    def __str__(self) -> str:
        """The card in the standard layout."""
        lines = [self.name, self.flavor, ", ".join(self.keywords)]
        lines += [
            f"• {line.text}" if line.label == "Option" else f"{line.label}: {line.text}"
            for line in self.lines
        ]
        if self.basic:
            lines.append(f"Special: You can use this power as a {self.basic} basic attack.")
        return "\n".join(filter(None, lines))


UNLIMITED: Final = 10_000  # a range of "sight"


@immutable
class Range(Node):
    """Where a power reaches, in squares."""

    origin: Literal["personal", "melee", "ranged", "close", "area"] = "personal"
    squares: int = 0  # the reach or range; an area's "within"
    long: int = 0  # the long range, if there is one
    shape: Literal["burst", "blast", "wall"] | None = None
    size: int = 0
    weapon: bool = False  # "Melee weapon", "Ranged weapon": the weapon's distance, plus `squares`
    safe: bool = False  # it does not provoke
    source: Name | None = None  # "Melee spirit 1" reaches from there
    doubled: bool = False  # twice the weapon's normal and long range
    plus: Ability | None = None  # "Ranged 5 + Wisdom modifier"


@immutable
class Usage(Node):
    """How often a power can be used. One that recharges is also back after a short rest."""

    per: Literal["at-will", "turn", "round", "encounter", "day"] = "at-will"
    uses: int = 1
    by_level: tuple[tuple[int, int], ...] = ()  # from that level on, so many uses; ascending
    by_ability: Ability | None = None  # as many as its modifier, if that is more
    once_per: Literal["", "turn", "round"] = ""  # a further limit on one with several uses
    recharge_on: int | None = None  # this or more on a d6
    recharge_when: tuple[Trigger, ...] = ()
    milestone: bool = False  # a milestone also gives it back
    reliable: bool = False  # not spent if it hits nobody
    shared: str = ""  # powers with this name in common have their uses between them


@immutable
class Sustain(Node):
    """What keeping the power's lasting effects costs, and what else then happens."""

    action: Action
    effects: Effects = ()
    requirements: tuple[Test, ...] = ()
    extends: bool = True  # False if only its own effects happen, and the earlier ones run out
    times: int = 0  # how often it can be done; 0 is no limit


@immutable
class Power(Node):
    """A compiled card."""

    name: str
    card: Card
    action: Action | None = None  # None for a trait
    also_costs: Action | None = None  # "Standard and Move"
    usage: Usage = Usage()
    keywords: frozenset[str] = frozenset()  # lower case; "weapon" wherever a weapon is used
    range: Range = Range()
    # None for a power with no targets of its own; if it is triggered, its "target" is then the
    # triggering creature.
    targets: Creatures | None = None
    second_target: Creatures | None = None
    triggers: tuple[Trigger, ...] = ()
    # A trigger that did not compile. The power is then used between actions, on the GM's word.
    manual_trigger: str = ""
    # It comes before its trigger: an immediate interrupt, an opportunity action, a free
    # interrupt, or a power that rerolls or negates its trigger.
    interrupts: bool = False
    requirements: tuple[Test, ...] = ()
    turn: Literal["any", "own", "others"] = "any"  # "You may only use this on your turn"
    action_point: bool = False  # it costs one
    part_of: str = ""  # the power that lists it, as an eye ray; it is never used by itself
    effects: Effects = ()
    sustain: Sustain | None = None
    states: tuple[State, ...] = ()  # always on: a trait or an aura
    # "melee" and "ranged": it is that basic attack. "charge" and "opportunity": it can be that
    # action's attack.
    basic: frozenset[str] = frozenset()
    critical: Amount | None = None  # printed extra damage on a critical hit
    is_attack: bool = False  # its user makes an attack, by this power or one that it uses
    # A power whose user chooses a branch as it is used is one whole power for each branch, named
    # by `option`. Each has the card's name and shares its uses. The referee runs only `ways`.
    option: str | None = None
    options: tuple[Power, ...] = ()
    manual_text: tuple[str, ...] = ()  # every passage left to the GM, word for word
    out_of_combat: tuple[str, ...] = ()  # passages that can have no effect in a fight
    notes: tuple[str, ...] = ()  # slips in the printed text, and how each is read
    owner: str = ""  # the name of the creature that its card was read as speaking of

    @property
    def ways(self) -> tuple[Power, ...]:
        return self.options or (self,)


def grant(action: Action, effects: Effects) -> Grants:
    """A plain action, with no range or targets of its own."""
    return Grants(Power("", Card("", ()), action, effects=effects))
