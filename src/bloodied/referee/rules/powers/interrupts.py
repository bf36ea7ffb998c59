"""The effects that change their own trigger: rerolling, altering and redirecting it."""

from typing import Final

from bloodied.model import effects as e
from bloodied.model.amounts import is_negative, minus
from bloodied.model.states import Forbid
from bloodied.referee.decisions import Resolution
from bloodied.referee.rules import passages, rolls
from bloodied.referee.rules.registry import runs
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.scope import Act

_RESULTS: Final = ("Hit", "Miss", "Effect")


@runs(e.Reroll)
@runs(e.Alter)
@runs(e.Redirect)
def _change_trigger(
    fight: Fight, act: Act, node: e.Reroll | e.Alter | e.Redirect
) -> Resolution[None]:
    trigger = act.cause or act.answering
    if trigger is not None and act.power.action == "immediate reaction":
        trigger.has_landed = True
    if trigger is None:  # the GM has judged the trigger, and so must change it
        text = " ".join(line.text for line in act.power.card.lines if line.label in _RESULTS)
        passages.leave_to_gm(act, text or str(act.power.card))
    elif isinstance(node, e.Redirect):
        who = act.creature(node.who)
        if who is not None and who.present and who is not trigger.subject:
            trigger.stand_in = who
    elif isinstance(node, e.Reroll):
        trigger.rerolled = True
    elif isinstance(node.rule, Forbid):
        trigger.cancelled = True
    elif is_negative(amount := node.rule.amount):
        purpose = "less damage" if node.rule.guards else "penalty"
        less = yield from rolls.total_of(fight, act, minus(amount), act.user, purpose)
        trigger.alter(act, node.rule, -less)
    else:
        value = yield from rolls.total_of(fight, act, amount, act.user, "bonus")
        trigger.alter(act, node.rule, value)


@runs("halt")
def _halt(fight: Fight, act: Act, node: e.Deed) -> None:
    for provocation, _ in fight.answering[-1:]:
        if provocation.moment == "leaves" and provocation.actor is act.target:
            provocation.cancelled = True
