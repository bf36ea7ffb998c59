"""A monster's or a trap's power or trait, in the two ways that the compendium prints one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bloodied.cards.layout.attack_line import has_attack_roll
from bloodied.cards.layout.entries import is_labelled
from bloodied.cards.layout.phrases import (
    ACTION,
    REQUIREMENT,
    SEPARATORS,
    USAGE,
    is_keyword_line,
    keywords_in,
    split_outside_brackets,
)
from bloodied.cards.layout.rows import Row
from bloodied.cards.layout.run_in import read_run_in, titled_card, with_whole_titles
from bloodied.cards.layout.titles import WHEN, Basic, Title, opens_run_in, title_of, typed_title
from bloodied.formats.blocks.statistics import regeneration_text
from bloodied.formats.compendium.misprints import mended, mended_title
from bloodied.formats.compendium.printing import Printing, printing_of, rows_from
from bloodied.formats.html_text import Paragraph
from bloodied.formats.other_programs.lines import MISSING
from bloodied.model.power import Card, Line

_TERMS = re.compile(
    rf"(?:{USAGE}|{ACTION}(?: (?:and|or) {ACTION})?|recharges?)(?:$|[,;]| \(?\d| \(| when\b| if\b)",
    re.I,
)
_RECHARGE = re.compile(r"recharges?\b", re.I)
_SECTION = re.compile(r"triggered(?: actions?)?|traits?|other|aura|special", re.I)
_AURA = re.compile(rf"aura (\d+)\b[ .,;:{SEPARATORS}]*(.*)", re.I)
_TRIGGER = re.compile(rf"Trigger ?: ?(.*?)(?:[,;] ?(?:{USAGE}|recharge)?)*\s*", re.I)
_LABEL = re.compile(r"^([A-Z][\w ]{0,30}?) ?(?:\( ?([\w ]+?) ?\))? ?: ?")
_RUN_TOGETHER = re.compile(r"(?<=[a-z])(?=[A-Z])")
_SUSTAIN = re.compile(r"Sustain \w+")  # a term of the title, printed again
_BRANCH = re.compile(
    r"((?:\d[\d.,–— -]*)?(?:[A-Z][\w'’-]*(?: (?:[A-Z][\w'’-]*|of|the|and)){0,4} ?(?:\([\w ,]+\))?)?"
    r")(?<=\S): ?(.*)"
)
_PART = re.compile(r"[\d.,–— -]*([A-Z][^()]*?)(?: ?\((.+)\))?")
_REGENERATION = re.compile(r"Regeneration (\d+)")


@dataclass(slots=True)
class _Heading:
    """What the lines above the rules say."""

    is_basic: bool = False
    terms: list[str] = field(default_factory=list)
    keywords: list[str] = field(default_factory=list)
    aura: str = ""
    notes: list[Line] = field(default_factory=list)

    def takes(self, text: str, is_alone: bool) -> bool:
        """A trait's only line is its rules, however it begins."""
        listed = _RUN_TOGETHER.sub(", ", text)
        terms, *keywords = re.split(f" ?[{SEPARATORS}] ?", text)
        if is_alone and not is_keyword_line(listed):
            return False
        if text.lower() == "basic attack":
            self.is_basic = True
        elif (aura := _AURA.fullmatch(text)) and not aura[2]:
            self.aura = aura[1]
        elif _TERMS.match(terms) or _RECHARGE.match(terms):
            self.terms.append(terms)
            self.keywords += [word for part in keywords for word in keywords_in(part)]
        elif is_keyword_line(listed) and not _SECTION.fullmatch(text):
            self.keywords += keywords_in(listed)
        else:
            return _SECTION.fullmatch(text) is not None
        return True

    def rest_of(self, texts: list[str]) -> list[str]:
        """The texts that are left when it has taken its own."""
        for index, text in enumerate(texts):
            below = texts[index + 1 :]
            if self.takes(text, is_alone=len(texts) == 1):
                continue
            if not below or not _AURA.fullmatch(below[0]):
                return texts[index:]
            self._take_aura_note(text, " ".join(below))
        return []

    def _take_aura_note(self, note: str, rules: str) -> None:
        """An aura's first bracket is printed above it as its keywords, whatever that holds."""
        if REQUIREMENT.search(note):
            self.notes.append(Line("Requirement", note))
        elif note.lower() in rules.lower():
            pass
        elif note.isalpha():
            self.keywords.append(note)
        else:
            self.notes.append(Line("Special", note))

    def title(self, name: str) -> Title:
        terms = [term for line in self.terms for term in split_outside_brackets(line, ";")]
        title = typed_title("", name, terms, ", ".join(dict.fromkeys(self.keywords)))
        lines = [Line("Aura", self.aura), *self.notes] if self.aura else _each_once(title.lines)
        basic: Basic | None = "melee" if self.is_basic else None
        return replace(title, lines=tuple(lines), basic=basic, range="Melee 1" if lines else "")


def at_titles(paragraphs: Sequence[Paragraph]) -> list[list[Paragraph]]:
    """A second power can be styled as if it were a paragraph of the one above."""
    powers: list[list[Paragraph]] = []
    for paragraph in paragraphs:
        row = Row(0, paragraph.text, bold=paragraph.bold)
        terms = title_of(row).lines if paragraph.bold and opens_run_in(row) else ()
        if not powers or any(term.label == "Recharge" for term in terms):
            powers.append([])
        powers[-1].append(paragraph)
    return powers


def titled_power(paragraphs: Sequence[Paragraph], action: str) -> Card:
    """As the book prints it: a title over its rules, under a heading that may give the action."""
    title, *rules = paragraphs
    texts, branches = _branches_apart([mended(x.text) for x in printing_of(rules).rules])
    rows = [Row(0, mended_title(title.text), bold=title.bold), *rows_from(texts)]
    if title.text.count("(") > title.text.count(")"):
        rows = with_whole_titles(rows)
    heading = title_of(rows[0])
    card = read_run_in(rows, action) if rows[1:] or heading.rest else _bare(heading, branches)
    return replace(card, lines=(*card.lines, *branches))


def spread_power(name: str, printing: Printing) -> Card:
    """As a Foundry item prints it, with its title's terms and its range on lines of their own."""
    heading, rules = _Heading(), [_with_tidy_label(x.text) for x in printing.rules]
    rules = heading.rest_of(rules)
    texts, branches = _branches_apart(rules)
    if texts and (aura := _AURA.fullmatch(texts[0])):
        heading.aura, texts[0] = aura[1], aura[2]
    title, texts = _with_trigger(heading.title(name), texts)
    texts = list(map(mended, _rejoined(texts)))
    if amount := _REGENERATION.fullmatch(name):
        aside = f" ({' '.join(texts)})" if texts else ""
        name, texts = "Regeneration", [regeneration_text(amount[1] + aside)]
    card = titled_card(title, rows_from(texts)) if texts else _bare(title, branches)
    return replace(card, name=name, lines=(*card.lines, *branches), flavor=printing.flavor)


def with_parts(card: Card) -> list[Card]:
    """A power that lists whole attacks, and then each attack as a card that is "Part Of" it.

    A part costs what the power costs, and the power keeps a "Part" entry with each one's label.
    """
    listed = {line: title for line in card.lines if (title := _part_title(line))}
    if not card.has("Action") or sum(has_attack_roll(line.text) for line in listed) < 2:
        return [card]
    costs = [x for x in card.lines if x.label in ("Action", "Recharge", "Trigger", "Requirement")]
    parts = []
    for line, title in listed.items():
        title = replace(title, lines=(*costs, Line("Part Of", card.name)))
        parts.append(titled_card(title, rows_from([line.text])))
    lines = tuple(Line("Part", x.label) if x in listed else x for x in card.lines)
    return [replace(card, lines=lines), *parts]


def _part_title(branch: Line) -> Title | None:
    found = _PART.fullmatch(branch.label)
    if not found or not branch.text or is_labelled(f"{branch.label}:"):
        return None
    return Title(found[1], keywords=keywords_in(found[2] or ""))


def _bare(title: Title, branches: Sequence[Line]) -> Card:
    lines = title.lines if branches else (*title.lines, MISSING)
    return Card(title.name, lines, title.keywords, basic=title.basic)


def _branches_apart(texts: list[str]) -> tuple[list[str], list[Line]]:
    """From the first label that is not a standard one, each such label heads a branch.

    The entries under "2. Sleep Ray:" are that ray's own, and must not be read as the power's.
    """
    first, branches = len(texts), list[Line]()
    for index, text in enumerate(texts):
        if (branch := _BRANCH.fullmatch(text)) and not is_labelled(text):
            first = min(first, index)
            branches.append(Line(branch[1], branch[2]))
        elif branches:
            label, before = branches[-1].label, branches[-1].text
            branches[-1] = Line(label, " ".join(_rejoined([before, text])))
    return texts[:first], branches


def _each_once(lines: Sequence[Line]) -> list[Line]:
    """The usage is printed on its own line, and often again beside the action."""
    kept: list[Line] = []
    for line in lines:
        parts = line.text.split(", ") if line.label == "Recharge" else [line.text]
        said = " ".join(x.text.lower() for x in kept if x.label == line.label)
        if fresh := [part for part in parts if part.lower() not in said]:
            kept.append(Line(line.label, ", ".join(fresh)))
    return kept


def _with_trigger(title: Title, texts: list[str]) -> tuple[Title, list[str]]:
    """Whatever follows "when" in a title is printed as a trigger too, even a recharge's event.

    It stands among the rules, with the usage after it.
    """
    found = next(filter(None, map(_TRIGGER.fullmatch, texts[:3])), None)
    if not found:
        return title, texts
    said = " ".join(line.text.lower() for line in title.lines)
    is_said = WHEN.match(found[1]) and found[1].lower() in said
    lines = title.lines if is_said else (*title.lines, Line("Trigger", found[1]))
    return replace(title, lines=lines), [text for text in texts if text != found[0]]


def _rejoined(texts: Sequence[str]) -> list[str]:
    """The book's one line of range, roll and result is printed in pieces, less its semicolons."""
    joined: list[str] = []
    for text in texts:
        if not text or _SUSTAIN.fullmatch(text):
            continue
        if joined and not is_labelled(text) and not joined[-1].endswith(tuple(".:;,!")):
            joined[-1] += f"; {text}"
        else:
            joined.append(text)
    return joined


def _with_tidy_label(text: str) -> str:
    """Traps print "Attack ( No Action ):" and "Hit :"."""
    found = _LABEL.match(text)
    if not found:
        return text
    return f"{found[1]}{f' ({found[2]})' if found[2] else ''}: {text[found.end() :]}"
