"""The names by which people know the commonest bans, beside those of the conditions."""

from dataclasses import replace
from typing import Final

from bloodied.model.conditions import CONDITIONS, HELPFUL
from bloodied.model.criteria import (
    AllOf,
    AttackIs,
    Creatures,
    Exists,
    Has,
    Includes,
    Not,
    SizeAtMost,
)
from bloodied.model.moments import ACTION_KINDS, MOMENTS
from bloodied.model.states import Condition, Forbid, State, Token, cannot
from bloodied.model.words import DEFENSES

_ROLLED = AttackIs(DEFENSES)  # and not a power that only uses others
_ALONE = AllOf((_ROLLED, Not(Exists(Creatures(tests=(Includes("candidate"),))))))

# The rules that hold for one move.
UNPROVOKING, UNBLOCKED = cannot("provokes", "moving"), cannot("is blocked")
SPARING_THE_TARGET = cannot("provokes", "moving", when=Includes("opponent"))
SPARING_THE_HELD = cannot("provokes", "moving", when=Has("opponent", "grabbed", "user"))
UNBLOCKED_BY_THE_SMALLER = cannot("is blocked", when=SizeAtMost("opponent", -1))

# The foe is whoever imposed it.
_WORDED = {
    "unable to act": cannot("acts", *ACTION_KINDS),
    "unable to react": cannot("acts", "immediate", "opportunity"),
    "unable to take standard actions": cannot("acts", "standard"),
    "unable to take move actions": cannot("acts", "move"),
    "unable to take immediate actions": cannot("acts", "immediate"),
    "unable to make opportunity attacks": cannot("acts", "opportunity"),
    "unable to use limited powers": cannot("acts", "limited"),
    "standing still": cannot("moves"),
    "unable to shift": cannot("moves", "shift"),
    "unable to charge": cannot("moves", "charge"),
    "unable to teleport": cannot("moves", "teleport"),
    "unable to stand": cannot("stands"),
    "unable to heal": cannot("heals"),
    "unable to spend surges": cannot("spends surge"),
    "unable to make saving throws": cannot("saves"),
    "unable to gain combat advantage": cannot("gains advantage"),
    "unable to resist": cannot("resists"),
    "unable to see {foe}": cannot("sees", whom="user"),
    "unable to attack": cannot("attacks"),
    "unable to attack {foe}": cannot("attacks", whom="user"),
    "unable to single out {foe}": cannot("attacks", whom="user", when=_ALONE),
    "unable to make melee attacks": cannot("attacks", when=AttackIs(("melee",))),
    "unable to make ranged attacks": cannot("attacks", when=AttackIs(("ranged",))),
    "unable to make opportunity attacks on {foe}": cannot(
        "attacks", whom="user", when=AttackIs(("opportunity",))
    ),
    "held to basic attacks": cannot("attacks", when=AllOf((_ROLLED, Not(AttackIs(("basic",)))))),
    "no obstacle to {foe}": cannot("blocks", whom="user"),
    "passing through enemies": UNBLOCKED,
    "elusive": UNPROVOKING,
    "shooting safely": cannot("provokes", "shooting"),
    "staying hidden": replace(cannot("is revealed"), limit="once"),
}
BANS: Final = {words.format(foe="a foe"): rule for words, rule in _WORDED.items()}
NAMED: Final[dict[str, State]] = {**{name: Condition(name) for name in CONDITIONS}, **BANS}
NAMED["transformed"] = Token("transformed")  # encounters may name it, though it has no rule
_NAMES: Final = {rule: words for words, rule in _WORDED.items()}


def name_of(state: State, foe: str = "a foe") -> str:
    """Its key in `NAMED`, if it has one."""
    if isinstance(state, Forbid):
        return _NAMES.get(state, "").format(foe=foe)
    return state.name if isinstance(state, Condition) else ""


def helps(state: Condition | Forbid) -> bool:
    if isinstance(state, Forbid):
        return all(MOMENTS[trigger.moment].unwelcome for trigger in state.on)
    return state.name in HELPFUL
