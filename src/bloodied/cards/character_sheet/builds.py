"""A power's entries for one build, as in "Sly Gambler: You push the target 2 squares instead"."""

import re
from collections.abc import Iterable, Sequence

from bloodied.cards.layout.entries import is_labelled
from bloodied.cards.syntax.tokens import sentences_of
from bloodied.model.criteria import HasCard
from bloodied.model.effects import If
from bloodied.model.node import walk
from bloodied.model.power import Card, Line, Power
from bloodied.model.words import feature_name, folded

# A label of two or three capitalized words, none of which is about the parts of a card.
BUILD_NAME = re.compile(
    r"(?!.*\b(?:Acti[ov]|Attack|Effect|Hit|Miss|Power|Sav|Special|Sustain|Target|Trigger|Zone))"
    r"[A-Z][a-z'’]+(?: of| the| of the)?(?: [A-Z][a-z'’]+){1,2}"
)
_AMENDABLE = re.compile(
    r"push|pull|slide|shift|teleport|move|fly|bonus|penalty|ongoing|resist|vulnerab|hit points|sav"
)
_NAMES_A_NUMBER = re.compile(
    r"Th(?:e|is) (?:\w+ )?(?:distance|bonus|penalty|number|resistance|vulnerability|damage)\b"
    r"[^,]* (?:equals?|is|can be|increases)\b"
)
_AMENDS = re.compile(
    r"^if |\b(?:instead|additional|th(?:e|is) attack roll|this power|range|burst|blast)\b", re.I
)


def builds_of(cards: Iterable[Card]) -> set[str]:
    return {feature_name(card.name) for card in cards if not card.has("Action")}


def is_rider(line: Line) -> bool:
    """Its label is none of a card's usual ones."""
    return not is_labelled(f"{line.label}:")


def amends(rider: Line) -> bool:
    """Whether it says in so many words that it changes what the entry above it says."""
    return bool(_NAMES_A_NUMBER.match(rider.text)) or " instead" in rider.text


def has_builds(card: Card) -> bool:
    """A runic power's entries are named for features too, but its user chooses one at each use."""
    return card.has("Action") and "runic" not in map(folded, card.keywords)


def as_sentence(
    lines: tuple[Line, ...], rider: Line, siblings: Sequence[Card], unread: set[str]
) -> tuple[Line, ...] | None:
    """The lines, with a build's entry as one more sentence of the Hit or Effect above it.

    None if it may be no build, or if it does not say whether it adds to that entry or amends it.
    """
    place = lines.index(rider)
    above = next((x for x in reversed(lines[:place]) if not is_rider(x)), Line("", ""))
    may_be_option = any(text in above.text for text in unread)
    is_build = feature_name(rider.label) in builds_of(siblings) or (
        BUILD_NAME.fullmatch(rider.label) and not may_be_option
    )
    if above.label not in ("Hit", "Effect") or not is_build or len(sentences_of(rider.text)) != 1:
        return None
    shared = {*_AMENDABLE.findall(above.text.lower())} & {*_AMENDABLE.findall(rider.text.lower())}
    if (_AMENDS.search(rider.text) or shared) and not amends(rider):
        return None
    sentence = f"If you have the {rider.label} feature, {rider.text[0].lower()}{rider.text[1:]}"
    joined = Line(above.label, f"{above.text.rstrip('.')}. {sentence}")
    return tuple(joined if x is above else x for x in lines if x is not rider)


def only_adds(power: Power) -> bool:
    """Whether those with a feature get all that others do."""
    branches = (x for x in walk(power.effects) if isinstance(x, If) and x.otherwise)
    return not any(isinstance(node, HasCard) for x in branches for node in walk(x.test))
