"""Keeping what has been worked out about maps, within one limit for all of them."""

from typing import Any

_ENTRY_BYTES = 160  # a slot in a table, and the headers of its key and its value


class Memory:
    """Tables that are emptied together once they hold about so many megabytes between them."""

    def __init__(self, megabytes: int) -> None:
        self._limit = megabytes * 1_000_000
        self._held = 0
        self._tables: list[dict[int, Any] | list[int]] = []

    def keep(self, table: dict[int, Any], key: int, value: object, bits: int = 0) -> None:
        """`bits` is the length of the sets of squares in the key and the value."""
        self._make_room(table, _ENTRY_BYTES + bits // 8)
        table[key] = value

    def keep_at(self, table: list[int], length: int, place: int, squares: int) -> None:
        """The same for a list, which is empty or else of that length, with 0 for the unknown."""
        self._make_room(table, _ENTRY_BYTES + squares.bit_length() // 8)
        if not table:
            table += [0] * length
            self._held += 8 * length
        table[place] = squares

    def _make_room(self, table: dict[int, Any] | list[int], size: int) -> None:
        if self._held > self._limit:
            for full in self._tables:
                full.clear()
            self._tables, self._held = [], 0
        if not table:
            self._tables.append(table)
        self._held += size
