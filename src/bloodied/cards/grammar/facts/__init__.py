"""If what: the tests that a card can make of a creature, an attack or the fight."""

from bloodied.cards.grammar.facts import (
    attacks,
    attributes,
    claims,
    history,
    logic,
    places,
    statuses,
)
from bloodied.cards.grammar.facts.logic import all_of

__all__ = ["all_of", "attacks", "attributes", "claims", "history", "logic", "places", "statuses"]
