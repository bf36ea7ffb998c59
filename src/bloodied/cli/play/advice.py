"""The `hint` command: the tactical bot's best options, as things to type."""

from collections.abc import Iterator

from bloodied.referee import Referee
from bloodied.referee import answers as a
from bloodied.referee.fight import Fight
from bloodied.tactics.hints import Hint, hints


def advice(referee: Referee) -> Iterator[str]:
    for number, hint in enumerate(hints(referee), 1):
        yield f"{number}. {_orders(referee.fight, hint)}"
        if hint.reasons:
            yield "   " + "; ".join(hint.reasons)


def _orders(fight: Fight, hint: Hint) -> str:
    order = _typed(fight, hint.answer)
    if hint.square is None:
        return order
    gait = "shift" if hint.shifting else "move"
    return f"{gait} {fight.map.board.name(hint.square)}, then {order}"


def _typed(fight: Fight, answer: a.Answer) -> str:
    match answer:
        case a.Use():
            at = None if answer.at is None else fight.map.board.name(answer.at)
            parts = (answer.power, answer.option, ", ".join(answer.targets), at, answer.item)
            return " ".join(filter(None, parts))
        case a.Go(path, to):
            end = path[-1] if path else to
            return "stay" if end is None else fight.map.board.name(end)
        case a.Choose(choices):
            return ", ".join(choices) or "none"
        case a.Sustain(_, power):
            return f"sustain {power or ''}".strip()
    return "end" if isinstance(answer, a.EndTurn) else "pass"
