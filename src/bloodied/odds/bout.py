"""One fight between bots, counted as it goes."""

from collections.abc import Generator
from typing import Final

from bloodied.odds.tally import Outcome, Tally
from bloodied.referee import Referee
from bloodied.referee.answers import EndTurn
from bloodied.referee.decisions import Decision
from bloodied.referee.rules.combat import hit_points
from bloodied.referee.rules.rounds.actions import Turn
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight
from bloodied.tactics.bot import Bot

_MOST_ANSWERS_IN_A_TURN: Final = 10_000
_MOST_DEATH_SAVES: Final = 100  # with a large enough bonus and no surge, none decides anything


def fight_out(referee: Referee, bots: dict[str, Bot], round_limit: int, tally: Tally) -> Outcome:
    """Play until one side is left, or to a draw at the round limit."""
    fight, answers = referee.fight, 0
    tally.begin()
    while answers < _MOST_ANSWERS_IN_A_TURN:
        decision = referee.decision
        between_actions = isinstance(decision, Turn)
        if between_actions:
            tally.read(fight)
            if fight.over:
                return _aftermath(fight, tally)
            if fight.round > round_limit:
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


def _aftermath(fight: Fight, tally: Tally) -> Outcome:
    """The winners tend their own dying. The others' are left to their death saves."""
    outcome = tally.end(fight)
    for who in fight.order:
        if who.status == "dying" and who.side != outcome.winner and _bleeds_out(fight, who):
            outcome = tally.died_after(outcome, who.name)
    return outcome


def _bleeds_out(fight: Fight, who: Combatant) -> bool:
    saving = _death_saves(fight, who)
    decision = next(saving)
    while decision is not None:
        decision = saving.send(decision.accept(decision.default()))
    return who.status == "dead"


def _death_saves(fight: Fight, who: Combatant) -> Generator[Decision | None, object, None]:
    """It yields None once they have decided the matter."""
    for _ in range(_MOST_DEATH_SAVES):
        if who.status != "dying" or who.stable:
            break
        yield from hit_points.death_save(fight, who)
    yield None
