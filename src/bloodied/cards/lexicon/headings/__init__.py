"""The short entries of a card: its action, usage, range, target, attack roll and requirement."""
