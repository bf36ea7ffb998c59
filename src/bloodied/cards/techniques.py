"""A discipline's two techniques, as one card that is used in two ways."""

from dataclasses import replace

from bloodied.cards.layout.entries import split_entries
from bloodied.model.power import Card, Line

_LABEL = "Movement Technique"
_APART = " ♦ "
_SHARED = ("Recharge",)  # the entries that the two have in common


def with_technique(attack: Card, movement: Card) -> Card:
    lines = (line for line in movement.lines if line.label not in _SHARED)
    text = _APART.join(f"{line.label}: {line.text}" for line in lines)
    return replace(attack, lines=(*attack.lines, Line(_LABEL, text)))


def techniques_of(card: Card) -> list[Card]:
    """Empty for a card that is not both."""
    if not card.has(_LABEL):
        return []
    text = next(line.text for line in card.lines if line.label == _LABEL)
    entries = (split_entries(part, "Effect") for part in text.split(_APART))
    own = tuple(x for part in entries for x in part if x.label != _LABEL)
    shared = tuple(line for line in card.lines if line.label in _SHARED)
    movement = Card(card.name, shared + own, ("Full Discipline",))
    attack = replace(card, lines=tuple(line for line in card.lines if line.label != _LABEL))
    return [attack, movement] if attack.has("Action") and movement.has("Action") else []
