"""Compiling cards that belong together, and so may name one another."""

from collections.abc import Sequence

from bloodied.cards.compiler import compile_card
from bloodied.model.power import Card, Power


def compile_cards(
    cards: Sequence[Card], owner: str = "", beside: Sequence[Power] = ()
) -> tuple[Power, ...]:
    names = dict.fromkeys([power.name for power in beside] + [card.name for card in cards])
    return tuple(
        compile_card(card, owner, tuple(name for name in names if name != card.name))
        for card in cards
    )
