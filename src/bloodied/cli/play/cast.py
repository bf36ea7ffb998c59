"""The two-letter token of each creature, and finding a creature by token or name."""

import re
from collections.abc import Collection, Iterator
from itertools import product
from string import ascii_lowercase

from bloodied.cli.play import names
from bloodied.model.encounter import Encounter


class Cast:
    """The first side's tokens are capitals. A digit comes first: "1g" is not a square."""

    def __init__(self, encounter: Encounter) -> None:
        self.sides = list(dict.fromkeys(entrant.side for entrant in encounter.entrants))
        self.tokens: dict[str, str] = {}
        self._by_token: dict[str, str] = {}
        self._breakable = [thing.name for thing in encounter.things if thing.is_breakable]
        for entrant in encounter.entrants:
            name = entrant.creature.name
            token = next((t for t in _tokens_for(name) if t not in self._by_token), "??")
            self._by_token[token] = name
            self.tokens[name] = token.upper() if entrant.side == self.sides[0] else token

    def best(self, words: names.Words) -> tuple[list[str], list[str]]:
        found, rest = names.best(words, [*self.tokens, *self._breakable])
        if words and len(rest) >= len(words) - 1 and words[0].lower() in self._by_token:
            spelt_out = [name for name in found if name.lower() == words[0].lower()]
            return spelt_out or [self._by_token[words[0].lower()]], list(words[1:])
        return found, rest

    def take(self, words: names.Words, likely: Collection[str] = ()) -> tuple[str, list[str]]:
        """The creature with which some words begin, and the rest of them."""
        found, rest = self.best(words)
        if not found:
            return names.take(words, self.tokens, "anyone in this fight")
        return names.one_of(found, words[: len(words) - len(rest)], likely), rest

    def whole(self, words: names.Words) -> str:
        name, rest = self.take(words)
        names.nothing_more(rest)
        return name


def _tokens_for(name: str) -> Iterator[str]:
    words = re.findall("[a-z]+", name.lower()) or ["x"]
    letters = "".join(words)
    if digit := re.search(r"(?<!\d)([0-9])$", name):
        yield from (digit[1] + letter for letter in words[-1][0] + letters)
    yield from (letters[0] + word[0] for word in words[1:])
    yield from (letters[0] + letter for letter in letters[1:] + ascii_lowercase)
    yield from map("".join, product(ascii_lowercase, repeat=2))
