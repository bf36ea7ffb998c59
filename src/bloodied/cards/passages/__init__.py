"""From the sentences of one entry to finished effects."""

from bloodied.cards.passages.prose import passage, reading

__all__ = ["passage", "reading"]
