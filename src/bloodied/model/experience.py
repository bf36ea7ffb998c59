"""Experience points: what a monster is worth, what a party can take on, and when a hero levels."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bloodied.model.creature import Creature
from bloodied.model.encounter import Entrant, Thing
from bloodied.model.words import Rank

# fmt: off
# A standard monster's worth, from level 1.
_WORTH = (
    100, 125, 150, 175, 200, 250, 300, 350, 400, 500,
    600, 700, 800, 1_000, 1_200, 1_400, 1_600, 2_000, 2_400, 2_800,
    3_200, 4_150, 5_100, 6_050, 7_000, 9_000, 11_000, 13_000, 15_000, 19_000,
    23_000, 27_000, 31_000, 39_000, 47_000, 55_000, 63_000, 79_000, 95_000, 111_000,
)
# A hero's total on reaching each level, from level 1.
_THRESHOLDS = (
    0, 1_000, 2_250, 3_750, 5_500, 7_500, 10_000, 13_000, 16_500, 20_500,
    26_000, 32_000, 39_000, 47_000, 57_000, 69_000, 83_000, 99_000, 119_000, 143_000,
    175_000, 210_000, 255_000, 310_000, 375_000, 450_000, 550_000, 675_000, 825_000, 1_000_000,
)
# fmt: on
_QUARTERS: dict[Rank, int] = {"minion": 1, "standard": 4, "elite": 8, "solo": 20}
# The most levels above the party's at which a fight has each name.
_DIFFICULTIES = ((-3, "trivial"), (-1, "easy"), (1, "standard"), (4, "hard"))

HIGHEST_LEVEL = len(_WORTH)
MAX_XP = 100_000_000


def tier_of(level: int) -> int:
    """1 is heroic, 2 paragon and 3 epic."""
    return min(max(level + 9, 10) // 10, 3)


def xp_at(level: int, rank: Rank = "standard") -> int:
    """A monster's worth. Beyond either end of the table, it is that end's."""
    return (_WORTH[min(max(level, 1), HIGHEST_LEVEL) - 1] * _QUARTERS[rank] + 2) // 4


def xp_of(creature: Creature) -> int:
    """A hero who fights against the party is worth a monster of its level and rank."""
    has_worth = creature.has_level and creature.kind != "vehicle"
    return xp_at(creature.level, creature.rank) if has_worth else 0


def without_levels(creatures: Iterable[Creature]) -> tuple[str, ...]:
    """The names of those whose XP, or whose share of a budget, cannot be told."""
    return tuple(x.name for x in creatures if not x.has_level and x.kind != "vehicle")


def xp_to_reach(level: int) -> int | None:
    """None beyond the last level."""
    return _THRESHOLDS[max(level, 1) - 1] if level <= len(_THRESHOLDS) else None


def level_with(xp: int) -> int:
    return bisect_right(_THRESHOLDS, xp)


def foes_of(entrants: Iterable[Entrant], side: str) -> list[Entrant]:
    """Those worth XP to a side. A companion or a summons is part of its owner's worth."""
    return [entrant for entrant in entrants if entrant.side != side and not entrant.owner]


def traps_against(things: Iterable[Thing], side: str) -> list[Thing]:
    """Those worth XP to a side. Terrain serves both sides, and is worth none."""
    traps = [x for x in things if x.kind == x.sheet.kind == "trap" and x.side != side]
    return [trap for trap in traps if trap.sheet.has_level and trap.sheet.level]


@dataclass(frozen=True, slots=True)
class Budget:
    xp: int  # of all the foes
    budget: int  # for a standard fight: one monster of each hero's level
    party_level: int
    level: int  # the encounter's: the one whose budget for so many heroes is nearest to `xp`
    difficulty: str  # trivial, easy, standard, hard or deadly
    without_level: tuple[str, ...]  # if it names any creature, the figures above mean nothing


def budget_for(heroes: Sequence[Creature], foes: Sequence[Creature]) -> Budget:
    """With no hero, the party is the usual five, of level 1."""
    levels = [hero.level for hero in heroes] or [1] * 5
    xp, budget = sum(map(xp_of, foes)), sum(map(xp_at, levels))
    party_level, level = _level_worth(budget / len(levels)), _level_worth(xp / len(levels))
    # The table has no level below 1, where each further level down is 25 XP a hero less.
    above = level - party_level - max(round((_WORTH[0] - xp / len(levels)) / 25), 0)
    difficulty = next((name for most, name in _DIFFICULTIES if above <= most), "deadly")
    return Budget(xp, budget, party_level, level, difficulty, without_levels([*heroes, *foes]))


def budget_of(entrants: Sequence[Entrant], things: Iterable[Thing] = ()) -> Budget:
    """An encounter's, for the heroes on its first hero's side. With none, all are foes."""
    heroes = [x for x in entrants if x.creature.kind == "hero" and not x.owner]
    side = heroes[0].side if heroes else ""
    party = [hero.creature for hero in heroes if hero.side == side]
    foes = [foe.creature for foe in foes_of(entrants, side)]
    return budget_for(party, foes + [trap.sheet for trap in traps_against(things, side)])


def _level_worth(xp: float) -> int:
    return min(range(1, HIGHEST_LEVEL + 1), key=lambda level: abs(xp_at(level) - xp))
