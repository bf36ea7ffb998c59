"""A bit for each event and condition, so that whether one is awaited or had is a single test."""

from functools import lru_cache
from typing import Final

from mypy_extensions import mypyc_attr

from bloodied.model.bans import name_of
from bloodied.model.conditions import CONDITIONS
from bloodied.model.moments import ACTION_KINDS, MOMENTS
from bloodied.model.states import Forbid

# Compiled, an integer is quick only below 62 bits.
_BITS: Final = [(name, x) for name, kind in MOMENTS.items() for x in kind.details or ("",)]
NAMELESS: Final = "unable to do that"


def bits(moment: str, *details: str) -> int:
    """Of these kinds of a moment, or of all of them."""
    listed = MOMENTS[moment].details
    return sum(1 << _BITS.index((moment, x)) for x in (details or listed if listed else ("",)))


OF_MOMENT: Final = {moment: bits(moment) for moment in MOMENTS}
ACTS: Final = {kind: bits("acts", kind) for kind in MOMENTS["acts"].details}
ACTIONS: Final = bits("acts", *ACTION_KINDS)
IMMEDIATE: Final = ACTS["immediate"]
OPPORTUNITY: Final = ACTS["opportunity"]
REACTIONS: Final = IMMEDIATE | OPPORTUNITY
STANDARD: Final = ACTS["standard"]
MOVE: Final = ACTS["move"]
MINOR: Final = ACTS["minor"]
NO_ACTION: Final = ACTS["no action"]
SECOND_ACTION: Final = ACTS["second"]
LIMITED_POWERS: Final = ACTS["limited"]
WALKS: Final = bits("moves", "walk")
CRAWLS: Final = bits("moves", "crawl")
PROVOKES_MOVING: Final = bits("provokes", "moving")
PROVOKES_SHOOTING: Final = bits("provokes", "shooting")
STARTS_TURN: Final = bits("starts turn")
ENDS_TURN: Final = bits("ends turn")
ENDS_MOVE: Final = bits("ends move")
USES: Final = bits("uses")
AFFLICTS: Final = bits("afflicts")
ATTACKS: Final = bits("attacks")
HEALS: Final = bits("heals")
STANDS: Final = bits("stands")
ESCAPES: Final = bits("escapes")
SAVES: Final = bits("saves")
SPENDS_SURGE: Final = bits("spends surge")
WAITS: Final = bits("waits")
HAS_COUNT: Final = bits("has count")
RECHARGES: Final = bits("recharges")
APPROACHES: Final = bits("approaches")
SEES: Final = bits("sees")
GAINS_ADVANTAGE: Final = bits("gains advantage")
RESISTS: Final = bits("resists")
BLOCKS: Final = bits("blocks")
IS_BLOCKED: Final = bits("is blocked")
IS_HINDERED: Final = bits("is hindered", "walk")
IS_HINDERED_SHIFTING: Final = bits("is hindered", "shift")
IS_REVEALED: Final = bits("is revealed")
AFFECTS: Final = bits("affects")
ROLLS_D20: Final = bits("rolls d20")
ROLLS_DAMAGE: Final = bits("rolls damage")
STEPS: Final = bits("leaves") | bits("enters") | bits("leaves area") | bits("enters area")
SETTLES_SAVE: Final = bits("passes save") | bits("fails save")
WOUNDS: Final = bits("damages") | bits("bloodies") | bits("drops")

OF_CONDITION: Final = {name: 1 << place for place, name in enumerate(CONDITIONS)}
DOMINATED: Final = OF_CONDITION["dominated"]
FLYING: Final = OF_CONDITION["flying"]
GRABBED: Final = OF_CONDITION["grabbed"]
HELPLESS: Final = OF_CONDITION["helpless"]
HIDDEN: Final = OF_CONDITION["hidden"]
MARKED: Final = OF_CONDITION["marked"]
PHASING: Final = OF_CONDITION["phasing"]
PRONE: Final = OF_CONDITION["prone"]
SHARING_SPACE: Final = OF_CONDITION["sharing space"]
SQUEEZING: Final = OF_CONDITION["squeezing"]
THREATENING_REACH: Final = OF_CONDITION["threatening reach"]

# The rarer ways in which an effect ends, by `Lasting.ends`.
BY_TRIGGER: Final = 1
BY_USE: Final = 2
BY_REUSE: Final = 4
BY_GRAB: Final = 8
OF_ENDING: Final = {
    "grab": BY_GRAB,
    "trigger": BY_TRIGGER,
    "use": BY_USE,
    "reuse": BY_REUSE,
    "stance": BY_REUSE,
}


def of_slot(name: str) -> int:
    """0 for what is none of a turn's three actions."""
    if name == "standard":
        return STANDARD
    return MOVE if name == "move" else MINOR if name == "minor" else 0


@mypyc_attr(serializable=True)
class Ban:
    """One event that a `Forbid` names. Its label follows "is": "stunned", "unable to shift"."""

    def __init__(self, rule: Forbid, place: int, label: str) -> None:
        trigger = rule.on[place]
        self.rule, self.label = rule, label
        self.bits = bits(trigger.moment, *trigger.details)
        self.details, self.tests = frozenset(trigger.details), trigger.tests
        self.whom = trigger.actor or trigger.subject
        self.always = not (self.whom or self.tests)


@lru_cache(maxsize=4096)
def bans_of(rule: Forbid, condition: str = "") -> list[Ban]:
    label = condition or name_of(rule) or NAMELESS
    return [Ban(rule, place, label) for place in range(len(rule.on))]
