"""Chat and free dice rolls. They are in the log and no part of play, so undo leaves them be."""

from dataclasses import dataclass, replace
from typing import Literal

from bloodied.campaign.fields import Json

MOST_KEPT = 1000  # the latest


@dataclass(frozen=True, slots=True)
class Remark:
    key: str
    kind: Literal["chat", "dice"]
    who: str
    text: str
    card: int  # the one that it follows in the GM's log
    players_card: int | None  # and in the players'. None keeps it from them

    @staticmethod
    def read(record: Json) -> "Remark":
        return Remark(*record)

    @property
    def record(self) -> Json:
        return [self.key, self.kind, self.who, self.text, self.card, self.players_card]

    def follows(self, *, for_players: bool) -> int | None:
        return self.players_card if for_players else self.card

    def no_later_than(self, card: int, players_card: int) -> "Remark":
        """Once the cards before it have been undone."""
        if self.card <= card and (self.players_card or 0) <= players_card:
            return self
        heard = self.players_card and min(self.players_card, players_card)
        return replace(self, card=min(self.card, card), players_card=heard)
