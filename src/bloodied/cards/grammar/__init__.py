"""The card language: a table of small phrases, each beside the meaning that it builds."""

# Each of these adds its phrases to the table.
from bloodied.cards.grammar import (
    bonuses,
    effects,
    facts,
    headings,
    occasions,
    parties,
    qualifiers,
    quantities,
    scenery,
    sentences,
    stronger,
    struck,
)

__all__ = [
    "bonuses",
    "effects",
    "facts",
    "headings",
    "occasions",
    "parties",
    "qualifiers",
    "quantities",
    "scenery",
    "sentences",
    "stronger",
    "struck",
]
