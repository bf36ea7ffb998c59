"""What one use of a power is worth now, in the usefulness that it takes from or gives to a side.

Dropping a creature takes all the rounds that it had left, so damage counts as its share of the
creature's hit points. That is what makes the bot focus its fire.
"""

from typing import Final

from bloodied.grid.spaces import distance
from bloodied.referee.preview import estimates
from bloodied.referee.state.combatant import Combatant
from bloodied.tactics.appraisal import Payload
from bloodied.tactics.arsenal import Tactic
from bloodied.tactics.knowledge import Figure, View
from bloodied.tactics.worth import HORIZON

_FRIENDLY_FIRE: Final = 1.5
_DEFIANCE: Final = 0.1  # what a marker may do about being ignored
_HURT: Final = 0.55  # healing waits until a creature is down to this share


def chance(tactic: Tactic, level: int, bonus: int) -> float:
    return estimates.chance_to_hit(tactic.accuracy + bonus - level) if tactic.rolls else 1.0


def harm(view: View, tactic: Tactic, foe: Figure, flanking: bool = False) -> float:
    laid_open = foe.exposure
    exposed = flanking or laid_open.to_all or (laid_open.to_melee and not tactic.shot)
    defiant = (
        bool(view.markers) and tactic.size == 0 and not any(x is foe.who for x in view.markers)
    )
    bonus = laid_open.swing(tactic.shot, exposed) + (view.defiance if defiant else 0)
    hits = chance(tactic, foe.level, bonus)
    through = foe.shrugs.get(tactic.types[0], 1.0) if tactic.types and foe.shrugs else 1.0
    fresh = 0.3 if foe.who.being & tactic.leaves else 1.0
    damage = tactic.hit.damage + (tactic.hit.opportune if exposed else 0.0)
    value = hits * _blow(damage * through, tactic.hit.standing * fresh, foe.hp)
    if foe.hp > 1.0:
        value += (1 - hits) * _blow(tactic.miss.damage * through, tactic.miss.standing, foe.hp)
    return value * foe.might - (_DEFIANCE * view.me.might if defiant else 0.0)


def exposure(view: View) -> float:
    """What giving an enemy a free attack costs: more, the nearer it is to dropping."""
    share = min(view.me.par / max(view.who.hp, 1), 1.0)
    return HORIZON * 0.5 * share * view.me.might


def _blow(damage: float, standing: float, hp: float) -> float:
    share = min(damage / hp, 1.0)
    return HORIZON * share - (1 - share) * standing


def mishap(tactic: Tactic, friend: Figure) -> float:
    """What catching an ally in an attack costs."""
    who = friend.who
    if tactic.types and tactic.types[0] in who.immune:
        return 0.0
    hits = chance(tactic, friend.level, 0)
    blow = _blow(tactic.hit.damage, tactic.hit.standing, float(max(who.hp, 1)))
    return hits * blow * friend.might * _FRIENDLY_FIRE


def succour(payload: Payload, friend: Figure) -> float:
    """What a payload is worth to an ally, leaving out any attack that it grants."""
    who = friend.who
    most = who.creature.hp
    healing = payload.healing + (payload.surges * who.surge_value if who.surges else 0.0)
    if who.hp <= 0:
        return HORIZON * 0.6 * friend.might if healing or payload.surges else 0.0
    value = payload.standing - HORIZON * min(payload.damage / who.hp, 1.0)
    if healing and who.hp <= most * _HURT:
        value += HORIZON * 0.55 * (1 - who.hp / most) * healing / (who.hp + healing)
    if payload.padding > who.temp_hp:
        value += HORIZON * 0.3 * (payload.padding - who.temp_hp) / (who.hp + payload.padding)
    if payload.saves and any(effect.savable for effect in who.effects):
        value += 0.3 * payload.saves
    return value * friend.might


def for_itself(view: View, tactic: Tactic) -> float:
    """What a power does for its user, less what using it up costs."""
    own, me = tactic.own, view.me
    value = -tactic.cost * me.par
    if own.standing or own.healing or own.surges or own.padding or own.damage or own.saves:
        value += succour(own, me)
        if own.standing > 0 and not _is_wanted(view, tactic):
            value -= own.standing * me.might
    return value


def _is_wanted(view: View, tactic: Tactic) -> bool:
    """A second helping of one effect adds nothing, and a short one is wasted far from the enemy."""
    name, held = tactic.name, tactic.way.keywords
    for effect in view.fight.effects:
        if effect.source is view.who and (effect.name == name or effect.part_of in held):
            return False
    near = view.who.creature.speed * 2
    return any(foe.away <= near for foe in view.foes)


def best_strike(view: View, ally: Combatant, basics: list[Tactic]) -> float:
    """What a basic attack from where an ally stands would be worth."""
    best = 0.0
    if not ally.can_act:
        return best
    for foe in view.foes:
        away = distance(ally.space, foe.who.space)
        for tactic in basics:
            if away <= tactic.reach and (away > 1 or not tactic.shot):
                flanking = away == 1 and view.fight.positions.flanks(ally, foe.who)
                best = max(best, harm(view, tactic, foe, flanking))
                break
    return best
