"""The names that a card may use for its user and its user's other powers."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from bloodied.cards.grammar.matcher import Names
from bloodied.cards.grammar.tokens import words_of

Words = tuple[str, ...]

_SHORTEST_PART = 4  # "drake" is short for "firedrake", but "rat" is not for "pirate"
_MOST_NAME_WORDS = 8

# These mean something else on a card, even in a creature's own name.
_GAME_WORDS = frozenset(
    """a ally allies and attack attacker aura blast burst creature creatures damage enemy enemies in
    it its of one or power save square target the to turn with you zone""".split()
)


def names_for(card: str, owner: str, powers: Iterable[str]) -> Names:
    known = {_name_words(name): name for name in powers if name != card}
    known.pop((), None)
    return Names(_short_names(owner), tuple(known.items()), _name_words(card))


@lru_cache(maxsize=4096)
def _name_words(name: str) -> Words:
    return words_of(re.sub(r"\(.*?\)", "", name))


@lru_cache(maxsize=256)
def _short_names(owner: str) -> frozenset[Words]:
    words = tuple(word for word in words_of(owner) if word not in "(),")[:_MOST_NAME_WORDS]
    runs = {words[start:end] for end in range(len(words) + 1) for start in range(end)}
    runs |= {(part,) for word in words for part in _parts(word)}
    # "Gray Wolf, Dire" is "the dire wolf", and "Young Red Dragon" is "the young dragon".
    runs |= {(one, other) for one in words for other in words if one != other}
    return frozenset(
        run for run in runs if run == words or _GAME_WORDS.isdisjoint((run[0], run[-1]))
    ) - {(word,) for word in _GAME_WORDS}


def _parts(word: str) -> Iterator[str]:
    for length in range(_SHORTEST_PART, len(word)):
        yield word[:length]
        yield word[-length:]
