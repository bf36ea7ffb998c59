"""Fog of war: what one side has in sight, and what it remembers. No rule of the fight asks here."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final

from bloodied.grid.board import PIT_DEPTH, Board, Squares, without
from bloodied.grid.layout import Layout
from bloodied.grid.spaces import Space, distance
from bloodied.referee.events import Event, Moved
from bloodied.referee.queries import knowledge
from bloodied.referee.state import codes, light
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight

EVERYWHERE: Final[Squares] = -1


@dataclass(frozen=True)
class Fog:
    """All of the fog that cannot be worked out from the fight as it stands."""

    explored: Squares = 0
    # As they were last seen: the doors that were shut, and the squares that were dark.
    closed: Squares = 0
    dark: Squares = 0
    found: frozenset[str] = frozenset()  # things and the fallen, which stay where they were seen
    # The GM's word, which no undo takes back.
    revealed: Squares = 0
    hidden: Squares = 0
    lifted: bool = False

    def ruled_as(self, other: "Fog") -> "Fog":
        return replace(self, revealed=other.revealed, hidden=other.hidden, lifted=other.lifted)


class Outlook:
    """What a side knows at one moment, given what it remembered and what has happened since."""

    def __init__(self, fight: Fight, side: str, fog: Fog, events: Sequence[Event] = ()) -> None:
        self.fog = fog
        self.in_sight = EVERYWHERE
        self.glimpsed = EVERYWHERE  # in sight now, or at some step of a move since
        self.clear = EVERYWHERE  # where a creature would be seen
        self.charted = EVERYWHERE  # whose terrain it knows
        self.gloomy = False  # darkness cuts its sight short
        everyone = fight.order + fight.things
        self.in_view = frozenset([who.name for who in everyone])  # by their places, hiding aside
        self.hiding = frozenset([who.name for who in knowledge.unseen_by(fight, side)])
        if fight.layout is not None:
            self._look(fight, side, events)
        self.unseen = self.hiding | (frozenset([who.name for who in everyone]) - self.in_view)

    def _look(self, fight: Fight, side: str, events: Sequence[Event]) -> None:
        layout, fog = fight.map, self.fog
        dark = without(layout.darkness, light.carried(layout, fight.order))
        party = [who for who in fight.order if who.side == side and who.present]
        foes = [x for x in fight.order if x.side != side and x.name not in self.hiding]
        sight = clear = own = 0
        for who in party:
            seen = self._seen_from(layout, who, who.space, dark)
            beside, fringe = layout.near(who.space, 1), _grown(seen, layout.stride)
            for foe in foes:  # a mere corner of it may be showing
                squares = foe.space.squares
                if foe.present and squares & fringe and not squares & (seen | sight):
                    seen |= squares if _is_in_line(layout, who, foe, dark) else 0
            sight, own = sight | seen, own | who.space.squares
            clear |= without(seen, without(layout.board.heavily_obscured, beside))
        clear = without(clear | fog.revealed, fog.hidden) | own
        for foe in foes:
            sight |= foe.space.squares if foe.present and foe.space.squares & clear else 0
        sight = without(sight | fog.revealed, fog.hidden) | own
        glimpsed = sight | without(self._on_the_way(fight, party, events, dark), fog.hidden)

        doors = doors_among(layout.board, glimpsed)
        self.fog = replace(
            fog,
            explored=without(fog.explored, fog.hidden) | glimpsed,
            closed=without(fog.closed, doors) | layout.closed & doors,
            dark=without(fog.dark, glimpsed) | dark & glimpsed & layout.open,
            found=self._found(fight, glimpsed),
        )
        if not fog.lifted:
            self.in_sight, self.glimpsed, self.clear = sight, glimpsed, clear
            self.charted = self.fog.explored
            self.in_view = frozenset(
                [x.name for x in fight.order + fight.things if x.side == side or self._has_seen(x)]
            )

    def _seen_from(self, layout: Layout, who: Combatant, space: Space, dark: Squares) -> Squares:
        """Whoever cannot see still knows what is beside it. A wall shows by the floor before it."""
        view = layout.view(space)
        if who.barred & codes.SEES or who.apart:
            dark = view
        elif who.has_darkvision:
            return view
        dark = without(dark & view & layout.open, layout.near(space, 1))
        if not dark:
            return view
        floor = without(view & layout.open, dark)
        fringe = _grown(floor, layout.stride)
        self.gloomy = self.gloomy or bool(fringe & dark)
        return floor | without(view & fringe, layout.open)

    def _on_the_way(
        self, fight: Fight, party: list[Combatant], events: Sequence[Event], dark: Squares
    ) -> Squares:
        layout, squares = fight.map, 0
        for event in events:
            if isinstance(event, Moved):
                mover = fight[event.who]
                for who in [x for x in party if x is mover or x.mount is mover]:
                    for square in event.path[:-1]:
                        space = layout.space(square, mover.space.width)
                        unlit = without(dark, light.shed(layout, who, space))
                        squares |= self._seen_from(layout, who, space, unlit)
        return squares

    def _found(self, fight: Fight, glimpsed: Squares) -> frozenset[str]:
        found = set(self.fog.found)
        for who in fight.order + fight.things:
            squares = who.space.squares if who.thing is None else who.thing.squares
            if squares & glimpsed or not without(squares, self.fog.hidden):
                found.discard(who.name)
            is_there = who.in_force if who.thing is not None else who.status == "dead"
            if is_there and squares & glimpsed and who.name not in self.hiding:
                found.add(who.name)
        return frozenset(found)

    def _has_seen(self, who: Combatant) -> bool:
        if who.thing is not None:
            return who.name in self.fog.found or bool(who.thing.squares & self.in_sight)
        is_left_lying = not who.present and who.name in self.fog.found
        return is_left_lying or bool(who.space.squares & self.clear)

    def shows_more_than(self, earlier: "Outlook") -> bool:
        return bool(self.glimpsed & ~earlier.in_sight or earlier.unseen - self.unseen)

    def chart(self, board: Board) -> Board:
        """The map as the side knows it. Whatever it has not seen is bare floor."""
        known, doors = self.charted, doors_among(board, self.charted)
        east, south = _edges_of(board, known)
        ledges = [ledge & known for ledge in board.ledges]
        while ledges and not ledges[-1]:
            ledges.pop()
        return Board(
            board.width,
            board.height,
            walls=board.walls & known,
            east_walls=board.east_walls & east,
            south_walls=board.south_walls & south,
            doors=doors,
            closed=self.fog.closed & doors,
            east_doors=board.east_doors & doors,
            south_doors=board.south_doors & doors,
            difficult=board.difficult & known,
            hazards=board.hazards & known,
            pits=board.pits & known,
            lightly_obscured=board.lightly_obscured & known,
            heavily_obscured=board.heavily_obscured & known,
            darkness=self.fog.dark & known,
            water=board.water & known,
            ledges=tuple(ledges),
            pit_depth=board.pit_depth if board.pits & known else PIT_DEPTH,
            east_windows=board.east_windows & east,
            south_windows=board.south_windows & south,
        )


def _edges_of(board: Board, squares: Squares) -> tuple[Squares, Squares]:
    """The squares whose east edge, and whose south edge, bounds any floor among some squares."""
    floor = without(squares, board.walls)
    return floor | floor >> 1, floor | floor >> board.stride


def doors_among(board: Board, squares: Squares) -> Squares:
    """A door on an edge is seen from either side."""
    east, south = _edges_of(board, squares)
    on_edges = board.east_doors & east | board.south_doors & south
    return without(board.doors & squares, board.east_doors | board.south_doors) | on_edges


def _grown(squares: Squares, stride: int) -> Squares:
    """With every square beside one of them."""
    squares |= squares << 1 | squares >> 1
    return squares | squares << stride | squares >> stride


def _is_in_line(layout: Layout, who: Combatant, foe: Combatant, dark: Squares) -> bool:
    is_lit = who.has_darkvision or bool(without(foe.space.squares, dark))
    can_see = distance(who.space, foe.space) <= 1 or (is_lit and not who.barred & codes.SEES)
    return can_see and layout.line_of_effect(who.space, foe.space)
