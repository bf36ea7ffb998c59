"""A line for a higher level that only repeats some of the card's words, with greater numbers."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bloodied.cards.syntax.tokens import Token, sentences_of, tokens_of
from bloodied.model.power import Line

_FIGURE = re.compile(r"\d+(d\d+|\[w\]|dw)?")
_SAYS_NOTHING = frozenset("the a and or of to , . ; increase be now instead become gain".split())


class _Figure(NamedTuple):
    line: int
    token: Token
    words: tuple[str, ...]  # of its sentence, with each figure's kind in its place
    place: int


def renumbered(lines: tuple[Line, ...], text: str) -> tuple[Line, ...] | None:
    """The lines with the text's numbers; None if it says more, or it is not plain where they go."""
    olds = [x for number, line in enumerate(lines) for x in _figures(line.text, number)]
    pairs = []
    for new in _figures(text, 0):
        if (old := _likest(new, olds)) is None:
            return None
        olds.remove(old)
        pairs.append((old, new.token.word))
    known = {word for old, _ in pairs for word in old.words}
    if not pairs or not set(map(_kind, tokens_of(text))) <= known | _SAYS_NOTHING:
        return None
    texts = [line.text for line in lines]
    for old, figure in sorted(pairs, key=lambda pair: -pair[0].token.start):
        start, end, whole = old.token.start, old.token.end, texts[old.line]
        ending = "th" * whole[start:end].endswith(("st", "nd", "rd", "th"))
        texts[old.line] = whole[:start] + figure.replace("[w]", "[W]") + ending + whole[end:]
    return tuple(Line(line.label, x) for line, x in zip(lines, texts, strict=True))


def _kind(token: Token) -> str:
    found = _FIGURE.fullmatch(token.word)
    return token.word if not found else "#dice" if found[1] else "#"


def _figures(text: str, line: int) -> Iterator[_Figure]:
    start = 0
    for sentence in sentences_of(text):
        start = text.index(sentence, start)
        tokens = tokens_of(sentence)
        words = tuple(map(_kind, tokens))
        for place, x in enumerate(tokens):
            if words[place].startswith("#"):
                yield _Figure(
                    line, x._replace(start=x.start + start, end=x.end + start), words, place
                )
        start += len(sentence)


def _likest(new: _Figure, olds: Sequence[_Figure]) -> _Figure | None:
    scores = {old: _likeness(new, old) for old in olds if _may_become(old, new)}
    most = max(scores.values(), default=(0, 0))
    best = [old for old, score in scores.items() if score == most]
    return best[0] if len(best) == 1 and (most > (0, 0) or len(scores) == 1) else None


def _may_become(old: _Figure, new: _Figure) -> bool:
    """Numbers never fall, and a part of a sum is not the whole."""
    sums = [x.words[x.place + 1 :][:1] == ("+",) for x in (old, new)]
    is_alike = old.words[old.place] == new.words[new.place] and sums[0] == sums[1]
    return is_alike and (old.words[old.place] != "#" or int(new.token.word) >= int(old.token.word))


def _likeness(new: _Figure, old: _Figure) -> tuple[int, int]:
    """How many words in a row they share around the figure, and then how many nearby."""
    run = 0
    for step in (-1, 1):
        pairs = zip(
            new.words[new.place :: step][1:], old.words[old.place :: step][1:], strict=False
        )
        run += next((n for n, (x, y) in enumerate([*pairs, (0, 1)]) if x != y))
    near = [set(x.words[max(x.place - 3, 0) : x.place + 4]) for x in (new, old)]
    return run, len(near[0] & near[1] - _SAYS_NOTHING - {"#", "#dice"})
