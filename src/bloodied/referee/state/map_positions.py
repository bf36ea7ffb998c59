"""Positions in a fight on a map, which answers every question itself."""

from typing import Final

from bloodied.grid.board import Square, Squares, common, each, first, union, without
from bloodied.grid.layout import Layout
from bloodied.grid.sight import NO_LINE
from bloodied.grid.spaces import NOWHERE, Space, distance, lies_between, opposite
from bloodied.model.criteria import Creatures
from bloodied.model.errors import Refused
from bloodied.model.ruleset import Switches
from bloodied.referee.state import codes, light
from bloodied.referee.state.combatant import Combatant, Lasting
from bloodied.referee.state.positions import Positions, cannot_be_flanked
from bloodied.referee.state.scope import Act

_CANNOT_FLANK: Final = codes.OPPORTUNITY | codes.ATTACKS | codes.SEES


class MapPositions(Positions):
    """It does not refer to its fight, which is therefore freed without the garbage collector."""

    def __init__(self, layout: Layout, creatures: list[Combatant], switches: Switches) -> None:
        super().__init__()
        self.relief, self.span = layout.relief, max(layout.board.width, layout.board.height)
        self._switches = switches
        self._layout = layout
        self._creatures = creatures

    def name(self, square: Square) -> str | None:
        return self._layout.board.name(square)

    def named(self, name: str) -> Square | None:
        return self._layout.board.named(name)

    def pointed_at(self, name: str) -> Square | None:
        square = self.named(name)
        if square is None:
            extent = self._layout.board.extent()
            raise Refused("names", f'"{name}" is not a square of this map ({extent}).')
        return square

    def space(self, square: Square | None, width: int = 1) -> Space:
        return NOWHERE if square is None else self._layout.space(square, width)

    def around(self, space: Space, squares: int) -> Squares:
        return self._layout.near(space, squares) & self._layout.open

    def doors(self) -> Squares:
        return self._layout.board.doors

    def closed_doors(self) -> Squares:
        return self._layout.closed

    def doors_beside(self, space: Space) -> list[Square] | None:
        return each(self._layout.doors_beside(space))

    def raised(self) -> Squares:
        return self._layout.raised

    def fits(self, square: Square | None, width: int) -> bool:
        return square is not None and bool(self._layout.steps(width, 0).fits >> square & 1)

    def spaces(self, middle: Space, squares: int, width: int, taken: Squares) -> list[Space]:
        layout = self._layout
        around = layout.near(middle, squares, width) & layout.steps(width, 0).fits
        spaces = [layout.space(square, width) for square in each(around)]
        free = [space for space in spaces if not space.squares & (taken | layout.dangerous)]
        return sorted(free, key=lambda x: (x.square != middle.square, distance(middle, x)))

    def spots(self, act: Act, taken: Squares) -> list[Space]:
        layout, at = self._layout, act.use.at
        squares = layout.in_line(act.origin, act.farthest(), 1) & layout.open
        if act.use.overruled and at is not None:
            squares |= 1 << at
        return [layout.space(square) for square in each(without(squares, taken))]

    def spot_in_range(self, act: Act, at: Square | None) -> Space:
        layout, name = self._layout, act.power.name
        if at is None:
            raise Refused("areas", f"{name} needs a square.")
        spot, most = layout.space(at), act.farthest()
        if act.use.overruled:
            return spot
        if distance(act.origin, spot) > most:
            raise Refused(
                "range", f"{self.name(at)} is beyond {name}'s {self._switches.length(most)}."
            )
        if not (spot.squares & layout.open and self.line_of_effect(act.origin, spot)):
            raise Refused("line of effect", f"{name} has no line of effect to {self.name(at)}.")
        return spot

    def area_choices(self, act: Act) -> list[Square | None]:
        plan = act.plan
        if plan.shape == "blast" and plan.origin != "area":
            return list(each(self._blast_corners(act)))
        if plan.origin == "area" or plan.shape == "wall":
            return list(each(self.around(act.user.space, act.ranges()[1])))
        return [None]

    def place_area(self, act: Act, at: Square | None, hint: Combatant | None) -> None:
        layout, reach, name = self._layout, act.power.range, act.power.name
        if at is None and hint and (reach.origin == "area" or reach.shape != "blast"):
            at = hint.space.square
        if reach.origin == "close" and reach.shape == "burst":
            act.area = layout.near(act.origin, reach.size)
        elif reach.shape == "blast" and reach.origin == "area":
            if at is None:
                raise Refused("areas", f"{name} needs the top left square of its blast.")
            act.origin = self.spot_in_range(act, at)
            act.area = layout.board.block(act.origin.x, act.origin.y, reach.size, reach.size)
        elif reach.shape == "blast":
            if at is None and hint is not None:
                catching = self._blast_corners(act) & layout.near(hint.space, 0, reach.size)
                at = first(catching) if catching else None
            if at is None or not self._blast_corners(act) >> at & 1:
                raise Refused(
                    "areas",
                    f"{name} is a blast {reach.size} that must touch {act.user.name}'s space "
                    "without covering it. Name its top left square.",
                )
            act.area = layout.space(at, reach.size).squares
        elif reach.shape == "wall":  # the rest of it is laid as the power is used
            start = self.spot_in_range(act, at)
            if distance(act.origin, start) > act.ranges()[1]:
                raise Refused("areas", f"{name} must begin next to {act.user.name}.")
            act.origin, act.area = start, start.squares
        else:
            if at is None:
                raise Refused("areas", f"{name} needs the square at the middle of its burst.")
            act.origin = self.spot_in_range(act, at)
            act.area = layout.near(act.origin, reach.size)

    def _blast_corners(self, act: Act) -> Squares:
        near, size = self._layout.near, act.power.range.size
        return without(near(act.origin, 1, size), near(act.origin, 0, size))

    def covers(self, area: Squares, space: Space) -> bool:
        return bool(area & space.squares)

    def needs_names(self, targets: Creatures) -> bool:
        return bool(targets.count or targets.only)

    def among(self, reached: list[Combatant], named: list[Combatant]) -> list[Combatant]:
        return reached

    def onlookers(self, enemies: list[Combatant]) -> list[Combatant]:
        return enemies

    def in_water(self, space: Space) -> bool:
        return bool(common(space.squares, self._layout.water))

    def can_pick_up(self, space: Space, square: Square) -> bool:
        is_beside = bool(self._layout.near(space, 1) >> square & 1)
        return is_beside and self.line_of_effect(space, self._layout.space(square))

    def within(self, one: Combatant, space: Space, other: Combatant, squares: int) -> bool | None:
        if other.thing is not None:
            return bool(self._layout.near(space, squares) & other.thing.squares)
        if one.thing is not None:
            return bool(self._layout.near(other.space, squares) & one.thing.squares)
        return distance(space, other.space) <= squares

    def inside(self, who: Combatant, space: Space, lasting: Lasting) -> bool | None:
        if who.apart:
            return False
        if lasting.bearer is None:
            return bool(common(lasting.area, space.squares))
        middle, squares = lasting.bearer.space, lasting.aura()
        if squares is None:
            return bool(lasting.power_area & space.squares)
        return distance(middle, space) <= squares and self.line_of_effect(middle, space)

    def crosses(self, who: Combatant, inner: Space, outer: Space, lasting: Lasting) -> bool:
        return bool(self.inside(who, inner, lasting)) and not self.inside(who, outer, lasting)

    def flanks(self, attacker: Combatant, target: Combatant) -> bool:
        space = target.space
        if distance(attacker.space, space) != 1 or not _can_flank(attacker):
            return False
        if cannot_be_flanked(target):
            return False
        for ally in self._creatures:
            if (
                distance(ally.space, space) == 1
                and ally is not attacker
                and ally.side == attacker.side
                and ally.space.squares != attacker.space.squares
                and _can_flank(ally)
                and opposite(attacker.space, ally.space, space)
                and self.line_of_effect(ally.space, space)
                and self._abreast(ally.space, space)
            ):
                return True
        return False

    def _abreast(self, one: Space, other: Space) -> bool:
        """Whether neither is so much the higher that the two do not touch."""
        relief = self._layout.relief
        return (
            relief is None
            or -other.width <= (relief.height(other) - relief.height(one)) <= one.width
        )

    def line_of_effect(self, origin: Space, target: Space) -> bool:
        return self._layout.blocked(origin, target) < NO_LINE

    def cover(self, attacker: Combatant, origin: Space, target: Combatant, shot: bool) -> int:
        bodies = 0
        if shot:
            for other in self._creatures:
                is_body = other.present and not other.apart and other is not target
                if (
                    is_body
                    and other.side != attacker.side
                    and lies_between(other.space, origin, target.space)
                ):
                    bodies = union(bodies, other.space.squares)
            bodies = without(bodies, target.space.squares)
        blocked = self._layout.blocked(origin, target.space, bodies)
        return 0 if not blocked else 1 if blocked <= 2 else 2

    def concealment(self, viewer: Combatant, target: Combatant) -> int:
        layout = self._layout
        squares = target.space.squares
        if not layout.obscured or without(squares, layout.obscured):
            return 0
        board = layout.board
        if squares & board.lightly_obscured:
            return 1
        if squares & board.heavily_obscured:
            return 1 if distance(viewer.space, target.space) <= 1 else 2
        if viewer.has_darkvision:
            return 0
        return 0 if squares & light.carried(layout, self._creatures) else 2

    def beyond(self, attacker: Combatant, origin: Space, target: Combatant, squares: int) -> bool:
        return distance(origin, target.space) > squares

    def has_moved(self, who: Combatant, squares: int) -> bool | None:
        mover = who.mount or who
        return distance(mover.moved_from, mover.space) >= squares

    def near(
        self, who: Combatant, space: Space, made: list[Lasting], name: str, squares: int
    ) -> bool | None:
        around = self._layout.near(space, squares)
        return any(around & (x.space.squares | x.area) for x in made)

    def in_bright_light(self, who: Combatant) -> bool:
        return bool(without(who.space.squares, self._layout.obscured))


def _can_flank(who: Combatant) -> bool:
    return who.fighting and not who.apart and not who.barred & _CANNOT_FLANK
