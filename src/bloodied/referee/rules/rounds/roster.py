"""Changing who is in a fight under way, and in what order."""

from typing import Final

from bloodied.grid.board import Square
from bloodied.model.encounter import Entrant
from bloodied.model.errors import Refused
from bloodied.referee.decisions import Resolution
from bloodied.referee.rules import indexing
from bloodied.referee.rules.combat import hit_points
from bloodied.referee.rules.effects import auras
from bloodied.referee.rules.rounds import setup
from bloodied.referee.rules.scenery import objects
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.repertoire import Repertoire

MAX_COMBATANTS: Final = 200


def check_room(fight: Fight, who: Combatant, at: Square | None) -> None:
    if not fight.positions.fits(at, who.full_width):
        if at is None:
            raise Refused("movement", f"{who.name} needs a square.")
        raise Refused("movement", f"There is no room for {who.name}{fight.positions.at(at)}.")


def join(fight: Fight, entrant: Entrant) -> Resolution[None]:
    """It acts when its initiative next comes round."""
    who = Combatant(entrant, Repertoire(entrant.creature, fight.rules))
    if who.name in fight:
        raise Refused("names", f"This fight already has a creature called {who.name}.")
    if len(fight.order) >= MAX_COMBATANTS:
        raise Refused("names", f"A fight has at most {MAX_COMBATANTS} combatants.")
    check_room(fight, who, entrant.at)
    fight.add(entrant, who)
    fight.history = fight.history or {}  # its cards may ask what has been done
    yield from setup.set_down(fight, who, entrant)
    setup.take_conditions(fight, who, entrant)
    fight.note_at(who, "joined", entrant.at)
    reorder(fight, who, (yield from setup.initiative(fight, who, entrant)))
    auras.review(fight)


def reorder(fight: Fight, who: Combatant, initiative: int) -> None:
    """It goes after all whose initiative is as high."""
    fight.order.remove(who)
    who.initiative = initiative
    fight.order.insert(sum([other.initiative >= initiative for other in fight.order]), who)
    indexing.index(fight)


def remove(fight: Fight, who: Combatant) -> None:
    if who.out == "removed":
        raise Refused("out of the fight", f"{who.name} is out of the fight already.")
    who.out = "removed"
    fight.note(who, "removed")
    if who in fight.awaited:
        fight.awaited.remove(who)
    if who.thing is not None:
        objects.remove(fight, who)
    hit_points.remove(fight, who)
