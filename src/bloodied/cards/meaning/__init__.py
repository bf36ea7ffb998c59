"""Clauses to the model: whom "it" means, and what each sentence does to the ones before it."""
