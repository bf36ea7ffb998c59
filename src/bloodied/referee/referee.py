"""The one door to a fight: see the waiting decision, answer it, undo."""

from copy import deepcopy
from secrets import randbits
from typing import Any, Final

from bloodied.model.criteria import Did
from bloodied.model.encounter import Encounter
from bloodied.model.errors import Refused
from bloodied.model.node import walk
from bloodied.referee.answers import Answer, Ruling
from bloodied.referee.decisions import Decision, Resolution
from bloodied.referee.events import Event
from bloodied.referee.rules import rulings
from bloodied.referee.rules.rounds import actions, setup
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.repertoire import Repertoire

_ANSWERS_BETWEEN_SNAPSHOTS: Final = 100


class Referee:
    """A fight at any moment is its last snapshot and the answers since, so undoing is replaying.

    The dice are part of the snapshot: doing the same thing again rolls the same. After an undo,
    `fight` and its combatants are new objects.
    """

    def __init__(
        self,
        encounter: Encounter,
        seed: int | None = None,
        undoable: bool = True,
        own_dice: tuple[str, ...] = (),
    ) -> None:
        """The creatures in `own_dice` are asked for their rolls, starting with initiative."""
        self.encounter = encounter
        self.own_dice = own_dice
        self._repertoires = [Repertoire(e.creature, encounter.rules) for e in encounter.entrants]
        self._undoable = undoable
        powers = (encounter.rules.deck, *(e.creature.powers for e in encounter.entrants))
        powers += tuple(thing.powers for thing in encounter.things)
        self._keeps_history = any(isinstance(node, Did) for node in walk(powers))
        self.restart(encounter.seed if seed is None else seed)

    def restart(self, seed: int | None) -> None:
        """Begin the same encounter afresh."""
        self.seed = randbits(31) if seed is None else seed
        self.answers: list[Answer] = []
        self._snapshots: list[tuple[int, int, Fight]] = []  # after so many answers and events
        self._under_way: Resolution[None] | None = None  # the innermost action
        self.fight = Fight(self.encounter, self.seed, self._repertoires)
        self.fight.history = {} if self._keeps_history else None
        for name in self.own_dice:
            self.fight[name].own_dice = True
        self.decision: Decision = actions.Turn(self.fight)
        self._begin(setup.set_up(self.fight), None)

    def resume(self, fight: Fight) -> None:
        """Go on from a state that was kept between actions. Nothing before it can be undone."""
        self._snapshots = [(0, 0, fight)]
        self.rewind(0)

    def copy(self) -> "Referee":
        """Another referee at the same decision, with the same past and the same dice to come."""
        twin = Referee(self.encounter, self.seed, own_dice=self.own_dice)
        twin.answers, twin._snapshots = self.answers, list(self._snapshots)
        twin.fight.events[:] = self.events
        if self.between_actions:
            twin._snapshots.append((len(self.answers), len(self.events), self.fight))
        twin.rewind(len(self.answers))
        twin._snapshots = list(self._snapshots)
        return twin

    @property
    def between_actions(self) -> bool:
        """Whether the fight is plain data, with no rule waiting for an answer."""
        return self._under_way is None

    @property
    def events(self) -> list[Event]:
        return self.fight.events

    def answer(self, answer: Answer) -> None:
        """Give an answer and run on to the next decision. If it is `Refused`, nothing changes."""
        fight, decision = self.fight, self.decision
        if fight.ended:
            raise Refused("over", "The GM has ended the fight.")
        allowed, decision.allowed = decision.allowed, None
        if isinstance(answer, Ruling):
            self._rule(answer)
        else:
            reply: Any = allowed[1] if allowed and allowed[0] is answer else decision.accept(answer)
            if self._under_way is not None:
                self._advance(self._under_way, reply)
            else:
                self._begin(reply, None)
        if self._undoable:
            self.answers.append(answer)
            last = self._snapshots[-1][0] if self._snapshots else 0
            if self._under_way is None and len(self.answers) - last >= _ANSWERS_BETWEEN_SNAPSHOTS:
                self._snapshots.append((len(self.answers), len(fight.events), _copy(fight, [])))

    def undo(self) -> None:
        """Take back the last answer."""
        if not self.answers:
            raise Refused("undo", "There is nothing to undo.")
        self.rewind(len(self.answers) - 1)

    def rewind(self, count: int) -> None:
        """Go back to when only so many answers had been given."""
        answers = self.answers[:count]
        snapshots = [snapshot for snapshot in self._snapshots if snapshot[0] <= count]
        if snapshots:
            given, told, fight = snapshots[-1]
            self.fight = _copy(fight, self.events[:told])
            self.answers, self._snapshots, self._under_way = answers[:given], snapshots, None
            self.decision = actions.Turn(self.fight)
        else:
            self.restart(self.seed)
        for answer in answers[len(self.answers) :]:
            self.answer(answer)

    def _rule(self, ruling: Ruling) -> None:
        between_actions, outer = self.between_actions, self._under_way
        try:
            self._begin(
                self._ruled(ruling, between_actions), None if between_actions else self.decision
            )
        except Refused:
            self._under_way = outer
            raise

    def _ruled(self, ruling: Ruling, between_actions: bool) -> Resolution[None]:
        yield from rulings.overrule(self.fight, ruling)
        if between_actions:
            yield from actions.settle(self.fight)

    def _begin(self, action: Resolution[None], waiting: Decision | None) -> None:
        """Start an action, after which `waiting` is asked again, or else the turn goes on."""
        self._under_way = self._see_through(action, waiting, self._under_way)
        self._advance(self._under_way, None)

    def _see_through(
        self, action: Resolution[None], waiting: Decision | None, outer: Resolution[None] | None
    ) -> Resolution[None]:
        yield from action
        self._under_way = outer
        yield waiting or actions.Turn(self.fight)

    def _advance(self, action: Resolution[None], reply: object) -> None:
        self.fight.pauses += 1
        self.decision = action.send(reply)


def _copy(fight: Fight, events: list[Event]) -> Fight:
    """A copy of the state, with that list for its events."""
    return deepcopy(fight, {id(fight.events): events})
