"""The words before and after a clause that say if, when and at what cost it happens.

An "opener" governs the rest of its sentence. A "tail" follows its verb, and how far back it reaches
depends on its kind (`meaning.clauses`). Each is a function of `rest`, which says what it governs.
"""
