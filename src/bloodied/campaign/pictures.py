"""Tokens' pictures, each kept by its creature's name; and pruning pictures that nothing uses."""

import json
import re
import sqlite3
from hashlib import sha256

from bloodied.campaign.database import Database
from bloodied.model.words import folded

_NUMBER = re.compile(r"(?<=\S)( \d+| \(\d+\))+$")

# Every stored text that can name a creature. What has been deleted counts while it can be restored.
_NAMING = (
    ("beginnings", "encounter"),
    ("changes", "state"),
    ("draft_steps", "record"),
    ("entries", "name"),
    ("moves", "record"),
)


def unnumbered(name: str) -> str:
    """ "Nipper 1" and "Nipper (2)" are both a "Nipper", and have one picture."""
    return _NUMBER.sub("", name)


def spellings(name: str) -> dict[str, str]:
    """As a stored text may have it."""
    return {"typed": name, "escaped": json.dumps(name)[1:-1]}


def add(database: sqlite3.Connection, name: str, content: bytes) -> None:
    """Unless that creature has one."""
    name = unnumbered(name)
    row = folded(name), name, sha256(content).hexdigest(), content
    database.execute("INSERT OR IGNORE INTO portraits VALUES (?, ?, ?, ?)", row)


def carry_over(database: sqlite3.Connection, old: str, new: str) -> None:
    """A creature that is renamed keeps its picture. So does the old name, for earlier fights."""
    found = "SELECT content FROM portraits WHERE key = ?"
    for (content,) in database.execute(found, (folded(unnumbered(old)),)).fetchall():
        add(database, new, content)


class Portraits:
    def __init__(self, database: Database) -> None:
        self._transaction = database.transaction
        self.refresh()

    def refresh(self) -> None:
        """Learn of those that have come some other way, as with a campaign."""
        with self._transaction() as database:
            rows = database.execute("SELECT key, digest FROM portraits")
            self._digests: dict[str, str] = {row["key"]: row["digest"] for row in rows}

    def of(self, name: str) -> str:
        """The digest of a creature's picture; empty if it has none."""
        return self._digests.get(folded(unnumbered(name)), "") if self._digests else ""

    def content(self, digest: str) -> bytes:
        with self._transaction() as database:
            found = database.execute("SELECT content FROM portraits WHERE digest = ?", (digest,))
            return next((bytes(content) for (content,) in found), b"")

    def follow(self, old: str, new: str) -> None:
        if old != new:
            with self._transaction(True) as database:
                carry_over(database, old, new)
            self.refresh()

    def keep(self, name: str, content: bytes) -> None:
        """In place of any that it had. Empty content leaves it with none."""
        with self._transaction(True) as database:
            database.execute("DELETE FROM portraits WHERE key = ?", (folded(unnumbered(name)),))
            if content:
                add(database, name, content)
        self.refresh()


def prune(database: Database) -> None:
    """Drop the pictures of creatures that are nowhere, and the files that no draft has."""
    unused = "NOT EXISTS (SELECT 1 FROM draft_steps WHERE instr(record, digest))"
    named = " OR ".join(
        f"EXISTS (SELECT 1 FROM {table} WHERE instr({column}, :typed) OR instr({column}, :escaped))"
        for table, column in _NAMING
    )
    with database.transaction() as inside:
        names = [name for (name,) in inside.execute("SELECT name FROM portraits")]
        gone = [
            x for x in names if not inside.execute(f"SELECT {named}", spellings(x)).fetchone()[0]
        ]
        if not (gone or inside.execute(f"SELECT 1 FROM attachments WHERE {unused}").fetchone()):
            return
    with database.transaction(True) as inside:
        inside.executemany("DELETE FROM portraits WHERE name = ?", [(name,) for name in gone])
        inside.execute(f"DELETE FROM attachments WHERE {unused}")
