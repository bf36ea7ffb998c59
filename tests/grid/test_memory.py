from bloodied.grid.memory import Memory


def test_tables_are_emptied_together_at_the_limit():
    memory, one, other = Memory(1), {}, {}
    memory.keep(one, 0, "first")
    for key in range(9):
        memory.keep(other, key, "large", bits=800_000)
    assert (one, len(other)) == ({0: "first"}, 9)
    memory.keep(other, 9, "the last straw", bits=800_000)
    memory.keep(other, 10, "kept")
    assert (one, other) == ({}, {10: "kept"})
