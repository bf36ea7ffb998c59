"""Whole entries, each under its title bar, told apart by how they are styled and what they say."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from bloodied.cards.layout.rows import Row
from bloodied.cards.layout.run_in import action_under, is_section
from bloodied.formats.blocks.page import contents_on
from bloodied.formats.compendium.features import disease_card, feature_card, features_on, page_card
from bloodied.formats.compendium.items import gear_of
from bloodied.formats.compendium.monsters import at_titles, titled_power, with_parts
from bloodied.formats.compendium.powers import power_card, standing_of
from bloodied.formats.compendium.printing import Printing, printing_of
from bloodied.formats.contents import Contents, Gear, Listing, Sheet, Skipped
from bloodied.formats.html_text import Paragraph
from bloodied.model.citation import Reference, Sort
from bloodied.model.errors import BadInput
from bloodied.model.power import Card

_CREATURES = ("monster", "trap", "thhead")
_TITLES = re.compile(r"monster|trap|thhead|mihead|magicitem|poison|player|\w+power")
_IN_A_POWER = ("powerstat", "flavor", "flavorindent")
# The first sign that an entry's text shows says what it is.
_SIGNS: dict[Sort, str] = {
    "race": r"^Average Height",
    "class": r"^Hit Points at 1st Level",
    "disease": r"^(?:Stage \d|Initial Effect) ?:|^Endurance ?: ?improve",
    "feat": r"^Benefits? ?:",
    "theme": r"Starting Feature",
    "destiny": r"\(2[14](?:st|th) level\)",
    "path": r"\(1[16]th level\)",
}
_OF_NO_USE = {
    "rituals": r"Component Cost ?:",
    "deities": r"^(?:Gender|Sphere|Dominion) ?:",
    "backgrounds": r"^Associated Skills ?:",
}
_PRICED = re.compile(r"Lvl (\d\d?) ?(?:\+(\d))? ?[\d,]+ gp")
_LEVEL = re.compile(r"Level (\d\d?)")


@dataclass(slots=True)
class _Entry:
    style: str
    title: list[Paragraph]
    body: list[Paragraph] = field(default_factory=list)
    powers: list["_Entry"] = field(default_factory=list)  # those printed within it

    @property
    def name(self) -> str:
        return " ".join(part.text for part in self.title if part.tag == "h1")

    @property
    def standing(self) -> str:
        """The rest of its title bar, such as "Fighter Attack 1"."""
        return " ".join(part.text for part in self.title if part.tag != "h1")

    @property
    def is_power(self) -> bool:
        return self.style.endswith("power")


def add_entries(
    paragraphs: Sequence[Paragraph], where: str, contents: Contents, *, inner_powers: bool
) -> None:
    entries = list(_entries(paragraphs))
    if not entries:
        contents.skipped.append(Skipped(where, "it has no title of a kind that is known"))
    for entry in entries:
        try:
            _add(entry, contents, inner_powers)
        except BadInput as fault:
            contents.skipped.append(Skipped(f"{where}, {entry.name}", str(fault)))


def _entries(paragraphs: Sequence[Paragraph]) -> Iterator[_Entry]:
    """An entry runs to the line that says where it was published. The rest is the page's own."""
    outer = current = None
    for index, paragraph in enumerate(paragraphs):
        if paragraph.title and (not index or paragraphs[index - 1].title != paragraph.title):
            current = _Entry(paragraph.title, []) if _TITLES.fullmatch(paragraph.title) else outer
            if outer and current and current.is_power and not outer.is_power:
                outer.powers.append(current)
            elif current is not outer:
                yield from [outer] if outer else []
                outer = current
        elif not paragraph.title and paragraph.style not in _IN_A_POWER:
            current = outer
        if current:
            (current.title if paragraph.title == current.style else current.body).append(paragraph)
        if outer and paragraph.text.startswith("Published in "):
            yield outer
            outer = current = None
    yield from [outer] if outer else []


def _add(entry: _Entry, contents: Contents, inner_powers: bool) -> None:
    printing = printing_of(entry.body)
    text = "\n".join(paragraph.text for paragraph in entry.body)
    sort = next((sort for sort, sign in _SIGNS.items() if re.search(sign, text, re.M)), None)
    useless = next((x for x, sign in _OF_NO_USE.items() if re.search(sign, text, re.M)), None)
    if entry.style in _CREATURES:
        contents.creatures.append(_creature(entry, printing))
    elif entry.is_power and sort != "disease":
        contents.cards.append(power_card(entry.name, printing, *standing_of(entry.standing)))
    elif useless:
        contents.passed_over[useless] += 1
    elif (entry.style != "player" and not entry.is_power) or "Proficient:" in text:
        contents.gear.extend(_each_level(entry, printing))
    else:
        contents.cards.extend(_traits(entry, printing, sort or "feature"))
    for power in entry.powers if inner_powers else ():
        inner = replace(printing_of(power.body), book=printing.book, page=printing.page)
        contents.cards.append(power_card(power.name, inner, *standing_of(power.standing)))


def _traits(entry: _Entry, printing: Printing, sort: Sort) -> Iterator[Card]:
    if sort == "disease":
        level = _LEVEL.search(entry.standing)
        yield disease_card(entry.name, printing, int(level[1]) if level else None)
    elif sort in ("feat", "feature"):
        yield feature_card(entry.name, printing, sort, [Reference(x.name) for x in entry.powers])
    else:
        yield page_card(entry.name, printing, sort)
        for title, text in features_on(printing):
            card = feature_card(title, replace(printing, rules=text, flavor=""), "feature")
            yield replace(card, citation=replace(card.citation, of=entry.name))


def _each_level(entry: _Entry, printing: Printing) -> Iterator[Gear]:
    """An item that comes in several levels is named as a sheet names each of them."""
    prices = [price for x in printing.rules for price in _PRICED.findall(x.text)]
    rules = [paragraph for paragraph in printing.rules if not _PRICED.match(paragraph.text)]
    printing = replace(printing, rules=rules)
    for level, bonus in sorted(prices, key=lambda price: int(price[0])):
        grade = f"+{bonus}" if bonus else f"(Level {level})"
        yield gear_of(f"{entry.name} {grade}", printing, int(level))
    if not prices:
        found = _LEVEL.search(entry.standing)
        yield gear_of(entry.name, printing, int(found[1]) if found else None)


def _creature(entry: _Entry, printing: Printing) -> Listing:
    """Whatever is not styled as a power is read as a pasted stat block's lines are."""
    standing = [Paragraph(part.text) for part in entry.title if part.tag != "h1"]
    standing.sort(key=lambda part: not part.text.startswith("Level"))
    flavor = [Paragraph(printing.flavor)] if printing.flavor and entry.style != "monster" else []
    powers, others = _powers_apart(printing.rules) if entry.style == "monster" else ([], None)
    lines = [Paragraph(entry.name), *standing, *flavor, *(others or printing.rules)]
    rows = [Row(number, x.text, bullet=x.tag == "li") for number, x in enumerate(lines, 1)]
    found = contents_on(rows).creatures
    if not found:
        raise BadInput("it prints no level with numbers under it")
    sheet = found[0].read()
    creature = replace(sheet.creature, name=entry.name, citation=printing.citation())
    whole = Sheet(creature, (*powers, *sheet.cards), sheet.skipped)
    return Listing(entry.name, entry.name, lambda: whole)


def _powers_apart(paragraphs: Sequence[Paragraph]) -> tuple[list[Card], list[Paragraph]]:
    """A power is a title over indented paragraphs. The statistics have none under them."""
    powers: list[tuple[list[Paragraph], str]] = []
    others: list[Paragraph] = []
    action = ""
    for paragraph, below in zip_longest(paragraphs, paragraphs[1:], fillvalue=Paragraph("")):
        if paragraph.tag == "h2" and is_section(paragraph.text):
            action = action_under(paragraph.text)
        elif paragraph.style == "flavor alt" and below.style == "flavorindent":
            powers.append(([paragraph], action))
        elif paragraph.style == "flavorindent" and powers:
            powers[-1][0].append(paragraph)
        else:
            others.append(paragraph)
    cards = (titled_power(x, action) for power, action in powers for x in at_titles(power))
    return [part for card in cards for part in with_parts(card)], others
