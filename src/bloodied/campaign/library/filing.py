"""Putting what was imported into the library, and what becomes of two things of one name."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from bloodied.campaign.library.entries import Entry, Printed, cards_of, name_of, numbered
from bloodied.campaign.library.kinds import Kind
from bloodied.campaign.library.rows import Columns, columns_of, entry_from, rewordings_column
from bloodied.campaign.library.store import Library
from bloodied.formats.contents import Sheet
from bloodied.model.words import folded

Outcome = Literal["new", "unchanged", "updated", "numbered"]


@dataclass(frozen=True, slots=True)
class Arrival:
    printed: Printed
    source: str  # the file's whole path; empty if it was pasted
    file: bytes = b""  # a map's, as its editor saved it


@dataclass(frozen=True, slots=True)
class Filed:
    kind: Kind
    name: str  # in the library
    outcome: Outcome
    rewordings: int = 0  # how many it already had, and keeps


def file_all(library: Library, arrivals: Sequence[Arrival], replace: bool = False) -> list[Filed]:
    """Store each arrival, and say what became of it, in the same order.

    One that the library already has is left alone. One that differs from its namesake updates it
    if both came from the same file, if it completes a draft, or with `replace`. Otherwise both are
    kept, and the newcomer has a number after its name.
    """
    namesakes: dict[tuple[Kind, str], dict[int, Columns]] = defaultdict(dict)
    for index, arrival in enumerate(arrivals):
        columns = columns_of(arrival.printed)
        columns.update(source=arrival.source, file=arrival.file)
        namesakes[columns["kind"], columns["printed_key"]][index] = columns
    filed: dict[int, Filed] = {}
    for (kind, key), group in namesakes.items():
        filed.update(_Shelf(library, kind, key, replace).take(group, arrivals))
    return [filed[index] for index in range(len(arrivals))]


def file_over(library: Library, entry: Entry) -> None:
    """Store the entry in place of any of its name, which `restore` can bring back."""
    if library.has(entry.name, entry.kind):
        library.remove(entry.name, entry.kind)
    columns = columns_of(entry.printed) | {"source": entry.source, "file": entry.file}
    _insert(library, columns, entry.name, rewordings_column(entry.rewordings))


def _insert(library: Library, columns: Columns, name: str, rewordings: str) -> None:
    row = {**columns, "name": name, "key": folded(name), "rewordings": rewordings}
    values = ", ".join(f":{column}" for column in row)
    library.database.execute(
        f"INSERT INTO entries (discarded, {', '.join(row)}) VALUES (0, {values})", row
    )


class _Shelf:
    """The entries of one kind and one printed name."""

    def __init__(self, library: Library, kind: Kind, key: str, replace: bool) -> None:
        self.library, self.database = library, library.database
        self.kind, self.replace = kind, replace
        self.rows: list[sqlite3.Row] = self.database.execute(
            "SELECT * FROM entries WHERE printed_key = ? AND kind = ? AND NOT discarded"
            " ORDER BY length(key), key",
            (key, kind),
        ).fetchall()

    def take(
        self, group: dict[int, Columns], arrivals: Sequence[Arrival]
    ) -> Iterator[tuple[int, Filed]]:
        arriving = {columns["digest"] for columns in group.values()}
        if self.replace:
            self._drop_numbered_copies(arriving)
        known = {row["digest"]: self._filed(row, "unchanged") for row in self.rows}
        # An entry that arrives again as it is cannot also be the old form of another arrival.
        outdated = [row for row in self.rows if row["digest"] not in arriving]
        for index, columns in group.items():
            arrival = arrivals[index]
            if filed := known.get(columns["digest"]):
                self._follow(filed.name, arrival.source)
            elif exported := next((r for r in outdated if self._plays_as(r, columns)), None):
                filed = self._filed(exported, "unchanged")
            elif old := next((row for row in outdated if self._yields(row, arrival)), None):
                outdated.remove(old)
                filed = self._update(old, columns)
            else:
                filed = self._add(name_of(arrival.printed), columns)
            known[columns["digest"]] = Filed(self.kind, filed.name, "unchanged")
            yield index, filed

    def _drop_numbered_copies(self, arriving: set[str]) -> None:
        """What was first kept beside its namesake can then be imported in place of it."""
        first = self.rows[: len(arriving)]
        for row in self.rows[len(arriving) :]:
            if row["digest"] in arriving and any(old["digest"] not in arriving for old in first):
                self.library.remove(row["name"], self.kind)
                self.rows.remove(row)

    def _plays_as(self, row: sqlite3.Row, columns: Columns) -> bool:
        """The arrival is the entry as it is exported: with its rewordings and pasted cards."""
        if self.replace or not (row["textless"] or json.loads(row["rewordings"])):
            return False
        in_play = self.library.entry(row["name"], self.kind).in_play
        return bool(columns_of(in_play)["digest"] == columns["digest"])

    def _yields(self, row: sqlite3.Row, arrival: Arrival) -> bool:
        if self.replace or (arrival.source and row["source"] == arrival.source):
            return True
        old, new = entry_from(row).printed, arrival.printed
        return (
            isinstance(old, Sheet)
            and isinstance(new, Sheet)
            and set(new.creature.missing) < set(old.creature.missing)
            and cards_of(old) == cards_of(new)
        )

    def _follow(self, name: str, source: str) -> None:
        """A file that has been moved goes on updating its entries."""
        if source:
            self.database.execute(
                "UPDATE entries SET source = :source"
                " WHERE key = :key AND kind = :kind AND NOT discarded AND source != :source",
                {"source": source, "key": folded(name), "kind": self.kind},
            )

    def _add(self, printed_name: str, columns: Columns) -> Filed:
        name = numbered(printed_name, lambda key: self.library.has(key, self.kind))
        _insert(self.library, columns, name, "{}")
        return Filed(self.kind, name, "new" if name == printed_name else "numbered")

    def _update(self, old: sqlite3.Row, columns: Columns) -> Filed:
        self.library.remove(old["name"], self.kind)
        _insert(self.library, columns, old["name"], old["rewordings"])
        return self._filed(old, "updated")

    def _filed(self, row: sqlite3.Row, outcome: Outcome) -> Filed:
        return Filed(self.kind, row["name"], outcome, len(json.loads(row["rewordings"])))
