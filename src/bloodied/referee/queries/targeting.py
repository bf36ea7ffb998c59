"""Weapons, ranges and targets: at whom a power can be aimed."""

from bloodied.grid.board import Square, Squares, first
from bloodied.grid.spaces import Space, distance
from bloodied.model.creature import Item
from bloodied.model.criteria import Creatures
from bloodied.model.effects import Attack
from bloodied.model.english import counted
from bloodied.model.errors import Refused
from bloodied.model.node import walk
from bloodied.model.power import Power
from bloodied.model.words import SECOND_TARGET, folded
from bloodied.referee.queries import bans, criteria, heights, knowledge, modifiers
from bloodied.referee.queries.requirements import unmet
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.scope import Act, range_with


def weapons_for(who: Combatant, power: Power) -> list[Item]:
    """The weapons in a creature's hands that suit a power."""
    if power.range.origin in ("ranged", "area"):
        shooting = [item for item in who.holding if item.damage and item.range]
        if shooting or power.range.weapon:  # with a range of its own, any weapon will do
            return shooting
    return [item for item in who.holding if item.is_melee_weapon]


def choose_weapon(act: Act) -> None:
    """The named weapon, or the first in hand that suits. In melee, none is bare hands."""
    power, user = act.power, act.user
    weapons = weapons_for(user, power)
    if named := act.use.item or act.root.item:
        weapons = [item for item in weapons if folded(item.name) == folded(named)]
        if not weapons:
            raise Refused("weapons", f"{user.name} holds no {named} that {power.name} can use.")
    act.weapon = weapons[0] if weapons else None
    if power.range.weapon and not act.ranges()[1]:
        raise Refused("weapons", f"{power.name} needs a ranged weapon in {user.name}'s hands.")


def melee_reach(fight: Fight, who: Combatant) -> int:
    """That of a creature's melee basic attack."""
    reaches = [reach_of(who, way) for way in who.repertoire.melee_basics]
    return max(reaches, default=1) + modifiers.change_to(fight, who, "reach")


def reach_of(who: Combatant, power: Power) -> int:
    """How far a power reaches with the first weapon that suits it; 0 if it lacks one."""
    weapons = weapons_for(who, power)
    return range_with(who, power.range, weapons[0] if weapons else None)[1]


def _base(fight: Fight, act: Act) -> Space:
    """Where the power reaches from: its user, or its user's conjuration or companion."""
    name = act.plan.source
    if name is None:
        return act.user.space
    for lasting in fight.effects:
        if lasting.source is act.user and lasting.conjuration == name:
            return lasting.space
    if (creature := act.creature(name)) and creature.present:
        return creature.space
    raise Refused("conjurations", f"{act.power.name} reaches from a {name}, and there is none.")


def aim(fight: Fight, act: Act, named: list[Combatant], at: Square | None) -> None:
    """Set an act's origin, area and targets, or refuse them."""
    creatures, shape = act.plan.targets, act.plan.shape
    act.origin = _base(fight, act)
    if creatures and creatures.pick != "chosen" and creatures.count:
        if shape:
            fight.positions.place_area(act, at, named[0] if named else None)
        act.targets = _found(fight, act, creatures, named)
        act.target = act.targets[0]
        return
    if not named and (creatures is None or creatures.count or creatures.only or not shape):
        obvious = act.creature(creatures.only if creatures and creatures.only else "trigger")
        if obvious is None and creatures and creatures.or_user and creatures.count:
            obvious = act.user
        named = [obvious] if obvious else []
    if shape:
        fight.positions.place_area(act, at, named[0] if named else act.creature("trigger"))
    if creatures is None:
        act.targets = named
    elif creatures.and_user:
        others = [who for who in named if who is not act.user]
        act.targets = [act.user, *(_check_named(fight, act, creatures, others) if others else ())]
    elif fight.positions.needs_names(creatures):
        act.targets = _check_named(fight, act, creatures, named)
    else:
        act.targets = caught(fight, act, creatures)
    act.target = act.targets[0] if act.targets else None
    for who in act.targets:
        if not act.use.overruled and (refusal := bans.attacking(fight, act, who, act.targets)):
            raise refusal


def _found(fight: Fight, act: Act, creatures: Creatures, named: list[Combatant]) -> list[Combatant]:
    """The nearest targets, or all those among whom the dice will pick once the power is used."""
    pool = fight.positions.among(caught(fight, act, creatures), named)
    if creatures.pick == "nearest":
        unknown = knowledge.unknown_to(fight, act, act.user)  # or a refusal would give one away
        pool = nearest(act.user, [who for who in pool if who not in unknown], creatures.count)
        if any(who not in pool for who in named):
            raise Refused("targets", f"{act.power.name} takes the nearest target.")
        pool = list(dict.fromkeys(named or pool))
    if not pool:
        raise Refused("targets", f"{act.power.name} reaches no target.")
    return pool[: creatures.count] if creatures.pick == "nearest" else pool


def nearest(user: Combatant, creatures: list[Combatant], count: int) -> list[Combatant]:
    """So many of the nearest, and any that are as near as the last of them."""
    away = {who: distance(user.space, who.space) for who in creatures}
    ranked = sorted(creatures, key=away.__getitem__)
    return [who for who in ranked if away[who] <= away[ranked[:count][-1]]]


def drawn(fight: Fight, creatures: list[Combatant], count: int) -> list[Combatant]:
    return fight.dice.random.sample(creatures, min(count, len(creatures)))


def caught(fight: Fight, act: Act, creatures: Creatures) -> list[Combatant]:
    """Every one of some creatures that the power reaches."""
    least, most = first(act.area), act.area.bit_length()  # which rule out most at a glance
    return [
        who
        for who in fight.order
        if who.present
        and (not act.area or _is_in(who.space, act.area, least, most))
        and is_of_side(act, creatures, who)
        and _objection(fight, act, creatures, who) is None
    ]


def _is_in(space: Space, area: Squares, least: Square, most: Square) -> bool:
    return space.square < most and space.squares.bit_length() > least and bool(space.squares & area)


def is_of_side(act: Act, creatures: Creatures, who: Combatant) -> bool:
    """Whether it is the one, the ally, the enemy or the user that a Target line asks for."""
    power, user, side = act.plan, act.user, creatures.side
    if creatures.only:
        return who is act.creature(creatures.only)
    if power.source and power.is_attack and who is act.creature(power.source):
        return False
    if who is user:
        exposed = power.origin == "area" or not (power.is_attack or power.shape)
        exposed = exposed or bool(power.source and power.shape)
        return creatures.or_user or (side == "any" and exposed)
    return side == "any" or (who.side == user.commander.side) == (side == "ally")


def _check_named(
    fight: Fight, act: Act, creatures: Creatures, named: list[Combatant]
) -> list[Combatant]:
    power = act.plan
    if power.second_target:
        if len(named) != 2:
            raise Refused("targets", f"{power.name} needs two targets, named in order.")
        act.bind(SECOND_TARGET, named[1])
        named = named[:1]
    most = creatures.count or len(fight.order)
    if not named and (creatures.count or creatures.only):
        raise Refused("targets", f"{power.name} needs a target.")
    if len(named) > most:
        raise Refused("targets", f"{power.name} has at most {counted(most, 'target')}.")
    if len(named) > 1 and len(set(named)) < len(named) and not creatures.repeats:
        raise Refused("targets", f"The targets of {power.name} must be different creatures.")
    if creatures.repeats and len(named) == 1:
        named = named * most
    if creatures.only and act.cause is None:
        act.target = named[0]  # the GM has judged the trigger, and named the creature
    for who in named:
        _check_target(fight, act, creatures, who)
    if creatures.cluster and len(named) > 1 and not act.use.overruled:
        _check_cluster(fight, power.name, creatures.cluster, named)
    if power.second_target and (second := act.creature(SECOND_TARGET)):
        _check_target(fight, act, power.second_target, second)
    return (
        sorted(named, key=(fight.order + fight.things).index)
        if len(named) > 1 and power.shape
        else named
    )


def _check_cluster(fight: Fight, power: str, squares: int, named: list[Combatant]) -> None:
    for who in named:
        others = [other for other in named if other is not who]
        if all(fight.positions.within(who, who.space, x, squares) is False for x in others):
            length = fight.switches.length(squares)
            raise Refused("targets", f"Each target of {power} must be within {length} of another.")


def _check_target(fight: Fight, act: Act, creatures: Creatures, who: Combatant) -> None:
    objection = _objection(fight, act, creatures, who)
    if objection is not None and not (act.use.overruled and who.present):
        raise objection


def _unassailable(fight: Fight, act: Act, thing: Combatant) -> Refused | None:
    """Why a power cannot be aimed at a thing that has hit points."""
    if thing.name in fight.unfound and thing.side != act.user.side:
        return Refused("targets", f"{act.user.name} has not found that.")
    if not (act.power.is_attack or act.plan.charges):
        return Refused("targets", f"{thing.name} is no creature, and can only be attacked.")
    printed = thing.thing.sheet.defenses if thing.thing else {}
    for node in walk(act.power.effects):
        if isinstance(node, Attack) and node.defense not in printed:
            return Refused("targets", f"{thing.name} has no {node.defense.title()} to attack.")
    return None


def _objection(fight: Fight, act: Act, creatures: Creatures, who: Combatant) -> Refused | None:
    power, user = act.plan, act.user
    if not who.present:
        return Refused("targets", f"{who.name} is {who.out or 'dead'}.")
    if who.thing is not None and (refusal := _unassailable(fight, act, who)):
        return refusal
    if who.cut_off_from(user):
        return Refused("line of effect", f"{user.name} has no line of effect to {who.name}.")
    if refusal := bans.attacking(fight, act, who, fight.order):  # anyone may yet be a target too
        return refusal
    if not is_of_side(act, creatures, who):
        if creatures.only:
            return Refused("targets", f"{power.name} can only target the {creatures.only}.")
        if who is user:
            return Refused("targets", f"{user.name} cannot be a target of its own {power.name}.")
        return Refused("targets", f"{power.name} targets an {creatures.side}; {who.name} is not.")
    if creatures.tests and not (who is user and creatures.or_user):
        test = criteria.failed_test(fight, creatures.tests, who, act)
        if test is not None:
            reason = unmet(test, who.name, fight.switches)
            return Refused("targets", f"{power.name} cannot target {who.name}: {reason}.")
    # Of an ally and an enemy, only the enemy has to be in range.
    anywhere = power.second_target is not None and creatures.side == "ally"
    anywhere = anywhere or power.charges
    return (
        None if anywhere or (who is user and creatures.or_user) else out_of_reach(fight, act, who)
    )


def out_of_reach(fight: Fight, act: Act, who: Combatant) -> Refused | None:
    """Why the power does not reach a creature as things now stand."""
    reach = act.plan
    if reach.origin == "personal":
        return None
    if who.apart or act.user.apart:  # a swallower and the swallowed always reach each other
        cut_off = who.cut_off_from(act.user)
        return Refused("line of effect", f"{who.name} cannot be reached.") if cut_off else None
    if reach.shape:
        if not fight.positions.covers(act.area, who.space):
            return Refused("range", f"{who.name} is not in the area of {act.power.name}.")
    else:
        if reach.source is None:
            act.origin = act.user.space
        away, most = distance(act.origin, who.space), act.ranges()[1]
        if away > most:
            length = fight.switches.length
            return Refused(
                "range",
                f"{who.name} is {length(away)} away, and {act.power.name} reaches {length(most)}.",
            )
        by_hand = fight.positions.relief and reach.origin == "melee" and not reach.source
        if by_hand and not heights.reaches(fight, act.user, who, most):
            return Refused("range", f"{who.name} is too far above or below {act.user.name}.")
    if not fight.positions.line_of_effect(act.origin, who.space):
        return Refused("line of effect", f"{act.power.name} has no line of effect to {who.name}.")
    return None
