"""Between fights: what a hero carries on, and what rests and milestones give back."""

from dataclasses import dataclass, replace
from typing import Final

from bloodied.model.amounts import asks
from bloodied.model.creature import Creature, Item
from bloodied.model.encounter import Entrant
from bloodied.model.power import Usage
from bloodied.model.ruleset import Ruleset
from bloodied.model.words import MILESTONE, folded
from bloodied.referee.rules.effects.diseases import diseases_of
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight

ENCOUNTERS_IN_A_MILESTONE: Final = 2


@dataclass(frozen=True)
class Reserves:
    """All that outlasts a fight. At 0 hit points or less, a hero who is not dead is dying."""

    hp: int
    temp_hp: int
    surges: int
    action_points: int
    failed_death_saves: int
    dead: bool
    spent: dict[str, int]  # uses, by the power's printed name
    counters: dict[str, int]
    holding: tuple[Item, ...]
    carrying: tuple[Item, ...]
    diseases: tuple[str, ...] = ()  # and curses. No rest ends one: the GM does


def limited_powers(creature: Creature, rules: Ruleset) -> dict[str, Usage]:
    """The powers that stay spent until a rest, the ruleset's among them.

    An action point's own card is not one: its limit is counted afresh in each encounter.
    """
    own = {folded(power.name) for power in creature.powers if power.action}
    general = [power for power in rules.actions if folded(power.name) not in own]
    return {
        way.name: replace(way.usage, uses=creature.uses_of(way.usage))
        for power in [*creature.powers, *general]
        for way in power.ways
        if _waits_for_a_rest(way.usage) and not (way.action_point and way.usage.per != "day")
    }


def _waits_for_a_rest(usage: Usage) -> bool:
    recharges = bool(usage.recharge_on or usage.recharge_when)
    return usage.per in ("encounter", "day") or recharges or bool(usage.shared)


def rested(creature: Creature) -> Reserves:
    """As a day begins."""
    points = 1 if creature.kind == "hero" else creature.action_points
    counters, holding, carrying = dict(creature.counters), creature.holding, creature.carrying
    return Reserves(
        creature.hp, 0, creature.surges, points, 0, False, {}, counters, holding, carrying
    )


def brought_in(entrant: Entrant) -> Reserves:
    """What it has as its fight begins."""
    creature, points = entrant.creature, entrant.current_action_points
    return Reserves(
        creature.hp if entrant.current_hp is None else entrant.current_hp,
        entrant.temp_hp,
        creature.surges if entrant.current_surges is None else entrant.current_surges,
        creature.action_points if points is None else points,
        entrant.failed_death_saves,
        False,
        dict(entrant.spent),
        {**creature.counters, **entrant.current_counters},
        creature.holding,
        creature.carrying,
    )


def entering(creature: Creature, reserves: Reserves) -> Entrant:
    """With no side and no square yet: `muster.with_party` gives it those."""
    remarks = creature.remarks + tuple([f"Disease: {name}" for name in reserves.diseases])
    return Entrant(
        replace(creature, holding=reserves.holding, carrying=reserves.carrying, remarks=remarks),
        "",
        current_hp=reserves.hp,
        temp_hp=reserves.temp_hp,
        current_surges=reserves.surges,
        current_action_points=reserves.action_points,
        current_counters=dict(reserves.counters),
        spent=dict(reserves.spent),
        failed_death_saves=reserves.failed_death_saves,
    )


def taken_out(fight: Fight, names: list[str]) -> dict[str, Reserves]:
    """What each has left. Unless another side holds the field, they pick up what they let fall."""
    floor = [item for pile in fight.floor.values() for item in pile]
    left: dict[str, Reserves] = {}
    for name in names:
        who = fight[name]
        holding, carrying = _gathered(who, floor if fight.winner in (who.side, None) else [])
        limited = limited_powers(who.creature, fight.rules)
        left[name] = Reserves(
            who.hp,
            who.temp_hp,
            who.surges,
            who.action_points,
            who.failed_death_saves,
            who.status == "dead",
            {power: uses for power, uses in who.spent.items() if power in limited},
            {counter: who.counters.get(counter, 0) for counter in who.creature.counters},
            holding,
            carrying,
            diseases_of(who),
        )
    return left


def _gathered(who: Combatant, floor: list[Item]) -> tuple[tuple[Item, ...], tuple[Item, ...]]:
    """In hand, what it began with if it still has that; and all the rest. Takes from `floor`."""
    others = who.holding + who.carrying
    holding: list[Item] = []
    carrying: list[Item] = []
    for began, kept in ((who.creature.holding, holding), (who.creature.carrying, carrying)):
        for item in began:
            source = others if item in others else floor
            if item in source:
                source.remove(item)
                kept.append(item)
    return tuple(holding), tuple(carrying + others)


def surges_wanted(creature: Creature, reserves: Reserves) -> int:
    """As many as heal with less than half a surge wasted, which is what a careful player spends."""
    value = creature.surge_value
    if reserves.dead or not value:
        return 0
    lost = creature.hp - max(reserves.hp, 0)
    return min((lost + (value - 1) // 2) // value, reserves.surges)


def after_short_rest(
    creature: Creature, reserves: Reserves, rules: Ruleset, surges: int
) -> Reserves:
    """`surges` is how many of those left it spends. With none, the dying come round at 1."""
    if reserves.dead:
        return reserves
    limited = limited_powers(creature, rules)
    dailies = [name for name, usage in limited.items() if usage.per == "day"]
    healed = max(reserves.hp, 0) + surges * creature.surge_value
    return replace(
        reserves,
        hp=min(max(healed, 1), creature.hp),
        temp_hp=0,
        surges=reserves.surges - surges,
        failed_death_saves=0,
        spent={name: uses for name, uses in reserves.spent.items() if name in dailies},
        counters={**creature.counters, **_milestones(reserves, 0)},
    )


def after_long_rest(creature: Creature, reserves: Reserves) -> Reserves:
    """Everything is back but what has been used up or lost. A disease goes on."""
    if reserves.dead:
        return reserves
    return replace(
        rested(creature),
        holding=reserves.holding,
        carrying=reserves.carrying,
        diseases=reserves.diseases,
    )


def _milestones(reserves: Reserves, more: int) -> dict[str, int]:
    """They are counted only for a creature whose cards ask."""
    count = reserves.counters.get(MILESTONE, 0) + more
    return {MILESTONE: count} if count else {}


def is_milestone(encounters: int) -> bool:
    """Whether the last of so many encounters since a long rest is one."""
    return encounters > 0 and encounters % ENCOUNTERS_IN_A_MILESTONE == 0


def after_milestone(creature: Creature, reserves: Reserves, rules: Ruleset) -> Reserves:
    if reserves.dead:
        return reserves
    back = [name for name, usage in limited_powers(creature, rules).items() if usage.milestone]
    return replace(
        reserves,
        action_points=reserves.action_points + (creature.kind == "hero"),
        counters={
            **reserves.counters,
            **_milestones(reserves, int(asks(creature.powers, MILESTONE))),
        },
        spent={name: uses for name, uses in reserves.spent.items() if name not in back},
    )
