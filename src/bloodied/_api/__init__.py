"""What `bloodied` exports: thin, checked wrappers, behind which the engine is free to change."""

from bloodied._api.answers import (
    Answer,
    Apply,
    Choose,
    EndFight,
    EndTurn,
    Go,
    Lift,
    Pass,
    Place,
    Restore,
    Resume,
    Rolled,
    Sustain,
    Use,
)
from bloodied._api.compiling import Power, compile_card
from bloodied._api.encounter import Encounter
from bloodied._api.fight import Fight
from bloodied._api.readings import Combatant, Decision, Event
from bloodied._api.simulating import Bot, Odds, simulate
from bloodied.model.errors import BadInput, Refused

__all__ = [
    "Answer",
    "Apply",
    "BadInput",
    "Bot",
    "Choose",
    "Combatant",
    "Decision",
    "Encounter",
    "EndFight",
    "EndTurn",
    "Event",
    "Fight",
    "Go",
    "Lift",
    "Odds",
    "Pass",
    "Place",
    "Power",
    "Refused",
    "Restore",
    "Resume",
    "Rolled",
    "Sustain",
    "Use",
    "compile_card",
    "simulate",
]
