"""What an amount comes to: its constant, and the dice that are to be rolled."""

from collections.abc import Callable
from typing import Final

from bloodied.model.amounts import Amount, Best, Count, Scaled, Stat, Term
from bloodied.model.experience import tier_of
from bloodied.model.words import ABILITIES, SKILLS
from bloodied.referee.queries import criteria
from bloodied.referee.state.combatant import Combatant, Lasting
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.scope import Act, Scope

UNARMED: Final = Amount(dice=((1, 4),))

_STATISTICS: Final[dict[str, Callable[[Combatant], int]]] = {
    "level": lambda who: who.creature.level,
    "tier": lambda who: tier_of(who.creature.level),
    "speed": lambda who: who.creature.speed,
    "surge value": lambda who: who.surge_value,
    "hit points": lambda who: who.hp,
    "bloodied value": lambda who: who.bloodied_at,
    "damage dealt": lambda who: who.dealt,
    "enhancement bonus": lambda who: max([item.enhancement for item in who.holding], default=0),
    "healing surge": lambda who: who.surges,
    "action point": lambda who: who.action_points,
}
_FIXED: Final = frozenset((*ABILITIES, *SKILLS, "level", "tier", "surge value", "bloodied value"))


def statistic(who: Combatant, name: str) -> int:
    """Any name that is no statistic is a counter's."""
    creature = who.creature
    if name in ABILITIES:
        return creature.modifier(name)
    if name in _STATISTICS:
        return _STATISTICS[name](who)
    if name in SKILLS:
        return creature.skill(name) - creature.level // 2 - creature.modifier(SKILLS[name])
    return who.counters.get(name, 0)


def constant(
    fight: Fight | None, amount: Amount, scope: Scope, bearer: Combatant, pace: int = -1
) -> int:
    """An amount without its dice. `bearer` heals or moves, and `pace` is its speed for that.

    With no fight it is an estimate, in which one creature is counted for each count.
    """
    if amount.by_level:
        amount = amount.at_level(scope.user.creature.level)
    total = amount.flat
    for term in amount.terms:
        total += _term(fight, term, scope, bearer, pace)
    return total


def _term(fight: Fight | None, term: Term, scope: Scope, bearer: Combatant, pace: int) -> int:
    if isinstance(term, Stat):
        name = term.name
        if name == "speed" and pace >= 0:
            return pace
        if name == "round":
            return fight.round if fight else 1
        if name == "natural roll":
            return scope.blow.natural if scope.blow else 0
        who = bearer if term.of == "bearer" else scope.creature(term.of)
        return statistic(who, name) if who else 0
    if isinstance(term, Scaled):
        times = constant(fight, term.times, scope, bearer, pace)
        total = constant(fight, term.amount, scope, bearer, pace) * times // term.over
        return max(min(total, term.most), -term.most) if term.most else total
    if isinstance(term, Best):
        return max([constant(fight, each, scope, bearer, pace) for each in term.amounts])
    assert isinstance(term, Count)
    return len(criteria.matching(fight, term.creatures, scope)) if fight else 1


def estimate(amount: Amount, who: Combatant) -> int:
    return constant(None, amount, Scope(who), who)


def standing(amount: Amount, lasting: Lasting, bearer: Combatant) -> int:
    """What a lasting effect's amount comes to, unless it `is_live`."""
    if not (amount.terms or amount.by_level):
        return amount.flat
    return constant(None, amount, Scope(lasting.source, lasting.target, None, lasting), bearer)


def is_live(amount: Amount) -> bool:
    """Whether it may change while an effect lasts, and so is worked out each time."""
    terms = amount.terms
    return bool(terms) and not all(isinstance(x, Stat) and x.name in _FIXED for x in terms)


def dice_of(fight: Fight, act: Act, amount: Amount) -> list[int]:
    """The sides of each die in an amount, the weapon's first."""
    if amount.by_level:
        amount = amount.at_level(act.user.creature.level)
    dice = amount.dice
    if amount.weapon_dice:
        weapon = act.weapon.damage if act.weapon and act.weapon.damage else UNARMED
        dice = weapon.dice * amount.weapon_dice + dice
    found = [sides for count, sides in dice for _ in range(count)]
    for term in amount.terms:
        if isinstance(term, Scaled) and (each := dice_of(fight, act, term.amount)):
            found += each * constant(fight, term.times, act, act.user)
    return found
