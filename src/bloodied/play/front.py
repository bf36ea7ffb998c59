"""The game as the players are shown it, which gives no sign of a turn or a change they cannot see.

While the GM plays an unseen creature, they are shown a copy of the game in which it has done
nothing and ended its turn. If that is how it goes, they are sent nothing new.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from hashlib import sha256
from typing import TYPE_CHECKING

from bloodied.campaign.fights.chronicle import Chronicle, asking
from bloodied.campaign.fights.transcript import Told
from bloodied.referee.rules.rounds.actions import Turn

if TYPE_CHECKING:
    from bloodied.play.seated import SeatedGame

SETTING = "players"
_MOST_SKIPPED = 500  # answers


@dataclass
class Front:
    ahead: SeatedGame | None = None  # that copy
    revision: int = 0  # it rises only when they have news, so that it counts no secret
    digest: str = ""  # of what they knew at that revision
    stalled: bool = False  # a player has tried to act ahead of the GM, and now waits

    @staticmethod
    def read(game: SeatedGame) -> Front:
        revision, digest = game.saved.settings.get(SETTING, (game.saved.revision, ""))
        return Front(None, revision, digest)

    def record(self) -> dict[str, object]:
        return {SETTING: [self.revision, self.digest]}

    def after_a_change(self, game: SeatedGame) -> Front:
        ahead = None
        if _is_out_of_sight(game):
            ahead = self.ahead if self._still_holds(game) else _run_ahead(game)
        shown = (ahead or game).chronicle
        digest = _digest(shown, game.heard.follow(shown))
        revision = self.revision + (digest != self.digest)
        return Front(ahead, revision, digest, self.stalled and ahead is not None)

    def _still_holds(self, game: SeatedGame) -> bool:
        """Through one action, unless the GM has ruled on the fog."""
        if self.ahead is None or isinstance(game.decision, Turn):
            return False
        fog = self.ahead.chronicle.fog
        return fog == fog.ruled_as(game.chronicle.fog)


def _is_out_of_sight(game: SeatedGame) -> bool:
    """Whether it is an unseen creature's turn, and nothing that they have heard of is under way."""
    chronicle, fight = game.chronicle, game.fight
    if chronicle.over or not fight.round:
        return False
    if not {fight.active.name, game.decision.who.name} <= chronicle.outlook.unseen:
        return False
    lines = [line for move in chronicle.moves[chronicle.settled :] for line in move.lines]
    begun = max((n for n, line in enumerate(lines) if line.kind == "turn"), default=0)
    return not any(line.overheard for line in lines[begun:])


def _run_ahead(game: SeatedGame) -> SeatedGame:
    ahead = game.copy()
    moves, settled = ahead.chronicle.moves, ahead.chronicle.settled
    if 0 < settled < len(moves) and moves[settled].asked.who == game.fight.active.name:
        # Its action is left out, or they would be shown an outcome that is not yet decided.
        moves[settled - 1] = replace(moves[settled - 1])
        ahead.chronicle.rewind(settled)
    ahead.habits.bots = [x for x in game.habits.bots if x not in game.chronicle.outlook.unseen]
    for _ in range(_MOST_SKIPPED):
        if ahead.chronicle.over or ahead.decision.who.name not in ahead.chronicle.outlook.unseen:
            break
        ahead.chronicle.answer(ahead.decision.default())
        ahead.run_on()
    return ahead


def _digest(chronicle: Chronicle, heard: list[Told]) -> str:
    fight, decision, outlook = (
        chronicle.referee.fight,
        chronicle.referee.decision,
        chronicle.outlook,
    )
    known = (
        (len(heard), [line[:2] for line in heard[-20:]]),
        (hex(outlook.in_sight), hex(outlook.charted)),
        [who.name for who in fight.order + fight.things if who.name not in outlook.unseen],
        sum(move.chosen for move in chronicle.answers_of_the_party()),
        str(asking(decision)) if decision.who.side == chronicle.party else "",
    )
    return sha256(repr(known).encode()).hexdigest()[:16]
