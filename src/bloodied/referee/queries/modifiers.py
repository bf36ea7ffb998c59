"""The one query behind every number: which modifiers apply, and what each is for."""

from typing import Final

from bloodied.model.creature import Creature
from bloodied.model.criteria import AttackIs, HasAdvantage, Includes, PlayerSays, Sees, Test
from bloodied.model.node import walk
from bloodied.model.states import VALUES, Modifier
from bloodied.model.words import Defense
from bloodied.referee.queries import amounts, bans, criteria, visibility
from bloodied.referee.state import codes
from bloodied.referee.state.combatant import Bearing, Combatant, Lasting
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.scope import Act, Blow, Scope
from bloodied.referee.state.stacking import Tally

COMBAT_ADVANTAGE: Final = 2
_SAVE_BONUS: Final = {"elite": 2, "solo": 5}
_NONE: Final[list[Bearing]] = []
_SCREENS: Final = ("incoming cover", "incoming concealment")
_ATTACKERS: Final = ("attacker", "opponent")
# Combat advantage and sight are filed apart from their roll, whose other tests may ask about them.
_FILED: Final = VALUES | {
    **dict.fromkeys(("combat advantage", "edge"), "attack advantage"),
    **dict.fromkeys(("incoming combat advantage", "incoming edge"), "incoming advantage"),
    "truesight": "truesight",
    "incoming truesight": "incoming truesight",
}


def keys_of(modifier: Modifier) -> list[str]:
    """Those under which it is kept in `Combatant.bearings`."""
    keys = [_FILED.get(value, value) for value in modifier.applies_to]
    # Cover and concealment bear on sight and hiding too, unless they depend on sight themselves.
    is_screen = modifier.op == "at least" and modifier.applies_to[0] in _SCREENS
    if is_screen and not any(isinstance(x, (Sees, HasAdvantage)) for x in walk(modifier.when)):
        keys.append(modifier.applies_to[0])
    return keys


def applying(
    fight: Fight,
    who: Combatant,
    number: str,
    opponent: Combatant | None = None,
    blow: Blow | None = None,
) -> list[Bearing]:
    """All that bears on one of a creature's numbers now: its own effects, and others' auras."""
    bearings = who.bearings.get(number, _NONE) if who.bearings else _NONE
    if fight.radiating and number in fight.radiating:
        bearings = bearings + [
            bearing_of(modifier, lasting, who)
            for lasting, state, modifier in fight.radiating[number]
            if criteria.radiates_to(fight, lasting, state, who)
        ]
    if not bearings:
        return bearings
    found = []
    for bearing in bearings:
        state, lasting = bearing.state, bearing.lasting
        if lasting.used and lasting.is_used(state, who, fight.turn):
            continue
        if state.when is not None or bearing.live:
            # A condition's own tests speak of its bearer as the target.
            scope = Scope(lasting.source, lasting.target or who, None, lasting)
            scope.opponent, scope.blow, scope.candidate = opponent, blow, who
            if bearing.label in who.conditions:
                scope.target = who
            if state.when is not None and not criteria.holds(fight, state.when, scope):
                continue
            if bearing.live:
                value = amounts.constant(fight, state.amount, scope, who)
                bearing = Bearing(state, lasting, who, bearing.label, value)
        found.append(bearing)
    return found


def scoped(
    fight: Fight, giver: Act, who: Combatant, rules: tuple[Modifier, ...], label: str = "granted"
) -> tuple[Bearing, ...]:
    """What an act gives to one use of a power by a creature. The amounts are the giver's."""
    lasting = Lasting(label, giver.user, who, rules, "use", giver.power)
    values = [(rule, amounts.constant(fight, rule.amount, giver, who)) for rule in rules]
    return tuple([Bearing(rule, lasting, who, label, value) for rule, value in values])


def bearing_of(state: Modifier, lasting: Lasting, who: Combatant) -> Bearing:
    value = amounts.standing(state.amount, lasting, who)
    bearing = Bearing(state, lasting, who, lasting.name, value)
    bearing.live = amounts.is_live(state.amount)
    return bearing


def defense(fight: Fight, who: Combatant, which: Defense, blow: Blow | None = None) -> Tally:
    tally = Tally()
    tally.add("", who.creature.defenses[which])
    if who.bearings or fight.radiating:
        tally.include(applying(fight, who, which, blow.attacker if blow else None, blow))
        if tally.rules:
            usual = who.creature.defenses[which]
            tally.add("changed", max(tally.values("", "set"), default=usual) - usual)
    return tally


def standing_defense(fight: Fight, who: Combatant, which: Defense) -> int:
    """A defense with the modifiers that hold against every attack, as far as is known."""
    tally = Tally()
    tally.include([b for b in applying(fight, who, which) if _holds_for_all(fight, b.state.when)])
    return tally.final("", who.creature.defenses[which])


def _holds_for_all(fight: Fight, test: Test | None) -> bool:
    if test is None:
        return True
    varying = (AttackIs, Includes, PlayerSays, *fight.positions.unknowable)
    return not any(
        isinstance(x, varying) or getattr(x, "who", "") in _ATTACKERS for x in walk(test)
    )


def change_to(fight: Fight, who: Combatant, number: str, base: int = 0) -> int:
    """What modifiers add to a number that is not rolled, such as speed or reach."""
    bearings = applying(fight, who, number)
    if not bearings:
        return 0
    tally = Tally()
    tally.include(bearings)
    return tally.final("", base) - base


def speed(fight: Fight, who: Combatant, mode: str = "walk") -> int:
    """A flier can charge on the wing, and what has no land speed gets about as it can."""
    squares, speeds = who.creature.speed, who.creature.speeds
    if not (speeds or who.bearings or fight.radiating):
        return squares
    if "fly speed" in who.bearings:
        speeds = {**speeds, "fly": max(speeds.get("fly", 0), change_to(fight, who, "fly speed"))}
    if "swim speed" in who.bearings:
        granted = change_to(fight, who, "swim speed") or squares
        speeds = {**speeds, "swim": max(speeds.get("swim", 0), granted)}
    if speeds:
        if mode == "charge":
            squares = max(squares, speeds.get("fly", 0))
        if "swim" in speeds and fight.positions.in_water(who.space):
            squares = max(squares, speeds["swim"])
        squares = speeds.get(mode) or squares or max(speeds.values())
    return max(squares + change_to(fight, who, "speed", squares), 0)


def squeezed_width(fight: Fight, who: Combatant) -> int:
    """How wide a creature of two squares or more is while it squeezes."""
    usual = who.full_width - 1
    return usual + change_to(fight, who, "squeezing width", usual)


def save_bonus(creature: Creature) -> int:
    printed = creature.saving_throws
    return _SAVE_BONUS.get(creature.rank, 0) if printed is None else printed


def saving_throw(fight: Fight, who: Combatant, against: tuple[str, ...] = ()) -> Tally:
    tally = Tally()
    tally.add(who.creature.rank, save_bonus(who.creature))
    fight.saving_against = against
    tally.include(applying(fight, who, "save"))
    fight.saving_against = ()
    return tally


def on_checks(
    fight: Fight, who: Combatant, skill: str, opponent: Combatant | None = None, purpose: str = ""
) -> Tally:
    tally = Tally()
    tally.include(applying(fight, who, skill, opponent) + applying(fight, who, "check", opponent))
    if purpose:
        tally.include(applying(fight, who, purpose, opponent))
    return tally


def _openings(
    fight: Fight, attacker: Combatant, target: Combatant, blow: Blow | None
) -> list[Bearing]:
    """The effects that give this attacker combat advantage or Edge against this target."""
    is_open = _may_bear(fight, target, "incoming advantage")
    if not (is_open or _may_bear(fight, attacker, "attack advantage")):
        return _NONE
    pair = (attacker.name, target.name)
    if pair in fight.weighing_advantage or len(fight.weighing_advantage) > 2:
        return []  # two effects may each depend on the other
    fight.weighing_advantage.add(pair)
    openings = applying(fight, attacker, "attack advantage", target, blow)
    openings = openings + applying(fight, target, "incoming advantage", attacker, blow)
    fight.weighing_advantage.remove(pair)
    return openings


def _may_bear(fight: Fight, who: Combatant, number: str) -> bool:
    if who.bearings and number in who.bearings:
        return True
    return bool(fight.radiating) and number in fight.radiating


def include_combat_advantage(
    fight: Fight, tally: Tally, attacker: Combatant, target: Combatant, blow: Blow | None
) -> bool:
    """Add the +2 if it is due: once, however many reasons there are."""
    reason = ""
    immune = bans.immunities(fight, target, blow)
    if "combat advantage" in immune or bans.barred(
        fight, attacker, codes.GAINS_ADVANTAGE, target, blow
    ):
        return False
    for opening in _openings(fight, attacker, target, blow):
        if opening.state.limit:
            tally.used_up += (opening,)
        if opening.aspect == "edge" and fight.switches.edge == "advantage":
            tally.advantage = True
        else:
            reason = reason or opening.label
    if not reason and "flanking" not in immune and fight.positions.flanks(attacker, target):
        reason = "flanking"
    if not reason and visibility.concealment(fight, target, attacker) == 2:
        reason = "unseen"
    if not reason or visibility.concealment(fight, attacker, target) == 2:
        return False
    tally.add(f"combat advantage ({reason})", COMBAT_ADVANTAGE)
    return True


def has_combat_advantage(
    fight: Fight, attacker: Combatant, target: Combatant, blow: Blow | None
) -> bool:
    return include_combat_advantage(fight, Tally(), attacker, target, blow)
