"""Events as the players hear them: with no enemy's statistics, and nothing of the unseen."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from bloodied.grid.board import Square, without
from bloodied.model.english import counted, listed, titled
from bloodied.narration.cues import Cue
from bloodied.narration.narrator import Narrator
from bloodied.referee import events as ev
from bloodied.referee.queries.fog import Outlook, doors_among
from bloodied.referee.state.fight import Fight

SOMETHING = "Something unseen"

# What anyone watching an enemy would notice. Any other fact is the GM's.
_IN_PLAIN_SIGHT: frozenset[ev.Fact] = frozenset(
    (
        *("bloodied", "dying", "dead", "knocked out", "fled", "surrendered", "stable", "immune"),
        *("lost action", "stopped", "extra action", "sustained", "delayed", "resumed", "mounted"),
        *("dismounted", "opened", "closed", "dropped", "picked up", "retrieved", "stowed", "drank"),
        *("conjured", "summoned", "vanished", "zone", "zone moved", "wall", "swapped", "returned"),
        *("worsened", "redirected", "seen", "joined", "nesting limit"),
        *("fell", "landed prone", "arrived", "found nothing", "revealed"),
        *("activated", "disabled", "tallied"),
    )
)
_WATCHED = (ev.TurnBegan, ev.Used, ev.Attacked, ev.Moved, ev.EffectBegan, ev.EffectEnded)


def unnamed(text: str, fight: Fight, unseen: Collection[str]) -> str:
    """Words with no unseen creature's name in them. "Rat" is not found in "Rat King"."""
    if not any(name in text for name in unseen):
        return text
    everyone = {*unseen, *(who.name for who in fight.order + fight.things)}
    names = sorted(everyone, key=len, reverse=True)
    pattern = rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)"

    def hide(found: re.Match[str]) -> str:
        if found[0] not in unseen:
            return found[0]
        return SOMETHING.lower() if found.start() else SOMETHING

    return re.sub(pattern, hide, text)


class Overhearer:
    """It tells the events of one answer, between what the side knew before and knows after."""

    def __init__(
        self, fight: Fight, narrator: Narrator, side: str, before: Outlook, after: Outlook
    ) -> None:
        self._fight, self._narrator, self._side = fight, narrator, side
        self._before, self._after = before, after
        self._hiding = {*before.hiding, *after.hiding}
        self._in_fog = set(after.unseen - after.in_view - before.in_view)

    @property
    def _unseen(self) -> set[str]:
        return self._hiding | self._in_fog

    def tell(self, events: Sequence[ev.Event]) -> list[str]:
        """A text for each, which is empty if they hear nothing of it."""
        movers = {x.who for x in events if isinstance(x, ev.Moved) and not self._is_ours(x.who)}
        self._in_fog |= movers - self._before.in_view
        texts = [self._told(event) for event in events]
        for place in self._wide_of_the_unseen(events):
            texts[place] = ""
        # To find only what is out of sight is to find nothing.
        finds = [n for n, x in enumerate(events) if _is_a(x, "found", "revealed", "found nothing")]
        for roll in events if finds and not any(texts[n] for n in finds) else ():
            if isinstance(roll, ev.D20Rolled) and roll.purpose == "perception":
                texts[finds[0]] = self._told(ev.Noted(roll.who, "found nothing"))
        return texts

    def as_seen(self, event: ev.Event, cue: Cue) -> Cue | None:
        """The cue of an event that they have been told of. An enemy's die would give its bonus."""
        who: str = cue["who"]
        if isinstance(event, ev.Moved) and not self._is_ours(who):
            path = [*map(self._fight.map.board.name, self._steps_in_sight(event))]
            return cue | {"path": path} if path else None
        if not isinstance(event, ev.Attacked):
            return None if who in self._unseen else cue
        if event.target in self._unseen:
            return None
        if self._is_ours(who):
            return cue
        return cue | {"who": None if who in self._unseen else who, "die": None}

    def _wide_of_the_unseen(self, events: Sequence[ev.Event]) -> list[int]:
        """The places of what would tell a miss on an unseen enemy from an empty square."""
        unseen = self._after.unseen & self._unseen
        untold = [n for n, x in enumerate(events) if _is_a(x, "caught nobody")]
        rolls: list[int] = []
        harm: list[int] = []
        is_met, is_plain = False, False
        for place, event in enumerate(events):
            match event:
                case ev.D20Rolled(_, "attack"):
                    rolls.append(place)
                case ev.AmountRolled(_, "damage"):
                    harm.append(place)
                case ev.Attacked(_, target):
                    is_wide = event.outcome == "miss" and target in unseen
                    untold += [*rolls, place] if is_wide else []
                    rolls, is_plain = [], is_plain or not is_wide
                case ev.Damaged(who):
                    is_met, is_plain = True, is_plain or who not in unseen
        return untold + harm if is_met and not is_plain else untold

    def _told(self, event: ev.Event) -> str:
        who: str = getattr(event, "who", "")
        if isinstance(event, ev.Used):
            seen = [name for name in event.targets if name not in self._unseen]
            event = replace(event, targets=seen)
        if isinstance(event, ev.Noted) and _is_a(event, "arrived", "revealed", "seen", "found"):
            self._hiding -= {event.detail if event.fact == "found" else who} - self._after.hiding
        if not who or self._is_ours(who):
            text = self._of_ours(event)
        elif isinstance(event, ev.Moved) and event.path:
            text = self._of_a_move(event)
            return "" if who in self._hiding else text
        elif isinstance(event, ev.Noted) and _is_a(event, "opened", "closed"):
            text = self._of_a_door(event)
        elif who not in self._unseen or isinstance(event, ev.Attacked):
            text = self._of_theirs(event)
        else:
            text = ""
        return unnamed(text, self._fight, self._unseen)

    def _steps_in_sight(self, event: ev.Moved) -> list[Square]:
        clear, width = self._before.clear | self._after.clear, self._fight[event.who].space.width
        return [at for at in event.path if self._fight.map.space(at, width).squares & clear]

    def _of_a_move(self, event: ev.Moved) -> str:
        """Only as much of an enemy's way as is in sight."""
        who, layout, seen = event.who, self._fight.map, self._steps_in_sight(event)
        began_in_sight, names = who not in self._in_fog, [*map(layout.board.name, seen)]
        if event.path[-1] not in seen:
            self._in_fog.add(who)
            if not seen:
                return f"{who} goes out of sight." if began_in_sight else ""
            return f"{who} passes out of sight, by {' '.join(names)}."
        self._in_fog.discard(who)
        if began_in_sight and seen == event.path:
            return self._narrator.tell(event).text
        way = f", by {' '.join(names[:-1])}" if names[1:] else ""
        return f"{who} comes into sight, to {names[-1]}{way}."

    def _of_a_door(self, event: ev.Noted) -> str:
        board = self._fight.map.board
        doors = doors_among(board, self._before.in_sight | self._after.in_sight)
        if not doors & event.squares:
            return ""
        if event.who not in self._unseen:
            return self._narrator.tell(event).text
        return f"The door at {event.detail} {'opens' if event.fact == 'opened' else 'closes'}."

    def _is_ours(self, name: str) -> bool:
        return self._fight[name].side == self._side

    def _of_ours(self, event: ev.Event) -> str:
        match event:
            case ev.Attacked(_, target) if not self._is_ours(target):
                return _without_defense(event)
            case ev.Checked(who, skill, against, total) if "save" not in skill:
                result = "a success" if event.success else "a failure"
                return f"{who}'s {skill.title()} {total} vs. {against}: {result}."
            case ev.Noted(_, "found", name) if name in self._unseen:
                return ""
            case ev.Noted(who, "ruling") if event.is_secret:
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
                is_charted = not without(event.squares, self._after.charted)
                return self._narrator.tell(event).text if is_charted else ""
        return self._narrator.tell(event).text if isinstance(event, _WATCHED) else ""


def _is_a(event: ev.Event, *facts: ev.Fact) -> bool:
    return isinstance(event, ev.Noted) and event.fact in facts


def _without_defense(event: ev.Attacked) -> str:
    outcome = "a critical hit" if event.outcome == "critical" else f"a {event.outcome}"
    total = "The attack" if event.total is None else event.total
    return f"{total} vs. {event.target}'s {titled(event.defense)}: {outcome}."
