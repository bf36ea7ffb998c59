"""Reinforcements: creatures that are off the field until a later round begins."""

from bloodied.referee import absence, listeners, opening, reviewing, triggers
from bloodied.referee.combatant import Combatant
from bloodied.referee.decisions import Resolution
from bloodied.referee.fight import Fight
from bloodied.referee.scope import Happening


def hold_back(fight: Fight) -> None:
    """A companion waits with its owner."""
    for who in fight.order:
        if who.present and (who.owner or who).arrives > 1:
            who.present, who.out = False, "yet to arrive"
            fight.awaited.append(who)


def bring_in(fight: Fight) -> Resolution[None]:
    for who in fight.awaited.copy():
        if (who.owner or who).arrives <= fight.round:
            yield from arrive(fight, who)


def arrive(fight: Fight, who: Combatant) -> Resolution[None]:
    """It takes the free space nearest its own. On a full map it waits for another round."""
    where = ""
    if fight.layout is not None:
        space = absence.nearest_room(fight, who, own_will_do=True)
        if space is None:
            return
        who.space, where = space, f" at {fight.layout.board.name(space.square)}"
    fight.awaited.remove(who)
    who.present, who.out, fight.stirred = True, "", True
    fight.note(who, "arrived", where)
    entrant = next(x for x in fight.encounter.entrants if x.creature.name == who.name)
    opening.take_conditions(fight, who, entrant)
    listeners.index(fight)
    reviewing.review(fight)
    if who.present:
        yield from triggers.around(fight, Happening("starts fight", who))
