"""Which function carries out each kind of effect node, and which checks that it could."""

from collections.abc import Callable
from typing import Any, Final, TypeVar

from bloodied.model import effects as e
from bloodied.referee.decisions import Resolution
from bloodied.referee.state.combatant import Combatant
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.plan import PRECONDITIONS, Precondition
from bloodied.referee.state.scope import Act

# A rule that never has to ask anything is a plain function.
Rule = Callable[[Fight, Act, Any], Resolution[None] | None]
R = TypeVar("R", bound=Rule)
OnOne = Callable[[Fight, Act, Any, Combatant], Resolution[None] | None]

# By a node's type or, for a `Deed`, by its kind, and for a `Create`, by its body.
RULES: Final[dict[object, Rule]] = {}


def runs(node: type[e.Effect] | str, precondition: Precondition | None = None) -> Callable[[R], R]:
    """Register a node's rule.

    The precondition raises `Refused` if the node could do nothing. A power that opens with such a
    node is refused; met later in a power, the node is passed over by its own rule.
    """

    def register(rule: R) -> R:
        RULES[node] = rule
        if precondition:
            PRECONDITIONS[node] = precondition
        return rule

    return register


def runs_on_one(
    node: type[e.Effect], precondition: Precondition | None = None
) -> Callable[[OnOne], Rule]:
    """Register the rule of a node with a `who`. It is given that one, if it is in the fight."""

    def register(rule: OnOne) -> Rule:
        def on_one(fight: Fight, act: Act, effect: Any) -> Resolution[None] | None:
            who = act.creature(effect.who)
            return rule(fight, act, effect, who) if who is not None and who.present else None

        return runs(node, precondition)(on_one)

    return register
