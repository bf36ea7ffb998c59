"""Recording who has attacked, hit, missed or damaged whom, for the cards that ask."""

from bloodied.model.words import standard_words
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.scope import Act


def record(fight: Fight, act: Act | None, other: Combatant, deed: str) -> None:
    """With no act, nobody did it: ongoing damage, or a fall."""
    if fight.history is not None:
        doer = act.user.name if act else ""
        for power in (
            (standard_words(act.power.name), act.plan.origin, *act.manner) if act else ("",)
        ):
            fight.history[deed, doer, other.name, power] = (fight.turn, fight.round)
