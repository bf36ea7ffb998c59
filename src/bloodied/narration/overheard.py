"""Events as the players hear them: with no enemy's statistics, and nothing of the unseen."""

import re
from collections.abc import Collection

from bloodied.model.english import counted, listed, titled
from bloodied.narration.narrator import Narrator
from bloodied.referee import events as ev
from bloodied.referee.fight import Fight

SOMETHING = "Something unseen"

# What anyone watching an enemy would notice. Any other fact is the GM's.
_IN_PLAIN_SIGHT: frozenset[ev.Fact] = frozenset(
    (
        *("bloodied", "dying", "dead", "knocked out", "fled", "surrendered", "stable", "immune"),
        *("lost action", "stopped", "extra action", "sustained", "delayed", "resumed", "mounted"),
        *("dismounted", "opened", "closed", "dropped", "picked up", "retrieved", "stowed", "drank"),
        *("conjured", "summoned", "vanished", "zone", "zone moved", "wall", "swapped", "returned"),
        *("worsened", "redirected", "caught nobody", "seen", "joined", "nesting limit"),
        *("fell", "landed prone", "arrived", "found nothing", "revealed"),
    )
)
_WATCHED = (ev.TurnBegan, ev.Used, ev.Attacked, ev.Moved, ev.EffectBegan, ev.EffectEnded)


def unnamed(text: str, fight: Fight, unseen: Collection[str]) -> str:
    """Words with no unseen creature's name in them. "Rat" is not found in "Rat King"."""
    if not any(name in text for name in unseen):
        return text
    names = sorted((who.name for who in fight.order + fight.things), key=len, reverse=True)
    pattern = rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)"

    def hide(found: re.Match[str]) -> str:
        if found[0] not in unseen:
            return found[0]
        return SOMETHING.lower() if found.start() else SOMETHING

    return re.sub(pattern, hide, text)


class Overhearer:
    def __init__(self, fight: Fight, narrator: Narrator, side: str, unseen: Collection[str]):
        self._fight, self._narrator, self._side, self._unseen = fight, narrator, side, unseen

    def tell(self, event: ev.Event) -> str:
        """Empty if they hear nothing of it."""
        who: str = getattr(event, "who", "")
        if not who or self._is_ours(who):
            text = self._of_ours(event)
        elif who not in self._unseen or isinstance(event, ev.Attacked):
            text = self._of_theirs(event)
        else:
            text = ""
        return unnamed(text, self._fight, self._unseen)

    def _is_ours(self, name: str) -> bool:
        return self._fight[name].side == self._side

    def _of_ours(self, event: ev.Event) -> str:
        match event:
            case ev.Attacked(_, target) if not self._is_ours(target):
                return _without_defense(event)
            case ev.Checked(who, skill, against, total) if "save" not in skill:
                result = "a success" if event.success else "a failure"
                return f"{who}'s {skill.title()} {total} vs. {against}: {result}."
            case ev.Noted(who, "ruling", detail) if detail.startswith("its next d"):
                return f"The GM rules on {who}."
        return self._narrator.tell(event).text

    def _of_theirs(self, event: ev.Event) -> str:
        match event:
            case ev.Attacked(_, target) if not self._is_ours(target):
                return "" if event.who in self._unseen else _without_defense(event)
            case ev.Damaged(who, amount, types):
                return f"{who} takes {' '.join(filter(None, [str(amount), listed(types)]))} damage."
            case ev.Healed(who, amount, how) if how != "temporary":
                return f"{who} regains {counted(amount, 'hit point')}."
            case ev.Checked(who, "save", against):
                return f"{who} {'saves' if event.success else 'fails to save'} against {against}."
            case ev.Checked(who, purpose):
                return f"{who} {'passes' if event.success else 'fails'} a roll: {purpose}."
            case ev.Noted(who, "readied"):
                return f"{who} readies an action."
            case ev.Noted(who, "ruling"):
                return f"The GM rules on {who}."
            case ev.Moved(_, _, []):
                return f"{event.who} moves."
            case ev.Noted(_, fact) if fact in _IN_PLAIN_SIGHT:
                return self._narrator.tell(event).text
        return self._narrator.tell(event).text if isinstance(event, _WATCHED) else ""


def _without_defense(event: ev.Attacked) -> str:
    outcome = "a critical hit" if event.outcome == "critical" else f"a {event.outcome}"
    total = "The attack" if event.total is None else event.total
    return f"{total} vs. {event.target}'s {titled(event.defense)}: {outcome}."
