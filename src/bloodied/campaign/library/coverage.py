"""How much of a body of powers the engine runs, and which wording stops it most often."""

import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from bloodied.cards.reading import automation
from bloodied.model.power import Power

DEGREES = ("full", "partial", "manual")

_SHORTEST, _LONGEST = 3, 8  # words in a phrase
_NUMBER = re.compile(r"[+−-]?\d+(?:d\d+|\[w\])?(?: ?[+−-] ?\d+(?:d\d+)?)*")
_WORD = re.compile(r"<creature>(?:'s)?|\w+(?:['-]\w+)*")
_SENTENCE_END = re.compile(r"(?<!\bvs)[.;!?](?:\s|$)")

Words = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Phrase:
    words: str  # a number is N, and the owner's name is <creature>
    passages: int
    example: str  # one of those passages, word for word
    example_from: str


@dataclass(frozen=True, slots=True)
class _Passage:
    text: str
    place: str
    sentences: list[Words]


def degrees(powers: Iterable[Power]) -> dict[str, int]:
    """How many of the powers are full, partial and manual."""
    counts = Counter[str](map(automation, powers))
    return {degree: counts[degree] for degree in DEGREES}


def commonest_phrases(owned: Sequence[tuple[str, Power]], limit: int) -> list[Phrase]:
    """The word sequences that recur most in the GM's passages. Each power comes with its owner.

    A sequence that a fully automated power also has is not what stops the engine, so "until the
    end of" is never listed. Each passage counts for one phrase only.
    """
    passages = [
        _Passage(text, f"{owner}, {power.name}" if owner else power.name, _sentences(text, owner))
        for owner, power in owned
        for text in power.manual_text
    ]
    holders: dict[Words, list[int]] = defaultdict(list)
    for index, passage in enumerate(passages):
        for sequence in set(_sequences(passage.sentences)):
            holders[sequence].append(index)
    for owner, power in owned:
        for line in () if power.manual_text else power.card.lines:
            for sequence in _sequences(_sentences(line.text, owner)):
                holders.pop(sequence, None)
    queue = [(-len(indexes), -len(words), words) for words, indexes in holders.items()]
    heapq.heapify(queue)
    phrases: list[Phrase] = []
    counted: set[int] = set()
    while queue and len(phrases) < limit:
        count, length, words = heapq.heappop(queue)
        left = [index for index in holders[words] if index not in counted]
        if len(left) == -count:
            counted.update(left)
            example = min((passages[index] for index in left), key=lambda each: len(each.text))
            phrases.append(Phrase(" ".join(words), len(left), example.text, example.place))
        elif left:
            heapq.heappush(queue, (-len(left), length, words))
    return phrases


def _sentences(text: str, owner: str) -> list[Words]:
    text = text.lower().replace("’", "'")
    if name := _WORD.findall(owner.lower().replace("’", "'").partition("(")[0]):
        # A monster calls itself by any part of its name: "the thrall", "the veteran thrall".
        word = "|".join(map(re.escape, name))
        whole = re.escape(" ".join(name))
        pattern = rf"\b(?:(?:the|this) (?:{word})(?: (?:{word}))*|{whole})\b"
        text = re.sub(pattern, "<creature>", text)
    parts = _SENTENCE_END.split(_NUMBER.sub("N", text))
    return [words for part in parts if (words := tuple(_WORD.findall(part)))]


def _sequences(sentences: Iterable[Words]) -> Iterator[Words]:
    for words in sentences:
        for length in range(min(_SHORTEST, len(words)), _LONGEST + 1):
            yield from (words[start : start + length] for start in range(len(words) - length + 1))
