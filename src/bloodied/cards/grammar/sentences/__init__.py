"""How clauses are built and joined."""

from bloodied.cards.grammar.sentences import bodies, clauses, frames, structure

__all__ = ["bodies", "clauses", "frames", "structure"]
