"""Fitting text on cards with no script to measure it: by the widths of Helvetica's letters.

The lengths here are in points, and are those of cards.css. Every guess errs on the wide side.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from unicodedata import east_asian_width

_WIDTH = 160.0
_HEIGHT = 206.0  # for the name and the text: the card less its borders, padding, usage and footer
_NAME_SIZE = 10.0
_LEADING = 1.2
_GAP = 0.3  # of the font's size, after a paragraph
_SIZES = {"large": 9.0, "medium": 8.0, "small": 7.0, "tiny": 6.25}
_CONTINUED_SIZE = "small"
_BOLD = 1.12
_EMS = {
    **dict.fromkeys(" ijlftI.,:;'’‘!|/[]", 0.28),
    **dict.fromkeys('r()-"“”•', 0.36),
    **dict.fromkeys("abcdeghknopqsuvxyz0123456789–", 0.56),
    **dict.fromkeys("+−=<>", 0.6),
    **dict.fromkeys("ABCDEFGHJKLNOPQRSTUVXYZw", 0.78),
}
_ANY_OTHER, _IDEOGRAPH = 1.05, 1.3


@dataclass(frozen=True, slots=True)
class Paragraph:
    label: str  # in bold
    text: str
    kind: str = "entry"


@dataclass(frozen=True, slots=True)
class Face:
    size: str
    paragraphs: list[Paragraph]


def fitted(name: str, paragraphs: list[Paragraph]) -> list[Face]:
    """One card in the largest type that fits or, if none does, as many as the text needs."""
    room = _HEIGHT - len(_wrapped(name, _NAME_SIZE, len(name))) * _NAME_SIZE * _LEADING
    for size, points in _SIZES.items():
        if len(list(_filled(paragraphs, points, room))) == 1:
            return [Face(size, paragraphs)]
    return [Face(_CONTINUED_SIZE, x) for x in _filled(paragraphs, _SIZES[_CONTINUED_SIZE], room)]


def _filled(paragraphs: list[Paragraph], size: float, room: float) -> Iterator[list[Paragraph]]:
    """Each card's share. A paragraph is parted only between lines."""
    face: list[Paragraph] = []
    left, line = room, size * _LEADING
    for paragraph in paragraphs:
        label = f"{paragraph.label} " if paragraph.label else ""
        whole = label + paragraph.text
        bold = len(whole) if paragraph.kind == "keywords" else len(label)
        starts, first = _wrapped(whole, size, bold), 0
        while first < len(starts):
            count = min(int(left / line), len(starts) - first)
            if count < min(2, len(starts) - first):
                yield face
                face, left = [], room
                continue
            begin, end = starts[first], (*starts, len(whole))[first + count]
            text = whole[max(begin, len(label)) : end]
            face.append(replace(paragraph, label=label[begin:end].strip(), text=text.strip()))
            first, left = first + count, left - count * line - size * _GAP
    yield face


def _wrapped(text: str, size: float, bold: int) -> list[int]:
    """Where each line starts. The first `bold` characters are in bold."""
    starts, word, used, used_by_word = [0], 0, 0.0, 0.0
    for place, letter in enumerate(text):
        width = _ems(letter) * size * (_BOLD if place < bold else 1)
        if letter == " ":
            word, used, used_by_word = place + 1, used + width, 0.0
            continue
        if used + width > _WIDTH:
            if word <= starts[-1]:  # a word that is longer than a line is broken anywhere
                word, used_by_word = place, 0.0
            starts.append(word)
            used = used_by_word
        used, used_by_word = used + width, used_by_word + width
    return starts


def _ems(letter: str) -> float:
    return _EMS.get(letter) or (_IDEOGRAPH if east_asian_width(letter) in "WF" else _ANY_OTHER)
