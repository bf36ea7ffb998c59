"""Finding the readings of a sentence's words as the phrases of the lexicon."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from operator import itemgetter
from typing import Any

from bloodied.cards.syntax.names import Names, first_words
from bloodied.cards.syntax.patterns import Part, parts_of
from bloodied.cards.syntax.phrases import (
    ENTRIES,
    FILLERS,
    SCANNERS,
    Entry,
    Parts,
    Reading,
    Readings,
    Unclear,
)
from bloodied.cards.syntax.tokens import tokens_of

MOST_WORDS = 150
NUMERAL = "#"  # what a scanner of numbers or dice `opens` with
OWN_WORD = "@"  # likewise, one of the card's `Names`
NO_WORD = ""  # likewise, one that only looks
_MOST_READINGS = 12  # of the same words as the same kind: the likeliest are kept
_ANY = "*"
_NONE: Readings = []

Way = tuple[int, Parts, int]  # a place, the parts found before it, and their doubt


class Matcher:
    """Reads one sentence. Each kind is tried once at each place, so the time is polynomial."""

    def __init__(self, text: str, names: Names) -> None:
        self.text, self.names = text, names
        self.tokens = tokens_of(text)
        if len(self.tokens) > MOST_WORDS:
            raise Unclear
        self.words = (*(token.word for token in self.tokens), "")
        own = first_words(names)
        self.cues = [_cue(word) + OWN_WORD * (word in own) for word in self.words]
        self._known: dict[tuple[str, int], Readings] = {}

    def printed(self, start: int, end: int) -> str:
        return self.text[self.tokens[start].start : self.tokens[end - 1].end]

    def whole(self, kind: str) -> list[tuple[Any, int]]:
        """Every reading of all the words as that kind of phrase, with its doubt."""
        return [(x, doubt) for x, end, doubt in self.read(kind, 0) if end == len(self.tokens)]

    def read(self, kind: str, place: int) -> Readings:
        readings = self._known.get((kind, place))
        if readings is None:
            if not _can_open(kind, self.cues[place]):
                return _NONE
            scanner = SCANNERS.get(kind)
            readings = scanner[0](self, place) if scanner else self._by_patterns(kind, place)
            self._known[kind, place] = readings
        return readings

    def _by_patterns(self, kind: str, place: int) -> Readings:
        found = []
        for entry, parts in _entries(kind, self.cues[place]):
            for end, given, doubt in self.follow(parts, [(place, (), entry.doubt)]):
                if (phrase := entry.make(given)) is not None:
                    found.append((phrase, end, doubt))
        return likeliest(found)

    def follow(self, parts: Sequence[Part], ways: list[Way]) -> list[Way]:
        """Where each way of reading can stand after these parts."""
        words = self.words
        for part in parts:
            onward = list(ways) if part.optional else []
            name = part.name
            for way in ways:
                place, given, doubt = way
                if part.kind:
                    is_kept = name and part.kind not in FILLERS
                    for phrase, end, more in self.read(part.kind, place):
                        found = (*given, (name, phrase)) if is_kept else given
                        onward.append((end, found, doubt + more))
                elif part.words:
                    if words[place] in part.words:
                        onward.append((place + 1, given, doubt))
                else:
                    for branch in part.branches:
                        first = branch[0]
                        if first.optional or not first.words or words[place] in first.words:
                            onward += self._branch(part, branch, way)
            if not onward:
                return onward
            ways = onward
        return ways

    def _branch(self, part: Part, branch: Sequence[Part], way: Way) -> list[Way]:
        ends = self.follow(branch, [way])
        if not part.name:
            return ends
        return [
            (end, (*given, (part.name, part.spellings[self.words[way[0] : end]])), doubt)
            for end, given, doubt in ends
        ]


def likeliest(readings: Iterable[Reading]) -> Readings:
    """Without repeats, and with only the least doubtful few for each length."""
    kept = list(readings)
    if len(kept) < 2:
        return kept
    by_end: dict[int, list[object]] = {}
    ranked, kept = sorted(kept, key=itemgetter(2)), []
    for reading in ranked:
        rivals = by_end.setdefault(reading[1], [])
        if len(rivals) < _MOST_READINGS and reading[0] not in rivals:
            rivals.append(reading[0])
            kept.append(reading)
    return kept


@lru_cache(maxsize=1 << 17)
def can_open(pattern: str, cue: str) -> bool:
    return _fits(_openers_of_pattern(pattern), cue)


def _fits(openers: frozenset[str], cue: str) -> bool:
    word, is_own, _ = cue.partition(OWN_WORD)
    return not openers.isdisjoint((word, is_own, _ANY, NO_WORD))


@lru_cache(maxsize=8192)
def _cue(word: str) -> str:
    return NUMERAL if any(map(str.isdigit, word[:2])) else word


@lru_cache(maxsize=1 << 18)
def _can_open(kind: str, cue: str) -> bool:
    return _fits(_openers_of(kind), cue)


@lru_cache(maxsize=1 << 16)
def _entries(kind: str, cue: str) -> list[tuple[Entry, Sequence[Part]]]:
    """Patterns are compiled on first use, when the table is whole."""
    return [(x, parts_of(x.pattern)) for x in ENTRIES[kind] if can_open(x.pattern, cue)]


@cache
def _openers_of(kind: str) -> frozenset[str]:
    if kind in SCANNERS:
        return frozenset(SCANNERS[kind][1] or [_ANY])
    return frozenset().union(*(_openers_of_pattern(x.pattern) for x in ENTRIES[kind]))


@cache
def _openers_of_pattern(pattern: str) -> frozenset[str]:
    return _openers(parts_of(pattern))


def _openers(parts: Sequence[Part]) -> frozenset[str]:
    """The cues with which some parts can begin."""
    found: set[str] = set()
    for part in parts:
        own = _openers_of(part.kind) if part.kind else part.words
        own = own.union(*map(_openers, part.branches))
        found |= {*map(_cue, own)} - {NO_WORD}
        if not (part.optional or NO_WORD in own):
            return frozenset(found)
    return frozenset(found | {NO_WORD})
