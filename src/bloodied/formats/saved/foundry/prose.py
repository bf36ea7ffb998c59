"""Foundry's HTML, with its links and inline rolls, as plain paragraphs."""

import re
from dataclasses import dataclass
from html.parser import HTMLParser

from bloodied.formats.saved.formulas import NAME, Names, spelled, work_out
from bloodied.formats.saved.json_tree import Field
from bloodied.formats.saved.values import tidy

_BREAKS = frozenset(("p", "br", "div", "li", "tr", "hr", "h1", "h2", "h3", "h4", "h5", "h6"))
_ITALICS = ("em", "i")
_LINK = re.compile(r"@\w+\[[^\[\]]*\]\{([^{}]*)\}")
_ROLL = re.compile(
    r"\[\[(?:/\w+ |lookup )?((?:[^\[\]]|\[\w+\]){1,200}?)(?: evaluate)?\]\](?:\{([^{}]*)\})?"
)


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    is_italic: bool  # all of it, as flavor text is


class _Paragraphs(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[list[tuple[str, bool]]] = [[]]
        self._italics = 0

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._pass(tag, 1)

    def handle_endtag(self, tag: str) -> None:
        self._pass(tag, -1)

    def handle_data(self, data: str) -> None:
        self.pieces[-1].append((data, self._italics > 0))

    def _pass(self, tag: str, step: int) -> None:
        if tag in _BREAKS:
            self.pieces.append([])
        elif tag in _ITALICS:
            self._italics = max(0, self._italics + step)
        elif tag in ("td", "th"):
            self.handle_data(" ")


def paragraphs(html: Field, names: Names) -> list[Paragraph]:
    """Formulas are worked out. One that cannot be stays as it was saved, for the GM to see."""
    parser = _Paragraphs()
    parser.feed(html.raw.replace("<![", "&lt;!["))
    parser.close()
    found = (
        Paragraph(
            _worked_out(tidy("".join(text for text, _ in pieces)), names),
            all(is_italic for text, is_italic in pieces if text.strip()),
        )
        for pieces in parser.pieces
    )
    return [paragraph for paragraph in found if paragraph.text]


def plain(html: Field, names: Names) -> str:
    """On one line, with each item of a list made a sentence."""
    texts = [paragraph.text for paragraph in paragraphs(html, names)]
    return " ".join([*map(as_sentence, texts[:-1]), *texts[-1:]])


def as_sentence(text: str) -> str:
    return text if text[-1] in ".:;,!?" else f"{text}."


def _worked_out(text: str, names: Names) -> str:
    def rolled(roll: re.Match[str]) -> str:
        amount = work_out(roll[1], names)
        if amount is None:
            return roll[0]
        sign = "+" if roll[1].startswith("+") and amount.flat >= 0 else ""
        return roll[2] or sign + spelled(amount)

    def named(name: re.Match[str]) -> str:
        amount = work_out(name[0], names)
        return name[0] if amount is None else spelled(amount)

    text = NAME.sub(named, _ROLL.sub(rolled, _LINK.sub(r"\1", text)))
    return re.sub(r"\+ -(?=\d)", "- ", text)
