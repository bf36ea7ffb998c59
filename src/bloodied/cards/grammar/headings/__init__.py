"""The short entries of a card: its action, usage, range, target, attack roll and requirement."""

from bloodied.cards.grammar.headings import reach, requirements, rolls, usage
from bloodied.cards.grammar.headings.rolls import SheetNumbers

__all__ = ["SheetNumbers", "reach", "requirements", "rolls", "usage"]
