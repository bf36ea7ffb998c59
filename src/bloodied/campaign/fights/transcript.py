"""The log as the GM or the players read it: its lines, in cards of one action each."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from bloodied.narration.cues import Cue
from bloodied.narration.ending import outcome
from bloodied.narration.narrator import Kind
from bloodied.referee.answers import Ruling

if TYPE_CHECKING:
    from bloodied.campaign.fights.chronicle import Chronicle, Move

_HEADINGS = ("round", "turn", "undo", "ending")  # each begins a card
_ALONE = ("round", "undo")  # and these end theirs


class Told(NamedTuple):
    kind: Kind
    text: str
    card: int  # from 1. Only the cards that this reader has are counted
    cue: Cue | None = None


class _Mark(NamedTuple):
    """Where the transcript stood after a move."""

    move: Move
    had: int  # how many lines the move had then
    length: int
    card_is_due: bool


class Transcript:
    """A story changes only at its end, so following it costs no more late in a fight than early.

    A line is the same object for as long as it, and all before it, read the same.
    """

    def __init__(self, *, for_players: bool) -> None:
        self._for_players = for_players
        self._marks: list[_Mark] = []
        self.lines: list[Told] = []

    @property
    def last_card(self) -> int:
        return self.lines[-1].card if self.lines else 0

    def follow(self, chronicle: Chronicle) -> list[Told]:
        moves, marks = chronicle.moves, self._marks
        del marks[len(moves) :]
        while marks and not _still_holds(marks[-1], moves[len(marks) - 1]):
            marks.pop()
        length, is_due = (marks[-1].length, marks[-1].card_is_due) if marks else (0, True)
        for move in moves[len(marks) :]:
            is_due = is_due or _begins_an_action(move)
            for line in move.lines:
                text, cue = (
                    (line.overheard, line.seen) if self._for_players else (line.text, line.cue)
                )
                if text:
                    self._put(length, line.kind, text, is_due, cue)
                    length, is_due = length + 1, line.kind in _ALONE
            marks.append(_Mark(move, len(move.lines), length, is_due))
        if chronicle.over:
            self._put(length, "ending", outcome(chronicle.referee.fight), True, None)
            length += 1
        del self.lines[length:]
        return self.lines

    def _put(self, place: int, kind: Kind, text: str, is_due: bool, cue: Cue | None) -> None:
        card = (self.lines[place - 1].card if place else 0) + (is_due or kind in _HEADINGS)
        told = Told(kind, text, card, cue)
        if self.lines[place : place + 1] != [told]:
            self.lines[place:] = [told]


def _still_holds(mark: _Mark, move: Move) -> bool:
    return mark.move is move and mark.had == len(move.lines)


def _begins_an_action(move: Move) -> bool:
    """A ruling on several creatures is several moves, of which only the first is chosen."""
    return move.asked.kind == "Turn" and (move.chosen or not isinstance(move.answer, Ruling))
