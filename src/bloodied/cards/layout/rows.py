"""Printed lines without their markup, and what the markup said about each."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from bloodied.cards.layout.markup import plain_lines
from bloodied.model.errors import BadInput
from bloodied.model.power import Line

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

MAX_LINE = 10_000  # characters
MAX_LINES = 250_000

_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u200b\u200c\u200e\u200f\u2060\ufe0e\ufe0f\ufeff]"
)
_QUOTE = re.compile(r"(?:> ?)+")
_HEADING = re.compile(r"(#{1,6})(?: |$)")
_VERBATIM = re.compile(r"([^:]{1,80}):: ?(.*)")
# An icon in a ring, which is how a page drawn in HTML marks a basic attack.
_RINGED = re.compile(r"<span [^<>]*border-radius: ?50%[^<>]*> ?([^<>\s]{1,2}) ?</span>")
_RULE = re.compile(r"(?:[-*_=~–—─] ?){3,}|[–—]+")
_BULLET = re.compile(r"[•◦▪‣·●] ?|[-*] |[–—] (?!\d)")
_NUMBERED = re.compile(r"^[\s>]*(\d{1,2})\\?[.)]\s")
_LIST_SPAN = 8  # the most lines from one item of a list to the next
_MARKUP = re.compile(r"[*_`<\\]|&#?\w+;|\]\(")
_TAG = re.compile(r"</?(?:[abipu]|center|div|em|figure|font|img|small|span|strong|su[bp])\b", re.I)


@dataclass(frozen=True, slots=True)
class Row:
    """One printed line. A blank line and a rule have no text."""

    number: int
    text: str
    heading: int = 0  # the depth of a Markdown heading
    bullet: bool = False
    rule: bool = False
    emphasized: tuple[str, ...] = ()  # its bold and italic passages
    bold: str = ""  # the first bold passage
    quoted: bool = False
    indent: int = 0
    verbatim: Line | None = None  # "Label:: text" is one entry, exactly as it is written


def not_too_many(lines: list[str]) -> list[str]:
    """The empty end of a text that has been split at each line break is not a line."""
    if len(lines) - (lines[-1:] == [""]) > MAX_LINES:
        raise BadInput(f"the text is over the limit of {MAX_LINES:,} lines. Split it.")
    return lines


def rows_of(text: str, first: int = 1) -> list[Row]:
    printed = list(enumerate(not_too_many(text.splitlines()), first))
    for number, line in printed:
        if len(line) > MAX_LINE:
            limit = f"the limit of {MAX_LINE:,} characters"
            raise BadInput(f"line {number} is over {limit}. Break it up.")
    plain = plain_lines(printed, _VERBATIM)
    lines = [line for _, line in plain]
    items = {
        index: int(found[1]) for index, line in enumerate(lines) if (found := _NUMBERED.match(line))
    }
    for index, item in items.items():
        # A wrapped sentence can begin "5. ", but a list's item has a neighbor.
        steps = range(1, _LIST_SPAN)
        if any(item + 1 == items.get(index + n) or item - 1 == items.get(index - n) for n in steps):
            lines[index] = _NUMBERED.sub("• ", lines[index])
    return [row_of(line, number) for (number, _), line in zip(plain, lines, strict=True)]


def row_of(line: str, number: int) -> Row:
    if entry := _VERBATIM.fullmatch(line):
        return Row(number, f"{entry[1]}: {entry[2]}", verbatim=Line(entry[1], entry[2]))
    indent = len(line) - len(line.lstrip())
    line = _RINGED.sub(r"(\1)", _tidy(line))
    if quote := _QUOTE.match(line):
        line = line[quote.end() :]
    if _RULE.fullmatch(line):
        return Row(number, "", rule=True)
    depth = 0
    if heading := _HEADING.match(line):
        depth, line = len(heading[1]), line[heading.end() :].rstrip("# ")
    if bullet := _BULLET.match(line):
        line = line[bullet.end() :]
    text, emphasized, bold = _unmarked(line) if _MARKUP.search(line) else (line, (), "")
    if text == "|":  # a wiki table's cell border
        text = ""
    is_bullet = bool(bullet and text and not depth)
    return Row(number, text, depth, is_bullet, False, emphasized, bold, bool(quote), indent)


def _tidy(text: str) -> str:
    return " ".join(_INVISIBLE.sub("", text).split())


@cache
def _markdown() -> MarkdownIt:
    from markdown_it import MarkdownIt  # slow to import, and plain cards do not need it

    return MarkdownIt("commonmark")


def _unmarked(line: str) -> tuple[str, tuple[str, ...], str]:
    """The line's words, its emphasized passages, and the first bold one."""
    pieces: list[str] = []
    opened: list[int] = []
    emphasized: list[str] = []
    bold = ""
    for token in _markdown().parseInline(line)[0].children or ():
        if token.type in ("em_open", "strong_open"):
            opened.append(len(pieces))
        elif token.type in ("em_close", "strong_close"):
            emphasized.append(_tidy("".join(pieces[opened.pop() :])))
            if token.type == "strong_close":
                bold = bold or emphasized[-1]
        elif token.type == "html_inline" and _TAG.match(token.content):
            continue
        elif token.type != "image":
            # Markdown leaves the stars of "**Hit:**1d6" standing.
            pieces.append(token.content.replace("**", ""))
    return _tidy("".join(pieces)), tuple(emphasized), bold
