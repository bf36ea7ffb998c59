"""Keeping what has been worked out about maps, within one limit for all of them."""

from typing import Any

_ENTRY_BYTES = 160  # a slot in a table, and the headers of its key and its value


class Memory:
    """Tables that are emptied together once they hold about so many megabytes between them."""

    def __init__(self, megabytes: int) -> None:
        self._limit = megabytes * 1_000_000
        self._held = 0
        self._tables: list[dict[Any, Any] | list[Any]] = []

    def keep(self, table: dict[Any, Any], key: object, value: object, bits: int = 0) -> None:
        """`bits` is the length of the sets of squares in the key and the value."""
        self._make_room(table, _ENTRY_BYTES + bits // 8)
        table[key] = value

    def keep_at(
        self, table: list[Any], place: int, value: object, blank: object, bits: int
    ) -> None:
        """The same for a list, which grows as it must, with `blank` for the unknown."""
        self._make_room(table, _ENTRY_BYTES + bits // 8)
        missing = max(place + 1 - len(table), 0)
        table += [blank] * missing
        self._held += 8 * missing
        table[place] = value

    def _make_room(self, table: dict[Any, Any] | list[Any], size: int) -> None:
        if self._held > self._limit:
            for full in self._tables:
                full.clear()
            self._tables, self._held = [], 0
        if not table:
            self._tables.append(table)
        self._held += size
