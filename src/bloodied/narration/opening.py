"""The traits that are left to the GM as a fight begins. Pages of them would bury the fight."""

from collections.abc import Iterable, Iterator
from itertools import groupby, takewhile

from bloodied.referee.events import Event, LeftToGM


def opening_traits(events: Iterable[Event]) -> list[LeftToGM]:
    """The passages with which a fight's events begin."""
    before = takewhile(lambda event: isinstance(event, LeftToGM), events)
    return [event for event in before if isinstance(event, LeftToGM)]


def trait_names(traits: Iterable[LeftToGM]) -> Iterator[str]:
    """A line for each creature, in place of their words."""
    for who, own in groupby(traits, lambda event: event.who):
        yield f"  {who}: {'; '.join(dict.fromkeys(event.power for event in own))}"
