"""How clauses are built and joined."""

from bloodied.cards.grammar.sentences import bodies, choices, clauses, exceptions, frames, structure

__all__ = ["bodies", "choices", "clauses", "exceptions", "frames", "structure"]
