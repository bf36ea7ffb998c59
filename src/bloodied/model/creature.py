"""A creature's statistics, and the things that it can hold."""

from collections.abc import Mapping
from dataclasses import field
from functools import lru_cache
from typing import Final

from bloodied.grid.board import MAX_SIDE
from bloodied.model.amounts import Amount
from bloodied.model.citation import Citation
from bloodied.model.node import Node, immutable
from bloodied.model.power import Power, Usage
from bloodied.model.words import (
    DEFENSES,
    SKILLS,
    WEAPON_GROUPS,
    Ability,
    Defense,
    Kind,
    Rank,
    Size,
    folded,
)

HANDS: Final = 2
UNKNOWN_RANGE: Final = (MAX_SIDE, MAX_SIDE)  # a weapon's. The GM is asked about each shot


@lru_cache(maxsize=4096)
def _is_named_as(name: str, group: str) -> bool:
    return any(word in f" {folded(name)}" for word in WEAPON_GROUPS.get(group, (folded(group),)))


@immutable
class Item(Node):
    name: str
    hands: int = 1
    damage: Amount | None = None  # a weapon's [W]
    proficiency: int = 0
    enhancement: int = 0
    critical: Amount | None = None
    reach: int = 1
    range: tuple[int, int] | None = None  # normal and long, in squares
    thrown: bool = False  # it has a range and is a melee weapon too
    effect: Power | None = None  # a potion's, with the drinker as its user
    group: frozenset[str] = frozenset()  # a glaive is both "heavy blade" and "polearm"
    properties: frozenset[str] = frozenset()  # such as "off-hand", "high crit" and "brutal 1"

    @property
    def is_melee_weapon(self) -> bool:
        return self.damage is not None and (self.thrown or not self.range)

    def makes(self, quality: str) -> bool:
        """Whether an attack with it is, say, a "light blade weapon" or a "ranged weapon" one."""
        if not quality.endswith(" weapon"):
            return False
        return self.is_of(quality) or self.is_of(quality.removesuffix(" weapon"))

    def is_of(self, group: str) -> bool:
        """Whether it meets a requirement to wield, say, a "reach weapon" or a "shield"."""
        if (
            self.damage
            and group.endswith(" weapon")
            and (self._is_used_as(group) or self.is_a(group))
        ):
            return True
        return _is_named_as(self.name, group)

    def _is_used_as(self, group: str) -> bool:
        return (
            (group == "melee weapon" and self.is_melee_weapon)
            or (group == "ranged weapon" and self.range is not None)
            or (group == "one handed weapon" and self.hands == 1)
            or (group == "two handed weapon" and self.hands > 1)
            or (group == "reach weapon" and self.reach > 1)
            or (group == "thrown weapon" and self.thrown)
        )

    def is_a(self, sort: str) -> bool:
        """Whether it is, say, a "versatile weapon": by a property, a group, or its own name."""
        word = sort.removesuffix(" weapon")
        if sort == "silver weapon":
            return any("silver" in folded(x) for x in (*self.properties, self.name))
        return word != sort and word in map(folded, (*self.properties, *self.group, self.name))


@immutable
class Creature(Node):
    """A stat block or character sheet: what is true of a creature before any fight."""

    name: str
    hp: int
    defenses: Mapping[Defense, int]
    kind: Kind = "monster"
    rank: Rank = "standard"
    role: str = ""
    level: int = 1
    has_level: bool = True  # False if none was given. It fights as level 1, and is worth no XP
    size: Size = "medium"
    speed: int = 6
    speeds: Mapping[str, int] = field(default_factory=dict)  # "fly", "swim", "teleport" and so on
    initiative_bonus: int = 0
    surges: int = 0
    action_points: int = 0
    counters: Mapping[str, int] = field(default_factory=dict)  # at the start: "power point"
    saving_throws: int | None = None  # the printed bonus; None leaves it to the rank
    abilities: Mapping[Ability, int] = field(default_factory=dict)  # scores; 10 if left out
    skills: Mapping[str, int] = field(default_factory=dict)  # whole bonuses
    resist: Mapping[str, int] = field(default_factory=dict)  # by damage type, or "all"
    vulnerable: Mapping[str, int] = field(default_factory=dict)
    immune: frozenset[str] = frozenset()  # damage types, keywords and conditions
    tags: frozenset[str] = frozenset()  # such as "undead", "darkvision", "hover" and "phasing"
    powers: tuple[Power, ...] = ()
    holding: tuple[Item, ...] = ()
    carrying: tuple[Item, ...] = ()
    # Statistics that the engine does not model, word for word, such as "Speed: earth glide". The GM
    # is shown them as a fight begins.
    remarks: tuple[str, ...] = ()
    paper: bool = False  # its player keeps the sheet, and gives the totals of its rolls
    citation: Citation = Citation()
    xp: int = 0  # what a hero has earned, by its sheet
    notice_dc: int | None = None  # a trap's: the lowest Perception DC that its stat block prints

    @property
    def missing(self) -> tuple[str, ...]:
        """What a draft lacks before it can fight. Its `hp` is 0, or a defense is left out."""
        lacking = tuple(defense for defense in DEFENSES if defense not in self.defenses)
        return lacking if self.hp > 0 else ("hp", *lacking)

    @property
    def is_draft(self) -> bool:
        """A trap is placed on a map, where it needs neither hit points nor defenses."""
        return self.kind != "trap" and bool(self.missing)

    @property
    def surge_value(self) -> int:
        return self.hp // 4

    def modifier(self, ability: Ability) -> int:
        return (self.abilities.get(ability, 10) - 10) // 2

    def uses_of(self, usage: Usage) -> int:
        if usage.by_ability:
            return max(usage.uses, self.modifier(usage.by_ability))
        if usage.by_level:
            return max(
                [usage.uses, *[uses for level, uses in usage.by_level if level <= self.level]]
            )
        return usage.uses

    def skill(self, name: str) -> int:
        """The whole bonus. One that is not listed is half level + ability modifier."""
        return self.skills.get(name, self.level // 2 + self.modifier(SKILLS[name]))
