"""What a side can know of a fight. The tactical bot learns of its enemies only from here.

It knows an unhidden enemy's place, size, level, rank and conditions, whether it is bloodied, and
the damage that it has taken or shrugged off. It guesses hit points, and knows no defense or power.
"""

from typing import Final

from mypy_extensions import mypyc_attr

from bloodied.grid.board import Square, Squares, union
from bloodied.grid.spaces import Space, distance
from bloodied.model.ruleset import Ruleset
from bloodied.referee.events import IMMUNE, RESISTED, Damaged
from bloodied.referee.preview import estimates
from bloodied.referee.queries import heights
from bloodied.referee.state import codes
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight
from bloodied.tactics.arsenal import Arsenal, arsenal_of

_NEAREST: Final = 6  # enemies thought about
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
        self._seen = 0
        self._resistant = any(x.creature.resist or x.creature.immune for x in fight.order)

    def figures(self) -> list[Figure]:
        """In the order of initiative."""
        order, figures = self.fight.order, self._figures
        if len(order) != len(figures) or any(x.who is not order[n] for n, x in enumerate(figures)):
            known = {figure.who: figure for figure in figures}
            self._figures = [known.get(who) or Figure(who) for who in order]
        return self._figures

    def figure(self, who: Combatant) -> Figure:
        for figure in self._figures:
            if figure.who is who:
                return figure
        return next((figure for figure in self.figures() if figure.who is who), Figure(who))

    def catch_up(self) -> None:
        if not self._resistant:
            return
        events = self.fight.events
        for event in events[self._seen :]:
            if isinstance(event, Damaged) and event.types and event.who in self.fight:
                lost = sum([n for why, n in event.changes if why in (RESISTED, IMMUNE)])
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
        side = who.commander.side
        for figure in memory.figures():
            other = figure.who
            if other is who or not other.present or other.out or other.apart:
                continue
            figure.away = distance(self.space, other.space)
            if other.side == side:
                self.friends.append(figure)
            elif other.being & codes.HIDDEN:
                self.unseen = True
            elif other.fighting:
                self.foes.append(figure)
        self.foes, self.friends = _nearest(self.foes), _nearest(self.friends)
        for foe in self.foes:
            foe.size_up(fight)
            if self.layout.relief is not None and not heights.reaches(fight, who, foe.who, 1):
                foe.away = max(foe.away, 2)
            if foe.away <= 1 and foe.who.threatens:
                self.engaged = True
        self.markers = who.sources_of("marked") if who.being & codes.MARKED else _NOBODY
        self.defiance = estimates.exposure(fight, who).for_defiance if self.markers else 0
        self._threatened: Squares = _UNKNOWN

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


def _nearest(figures: list[Figure]) -> list[Figure]:
    """All of a few. Of many, the nearest few, nearest first."""
    if len(figures) <= _NEAREST:
        return figures
    kept: list[Figure] = []
    for figure in figures:
        if len(kept) < _NEAREST or figure.away < kept[-1].away:
            kept.insert(sum(other.away <= figure.away for other in kept), figure)
            if len(kept) > _NEAREST:
                kept.pop()
    return kept
