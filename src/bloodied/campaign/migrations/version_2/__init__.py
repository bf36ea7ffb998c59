"""Format 2, as one part for each kind of thing that is stored."""

import sqlite3

from bloodied.campaign.migrations.version_2 import campaigns, drafts, fights, library, portraits


def migrate(database: sqlite3.Connection) -> None:
    for part in (library, fights, campaigns, drafts, portraits):
        part.migrate(database)
