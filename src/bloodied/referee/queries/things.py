"""Objects, traps and zones: who knows of them, who can use them, and the text that they carry."""

import re
from typing import Final

from bloodied.grid.board import Squares, each
from bloodied.grid.paths import touching
from bloodied.grid.spaces import Space, distance
from bloodied.model import effects as e
from bloodied.model.bans import helps
from bloodied.model.criteria import Creatures, Trigger, Within
from bloodied.model.encounter import COUNTERMEASURE, NOTE, Thing, clues_to
from bloodied.model.errors import Refused
from bloodied.model.node import walk
from bloodied.model.power import Power
from bloodied.model.states import Condition, Forbid, Ongoing, React, State, Terrain
from bloodied.model.words import folded
from bloodied.referee.queries import budget, heights
from bloodied.referee.state import codes
from bloodied.referee.state.combatant import Combatant, Lasting
from bloodied.referee.state.fight import Fight

NOTICE_RANGE: Final = 10
PASSIVE: Final = 10
# A trap's counters: it takes turns, and it is to lose the next.
ACTIVE: Final = "active"
DELAYED: Final = "delayed"
TURN_ACTIONS: Final = ("standard", "move", "minor")

_INSIDE: Final = Creatures(tests=(Within("candidate", 0),))
_ON_ENTERING: Final = Trigger("enters area")
# When to put text to the GM, by the words that it holds.
_OCCASIONS: Final = (
    (re.compile(r"\b(enter|moves? in|steps?)", re.I), _ON_ENTERING),
    (re.compile(r"\b(start|begin)s? \w+ turn", re.I), Trigger("starts turn", _INSIDE)),
    (re.compile(r"\bends? (or \w+ )?\w+ turn", re.I), Trigger("ends turn", _INSIDE)),
)
_HARMS: Final = (e.Attack, e.Damage, e.Force, e.Slay, e.LoseSurges, Ongoing)


def thing_of(who: Combatant) -> Thing:
    assert who.thing is not None
    return who.thing


def passages_of(power: Power) -> list[e.Manual]:
    return [node for node in walk(power.effects) if isinstance(node, e.Manual)]


def standing_states(thing: Thing, power: Power) -> tuple[State, ...]:
    """What one of a thing's cards keeps up in its squares."""
    if NOTE in power.keywords:
        return tuple([state for state in power.states if isinstance(state, Terrain)])
    if power.action is None:
        passages = [] if thing.kind == "object" else passages_of(power)
        return (*power.states, *[React(_occasions(x.text), (x,), "turn") for x in passages])
    if thing.kind == "object" or not (power.triggers or power.manual_trigger):
        return ()
    triggers = power.triggers or _occasions(power.manual_trigger)
    # One who enters has to be there before anything can be done to it.
    early = power.interrupts and not any(x.moment in ("enters", "enters area") for x in triggers)
    return (React(triggers, (e.Deed("go off"),), "turn", "before" if early else "after"),)


def _occasions(text: str) -> tuple[Trigger, ...]:
    named = [trigger for words, trigger in _OCCASIONS if words.search(text)]
    return tuple(named or [trigger for _, trigger in _OCCASIONS[:2]])


def is_cued_by_hand(thing: Thing, power: Power) -> bool:
    """Whether a card is a trap's action that has no trigger, and that it cannot aim on a turn."""
    return _is_untriggered(thing, power) and not is_for_its_turn(thing, power)


def _is_untriggered(thing: Thing, power: Power) -> bool:
    waits = power.triggers or power.manual_trigger or COUNTERMEASURE in power.keywords
    return thing.kind != "object" and power.action is not None and not waits


def is_for_its_turn(thing: Thing, power: Power) -> bool:
    is_aimed = not any(x.label in ("Range", "Target") for x in passages_of(power))
    runs = any(not isinstance(effect, e.Manual) for effect in power.effects)
    return _is_untriggered(thing, power) and power.action in TURN_ACTIONS and is_aimed and runs


def is_dormant(trap: Combatant) -> bool:
    """Whether it waits for something to start its turns."""
    starts = any(e.Deed("activate") in power.effects for power in trap.creature.powers)
    return starts and ACTIVE not in trap.counters


def cue_for(power: Power) -> str:
    return f"{power.name} has no trigger, so the GM says when it is used."


def holding_back(trap: Combatant) -> str:
    """The token of a creature that has suspended a trap."""
    return f"holding back {trap.name}"


def evading(trap: Combatant) -> str:
    return f"clear of {trap.name}"


def dead_square(square: int) -> str:
    """A trap's counter."""
    return f"square {square} disabled"


def live_squares(trap: Combatant) -> Squares:
    squares = thing_of(trap).squares
    return sum([1 << x for x in each(squares) if dead_square(x) not in trap.counters])


def spares(trap: Combatant, who: Combatant) -> bool:
    """Whether a creature has slipped past a trap, or stands only where that is disabled."""
    underfoot = who.space.squares & thing_of(trap).squares
    return bool(who.sources_of(evading(trap)) or (underfoot and not underfoot & live_squares(trap)))


def is_ready(fight: Fight, who: Combatant, power: Power) -> bool:
    if any(other.sources_of(holding_back(who)) for other in fight.order):
        return False
    try:
        budget.check_uses(fight, who, power)
    except Refused:
        return False
    return True


def knows_of(fight: Fight, who: Combatant, thing: Combatant) -> bool:
    return thing.in_force and (thing.side == who.side or thing.name not in fight.unfound)


def would_find(fight: Fight, who: Combatant, thing: Thing, perception: int, rolled: bool) -> bool:
    """A search's one roll serves for each skill that can find it. Only Insight is passive too."""
    finds = thing.notice_dc is not None and perception >= thing.notice_dc
    roll = perception - who.creature.skill("perception")
    for clue in clues_to(thing.sheet):
        if clue.skill == "insight" or (rolled and clue.skill != "perception"):
            finds = finds or roll + who.creature.skill(clue.skill) >= clue.dc
    return finds and not who.barred & codes.SEES and _is_in_line(fight, who, thing, NOTICE_RANGE)


def _is_in_line(fight: Fight, who: Combatant, thing: Thing, squares: int) -> bool:
    """A thing that is set in a wall is seen and reached from the squares next to that."""
    layout = fight.map
    for square in each(layout.near(who.space, squares) & thing.squares):
        spot = layout.space(square)
        faces = spot.squares & layout.open or layout.near(spot, 1) & layout.open
        if any(layout.line_of_effect(who.space, layout.space(face)) for face in each(faces)):
            return True
    return False


def mouth(fight: Fight, trap: Combatant, toward: Space) -> Space:
    """Its open square that is nearest a creature. One set in a wall acts from just outside that."""
    layout, squares = fight.map, thing_of(trap).squares
    spots = squares & layout.open
    for square in () if spots else each(squares):
        spots |= layout.near(layout.space(square), 1) & layout.open
    spaces = [layout.space(square) for square in each(spots or squares)]
    return min(spaces, key=lambda x: (not layout.line_of_effect(x, toward), distance(x, toward)))


def hidden_from(fight: Fight, who: Combatant) -> list[Combatant]:
    return [fight[name] for name in fight.unfound if fight[name].side != who.side]


def lent_to(fight: Fight, who: Combatant) -> tuple[Thing, ...]:
    """The objects and traps whose actions a creature can use from where it is."""
    if not who.present or who.apart or who.is_vehicle:
        return ()
    return tuple([thing_of(x) for x in fight.things if _is_at_hand(fight, who, x)])


def _is_at_hand(fight: Fight, who: Combatant, other: Combatant) -> bool:
    thing, layout = thing_of(other), fight.map
    if not (near := layout.near(who.space, 1) & thing.squares):
        return False
    if thing.kind != "object" and (who.side == other.side or not thing.offers):
        return False
    if layout.relief is not None and not heights.is_airborne(who) and near & layout.open:
        feet = layout.relief.height(who.space)
        if not near & layout.relief.between(feet - 1, feet + who.space.width, 1):
            return False
    return knows_of(fight, who, other) and _is_in_line(fight, who, thing, 1)


def not_at_hand(fight: Fight, who: Combatant, name: str) -> Refused | None:
    """Why a creature cannot use an action of that name, if it is an object's."""
    for other in fight.things:
        thing = thing_of(other)
        offers = knows_of(fight, who, other) and (thing.kind == "object" or who.side != other.side)
        for power in thing.offers if offers and not who.repertoire.named(name) else ():
            if folded(power.name) == folded(name):
                where = f"{thing.name} ({fight.map.board.extent_of(thing.squares)})"
                return Refused(
                    "objects", f"To use {power.name}, {who.name} must be in or next to {where}."
                )
    return None


def snares(fight: Fight, who: Combatant, width: int, mover: Combatant | None = None) -> Squares:
    """Where a creature knows that it, or another, would be on a live trap or in a harmful zone."""
    squares = 0
    for zone in fight.effects:
        source, power = zone.source, zone.power
        if source.thing is None or power is None or zone.ends != "never":
            continue
        is_known = source.thing.kind != "object" and knows_of(fight, who, source)
        if is_known and _threatens(zone, mover or who):
            squares |= zone.area if power.action is None or is_ready(fight, source, power) else 0
    return touching(squares, width, fight.map.stride) if squares else 0


def _threatens(zone: Lasting, who: Combatant) -> bool:
    spared = "enemy" if who.side == zone.source.side else "ally"
    triggers = [x for state in zone.states if isinstance(state, React) for x in state.on]
    if not any(trigger.actor is None or trigger.actor.side != spared for trigger in triggers):
        return False
    return thing_of(zone.source).kind == "trap" or any(
        isinstance(node, _HARMS) or (isinstance(node, (Condition, Forbid)) and not helps(node))
        for node in walk((zone.states, zone.power.effects if zone.power else ()))
    )
