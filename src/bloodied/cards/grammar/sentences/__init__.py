"""How clauses are built and joined."""

from bloodied.cards.grammar.sentences import bodies, choices, clauses, frames, structure

__all__ = ["bodies", "choices", "clauses", "frames", "structure"]
