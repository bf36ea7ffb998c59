"""Who has attacked, hit, missed or damaged whom, for the cards that ask."""

from bloodied.model.criteria import Did
from bloodied.model.words import standard_words
from bloodied.referee.combatant import Combatant
from bloodied.referee.fight import Fight
from bloodied.referee.scope import Act, Scope


def record(fight: Fight, act: Act | None, other: Combatant, deed: str) -> None:
    """With no act, nobody did it: ongoing damage, or a fall."""
    if fight.history is not None:
        doer = act.user.name if act else ""
        for power in (
            (standard_words(act.power.name), act.outline.origin, *act.manner) if act else ("",)
        ):
            fight.history[deed, doer, other.name, power] = (fight.turn, fight.round)


def did(fight: Fight, test: Did, scope: Scope) -> bool:
    wanted = [test.deed, "", "", standard_words(test.power)]
    for place, role in ((1, test.who), (2, test.other)):
        if role is not None:
            who = scope.creature(role)
            if who is None:
                return False
            wanted[place] = who.name
    user = scope.user.payer
    last_turn = user.turn_before if user is fight.active else user.latest_turn
    first_turn = {"turn": fight.turn, "last turn": last_turn}.get(test.since, 0)
    first_round = fight.round if test.since == "round" else 0
    return any(
        turn >= first_turn
        and round_ >= first_round
        and all(word in ("", fact) for word, fact in zip(wanted, entry, strict=True))
        for entry, (turn, round_) in (fight.history or {}).items()
    )
