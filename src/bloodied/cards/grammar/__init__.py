"""The card language: a table of small phrases, each beside the meaning that it builds."""

# Each of these adds its phrases to the table.
from bloodied.cards.grammar import (
    actions,
    afflictions,
    areas,
    bonuses,
    deeds,
    facts,
    harm,
    headings,
    history,
    motion,
    occasions,
    parties,
    quantities,
    sentences,
    traits,
)

__all__ = [
    "actions",
    "afflictions",
    "areas",
    "bonuses",
    "deeds",
    "facts",
    "harm",
    "headings",
    "history",
    "motion",
    "occasions",
    "parties",
    "quantities",
    "sentences",
    "traits",
]
