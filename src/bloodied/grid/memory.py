"""Keeping what has been worked out about maps, within one limit for all of them."""

from typing import Any

_ENTRY_BYTES = 160  # a slot in a table, and the headers of its key and its value


class Memory:
    """Tables that are emptied together once they hold about so many megabytes between them."""

    def __init__(self, megabytes: int) -> None:
        self._limit = megabytes * 1_000_000
        self._held = 0
        self._tables: list[dict[int, Any]] = []

    def keep(self, table: dict[int, Any], key: int, value: object, bits: int = 0) -> None:
        """`bits` is the length of the sets of squares in the key and the value."""
        if self._held > self._limit:
            for full in self._tables:
                full.clear()
            self._tables, self._held = [], 0
        if not table:
            self._tables.append(table)
        table[key] = value
        self._held += _ENTRY_BYTES + bits // 8
