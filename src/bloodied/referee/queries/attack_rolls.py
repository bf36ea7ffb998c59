"""The bonus to an attack roll."""

from typing import Final

from bloodied.model import effects as e
from bloodied.model.creature import Item
from bloodied.referee.events import Term
from bloodied.referee.queries import modifiers, visibility
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.scope import Act, Blow
from bloodied.referee.state.stacking import Tally

LONG_RANGE: Final = -2
_COVER: Final[tuple[Term, ...]] = (("", 0), ("cover", -2), ("superior cover", -5))
_CONCEALMENT: Final[tuple[Term, ...]] = (("", 0), ("concealment", -2), ("total concealment", -5))


def formula(user: Combatant, node: e.Attack, weapon: Item | None, on_sheet: bool = False) -> Tally:
    """A total that is read off a sheet has the ability and the weapon in it already."""
    tally = Tally()
    if node.ability and not on_sheet:
        tally.add("half level", user.creature.level // 2)
        ability = node.ability
        if node.or_abilities:
            ability = max((ability, *node.or_abilities), key=user.creature.modifier)
        tally.add(ability.title(), user.creature.modifier(ability))
        if weapon:
            tally.add(weapon.name, weapon.proficiency)
            tally.add("enhancement", weapon.enhancement)
    if node.adds_level:
        tally.add("level", (user.owner or user).creature.level)
    tally.add("", node.bonus)
    return tally


def attack_bonus(
    fight: Fight, act: Act, node: e.Attack, target: Combatant, blow: Blow, on_sheet: bool = False
) -> Tally:
    user, positions = act.user, fight.positions
    origin = act.plan.origin
    tally = formula(user, node, act.weapon, on_sheet)
    if act.scoped:
        tally.include([x for x in act.scoped if x.aspect or "attack" in x.state.applies_to])
    if user.bearings or target.bearings or fight.radiating:
        tally.include(modifiers.applying(fight, user, "attack", target, blow))
        tally.include(modifiers.applying(fight, target, "incoming", user, blow))
    modifiers.include_combat_advantage(fight, tally, user, target, blow)
    cover = visibility.cover(fight, user, act.origin, target, origin == "ranged")
    label, penalty = _COVER[_degree(tally, "cover", cover)]
    tally.add(label, penalty)
    if origin in ("melee", "ranged"):
        concealment = visibility.concealment(fight, user, target)
        label, penalty = _CONCEALMENT[_degree(tally, "concealment", concealment)]
        tally.add(label, penalty)
    if origin == "ranged" and positions.beyond(user, act.origin, target, act.ranges()[0]):
        tally.add("long range", LONG_RANGE)
    return tally


def _degree(tally: Tally, screen: str, degree: int) -> int:
    """Of cover or concealment, as it counts against this roll."""
    degree = tally.final(screen, degree)
    return tally.final(f"partial {screen}", 1) if degree == 1 and tally.rules else degree
