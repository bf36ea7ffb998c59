"""A creature's everyday actions, known by what they do and never by their names."""

from typing import Final

from bloodied.model import effects as e
from bloodied.model.amounts import SPEED
from bloodied.model.power import Power
from bloodied.model.ruleset import Ruleset
from bloodied.referee.answers import Use
from bloodied.referee.queries import targeting
from bloodied.referee.rules.rounds.actions import Turn
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.repertoire import Repertoire

_WALK: Final = e.Move("user", "walk", SPEED)
_FLY: Final = e.Move("user", "fly", _WALK.squares)


class Kit:
    """It holds for as long as the creature has the same things in its hands."""

    def __init__(self, who: Combatant, rules: Ruleset) -> None:
        repertoire = who.repertoire
        general = [way for power in rules.actions for way in power.ways]
        at_will = [way for way in repertoire.ways if way.usage.per == "at-will"]
        self._holding = list(who.holding)
        speeds = who.creature.speeds
        flight = _doing(at_will, _FLY) if speeds.get("fly", 0) > who.creature.speed else None
        self.walk = flight or _doing(at_will, _WALK)
        self.gait = "fly" if flight else "walk"
        self.stand = _doing(at_will, e.Deed("stand"))
        self.door = _doing(at_will, e.Deed("door"))
        self.escapes = [w for w in at_will if any(isinstance(x, e.Escape) for x in w.effects)]

        # Each basic attack with its reach, the favourite first. Bare hands come last.
        melee = [(way, targeting.reach_of(who, way)) for way in repertoire.melee_basics]
        ranged = [(way, targeting.reach_of(who, way)) for way in repertoire.ranged_basics]
        armed = any(way not in general or targeting.weapons_for(who, way) for way, _ in melee)
        attacks = melee + ranged if armed else ranged + melee
        self.attacks = [(way, reach) for way, reach in attacks if reach]

    def suits(self, who: Combatant) -> bool:
        return self._holding == who.holding


_KITS: Final[dict[Repertoire, list[Kit]]] = {}
_REMEMBERED: Final = 1000


def kit_of(who: Combatant, rules: Ruleset) -> Kit:
    """Every fight of an encounter shares it, whichever bot asks."""
    kits = _KITS.get(who.repertoire)
    if kits is None:
        if len(_KITS) >= _REMEMBERED:
            _KITS.clear()
        kits = _KITS[who.repertoire] = []
    for kit in kits:
        if kit.suits(who):
            return kit
    kits.append(Kit(who, rules))
    return kits[-1]


def _doing(ways: list[Power], effect: e.Effect) -> Power | None:
    """The way that does this and nothing else, and needs no trigger."""
    return next((way for way in ways if way.effects == (effect,) and not way.triggers), None)


def legal(turn: Turn, way: Power | None, use: Use | None = None) -> Use | None:
    if way is None:
        return None
    use = use or Use(turn.who.name, way.name, option=way.option)
    return use if turn.allows(use) else None
