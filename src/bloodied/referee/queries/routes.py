"""Which ways a creature can go, and the decision of which it takes."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_
from typing import Final

from mypy_extensions import mypyc_attr

from bloodied.grid.board import MAX_SIDE, Square, Squares, each, has, only, union, without
from bloodied.grid.paths import Reach, Steps, touching
from bloodied.grid.spaces import NOWHERE, Space, distance, gap
from bloodied.model.criteria import Creatures, Place
from bloodied.model.errors import Refused
from bloodied.referee.answers import Answer, Go
from bloodied.referee.decisions import Decision
from bloodied.referee.queries import (
    bans,
    criteria,
    heights,
    knowledge,
    listeners,
    modifiers,
    terrain,
    things,
)
from bloodied.referee.queries.occupancy import occupied
from bloodied.referee.state import codes
from bloodied.referee.state.combatant import Combatant, Lasting
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.scope import Act, Happening

ANYWHERE: Final[Squares] = -1
FORCED: Final = ("push", "pull", "slide")
# Any other way of moving is barred as walking is.
_BARRED_AS: Final = {
    **{mode: codes.bits("moves", mode) for mode in ("crawl", "shift", "charge", "teleport")},
    **dict.fromkeys(FORCED, codes.bits("forces")),
    "rise": codes.CRAWLS,
}
OFF_THE_GROUND: Final = ("fly", "jump", "burrow")


@mypyc_attr(free_list_len=1)
class Route(Decision):
    """`who` chooses the way that `mover` goes. Sets of squares hold top left squares."""

    def __init__(
        self,
        fight: Fight,
        act: Act,
        who: Combatant,
        mover: str,
        start: Space,
        mode: str,
        budget: int,
    ) -> None:
        self._fight = fight
        self.who = who
        self.use = act.root
        self.mover = mover
        self.start = start
        self.mode = mode
        self.budget = budget
        self.ground = fight.map.steps(start.width, 0)  # what walls and terrain allow
        self.steps = self.ground  # and of that, what this kind of movement allows
        self.barred: Squares = 0  # it cannot enter these
        self.taken: Squares = 0  # nor stop in these
        # What the chooser does not know of bars no square. The mover finds it on the way.
        self.lurking = knowledge.unknown_to(fight, act, who)
        # One who goes on foot is told of obstacles only as far as it can go.
        self.walker: Combatant | None = None
        self.through: tuple[Combatant, ...] = ()  # the enemies whose spaces it can pass
        self.goal = ANYWHERE
        self.goal_rule = ""
        self.required = False  # it cannot stay where it is
        self.resumed = False  # an interrupt has spoilt the way first chosen
        self.rest: list[Square] = []  # and this much of it was still to go
        self.provokes = False
        self.conjuration = False
        self.aloft = False  # hazards and pits are nothing to it on the way
        self.perils = fight.map.perils(start.width)  # it enters these only if told to
        self.snares: Squares = 0  # and goes round these if it can: the traps that it knows of
        self.spared: tuple[Combatant, ...] = ()  # whom it does not provoke
        self.via: tuple[Squares, ...] = ()  # it would rather pass through one place of each
        self.usual: list[Square] = []  # the way it goes if nobody says

    def reach(self, goal: Squares = 0) -> Reach:
        """The flood from the start. It goes round hazards, pits, and traps on the way to a goal."""
        perils = 0 if self.aloft or self.mode in FORCED else self.perils
        barred = self.barred | without(perils, goal) if perils else self.barred
        if self.snares and goal:
            spots = without(goal, self.snares) or goal
            wary = barred | without(self.snares, spots)
            reach = self.steps.spread(self.start.square, self.budget, wary, spots)
            if reach.squares & spots:
                return reach
        return self.steps.spread(self.start.square, self.budget, barred, goal)

    def obstacles(self, within: int = MAX_SIDE) -> tuple[Squares, Squares]:
        """`barred` and `taken`, for planning a way that is longer than this move."""
        if self.walker is None:
            return self.barred, self.taken
        fight, width = self._fight, self.start.width
        barred, taken = obstacles(
            fight, self.walker, width, self.mode, self.through, self.lurking, within
        )
        return union(barred, self.barred), union(taken, self.taken)

    def ends(self) -> Squares:
        """Everywhere that it can end up, other than where it is."""
        layout, start = self._fight.map, self.start
        free = self._stops()
        if self.mode != "teleport":
            return self.reach().squares & free
        near = layout.near(start, self.budget, start.width) & free
        for square in each(near):
            is_seen = layout.line_of_effect(self.who.space, layout.space(square, start.width))
            if not is_seen or self._hop(square) > self.budget:
                near ^= only(square)
        return near

    def _stops(self) -> Squares:
        places = self.ground.fits if self.goal == ANYWHERE else self.goal & self.ground.fits
        return without(places, union(self.taken, only(self.start.square)))

    def _hop(self, square: Square) -> int:
        layout = self._fight.map
        return distance(layout.space(self.start.square), layout.space(square))

    def path_to(self, square: Square) -> list[Square]:
        reach = self.reach(only(square))
        if not has(reach.squares, square):
            name, length = self._fight.map.board.name(square), self._fight.switches.length
            rule = f" {self.goal_rule}" if self.steps is not self.ground else ""
            raise Refused(
                "movement", f"{self.mover} has no way to {name} within {length(self.budget)}.{rule}"
            )
        shunned = self._threatened() if self.provokes else 0
        path = reach.path(square, shunned)
        for count in range(len(self.via), 0, -1):
            via = self.via[:count]
            if all(any(places >> step & 1 for step in path) for places in via):
                break
            if detour := self._by_way_of(reach, square, shunned, via):
                return detour
        return path

    def _by_way_of(
        self, reach: Reach, square: Square, shunned: Squares, via: Sequence[Squares]
    ) -> list[Square] | None:
        """A way to a place, within a flood, that passes through one of each set of places."""
        if not has(reach.squares, square):
            return None
        if not via:
            return reach.path(square, shunned)
        barred = without(self.ground.fits, reach.squares)
        stops = without(reduce(or_, via), self.taken)
        for cost, layer in enumerate(reach.layers):
            for stop in each(layer & stops):
                onward = self.steps.spread(stop, len(reach.layers) - 1 - cost, barred, 1 << square)
                others = [places for places in via if not places >> stop & 1]
                rest = self._by_way_of(onward, square, shunned, others)
                if rest is not None:
                    return reach.path(stop, shunned) + rest
        return None

    def _threatened(self) -> Squares:
        """The places within the move that an enemy is next to."""
        layout, width = self._fight.map, self.start.width
        squares = 0
        for other in self._fight.order:
            if distance(self.start, other.space) > self.budget + 1:
                continue
            alert = other.present and other.threatens
            alert = alert and not (self.lurking and other in self.lurking)
            if alert and other.side != self.who.side and other not in self.spared:
                squares = union(squares, layout.near(other.space, 1, width))
        return squares

    def provoked(self, path: Sequence[Square]) -> list[Combatant]:
        """The enemies who could make an opportunity attack if the mover went that way."""
        fight, space = self._fight, self._fight.map.space
        found = []
        for square in [self.start.square, *path][:-1] if self.provokes else ():
            step = Happening("leaves", self.who, None, ("walk",))
            step.space = space(square, self.start.width)
            found += listeners.provoked(fight, step)
        return [enemy for enemy in dict.fromkeys(found) if enemy not in self.spared]

    def accept(self, answer: Answer) -> list[Square]:
        if not isinstance(answer, Go):
            raise Refused("waiting", f"The referee is waiting to hear where {self.mover} goes.")
        path, start = list(answer.path), self.start.square
        if path and path[0] == start:
            del path[0]
        end = path[-1] if path else start if answer.to is None else answer.to
        if end == start and not path:
            if self.required:
                raise Refused("movement", f"{self.mover} must move. {self.goal_rule}".strip())
            return []
        board = self._fight.map.board
        if end < 0 or not has(self.ground.fits, end):
            raise Refused("movement", f"There is no room for {self.mover} at {board.name(end)}.")
        if has(self.taken, end):
            raise self._cannot_stop(end, ": it is occupied.")
        if self.mode == "teleport":
            if not self.ends() >> end & 1:
                length = self._fight.switches.length(self.budget)
                name = board.name(end)
                raise Refused("teleporting", f"{name} is not a space in sight within {length}.")
            return [end]
        if path:
            self._check_steps(path)
        if not self.goal >> end & 1:
            raise self._cannot_stop(end, f". {self.goal_rule}")
        return path or self.path_to(end)

    def _cannot_stop(self, square: Square, why: str) -> Refused:
        name = self._fight.map.board.name(square)
        return Refused("movement", f"{self.mover} cannot stop at {name}{why}")

    def _check_steps(self, path: list[Square]) -> None:
        layout, origin, spent = self._fight.map, self.start.square, 0
        for to in path:
            cost = self.steps.cost(origin, to)
            if not cost or has(self.barred, to):
                if distance(layout.space(origin), layout.space(to)) != 1:
                    why = "A path names every square entered."
                elif not layout.steps(self.start.width, 0).cost(origin, to):
                    why = "A wall, its corner or a closed door is in the way."
                elif self._is_too_high(origin, to):
                    why = "The ground there is too high."
                else:
                    why = self.goal_rule if not cost else "A creature is in the way."
                step = f"from {layout.board.name(origin)} to {layout.board.name(to)}"
                raise Refused("movement", f"{self.mover} cannot go {step}. {why}")
            origin, spent = to, spent + cost
        if spent > self.budget:
            length = self._fight.switches.length
            raise Refused(
                "movement",
                f"That way costs {length(spent)}, and {self.mover} has {length(self.budget)}.",
            )

    def _is_too_high(self, origin: Square, to: Square) -> bool:
        if self.mode == "jump":
            return bool(heights.too_high_to_jump(self._fight, self.start, self.budget) >> to & 1)
        return not self.ground.cost(origin, to)

    def nearest_end(self) -> list[Square]:
        """A cheapest way to where it may stop; empty if there is none."""
        free = self._stops()
        if self.mode == "teleport":
            return sorted(each(self.ends()), key=self._hop)[:1]
        reach = self.reach(without(free, self.perils))
        layer = reach.nearest(free)
        return reach.path(reach.straightest_first(layer)[0]) if layer else []

    def options(self) -> Iterator[Answer]:
        if not self.required:
            yield Go()
        for square in each(self.ends()):
            yield Go(to=square)

    def default(self) -> Answer:
        return Go(tuple(self.usual))


def hindrance(fight: Fight, mover: Combatant, mode: str) -> str:
    """The condition that keeps a creature from moving in this way."""
    if not mover.present:
        return "out of the fight"
    if not mover.maybe_barred:
        return ""
    if mover.apart:
        if "removed from play" in mover.conditions:
            return "removed from play"
        if mode != "teleport":
            return "swallowed"
    return bans.barred(fight, mover, _BARRED_AS.get(mode, codes.WALKS))


def is_aloft(mover: Combatant, mode: str) -> bool:
    """Whether it moves clear of the ground's terrain."""
    return mode in OFF_THE_GROUND or bool(mover.being & codes.FLYING)


def obstacles(
    fight: Fight,
    mover: Combatant,
    width: int,
    mode: str = "walk",
    through: tuple[Combatant, ...] = (),
    ignored: list[object] | None = None,
    within: int = MAX_SIDE,
) -> tuple[Squares, Squares]:
    """Where others keep a willing mover from passing, and from stopping, within so many steps."""
    layout, side, barred, taken = fight.map, mover.payer.side, 0, 0
    for other in fight.order:
        if distance(mover.space, other.space) > within or other is mover or not other.present:
            continue
        shares = (mover.being | other.being) & codes.SHARING_SPACE
        if shares or other.mount is not None or other.apart or (ignored and other in ignored):
            continue
        if other.being & (codes.PRONE if other.side == side else codes.HELPLESS):
            continue
        if other.side != side and _blocks(fight, other, mover) and other not in through:
            barred = union(barred, layout.near(other.space, 0, width))
        else:
            taken = union(taken, layout.near(other.space, 0, width))
    for lasting in fight.effects:
        if lasting.conjuration and not (ignored and lasting in ignored):
            places = touching(lasting.space.squares, width, layout.stride)
            taken, barred = taken | places, barred | (0 if lasting.source.side == side else places)
    taken = union(taken, barred)
    if mover.being & codes.PHASING:
        return 0, taken | footing(fight, mover, width).fits & ~layout.steps(width, 0).fits
    flies = mode in ("fly", "burrow") or mover.being & codes.FLYING
    return 0 if flies else barred, taken


def _blocks(fight: Fight, enemy: Combatant, mover: Combatant) -> bool:
    return abs(enemy.size - mover.size) < 2 and not (
        bans.barred(fight, mover, codes.IS_BLOCKED, enemy)
        or bans.barred(fight, enemy, codes.BLOCKS, mover)
    )


def footing(fight: Fight, mover: Combatant, width: int, mode: str = "walk") -> Steps:
    layout = fight.map
    if mover.being & codes.PHASING:
        return layout.bare().steps(width, 0)
    if mode in OFF_THE_GROUND:
        return layout.steps(width, 0)
    difficult = 0
    hindered = codes.IS_HINDERED_SHIFTING if mode == "shift" else codes.IS_HINDERED
    if not bans.barred(fight, mover, hindered):
        difficult = layout.rough
        if fight.hindering:
            difficult |= terrain.made(fight, "difficult", mover)
    if layout.relief is not None or layout.water:
        return heights.footing(fight, mover, width, difficult)
    return layout.steps(width, difficult)


def willing(
    fight: Fight,
    act: Act,
    who: Combatant,
    mover: Combatant,
    mode: str,
    budget: int,
    through: tuple[Combatant, ...] = (),
) -> Route:
    start = mover.space
    if mode == "squeeze" and start.width == mover.full_width > 1:
        start = fight.map.space(start.square, modifiers.squeezed_width(fight, mover))
    route = Route(fight, act, who, mover.name, start, mode, budget)
    width, lurking = start.width, route.lurking
    if mode == "teleport":
        route.taken = touching(occupied(fight, mover, lurking), width, fight.map.stride)
    else:
        route.walker, route.through = mover, through
        route.barred, route.taken = obstacles(fight, mover, width, mode, through, lurking, budget)
        route.ground = route.steps = footing(fight, mover, width, mode)
        route.aloft = is_aloft(mover, mode)
        if fight.map.relief is not None:
            route.perils = heights.perils(fight, mover, width)
            route.barred |= heights.too_high_to_jump(fight, start, budget) if mode == "jump" else 0
        if fight.things:
            route.snares = things.snares(fight, who, width)
    if mover.maybe_barred & codes.APPROACHES:
        _keep_away(fight, mover, route)
    return route


def _keep_away(fight: Fight, mover: Combatant, route: Route) -> None:
    """Bar the squares that are nearer than its own to whoever has repelled it."""
    for ban, lasting in mover.bans:
        if ban.bits & codes.APPROACHES and lasting.source.present:
            space = lasting.source.space
            nearer = fight.map.near(
                space, max(distance(route.start, space) - 1, 0), route.start.width
            )
            route.barred, route.taken = union(route.barred, nearer), union(route.taken, nearer)


def forced(
    fight: Fight, act: Act, mover: Combatant, mode: str, budget: int, source: Space | None = None
) -> Route:
    """Forced movement: terrain costs nothing, and every creature is an obstacle."""
    start, stride = mover.space, fight.map.stride
    route = Route(fight, act, act.user, mover.name, start, mode, budget)
    others = occupied(fight, mover, route.lurking, start, budget + 1)
    route.barred = route.taken = touching(others, start.width, stride)
    if fight.map.relief is not None and mode != "teleport":
        route.ground = route.steps = heights.forced_steps(fight, mover)
    if mode in ("push", "pull"):
        place = fight.map.board.name(source.square) if source else act.user.name
        source = source or (act.origin if act.plan.source else act.user.space)
        most = distance(source, start) + (budget if mode == "push" else 0)
        route.steps = fight.map.radial(route.ground, start.width, source, mode == "push", most)
        further = "farther from" if mode == "push" else "nearer to"
        route.goal_rule = f"Each square of a {mode} must be {further} {place}."
        x, y = gap(source, start)
        if not (x or y) and act.cause and act.cause.other_space is not NOWHERE:
            x, y = gap(start, act.cause.other_space)  # a trap underfoot throws it back
        route.usual = _straight(route, *((x, y) if mode == "push" else (-x, -y)))
    return route


def confine(fight: Fight, act: Act, route: Route, place: Place) -> None:
    """Let a route end only in a place; nowhere, if there is no such place."""
    near, start, fits, of = fight.map.near, route.start, route.ground.fits, act.creature(place.of)
    route.goal, where = 0, "there"
    if place.how == "outside":
        blow = act.cause.blow if act.cause else None
        area = act.area if place.of == "user" else blow.area if blow else 0
        route.goal = without(fits, touching(area, start.width, fight.map.stride))
        where = "in a nearest square outside the area"
    elif place.how == "inside":
        for square in each(act.area):
            route.goal |= near(fight.map.space(square), place.squares, start.width)
        where = "in or beside the area" if place.squares else "in the area"
    elif place.among or place.how == "beyond":
        among = place.among or Creatures(only=place.of)
        for who in fight.order:
            is_other = who.present and who.space is not start
            if is_other and criteria.passes(fight, among, who, act):
                route.goal |= near(who.space, place.squares, start.width)
        where = "by one of the creatures that the power names"
        if place.how == "beyond":
            route.goal, where = without(fits, route.goal), "clear of those that the power names"
    elif place.how == "vacated":
        fallen = of.space if of and not of.present else None
        left = act.set_out_from if place.of == "user" else act.vacated or fallen
        route.goal = near(left, 0, start.width) if left else 0
        where = f"in the space that {of.name if of else 'the target'} left"
    elif of and place.how == "within":
        route.goal, length = near(of.space, place.squares, start.width), fight.switches.length
        how_near = "adjacent to" if place.squares == 1 else f"within {length(place.squares)} of"
        where = f"{how_near} {of.name}"
    elif of and place.how == "nearer":
        route.goal = near(of.space, max(distance(start, of.space) - 1, 0), start.width)
        where = f"nearer to {of.name}"
    elif of:
        route.goal = without(fits, near(of.space, distance(start, of.space), start.width))
        where = f"farther from {of.name}"
    route.goal_rule = f"{route.goal_rule} It must end {where}.".strip()


def _straight(route: Route, x: int, y: int) -> list[Square]:
    """Along the line in that direction, as far as it can go."""
    path: list[Square] = []
    length, here = max(abs(x), abs(y)), route.start.square
    while length and len(path) < route.budget:
        count = len(path) + 1
        to = route.start.square + round(y * count / length) * route.steps.stride
        to += round(x * count / length)
        if not route.steps.cost(here, to) or has(route.barred, to):
            break
        path.append(to)
        here = to
    return path


def for_conjuration(fight: Fight, act: Act, conjured: Lasting, budget: int) -> Route:
    name = f"the {conjured.conjuration}"
    route = Route(fight, act, act.user, name, conjured.space, "slide", budget)
    route.conjuration = True
    route.taken = occupied(fight, None, route.lurking) & ~conjured.space.squares
    return route
