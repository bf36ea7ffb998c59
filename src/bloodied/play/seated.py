"""A game with seats: each change is made whole or not at all, and is saved before it counts."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Self

from bloodied.campaign.fights.chronicle import Move
from bloodied.campaign.fights.replaying import move_from, move_record
from bloodied.campaign.fights.shelf import SavedFight
from bloodied.campaign.fights.transcript import Transcript
from bloodied.campaign.records import Record
from bloodied.campaign.seats import Seat, Seats
from bloodied.model.errors import BadInput, Refused
from bloodied.play import minions, retracing
from bloodied.play.front import Front
from bloodied.play.game import Game
from bloodied.play.habits import Aside, Habits, Regret
from bloodied.referee.answers import Answer, OwnDice, Pass
from bloodied.referee.decisions import Passage
from bloodied.referee.rules.rounds.actions import Turn
from bloodied.referee.state.combatant import Combatant

MOST_SET_ASIDE = 100  # passages. After that the next one stops play


@dataclass(frozen=True, slots=True)
class Undone:
    """What one undo took back."""

    start: int  # the number of its first move
    moves: list[Move]
    regrets: list[Regret]
    set_aside: list[Aside]

    @staticmethod
    def read(record: Record) -> "Undone":
        moves, regrets = map(move_from, record["moves"]), map(Regret.read, record["regrets"])
        set_aside = map(Aside.read, record.get("set aside", ()))
        return Undone(record["start"], list(moves), list(regrets), list(set_aside))

    @property
    def record(self) -> Record:
        moves, regrets = map(move_record, self.moves), (x.record for x in self.regrets)
        return {
            "start": self.start,
            "moves": list(moves),
            "regrets": list(regrets),
            "set aside": [aside.record for aside in self.set_aside],
        }


class SeatedGame(Game):
    """A bot's turn waits to be begun, so that people can follow. What is undone can be redone."""

    most_unasked = 2000

    def __init__(self, saved: SavedFight, seats: Seats) -> None:
        super().__init__(saved.chronicle, Habits.read(saved.settings))
        self.saved = saved
        if saved.notices:  # its moves may have other numbers now
            self.habits.regrets = []
        self.undone = [Undone.read(record) for record in saved.undone]  # the latest last
        self._unsaid: list[retracing.Said] = []  # of an action that is being played again
        self._seats = seats
        self._bot_turn = -1  # the turn of the fight that a bot is playing
        # With so many moves, a person is asked whatever the habit.
        self._held = len(self.chronicle.moves) if self.undone else -1
        self._sortie: minions.Sortie | None = None
        self.front = Front.read(self)
        self.told, self.heard = Transcript(for_players=False), Transcript(for_players=True)

    def copy(self) -> Self:
        """It is never saved."""
        twin = super().copy()
        twin._unsaid, twin._bot_turn, twin._held, twin.front = [], -1, -1, Front()
        twin._sortie = None
        return twin

    def seat_of(self, who: Combatant) -> Seat:
        """Who plays a creature. Nobody but the GM plays an enemy, or a hero that one dominates."""
        leader = who.commander.payer
        is_ours = who.side == leader.side == self.chronicle.party
        if is_ours and (seat := self._seats.of(leader.name)):
            return seat
        is_lone = is_ours and self.habits.alone and leader.name not in self.habits.bots
        return self._seats.lone if is_lone else self._seats.gm

    def seat_for(self, seat: Seat) -> Seat:
        """What a page's seat is in this fight."""
        if seat is not self._seats.gm or not self.habits.alone:
            return seat
        return self._seats.lone

    def is_host(self, seat: Seat) -> bool:
        """Whether it is the GM's, even if that is playing alone."""
        return seat is self._seats.gm or seat is self._seats.lone

    def play_alone(self, alone: bool) -> None:
        """There is then nobody to set the bots going after an undo."""
        self.habits.alone = alone
        if alone:
            self.undone, self._held = [], -1

    def plays(self, seat: Seat, who: Combatant) -> bool:
        return seat.role == "gm" or self.seat_of(who) is seat

    def is_bot(self, who: Combatant) -> bool:
        return (self.habits.alone or super().is_bot(who)) and self.seat_of(who).role == "gm"

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Make a change, run on to the next question for a person, and save."""
        told = [(move, len(move.lines)) for move in self.chronicle.moves]
        before = deepcopy(self.habits), list(self.undone), list(self._unsaid), self._held
        fog, talk = self.chronicle.fog, self.chronicle.talk
        try:
            yield
            self.run_on()
            front = self.front.after_a_change(self)
            self._keep_the_talk_in_place()
            self.saved.settings |= front.record() | self.habits.record
            self.saved.save([undone.record for undone in self.undone])
            self.front = front
        except Exception as fault:
            is_ours = not isinstance(fault, BadInput | Refused)
            self._put_back(told, is_ours)
            self.chronicle.set_fog(fog)
            self.habits, self.undone, self._unsaid, self._held = before
            self._bot_turn, self._sortie, self.chronicle.talk = -1, None, talk
            self.told.follow(self.chronicle)
            self.heard.follow((self.front.ahead or self).chronicle)
            if not is_ours:
                raise
            logging.getLogger(__name__).exception("A fault in the referee was rolled back.")
            raise BadInput(
                f"That set off a fault in bloodied ({fault!r}), and is undone."
            ) from None

    def _keep_the_talk_in_place(self) -> None:
        self.told.follow(self.chronicle)
        last = self.told.last_card, self.heard.last_card
        self.chronicle.talk = tuple(remark.no_later_than(*last) for remark in self.chronicle.talk)

    def _put_back(self, told: list[tuple[Move, int]], mend: bool) -> None:
        chronicle, moves = self.chronicle, [move for move, _ in told]
        for move, lines in told:
            del move.lines[lines:]
        same = sum(one is other for one, other in zip(moves, chronicle.moves, strict=False))
        (chronicle.recover if mend else chronicle.rewind)(same)
        chronicle.replay(moves[same:])

    def choose(self, *answers: Answer) -> None:
        super().choose(*answers)
        self.undone = []

    def run_on(self) -> None:
        if self._unsaid:
            super().run_on()
            is_held = self._held == len(self.chronicle.moves)
            self._unsaid = retracing.settle(self.chronicle, self._unsaid)
            self._held = len(self.chronicle.moves) if is_held else -1
        self._hand_out_dice()
        super().run_on()

    def _waits(self) -> bool:
        return super()._waits() or self._held == len(self.chronicle.moves)

    def _follow(self) -> bool:
        return bool(self._unsaid) and retracing.say_again(self.chronicle, self._unsaid)

    def _hand_out_dice(self) -> None:
        for who in [] if self.fight.ended else list(self.fight.order):
            seat = self.seat_of(who)
            seat = self._seats.gm if self.is_host(seat) else seat
            own = who.creature.paper or (seat.own_dice and not self.is_bot(who))
            if own != who.own_dice:
                self.chronicle.answer(OwnDice(who.name, own))

    def _of_a_habit(self) -> Answer | None:
        answer, asked, set_aside = super()._of_a_habit(), self.decision, self.habits.set_aside
        if answer or not isinstance(asked, Passage) or not self._would_keep_players_waiting():
            return answer
        if len(set_aside) >= MOST_SET_ASIDE and not self.habits.alone:
            return None
        about = asked.who.name, asked.power, asked.text, asked.targets, asked.parts
        set_aside.append(Aside(len(self.chronicle.moves), *about))
        del set_aside[:-MOST_SET_ASIDE]
        return Pass()

    def _would_keep_players_waiting(self) -> bool:
        """In a turn that the GM plays by hand, they are waiting for the GM anyway."""
        active = self.fight.active
        whose = self.fight.order if self.is_bot(active) else [active]
        return self.habits.alone or any(self.seat_of(who).role == "player" for who in whose)

    def _of_a_bot(self) -> Answer | None:
        """Someone who plays alone is asked about the other side only where there is no map."""
        decision = self.decision
        if self.habits.alone and decision.needs_eyes and self.is_bot(decision.who):
            is_unseen = decision.who.name in self.chronicle.outlook.unseen
            return self.bot_answer() if is_unseen or self.fight.layout else None
        return super()._of_a_bot()

    def bot_answer(self) -> Answer:
        answer = self._sortie and self._sortie.answer(self.fight, self.decision)
        return answer if answer and self.decision.allows(answer) else super().bot_answer()

    def waiting_to_cut_in(self) -> list[Combatant]:
        is_secret = self.habits.alone and self.fight.active.name in self.chronicle.outlook.unseen
        return [] if is_secret else super().waiting_to_cut_in()

    @property
    def group(self) -> list[Combatant]:
        """The minions that could be run now. Those that the party does not see are left asleep."""
        if not isinstance(self.decision, Turn) or self.over:
            return []
        claimed = {x.name for x in self.fight.order if self.seat_of(x).role == "player"}
        return minions.group_of(self.fight, claimed | self.chronicle.outlook.unseen)

    def run_group(self, target: Combatant | None) -> None:
        if not (group := self.group):
            raise Refused("turn", "It is not the turn of a minion that has others like it to come.")
        names = frozenset(who.name for who in group)
        self._sortie = minions.Sortie(names, self.fight.round, target.name if target else None)
        self.begin_bot_turn()
        self.choose(*(minions.gathering(self.fight, group) or (self.bot_answer(),)))

    def _falls_to_a_bot(self) -> bool:
        decision, fight = self.decision, self.fight
        if decision.who.name in self.chronicle.outlook.unseen and self.bot_is_due:
            self.begin_bot_turn()  # a pause before its turn would give it away
        if self._sortie and self._sortie.has_the_turn(fight):
            self.begin_bot_turn()
        is_playing = self._bot_turn == fight.turn and decision.who.payer is fight.active
        if isinstance(decision, Turn):
            return is_playing and not self.over
        return is_playing or self.is_bot(decision.who)

    @property
    def bot_is_due(self) -> bool:
        return not self.undone and super().bot_is_due

    def begin_bot_turn(self) -> None:
        self._bot_turn, self._held = self.fight.turn, -1

    def rewind(self, count: int) -> list[Move]:
        """The decision to which it goes back is then put to a person."""
        self._bot_turn, self._held, self._unsaid, self._sortie = -1, count, [], None
        return super().rewind(count)

    def undo_to(self, count: int) -> list[Move]:
        """To undo an amendment is to have the action as it was first played."""
        regrets, moves = self.habits.regrets, self.rewind(count)
        set_aside = self.habits.set_aside
        self.undone.append(Undone(count, moves, regrets, set_aside))
        self.habits.set_aside = [x for x in set_aside if x.number < count or moves[0].replaced]
        self.chronicle.replay(moves[0].replaced)
        self._held = len(self.chronicle.moves)
        return moves

    def redo(self) -> list[Move]:
        if not self.undone:
            raise Refused("undo", "There is nothing to redo.")
        undone = self.undone.pop()
        self.chronicle.rewind(undone.start)
        self.chronicle.replay(undone.moves)
        self.habits.regrets, self.habits.set_aside = undone.regrets, undone.set_aside
        self._held = len(self.chronicle.moves) if self.undone else -1
        return undone.moves

    def go_back(self, count: int) -> list[Move]:
        """Rewind, to amend. What people have said since is said again, wherever it still fits."""
        unsaid, moves = self._unsaid, self.rewind(count)
        # A passage that has yet to be applied is set aside anew, if it still comes up.
        numbers = {aside.number for aside in self.habits.set_aside}
        waiting = [move for number, move in enumerate(moves, count) if number in numbers]
        self.habits.set_aside = [x for x in self.habits.set_aside if x.number < count]
        said = retracing.recall(self.chronicle, self.habits, moves)
        self._unsaid = [x for x in said if x.move not in waiting] + unsaid
        self.undone = []
        return moves

    def amend(self, replaced: list[Move], *answers: Answer) -> None:
        """Answer in place of the moves that `go_back` gave, which one undo then brings back."""
        count, ticks = len(self.chronicle.moves), self.habits.ticks
        self.choose(*answers)
        self.habits.ticks = ticks
        self.chronicle.moves[count].replaced = [replace(old, replaced=[]) for old in replaced]
