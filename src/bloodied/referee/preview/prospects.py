"""What a use of a power would need and would do, found without using it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Final

from bloodied.grid.board import Square, Squares
from bloodied.grid.spaces import distance
from bloodied.model import effects as e
from bloodied.model.errors import Refused
from bloodied.model.power import Power
from bloodied.referee.answers import Use
from bloodied.referee.events import Term
from bloodied.referee.queries import (
    heights,
    legality,
    listeners,
    modifiers,
    routes,
    targeting,
    use_options,
)
from bloodied.referee.queries.legality import Chance, Offer
from bloodied.referee.queries.routes import Route
from bloodied.referee.rules.combat import attacks, damage
from bloodied.referee.rules.movement import charging, walking
from bloodied.referee.rules.rounds.actions import Turn
from bloodied.referee.state import codes
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.scope import Act, Blow, Happening

WHEN_TRIGGERED: Final = "Offered when triggered."
_OF_AIM: Final = ("targets", "areas", "charge")
_FACES: Final = 20
_BEYOND_SPEED: Final = 5  # squares that reach and bonuses are allowed for, in looking for a charge


def prepared(fight: Fight, decision: Turn | Offer, use: Use) -> Act:
    """The act that a use would be at that decision, or its refusal."""
    return legality.first_fitting(fight, fight[use.who], _chances(decision, use), use)


def _chances(decision: Turn | Offer, use: Use) -> list[Chance]:
    chances = decision.chances_for(use)
    if not chances:
        raise Refused("waiting", f"{use.power} is not on offer.")
    return chances


def likely_uses(fight: Fight, who: Combatant, way: Power) -> Iterator[Use]:
    """Its legal uses. A charge can name anyone in sight, so only enemies nearby are tried."""
    turn = Turn(fight)
    if way.targets is None or _charge_in(way) is None:
        return turn.uses(who, way)
    farthest = modifiers.speed(fight, who.mount or who) + _BEYOND_SPEED
    foes = [x for x in fight.order if x.present and x.side != who.commander.side]
    away = sorted([(distance(who.space, foe.space), foe.name) for foe in foes])
    near = [
        Use(who.name, way.name, (name,), option=way.option) for x, name in away if x <= farthest
    ]
    return filter(turn.allows, near)


def _charge_in(way: Power) -> e.Charge | None:
    return next((x for x in way.effects if isinstance(x, e.Charge)), None)


def objection(fight: Fight, who: Combatant, ways: list[Power]) -> str:
    """Why none of a power's ways can be used as an action now; empty if one can."""
    if any(next(likely_uses(fight, who, way), None) for way in ways):
        return ""
    try:
        Turn(fight).accept(Use(who.name, ways[0].name, option=ways[0].option))
    except Refused as refusal:
        if refusal.rule == "triggers" or (refusal.rule == "own turn" and ways[0].triggers):
            return WHEN_TRIGGERED
        if refusal.rule not in _OF_AIM or who.done_after:
            return refusal.reason
    return "No target from here."


@dataclass
class Choices:
    """What a use can still name. `act` is costed, and not aimed."""

    act: Act
    most: int = 0  # targets
    targets: list[str] = field(default_factory=list)
    squares: list[Square] = field(default_factory=list)
    items: list[str] = field(default_factory=list)
    subjects: list[str] = field(default_factory=list)
    needs_trigger: bool = False


def choices(fight: Fight, decision: Turn | Offer, use: Use) -> Choices:
    who, chance = fight[use.who], _chances(decision, use)[0]
    found = Choices(legality.costed(fight, who, chance, use))
    act, power = found.act, chance.power
    if act.plan.armed:
        targeting.choose_weapon(act)
    if power.second_target or any(use_options.needs_naming(x) for x in act.plan.opening):
        _among_legal_uses(found, use, list(legality.legal_uses(fight, who, chance)))
    elif chance.aiming or not act.plan.aims_late:
        found.squares = list(_area_squares(fight, act))
        if chance.against is None and next(use_options.target_choices(fight, act), None) != ():
            found.most = (power.targets.count if power.targets else 1) or len(fight.order)
            singly = [replace(use, targets=(other.name,)) for other in fight.order]
            found.targets = [one.targets[0] for one in singly if _fits(fight, decision, one)]
    return found


def _among_legal_uses(found: Choices, use: Use, uses: list[Use]) -> None:
    named = len(use.targets)
    found.most = max([len(x.targets) for x in uses], default=0)
    following = [x.targets[named:] for x in uses if x.targets[:named] == use.targets]
    found.targets = list(dict.fromkeys(names[0] for names in following if names))
    found.squares = list(dict.fromkeys(x.at for x in uses if x.at is not None))
    found.items = list(dict.fromkeys(x.item for x in uses if x.item))
    found.subjects = list(dict.fromkeys(x.subject for x in uses if x.subject))
    found.needs_trigger = any(x.trigger for x in uses)


def _area_squares(fight: Fight, act: Act) -> Iterator[Square]:
    for at in fight.positions.area_choices(act):
        if at is not None:
            act.origin = act.user.space
            with suppress(Refused):
                fight.positions.place_area(act, at, None)
                yield at
    act.origin, act.area = act.user.space, 0


def _fits(fight: Fight, decision: Turn | Offer, use: Use) -> bool:
    try:
        prepared(fight, decision, use)
    except Refused:
        return False
    return True


def route_of(fight: Fight, act: Act) -> Route | None:
    """The decision to which a move action would lead, if it is plain movement."""
    node = next((x for x in act.plan.opening if isinstance(x, e.Move)), None)
    if node is None or node.who != "user":
        return None
    if node.to or node.squares.dice or node.midway or node.tramples:
        return None
    journey = walking.journey_of(fight, act, act.user, node)
    walking.legs(fight, act.user, journey.mode)
    return journey.route(act.user, journey.left()) if journey.plotted else None


def move_actions(who: Combatant) -> list[Power]:
    """Those that use nothing up, and are no attack."""
    ways = [way for way in who.repertoire.ways if way.action == "move" and not way.is_attack]
    return [way for way in ways if way.usage.per not in ("encounter", "day")]


def gaits(fight: Fight, who: Combatant) -> list[tuple[Use, Route]]:
    """The ruleset's and the creature's at-will ways of simply moving, the plainest first."""
    found = []
    for way in move_actions(who):
        use = Use(who.name, way.name, option=way.option)
        with suppress(Refused):
            route = route_of(fight, prepared(fight, Turn(fight), use))
            if route and (route.mode != "squeeze" or route.start.width < who.full_width):
                found.append((len(way.effects), -route.budget, use, route))
    return [(use, route) for _, _, use, route in sorted(found, key=lambda x: (x[0], x[1]))]


def provocations(route: Route, path: list[Square]) -> list[tuple[Square, Combatant]]:
    """Each enemy that a way provokes, with the square whose leaving first does so."""
    found: dict[Combatant, Square] = {}
    if route.provoked(path):
        for steps, left in enumerate([route.start.square, *path[:-1]], 1):
            for enemy in route.provoked(path[:steps]):
                found.setdefault(enemy, left)
    return [(square, enemy) for enemy, square in found.items()]


def provoked_by(fight: Fight, act: Act) -> list[Combatant]:
    """The enemies who could make an opportunity attack on a creature for shooting."""
    user = act.user
    if (
        not act.plan.provokes
        or user.barred & codes.PROVOKES_SHOOTING
        or fight.positions.unplaced(user)
    ):
        return []
    blow = Blow(user, act.targets, act.power, "", act.manner, act.weapon)
    return listeners.provoked(fight, Happening("shoots", user, None, (), blow))


def in_range(fight: Fight, act: Act) -> Squares:
    """The squares that a power could reach."""
    if act.plan.origin == "personal" or act.plan.charges:
        return 0
    return fight.positions.around(act.user.space, min(act.farthest(), fight.positions.span))


@dataclass
class Prospect:
    """An attack roll as it would stand, before any interrupt."""

    terms: list[Term]
    lean: int  # as in `Tally`
    against: str
    defense: int
    chance: float  # to hit


def prospect(
    fight: Fight, act: Act, target: Combatant, guess: int | None = None, bonus: int = 0
) -> Prospect | None:
    """Of an act's first attack roll. With a `guess`, that stands in for the target's defense."""
    act = _attacking(fight, act)
    node = _first_attack(act.power)
    if node is None:
        return None
    blow = Blow(act.user, act.targets or [target], act.power, node.defense, act.manner, act.weapon)
    strike = attacks.Strike(fight, act, node, target, blow)
    strike.bonus.add("on the roll", bonus)
    if guess is not None:
        strike.defense.total = guess
    hits = 0
    for face in range(1, _FACES + 1):
        strike.roll = face if strike.needs_roll() else None
        hits += strike.outcome() != "miss"
    chance, lean = hits / _FACES, strike.bonus.lean
    chance = 1 - (1 - chance) ** 2 if lean > 0 else chance**2 if lean else chance
    return Prospect(strike.bonus.terms, lean, strike.against, strike.defense.total, chance)


def hit_damage(
    fight: Fight, act: Act, target: Combatant
) -> tuple[list[int], int, tuple[str, ...]] | None:
    """The damage roll of an act's first attack, if that hits and is no critical hit."""
    act = _attacking(fight, act)
    attack = _first_attack(act.power)
    node = first_damage(attack) if attack else None
    if attack is None or node is None:
        return None
    outer = act.target, act.blow, act.outcome
    targets = act.targets or [target]
    act.blow = Blow(act.user, targets, act.power, attack.defense, act.manner, act.weapon)
    act.target, act.outcome = target, "hit"
    try:
        return damage.formula(fight, act, node, target)
    finally:
        act.target, act.blow, act.outcome = outer


def first_damage(attack: e.Attack) -> e.Damage | None:
    return next((x for x in attack.hit if isinstance(x, e.Damage) and x.who == "target"), None)


def _first_attack(power: Power) -> e.Attack | None:
    charge = _charge_in(power)
    effects = power.effects + (charge.attack if charge else ())
    return next((x for x in effects if isinstance(x, e.Attack)), None)


def _attacking(fight: Fight, act: Act) -> Act:
    """The act itself or, if it attacks only by using another power, that one."""
    if charge := _charge_in(act.power):
        return _armed(charging.closing_attack(fight, act, charge))
    use = next((x for x in act.power.effects if isinstance(x, e.UsePower)), None)
    ways = act.user.repertoire.meant_by(use.power) if use and use.who == "user" else []
    if act.plan.rolls or use is None or not ways:
        return act
    inner = Act(act.user, ways[0], act.use)
    inner.grant, inner.manner, inner.targets = use, act.manner, act.targets
    inner.scoped = modifiers.scoped(fight, act, act.user, use.rules)
    return _armed(inner)


def _armed(act: Act) -> Act:
    if act.plan.armed:
        act.weapon = next(iter(targeting.weapons_for(act.user, act.power)), None)
    return act


def risks(fight: Fight, route: Route, path: list[Square]) -> list[tuple[str, Square]]:
    """Where a willing way takes a climb, a fall, a hazard or a known trap: the first of each."""
    if route.conjuration or route.mode in routes.FORCED:
        return []
    layout, mover, width = fight.map, fight[route.mover], route.start.width
    relief = None if heights.is_airborne(mover) or heights.is_climber(mover) else layout.relief
    on_foot, here = not (route.aloft or route.mode == "teleport"), route.start
    found: dict[str, Square] = {}
    for square in path:
        there = layout.space(square, width)
        if route.snares >> square & 1:
            found.setdefault("a trap or a harmful zone", square)
        if not (on_foot or square == path[-1]):
            continue
        if there.squares & layout.board.hazards:
            found.setdefault("a hazard", square)
        rise = relief.height(there) - relief.height(here) if relief else 0
        is_a_fall = route.mode == "jump" or not there.squares & ~layout.board.pits
        if is_a_fall and rise <= -heights.SHEER:
            found.setdefault("a fall", square)
        elif on_foot and abs(rise) >= heights.SHEER:
            found.setdefault("a climb", square)
        here = there
    return list(found.items())
