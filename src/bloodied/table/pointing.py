"""Pings, the ruler and the GM's view: what is pointed at on the map, which no fight records."""

from dataclasses import dataclass
from typing import Any

from bloodied.grid.spaces import Space, distance
from bloodied.model.english import listed
from bloodied.model.errors import Refused
from bloodied.table import messages as m
from bloodied.table.protocol import Gaze, Ping
from bloodied.table.sight import Sight


@dataclass
class Pointing:
    ping: Ping | None = None
    gaze: Gaze | None = None

    def parts(self, role: str) -> dict[str, Any]:
        """Of a seat's view. Where the GM looks is not for the players."""
        return {"ping": self.ping, "gaze": self.gaze if role in ("gm", "screen") else None}

    def hear(self, sight: Sight, said: m.Ping | m.Gaze) -> None:
        if isinstance(said, m.Gaze):
            sight.require_gm()
            box = said.box
            self.gaze = Gaze(x=box.x, y=box.y, width=box.width, height=box.height) if box else None
            return
        if sight.seat.role in ("guest", "screen"):
            raise Refused("seats", "This page only watches.")
        at = sight.fight.positions.name(sight.square(said.at))
        assert at
        by = "GM" if sight.is_host else listed(sight.seat.creatures)
        self.ping = Ping(number=self.ping["number"] + 1 if self.ping else 1, at=at, by=by)


def measured(sight: Sight, said: m.Measure) -> str:
    """As range is counted: from the nearest square of a creature that fills several."""

    def space_at(name: str) -> Space:
        square = sight.square(name)
        there = (x.space for x in sight.creatures if x.present and x.space.squares >> square & 1)
        return next(there, None) or sight.fight.map.space(square)

    squares = distance(space_at(said.start), space_at(said.end))
    return sight.fight.encounter.rules.switches.length(squares)
