"""Changing a creature's initiative after it has been rolled."""

from bloodied.model import effects as e
from bloodied.referee import listeners, modifiers
from bloodied.referee.fight import Fight
from bloodied.referee.registry import runs
from bloodied.referee.scope import Act


@runs(e.RaiseInitiative)
def _raise_initiative(fight: Fight, act: Act, node: e.RaiseInitiative) -> None:
    who = act.creature(node.who)
    if who is None or fight.round:
        return
    who.initiative += modifiers.constant(node.amount, act.user, who)
    fight.order.sort(key=lambda other: other.initiative, reverse=True)
    listeners.index(fight)
    fight.note(who, "counted", f"initiative {who.initiative}")
