"""What a side can know of the others in a fight."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Final

from bloodied.grid.layout import Layout
from bloodied.referee.events import Attacked, Event, Noted
from bloodied.referee.state import codes
from bloodied.referee.state.combatant import Combatant, Lasting
from bloodied.referee.state.fight import Fight
from bloodied.referee.state.map_positions import MapPositions
from bloodied.referee.state.scope import Act

_AWAY: Final = ("not summoned", "removed", "yet to arrive")
_USUAL_AC: Final = 14  # at level 0
_USUAL_OTHER_DEFENSE: Final = 12
_REMEMBERED: Final = 2000  # events


def unseen_by(fight: Fight, side: str) -> list[Combatant]:
    """The enemies and things of which it is unaware: the hidden, and those yet to come."""
    return [
        who
        for who in fight.order + fight.things
        if who.side != side
        and ("hidden" in who.conditions or who.out in _AWAY or who.name in fight.unfound)
    ]


def hidden_from(fight: Fight, who: Combatant) -> list[Combatant]:
    """The enemies that are hidden from whoever chooses a creature's actions."""
    if not fight.met & codes.HIDDEN:
        return []
    return [x for x in fight.order if x.being & codes.HIDDEN and x.side != who.commander.side]


def unknown_to(fight: Fight, act: Act, who: Combatant) -> list[object]:
    """The enemies and conjurations that a creature's choices in an act take no account of.

    What the fog kept from it as the act began may be in sight once it has moved.
    """
    unknown: list[object] = list(hidden_from(fight, who))
    fog = act.use.unseen
    if fog and who.side == act.user.side and act.set_out_from in (None, act.user.space):
        unknown += [x for x in fight.order if x.side != who.side and x.space.square in fog]
        unknown += [x for x in fight.effects if x.source.side != who.side and x.space.square in fog]
    return unknown


def is_a_probe(event: Event) -> bool:
    """Whether something has run into what was unknown, or an area has turned out to be empty."""
    return isinstance(event, Noted) and (event.is_probe or event.fact == "caught nobody")


@contextmanager
def supposing(
    fight: Fight,
    absent: Sequence[Combatant] = (),
    layout: Layout | None = None,
    unnoticed: Sequence[Lasting] = (),
) -> Iterator[None]:
    """For queries only: the fight without those creatures and effects, and on that map.

    No doubt raised in it is kept.
    """
    were = [(who, who.present, who.out) for who in absent]
    order, effects, ground, positions = fight.order, fight.effects, fight.layout, fight.positions
    hindering = fight.hindering
    fight.hindering = [effect for effect in hindering if effect not in unnoticed]
    facts, doubts = dict(fight.facts), dict(fight.doubts)
    for who in absent:
        who.present, who.out = False, "not summoned"
    fight.order = [who for who in order if who not in absent]
    fight.effects = [effect for effect in effects if effect not in unnoticed]
    if layout is not None:
        fight.layout, fight.positions = layout, MapPositions(layout, fight.order, fight.switches)
    try:
        yield
    finally:
        for who, present, out in were:
            who.present, who.out = present, out
        fight.order, fight.effects, fight.hindering = order, effects, hindering
        fight.layout, fight.positions = ground, positions
        fight.facts, fight.doubts = facts, doubts


def usual_defense(level: int, which: str) -> int:
    return level + (_USUAL_AC if which == "ac" else _USUAL_OTHER_DEFENSE)


def guessed_defense(fight: Fight, attacker: Combatant, target: Combatant, which: str) -> int:
    """What is usual at the attacker's level, as far as the hits and misses seen so far allow."""
    guess = usual_defense(attacker.creature.level, which)
    for event in fight.events[-_REMEMBERED:]:
        if not isinstance(event, Attacked) or event.total is None:
            continue
        if event.target == target.name and event.defense == which:
            missed = event.outcome == "miss"
            guess = max(guess, event.total + 1) if missed else min(guess, event.total)
    return guess
