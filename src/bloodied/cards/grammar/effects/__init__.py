"""Does what: the predicates and statements that become effects."""

from bloodied.cards.grammar.effects import (
    actions,
    answers,
    areas,
    bans,
    conditions,
    damage,
    deeds,
    endings,
    extra_damage,
    forcing,
    forms,
    healing,
    motion,
    own_use,
    reminders,
    traits,
)

__all__ = [
    "actions",
    "answers",
    "areas",
    "bans",
    "conditions",
    "damage",
    "deeds",
    "endings",
    "extra_damage",
    "forcing",
    "forms",
    "healing",
    "motion",
    "own_use",
    "reminders",
    "traits",
]
