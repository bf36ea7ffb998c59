"""Compiling all that an import has read, for its report. Equal cards are compiled once."""

from collections.abc import Sequence
from dataclasses import replace

from bloodied.campaign.library.entries import Compiled, Printed, cards_of, with_powers
from bloodied.campaign.library.progress import Progress, worked_through
from bloodied.formats.contents import Sheet
from bloodied.formats.importing import placed_as, powers_on
from bloodied.model.encounter import ThingKind
from bloodied.model.power import Card, Power

_BATCH_CARDS = 40

# Cards that may name one another, their creature's name, and what it is on a map.
_Hand = tuple[tuple[Card, ...], str, ThingKind | None]


def compile_all(things: Sequence[Printed], progress: Progress) -> list[Compiled | str]:
    """In place of one that sets off a fault in the compiler is the fault."""
    numbers: dict[_Hand, int] = {}
    wanted = [numbers.setdefault(_hand(thing), len(numbers)) for thing in things]
    results: list[tuple[Power, ...] | str] = []
    progress("Compiling", 0)
    with worked_through(_compile, numbers, _weight, sum(map(_weight, numbers)) / 2) as batches:
        for batch in batches:
            results += batch
            progress("Compiling", len(results) / len(numbers))
    return [_whole(thing, results[number]) for thing, number in zip(things, wanted, strict=True)]


def _hand(printed: Printed) -> _Hand:
    """Without what makes no difference to the compiler, such as an item's level."""
    cards = tuple(
        replace(card, citation=replace(card.citation, level=None, book="", page=""))
        for card in cards_of(printed)
    )
    if isinstance(printed, Sheet):
        return cards, printed.creature.name, placed_as(printed.creature)
    return cards, "", None


def _weight(hand: _Hand) -> float:
    return len(hand[0]) / _BATCH_CARDS


def _compile(hands: Sequence[_Hand]) -> list[tuple[Power, ...] | str]:
    results: list[tuple[Power, ...] | str] = []
    for hand in hands:
        try:
            results.append(powers_on(*hand))
        except Exception as fault:  # a fault of ours must not cost the other entries
            results.append(repr(fault))
    return results


def _whole(printed: Printed, powers: tuple[Power, ...] | str) -> Compiled | str:
    if isinstance(powers, str):
        return powers
    pairs = zip(powers, cards_of(printed), strict=True)
    return with_powers(printed, tuple(replace(power, card=card) for power, card in pairs))
