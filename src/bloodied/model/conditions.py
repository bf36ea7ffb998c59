"""The names of the conditions. What each does is on a card of the ruleset's."""

from bloodied.model.node import Node, immutable
from bloodied.model.states import Forbid, Modifier

_HARMFUL = (
    "blinded",
    "dazed",
    "deafened",
    "dominated",
    "dying",
    "grabbed",
    "helpless",
    "immobilized",
    "marked",
    "petrified",
    "prone",
    "rattled",
    "restrained",
    "slowed",
    "squeezing",
    "stunned",
    "surprised",
    "unconscious",
    "weakened",
    "helpless against a foe",
    "swallowed",
    "removed from play",
)
HELPFUL = (
    "sharing space",
    "concealed",
    "totally concealed",
    "heavily obscured",
    "in cover",
    "in superior cover",
    "phasing",
    "flying",
    "shifting freely",
    "threatening reach",
    "hidden",
    "insubstantial",
    "invisible",
    "sure-footed",
)
CONDITIONS = dict.fromkeys(_HARMFUL + HELPFUL).keys()


@immutable
class ConditionRule(Node):
    """In its tests the "user" is whoever imposed the condition, and the "target" is its bearer."""

    implies: tuple[str, ...] = ()
    rules: tuple[Forbid | Modifier, ...] = ()
