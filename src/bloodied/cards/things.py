"""The cards of a thing on the map. Whom they speak of depends on what kind of thing it is."""

from collections.abc import Sequence

from bloodied.cards.compiler import compile_card
from bloodied.model.encounter import ThingKind
from bloodied.model.power import Card, Power


def compile_thing(cards: Sequence[Card], name: str, kind: ThingKind) -> tuple[Power, ...]:
    """An object's actions are used by a creature. Any other card is used by the thing itself."""
    return tuple(
        compile_card(card, "" if kind == "object" and _is_action(card) else name, cards)
        for card in cards
    )


def _is_action(card: Card) -> bool:
    return any(line.label == "Action" for line in card.lines)
