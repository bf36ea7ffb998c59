"""Playing an action again with one thing changed, and keeping what people said in and after it."""

from dataclasses import dataclass

from bloodied.campaign.fights.chronicle import Chronicle, Move, asking
from bloodied.model.errors import Refused
from bloodied.narration.prompts import question
from bloodied.play.habits import Habits
from bloodied.referee import Referee
from bloodied.referee.answers import Answer, Boost, OwnDice, Ruling
from bloodied.referee.decisions import Passage
from bloodied.referee.events import D20Rolled
from bloodied.referee.rules.rounds.actions import Turn


@dataclass(frozen=True, slots=True)
class Said:
    """An answer from the first playing, which is given again when its question comes again."""

    question: str
    answer: Answer
    move: Move
    stands_alone: bool  # a ruling that was made for no passage


def recall(chronicle: Chronicle, habits: Habits, moves: list[Move]) -> list[Said]:
    """All in some rewound moves that no habit would say again, but the actions that they begin."""
    count, found = len(chronicle.moves), []
    for move in moves:
        referee, answer = chronicle.referee, move.answer
        assert answer
        decision, habit = referee.decision, habits.answer(referee.fight, referee.decision)
        is_ruling = isinstance(answer, Ruling) and not isinstance(answer, Boost | OwnDice)
        is_reply = not (isinstance(decision, Turn) or isinstance(answer, OwnDice))
        if is_ruling or (is_reply and (move.chosen or not habit or habit[0] != answer)):
            alone = is_ruling and not isinstance(decision, Passage)
            found.append(Said(_question(referee), answer, move, alone))
        chronicle.replay([move])
    chronicle.rewind(count)
    return found


def _question(referee: Referee) -> str:
    """The waiting decision, told apart from every other that its action may put."""
    decision = referee.decision
    rolls = (x for x in referee.events if isinstance(x, D20Rolled) and x.luck != "reroll")
    attacks = sum(roll.purpose == "attack" for roll in rolls)
    about = decision.text if isinstance(decision, Passage) else attacks
    return f"{asking(decision)} {question(referee.fight, decision)} {about}"


def say_again(chronicle: Chronicle, unsaid: list[Said]) -> bool:
    """Take out and give the first answer to the waiting question; False if there is none."""
    asked = _question(chronicle.referee)
    place = next((n for n, said in enumerate(unsaid) if said.question == asked), None)
    if place is not None:
        _give(chronicle, unsaid.pop(place))
    return place is not None


def settle(chronicle: Chronicle, unsaid: list[Said]) -> list[Said]:
    """When a person has to be asked. Gives what is left to say in the rest of the action."""
    for said in unsaid:
        if said.stands_alone:
            _give(chronicle, said)
    rest = [said for said in unsaid if not said.stands_alone]
    if not isinstance(chronicle.referee.decision, Turn):
        return rest
    for said in rest:
        _tell_if_lost(chronicle, said)
    return []


def _give(chronicle: Chronicle, said: Said) -> None:
    try:
        chronicle.answer(said.answer)
    except Refused:
        _tell_if_lost(chronicle, said)


def _tell_if_lost(chronicle: Chronicle, said: Said) -> None:
    lines = [line for line in said.move.lines if line.text]
    for line in lines[:1] if isinstance(said.answer, Ruling) else ():
        gm, players = (x and f"No longer applies: {x}" for x in (line.text, line.overheard))
        chronicle.remark(gm, players, "undo")
