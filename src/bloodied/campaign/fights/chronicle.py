"""A fight with its story: each answer, who chose it, and the log as it was told."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from bloodied.campaign.fights.talk import Remark
from bloodied.campaign.fights.transcript import Transcript
from bloodied.model.errors import Refused
from bloodied.model.words import folded
from bloodied.narration.cues import Cue, cue_of
from bloodied.narration.narrator import Kind, Narrator, Sentence, is_logged, log_line
from bloodied.narration.overheard import Overhearer
from bloodied.referee import Referee
from bloodied.referee.answers import Answer, Apply, EndTurn, Join, Ruling
from bloodied.referee.decisions import Decision, Passage, Pick, Roll
from bloodied.referee.queries.fog import Fog, Outlook
from bloodied.referee.queries.knowledge import is_a_probe
from bloodied.referee.queries.legality import Offer
from bloodied.referee.queries.routes import Route
from bloodied.referee.rules.rounds.actions import Turn
from bloodied.referee.state import fight

# These words are stored with each move.
_DECISIONS: dict[type[Decision], str] = {
    Turn: "Turn",
    Offer: "Offer",
    Route: "Route",
    Pick: "Pick",
    Roll: "Roll",
    Passage: "Passage",
}


@dataclass(slots=True)
class Line:
    kind: Kind
    text: str
    overheard: str  # the players' version; empty if they have none
    # For the GM's map and for the players'. They are shown as they happen, and not stored.
    cue: Cue | None = field(default=None, compare=False)
    seen: Cue | None = field(default=None, compare=False)


class Asked(NamedTuple):
    """Enough of a decision to tell that a replay has come to another."""

    kind: str = ""
    topic: str = ""
    who: str = ""

    def __str__(self) -> str:
        """As it is stored."""
        return " ".join(self) if self.kind else ""


@dataclass(eq=False, slots=True)
class Move:
    answer: Answer | None  # None for the opening, and for one that can no longer be replayed
    asked: Asked = field(default_factory=Asked)  # the decision that it answered
    chosen: bool = False  # by a person, so undo comes back to it
    settles: bool = False  # it leaves the fight between actions
    lines: list[Line] = field(default_factory=list)
    replaced: list["Move"] = field(default_factory=list)  # if it plays them again, amended
    fog: Fog | None = None  # after it, if that has changed
    reveals: bool = False  # it has shown the party something that it did not see before

    @property
    def is_heard(self) -> bool:
        return any(line.overheard and line.kind != "undo" for line in self.lines)


def asking(decision: Decision) -> Asked:
    topic = decision.topic if isinstance(decision, Pick) else ""
    return Asked(_DECISIONS[type(decision)], topic, decision.who.name)


class Chronicle:
    """Every answer and undo goes through here. The referee has the moves after `floor`."""

    def __init__(self, referee: Referee, moves: list[Move] | None = None, floor: int = 1) -> None:
        self.referee = referee
        self.party = fight.party_of(referee.encounter)
        self.floor = floor
        self.narrator = Narrator(referee.fight.encounter)
        self.moves = moves or [Move(None, settles=referee.between_actions)]
        self._looked: tuple[Move, Fog | None, Outlook] | None = None
        if not moves:
            self.moves[0].lines = self._lines(0, self.outlook, self.outlook)
            self.moves[0].fog = self.outlook.fog
        self.kept = len(moves or ())  # so many moves are as they were last saved
        self.talk: tuple[Remark, ...] = ()
        self.before_action: Callable[[], object] = lambda: None

    @property
    def over(self) -> bool:
        """Whether the fight is decided, with no action left unfinished."""
        fight = self.referee.fight
        return fight.ended or (fight.over and isinstance(self.referee.decision, Turn))

    @property
    def settled(self) -> int:
        """How many moves there were when the last action was finished."""
        return next((n for n in range(len(self.moves), 0, -1) if self.moves[n - 1].settles), 0)

    @property
    def outlook(self) -> Outlook:
        """What the party knows now."""
        last = self.moves[-1]
        if not self._looked or self._looked[0] is not last or self._looked[1] is not last.fog:
            self._looked = last, last.fog, Outlook(self.referee.fight, self.party, self.fog)
        return self._looked[2]

    @property
    def fog(self) -> Fog:
        """As it was last recorded."""
        return next((move.fog for move in reversed(self.moves) if move.fog), Fog())

    def set_fog(self, fog: Fog) -> None:
        """It is no answer, so there is nothing to undo."""
        if fog != self.fog:
            self.moves[-1].fog = fog
            self.kept = min(self.kept, len(self.moves) - 1)

    def next_ruling(self, on: Collection[str]) -> str:
        """Each of the GM's effects has its own name, by which it can be ended alone.

        Those on the unseen are numbered apart, so that the players miss no number.
        """
        rulings = [move for move in self.moves if isinstance(move.answer, Apply)]
        if {folded(name) for name in on} <= {folded(name) for name in self.outlook.unseen}:
            return f"Secret ruling {1 + len(rulings)}"
        return f"GM ruling {1 + sum(move.is_heard for move in rulings)}"

    def answer(self, answer: Answer, *, chosen: bool = False) -> None:
        referee = self.referee
        if referee.between_actions:
            self.before_action()
        asked, told, before = asking(referee.decision), len(referee.events), self.outlook
        referee.answer(answer)
        if isinstance(answer, Join):
            self.narrator = Narrator(referee.fight.encounter)
        events = referee.events[told:]
        after = Outlook(referee.fight, self.party, before.fog, events)
        move = Move(
            answer, asked, chosen, referee.between_actions, self._lines(told, before, after)
        )
        move.fog = None if after.fog == self.fog else after.fog
        move.reveals = after.shows_more_than(before) or any(map(is_a_probe, events))
        self.moves.append(move)
        self._looked = move, move.fog, after

    def _lines(self, since: int, before: Outlook, after: Outlook) -> list[Line]:
        """One for each event after so many."""
        fight, events = self.referee.fight, self.referee.events[since:]
        hearer, lines = Overhearer(fight, self.narrator, self.party, before, after), []
        for place, (event, heard) in enumerate(
            zip(events, hearer.tell(events), strict=True), since
        ):
            sentence, cue = (
                self.narrator.tell(event),
                cue_of(fight.events, place, fight.encounter.board),
            )
            seen = hearer.as_seen(event, cue) if cue and heard else None
            texts = (sentence.text, heard) if is_logged(event) else ("", "")
            lines.append(Line(sentence.kind, *texts, cue, seen))
        return lines

    def answers_of_the_party(self, count: int | None = None) -> list[Move]:
        """Among all the moves, or the first so many."""
        ours = {who.name for who in self.referee.fight.order if who.side == self.party}
        moves = self.moves[1:count]
        return [x for x in moves if x.asked.who in ours and not isinstance(x.answer, Ruling)]

    def is_secret(self, moves: list[Move]) -> bool:
        """Whether the players know nothing of a choice, and of the moves that followed from it."""
        first, unseen = moves[0], self.outlook.unseen
        if isinstance(first.answer, EndTurn):
            return first.asked.who in unseen
        is_the_gms = isinstance(first.answer, Ruling) or first.asked.who in unseen
        return is_the_gms and not any(move.is_heard for move in moves)

    def remark(self, text: str, overheard: str, kind: Kind = "ruling") -> None:
        """Add a line that is the table's own news, such as an undo."""
        self.add_lines([Line(kind, text, overheard)])

    def add_lines(self, lines: list[Line]) -> None:
        self.moves[-1].lines += lines
        self.kept = min(self.kept, len(self.moves) - 1)

    def last_choice(self) -> int:
        """The number of the move to undo."""
        for number in range(len(self.moves) - 1, self.floor - 1, -1):
            if self.moves[number].chosen:
                return number
        raise Refused("undo", "There is nothing to undo.")

    def rewind(self, count: int) -> list[Move]:
        """Keep only so many moves, and give the rest."""
        undone = self.moves[count:]
        if undone:
            ruled = self.fog
            self.referee.rewind(count - self.floor)
            del self.moves[count:]
            self.set_fog(self.fog.ruled_as(ruled))
            self.kept = min(self.kept, count)
            self.narrator = Narrator(self.referee.fight.encounter)
        return undone

    def replay(self, moves: list[Move]) -> None:
        """Put back moves that were rewound, with their lines as they were told."""
        for move in moves:
            assert move.answer
            self.answer(move.answer)
            move.fog, self.moves[-1] = self.moves[-1].fog, move

    def recover(self, count: int) -> None:
        """Like `rewind`, after a fault that may have left an answer half carried out."""
        if not self.rewind(count):
            self.referee.rewind(count - self.floor)

    def log(self, *, for_players: bool = False) -> str:
        lines = Transcript(for_players=for_players).follow(self)
        told = [(x.card, log_line(Sentence(x.kind, x.text))) for x in lines]
        for x in self.talk:
            if (card := x.follows(for_players=for_players)) is not None:
                told.append(
                    (card, f"  {x.who} {'rolls' if x.kind == 'dice' else 'says:'} {x.text}")
                )
        told.sort(key=lambda line: line[0])
        return "\n".join([self.referee.encounter.name, "", *(text for _, text in told), ""])
