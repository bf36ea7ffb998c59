"""A trigger that someone awaits, with what rules most moments out at a glance."""

from typing import Final

from mypy_extensions import mypyc_attr

from bloodied.model.criteria import Creatures, Trigger, Within
from bloodied.model.power import Power
from bloodied.model.states import React
from bloodied.referee.state import codes
from bloodied.referee.state.combatant import Combatant, Lasting
from bloodied.referee.state.scope import Happening

_SEEN_ROLLS: Final = codes.ROLLS_D20 | codes.ROLLS_DAMAGE
_REACTIONS: Final = {
    "opportunity": codes.OPPORTUNITY,
    "immediate interrupt": codes.IMMEDIATE,
    "immediate reaction": codes.IMMEDIATE,
}
STEPS: Final = ("leaves", "enters", "leaves area", "enters area")


@mypyc_attr(serializable=True)
class Listener:
    """One trigger of a power to offer or, with `watch`, of effects that follow by themselves."""

    def __init__(
        self,
        owner: Combatant,
        trigger: Trigger,
        power: Power | None,
        early: bool,
        watch: React | None = None,
        lasting: Lasting | None = None,
        readied: bool = False,
    ) -> None:
        self.owner = owner
        self.trigger = trigger
        self.power = power
        self.bits = codes.OF_MOMENT[trigger.moment]
        self.early = early or bool(self.bits & _SEEN_ROLLS)  # it comes before its moment
        self.watch = watch
        self.lasting = lasting
        self.readied = readied
        # The bit of the immediate or opportunity action that it takes, if it does.
        action = (power.action or "") if power and not (watch or readied) else ""
        self.action = _REACTIONS.get(action, 0)
        self.details = trigger.details
        actor = trigger.actor
        self.reach = _reach(actor) if owner.thing is None else 0
        # Only what its owner does, or only what befalls its owner, can set it off.
        self.by_owner = actor is not None and actor.only == "user"
        self.to_owner = trigger.subject is not None and trigger.subject.only == "user"
        # Only an enemy's doings can set it off.
        self.wary = (
            actor is not None and actor.side == "enemy" and not (actor.or_user or actor.only)
        )


Found = list[tuple[Listener, Happening]]


def _reach(actor: Creatures | None) -> int:
    """How near the actor must be, so that most steps are ruled out at a glance; 0 is anywhere."""
    for test in actor.tests if actor and not actor.or_user else ():
        if isinstance(test, Within) and test.who == "candidate" and test.of == "user":
            return test.squares
    return 0
