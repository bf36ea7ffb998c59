"""The user's database: where it is, how it is opened, and how its format moves on."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bloodied.model.errors import BadInput

# The format version is the number of migrations applied. A released one is never edited.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE entries (
            id INTEGER PRIMARY KEY,
            kind TEXT NOT NULL,         -- creature, power or map
            key TEXT NOT NULL,          -- the name, folded
            discarded INTEGER NOT NULL, -- 1 once removed or replaced, until it is restored
            name TEXT NOT NULL,         -- as printed, with a number if that was taken
            printed_key TEXT NOT NULL,  -- the printed name, folded
            source TEXT NOT NULL,       -- the file that it came from; empty if it was pasted
            digest TEXT NOT NULL,       -- of the record and the image
            level INTEGER,
            roles TEXT NOT NULL,        -- rank and role, as words with a space on each side
            terms TEXT NOT NULL,        -- what a search looks through
            about TEXT NOT NULL,        -- one line for a list
            textless INTEGER NOT NULL,  -- 1 if a power of it was saved without its text
            rewordings TEXT NOT NULL,   -- JSON
            record TEXT NOT NULL,       -- JSON
            image BLOB NOT NULL,        -- a map's
            file BLOB NOT NULL          -- a map's, as its editor saved it
        )""",
        "CREATE INDEX entries_by_key ON entries (key)",
        "CREATE INDEX entries_by_printed_key ON entries (printed_key)",
    ),
)
VERSION = len(MIGRATIONS)

_APPLICATION_ID = int.from_bytes(b"Bldd")
_PATIENCE = 60  # seconds to wait for another command's write
_DAMAGED = "the library is damaged ({cause}). Put back a copy, or move it away to start afresh."


def location() -> Path:
    home = os.environ.get("BLOODIED_HOME")
    if not home:
        from platformdirs import user_data_dir

        home = user_data_dir("bloodied", appauthor=False)
    return Path(home).expanduser() / "bloodied.db"


@contextmanager
def transaction(path: Path, *, write: bool = False) -> Iterator[sqlite3.Connection]:
    """One consistent view of the database. Writes are kept only if the block ends normally.

    Reading a database that does not exist creates nothing, and finds it empty.
    """
    try:
        if write:
            path.parent.mkdir(parents=True, exist_ok=True)
        file = path if write or path.exists() else ":memory:"
        with closing(sqlite3.connect(file, timeout=_PATIENCE, isolation_level=None)) as database:
            database.row_factory = sqlite3.Row
            is_current = _version(database, path) == VERSION
            if write or not is_current:
                _check(database)
                _log_ahead(database)
            database.execute("BEGIN IMMEDIATE" if write or not is_current else "BEGIN")
            _migrate(database, _version(database, path))
            yield database
            database.execute("COMMIT")
    except sqlite3.OperationalError as error:
        raise BadInput(f"{path}: the library cannot be used ({error}). It is as it was.") from None
    except sqlite3.DatabaseError as error:
        raise BadInput(f"{path}: {_DAMAGED.format(cause=error)} It is untouched.") from None
    except FileExistsError:
        raise BadInput(f"{path.parent} is a file. Set BLOODIED_HOME to a folder.") from None
    except OSError as error:
        raise BadInput(
            f"{path}: the library cannot be kept here ({error.strerror})."
            " Set BLOODIED_HOME to a folder that you can write to."
        ) from None


def _version(database: sqlite3.Connection, path: Path) -> int:
    application, version, tables = database.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if application != _APPLICATION_ID and (application or version or tables):
        raise BadInput(
            f"{path}: this is another program's database. It is untouched."
            " Move it away, or set BLOODIED_HOME to another folder."
        )
    if version > VERSION:
        raise BadInput(
            f"{path}: the library is from a newer version of bloodied (format {version}; this one"
            f" reads up to {VERSION}). It is untouched. Upgrade bloodied to use it."
        )
    return int(version)


def _check(database: sqlite3.Connection) -> None:
    """Writing to a damaged file could destroy what can still be recovered from it."""
    verdict = database.execute("PRAGMA quick_check(1)").fetchone()[0]
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])


def _log_ahead(database: sqlite3.Connection) -> None:
    """When two commands make this switch at once, SQLite fails one without waiting."""
    deadline = time.monotonic() + _PATIENCE
    while True:
        try:
            database.execute("PRAGMA journal_mode = WAL")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
        else:
            return


def _migrate(database: sqlite3.Connection, version: int) -> None:
    for number, statements in enumerate(MIGRATIONS[version:], version + 1):
        for statement in statements:
            database.execute(statement)
        database.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
        database.execute(f"PRAGMA user_version = {number}")
