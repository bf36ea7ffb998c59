"""Asking people what the referee cannot know: what a map would have told it, and switches."""

from collections.abc import Callable
from typing import TypeVar

from bloodied.referee.decisions import Pick, Resolution, Topic
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.scope import Act

T = TypeVar("T")


def settled(fight: Fight, asker: Combatant, query: Callable[[], T]) -> Resolution[T]:
    """A query's result once every fact that it consults is known. It must change nothing."""
    while True:
        fight.doubts.clear()
        result = query()
        if not fight.doubts:
            return result
        question, switch = next(iter(fight.doubts.items()))
        who, words = switch or (asker, "")
        pick = Pick(who, "switch" if switch else "fact", question, ["no", "yes"])
        pick.switch = words
        fight.facts[question] = (yield pick) == ["yes"]


def ask_circumstances(fight: Fight, act: Act, target: Combatant) -> Resolution[None]:
    told, pair = fight.positions, (act.user.name, target.name)
    if pair not in told.circumstances:
        question = f"What applies to {act.user.name}'s attack on {target.name}?"
        words = list(told.to_state())
        said = yield Pick(act.user, "applies", question, words, 0, len(words), act.root)
        told.circumstances[pair] = tuple(said)


def ask_who_is_provoked(
    fight: Fight, act: Act, who: Combatant, enemies: list[Combatant]
) -> Resolution[None]:
    question = f"Which enemies is {who.name} next to as it does this?"
    beside = yield from which_of(act, who, "provokes", question, enemies)
    for enemy in enemies:
        fight.positions.tell_adjacent(who, enemy, enemy in beside)


def which_of(
    act: Act, asked: Combatant, topic: Topic, question: str, creatures: list[Combatant]
) -> Resolution[list[Combatant]]:
    """Any number of some creatures. With none to choose among, nothing is asked."""
    if not creatures:
        return []
    named = {who.name: who for who in creatures}
    chosen = yield Pick(asked, topic, question, list(named), 0, len(named), act.root)
    return [named[name] for name in chosen]
