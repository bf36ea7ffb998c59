"""Running a group of like minions in one go."""

from collections.abc import Collection
from dataclasses import dataclass

from bloodied.referee.answers import Answer, EndTurn, Go, SetInitiative, Use
from bloodied.referee.decisions import Decision
from bloodied.referee.queries import budget
from bloodied.referee.queries.routes import ANYWHERE, Route
from bloodied.referee.rules.rounds import turns
from bloodied.referee.rules.rounds.actions import Turn
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight
from bloodied.tactics.approach import advance
from bloodied.tactics.kit import kit_of, legal


def group_of(fight: Fight, left_out: Collection[str]) -> list[Combatant]:
    """The minion whose turn it is, and those like it that have yet to act this round."""
    first = fight.active
    if first.creature.rank != "minion" or first.name in left_out or first.commander is not first:
        return []
    later = fight.order[fight.order.index(first) + 1 :]
    ready = (x for x in later if turns.can_play(x) and x.commander is x and x.name not in left_out)
    others = [who for who in ready if _kind(who) == _kind(first)]
    return [first, *others] if others else []


def _kind(who: Combatant) -> tuple[object, ...]:
    creature = who.creature
    powers = [power.name for power in creature.powers]
    return who.side, creature.rank, creature.level, creature.defenses, powers


def gathering(fight: Fight, group: list[Combatant]) -> list[SetInitiative]:
    """Like monsters act on one initiative, so those that are further down take the first one's."""
    first = group[0]
    later = [x for x in fight.order[fight.order.index(first) :] if turns.can_play(x)]
    between = next((n for n, who in enumerate(later) if who not in group), len(later))
    strays = [x for x in later[between:] if x in group and x.initiative != first.initiative]
    return [SetInitiative(who.name, first.initiative) for who in strays]


@dataclass(frozen=True, slots=True)
class Sortie:
    """A group's turns of one round, which bots play without a pause."""

    names: frozenset[str]
    round: int
    target: str | None

    def has_the_turn(self, fight: Fight) -> bool:
        return fight.round == self.round and fight.active.name in self.names

    def answer(self, fight: Fight, decision: Decision) -> Answer | None:
        """Walk up to the target and attack it. None leaves the rest to the usual bot."""
        who = decision.who
        if not (self.target and who is fight.active and self.has_the_turn(fight)):
            return None
        target, kit = fight[self.target], kit_of(who, fight.rules)
        if not target.present:
            return None
        if not budget.can_pay(fight, who, "standard"):
            return EndTurn(who.name) if isinstance(decision, Turn) else None
        if isinstance(decision, Route) and (decision.mode, decision.goal) == (kit.gait, ANYWHERE):
            reach = max((reach for _, reach in kit.attacks[:1]), default=1)
            return Go(tuple(advance(fight, decision, reach, [target])))
        if not isinstance(decision, Turn):
            return None
        ways = [x for x in who.repertoire.ways if x.is_attack and x.action == "standard"]
        own = [x for x in ways if any(x in power.ways for power in who.creature.powers)]
        attacks = (
            legal(decision, way, Use(who.name, way.name, (target.name,), option=way.option))
            for way in own or [way for way, _ in kit.attacks]
        )
        may_walk = who.slots["move"] and fight.layout and "prone" not in who.conditions
        return next(filter(None, attacks), None) or legal(decision, kit.walk if may_walk else None)
