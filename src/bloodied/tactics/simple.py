"""The `simple` bot: walk to the nearest enemy, make a basic attack, take opportunity attacks."""

from typing import Final

from bloodied.grid.spaces import distance
from bloodied.model.power import Power
from bloodied.model.states import HELD_FAST
from bloodied.referee import Referee
from bloodied.referee.answers import Answer, EndTurn, Go, Pass, Use
from bloodied.referee.queries import budget
from bloodied.referee.queries.legality import Offer
from bloodied.referee.queries.routes import ANYWHERE, Route
from bloodied.referee.rules.rounds.actions import Turn
from bloodied.referee.state import codes
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight
from bloodied.tactics.approach import advance, door_in_the_way, enemies_of
from bloodied.tactics.kit import Kit, kit_of, legal

_GAITS: Final = ("walk", "fly")


class Simple:
    """It also stands up, and escapes a grab or opens a door that keeps it from the enemy."""

    def __init__(self, seed: int = 0) -> None:
        """It makes no choice by chance, so it has no use for the seed."""

    def answer(self, referee: Referee) -> Answer:
        fight, decision = referee.fight, referee.decision
        if isinstance(decision, Turn):
            return self._act(fight, decision) or EndTurn(decision.who.name)
        if isinstance(decision, Route) and decision.mode in _GAITS and decision.goal == ANYWHERE:
            attacks = kit_of(decision.who, fight.rules).attacks
            reach, enemies = attacks[0][1] if attacks else 1, enemies_of(fight, decision.who)
            return Go(tuple(advance(fight, decision, reach, enemies)))
        if isinstance(decision, Offer) and not decision.own:
            ways = decision.who.repertoire.opportunity_attacks
            for chance in decision.chances:
                if any(chance.power is way for way in ways):
                    return next(decision.uses_of(chance), Pass())
        return decision.default()

    def _act(self, fight: Fight, turn: Turn) -> Use | None:
        who = turn.who
        if not budget.can_pay(fight, who, "standard"):
            return None
        kit = kit_of(who, fight.rules)
        if "prone" in who.conditions and (stand := legal(turn, kit.stand)):
            return stand
        enemies = enemies_of(fight, who)
        # Its favourite attack is worth a walk. Any other is better than a second walk.
        walked = not who.unspent & codes.MOVE or bool(who.barred & codes.CRAWLS)
        return (
            _attack(turn, kit.attacks if walked else kit.attacks[:1], enemies)
            or (_approach(fight, turn, kit) if enemies and fight.layout else None)
            or _attack(turn, kit.attacks, enemies)
        )


def _attack(turn: Turn, attacks: list[tuple[Power, int]], enemies: list[Combatant]) -> Use | None:
    """The first of some attacks that reaches an enemy, on the nearest that it reaches."""
    space = turn.who.space
    ranks = sorted([(distance(space, enemy.space), n) for n, enemy in enumerate(enemies)])
    for power, reach in attacks:
        for away, n in ranks:
            if away > reach:
                break
            use = Use(turn.who.name, power.name, (enemies[n].name,), option=power.option)
            if turn.allows(use):
                return use
    return None


def _approach(fight: Fight, turn: Turn, kit: Kit) -> Use | None:
    who, layout = turn.who, fight.map
    if "grabbed" in who.conditions or who.sources_of(HELD_FAST):
        return next(filter(None, [legal(turn, way) for way in kit.escapes]), None)
    if kit.door and (doors := layout.doors_beside(who.space) & layout.closed):
        door = door_in_the_way(fight, who, enemies_of(fight, who))
        if door is not None and doors >> door & 1:
            use = Use(who.name, kit.door.name, at=door, option=kit.door.option)
            if turn.allows(use):
                return use
    return legal(turn, kit.walk)
