"""The `hint` command: the tactical bot's best options, as things to type."""

from collections.abc import Iterator

from bloodied.narration.advice import advised
from bloodied.referee import Referee
from bloodied.tactics.hints import hints


def advice(referee: Referee) -> Iterator[str]:
    for number, hint in enumerate(hints(referee), 1):
        yield f"{number}. {advised(referee.fight, hint.answer, hint.square, hint.shifting)}"
        if hint.reasons:
            yield "   " + "; ".join(hint.reasons)
