"""The best way to use one power now: from where, and on whom."""

from itertools import islice
from typing import Final

from mypy_extensions import mypyc_attr

from bloodied.grid.board import Square, Squares, common, first, has, only, union, without
from bloodied.grid.spaces import distance
from bloodied.model.criteria import Test
from bloodied.model.errors import Refused
from bloodied.referee.answers import Use
from bloodied.referee.queries import criteria, legality, occupancy
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.scope import Scope
from bloodied.tactics import arsenal, values
from bloodied.tactics.arsenal import Tactic
from bloodied.tactics.ground import NO_SQUARE, Ground, flanking_places
from bloodied.tactics.knowledge import Figure, View

NO_PROMISE: Final = -1e9
_MOST_USES_TRIED: Final = 40


@mypyc_attr(free_list_len=1)
class Plan:
    """Stand in `square`, and use a power."""

    def __init__(self, tactic: Tactic, value: float, square: Square, targets: list[Figure]) -> None:
        self.tactic = tactic
        self.value = value
        self.square = square
        self.targets = targets
        self.at: Square | None = None
        self.flanks = False
        self.provokes = False

    def use(self, who: Combatant) -> Use:
        tactic = self.tactic
        names = tuple([x.who.name for x in self.targets]) if tactic.named else ()
        return Use(who.name, tactic.name, names, self.at, tactic.option)


def attack_plan(ground: Ground, tactic: Tactic, to_beat: float) -> Plan | None:
    """None if there is no use of it that is worth more than `to_beat`."""
    view = ground.view
    own = values.for_itself(view, tactic)
    if tactic.kind == arsenal.SINGLE:
        plan = _single(ground, tactic, to_beat - own)
    elif tactic.kind == arsenal.ODD:
        plan = listed_plan(view, tactic, legality.Chance(tactic.way), to_beat - own)
    else:
        plan = _area(ground, tactic, to_beat - own)
    if plan is None:
        return None
    plan.value += own
    return plan if plan.value > to_beat else None


def is_legal(view: View, chance: legality.Chance, plan: Plan) -> bool:
    return legality.accepts(view.fight, view.who, chance, plan.use(view.who))


def may_use(view: View, tactic: Tactic) -> bool:
    """Whether its requirements hold, as far as can be told before moving and aiming."""
    return not tactic.needs or _all_hold(view, tactic.needs, view.me)


def may_target(view: View, tactic: Tactic, figure: Figure) -> bool:
    """As far as can be told before moving."""
    return not tactic.tests or _all_hold(view, tactic.tests, figure)


def _all_hold(view: View, tests: list[Test], figure: Figure) -> bool:
    scope = Scope(view.who, figure.who)
    scope.candidate = figure.who
    return all(criteria.holds(view.fight, test, scope) for test in tests)


def _single(ground: Ground, tactic: Tactic, to_beat: float) -> Plan | None:
    """Enemies are tried from the most promising, since finding a place is what takes time."""
    view = ground.view
    best: Plan | None = None
    reach = tactic.reach + tactic.lunge
    for foe in view.foes:
        is_near = foe.away <= reach + ground.farthest
        foe.promise = values.harm(view, tactic, foe, not tactic.shot) if is_near else NO_PROMISE
    while (quarry := most_promising(view, to_beat)) is not None:
        value, quarry.promise = quarry.promise, NO_PROMISE
        places = ground.around(quarry, reach)
        if not (places and may_target(view, tactic, quarry)):
            continue
        flanks = 0
        if not (tactic.shot or quarry.exposure.to_all):
            flanks = common(places, flanking_places(view, quarry))
            flanks = common(flanks, union(ground.here, ground.shifts)) if view.engaged else flanks
            value = value if flanks else values.harm(view, tactic, quarry)
        if value <= to_beat:
            continue
        square = ground.spot(flanks or places, tactic.shot, quarry.who.space)
        if square == NO_SQUARE:
            continue
        plan = Plan(tactic, value, square, [quarry])
        plan.flanks = flanks != 0
        _count_the_cost(ground, plan)
        if plan.value > to_beat:
            best, to_beat = plan, plan.value
    if best is not None and tactic.most > 1:
        _add_targets(view, best)
    return best


def most_promising(view: View, to_beat: float) -> Figure | None:
    """The best enemy, unless none promises more than `to_beat`."""
    best = None
    for foe in view.foes:
        if foe.promise > to_beat:
            best, to_beat = foe, foe.promise
    return best


def _add_targets(view: View, plan: Plan) -> None:
    tactic, (foe,) = plan.tactic, plan.targets
    space = view.layout.space(plan.square, view.space.width)
    others = [
        other
        for other in view.foes
        if other is not foe
        and may_target(view, tactic, other)
        and distance(space, other.who.space) <= tactic.reach
        and view.layout.line_of_effect(space, other.who.space)
    ]
    others.sort(key=lambda other: -values.harm(view, tactic, other))
    more = [foe] * (tactic.most - 1) if tactic.whom.repeats and foe.hp > 1 else others
    for other in more[: tactic.most - 1]:
        plan.targets.append(other)
        plan.value += values.harm(view, tactic, other)


def _count_the_cost(ground: Ground, plan: Plan) -> None:
    view, square = ground.view, plan.square
    shoots_in_melee = plan.tactic.shot and view.is_threatened(square)
    plan.provokes = shoots_in_melee or not ground.is_free(square)
    if plan.provokes:
        plan.value -= values.exposure(view)
    if has(ground.unsafe, square):
        plan.value -= values.exposure(view) / 2


class _Stake:
    """What an area is worth for catching one creature, and the places from which it would."""

    def __init__(self, figure: Figure, places: Squares, value: float) -> None:
        self.figure, self.places, self.value = figure, places, value


def _area(ground: Ground, tactic: Tactic, to_beat: float) -> Plan | None:
    """From each enemy in turn, narrow down the places that catch the others and spare allies."""
    view, layout, size = ground.view, ground.view.layout, tactic.size
    stride = view.who.creature.speed if ground.gait else 0
    if tactic.kind == arsenal.BURST:
        within, radius, width = ground.farthest, size, view.space.width
    elif tactic.kind == arsenal.BLAST:
        within, radius, width = 1 + (stride if ground.gait else int(ground.shifts != 0)), 0, size
    else:
        within, radius, width = tactic.reach + stride, size, 1
    near = [x for x in view.foes if distance(view.space, x.who.space) <= within + size]
    if not near:
        return None
    allowed = (
        ground.places() if tactic.kind == arsenal.BURST else layout.near(view.space, within, width)
    )
    allowed = allowed & layout.open if tactic.kind == arsenal.AREA else allowed
    prizes: list[_Stake] = []
    at_most = 0.0
    for foe in near:
        places = layout.near(foe.who.space, radius, width) & allowed
        if places and may_target(view, tactic, foe):
            prizes.append(_Stake(foe, places, values.harm(view, tactic, foe)))
            at_most += prizes[-1].value
    if at_most <= to_beat:
        return None
    perils = [] if tactic.whom.side == "enemy" else view.friends
    perils = (
        [*perils, view.me]
        if tactic.whom.side != "enemy" and tactic.kind == arsenal.AREA
        else perils
    )
    best: Plan | None = None
    for seed in prizes:
        if best is not None and any(x is seed.figure for x in best.targets):
            continue
        plan, region = _gathered(view, tactic, seed, prizes, perils, radius, width)
        if plan.value > to_beat and _place(ground, plan, region) and plan.value > to_beat:
            best, to_beat = plan, plan.value
    return best


def _gathered(
    view: View,
    tactic: Tactic,
    seed: _Stake,
    prizes: list[_Stake],
    perils: list[Figure],
    radius: int,
    width: int,
) -> tuple[Plan, Squares]:
    plan, region = Plan(tactic, 0.0, NO_SQUARE, []), seed.places
    space, across = seed.figure.who.space, 2 * radius + width
    for friend in perils:
        if distance(space, friend.who.space) < across:
            if clear := without(region, view.layout.near(friend.who.space, radius, width)):
                region = clear
            else:
                plan.value -= values.mishap(tactic, friend)
    for prize in prizes:
        if distance(space, prize.figure.who.space) < across and (both := region & prize.places):
            region = both
            plan.value += prize.value
            plan.targets.append(prize.figure)
    return plan, region


def _place(ground: Ground, plan: Plan, region: Squares) -> bool:
    """Find where the area goes and where its user stands."""
    view, tactic = ground.view, plan.tactic
    layout, width, target = view.layout, view.space.width, plan.targets[0].who.space
    if tactic.kind == arsenal.BURST:
        plan.square = ground.spot(region, False, target)
    for _ in range(0 if tactic.kind == arsenal.BURST else 4):
        if not region or plan.square != NO_SQUARE:
            break
        near_by = region & layout.near(
            view.space, tactic.reach or 1, 1 if tactic.shot else tactic.size
        )
        plan.at = at = first(near_by or region)
        region ^= only(at)
        if tactic.kind == arsenal.BLAST:
            blast = layout.space(at, tactic.size)
            places = layout.near(blast, 1, width) & ground.places()
            places = without(places, layout.near(blast, 0, width))
            plan.square = ground.spot(places, True, target)
        elif layout.line_of_effect(layout.space(at), target):
            places = layout.near(layout.space(at), tactic.reach, width) & ground.places()
            places = without(places, layout.near(layout.space(at), tactic.size, width))
            plan.square = ground.spot(places, True, layout.space(at))
    if plan.square == NO_SQUARE:
        return False
    _count_the_cost(ground, plan)
    return True


def listed_plan(
    view: View, tactic: Tactic, chance: legality.Chance, to_beat: float = NO_PROMISE
) -> Plan | None:
    """The best of the uses that the referee lists, for a power that is not aimed as others are."""
    fight, who = view.fight, view.who
    best: Plan | None = None
    for use in _beside_foes(view, tactic, to_beat) or _listed(view, tactic, chance):
        try:
            act = legality.prepare(fight, who, chance, use)
        except Refused:
            continue
        caught = [x for target in act.targets for x in view.everyone() if x.who is target]
        plan = Plan(
            tactic, sum([worth_on(view, tactic, x) for x in caught]), view.space.square, caught
        )
        plan.at = use.at
        if use.at is not None and view.foes:  # a conjuration belongs near the enemy
            spot = view.layout.space(use.at)
            plan.value -= 0.01 * min([distance(spot, foe.who.space) for foe in view.foes])
        if best is None or plan.value > best.value:
            best = plan
    return best


def _beside_foes(view: View, tactic: Tactic, to_beat: float) -> list[Use]:
    """The uses worth trying of a wall or a conjuration: on each enemy in range, or next to it."""
    layout, uses = view.layout, []
    if not tactic.placed or (tactic.named and tactic.friendly):
        return []
    free = layout.near(view.space, tactic.reach) & layout.open
    for foe in view.foes:
        if tactic.rolls and worth_on(view, tactic, foe) <= to_beat:
            continue
        if tactic.way.range.shape == "wall":
            spots = foe.who.space.squares & free
        else:
            taken = occupancy.occupied(view.fight, None, None, foe.who.space, 1)
            spots = without(layout.near(foe.who.space, 1) & free, taken)
        names = (foe.who.name,) if tactic.named else ()
        if spots:
            uses.append(Use(view.who.name, tactic.name, names, first(spots), tactic.option))
    return uses


def _listed(view: View, tactic: Tactic, chance: legality.Chance) -> list[Use]:
    if tactic.placed and tactic.rolls:
        return []  # it attacks, and no enemy is in range
    return list(islice(legality.legal_uses(view.fight, view.who, chance), _MOST_USES_TRIED))


def worth_on(view: View, tactic: Tactic, figure: Figure) -> float:
    if any(foe is figure for foe in view.foes):
        flanking = not tactic.shot and view.fight.positions.flanks(view.who, figure.who)
        return values.harm(view, tactic, figure, flanking)
    if tactic.friendly:
        return values.succour(tactic.hit, figure)
    return -values.mishap(tactic, figure)
