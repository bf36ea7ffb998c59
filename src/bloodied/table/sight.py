"""The one filter on what a seat is sent, and on whom it may act for.

The GM has the whole fight. Every other seat has what the party knows: nothing in the fog, no
hidden creature, no enemy's statistics or unused powers, and no seed. Whatever builds a message asks
here first.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, reduce
from operator import or_

from bloodied.campaign.seats import Seat
from bloodied.grid.board import Square, Squares
from bloodied.model.errors import Refused
from bloodied.model.words import folded
from bloodied.narration.overheard import unnamed
from bloodied.play.seated import SeatedGame
from bloodied.referee.decisions import Passage
from bloodied.referee.orders import square_named
from bloodied.referee.queries import knowledge
from bloodied.referee.queries.fog import EVERYWHERE
from bloodied.referee.state.combatant import Combatant, Lasting
from bloodied.table.chart import Chart, layout_for


class Sight:
    def __init__(self, game: SeatedGame, seat: Seat) -> None:
        self.seat = game.seat_for(seat)
        self.is_gm, self.is_host = self.seat.role == "gm", game.is_host(seat)
        self.revision = game.saved.revision if self.is_gm else game.front.revision
        self.is_stalled = game.front.stalled and not self.is_gm
        self.game = game if self.is_gm else game.front.ahead or game
        self.fight, self.outlook = self.game.fight, self.game.chronicle.outlook
        self._unseen_names = frozenset() if self.is_gm else self.outlook.unseen
        self.unseen = [who for who in self.fight.order + self.fight.things if not self.sees(who)]
        self.in_sight = EVERYWHERE if self.is_gm else self.outlook.in_sight
        self.charted = EVERYWHERE if self.is_gm else self.outlook.charted
        self._board = self.fight.encounter.board

    @cached_property
    def chart(self) -> Chart | None:
        """None if the seat has the whole map, or there is none."""
        if self._board is None or self.charted == EVERYWHERE:
            return None
        return Chart.of(self._board, self.outlook)

    @property
    def creatures(self) -> list[Combatant]:
        return [who for who in self.fight.order if self.sees(who)]

    @property
    def things(self) -> list[Combatant]:
        """One that was taken away out of sight is still remembered."""
        recalled = () if self.charted == EVERYWHERE else self.outlook.fog.found
        return [x for x in self.fight.things if self.sees(x) and (x.in_force or x.name in recalled)]

    @property
    def in_fog(self) -> tuple[Square, ...]:
        """Where the enemies and their conjurations stand that the party does not see."""
        fight, outlook = self.fight, self.outlook
        spaces = [x.space for x in fight.order if x.present and x.name not in outlook.in_view]
        spaces += [x.space for x in fight.effects if not x.space.squares & outlook.in_sight]
        return tuple(space.square for space in spaces if space.squares)

    def sees(self, who: Combatant) -> bool:
        return who.name not in self._unseen_names

    def part_of(self, effect: Lasting) -> Squares:
        """What it sees of a zone or a conjuration. The party knows where its own are."""
        squares = effect.area | effect.space.squares
        return squares & (self.charted if self.knows(effect.source) else self.in_sight)

    def knows(self, who: Combatant) -> bool:
        """Whether it has the creature's statistics and powers."""
        return self.is_gm or who.side == self.game.chronicle.party

    def notices(self, effect: Lasting) -> bool:
        """A trait is a power not yet used."""
        return self.knows(effect.source) or effect.ends != "never"

    def plays(self, who: Combatant) -> bool:
        return self.game.plays(self.seat, who)

    @property
    def is_asked(self) -> bool:
        decision = self.game.decision
        is_own = self.plays(decision.who) or (self.is_host and decision.needs_eyes)
        is_own = is_own and not isinstance(decision, Passage)
        return self.is_gm or (is_own and not self.is_stalled)

    def words(self, text: str, typed: str = "") -> str:
        """A name that the seat has `typed` is left, or else guessing one would be a way to ask."""
        names = [name for name in self._unseen_names if folded(name) not in folded(typed)]
        return unnamed(text, self.fight, names)

    def names(self, words: list[str]) -> list[str]:
        """Of some choices, those that are no unseen creature or square."""

        def is_known(word: str) -> bool:
            square = self._board.named(word) if self._board and word not in self.fight else None
            return word not in self._unseen_names and (square is None or self.has_charted(square))

        return list(filter(is_known, words))

    def label(self, label: str) -> str:
        """What a term of a sum is called, if it may be an enemy's trait."""
        traits = (x for who in self.fight.order if not self.knows(who) for x in who.creature.powers)
        return "something" if any(trait.name == label for trait in traits) else self.words(label)

    def number(self, move: int) -> int:
        """What a move is called. Its place in the whole story would count the secret ones."""
        return move if self.is_gm else len(self.game.chronicle.answers_of_the_party(move))

    @contextmanager
    def looking(self) -> Iterator[None]:
        """Queries made in here find nothing unseen in the way, in range or provoked."""
        fight = self.fight
        placed = [x for x in fight.effects if x.area or x.space.squares]
        unnoticed = [x for x in placed if not (x.source.thing or self.part_of(x))]
        unnoticed += [x for x in placed if x.source.thing and not self.sees(x.source)]
        seen = reduce(or_, map(self.part_of, placed), 0)
        layout = layout_for(self.chart, fight.map.raised & seen) if self.chart else fight.layout
        with knowledge.supposing(fight, self.unseen, layout, unnoticed):
            yield

    def square(self, name: str) -> Square:
        """The map ends where the seat has been told that it does."""
        if self.chart is None:
            return square_named(self.fight, name)
        square = self.chart.board.named(name)
        if square is None or not self.chart.squares >> square & 1:
            raise Refused("fog", f'"{name}" is not a square of the map, as far as it is known.')
        return square

    def has_charted(self, square: Square) -> bool:
        """A door on a square's edge may have been seen from the other side."""
        return bool((self.charted | (self.chart.board.doors if self.chart else 0)) >> square & 1)

    def require_charted(self, square: Square) -> None:
        if not self.has_charted(square):
            raise Refused("fog", f"The party has not seen {self.fight.map.board.name(square)}.")

    def named(self, name: str) -> Combatant:
        """An unseen creature's name is answered just as a made-up one is."""
        for who in self.creatures + (self.fight.things if self.is_gm else self.things):
            if folded(who.name) == folded(name):
                return who
        raise Refused("names", "Nobody in sight has that name.")

    def own(self, name: str) -> Combatant:
        who = self.named(name)
        if not self.plays(who):
            raise Refused("seats", f"You do not play {who.name}.")
        return who

    def require_asked(self) -> None:
        if not self.is_asked:
            raise Refused("seats", "The game is waiting for someone else.")

    def require_host(self) -> None:
        """The GM, who may be playing alone."""
        if not self.is_host:
            self.require_gm()

    def require_gm(self) -> None:
        if not self.is_gm:
            raise Refused("seats", "Only the GM can do that.")
