"""Format 2 keeps a picture for a creature's token."""

import sqlite3


def migrate(database: sqlite3.Connection) -> None:
    database.execute(
        """CREATE TABLE portraits (
            key TEXT PRIMARY KEY,       -- the name, folded
            name TEXT NOT NULL,         -- the creature's, without any number at its end
            digest TEXT NOT NULL,
            content BLOB NOT NULL       -- a square WebP
        )"""
    )
