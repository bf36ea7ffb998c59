"""A referee for fourth-edition-style tactical combat.

The names in `__all__` are the whole public API, and docs/api.md is their manual. Every subpackage
is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bloodied._api import *  # noqa: F403

__all__ = [  # noqa: F405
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

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """The engine is loaded when it is first asked for, so that a command starts quickly."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("bloodied._api"), name)

    def __dir__() -> list[str]:
        return __all__
