"""Changes to numbers, and to the rules by which they are rolled."""

from bloodied.cards.grammar.bonuses import attacks, blows, guards, numbers, scope
from bloodied.cards.grammar.bonuses.scope import fits

__all__ = ["attacks", "blows", "fits", "guards", "numbers", "scope"]
