"""Keeping fights in the database, and taking them up again.

A fight is taken up by replaying all its answers, which lets any of them be undone. If that no
longer leads to the state that was saved, because a rule has been corrected since, it goes on from
that state instead. Only an unfinished action ever has to be replayed.
"""

import hashlib
import json
import re
import sqlite3
import time
from dataclasses import astuple, dataclass, replace

from bloodied.campaign.database import Database
from bloodied.campaign.fights.chronicle import Chronicle, Line, Move, asking
from bloodied.campaign.fights.encounters import encounter_from, encounter_record
from bloodied.campaign.fights.snapshots import Snapshots
from bloodied.campaign.fights.values import Json, Reader, Unreadable, Writer
from bloodied.model.encounter import Encounter
from bloodied.model.errors import BadInput, Refused
from bloodied.narration.prompts import outcome
from bloodied.referee import Referee

_CHANGED = "The rules have been corrected since this fight was saved."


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
        self.notices: list[str] = []  # what could not be taken up as it was
        self._database = database
        self._snapshots = Snapshots(chronicle.referee.encounter)
        self._saved_moves = 0
        self._latest = 0  # how many moves there were at the saved snapshot
        self._state: tuple[Move | None, Json] = None, None  # the last taken, and after which move
        chronicle.before_action = lambda: self._state_after(len(chronicle.moves))

    def save(self) -> None:
        """Write all that has changed, in one transaction."""
        chronicle = self.chronicle
        moves, kept = chronicle.moves, chronicle.kept
        changed = not (kept == len(moves) == self._saved_moves)
        settled = next((n for n in range(len(moves), 0, -1) if moves[n - 1].settles), 0)
        columns = {
            "revision": self.revision + changed,
            "standing": _standing(chronicle),
            "finished": chronicle.over,
            "touched": time.time(),
            "settings": json.dumps(self.settings),
        }
        if settled != self._latest or kept < settled:
            columns["latest"] = json.dumps([settled, self._state_after(settled)])
        with self._database.transaction(write=True) as database:
            number = self.id or self._begin(database)
            assignments = ", ".join(f"{column} = :{column}" for column in columns)
            if not database.execute(
                f"UPDATE fights SET {assignments} WHERE id = :id AND revision = :known",
                columns | {"id": number, "known": self.revision},
            ).rowcount:
                raise MovedOn("This fight has been played on in another window. Open it again.")
            database.execute("DELETE FROM moves WHERE fight = ? AND number >= ?", (number, kept))
            rows = [(number, n, _move_record(moves[n])) for n in range(kept, len(moves))]
            database.executemany("INSERT INTO moves VALUES (?, ?, ?)", rows)
        self.id, self.revision, self._latest = number, self.revision + changed, settled
        chronicle.kept = self._saved_moves = len(moves)

    def _state_after(self, count: int) -> Json:
        """If an action has been begun since, it is taken back for as long as this takes."""
        chronicle, referee = self.chronicle, self.chronicle.referee
        if not count:
            return None
        if self._state[0] is chronicle.moves[count - 1]:
            return self._state[1]
        since = referee.answers[count - chronicle.floor :]
        if since:
            referee.rewind(count - chronicle.floor)
        self._state = chronicle.moves[count - 1], self._snapshots.take(referee.fight)
        for answer in since:
            referee.answer(answer)
        return self._state[1]

    def _begin(self, database: sqlite3.Connection) -> int:
        referee = self.chronicle.referee
        encounter, record = referee.encounter, _encounter_text(referee.encounter)
        number = database.execute(
            "INSERT INTO fights VALUES (NULL, 0, 0, ?, '', 0, 0, '{}', NULL)", (encounter.name,)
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

    def begin(self, referee: Referee) -> SavedFight:
        return SavedFight(self._database, Chronicle(referee))

    def listed(self) -> list[Listed]:
        """The last played first."""
        with self._database.transaction() as database:
            rows = database.execute(
                "SELECT id, name, standing, finished, touched, CASE WHEN json_valid(settings)"
                " THEN json_extract(settings, '$.campaign') END"
                " FROM fights WHERE NOT discarded ORDER BY touched DESC"
            )
            return [Listed(x[0], x[1], x[2], bool(x[3]), x[4], x[5] or "") for x in rows]

    def unfinished(self, encounter: Encounter | None = None) -> int | None:
        """The last played of those that are not over; with an encounter, of its own."""
        with self._database.transaction() as database:
            row = database.execute(
                "SELECT id FROM fights JOIN beginnings ON fight = id WHERE NOT discarded"
                " AND NOT finished AND (:digest IS NULL OR digest = :digest) ORDER BY touched DESC",
                {"digest": encounter and _digest(_encounter_text(encounter))},
            ).fetchone()
        return int(row[0]) if row else None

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
            return self._taken_up(row, [_move_from(record) for record in records])
        except (ValueError, LookupError, TypeError) as fault:
            raise BadInput(f"Saved fight {number} is damaged ({fault!r}), and untouched.") from None

    def _taken_up(self, row: sqlite3.Row, moves: list[Move]) -> SavedFight:
        encounter = replace(encounter_from(json.loads(row["encounter"])), picture=row["picture"])
        referee = Referee(encounter, int(row["seed"]), own_dice=tuple(json.loads(row["own_dice"])))
        snapshots = Snapshots(encounter)
        settled, latest = json.loads(row["latest"] or "[0, null]")
        floor, earliest = json.loads(row["earliest"] or "[1, null]")
        notices: list[str] = []
        if earliest:
            referee.resume(snapshots.restore(earliest)[0])
        if latest and not (
            _replayed(referee, moves[floor:settled])
            and referee.between_actions
            and json.loads(json.dumps(snapshots.take(referee.fight))) == latest
        ):
            fight, notices = snapshots.restore(latest)
            referee.resume(fight)
            floor = settled
            notices.append(f"{_CHANGED} It goes on as it stood, and undo stops here.")
            self._start_from(row["id"], [floor, snapshots.take(fight)])
        saved = SavedFight(self._database, Chronicle(referee, moves, floor))
        saved.id, saved.revision, saved._saved_moves = row["id"], row["revision"], len(moves)
        saved.settings, saved._latest = json.loads(row["settings"]), settled
        if not _replayed(referee, moves[max(settled, 1) :]):
            saved.chronicle.rewind(max(settled, 1))
            notices.append(f"{_CHANGED} The action that was under way has to be taken again.")
        saved.notices = notices
        for notice in notices:
            saved.chronicle.remark(notice, "")
        return saved

    def _start_from(self, number: int, state: Json) -> None:
        with self._database.transaction(write=True) as database:
            text = json.dumps(state)
            database.execute("UPDATE beginnings SET earliest = ? WHERE fight = ?", (text, number))
            database.execute("UPDATE fights SET latest = ? WHERE id = ?", (text, number))


def _replayed(referee: Referee, moves: list[Move]) -> bool:
    """False if any of them no longer fits."""
    for move in moves:
        if move.answer is None or asking(referee.decision) != move.asked:
            return False
        try:
            referee.answer(move.answer)
        except Refused:
            return False
    return True


def _standing(chronicle: Chronicle) -> str:
    fight = chronicle.referee.fight
    if chronicle.over:
        return outcome(fight)
    return f"Round {fight.round}, {fight.active.name}'s turn" if fight.round else "Initiative"


def _encounter_text(encounter: Encounter) -> str:
    return json.dumps(encounter_record(encounter))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _move_record(move: Move) -> str:
    return json.dumps(
        {
            "answer": Writer().write(move.answer),
            "asked": move.asked,
            "chosen": move.chosen,
            "settles": move.settles,
            "lines": [astuple(line) for line in move.lines],
        }
    )


def _move_from(text: str) -> Move:
    record = json.loads(text)
    try:
        answer = Reader().read(record["answer"])
    except Unreadable:
        answer = None
    lines = [Line(*line) for line in record["lines"]]
    return Move(answer, record["asked"], record["chosen"], record["settles"], lines)
