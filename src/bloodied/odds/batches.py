"""Playing a run of numbered fights: all that a worker does, on this machine or another."""

import gc
import pickle
import zlib
from collections.abc import Callable, Mapping
from functools import lru_cache
from threading import Lock
from typing import NamedTuple, Protocol

from bloodied.odds.bout import fight_out
from bloodied.odds.plan import Plan
from bloodied.odds.tally import Counts, Outcome, Tally
from bloodied.referee import Referee
from bloodied.referee.events import Event
from bloodied.tactics import BOTS, Bot

# At Python's own 700, the collector goes over each fight several times before it is garbage.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


class FightFailed(Exception):
    """The engine or a bot raised an error in one fight of one matchup."""

    def __init__(self, matchup: int, number: int, cause: str) -> None:
        super().__init__(matchup, number, cause)
        self.matchup = matchup
        self.number = number
        self.cause = cause


class Batch(NamedTuple):
    """Of one matchup: its fights' outcomes in order, and their counts summed."""

    outcomes: list[Outcome]
    counts: Counts


class Playable(Protocol):
    def play(self, numbers: range) -> Batch: ...


class Arena:
    """Where one matchup's fights are played. A fight keeps nothing from the one before."""

    def __init__(
        self, plan: Plan, place: int = 0, own_bots: Mapping[str, Callable[[], Bot]] | None = None
    ) -> None:
        """`own_bots` make, by side, those that are not built in. They can read past answers."""
        self._own_bots = own_bots or {}
        self._plan, self._place = plan, place
        self._matchup = plan.matchups[place]
        self._party = [entrant.creature.name for entrant in self._matchup.party]
        self._sides = self._matchup.sides
        self._referee: Referee | None = None

    @property
    def events(self) -> list[Event]:
        """Those of the latest fight, as far as it got."""
        return self._referee.events if self._referee else []

    def play(self, numbers: range) -> Batch:
        tally, outcomes = Tally(self._party), []
        for number in numbers:
            try:
                outcomes.append(self._fight(number, tally))
            except Exception as error:
                raise FightFailed(
                    self._place, number, f"{type(error).__name__}: {error}"
                ) from error
        return Batch(outcomes, tally.counts())

    def _fight(self, number: int, tally: Tally) -> Outcome:
        plan, tactics = self._plan, self._matchup.tactics
        bots = {
            side: self._own_bots[side]()
            if side in self._own_bots
            else BOTS[tactics[side]](plan.seed_of(number, stream))
            for stream, side in enumerate(self._sides, 1)
        }
        if self._referee is None:
            encounter, undoable = self._matchup.encounter, bool(self._own_bots)
            self._referee = Referee(encounter, plan.seed_of(number), undoable)
        else:
            self._referee.restart(plan.seed_of(number))
        return fight_out(self._referee, bots, plan.round_limit, tally)


def packed(plan: Plan | Playable) -> bytes:
    """A plan as it travels with each batch: about ten kilobytes, which a worker opens once."""
    return zlib.compress(pickle.dumps(plan))


# A cluster's worker may have several threads, and they would share an arena.
_ONE_AT_A_TIME = Lock()


def play_batch(plan: bytes, numbers: range) -> list[Batch]:
    with _ONE_AT_A_TIME:
        return [arena.play(numbers) for arena in _arenas(plan)]


@lru_cache(maxsize=2)
def _arenas(plan: bytes) -> list[Playable]:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    opened: Plan | Playable = pickle.loads(zlib.decompress(plan))
    if not isinstance(opened, Plan):
        return [opened]
    return [Arena(opened, place) for place in range(len(opened.matchups))]
