"""The first line of a monster's power, aura or trait, in the 2008 and 2010 layouts."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from bloodied.cards.layout.attack_line import has_attack_roll
from bloodied.cards.layout.entries import is_labelled
from bloodied.cards.layout.phrases import (
    ACTION,
    DIAMOND,
    REQUIREMENT,
    SEPARATORS,
    USAGE,
    could_be_name,
    is_keyword_line,
    keywords_in,
    split_outside_brackets,
)
from bloodied.cards.layout.rows import Row
from bloodied.model.power import Line

Basic = Literal["melee", "ranged"]

# A stat block's attack symbols paste as letters; the lower-case m and r mark basic attacks.
_GLYPHS = {
    "Melee 1": "‡Ⓜⓜ†⚔🗡mM",
    "Ranged": "⤢Ⓡⓡ↗➶➹🏹rR",
    "Near": "∢",
    "Close": "💥↞⬅ᗕcC",
    "Far": "⋇",
    "Area": "✹✺❋✻a",
    "": "☼✷⌀O",  # an aura
}
_RANGES = {glyph: range_ for range_, glyphs in _GLYPHS.items() for glyph in glyphs}
_BASIC_GLYPHS: dict[str, Basic] = {
    **dict.fromkeys("‡Ⓜⓜm", "melee"),
    **dict.fromkeys("⤢Ⓡⓡr", "ranged"),
}
_SYMBOLS = "".join(glyph for glyph in _RANGES if not glyph.isascii())
_GLYPH = re.compile(
    rf"(?P<circle>\(|◯ ?)?(?P<symbol>[{_SYMBOLS}])\)? ?(?:\(?[{_SYMBOLS}]\)? ?)*"
    r"|(?P<letter>[mMrRcCaO]) "
    r"|[(\[](?P<bracketed>[mMrRcCaAO])[)\]] ?|\[(?P<words>[A-Za-z ]{4,20})\] ?"
    r"|\((?P<term>(?i:(?:basic )?(?:melee|ranged|close|area)(?: basic)?))\) ?"
    r"|(?P<bare>Basic (?:Melee|Ranged)|(?:Melee|Ranged) Basic):? (?!Attack)(?=[A-Z])"
)
_KEYWORDS = rf"(?:{DIAMOND}(?P<keywords>[\w ,]+)$)?"
_NAME = r"(?P<name>[^.;:()]{1,60}?"
_BRACKETED = re.compile(
    rf"{_NAME}(?: \([^()]{{1,30}}\)(?= ?\())?) ?"
    rf"\((?P<terms>(?:[^()]|\([^()]*\))+)\){_KEYWORDS}:? ?(?P<rest>.*)"
)
_CUT_SHORT = re.compile(r"(\([^()]*recharge ⚅)$")  # as the compendium prints a recharge on a 6
_HEADED = re.compile(
    rf"{_NAME})(?: ?\((?P<keywords>[^()]{{1,80}})\))?(?P<diamond>{DIAMOND}| )"
    rf"(?P<usage>{USAGE}(?:,? ?\([^()]+\)|,? \d ?/ ?\w+)?(?:,? (?:or \d|while |when )[^:.]+?)?"
    r"|(?:recharge|refresh)\b[^:]*?)"
    r"(?: (?P<rest>(?:attack|effect|trigger|requirement)(?: \([a-z ]+\))?:.*))?",
    re.I,
)
_RUN_ON_KEYWORDS = re.compile(rf"[{SEPARATORS}] ?(\w+(?:, \w+)*)[;:]? ")
_TRAIT = re.compile(rf"(?P<name>.{{1,60}}?)(?: \((?P<bracketed>[\w ,]+)\))?{_KEYWORDS}")
_AURA = re.compile(
    rf"(?P<name>[^.;:()]{{1,50}}?)(?: \((?P<keywords>[\w ,]+)\))?(?P<diamond>{DIAMOND}|:? )"
    r"(?P<aura>aura )?(?P<size>\d+)(?:(?P<mark> ?[:;.,]) ?| |$)(?P<rest>.*)",
    re.I,
)
_BRACKETED_AURA = re.compile(r" \((aura \d+)\)", re.I)
_ACTION = re.compile(ACTION, re.I)
_USAGE = re.compile(rf"{USAGE}(?:$|, \d)|(?:recharge|refresh)", re.I)
_PROVISO = r"(?:while|when|where|if|usable|against) .+"
_QUALIFIED = re.compile(rf"(?:({ACTION})|({USAGE})) ({USAGE}|{_PROVISO})", re.I)
_BASIC_TERM = re.compile(r"(?:basic|(?:basic )?(?:melee|ranged)(?: basic)?)(?: attack)?", re.I)
_BASIC_AMONG_COMMAS = re.compile(rf"(?:^|, ?)({_BASIC_TERM.pattern})(?:,|$)", re.I)
_PLAIN_USAGE = re.compile(r"at.?will|encounter|daily|recharge", re.I)
WHEN = re.compile(r"(?:trigger(?:ed|s) )?(?:when|whenever|if)\b", re.I)


@dataclass(frozen=True, slots=True)
class Title:
    """What a power's first line says. `rest` is any rules text that follows on that line."""

    name: str
    lines: tuple[Line, ...] = ()
    keywords: tuple[str, ...] = ()
    rest: str = ""
    basic: Basic | None = None
    range: str = ""  # what the glyph says, for a power that prints no range


@lru_cache(maxsize=4096)
def opens_run_in(row: Row) -> bool:
    """The row is the first of a power or an aura, which no other kind of line resembles."""
    return not is_labelled(row.text) and bool(_power_title(row) or _aura_title(row))


def is_aura_title(row: Row) -> bool:
    return _aura_title(row) is not None


def title_of(row: Row) -> Title:
    """For a row that is known to be a title."""
    title = _power_title(row) or _aura_title(row)
    return title or _bracketed_title(*_split_glyph(row.text), is_title=True) or _trait_title(row)


def without_glyph(text: str) -> str:
    return _split_glyph(text)[1]


def typed_title(kind: str, name: str, terms: list[str], keywords: str) -> Title:
    """A title from its parts. The kind is in words, such as "Basic Melee"."""
    lines = tuple(line for term in terms for line in _term_entries(term))
    return _marked(kind, Title(name, lines, keywords_in(keywords)))


def _split_glyph(text: str) -> tuple[str, str]:
    """The glyph, or the words that stand for one. A circled symbol marks a basic attack."""
    found = _GLYPH.match(text)
    if not found:
        return "", text
    glyph = next(filter(None, found.groups()[1:]))
    if found["circle"] and (range_ := _RANGES[glyph]).startswith(("Melee", "Ranged")):
        glyph = f"basic {range_}"
    return glyph, text[found.end() :]


def _marked(glyph: str, title: Title) -> Title:
    words = glyph.lower().split()
    basic = _BASIC_GLYPHS.get(glyph)
    if "basic" in words:
        basic = "ranged" if "ranged" in words else "melee"
    named = (range_ for range_ in _GLYPHS if range_ and range_.split()[0].lower() in words)
    range_ = _RANGES.get(glyph) or next(named, "Melee 1")
    return Title(title.name, title.lines, title.keywords, title.rest, basic, range_)


def _power_title(row: Row) -> Title | None:
    glyph, text = _split_glyph(row.text)
    return _headed_title(glyph, text) or _bracketed_title(glyph, text)


def _bracketed_title(glyph: str, text: str, is_title: bool = False) -> Title | None:
    """As in 2008: "Toll (standard; recharge 5 6) ✦ Thunder". A heading may give the action."""
    found = _BRACKETED.fullmatch(_CUT_SHORT.sub(r"\1)", text))
    if not found or not could_be_name(found["name"]):
        return None
    terms = split_outside_brackets(_BASIC_AMONG_COMMAS.sub(r";\1;", found["terms"]), ";")
    marks = [term for term in terms if _BASIC_TERM.fullmatch(term)]
    lines = [line for term in terms if term not in marks for line in _term_entries(term)]
    # A trait's bracket can say when it holds: "Rage (while bloodied)".
    is_occasional = bool(lines) and lines[0].label in ("Trigger", "Requirement")
    is_occasional &= not found["rest"]
    is_occasional &= not found["name"][-1].isdigit()  # as in "Regeneration 5 (if ...)"
    keywords, rest = found["keywords"] or "", re.sub(r"^[-–—] ", "", found["rest"])
    has_usage = bool(marks) or (bool(lines) and _PLAIN_USAGE.match(lines[0].text) is not None)
    is_power = has_usage and (is_title or glyph or marks or has_attack_roll(rest))
    if not (is_occasional or is_power or any(line.label == "Action" for line in lines)):
        return None
    if run_on := _RUN_ON_KEYWORDS.match(rest):
        keywords, rest = run_on[1], rest[run_on.end() :]
    elif not keywords and is_keyword_line(rest):  # the diamond was a picture
        keywords, rest = rest, ""
    title = Title(found["name"].strip(), tuple(lines), keywords_in(keywords), rest)
    return _marked(" ".join([glyph, *marks]).strip(), title)


def _headed_title(glyph: str, text: str) -> Title | None:
    """As in 2010, under a heading that gives the action: "Bow Wave (cold) ✦ Encounter"."""
    found = _HEADED.fullmatch(text)
    if not found or not could_be_name(found["name"]) or _ACTION.fullmatch(found["name"]):
        return None
    usage = re.sub(r"^recharge (?=recharge)", "", found["usage"], flags=re.I)
    is_set_off = glyph or found["keywords"] or found["diamond"].strip()
    if usage.lower() in ("recharge", "refresh") and not is_set_off:
        return None
    is_plain = found["name"][0].isupper() and usage[0].isupper() and not usage.endswith(".")
    if not (is_set_off or is_plain):
        return None
    notes = keywords_in(found["keywords"] or "")
    if (note := re.fullmatch(r"(.+?),? ?\((.+)\)", usage)) and _is_term(note[2]):
        usage, notes = note[1], (*notes, note[2])
    actions = [Line("Action", note) for note in notes if _ACTION.fullmatch(note)]
    marks = [note for note in notes if _BASIC_TERM.fullmatch(note)]
    keywords = tuple(note for note in notes if not _is_term(note))
    lines = (*actions, Line("Recharge", usage))
    title = Title(found["name"].strip(), lines, keywords, found["rest"] or "")
    return _marked(" ".join([glyph, *marks]).strip(), title)


def _is_term(note: str) -> bool:
    return bool(_ACTION.fullmatch(note) or _BASIC_TERM.fullmatch(note))


def _term_entries(term: str) -> list[Line]:
    """One part of the bracket. A comma starts an entry only before an entry's first words."""
    lines: list[Line] = []
    for piece in filter(None, re.split(r"(?:^|,)\s*(?![\s\d])", term)):
        qualified = _QUALIFIED.fullmatch(piece)  # "minor 1/round", "at-will while bloodied"
        for part in filter(None, qualified.groups()) if qualified else [piece]:
            label = _label_of_term(part)
            is_more = label == "Special" and not part.lower().startswith("sustain")
            if lines and ((is_more and lines[-1].label != "Action") or label == lines[-1].label):
                lines[-1] = Line(lines[-1].label, f"{lines[-1].text}, {part}")
            else:
                lines.append(Line(label, part))
    return lines


def _label_of_term(text: str) -> str:
    if _ACTION.fullmatch(text):
        return "Action"
    if _USAGE.match(text):
        return "Recharge"
    if WHEN.match(text) or text.startswith(("after ", "where ")):
        return "Trigger"
    is_needed = REQUIREMENT.search(text) or re.match(r"only|while|against|.* only$", text, re.I)
    return "Requirement" if is_needed and not text.startswith("and ") else "Special"


def _aura_title(row: Row) -> Title | None:
    found = _AURA.fullmatch(_BRACKETED_AURA.sub(r" • \1", without_glyph(row.text), count=1))
    if not found or not could_be_name(found["name"]):
        return None
    is_set_off = bool(row.emphasized) and row.text.startswith(row.emphasized[0])
    if found["aura"]:
        is_capital = found["name"][0].isupper() and found["aura"][0].isupper()
        is_alone = not found["rest"] and not found["mark"] and is_capital
        is_aura = (
            found["mark"] in (":", ";")
            or is_set_off
            or is_alone
            or found["diamond"].strip()
            or found["rest"][:1].isupper()
        )
    else:  # "Aura of Rot 4:", or a name whose text speaks of the aura
        is_named = is_set_off or (found["mark"] == ":" and found["name"][0].isupper())
        is_aura = bool(found["mark"]) and is_named and "aura" in row.text.lower()
    if not is_aura:
        return None
    size = (Line("Aura", found["size"]),)
    return Title(found["name"], size, keywords_in(found["keywords"] or ""), found["rest"])


def _trait_title(row: Row) -> Title:
    text = without_glyph(row.text)
    found = _TRAIT.fullmatch(text)
    name = row.bold if row.bold and text.startswith(row.bold) else ""
    if found and found["bracketed"] and is_keyword_line(found["bracketed"]):
        return Title(found["name"], keywords=keywords_in(found["bracketed"]))
    if found and (found["keywords"] or not (name or ": " in text)):
        whole = found["name"] + (f" ({found['bracketed']})" if found["bracketed"] else "")
        return Title(whole.removesuffix(":"), keywords=keywords_in(found["keywords"] or ""))
    name = name or text.partition(":")[0]
    return Title(name.rstrip(":. "), rest=text[len(name) :].lstrip(":. "))
