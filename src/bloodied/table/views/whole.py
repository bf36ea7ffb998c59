"""The fight as one seat's page shows it. A page is sent only the parts that have changed."""

from dataclasses import asdict
from typing import Any

from bloodied.campaign.fights.talk import Remark
from bloodied.campaign.pictures import Portraits
from bloodied.narration.ending import outcome
from bloodied.narration.lessons import lessons_due
from bloodied.narration.overheard import unnamed
from bloodied.narration.summary import summary
from bloodied.play import amending
from bloodied.referee.state.combatant import Combatant
from bloodied.table.sight import Sight
from bloodied.table.views.asking import ask, passages, reminders, waiting
from bloodied.table.views.cards import sheet
from bloodied.table.views.creatures import creature
from bloodied.table.views.ground import board, fog, scenery

Json = dict[str, Any]

_RECENT_REMARKS = 100  # that a page is sent; the rest are in the exported log


class Views:
    """Those of one moment. What seats have in common is worked out once."""

    def __init__(self, portraits: Portraits) -> None:
        self._portraits = portraits
        self._common: dict[bool, Json] = {}
        self._talk: dict[bool, list[Json]] = {}
        self._sheets: dict[tuple[bool, bool, str], Json] = {}

    def of(self, sight: Sight, watched: str | None) -> Json:
        own = [who for who in sight.creatures if sight.plays(who)]
        return self._shared(sight) | {
            "yours": [who.name for who in own],
            "ask": ask(sight) if sight.is_asked else None,
            "sheet": self._sheet(sight, _shown(sight, own, watched)),
            "reminders": reminders(sight, own),
            "waiting": waiting(sight),
            "passages": passages(sight),
            "history": {
                "undo": amending.may_undo(sight.game, sight.seat),
                "redo": sight.is_host and bool(sight.game.undone),
                "bonus": (found := amending.last_attack(sight.game, sight.seat)) and found[1].power,
            },
        }

    def talk(self, remarks: tuple[Remark, ...], sight: Sight) -> list[Json]:
        if sight.is_gm not in self._talk:
            placed = ((x, x.follows(for_players=not sight.is_gm)) for x in remarks)
            heard = [(x, card) for x, card in placed if card is not None][-_RECENT_REMARKS:]
            self._talk[sight.is_gm] = [
                {"key": x.key, "kind": x.kind, "who": x.who, "text": x.text, "card": card}
                for x, card in heard
            ]
        return self._talk[sight.is_gm]

    def peek(self, players: Sight) -> Json:
        """What the GM's page needs to draw the map as theirs do."""
        shared = self._shared(players)
        return {key: shared[key] for key in ("board", "fog", "scenery", "creatures")}

    def _shared(self, sight: Sight) -> Json:
        if sight.is_gm not in self._common:
            self._common[sight.is_gm] = _common(sight, self._portraits)
        return self._common[sight.is_gm]

    def _sheet(self, sight: Sight, who: Combatant | None) -> Json | None:
        if who is None:
            return None
        key = sight.is_gm, sight.plays(who), who.name
        if key not in self._sheets:
            with sight.looking():
                self._sheets[key] = sheet(sight, who)
        return self._sheets[key]


def _shown(sight: Sight, own: list[Combatant], watched: str | None) -> Combatant | None:
    known = (who for who in sight.creatures if who.name == watched and sight.knows(who))
    likely = (who for who in (sight.game.decision.who, *own) if who in own)
    return next(known, None) or next(likely, None)


def _summary(sight: Sight) -> Json:
    """The players' has everyone whom their log names, whether or not it is still in sight."""
    fight, heard = sight.fight, "\n".join(line.text for line in sight.game.heard.lines)
    unmet = [who.name for who in sight.unseen if unnamed(heard, fight, [who.name]) == heard]
    return asdict(summary(fight, sight.game.chronicle.party, unmet))


def _common(sight: Sight, portraits: Portraits) -> Json:
    game, fight = sight.game, sight.fight
    encounter = fight.encounter
    unseen = [who.name for who in sight.unseen]
    lessons = lessons_due(game.referee, unseen)
    return {
        "fight": {
            "id": game.saved.id,
            "name": encounter.name,
            "rules": encounter.rules.name,
            "about": encounter.about if sight.is_gm else "",
            "party": game.chronicle.party,
        },
        "revision": sight.revision,
        "board": board(sight),
        "fog": fog(sight),
        "scenery": scenery(sight),
        "clock": {
            "round": fight.round,
            "surprise": fight.surprise_round,
            "active": fight.active.name if fight.round and sight.sees(fight.active) else None,
            "outcome": outcome(fight) if game.chronicle.over else "",
            "ended": fight.ended,
        },
        "creatures": [creature(sight, x, portraits) for x in sight.creatures if x.out != "removed"],
        "summary": _summary(sight) if game.over else None,
        "lessons": [sight.words(lesson.text) for lesson in lessons],
        "muted": list(game.habits.muted) if sight.is_gm else [],
    }
