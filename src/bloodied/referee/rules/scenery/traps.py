"""A trap going off or taking its turn: the card that it uses, from where, and on whom."""

from bloodied.grid.spaces import distance
from bloodied.model import effects as e
from bloodied.model.criteria import ANY_NUMBER
from bloodied.model.errors import Refused
from bloodied.model.power import Power
from bloodied.model.words import did_you_mean
from bloodied.referee.answers import Use
from bloodied.referee.decisions import Pick, Resolution
from bloodied.referee.events import LeftToGM
from bloodied.referee.queries import budget, targeting, things
from bloodied.referee.rules import rolls
from bloodied.referee.rules.powers import using
from bloodied.referee.rules.registry import runs
from bloodied.referee.rules.scenery import objects
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.scope import Act, Happening
from bloodied.referee.state.stacking import Tally


@runs("go off")
def _go_off(fight: Fight, watching: Act, node: e.Deed) -> Resolution[None]:
    """If the trigger did not compile, the GM says whether this is it."""
    trap, power, victim = watching.user, watching.power, watching.target
    if victim is None or not victim.present or not things.is_ready(fight, trap, power):
        return
    if things.spares(trap, victim):
        return
    if power.manual_trigger:
        fight.events.append(LeftToGM(trap.name, power.name, power.manual_trigger))
        question = f"Does {victim.name} set off {trap.name}? Its trigger: {power.manual_trigger}"
        if (yield Pick(trap, "branch", question, ["no", "yes"])) != ["yes"]:
            return
    ways = {way.option or "": way for way in power.ways}
    if len(ways) > 1:
        (option,) = yield Pick(trap, "branch", f"Which way is {power.name} used?", list(ways))
        power = ways[option]
    act = _aimed(fight, trap, power, victim, watching.cause)
    if power.targets and power.targets.count == ANY_NUMBER and len(act.targets) > 1:
        names = [who.name for who in act.targets]
        question = f"Whom does {power.name} affect?"
        chosen = yield Pick(trap, "target", question, names, 1, len(names))
        act.targets = [fight[name] for name in chosen]
        act.target = act.targets[0]
    yield from set_off(fight, act)


@runs("activate")
def _activate(fight: Fight, act: Act, node: e.Deed) -> Resolution[None]:
    yield from activate(fight, act.user)
    if act.user.initiative > fight.active.initiative:  # its count has gone by
        act.user.latest_turn = fight.round


def activate(fight: Fight, trap: Combatant) -> Resolution[None]:
    fixed, tally = things.thing_of(trap).initiative, Tally()
    tally.add("", trap.creature.initiative_bonus)
    if fixed is None:
        fixed = (yield from rolls.throw(fight, trap, "initiative", tally)) + tally.total
    trap.initiative, trap.counters[things.ACTIVE] = fixed, 1
    fight.note(trap, "activated", str(fixed))


def start(fight: Fight) -> Resolution[None]:
    """A trap with actions for a turn rolls initiative with the rest, unless it lies dormant."""
    for trap in fight.things:
        if _for_its_turn(trap) and not things.is_dormant(trap):
            yield from activate(fight, trap)


def take_turns(fight: Fight, before: Combatant | None) -> Resolution[None]:
    """The traps whose count comes before a creature's; with none, all that are left this round."""
    for trap in sorted(fight.things, key=lambda x: -x.initiative):
        is_due = before is None or trap.initiative > before.initiative
        if is_due and things.ACTIVE in trap.counters and trap.latest_turn < fight.round:
            trap.latest_turn = fight.round
            if trap.counters.pop(things.DELAYED, 0):
                fight.note(trap, "disabled", "held back for this turn")
            else:
                yield from _take_turn(fight, trap)


def _for_its_turn(trap: Combatant) -> list[Power]:
    return [x for x in trap.repertoire.ways if things.is_for_its_turn(things.thing_of(trap), x)]


def _take_turn(fight: Fight, trap: Combatant) -> Resolution[None]:
    """With each of its three actions it uses the first card that reaches a foe, rarest first."""
    powers = sorted(_for_its_turn(trap), key=lambda x: x.usage.per == "at-will")
    for action in things.TURN_ACTIONS:
        for power in powers if trap.in_force else ():
            is_ready = power.action == action and things.is_ready(fight, trap, power)
            if is_ready and (act := _at_the_nearest(fight, trap, power)):
                yield from set_off(fight, act)
                break


def _at_the_nearest(fight: Fight, trap: Combatant, power: Power) -> Act | None:
    reach, layout = power.range, fight.map
    most = reach.size if reach.origin == "close" else reach.squares
    foes = [x for x in fight.order if x.fighting and not x.apart and x.side != trap.side]
    mouths = {x: things.mouth(fight, trap, x.space) for x in foes}
    for foe in sorted(foes, key=lambda x: distance(mouths[x], x.space)):
        if distance(mouths[foe], foe.space) <= most and layout.line_of_effect(
            mouths[foe], foe.space
        ):
            act = _aimed(fight, trap, power, foe, None)
            if act.targets:
                return act
    return None


def by_hand(fight: Fight, trap: Combatant, use: Use) -> Act:
    """The GM sets a trap off on some creatures. An area is placed by the first of them."""
    thing = things.thing_of(trap)
    if thing.kind == "object":
        raise Refused("objects", f"{trap.name} does nothing by itself. Name a creature beside it.")
    if not trap.in_force:
        raise Refused("out of the fight", f"{trap.name} has been removed.")
    ways = trap.repertoire.named(use.power)
    if not ways:
        hint = did_you_mean(use.power, [way.name for way in trap.repertoire.ways])
        raise Refused("names", f'{trap.name} has no action called "{use.power}".{hint}')
    power = next((way for way in ways if way.option == use.option), ways[0])
    named = [fight[name] for name in use.targets]
    if not named or not all(who.present for who in named):
        raise Refused("targets", f"{power.name} needs a target that is in the fight.")
    if not use.overruled:
        budget.check_uses(fight, trap, power)
    act = _aimed(fight, trap, power, named[0], None)
    if not power.range.shape:
        act.targets, act.target = named, named[0]
    return act


def set_off(fight: Fight, act: Act) -> Resolution[None]:
    objects.reveal(fight, act.user)
    yield from using.carry_out(fight, act)


def _aimed(
    fight: Fight, trap: Combatant, power: Power, victim: Combatant, cause: Happening | None
) -> Act:
    layout, reach = fight.map, power.range
    trap.space = things.mouth(fight, trap, victim.space)
    act = Act(trap, power, Use(trap.name, power.name), cause)
    act.unstoppable, act.target = True, victim
    act.area = things.thing_of(trap).squares
    if reach.shape == "burst":
        act.origin = act.origin if reach.origin == "close" else layout.space(victim.space.square)
        act.area = layout.near(act.origin, reach.size)
    elif reach.shape == "blast":
        x, y = victim.space.x - reach.size // 2, victim.space.y - reach.size // 2
        act.area = layout.board.block(x, y, reach.size, reach.size)
    act.targets = _targets(fight, act, victim)
    act.target = act.targets[0] if act.targets else None
    is_unranged = not power.card.has("Range")
    act.singled = is_unranged and len(act.targets) == 1
    return act


def _targets(fight: Fight, act: Act, victim: Combatant) -> list[Combatant]:
    """Of a number of targets, the first is whoever set it off, and the rest are the nearest."""
    creatures, reach, area = act.power.targets, act.power.range, act.area
    if creatures is None or creatures.only:
        return [victim]
    if creatures.count == 1 and creatures.pick == "chosen" and not creatures.tests:
        return [victim]
    if not reach.shape and (reach.origin != "personal" or creatures.tests):
        act.area = 0  # its range or its Target line says how far it reaches
    found = targeting.caught(fight, act, creatures)
    if not reach.shape:
        found = [who for who in found if not things.spares(act.user, who)]
    act.area = area
    if not creatures.count or creatures.pick == "random":
        return found
    first = victim if creatures.pick == "chosen" else None
    found.sort(key=lambda who: (who is not first, distance(act.user.space, who.space)))
    return found[: creatures.count]
