"""How a fight that is over has ended."""

from bloodied.model.creature import Creature
from bloodied.model.experience import foes_of, traps_against
from bloodied.referee.events import Noted, RoundBegan
from bloodied.referee.state.fight import Fight

FALLS = ("dying", "dead", "knocked out", "fled", "surrendered", "removed")
UNFOUGHT = ("removed", "yet to arrive")


def outcome(fight: Fight) -> str:
    if fight.winner:
        return f"Winner: {fight.winner}, in round {decisive_round(fight)}."
    if fight.sides_fighting():
        return f"The fight ends in round {fight.round} with no winner."
    return f"Nobody is left fighting in round {fight.round}: a draw."


def decisive_round(fight: Fight) -> int:
    """The winners may have played on since, to tend their wounded."""
    winner = fight.winner
    since, losers = 0, [who.name for who in fight.order if winner and who.side != winner]
    for event in reversed(fight.events):
        since += isinstance(event, RoundBegan)
        if isinstance(event, Noted) and event.fact in FALLS and event.who in losers:
            return fight.round - since
    return fight.round


def beaten(fight: Fight, side: str) -> list[Creature]:
    """Every foe that is dead, knocked out, fled or surrendered, and every trap overcome."""
    foes = (fight[foe.creature.name] for foe in foes_of(fight.encounter.entrants, side))
    fallen = [who.creature for who in foes if not who.fighting and who.out not in UNFOUGHT]
    traps = traps_against(fight.encounter.things, side)
    return fallen + [x.sheet for x in traps if fight.winner == side or not fight[x.name].in_force]
