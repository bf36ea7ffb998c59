"""What a character's sheet adds to a card: its own numbers, and its conditional bonuses."""

LABELS = ("With", "Conditional")
