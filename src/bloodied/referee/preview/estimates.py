"""The rules of attacking as quick estimates, from a creature's own sheet and what it can see.

A bot weighs many uses for each that it makes, and knows no enemy's defense, so it asks here and
not in `prospects`. Each number comes from the rule that the referee applies.
"""

from typing import Final

from bloodied.grid.board import Squares
from bloodied.grid.layout import Layout
from bloodied.grid.spaces import Space, distance
from bloodied.model import effects as e
from bloodied.model.amounts import Amount
from bloodied.model.criteria import AttackIs, Includes, Not
from bloodied.model.node import walk
from bloodied.model.power import Power
from bloodied.model.ruleset import Ruleset
from bloodied.model.states import Modifier
from bloodied.referee.queries import amounts, attack_rolls, knowledge, targeting
from bloodied.referee.queries.modifiers import COMBAT_ADVANTAGE
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.plan import plan_of

_BARE_HANDS: Final = 2.5
_A_FACE: Final = 0.05


class Exposure:
    """What a creature's conditions plainly do to attacks on it, and to its own."""

    def __init__(self, rules: list[Modifier]) -> None:
        self.to_all = False  # it grants combat advantage
        self.to_melee = False
        self.against_shots = 0  # a bonus to its defenses
        self.for_defiance = 0  # to its attacks that leave out whoever marked it
        for rule in rules:
            tests = list(walk(rule.when))
            if "incoming combat advantage" in rule.applies_to:
                self.to_all |= rule.when is None
                self.to_melee |= AttackIs(("melee",)) in tests
            elif "ac" in rule.applies_to and AttackIs(("ranged",)) in tests:
                self.against_shots += rule.amount.flat
            elif "attack" in rule.applies_to and rule.when == Not(Includes("user")):
                self.for_defiance += rule.amount.flat

    def swing(self, is_shot: bool, advantage: bool) -> int:
        """What is added to an attack on it."""
        return (COMBAT_ADVANTAGE if advantage else 0) - (self.against_shots if is_shot else 0)


UNEXPOSED: Final = Exposure([])
_EXPOSURES: Final[dict[int, tuple[Ruleset, Exposure]]] = {}
_REMEMBERED: Final = 1000


def exposure(fight: Fight, who: Combatant) -> Exposure:
    if not who.being:
        return UNEXPOSED
    known = _EXPOSURES.get(who.being)
    if known is None or known[0] is not fight.rules:
        if len(_EXPOSURES) >= _REMEMBERED:
            _EXPOSURES.clear()
        rules = [rule for name in who.conditions for rule in fight.rules.conditions[name].rules]
        known = fight.rules, Exposure([rule for rule in rules if isinstance(rule, Modifier)])
        _EXPOSURES[who.being] = known
    return known[1]


def accuracy(who: Combatant, power: Power, attack: e.Attack) -> int:
    """Its bonus with no modifier, less the usual defense at level 0."""
    weapons = targeting.weapons_for(who, power) if plan_of(power).armed else []
    bonus = attack_rolls.formula(who, attack, weapons[0] if weapons else None).total
    return bonus - knowledge.usual_defense(0, attack.defense)


def faces_that_hit(lead: int) -> int:
    """Of a d20's, for a bonus that is so far above the defense. It may be more than 20."""
    return 21 + lead


def chance_to_hit(lead: int) -> float:
    """A 1 always misses, and a 20 always hits."""
    return min(max(faces_that_hit(lead) * _A_FACE, _A_FACE), 0.95)


def mean(who: Combatant, power: Power, amount: Amount) -> float:
    """What an amount in one of its powers comes to, on average."""
    amount = amount.at_level(who.creature.level)
    total = float(amounts.estimate(amount, who))
    total += sum([count * (sides + 1) / 2 for count, sides in amount.dice])
    if amount.weapon_dice:
        weapons = targeting.weapons_for(who, power)
        damage = weapons[0].damage if weapons else None
        total += amount.weapon_dice * (mean(who, power, damage) if damage else _BARE_HANDS)
    return total


def provokes(enemy: Combatant, space: Space) -> bool:
    """Whether a creature in that space provokes it, by walking away or by shooting."""
    return enemy.threatens and distance(enemy.space, space) <= 1


def threatened_by(layout: Layout, enemy: Combatant, width: int) -> Squares:
    """The places where a creature so wide `provokes` it."""
    return layout.near(enemy.space, 1, width) if enemy.threatens else 0
