"""A monster's power: its action in brackets after its name, and the rest in one run of text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from bloodied.cards.layout.attack_line import attack_entries, has_attack_roll, range_entries
from bloodied.cards.layout.entries import is_labelled, split_entries, with_colons
from bloodied.cards.layout.labelled import finished
from bloodied.cards.layout.phrases import (
    ACTION,
    SEPARATORS,
    USAGE,
    could_be_name,
    is_keyword_line,
    keywords_in,
    runs_on,
    split_outside_brackets,
)
from bloodied.cards.layout.rows import Row
from bloodied.model.errors import BadInput
from bloodied.model.power import Card, Line

Basic = Literal["melee", "ranged"]

# A stat block's attack symbols paste as letters; the lower-case ones mark basic attacks.
_GLYPHS = {"Melee 1": "‡†⚔🗡mM", "Ranged": "⤢↗🏹rR", "Near": "∢", "Close": "C", "Far": "⋇"}
_RANGES = {glyph: range_ for range_, glyphs in _GLYPHS.items() for glyph in glyphs}
_BASIC_GLYPHS: dict[str, Basic] = {"‡": "melee", "m": "melee", "⤢": "ranged", "r": "ranged"}
_GLYPH = re.compile(r"([‡†⤢↗∢⋇⚔🗡🏹]) ?|([mMrRCO]) |\[([A-Za-z ]{4,20})\] ?")
_KEYWORDS = rf"(?: ?[{SEPARATORS}] ?(?P<keywords>[\w ,]+)$)?"
_TITLE = re.compile(
    r"(?P<name>[^.;:()]{1,60}?(?: \([^()]{1,30}\)(?= ?\())?) ?"
    rf"\((?P<terms>(?:[^()]|\([^()]*\))+)\){_KEYWORDS}:? ?(?P<rest>.*)"
)
_RUN_ON_KEYWORDS = re.compile(rf"[{SEPARATORS}] ?(\w+(?:, \w+)*)[;:]? ")
_TRAIT_TITLE = re.compile(rf"(?P<name>.{{1,60}}?){_KEYWORDS}")
_AURA = re.compile(
    rf"(?P<name>[^.;:()]{{1,50}}?)(?: \((?P<keywords>[\w ,]+)\))?(?: [{SEPARATORS}])? "
    r"(?P<aura>aura )?(?P<size>\d+)(?:(?P<mark> ?[:;.]) ?| |$)(?P<rest>.*)",
    re.I,
)
_ACTION = re.compile(ACTION, re.I)
_USAGE = re.compile(rf"{USAGE}$|(?:recharge|refresh)", re.I)
_BASIC_TERM = re.compile(r"(?:basic )?(?:melee|ranged)(?: basic)?(?: attack)?", re.I)
_WHEN = re.compile(r"(?:triggered )?(?:when|whenever|if)\b", re.I)
_IMMEDIATE = re.compile(r"immediate|interrupt|react|counter|opportunity", re.I)
_FREE = re.compile(r"free|no action", re.I)


@dataclass(frozen=True, slots=True)
class _Title:
    """What a power's first line says. `rest` is any rules text that follows on that line."""

    name: str
    lines: tuple[Line, ...] = ()
    keywords: tuple[str, ...] = ()
    rest: str = ""
    basic: Basic | None = None
    range: str = ""  # what the glyph says, for a power that prints no range


def opens_run_in(row: Row) -> bool:
    """The row is the first of a power or an aura, which no other kind of line resembles."""
    return not is_labelled(row.text) and bool(_power_title(row) or _aura_title(row))


def read_run_in(rows: Sequence[Row]) -> Card:
    """The power, trait or aura on these rows, none of which is blank."""
    title = _power_title(rows[0]) or _aura_title(rows[0]) or _trait_title(rows[0])
    lines, keywords = list(title.lines), title.keywords
    texts = [title.rest] if title.rest else []
    for row in rows[1:]:
        if not texts and not keywords and is_keyword_line(row.text):
            keywords = keywords_in(row.text)
        else:
            texts.append(f"\0{row.text}" if row.bullet else with_colons(row))
    text, *options = " ".join(texts).split("\0")
    for entry in split_entries(text):
        if entry.label:
            lines.append(entry)
        elif any(line.label in ("Action", "Trigger") for line in lines):
            lines += _power_entries(entry.text, lines)
        else:
            lines.append(Line("Effect", entry.text))
    lines += [Line("Option", option.strip()) for option in options]
    if not text and not options:
        raise BadInput(f'"{title.name}" has no rules text. Put it on the line below the name.')
    card = finished(Card(title.name, tuple(lines), keywords, basic=title.basic))
    return _with_default_range(card, title)


def split_powers(rows: Sequence[Row]) -> list[list[Row]]:
    """The rows of each power, trait and aura in the body of a stat block."""
    has_bold = any(row.bold for row in rows)
    powers: list[list[Row]] = []
    for row in rows:
        if not powers or _opens_power(row, powers[-1], has_bold):
            powers.append([])
        powers[-1].append(row)
    return powers


def _opens_power(row: Row, current: Sequence[Row], has_bold: bool) -> bool:
    if row.bullet or (is_labelled(with_colons(row)) and not opens_run_in(row)):
        return False
    if has_bold:
        # A branch of a power may be printed like a power of its own, but in italics.
        is_bold = bool(row.bold) and _without_glyph(row.text)[1].startswith(row.bold)
        return is_bold or _aura_title(row) is not None
    if opens_run_in(row):
        return True
    is_name = could_be_name(_trait_title(row).name) and not has_attack_roll(row.text)
    return (
        is_name
        and current[-1].text.endswith((".", ")"))
        and not runs_on(current[-1].text, row.text)
    )


def _without_glyph(text: str) -> tuple[str, str]:
    found = _GLYPH.match(text)
    return (found[1] or found[2] or found[3], text[found.end() :]) if found else ("", text)


def _power_title(row: Row) -> _Title | None:
    glyph, text = _without_glyph(row.text)
    found = _TITLE.fullmatch(text)
    if not found or not could_be_name(found["name"]):
        return None
    terms = split_outside_brackets(found["terms"], ";")
    marks = [glyph, *(term for term in terms if _BASIC_TERM.fullmatch(term))]
    lines = [line for term in terms if term not in marks for line in _term_entries(term)]
    is_triggered = bool(lines) and lines[0].label == "Trigger" and not found["rest"]
    if not is_triggered and not any(line.label == "Action" for line in lines):
        return None
    words = " ".join(marks).lower().split()
    basic = _BASIC_GLYPHS.get(glyph)
    if "basic" in words:
        basic = "ranged" if "ranged" in words else "melee"
    keywords, rest = found["keywords"] or "", found["rest"]
    if run_on := _RUN_ON_KEYWORDS.match(rest):
        keywords, rest = run_on[1], rest[run_on.end() :]
    return _Title(
        found["name"].strip(),
        tuple(lines),
        keywords_in(keywords),
        rest,
        basic,
        _RANGES.get(glyph) or ("Ranged" if "ranged" in words else "Melee 1"),
    )


def _term_entries(term: str) -> list[Line]:
    """One part of the bracket. A comma starts an entry only before an entry's first words."""
    lines: list[Line] = []
    for piece in filter(None, re.split(r"(?:^|,)\s*(?![\s\d])", term)):
        label = _label_of_term(piece)
        if lines and (label == "Special" or label == lines[-1].label):
            lines[-1] = Line(lines[-1].label, f"{lines[-1].text}, {piece}")
        else:
            lines.append(Line(label, piece))
    return lines


def _label_of_term(text: str) -> str:
    if _ACTION.fullmatch(text):
        return "Action"
    if _USAGE.match(text):
        return "Recharge"
    if _WHEN.match(text):
        return "Trigger"
    return "Requirement" if re.match(r"requires|usable|only|while", text, re.I) else "Special"


def _aura_title(row: Row) -> _Title | None:
    found = _AURA.fullmatch(_without_glyph(row.text)[1])
    if not found or not could_be_name(found["name"]):
        return None
    is_set_off = bool(row.emphasized) and row.text.startswith(row.emphasized[0])
    if found["aura"]:
        is_aura = found["mark"] in (":", ";") or is_set_off or found["rest"][:1].isupper()
    else:  # "Aura of Rot 4:", or an italic name whose text speaks of the aura
        is_aura = bool(found["mark"]) and is_set_off and "aura" in row.text.lower()
    if not is_aura:
        return None
    size = (Line("Aura", found["size"]),)
    return _Title(found["name"], size, keywords_in(found["keywords"] or ""), found["rest"])


def _trait_title(row: Row) -> _Title:
    text = _without_glyph(row.text)[1]
    found = _TRAIT_TITLE.fullmatch(text)
    name = row.bold if row.bold and text.startswith(row.bold) else ""
    if found and (found["keywords"] or not (name or ": " in text)):
        return _Title(found["name"], keywords=keywords_in(found["keywords"] or ""))
    name = name or text.partition(":")[0]
    return _Title(name.rstrip(":. "), rest=text[len(name) :].lstrip(":. "))


def _power_entries(text: str, title: Sequence[Line]) -> list[Line]:
    given = {line.label: line.text for line in title}
    action = "" if "Trigger" in given else given["Action"]
    is_immediate = bool(_IMMEDIATE.search(action))
    if is_immediate or (_FREE.search(action) and _WHEN.match(text)):
        trigger, rest = _split_trigger(text)
        if trigger:
            return [Line("Trigger", trigger), *attack_entries(rest)]
    return attack_entries(text, awaits_trigger=is_immediate)


def _split_trigger(text: str) -> tuple[str, str]:
    """A trigger runs to the first colon or semicolon, or else to its sentence's only comma."""
    first = split_outside_brackets(text, ":;.")[0]
    if range_entries(first) or has_attack_roll(first) or first.lower().endswith(" vs"):
        return "", text
    if text[len(first) :].lstrip()[:1] not in (":", ";"):
        clauses = split_outside_brackets(first, ",")
        if len(clauses) != 2 or not _WHEN.match(first):
            return "", text
        first = clauses[0]
    rest = text[len(first) :].lstrip(" :;,")
    return (first, rest) if rest else ("", text)


def _with_default_range(card: Card, title: _Title) -> Card:
    """A melee attack with no printed reach has a reach of 1. Other distances are not guessed."""
    lines = [
        Line("Range", "Melee 1") if line.label == "Range" and line.text.lower() == "melee" else line
        for line in card.lines
    ]
    labels = [line.label for line in lines]
    aimed = [
        index
        for index, line in enumerate(lines)
        if line.label in ("Target", "Attack") or (line.label == "Effect" and line.text[0].isdigit())
    ]
    if title.range and aimed and "Range" not in labels:
        lines.insert(aimed[0], Line("Range", title.range))
    return Card(card.name, tuple(lines), card.keywords, card.flavor, card.basic)
