"""The user's database: where it is, how it is opened, and how its format moves on."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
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
    (
        """CREATE TABLE fights (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            revision INTEGER NOT NULL,  -- rises with every answer and every undo
            discarded INTEGER NOT NULL, -- 1 once deleted, until it is restored
            name TEXT NOT NULL,
            standing TEXT NOT NULL,     -- one line for a list
            finished INTEGER NOT NULL,
            touched REAL NOT NULL,      -- seconds since 1970
            settings TEXT NOT NULL,     -- JSON: how the table plays it
            latest TEXT                 -- JSON: its state after the last finished action
        )""",
        """CREATE TABLE beginnings (
            fight INTEGER PRIMARY KEY REFERENCES fights,
            digest TEXT NOT NULL,       -- of the encounter
            seed TEXT NOT NULL,
            own_dice TEXT NOT NULL,     -- JSON: who was asked for initiative
            encounter TEXT NOT NULL,    -- JSON
            earliest TEXT,              -- JSON: the state to replay from, if not the start
            picture BLOB NOT NULL
        )""",
        """CREATE TABLE moves (
            fight INTEGER NOT NULL REFERENCES fights,
            number INTEGER NOT NULL,    -- 0 is the opening, which has no answer
            record TEXT NOT NULL,       -- JSON: the answer, and the log's lines as they were told
            PRIMARY KEY (fight, number)
        ) WITHOUT ROWID""",
        """CREATE TABLE seats (
            token TEXT PRIMARY KEY,
            role TEXT NOT NULL,         -- gm, player, guest or screen
            creatures TEXT NOT NULL,    -- JSON: the names that a player has claimed
            own_dice INTEGER NOT NULL
        )""",
    ),
    (
        """CREATE TABLE campaigns (
            id INTEGER PRIMARY KEY,
            name TEXT NOT NULL,
            discarded INTEGER NOT NULL, -- 1 once deleted or replaced, until it is restored
            touched REAL NOT NULL       -- seconds since 1970
        )""",
        """CREATE TABLE changes (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            campaign INTEGER NOT NULL REFERENCES campaigns,
            time REAL NOT NULL,
            news TEXT NOT NULL,         -- JSON: what happened, as sentences
            state TEXT,                 -- JSON: the campaign afterwards; null if too old to undo
            fight INTEGER UNIQUE REFERENCES fights -- the one whose result this is
        )""",
        "CREATE INDEX changes_by_campaign ON changes (campaign)",
    ),
    (
        """CREATE TABLE house_rules (
            key TEXT PRIMARY KEY,       -- the name, folded
            name TEXT NOT NULL,
            discarded INTEGER NOT NULL, -- 1 once deleted, until it is restored
            text TEXT NOT NULL          -- a house-rules file that names no other file
        )""",
    ),
    (
        """CREATE TABLE drafts (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            discarded INTEGER NOT NULL, -- 1 once deleted, until it is restored
            name TEXT NOT NULL,
            about TEXT NOT NULL,        -- one line for a list
            touched REAL NOT NULL,      -- seconds since 1970
            step INTEGER NOT NULL       -- the one that it stands at; later ones were undone
        )""",
        """CREATE TABLE draft_steps (
            draft INTEGER NOT NULL REFERENCES drafts,
            number INTEGER NOT NULL,
            record TEXT NOT NULL,       -- JSON: the encounter after one edit
            PRIMARY KEY (draft, number)
        )""",
        """CREATE TABLE attachments (
            digest TEXT PRIMARY KEY,
            content BLOB NOT NULL       -- a draft's picture, or the file of its imported map
        )""",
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
    with closing(Database(path, write=write)) as database, database.transaction(write) as inside:
        yield inside


class Database:
    """A connection that is checked once, for a command that writes again and again.

    Only one thread at a time may use it.
    """

    def __init__(self, path: Path, *, write: bool = True) -> None:
        self._path = path
        with _reported(path), ExitStack() as on_failure:
            if write:
                path.parent.mkdir(parents=True, exist_ok=True)
            file = path if write or path.exists() else ":memory:"
            self._connection = sqlite3.connect(
                file, timeout=_PATIENCE, isolation_level=None, check_same_thread=False
            )
            on_failure.callback(self.close)
            self._connection.row_factory = sqlite3.Row
            self._is_current = _version(self._connection, path) == VERSION
            if write or not self._is_current:
                _check(self._connection)
                _log_ahead(self._connection)
            on_failure.pop_all()

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[sqlite3.Connection]:
        with _reported(self._path), self._connection as database:
            database.execute("BEGIN IMMEDIATE" if write or not self._is_current else "BEGIN")
            _migrate(database, _version(database, self._path))
            yield database

    def close(self) -> None:
        self._connection.close()


@contextmanager
def _reported(path: Path) -> Iterator[None]:
    try:
        yield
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
