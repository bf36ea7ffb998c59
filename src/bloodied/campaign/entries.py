"""What the library holds: an entry, and the line that it has in a list."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bloodied.campaign.kinds import Kind
from bloodied.campaign.wording import Rewording, numbered
from bloodied.formats.contents import Map, Sheet
from bloodied.model.creature import Creature
from bloodied.model.power import Card
from bloodied.model.words import folded

Printed = Sheet | Card | Map


@dataclass(frozen=True, slots=True)
class Heading:
    kind: Kind
    name: str
    level: int | None
    about: str


@dataclass(frozen=True, slots=True)
class Entry:
    name: str  # the printed one, with a number if that was taken
    source: str  # the file that it came from; empty if it was pasted
    printed: Printed  # a character's has its pasted cards attached
    rewordings: Mapping[str, Rewording] = field(default_factory=dict)  # by the names in `cards`

    @property
    def kind(self) -> Kind:
        return kind_of(self.printed)

    @property
    def cards(self) -> dict[str, Card]:
        """The printed cards, by folded name. A second of one name has a number."""
        cards: dict[str, Card] = {}
        for card in cards_of(self.printed):
            cards[folded(numbered(card.name, cards.__contains__))] = card
        return cards

    @property
    def in_play(self) -> Printed:
        """As the engine runs it: with each rewording in place of its printed card."""
        cards = tuple(
            self.rewordings[key].applied(card) if key in self.rewordings else card
            for key, card in self.cards.items()
        )
        if isinstance(self.printed, Sheet):
            return replace(self.printed, cards=cards)
        return cards[0] if cards else self.printed


def kind_of(printed: Printed) -> Kind:
    if isinstance(printed, Sheet):
        return Kind.CREATURE
    return Kind.POWER if isinstance(printed, Card) else Kind.MAP


def name_of(printed: Printed) -> str:
    return printed.creature.name if isinstance(printed, Sheet) else printed.name


def cards_of(printed: Printed) -> tuple[Card, ...]:
    if isinstance(printed, Sheet):
        return printed.cards
    return (printed,) if isinstance(printed, Card) else ()


def standing(creature: Creature) -> str:
    """Its rank and role, as in "elite brute"."""
    rank = "" if creature.rank == "standard" else creature.rank
    return f"{rank} {creature.role or creature.kind}".strip()


def about(printed: Printed) -> str:
    """A few words that tell it from others of its kind."""
    if isinstance(printed, Sheet):
        creature = printed.creature
        if creature.missing:
            return f"{standing(creature)}, a draft with no {' or '.join(creature.missing)}"
        return f"{standing(creature)}, {creature.hp} hp"
    if isinstance(printed, Card):
        entries = {line.label: line.text.lower() for line in reversed(printed.lines)}
        usage = [entries.get("Action", "trait"), entries.get("Recharge"), entries.get("Range")]
        return ", ".join(filter(None, usage))
    board = printed.board
    return f"{board.width} by {board.height} squares, {counted(board.doors.bit_count(), 'door')}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
