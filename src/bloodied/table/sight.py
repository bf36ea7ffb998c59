"""The one filter on what a seat is sent, and on whom it may act for.

The GM has the whole fight. Every other seat has what the party knows: no hidden creature, no
enemy's statistics or unused powers, and no seed. Whatever builds a message asks here first.
"""

from contextlib import AbstractContextManager

from bloodied.campaign.fights.chronicle import Line
from bloodied.campaign.seats import Seat
from bloodied.model.errors import Refused
from bloodied.model.words import folded
from bloodied.narration.overheard import unnamed
from bloodied.referee import knowing
from bloodied.referee.combatant import Combatant, Lasting
from bloodied.referee.decisions import Passage
from bloodied.table.game import Game


class Sight:
    def __init__(self, game: Game, seat: Seat) -> None:
        self.game, self.fight, self.seat = game, game.fight, seat
        self.is_gm = seat.role == "gm"
        self.unseen = [] if self.is_gm else knowing.unseen_by(self.fight, game.chronicle.party)
        self._unseen_names = {who.name for who in self.unseen}

    @property
    def creatures(self) -> list[Combatant]:
        return [who for who in self.fight.order if self.sees(who)]

    @property
    def things(self) -> list[Combatant]:
        return [thing for thing in self.fight.things if thing.in_force and self.sees(thing)]

    def sees(self, who: Combatant) -> bool:
        return who.name not in self._unseen_names

    def knows(self, who: Combatant) -> bool:
        """Whether it has the creature's statistics and powers."""
        return self.is_gm or who.side == self.game.chronicle.party

    def notices(self, effect: Lasting) -> bool:
        """A trait is a power not yet used."""
        return self.knows(effect.source) or effect.ends != "never"

    def plays(self, who: Combatant) -> bool:
        return self.is_gm or self.game.seat_of(who) is self.seat

    @property
    def is_asked(self) -> bool:
        decision = self.game.decision
        return self.is_gm or (self.plays(decision.who) and not isinstance(decision, Passage))

    def words(self, text: str) -> str:
        return unnamed(text, self.fight, self._unseen_names)

    def names(self, words: list[str]) -> list[str]:
        return [word for word in words if word not in self._unseen_names]

    def label(self, label: str) -> str:
        """What a term of a sum is called, if it may be an enemy's trait."""
        traits = (x for who in self.fight.order if not self.knows(who) for x in who.creature.powers)
        return "something" if any(trait.name == label for trait in traits) else self.words(label)

    def line(self, line: Line) -> str:
        return line.text if self.is_gm else line.overheard

    def looking(self) -> AbstractContextManager[None]:
        """Queries made in here find no unseen creature in the way, in range or provoked."""
        return knowing.supposing(self.fight, self.unseen)

    def named(self, name: str) -> Combatant:
        """An unseen creature's name is answered just as a made-up one is."""
        for who in self.creatures + (self.fight.things if self.is_gm else []):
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

    def require_gm(self) -> None:
        if not self.is_gm:
            raise Refused("seats", "Only the GM can do that.")
