"""Moving a creature along a chosen path, one square at a time, with all that each step sets off."""

from collections.abc import Callable
from functools import partial
from itertools import takewhile
from typing import Final

from mypy_extensions import mypyc_attr

from bloodied.grid.board import Square, Squares, common, has, union
from bloodied.grid.paths import touching
from bloodied.grid.spaces import NOWHERE, Space, distance
from bloodied.model.amounts import Amount
from bloodied.referee.decisions import Resolution
from bloodied.referee.events import Moved
from bloodied.referee.queries import (
    amounts,
    bans,
    heights,
    listeners,
    modifiers,
    occupancy,
    routes,
)
from bloodied.referee.queries.routes import hindrance
from bloodied.referee.rules import passages, rolls, triggers
from bloodied.referee.rules.effects import auras, lasting
from bloodied.referee.rules.movement import falling
from bloodied.referee.rules.movement.placement import place
from bloodied.referee.rules.questions import ask_who_is_provoked, settled
from bloodied.referee.state import codes
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.listener import STEPS, Found, Listener
from bloodied.referee.state.scope import Act, Happening

PROVOKING: Final = ("walk", "crawl", "squeeze", "charge", "fly", "jump", "burrow")
_NOT_ON_FOOT: Final = ("fly", "jump", "burrow", "teleport")


@mypyc_attr(free_list_len=1)
class Journey:
    """One creature's movement in one effect."""

    spent = 0
    steps_taken = 0  # of the last path
    first_half: int | None = None  # what that has spent, if this completes a double move
    forced = False
    through: tuple[Combatant, ...] = ()  # the enemies whose spaces it can pass
    dragged: Combatant | None = None
    by_a_grab = False  # the dragged comes along only for as long as that holds
    spared: tuple[Combatant, ...] = ()  # whom it does not provoke
    on_the_way: Callable[[], Resolution[None]] | None = None  # what it does after each step
    halted = False  # it has fallen, or a power has ended its movement
    _slipped = 0  # the squares that it falls in this step, having lost its hold on the way down
    _set_out_from = NOWHERE
    _event: Moved | None = None
    _pauses = 0  # of the fight's, when that event was begun

    def __init__(
        self, fight: Fight, act: Act, mover: Combatant, mode: str, squares: Amount, provokes: bool
    ) -> None:
        self.fight = fight
        self.act = act
        self.mover = mover
        self.mode = mode
        self.squares = squares
        self.plotted = mover.space.squares != 0  # or else it is made on a real mat, in one step
        self.provokes = provokes and not bans.barred(fight, mover, codes.PROVOKES_MOVING)
        if self.provokes and mover.maybe_barred & codes.PROVOKES_MOVING:
            self.spared = tuple(
                [x for x in fight.order if bans.barred(fight, mover, codes.PROVOKES_MOVING, x)]
            )
        self._details = ("walk" if mode in PROVOKING else "shift" if mode == "rise" else mode,)

    @property
    def _travellers(self) -> tuple[Combatant, ...]:
        return (*self.mover.riders, self.mover) if self.mover.riders else (self.mover,)

    def left(self) -> int:
        """The squares still to go. It is asked anew, since a mover can be slowed on the way."""
        fight, mover = self.fight, self.mover
        pace = modifiers.speed(fight, mover, self.mode) if self.squares.terms else 0
        if pace and fight.positions.in_water(self._set_out_from):
            pace = max(pace, modifiers.speed(fight, mover, "swim"))  # it keeps that for the move
        if mover.being & codes.SQUEEZING or self.mode == "squeeze":
            pace += modifiers.change_to(fight, mover, "squeezing speed", pace)
            pace //= 1 if self.mode == "squeeze" else 2  # the action halves it by its own text
        squares = amounts.constant(fight, self.squares, self.act, mover, pace)
        if self.mode in routes.FORCED:
            squares += modifiers.change_to(fight, mover, "forced movement")
        elif self.mode == "shift" and mover.bearings:
            squares += modifiers.change_to(fight, mover, "shift")
        if self.first_half is not None:
            squares += max(squares - self.first_half, 0)
        return squares - self.spent

    def roll(self) -> Resolution[None]:
        """Roll the distance, if it has dice."""
        if self.squares.dice:
            total = yield from rolls.total_of(
                self.fight, self.act, self.squares, self.mover, "distance"
            )
            self.squares = Amount(total)

    def able(self) -> bool:
        if self.halted:
            return False
        driver = self.mover.payer
        willing = not (self.forced or self.act.unstoppable)
        if willing and driver is self.act.user.payer and not driver.can_act:
            return self.act.action == "no action" and self.mode == "teleport"
        return not hindrance(self.fight, self.mover, self.mode)

    def route(self, chooser: Combatant, squares: int) -> routes.Route:
        """The ways in which it can go that far, willingly."""
        mode = "walk" if self.mode == "charge" else self.mode
        route = routes.willing(
            self.fight, self.act, chooser, self.mover, mode, squares, self.through
        )
        route.provokes = self.provokes and mode in PROVOKING
        return route

    def make(self, by_squares: Resolution[object]) -> Resolution[object]:
        """The movement itself, which comes to True if it is made. `by_squares` plots it."""
        return by_squares if self.plotted else self._in_one_step()

    def appear(self, origin: Space) -> Resolution[None]:
        """The mover has been put in another space, with no way between the two."""
        if self.plotted:
            yield from self.after_step(origin, self.mover.space)
        else:
            self.fight.forget()

    def follow(self, route: routes.Route, path: list[Square]) -> Resolution[bool]:
        """Go along a checked path; False if something stops or displaces the mover on the way."""
        fight, mover, layout = self.fight, self.mover, self.fight.map
        if mover.space.square != route.start.square or not self.able():  # the GM has stepped in
            return False
        if route.lurking and (clear := self._clear_part(route, path)) != path:
            if (yield from self.follow(route, clear)):
                fight.note_obstacle(mover)
                self.halted = True
            return False
        trail = [mover.space]
        self._set_out_from = mover.space
        watched, told = self._watched(route.start, path), len(fight.events)
        disturbed = False
        for square in path:
            origin, to = trail[-1], layout.space(square, route.start.width)
            if disturbed and not self._can_go_on(origin, square):
                break
            eventful = common(origin.squares, watched) or common(to.squares, watched)
            if eventful and not (yield from self._before_step(origin, to)):
                break
            self.spent += route.steps.cost(origin.square, square)
            self._step(origin, to)
            trail.append(to)
            if eventful:
                yield from self.after_step(origin, to, len(trail) > len(path))
                if len(fight.events) > told + 1:
                    disturbed, watched = True, self._watched(route.start, path)
        arrived, self.steps_taken = len(trail) > len(path), len(trail) - 1
        if mover.space is trail[-1] and (disturbed or not arrived):
            return not self._go_back(trail) and arrived
        return arrived

    def _clear_part(self, route: routes.Route, path: list[Square]) -> list[Square]:
        """As much of a path as leads to a free space before something unknown bars it."""
        fight, mover, width = self.fight, self.mover, route.start.width
        if self.forced or self.mode == "teleport":
            barred = taken = touching(occupancy.occupied(fight, mover), width, fight.map.stride)
        else:
            barred, taken = routes.obstacles(fight, mover, width, self.mode, self.through)
        clear = list(takewhile(lambda square: not barred >> square & 1, path))
        while clear and taken >> clear[-1] & 1:
            clear.pop()
        return clear

    def _watched(self, start: Space, path: list[Square]) -> Squares:
        """The squares in which a step might set something off."""
        layout, side, way = self.fight.map, self.mover.side, self._details[0]
        squares = layout.eventful
        if self.on_the_way or self.fight.conditional or (squares and self.mode == "jump"):
            return -1
        farthest = (
            max(len(path), distance(start, layout.space(path[-1], start.width))) if path else 0
        )
        for listener in self.fight.sentries:
            owner, reach = listener.owner, listener.reach
            if reach and distance(owner.space, start) > farthest + reach + 1:
                continue
            if (owner.side == side and listener.wary) or not (owner.present or listener.watch):
                continue
            if listeners.is_spent(self.fight, listener):
                continue
            if not listener.details or way in listener.details:
                squares = union(squares, layout.near(owner.space, reach) if reach else -1)
        return squares

    def _before_step(self, origin: Space, to: Space) -> Resolution[bool]:
        fight, mover = self.fight, self.mover
        if self.forced:
            if self._is_danger(origin, to):
                total = yield from rolls.save(fight, mover, "being forced into danger")
                if total >= rolls.SAVE_DC and self.mode == "teleport":
                    fight.note(mover, "stopped", "it stays where it is")
                    return False
                if total >= rolls.SAVE_DC:
                    lasting.afflict(fight, mover, "prone")
                    fight.note(mover, "stopped", "it falls prone at the edge")
                    return False
        elif found := self._awaiting(fight.before, origin, to):
            possible = partial(self._can_go_on, origin, to.square)
            for _, happening in found:
                happening.possible = possible
            yield from triggers.window(fight, found, early=True)
            self.halted |= any(happening.cancelled for _, happening in found)
            if not possible():
                return False
        if fight.map.relief is not None and not self.forced:
            return (yield from self._climb(origin, to))
        return True

    def _rise(self, origin: Space, to: Space) -> int:
        """How much higher a step takes one who keeps to the ground."""
        relief = self.fight.map.relief
        if relief is None or heights.is_airborne(self.mover):
            return 0
        return relief.height(to) - relief.height(origin)

    def _is_danger(self, origin: Space, to: Space) -> bool:
        board, entered = self.fight.map.board, to.squares & ~origin.squares
        if entered & board.hazards and not self._hovers():
            return True
        if self.mode != "teleport" and self._rise(origin, to) <= -heights.SHEER:
            return True
        over_a_pit = entered & board.pits and origin.squares & ~board.pits
        return bool(over_a_pit) and not heights.is_airborne(self.mover)

    def _climb(self, origin: Space, to: Space) -> Resolution[bool]:
        """Make the checks that a step calls for; False if it is then not taken."""
        fight, mover, rise = self.fight, self.mover, self._rise(origin, to)
        if abs(rise) < heights.SHEER or heights.is_climber(mover) or "phasing" in mover.conditions:
            return True
        if self.mode in _NOT_ON_FOOT or not to.squares & ~fight.map.board.pits:
            return True
        climbed, slips = yield from falling.climb(fight, mover, abs(rise))
        if mover.space is not origin or not self.able():
            return False
        if climbed == abs(rise):
            return True
        if slips and rise < 0:
            self._slipped = -rise - climbed
            return True
        self.halted = True
        fight.note(mover, "stopped", "it fails the climb")
        if slips and climbed:
            yield from falling.fall(fight, mover, climbed)
        return False

    def _hovers(self) -> bool:
        """Whether it stays off the ground when it stops."""
        creature = self.mover.creature
        if "flying" in self.mover.conditions or "hover" in creature.tags:
            return "prone" not in self.mover.conditions
        return self.mode == "fly" and "fly" in creature.speeds

    def after_step(self, origin: Space, to: Space, landing: bool = True) -> Resolution[None]:
        found = self._awaiting(self.fight.after, origin, to)
        if self.fight.map.eventful:
            if self.mode not in routes.OFF_THE_GROUND:
                yield from self._meet_ground(origin, to)
            elif landing:
                yield from self._meet_ground(NOWHERE, to)
        if self.on_the_way:
            yield from self.on_the_way()
        if found:
            yield from triggers.window(self.fight, found)
            self.halted |= any(happening.cancelled for _, happening in found)

    def _can_go_on(self, origin: Space, square: Square) -> bool:
        fight, mover = self.fight, self.mover
        if mover.space is not origin or not self.able():
            return False
        width = origin.width
        if self.mode == "squeeze" and width == mover.full_width > 1:
            width = modifiers.squeezed_width(fight, mover)
        if self.mode == "teleport" or self.forced:
            return not fight.map.space(square, width).squares & occupancy.occupied(fight, mover)
        cost = routes.footing(fight, mover, width, self.mode).cost(origin.square, square)
        barred, _ = routes.obstacles(fight, mover, width, self.mode, self.through, None, 1)
        return 0 < cost <= self.left() and not has(barred, square)

    def _step(self, origin: Space, to: Space) -> None:
        fight, dragged = self.fight, self.dragged
        event = self._event
        if event is None or event is not fight.events[-1] or self._pauses != fight.pauses:
            event = Moved(self.mover.name, self.mode, [], 0)
            self._event, self._pauses = event, fight.pauses
            fight.events.append(event)
        event.path.append(to.square)
        if not self.forced and self.mover.moved_turn != fight.turn:
            self.mover.moved_turn, self.mover.moved_from = fight.turn, origin
        if dragged and (not self.by_a_grab or self.mover in dragged.sources_of("grabbed")):
            behind = fight.map.space(origin.square, dragged.space.width)
            if distance(to, dragged.space) != 1 and self._room_for(dragged, behind, to):
                dragged.space = behind
        place(fight, self.mover, to, not self.forced)

    def _room_for(self, dragged: Combatant, space: Space, mover: Space) -> bool:
        others = occupancy.occupied(self.fight, dragged) & ~self.mover.space.squares | mover.squares
        fits = self.fight.map.steps(space.width, 0).fits >> space.square & 1
        return bool(fits) and not space.squares & others

    def _awaiting(self, table: dict[str, list[Listener]], origin: Space, to: Space) -> Found:
        found: Found = []
        for moment in STEPS:
            if moment not in table:
                continue
            space, other = (origin, to) if moment in ("leaves", "leaves area") else (to, origin)
            for traveller in self._travellers:
                happening = Happening(moment, traveller, None, self._details)
                happening.space, happening.other_space = space, other
                found += listeners.awaiting(self.fight, table, happening)
        if found and self.forced:  # it enters zones and auras, and offers nothing
            return [pair for pair in found if pair[0].watch or pair[0].trigger.details]
        safe = not self.provokes or (self.mode == "burrow" and self.spent > 0)
        if found and (safe or self.spared):
            return [
                (listener, happening)
                for listener, happening in found
                if not (_is_opportunity(listener) and (safe or listener.owner in self.spared))
            ]
        return found

    def _meet_ground(self, origin: Space, to: Space) -> Resolution[None]:
        fight, mover, board = self.fight, self.mover, self.fight.map.board
        if to.squares & board.hazards & ~origin.squares and not self._hovers():
            text = f"{mover.name} enters the hazard at {board.name(to.square)}."
            yield from passages.put_to_gm(fight, mover, "Hazard", text)
        squares = self._drop(self._set_out_from if origin is NOWHERE else origin, to)
        if (self._slipped or squares >= heights.SHEER) and mover.present and mover.space is to:
            self.halted = True
            yield from falling.fall(fight, mover, self._slipped or squares)

    def _drop(self, origin: Space, to: Space) -> int:
        """How far it falls in coming from one space to another, unless it climbs."""
        board, drop = self.fight.map.board, -self._rise(origin, to)
        if self.mode in routes.FORCED or self.mode == "jump":
            return drop
        if to.squares & ~board.pits:
            return 0
        if self.mode in _NOT_ON_FOOT:  # it arrives at the level of the floor
            return min(drop, board.pit_depth)
        return 0 if heights.is_climber(self.mover) else drop

    def _go_back(self, trail: list[Space]) -> bool:
        """Return one who is stopped in another's square to its last free one, if it has to."""
        fight, mover = self.fight, self.mover
        for space in reversed(trail):
            if not routes.obstacles(fight, mover, space.width)[1] >> space.square & 1:
                break
        if space is mover.space:
            return False
        place(fight, mover, space)
        fight.note(
            mover,
            "stopped",
            f"it goes back to {fight.map.board.name(space.square)}",
            1 << space.square,
        )
        return True

    def arrive(self) -> Resolution[None]:
        """The movement is over, if there has been any."""
        if self._event is not None and self.mover.present:
            for traveller in self._travellers:
                ended = Happening("ends move", traveller, None, self._details)
                yield from triggers.around(self.fight, ended)

    def set_out(self, moments: tuple[str, ...] = STEPS) -> Resolution[bool]:
        """Provoke as for a first step that no map shows; False if an interrupt stops it."""
        fight, here = self.fight, self.mover.space
        if not self.forced and self._awaiting(fight.before, here, here):
            yield from ask_who_is_provoked(
                fight, self.act, self.mover, fight.positions.unplaced(self.mover)
            )
            found = self._awaiting(fight.before, here, here)
            found = [pair for pair in found if pair[1].moment in moments]
            for _, happening in found:
                happening.possible = self.able
            yield from triggers.window(fight, found, early=True)
            self.halted |= any(happening.cancelled for _, happening in found)
        return self.able()

    def _in_one_step(self) -> Resolution[object]:
        fight, here = self.fight, self.mover.space
        if not self.forced:
            speed = partial(modifiers.speed, fight, self.mover, self.mode)
            yield from settled(fight, self.mover.payer, speed)
        if not (yield from self.set_out()):
            return False
        self._event = Moved(self.mover.name, self.mode, [], max(self.left(), 0))
        fight.events.append(self._event)
        self.spent += self._event.allowed
        if self.forced:
            self.act.obstructed = "perhaps"
        else:
            self.mover.moved_turn = fight.turn
        if self.on_the_way:
            yield from self.on_the_way()
        leaving = self._awaiting(fight.after, here, here)
        fight.forget()
        yield from auras.ask_about(fight, self.mover)
        arriving = self._awaiting(fight.after, here, here)
        found = [pair for pair in leaving if pair[1].moment == "leaves"]
        found += [pair for pair in arriving if pair[1].moment != "leaves"]
        yield from triggers.window(fight, found)
        return True


def _is_opportunity(listener: Listener) -> bool:
    power = listener.power
    if power is None or listener.watch or listener.readied:
        return False
    attacks = listener.owner.repertoire.opportunity_attacks
    return power.action == "opportunity" or any(power is way for way in attacks)
