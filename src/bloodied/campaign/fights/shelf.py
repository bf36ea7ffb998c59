"""Keeping fights in the database."""

import hashlib
import json
import re
import sqlite3
import time
from dataclasses import dataclass, replace

from bloodied.campaign.database import Database
from bloodied.campaign.fields import Json
from bloodied.campaign.fights.chronicle import Chronicle, Move
from bloodied.campaign.fights.encounters import encounter_from, encounter_record
from bloodied.campaign.fights.replaying import (
    SIGNS_OF_DAMAGE,
    move_from,
    move_record,
    state_after,
    take_up,
)
from bloodied.campaign.fights.snapshots import Snapshots, agrees
from bloodied.campaign.fights.talk import Remark
from bloodied.model.encounter import Encounter
from bloodied.model.errors import BadInput
from bloodied.narration.ending import outcome
from bloodied.referee import Referee


class MovedOn(BadInput):
    """Another command has played on in the same fight."""


@dataclass(frozen=True, slots=True)
class Listed:
    id: int
    name: str
    standing: str
    finished: bool
    touched: float
    campaign: str  # whose fight it is; empty if it stands alone


class SavedFight:
    """A chronicle with its place in the database, which it gets when it is first saved."""

    def __init__(self, database: Database, chronicle: Chronicle) -> None:
        self.chronicle = chronicle
        self.id = 0
        self.revision = 0
        self.settings: Json = {}
        self.undone: Json = []  # what there was to redo when it was opened
        self.notices: list[str] = []  # what could not be taken up as it was
        self._database = database
        self._snapshots = Snapshots(chronicle.referee.encounter)
        self._saved_moves = 0
        self._earliest: Json = None  # a state to replay from, that has yet to be saved
        self._latest = 0  # how many moves there were at the saved snapshot
        self._state: tuple[Move | None, Json] = None, None  # the last taken, and after which move
        chronicle.before_action = lambda: self._state_after(len(chronicle.moves))

    @property
    def is_up_to_date(self) -> bool:
        return self.chronicle.kept == len(self.chronicle.moves) == self._saved_moves

    def save(self, undone: Json = None) -> None:
        """Write all that has changed, in one transaction.

        `undone` is what there is to redo. Whoever plays on without giving it leaves nothing.
        """
        chronicle = self.chronicle
        moves, kept = chronicle.moves, chronicle.kept
        changed = not self.is_up_to_date
        settled = chronicle.settled
        talk = {"talk": [remark.record for remark in chronicle.talk]} if chronicle.talk else {}
        columns = {
            "revision": self.revision + changed,
            "standing": _standing(chronicle),
            "finished": chronicle.over,
            "settings": json.dumps(self.settings | talk),
        }
        if undone is not None or changed:
            columns["undone"] = json.dumps(undone or [])
        if settled != self._latest or kept < settled or self._earliest:
            columns["latest"] = json.dumps([settled, self._state_after(settled)])
        with self._database.transaction(write=True) as database:
            number = self.id or self._begin(database)
            assignments = ", ".join(f"{column} = :{column}" for column in columns)
            if not database.execute(
                f"UPDATE fights SET {assignments} WHERE id = :id AND revision = :known",
                columns | {"id": number, "known": self.revision},
            ).rowcount:
                raise MovedOn("This fight has been played on in another window. Open it again.")
            # Taking up the last fight as it was writes nothing, and so works on a full disk.
            database.execute(
                "UPDATE fights SET touched = ? WHERE id = ?"
                " AND (? OR touched < (SELECT max(touched) FROM fights))",
                (time.time(), number, changed),
            )
            database.execute("DELETE FROM moves WHERE fight = ? AND number >= ?", (number, kept))
            rows = [(number, n, json.dumps(move_record(moves[n]))) for n in range(kept, len(moves))]
            database.executemany("INSERT INTO moves VALUES (?, ?, ?)", rows)
            if self._earliest:
                query = "UPDATE beginnings SET earliest = ? WHERE fight = ?"
                database.execute(query, (json.dumps(self._earliest), number))
        self.id, self.revision, self._latest = number, self.revision + changed, settled
        chronicle.kept = self._saved_moves = len(moves)
        self._earliest = None

    def _state_after(self, count: int) -> Json:
        if not count:
            return None
        move = self.chronicle.moves[count - 1]
        if self._state[0] is not move:
            self._state = move, state_after(self.chronicle, self._snapshots, count)
        return self._state[1]

    def _begin(self, database: sqlite3.Connection) -> int:
        referee = self.chronicle.referee
        encounter, record = referee.encounter, _encounter_text(referee.encounter)
        number = database.execute(
            "INSERT INTO fights (revision, discarded, name, standing, finished, touched, settings)"
            " VALUES (0, 0, ?, '', 0, 0, '{}')",
            (encounter.name,),
        ).lastrowid
        own_dice = json.dumps(referee.own_dice)
        database.execute(
            "INSERT INTO beginnings VALUES (?, ?, ?, ?, ?, NULL, ?)",
            (number, _digest(record), str(referee.seed), own_dice, record, encounter.picture),
        )
        return number or 0


class Shelf:
    def __init__(self, database: Database) -> None:
        self._database = database

    def begin(self, chronicle: Chronicle) -> SavedFight:
        return SavedFight(self._database, chronicle)

    def listed(self, campaign: int | None = None) -> list[Listed]:
        """The last played first. With a campaign's number, only its own."""
        with self._database.transaction() as database:
            rows = database.execute(
                "SELECT f.id, f.name, standing, finished, f.touched, c.name FROM fights AS f"
                " LEFT JOIN campaigns AS c ON NOT c.discarded AND c.id ="
                " CASE WHEN json_valid(settings) THEN json_extract(settings, '$.campaign') END"
                " WHERE NOT f.discarded AND (:campaign IS NULL OR c.id = :campaign)"
                " ORDER BY f.touched DESC",
                {"campaign": campaign},
            )
            return [Listed(x[0], x[1], x[2], bool(x[3]), x[4], x[5] or "") for x in rows]

    def unfinished(self, encounter: Encounter | None = None) -> int | None:
        """The last played of those that are not over; with an encounter, of its own."""
        text = encounter and _encounter_text(encounter)
        with self._database.transaction() as database:
            rows = database.execute(
                "SELECT id, CASE WHEN digest != :digest THEN encounter END"
                " FROM fights JOIN beginnings ON fight = id WHERE NOT discarded AND NOT finished"
                " AND (:digest IS NULL OR digest = :digest"
                " OR digest = '' AND name = :name AND json_valid(encounter)) ORDER BY touched DESC",
                {"digest": text and _digest(text), "name": encounter and encounter.name},
            ).fetchall()
        # One that an earlier version stored has no digest, since its record has fewer keys.
        today = json.loads(text or "null")
        return next((x for x, old in rows if not old or agrees(json.loads(old), today)), None)

    def number(self, typed: str) -> int:
        """The fight that a command names: by its number, or as the last one left unfinished."""
        if typed.strip().lower() == "last":
            if number := self.unfinished():
                return number
            raise BadInput("No fight has been left unfinished.")
        if not re.fullmatch("#?[0-9]{1,15}", typed.strip()):
            raise BadInput(f'Name a fight by its number in `bloodied fights`, not "{typed}".')
        return int(typed.strip(" #"))

    def discard(self, number: int, discarded: bool = True) -> None:
        """Delete a fight from the list, or bring it back."""
        with self._database.transaction(write=True) as database:
            self._row(database, number)
            database.execute("UPDATE fights SET discarded = ? WHERE id = ?", (discarded, number))

    def _row(self, database: sqlite3.Connection, number: int) -> sqlite3.Row:
        query = "SELECT * FROM fights JOIN beginnings ON fight = id WHERE id = ?"
        row: sqlite3.Row | None = database.execute(query, (min(number, 2**62),)).fetchone()
        if row is None:
            raise BadInput(f"There is no saved fight {number}. `bloodied fights` lists them.")
        return row

    def open(self, number: int) -> SavedFight:
        with self._database.transaction() as database:
            row = self._row(database, number)
            query = "SELECT record FROM moves WHERE fight = ? ORDER BY number"
            records = [record for (record,) in database.execute(query, (number,))]
        try:
            return self._taken_up(row, [move_from(json.loads(record)) for record in records])
        except SIGNS_OF_DAMAGE as fault:
            raise BadInput(f"Saved fight {number} is damaged ({fault!r}), and untouched.") from None

    def _taken_up(self, row: sqlite3.Row, moves: list[Move]) -> SavedFight:
        encounter = replace(encounter_from(json.loads(row["encounter"])), picture=row["picture"])
        referee = Referee(encounter, int(row["seed"]), own_dice=tuple(json.loads(row["own_dice"])))
        earliest, latest = (json.loads(row[key] or "null") for key in ("earliest", "latest"))
        stored, taken = len(moves), take_up(referee, moves, earliest, latest)
        saved = SavedFight(self._database, taken.chronicle)
        saved.id, saved.revision, saved._saved_moves = row["id"], row["revision"], stored
        saved.settings, saved._latest = json.loads(row["settings"]), latest[0] if latest else 0
        saved.chronicle.talk = tuple(map(Remark.read, saved.settings.pop("talk", ())))
        saved.notices = taken.notices
        saved.undone = [] if taken.notices else json.loads(row["undone"])
        saved._earliest = None if taken.earliest is earliest else taken.earliest
        for notice in taken.notices:
            saved.chronicle.remark(notice, "")
        if taken.untold:
            saved.chronicle.add_lines([line for _, line in taken.untold])
        return saved


def _standing(chronicle: Chronicle) -> str:
    fight = chronicle.referee.fight
    if chronicle.over:
        return outcome(fight)
    return f"Round {fight.round}, {fight.active.name}'s turn" if fight.round else "Initiative"


def _encounter_text(encounter: Encounter) -> str:
    return json.dumps(encounter_record(encounter))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
