"""The labelled entries of a line, under their standard labels."""

import re
from collections.abc import Sequence

from bloodied.cards.layout.phrases import ACTION, DASH, RANGE, SEPARATORS, USAGE, runs_on
from bloodied.cards.layout.rows import Row
from bloodied.model.power import Line
from bloodied.model.words import standard_words

_SPELLINGS = {
    "Action": r"action(?: ?type)?",
    "Recharge": r"recharge|refresh|usage|frequency",
    "Cost": r"cost",
    "Trigger": r"trigger",
    "Requirement": r"requirements?|requires(?=:)",
    "Range": r"range",
    "Target": r"(?:primary )?targets?",
    "Attack": r"(?:primary )?attack",
    "Hit": r"(?:primary |secondary )?hit",
    "Miss": r"(?:primary |secondary )?miss",
    "Effect": r"effects?|hit or miss",
    "Critical": r"critical(?: hit)?|crit",
    "Special": r"special|channel divinity(?=$|: you)",
    "Aura": r"aura",
    "Aftereffect": rf"after[{DASH} ]?effect",
    "First Failed Save": r"first failed sav(?:e|ing throw)",
    "Second Failed Save": r"second failed sav(?:e|ing throw)",
    "Failed Save": r"(?:each )?failed sav(?:e|ing throw)",
    "Secondary Target": r"secondary targets?",
    "Secondary Attack": r"secondary attack",
    "Success": r"success",
    "Failure": r"failure",
    "Boost": r"boost",
    "With": r"with",
    "Conditional": r"conditional",
    "Missing": r"missing",
    "Granted Power": r"granted power",
    "Keywords": r"keywords?",
    "Flavor": r"flavou?r(?: text)?",
}
_LABELS = [(label, re.compile(spelling, re.I)) for label, spelling in _SPELLINGS.items()]
_LABEL = "|".join(
    [
        *_SPELLINGS.values(),
        r"(?:sustain|maintain)(?::? \(?(?:standard|move|minor|swift|free)(?: action)?\)?)?",
        r"level \d+|\d+(?:st|nd|rd|th) level",
        r"third failed sav(?:e|ing throw)|tertiary (?:target|attack)|prerequisites?|augment \d",
    ]
)
_ENTRY = re.compile(rf"\b(?P<label>{_LABEL})(?: \((?P<action>{ACTION})\))? ?:", re.I)
_BARE_LABEL = re.compile(_LABEL, re.I)
_DASHED_LABEL = re.compile(rf"^({_LABEL}) [-–—] (?!\d)", re.I)
_UNMARKED_SECONDARY = re.compile(rf"((?:^|\. )Secondary Attack)(?= \+\d+ vs| \(| (?i:{RANGE}))")
_OTHER_LABEL = re.compile(r"([A-Z][\w'’-]*(?: [\w'’()-]+){0,3}): (.+)")
_TERMS = {
    "Action": re.compile(ACTION, re.I),
    "Recharge": re.compile(rf"{USAGE}|(?:recharge|refresh) [^:]+", re.I),
    "Range": re.compile(rf"{RANGE}[^:,]*", re.I),
}
_TRAILING = f" ,;{SEPARATORS}-–—/*"

# These entries are a few words each, so any label after one starts a new entry. The others are
# sentences, in which "makes a secondary attack:" is not a label.
TERSE = frozenset({"Action", "Recharge", "Cost", "Range", "Target", "Attack", "Aura", "Keywords"})
# These are labels only at the start of a line, and their text may hold other labels.
WHOLE = frozenset({"Boost", "With", "Conditional", "Missing", "Granted Power"})


def with_colons(row: Row) -> str:
    """The row's text, with a colon after each label that is marked by emphasis or a dash."""
    if terms := labelled_terms(row.text):
        return terms
    text = _UNMARKED_SECONDARY.sub(r"\1:", _DASHED_LABEL.sub(r"\1: ", row.text))
    for label in set(row.emphasized):
        if _BARE_LABEL.fullmatch(label):
            text = re.sub(rf"(^|[.;] ){re.escape(label)} (?!:)", rf"\g<1>{label}: ", text)
    return text


def labelled_terms(text: str) -> str:
    """A line such as "Recharge 5-6 • Move action • Melee 1" with its labels; else nothing."""
    parts = re.split(f" ?[{SEPARATORS}] ?", text)
    if not 1 < len(parts) <= len(_TERMS):
        return ""
    terms = {
        next((label for label, term in _TERMS.items() if term.fullmatch(part)), ""): part
        for part in parts
    }
    if "" in terms or "Action" not in terms or len(terms) < len(parts):
        return ""
    return " ♦ ".join(f"{label}: {part}" for label in _TERMS if (part := terms.get(label)))


def is_feature(row: Row) -> bool:
    """A trait that is a name, a colon and its text, all in one line."""
    return not is_labelled(row.text) and other_entry(row.text) is not None


def is_labelled(text: str) -> bool:
    return _ENTRY.match(text.removeprefix("(")) is not None


def gives_action(row: Row) -> bool:
    return re.match(r"action ?:", with_colons(row), re.I) is not None


def other_entry(text: str) -> Line | None:
    """An entry whose label is none of the standard ones."""
    found = _OTHER_LABEL.fullmatch(text)
    return Line(found[1], found[2]) if found else None


def split_entries(text: str, label: str = "") -> list[Line]:
    """The entries in a passage. What comes before the first label gets the label given."""
    lines: list[Line] = []
    start = scanned = depth = 0
    bracketed = False
    for found in _ENTRY.finditer(text):
        if label in WHOLE or label.startswith("Augment"):
            break
        if found.start() and _standard_label(found["label"]) in WHOLE:
            continue
        between = text[scanned : found.start()]
        depth = max(0, depth + between.count("(") - between.count(")"))
        scanned = found.start()
        mark = text[max(start, scanned - 2) : scanned].strip()[-1:]
        opens_bracket = mark == "(" and depth == 1 and (label in TERSE or scanned == 1)
        is_free = not depth and (label in TERSE or mark in f".;!){SEPARATORS}")
        unmistakable = ("Miss", "Aftereffect", "Effect" if label == "Trigger" else "")
        is_free |= not depth and found["label"] in unmistakable and mark not in ':"“'
        if not (opens_bracket or is_free or (bracketed and mark in f";,{SEPARATORS}")):
            continue
        lines += _entry(label, text[start : scanned - opens_bracket], bracketed)
        if found["action"]:
            lines.append(Line("Action", found["action"]))
        label, start = _standard_label(found["label"]), found.end()
        bracketed = opens_bracket or (bracketed and depth > 0)
    return lines + _entry(label, text[start:], bracketed)


def entries_on(rows: Sequence[Row], label: str = "") -> list[Line]:
    """The entries on rows that may be wrapped. A bulleted row is an option of a choice."""
    passages: list[tuple[str, list[str]]] = []
    for row in rows:
        text = with_colons(row)
        is_new = not passages or not runs_on(passages[-1][1][-1], text)
        if row.bullet and not is_labelled(text):
            passages.append(("Option", [text]))
        elif not passages or (is_new and is_labelled(text) and text[0] != "("):
            passages.append(("" if is_labelled(text) else label, [text]))
        else:
            passages[-1][1].append(text)
    return [
        entry
        for given, pieces in passages
        for entry in (
            [Line(given, " ".join(pieces))]
            if given == "Option"
            else split_entries(" ".join(pieces), given)
        )
    ]


def _entry(label: str, text: str, bracketed: bool) -> list[Line]:
    text = text.strip().rstrip(_TRAILING).removesuffix(" (")
    if bracketed and text.count(")") > text.count("("):
        text = "".join(text.rsplit(")", 1)).strip()
    return [Line(label, text)] if text or label else []


def _standard_label(printed: str) -> str:
    for label, spelling in _LABELS:
        if spelling.fullmatch(printed):
            return label
    if "level" in printed.lower() and (level := re.search(r"\d+", printed)):
        return f"Level {level[0]}"
    words = standard_words(re.sub(r"[:()]", "", printed))
    return words.removesuffix(" action").title()
