"""An actor that was made from a printed stat block, whose fields lose some of what it says."""

import re
from dataclasses import replace
from html import unescape

from bloodied.cards.layout.phrases import split_outside_brackets
from bloodied.cards.layout.rows import Row
from bloodied.cards.layout.run_in import action_under
from bloodied.cards.layout.titles import title_of
from bloodied.formats.blocks.traps import notice_dc
from bloodied.formats.compendium.monsters import at_titles, spread_power, titled_power
from bloodied.formats.compendium.printing import Printing, printing_of
from bloodied.formats.compendium.traps import attack_card, notes_in
from bloodied.formats.html_text import Paragraph, paragraphs_of
from bloodied.formats.other_programs.foundry.effects import system_of
from bloodied.formats.other_programs.foundry.numbers import Numbers
from bloodied.formats.other_programs.foundry.prose import paragraphs
from bloodied.formats.other_programs.json_tree import Field
from bloodied.formats.other_programs.sheets import Labelled
from bloodied.model.citation import Citation
from bloodied.model.power import Card, Line

_TRAP_SECTIONS = ("Description", "Detect", "Checks & Triggers", "Countermeasures")
_TERRAIN = ("Fantastic Terrain", "Terrain Power")
_ABOUT_TERRAIN = re.compile(r"Usage ?:|(?:Single-Use|At-Will) Terrain$")
# In the biography, each power has a button that holds its whole text, to put it in the chat.
_HEADING_OR_POWER = re.compile(r"<h4><b>([^<]+)</b>|<td><p[^<>]*>\[\[/roll 0#([^<>]*?)\]\]")
_ENDING = 30  # letters of an item's text, by which it is known to be the biography's
_LISTED = re.compile(
    r"<b>(Speed|Resist|Vulnerable|Immune|Senses|Languages|Equipment|Regeneration|Skills|Save)</b>"
    r"([^<]*)"
)
_OF_REGENERATION = re.compile(r"\([^()]*\bregenerat", re.I)


class Print:
    def __init__(self, actor: Field, numbers: Numbers) -> None:
        self._name, self._numbers = actor["name"].text, numbers
        biography = numbers.system["biography"].raw
        self._head = biography.partition("<h4>")[0] if "<b>HP</b>" in biography[:40] else ""
        self._powers = _powers_in(biography) if self._head else {}
        names = {item["name"].text for item in numbers.items}
        languages = [each.text for each in numbers.system["languages.spoken.value"].entries]
        self._is_printed_trap = "KeyAbsent" in languages or not names.isdisjoint(_TERRAIN)
        self._is_printed = bool(self._head) or self._is_printed_trap
        self.is_trap = self._is_printed_trap or actor["type"].text == "Hazard"

    def is_note(self, item: Field) -> bool:
        return self._is_printed_trap and item["name"].text in _TRAP_SECTIONS

    def card(self, item: Field) -> Card | None:
        """None for an item that is not printed as the compendium prints them."""
        name, system, printing = item["name"].text, system_of(item), self._printing(item)
        html = system["description.value"].raw
        if name in _TERRAIN:
            rules = [x for x in printing.rules if not _ABOUT_TERRAIN.match(x.text)]
            return spread_power(self._name, Printing(rules, printing.flavor, "", ""))
        if item["type"].text != "power":
            is_lore = name.startswith("Monster Knowledge") or system["auraSize"]
            is_trait = item["type"].text == "feature" and not (self._numbers.is_hero or is_lore)
            return self._in_print(item, printing) if is_trait and self._is_printed else None
        if self._numbers.is_hero or not (self._is_printed or "power-basics" in html):
            return None
        if self._is_printed_trap:
            return attack_card(name, printing)
        return self._in_print(item, printing)

    def statistics(self, saved: Labelled) -> Labelled:
        """The lists are the print's, with their conditions. The numbers stay the fields'."""
        if self.is_trap:
            return {**saved, **self._trap_statistics(saved)}
        printed = {label.lower(): _plain(text) for label, text in _LISTED.findall(self._head)}
        if "against" in (saves := printed.pop("save", "")):
            printed["saving throws"] = saves
        # Only the field has the book's Perception: the print's "Passive" leaves out training.
        if "skills" in printed and "Perception" not in printed["skills"]:
            perception = self._numbers.skill("prc", "wis")
            printed["skills"] += "" if perception is None else f", Perception {perception:+}"
        if any(item["name"].text.startswith("Regeneration") for item in self._numbers.items):
            printed.pop("regeneration", None)
        if "vulnerable" in printed:
            parts = split_outside_brackets(printed["vulnerable"], ";")
            printed["vulnerable"] = "; ".join(x for x in parts if not _OF_REGENERATION.search(x))
        lists = dict.fromkeys(("resist", "vulnerable", "immune") if self._head else ())
        return {**saved, **lists, **printed}

    def citation(self) -> Citation:
        sources = (self._printing(item) for item in self._numbers.items if self._is_printed_trap)
        return next((source.citation() for source in sources if source.book), Citation())

    def _in_print(self, item: Field, printing: Printing) -> Card:
        """The biography has the book's own words, and an item may have lost some of them.

        An item that has been edited wins. Foundry's editor writes <strong> where it finds <b>.
        """
        name, html = item["name"].text, system_of(item)["description.value"].raw
        ending = _letters(printing.rules[-1].text)[-_ENDING:] if printing.rules else ""
        namesakes = [] if "<strong>" in html else self._powers.get(_letters(name), [])
        fits = (x for x in namesakes if ending in _letters(" ".join(part.text for part in x[0])))
        if not (found := next(fits, None)):
            return spread_power(name, printing)
        namesakes.remove(found)
        action = found[1] if item["type"].text == "power" else ""
        card = replace(titled_power(found[0], action), name=name)
        if card.has("Action", "Aura"):
            return card
        # A title that is misprinted can hide what the item knows. But the item takes the event
        # of a recharge for a trigger.
        spread = spread_power(name, printing)
        is_mistaken = card.has("Recharge") and not spread.has("Recharge", "Aura")
        return spread if spread.has("Action", "Aura") and not is_mistaken else card

    def _trap_statistics(self, saved: Labelled) -> Labelled:
        terrain = [x["name"].text for x in self._numbers.items if x["name"].text in _TERRAIN]
        tags = ", ".join(["trap", *terrain])
        statistics: Labelled = {"kind": "trap", "tags": tags, "healing surges": 0}
        if not self._is_printed_trap:
            return statistics
        # A number that the book does not print is saved as 0.
        unprinted = {key: None for key, value in saved.items() if value == 0}
        notes = self._notes()
        speed = str(self._numbers.speed() or 0)
        return {**unprinted, **statistics, "languages": None, "skills": None} | {
            "speed": speed,
            "notice dc": notice_dc(notes),
            "note": [f"{note.label}: {note.text}" for note in notes],
        }

    def _notes(self) -> list[Line]:
        notes: list[Line] = []
        for item in self._numbers.items:
            name, printing = item["name"].text, self._printing(item)
            if self.is_note(item):
                notes += [Line("Description", printing.flavor)] if printing.flavor else []
                notes += notes_in(name, printing.rules)
        return notes

    def _printing(self, item: Field) -> Printing:
        return printing_of(paragraphs(system_of(item)["description.value"], self._numbers.named))


def _plain(html: str) -> str:
    return " ".join(paragraph.text for paragraph in paragraphs_of(html)).strip(" ;|")


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())


def _powers_in(biography: str) -> dict[str, list[tuple[list[Paragraph], str]]]:
    """Each power's paragraphs and its heading's action, by the letters of its name."""
    powers: dict[str, list[tuple[list[Paragraph], str]]] = {}
    action = ""
    for heading, escaped in _HEADING_OR_POWER.findall(biography):
        if heading:
            action = action_under(f"{heading} Actions")
        elif "[[" not in escaped:
            for part in at_titles(paragraphs_of(unescape(escaped))):
                name = title_of(Row(0, part[0].text, bold=part[0].bold)).name
                powers.setdefault(_letters(name), []).append((part, action))
    return powers
