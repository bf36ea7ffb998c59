"""Orcus Markdown: finding the monsters, heroes and power blocks among its chapters."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from bloodied.cards.layout import card_on
from bloodied.cards.layout.rows import Row, not_too_many, row_of, rows_of
from bloodied.cards.layout.run_in import with_whole_titles
from bloodied.formats.blocks.block import Block
from bloodied.formats.blocks.page import contents_on
from bloodied.formats.contents import Contents, Listing, Sheet, Skipped, Source, excerpt
from bloodied.formats.orcus.heroes import read_hero
from bloodied.formats.other_files import binary_kind
from bloodied.model.errors import BadInput

_HEADING = re.compile(r"[\s>]*(#{1,6})\s")
_LEVEL = re.compile(r"[\s>*_]*level\s\d+\b.{0,60}\bxp\)", re.I)
_HIT_POINTS = re.compile(r"^[\s>*_]{0,9}(?:hp|ac)[*_]{0,2}:", re.I | re.M)
_DEFENSES = re.compile(r"\bfort\w*\W+\d+\W+ref", re.I)
_ORCUS_WORDS = re.compile(r"\b(?:staggered|mook|striker|spoiler|blocker|wrecker)\b|‡", re.I)
_RECOVERIES = re.compile(r"\b(?:recoveries|class and kit)[*_]{0,2}:", re.I)
_USAGE = re.compile(r"[\s>*_]*(?:at.?will|encounter|daily|\w+\sper\s\w+)\b.{0,50}\baction", re.I)
# What a section with rules in it is, by the nearest heading above it that says.
_KINDS = {
    "variant": "a variant of a monster, not a whole stat block",
    "template": "a template to add to a monster, not a monster",
    "trait": "traits to add to a monster, not a monster",
    "trap": "a trap or the rules for traps, not a monster",
    "affliction": "an affliction, not a monster",
}


@dataclass(slots=True)
class _Section:
    """A heading and the lines under it, as saved. Markup is read only where it is wanted."""

    depth: int
    first: int  # its line number
    lines: list[str] = field(default_factory=list)

    @property
    def title(self) -> str:
        return row_of(self.lines[0], self.first).text if self.depth else "the opening"

    @property
    def is_quoted(self) -> bool:
        return _is_quoted(self.lines[0])

    def rows(self) -> list[Row]:
        return rows_of("\n".join(self.lines), self.first)

    def opens_with(self, pattern: re.Pattern[str], within: int) -> bool:
        printed = [line for line in self.lines[1:] if line.replace(">", "").strip()]
        return any(map(pattern.match, printed[:within]))

    def is_monster(self) -> bool:
        has_numbers = _HIT_POINTS.search("\n".join(self.lines)) is not None
        return self.opens_with(_LEVEL, 1) and (has_numbers or self.is_quoted)

    def is_hero(self) -> bool:
        text = "\n".join(self.lines)
        return bool(_RECOVERIES.search(text) and _DEFENSES.search(text))


def read_orcus(source: Source) -> Contents | None:
    if binary_kind(source):
        return None
    contents = Contents()
    hero: list[_Section] = []
    trail: list[_Section] = []  # the headings above the section
    is_orcus = False
    for section in _sections(source.text):
        where = f"line {section.first}"
        if section.depth and section.is_hero():
            hero, is_orcus = [section], True
            contents.creatures.append(Listing(section.title, where, partial(_hero, hero)))
        elif section.depth and section.is_monster():
            is_orcus |= _ORCUS_WORDS.search("\n".join(section.lines)) is not None
            contents.creatures.append(Listing(section.title, where, partial(_monster, section)))
        elif hero and (section.depth > hero[0].depth or not section.depth):
            hero.append(section)
        elif section.is_quoted and section.opens_with(_USAGE, 2):
            is_orcus = True
            _add_power(section, contents)
        elif _DEFENSES.search("\n".join(section.lines)) and (found := _in_other_layouts(section)):
            contents.creatures.extend(found)
        else:
            hero = []
            if section.depth:
                trail = [
                    above
                    for above in trail
                    if above.depth < section.depth or _leads(above, section)
                ]
                trail = [*trail[-8:], section]
            if reason := _why_skipped(section, trail):
                contents.skipped.append(Skipped(where, reason))
    return contents if is_orcus else None


def _sections(text: str) -> Iterator[_Section]:
    """Cut at each heading, and where a quoted block ends. What follows that has no depth."""
    section = _Section(0, 1)
    for number, line in enumerate(not_too_many(text.split("\n")), 1):
        heading = _HEADING.match(line)
        if heading or (section.lines and _ends_quote(section, line)):
            if section.lines:
                yield section
            section = _Section(len(heading[1]) if heading else 0, number)
        section.lines.append(line)
    yield section


def _is_quoted(line: str) -> bool:
    return line.lstrip().startswith(">")


def _ends_quote(section: _Section, line: str) -> bool:
    """As in Markdown, a line with no ">" still belongs to the quoted line just above it."""
    is_after_gap = not section.lines[-1].replace(">", "").strip()
    return is_after_gap and section.is_quoted and bool(line.strip()) and not _is_quoted(line)


def _leads(above: _Section, section: _Section) -> bool:
    """The word "Variants" heads the variants that follow it at its own depth."""
    return above.depth == section.depth and "variant" in above.lines[0].lower()


def _why_skipped(section: _Section, trail: Sequence[_Section]) -> str | None:
    """None for headings and description, which hold no rules to lose."""
    body = "\n".join(section.lines[1:] if section.depth else section.lines)
    headings = [above.lines[0].lower() for above in reversed(trail)]
    kind = next((word for heading in headings for word in _KINDS if word in heading), None)
    if not body.strip() or ("**" not in body and not (kind == "variant" and section.depth)):
        return None
    reason = _KINDS[kind] if kind else "text outside any stat block or power block"
    return f"{section.title}: {reason}" if section.depth else reason


def _add_power(section: _Section, contents: Contents) -> None:
    try:
        contents.cards.append(card_on([row for row in section.rows() if row.text]))
    except BadInput as fault:
        contents.skipped.append(Skipped(f"line {section.first}", str(fault)))


def _in_other_layouts(section: _Section) -> list[Listing]:
    return contents_on(section.rows()).creatures


def _monster(section: _Section) -> Sheet:
    name, *rows = with_whole_titles([row for row in section.rows() if row.text])
    block = Block(name)
    rest = block.take(rows)[:1]
    sheet = block.sheet()
    prose = [
        Skipped(f"line {row.number}", f"{name.text}: prose, not powers: {excerpt(row.text)}")
        for row in rest
    ]
    return replace(sheet, skipped=(*sheet.skipped, *prose))


def _hero(sections: Sequence[_Section]) -> Sheet:
    return read_hero([row for section in sections for row in section.rows()])
