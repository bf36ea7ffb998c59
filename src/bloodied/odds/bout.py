"""One fight between bots, counted as it goes."""

from typing import Final

from bloodied.odds.tally import Outcome, Tally
from bloodied.referee import Referee
from bloodied.referee.answers import EndTurn
from bloodied.referee.turn import Turn
from bloodied.tactics.bot import Bot

_MOST_ANSWERS_IN_A_TURN: Final = 10_000


def fight_out(referee: Referee, bots: dict[str, Bot], round_limit: int, tally: Tally) -> Outcome:
    """Play until one side is left, or to a draw at the round limit."""
    fight, answers = referee.fight, 0
    tally.begin()
    while answers < _MOST_ANSWERS_IN_A_TURN:
        decision = referee.decision
        between_actions = isinstance(decision, Turn)
        if between_actions:
            tally.read(fight)
            if fight.round > round_limit or fight.over:
                return tally.end(fight)
        answer = bots[decision.who.commander.side].answer(referee)
        if not between_actions:
            tally.answered(decision, answer)
        elif isinstance(answer, EndTurn):
            tally.end_turn(fight)
            answers = 0
        referee.answer(answer)
        answers += 1
    raise RuntimeError(f"{fight.active.name}'s turn has not ended after {answers:,} decisions")
