"""From a card's entries to a whole power."""
