"""Setting up objects, traps and zones, finding the hidden ones, and removing them."""

from bloodied.model.encounter import NOTE
from bloodied.referee.events import LeftToGM
from bloodied.referee.queries import modifiers
from bloodied.referee.queries.things import (
    PASSIVE,
    cue_for,
    hidden_from,
    is_cued_by_hand,
    is_dormant,
    is_ready,
    lent_to,
    mouth,
    passages_of,
    standing_states,
    thing_of,
    would_find,
)
from bloodied.referee.rules import indexing
from bloodied.referee.rules.effects import lasting
from bloodied.referee.state.combatant import Combatant, Lasting
from bloodied.referee.state.fight import Fight


def set_up(fight: Fight) -> None:
    """Each card that works by itself becomes a zone that never ends."""
    for who in fight.things:
        thing = thing_of(who)
        for power in thing.powers:
            # Such text can matter anywhere.
            if (thing.kind == "object" and power.action is None) or NOTE in power.keywords:
                fight.events += [LeftToGM(who.name, power.name, x.text) for x in passages_of(power)]
            if states := standing_states(thing, power):
                zone = Lasting(power.name, who, None, states, "never", power=power)
                zone.area = thing.squares
                fight.effects.append(zone)
        fight.events += [LeftToGM(who.name, "Statistics", text) for text in thing.sheet.remarks]


def remind(fight: Fight, who: Combatant) -> None:
    """A round has begun."""
    for power in () if is_dormant(who) else thing_of(who).powers:
        if is_cued_by_hand(thing_of(who), power) and is_ready(fight, who, power):
            fight.events.append(LeftToGM(who.name, power.name, cue_for(power)))


def look_around(fight: Fight) -> None:
    """Between actions: what is noticed, and who has come to an object or left one."""
    for name in fight.unfound.copy():
        _notice(fight, fight[name])
    for thing in fight.things:
        if thing.present:  # it is attacked at its nearest square
            thing.space = mouth(fight, thing, fight.active.space)
    for who in fight.order:
        if [x.name for x in lent_to(fight, who)] != [x.name for x in who.repertoire.objects]:
            indexing.index(fight)
            return


def _notice(fight: Fight, hidden: Combatant) -> None:
    thing = thing_of(hidden)
    for who in fight.order:
        if who.side == hidden.side or not who.fighting:
            continue
        passive = PASSIVE + who.creature.skill("perception")
        passive += modifiers.on_checks(fight, who, "perception").total
        is_in_it = thing.kind == "zone" and who.space.squares & thing.squares
        if is_in_it or would_find(fight, who, thing, passive, rolled=False):
            reveal(fight, hidden, who)
            return


def search(fight: Fight, who: Combatant, perception: int) -> bool:
    """Whether a Perception check finds anything."""
    sought = hidden_from(fight, who)
    found = [x for x in sought if would_find(fight, who, thing_of(x), perception, rolled=True)]
    for hidden in found:
        reveal(fight, hidden, who)
    return bool(found)


def reveal(fight: Fight, hidden: Combatant, finder: Combatant | None = None) -> None:
    if hidden.name not in fight.unfound:
        return
    fight.unfound.remove(hidden.name)
    squares = thing_of(hidden).squares
    how = f": {finder.name} notices it" if finder else ""
    fight.note(hidden, "revealed", fight.map.board.extent_of(squares) + how, squares)


def remove(fight: Fight, who: Combatant) -> None:
    for zone in [x for x in fight.effects if x.source is who and x.ends == "never"]:
        lasting.end(fight, zone, quietly=True)
    if who.name in fight.unfound:
        fight.unfound.remove(who.name)
