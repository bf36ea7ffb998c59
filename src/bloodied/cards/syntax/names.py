"""The words that only one card, or one creature's cards, can use."""

from dataclasses import dataclass, replace
from functools import lru_cache

Words = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Names:
    """The names that a card may use, as words: for its user, its user's powers, and itself."""

    user: frozenset[Words] = frozenset()
    powers: tuple[tuple[Words, str], ...] = ()
    card: Words = ()
    conjured: frozenset[str] = frozenset()
    aura: int | None = None  # the size of its user's aura, if it has just one
    regained: bool = False  # some card of its user's says when it recharges
    kin: frozenset[str] = frozenset()  # the words of its user's name, as in "each orc ally"
    second_person: bool = False  # the card calls its user "you", and so never "it"
    fixed: bool = False  # its user is a thing on the map, whose squares are its aura
    summoned: str = ""  # the creature whose command this card is
    rule: str = ""  # the keyword or the weapon property whose rule this card is
    of_a_hero: bool = False  # some card of its user's says "you", as no stat block does
    forms: frozenset[str] = frozenset()  # those that its user's cards take: "wolf", of wolf form
    parts: tuple[str, ...] = ()  # the attacks that one of its user's powers lists, as eye rays
    whole: Words = ()  # that power's name
    features: tuple[tuple[Words, str], ...] = ()  # those that the card asks about


@lru_cache(maxsize=64)
def first_words(names: Names) -> frozenset[str]:
    """Those with which one of the names can begin, with the odd plurals of its kin."""
    whole = (*names.user, names.card, *(words for words, _ in names.powers + names.features))
    plurals = (x for word in names.kin for x in (word, word[:-1] + "ve", word[:-2] + "y"))
    return frozenset((*(words[0] for words in whole if words), *plurals))


def bearing_on(words: Words, names: Names) -> Names:
    """Words that use no name read alike on many cards, and so need be read only once."""
    return _nameless(names) if first_words(names).isdisjoint(words) else names


@lru_cache(maxsize=64)
def _nameless(names: Names) -> Names:
    return replace(names, user=frozenset(), powers=(), card=(), kin=frozenset(), features=())
