"""What a side can know of a fight. The tactical bot learns of its enemies only from here.

It knows an unhidden enemy's place, size, level, rank and conditions, whether it is bloodied, and
the damage that it has taken or shrugged off. It guesses hit points, and knows no defense or power.
"""

from typing import Final

from mypy_extensions import mypyc_attr

from bloodied.grid.board import MAX_SIDE, Square, Squares, union
from bloodied.grid.spaces import Space, distance
from bloodied.model.ruleset import Ruleset
from bloodied.referee.events import IMMUNE, RESISTED, Damaged
from bloodied.referee.preview import estimates
from bloodied.referee.queries import heights
from bloodied.referee.state import codes
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight
from bloodied.tactics.arsenal import Arsenal, arsenal_of

_NEAREST: Final = 6  # enemies thought about, and allies
_UNKNOWN: Final = -1
_NOBODY: Final[list[Combatant]] = []
_MIGHT: Final = {"minion": 0.3, "standard": 1.0, "elite": 2.0, "solo": 4.0}


class Figure:
    """A creature as the bot weighs it."""

    def __init__(self, who: Combatant) -> None:
        creature = who.creature
        self.who = who
        self.level = creature.level
        self.par = 8.0 + creature.level  # a round of an ordinary creature's usefulness
        self.might = self.par * _MIGHT[creature.rank]  # and of its own
        per_level = 5 if creature.kind == "hero" else 8
        self._usual_hp = (24.0 + per_level * creature.level) * _MIGHT[creature.rank]
        self._is_minion = creature.rank == "minion"
        self._most = creature.hp
        self.hp = 1.0
        self.exposure = estimates.UNEXPOSED
        self.away = 0
        self.promise = 0.0  # the most that the power being weighed could be worth against it
        self._arms: Arsenal | None = None
        self._repertoire = who.repertoire
        self.shrugs: dict[str, float] = {}  # the share of each type of damage seen to get through

    def arsenal(self, rules: Ruleset) -> Arsenal:
        """As a friend."""
        who, arms = self.who, self._arms
        if arms is None or self._repertoire is not who.repertoire or not arms.kit.suits(who):
            arms = self._arms = arsenal_of(who, rules)
            self._repertoire = who.repertoire
        return arms

    def size_up(self, fight: Fight) -> None:
        """As an enemy. Only the damage that it has taken and its being bloodied are read."""
        who = self.who
        taken = float(self._most - who.hp)
        if self._is_minion:
            self.hp = 1.0
        elif taken * 2 >= self._most:
            self.hp = max(min(self._usual_hp - taken, taken), taken * 0.3)
        else:
            self.hp = max(self._usual_hp - taken, taken * 1.2)
        self.exposure = estimates.exposure(fight, who)


class Memory:
    """One fight's figures, and what has been seen of their resistances."""

    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self._figures = [Figure(who) for who in fight.order]
        self._latest = self._figures[0]
        self._seen = 0
        self._resistant = any(x.creature.resist or x.creature.immune for x in fight.order)

    def figure_at(self, place: int, who: Combatant) -> Figure:
        """That of a creature, which has this place in the order."""
        if place < len(self._figures) and (figure := self._figures[place]).who is who:
            return figure
        known = {figure.who: figure for figure in self._figures}
        self._figures = [known.get(other) or Figure(other) for other in self.fight.order]
        return self._figures[place]

    def figure(self, who: Combatant) -> Figure:
        if self._latest.who is not who:
            is_thing = who.thing is not None and who not in self.fight.order
            self._latest = (
                Figure(who) if is_thing else self.figure_at(self.fight.place_of(who), who)
            )
        return self._latest

    def catch_up(self) -> None:
        if not self._resistant:
            return
        events = self.fight.events
        for place in range(self._seen, len(events)):
            event = events[place]
            if isinstance(event, Damaged) and event.types:
                lost = sum(n for why, n in event.changes if why in (RESISTED, IMMUNE))
                share = event.amount / (event.amount - lost) if lost else 1.0
                self.figure(self.fight[event.who]).shrugs[event.types[0]] = share
        self._seen = len(events)


@mypyc_attr(free_list_len=1)
class View:
    """The fight as one creature sees it now."""

    def __init__(self, memory: Memory, who: Combatant) -> None:
        fight = memory.fight
        memory.catch_up()
        self.fight = fight
        self.layout = fight.map
        self.who = who
        self.me = memory.figure(who)
        self.arms = self.me.arsenal(fight.rules)
        self.space: Space = who.space
        self.foes: list[Figure] = []
        self.friends: list[Figure] = []  # the dying too, but not itself
        self.unseen = False  # an enemy is hidden
        self.engaged = False  # an enemy beside it could make an opportunity attack
        self._look_around(memory)
        for foe in self.foes:
            foe.size_up(fight)
            if self.layout.relief is not None and not heights.reaches(fight, who, foe.who, 1):
                foe.away = max(foe.away, 2)
            if foe.away <= 1 and foe.who.threatens:
                self.engaged = True
        self.markers = who.sources_of("marked") if who.being & codes.MARKED else _NOBODY
        self.defiance = estimates.exposure(fight, who).for_defiance if self.markers else 0
        self._threatened: Squares = _UNKNOWN

    def _look_around(self, memory: Memory) -> None:
        """A few are kept in the order of initiative. Of many, only the nearest, nearest first."""
        side, here = self.who.commander.side, self.space
        friends_within = foes_within = MAX_SIDE
        for place, other in enumerate(self.fight.order):
            away = distance(here, other.space)
            if away >= friends_within and away >= foes_within and not other.being & codes.HIDDEN:
                continue
            if other is self.who or not other.present or other.out or other.apart:
                continue
            if other.side == side:
                if away < friends_within:
                    figure = memory.figure_at(place, other)
                    friends_within = _keep(self.friends, figure, away, friends_within)
            elif other.being & codes.HIDDEN:
                self.unseen = True
            elif away < foes_within and other.fighting:
                foes_within = _keep(self.foes, memory.figure_at(place, other), away, foes_within)

    def everyone(self) -> list[Figure]:
        return [*self.foes, *self.friends, self.me]

    def enemies(self) -> list[Combatant]:
        return [foe.who for foe in self.foes]

    def threatened(self) -> Squares:
        """The places beside an enemy that could make an opportunity attack."""
        if self._threatened == _UNKNOWN:
            squares, width = 0, self.space.width
            for foe in self.foes:
                squares = union(squares, estimates.threatened_by(self.layout, foe.who, width))
            self._threatened = squares
        return self._threatened

    def is_threatened(self, square: Square) -> bool:
        space = self.layout.space(square, self.space.width)
        return any(estimates.provokes(foe.who, space) for foe in self.foes)


def _keep(figures: list[Figure], figure: Figure, away: int, within: int) -> int:
    """Add one to the nearest few, and say within what distance the next must be."""
    figure.away = away
    if len(figures) < _NEAREST:
        figures.append(figure)
        return within
    if within == MAX_SIDE:
        figures.sort(key=_away)
    for place in range(_NEAREST - 1, -1, -1):
        if away >= figures[place].away:
            break
        if place + 1 < _NEAREST:
            figures[place + 1] = figures[place]
        figures[place] = figure
    return figures[-1].away


def _away(figure: Figure) -> int:
    return figure.away
