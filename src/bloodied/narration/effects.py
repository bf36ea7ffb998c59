"""What lasts on a creature: what it does, where it comes from and when it ends."""

import re
from collections.abc import Iterable
from typing import TypeGuard

from bloodied.cards.reading import state_words
from bloodied.model.english import listed
from bloodied.model.ruleset import Switches
from bloodied.model.states import BLOCKING, State, Token
from bloodied.model.words import folded
from bloodied.referee.state.combatant import Lasting
from bloodied.referee.state.fight import Fight

_ARTICLE = re.compile("^an? ")  # of an improvised power's name
_BOOKKEEPING = ("pending", "lapsed", "same save")  # tokens that only keep a card's own books
_ROLES = ("quarry", "prey", "focus")
_ENDINGS = {
    "end of next turn": "until the end of {whose}'s next turn",
    "start of next turn": "until the start of {whose}'s next turn",
    "end of this turn": "until the end of this turn",
    "end of this round": "until the end of this round",
    "end of next round": "until the end of the next round",
    "save": "save ends",
    "trigger": "against the trigger",
    "grab": "while the grab lasts",
    "reuse": "until the power is used again",
    "rage": "a rage",
    "stance": "a stance",
    "use": "for this power",
}


def states_told(states: Iterable[State], switches: Switches) -> str:
    return listed(_state_told(state, switches) for state in states)


def is_shown_token(state: State) -> TypeGuard[Token]:
    return isinstance(state, Token) and not state.name.endswith(_BOOKKEEPING)


def _state_told(state: State, switches: Switches) -> str:
    """A state that a card names for itself is told as a table would: "the quarry", "cursed"."""
    words = state_words(state, switches)
    if not (isinstance(state, Token) and words.startswith("tagged ")):
        return words
    name = state.name
    if not is_shown_token(state):
        return "affected"
    if name.split()[0].endswith(("ed", "ing")):
        return name
    return f"the {name}" if name in _ROLES else f"under the {name}"


def origin_and_ending(words: str, origin: str, ends: str, whose: str) -> str:
    """As in " (Trip, save ends)". A condition that is named after itself has no origin."""
    parts = [] if folded(origin) == folded(words) else [origin]
    parts.append(_ENDINGS.get(ends, "").format(whose=whose))
    remark = ", ".join(filter(None, parts))
    return f" ({remark})" if remark else ""


def effect_told(fight: Fight, effect: Lasting) -> str:
    """An effect as it stands now, for a list of those on a creature or on the map."""
    if effect.bearer is None:
        area = "solid wall" if BLOCKING in effect.states else "zone"
        words = effect.summoned.name if effect.summoned else effect.conjuration or area
    else:
        words = states_told(effect.states or effect.suspended, fight.switches) or "can be sustained"
        words += ", suspended" * bool(effect.suspended)
    own = effect.source is effect.bearer
    origin = effect.name if own else f"{effect.source.name}'s {_ARTICLE.sub('', effect.name)}"
    clock = effect.clock
    ends = effect.ends
    if ends == "end of next round" and effect.due <= fight.round:
        return f"{words} ({origin}, until the end of this round)"
    if ends == "end of next turn" and clock is fight.active and effect.due <= clock.turns_begun:
        ends = "end of this turn"
    return words + origin_and_ending(words, origin, ends, clock.name if clock else "")
