"""Who may come to the table. Seats outlast a restart, and carry on from fight to fight."""

import json
import secrets
from dataclasses import dataclass, field
from typing import Literal

from bloodied.campaign.database import Database

# A guest has followed the invitation, and may claim a hero. A screen only watches.
Role = Literal["gm", "player", "guest", "screen"]

_TOKEN_BYTES = 16


@dataclass(eq=False)
class Seat:
    role: Role
    token: str = field(default_factory=lambda: secrets.token_urlsafe(_TOKEN_BYTES))
    creatures: list[str] = field(default_factory=list)  # the names that a player has claimed
    own_dice: bool = False


class Seats:
    def __init__(self, database: Database) -> None:
        self._database = database
        with database.transaction() as inside:
            rows = inside.execute("SELECT role, token, creatures, own_dice FROM seats").fetchall()
        self.all = [Seat(row[0], row[1], json.loads(row[2]), bool(row[3])) for row in rows]
        self.gm, self.screen = self._standing("gm"), self._standing("screen")
        # What the GM's seat becomes in a fight that its holder plays alone.
        self.lone = Seat("player", self.gm.token)

    @property
    def invitation(self) -> Seat:
        return self._standing("guest")

    def _standing(self, role: Role) -> Seat:
        return next((seat for seat in self.all if seat.role == role), None) or self.keep(Seat(role))

    def holding(self, token: str) -> Seat | None:
        given = token.encode(errors="replace")
        return next((x for x in self.all if secrets.compare_digest(x.token.encode(), given)), None)

    def of(self, creature: str) -> Seat | None:
        """The player who has claimed a creature."""
        return next((seat for seat in self.all if creature in seat.creatures), None)

    def keep(
        self, seat: Seat, creatures: list[str] | None = None, own_dice: bool | None = None
    ) -> Seat:
        """With any change, which the seat takes only once it is saved."""
        creatures = seat.creatures if creatures is None else creatures
        own_dice = seat.own_dice if own_dice is None else own_dice
        with self._database.transaction(write=True) as inside:
            row = seat.token, seat.role, json.dumps(creatures), own_dice
            inside.execute("INSERT OR REPLACE INTO seats VALUES (?, ?, ?, ?)", row)
        seat.creatures, seat.own_dice = creatures, own_dice
        if seat not in self.all:
            self.all.append(seat)
        return seat

    def revoke(self, seat: Seat) -> None:
        with self._database.transaction(write=True) as inside:
            inside.execute("DELETE FROM seats WHERE token = ?", (seat.token,))
        self.all.remove(seat)
