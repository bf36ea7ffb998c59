"""What keeps a table on the open internet orderly: nothing too often, and nothing done twice."""

import time
from collections import deque
from dataclasses import dataclass, field
from typing import Any

from bloodied.campaign.seats import Seat
from bloodied.model.errors import Refused

MOST_REMARKS, REMARK_SECONDS = 10, 10.0  # of one seat
_REPLIES_KEPT = 100  # for each seat


class Recent:
    """How often something has happened in the last so many seconds, counted up to a limit."""

    def __init__(self, seconds: float, most: int) -> None:
        self._seconds, self._times = seconds, deque[float](maxlen=most)

    def note(self) -> None:
        self._times.append(time.monotonic())

    @property
    def count(self) -> int:
        since = time.monotonic() - self._seconds
        return sum(moment > since for moment in self._times)


@dataclass
class Conduct:
    """What one seat has lately said, through any of its connections."""

    # By each message's `once`, with the seat that its page then had, since a claim changes that.
    replies: dict[str, tuple[dict[str, Any], Seat]] = field(default_factory=dict)
    _remarks: Recent = field(default_factory=lambda: Recent(REMARK_SECONDS, MOST_REMARKS))

    def remember(self, once: str, reply: dict[str, Any], seat: Seat) -> None:
        self.replies[once] = reply, seat
        if len(self.replies) > _REPLIES_KEPT:
            del self.replies[next(iter(self.replies))]

    def take_the_floor(self) -> None:
        if self._remarks.count >= MOST_REMARKS:
            raise Refused("seats", "That is too much at once. Wait a few seconds.")
        self._remarks.note()
