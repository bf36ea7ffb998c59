"""A monster's power: a title, then its rules in one run of text (2008) or in entries (2010)."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bloodied.cards.layout.attack_line import attack_entries, has_attack_roll, range_entries
from bloodied.cards.layout.entries import entries_on
from bloodied.cards.layout.phrases import (
    SEPARATORS,
    is_keyword_line,
    keywords_in,
    split_outside_brackets,
)
from bloodied.cards.layout.rows import Row
from bloodied.cards.layout.standard import standardized
from bloodied.cards.layout.titles import WHEN, Title, opens_run_in, title_of
from bloodied.model.errors import BadInput
from bloodied.model.power import Card, Line

_IMMEDIATE = re.compile(r"immediate|interrupt|react|counter|opportunity", re.I)
_FREE = re.compile(r"free|no action", re.I)
_SECTION = re.compile(
    r"(?:(standard|move|minor|swift|free|opportunity) actions?|traits?|auras?|powers"
    r"|(?:triggered|immediate|other) (?:actions?|powers)|actions):?",
    re.I,
)
_USABLE_WHEN = re.compile(r"usable (?:when|immediately after) ", re.I)
_MAX_TITLE = 200  # characters


def is_section(text: str) -> bool:
    """A heading among a stat block's powers, such as "Standard Actions" or "Traits"."""
    return _SECTION.fullmatch(text) is not None


def action_under(section: str) -> str:
    """The action that a section's powers take, if its heading names one."""
    found = _SECTION.fullmatch(section)
    return found[1].capitalize() if found and found[1] else ""


def read_run_in(rows: Sequence[Row], action: str = "") -> Card:
    """The power, trait or aura on these rows, none of which is blank.

    The action is that of the heading above it, and holds unless the power names its own.
    """
    title, rest = title_of(rows[0]), list(rows[1:])
    if action and not title.lines and title.name.endswith(" Recharge"):  # its dice did not paste
        usage = Line("Recharge", "Recharge")
        title = replace(title, name=title.name.removesuffix(" Recharge"), lines=(usage,))
    if rest and not title.rest and not title.keywords and is_keyword_line(rest[0].text):
        title = replace(title, keywords=keywords_in(rest.pop(0).text))
    if title.rest:
        rest.insert(0, replace(rows[0], text=title.rest, bullet=False))
    return titled_card(title, rest, action)


def titled_card(title: Title, rows: Sequence[Row], action: str = "") -> Card:
    """The card with this title, whose rules text is on these rows."""
    if not rows:
        raise BadInput(f'"{title.name}" has no rules text. Put it on the line below the name.')
    if not title.name:
        raise BadInput(f'the power at "{rows[0].text[:40]}" has no name. Put one before it.')
    entries = entries_on(rows)
    actions = [line for line in (*title.lines, *entries) if line.label == "Action"]
    lines = actions[:1] or ([Line("Action", action)] if action else [])
    lines += _title_entries(title)
    for entry in entries:
        if entry.label == "Action" and entry is actions[0]:
            continue
        if entry.label:
            lines.append(entry)
        elif any(line.label in ("Action", "Trigger") for line in lines):
            lines += _power_entries(entry.text, lines)
        else:
            lines.append(Line("Effect", entry.text))
    card = standardized(Card(title.name, tuple(_triggered(lines)), title.keywords, "", title.basic))
    return _with_default_range(card, title)


def with_whole_titles(rows: Sequence[Row]) -> list[Row]:
    """The rows, with each title of a monster's power that was wrapped put back on one line."""
    whole: list[Row] = []
    for row in rows:
        for count in (1, 2):
            if len(whole) >= count and (joined := _joined_title(whole[-count:], row)):
                whole[-count:] = [joined]
                break
        else:
            whole.append(row)
    return whole


def _joined_title(above: Sequence[Row], row: Row) -> Row | None:
    text = " ".join(part.text for part in above)
    if not row.text or len(text) > _MAX_TITLE:
        return None
    joined = replace(above[0], text=f"{text} {row.text}", number=row.number)
    is_open = text.count("(") > text.count(")") or text.endswith(tuple(SEPARATORS))
    if is_open or (len(above) == 1 and row.text.startswith(("(", *SEPARATORS))):
        title = title_of(joined) if opens_run_in(joined) else None
        return joined if title and not (title.rest and opens_run_in(above[0])) else None
    is_recharge = re.search(r"\bRecharge\b[^)]*$", text) and not row.text[0].isupper()
    is_keywords = text.endswith(",") and is_keyword_line(row.text)
    is_rest = (is_recharge and not has_attack_roll(row.text)) or is_keywords
    return joined if len(above) == 1 and is_rest and opens_run_in(joined) else None


def _title_entries(title: Title) -> list[Line]:
    """The title's entries but for its action. All that it says of usage is one entry."""
    usage = ", ".join(line.text for line in title.lines if line.label == "Recharge")
    lines: list[Line] = []
    for line in title.lines:
        if line.label == "Recharge":
            lines += [Line("Recharge", usage)] if usage else []
            usage = ""
        elif line.label != "Action":
            lines.append(line)
    return lines


def _triggered(lines: list[Line]) -> list[Line]:
    """A trigger with no action printed takes none. Out of turn, "usable when" is a trigger."""
    given = {line.label: line.text for line in lines}
    action = given.get("Action", "")
    if "Trigger" in given:
        return lines if action else [Line("Action", "No Action"), *lines]
    if not (_IMMEDIATE.search(action) or _FREE.search(action)):
        return lines
    return [
        Line("Trigger", x.text.partition(" ")[2]) if _USABLE_WHEN.match(x.text) else x
        for x in lines
    ]


def _power_entries(text: str, title: Sequence[Line]) -> list[Line]:
    given = {line.label: line.text for line in title}
    action = "" if "Trigger" in given else given["Action"]
    is_immediate = bool(_IMMEDIATE.search(action))
    if is_immediate or (_FREE.search(action) and WHEN.match(text)):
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
        if len(clauses) != 2 or not WHEN.match(first):
            return "", text
        first = clauses[0]
    rest = text[len(first) :].lstrip(" :;,")
    return (first, rest) if rest else ("", text)


def _whole_range(text: str, title: Title) -> Line:
    """A bare distance is of the glyph's kind. Only a ranged attack has a long range."""
    if re.fullmatch(r"\d+/\d+" if title.range != "Ranged" else r"[\d/]+", text):
        return Line("Range", f"Ranged {text}")
    if title.range == "Area" and re.fullmatch(r"\d within \d+", text):
        return Line("Range", f"Area burst {text}")
    is_reach = title.range == "Melee 1" and text in ("1", "2", "3", "4")
    return Line("Range", f"Melee {text}" if is_reach else re.sub(r"(?i)^melee$", "Melee 1", text))


def _with_default_range(card: Card, title: Title) -> Card:
    """A melee attack with no printed reach has a reach of 1. Other distances are not guessed."""
    lines = [_whole_range(x.text, title) if x.label == "Range" else x for x in card.lines]
    ranges = [line.text for line in lines if line.label == "Range"]
    aimed = [
        index
        for index, line in enumerate(lines)
        if line.label in ("Target", "Attack") or (line.label == "Effect" and line.text[0].isdigit())
    ]
    if title.range and aimed and not ranges:
        lines.insert(aimed[0], Line("Range", title.range))
    # The area glyph pastes as "A", which is otherwise a word of the name.
    is_area = any(text.lower().startswith("area") for text in ranges)
    name = card.name.removeprefix("A ") if is_area else card.name
    # "(basic attack)" does not say which kind.
    is_ranged = card.basic and ranges and ranges[0].lower().startswith("ranged")
    return replace(card, name=name, lines=tuple(lines), basic="ranged" if is_ranged else card.basic)
