"""A trap's printed notes as its cards, and the numbers that those notes give."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bloodied.cards.countermeasures import TRAINED_ONLY, whole_trap
from bloodied.cards.trap_notes import CHECKS
from bloodied.formats.blocks.fields import Field
from bloodied.formats.blocks.statistics import Statistics
from bloodied.formats.contents import Sheet
from bloodied.model.creature import Creature
from bloodied.model.encounter import IN_PARTS
from bloodied.model.power import Card, Line
from bloodied.model.words import DEFENSES, SKILLS

_ABOUT = ("Description", "Trap", "Hazard", "Upgrade")
_SKILL = re.compile(rf"(?:Additional Skills?:? )?((?:{'|'.join(SKILLS)})\b.*)", re.I)
_NAMED = re.compile(r"(?!\w+ DC)([A-Z][\w' ]{0,30}): ")
_OPENS_WITH_A_CHECK = re.compile(rf"(?:{_NAMED.pattern})?{CHECKS}", re.I)
_TAKES_A_TURN = re.compile(r"standard|move|minor", re.I)
_EITHER = re.compile(r"(\w+ \w+)(?: or |/)(\w+ Action)")
_EVERY_ROUND = re.compile(r"\binitiative\b|\b(?:each|every) round\b|\bon its turn\b", re.I)
_HIT_POINTS = re.compile(r"\bhp\b|\bhit points\b", re.I)
_SMASHED = (
    r"(?:a|the) (?:character|creature|PC) can attack (?P<what>the [\w' ]+?)(?: itself)?"
    r" \((?P<numbers>[^()]+)\)\.?(?:(?P<then> destroying (?:it|the [\w' ]+?) (?:disables|destroys"
    r"|ends|stops) {it}\.)| (?:when|if) (?:it is |{it} is )?reduced to 0 hit points(?: or fewer)?,"
    r" {it} (?:is destroyed|dies)(?:, ending {it})?\.)?"
)
_NUMBER = re.compile(
    r"(AC|Fortitude|Reflex|Will|(?:all )?other defenses|hp) (\d+)"
    r"|(resist|vulnerable) (\d+ \w+)|(immune) (?:to )?(\w+)",
    re.I,
)
# Whatever is part of the map takes damage and nothing else.
_USUAL_IMMUNITY = re.compile(r"Immune: (all conditions|forced movement)")


def with_notes_as_cards(sheet: Sheet) -> Sheet:
    """Any other creature's sheet is left as it is."""
    trap = sheet.creature
    if trap.kind != "trap":
        return sheet
    notes = [_note(remark) for remark in trap.remarks]
    others = tuple(text for text, note in zip(trap.remarks, notes, strict=True) if note is None)
    lines = [note for note in notes if note]
    usual = {x: _USUAL_IMMUNITY.fullmatch(x.lines[0].text) for x in sheet.cards if x.lines}
    immune = trap.immune | {found[1] for found in usual.values() if found}
    cards = [x for card in sheet.cards if not usual.get(card) for x in _each_action(card)]
    trap, counted = _with_numbers(replace(trap, remarks=others, immune=immune), lines)
    cards = _with_triggers(trap, cards, [x.text for x in lines if x.label == "Trigger"])
    for card in _note_cards(lines, counted):
        cards.append(_named_apart(card, cards))
    return replace(sheet, creature=trap, cards=tuple(cards))


def _named_apart(card: Card, others: list[Card]) -> Card:
    namesakes = sum(other.name.rstrip(" 0123456789") == card.name for other in others)
    return replace(card, name=f"{card.name} {namesakes + 1}") if namesakes else card


def _note(remark: str) -> Line | None:
    label, _, text = remark.partition(": ")
    if label in ("Description", "Trap", "Hazard", "Detect"):
        return Line(label, text)
    if label.lower().startswith("upgrade"):
        return Line("Upgrade", remark)
    for word in ("Trigger", "Countermeasure"):
        if label.capitalize().startswith(word):
            return Line(word, text)
    if skill := _SKILL.fullmatch(text if label == "Notice" else remark):
        return Line("Detect", skill[1].replace(": DC ", " DC ", 1))
    return Line("Trap", text) if label in ("Details", "Checks & Triggers") else None


def _note_cards(notes: list[Line], counted: Line | None) -> Iterator[Card]:
    """A countermeasure that opens with a check has a card to itself, since it may be an action."""
    measures = [x for x in notes if x.label == "Countermeasure" and x != counted]
    checks = [x for x in measures if _OPENS_WITH_A_CHECK.match(TRAINED_ONLY.sub(r"\1", x.text))]
    for line in checks:
        name = _NAMED.match(line.text)
        yield Card(name[1] if name else f"{line.text.split()[0].rstrip(',')} Check", (line,))
    groups = {
        "Countermeasures": [x for x in measures if x not in checks],
        "Detect": [x for x in notes if x.label == "Detect"],
        "Description": [
            x for x in notes if x.label in ("Description", "Trap", "Hazard", "Upgrade")
        ],
    }
    if counted:
        yield Card("Defenses", (counted,), ("Counted",))
    yield from (Card(name, tuple(lines)) for name, lines in groups.items() if lines)


def _each_action(card: Card) -> list[Card]:
    """One that is "Immediate Reaction or Standard Action" answers a trigger, then has turns."""
    either = _EITHER.fullmatch(_action_of(card))
    if not either:
        return [card]
    others = tuple(line for line in card.lines if line.label != "Action")
    first, second = (replace(card, lines=(Line("Action", x), *others)) for x in either.groups())
    return [first, _named_apart(second, [first])]


def _action_of(card: Card) -> str:
    return next((line.text for line in card.lines if line.label == "Action"), "")


def _with_triggers(trap: Creature, cards: list[Card], triggers: list[str]) -> list[Card]:
    """The 2008 layout prints a trigger apart. It sets off an attack, or starts the trap's turns."""
    waiting = [x for x in cards if x.has("Action", "Attack") and not x.has("Trigger")]
    on_turn = [card for card in waiting if _TAKES_A_TURN.match(_action_of(card))]
    is_alone = len(triggers) == 1  # of several, there is no telling which is whose
    goes_on = trap.initiative_bonus or any(map(_EVERY_ROUND.search, triggers))
    if is_alone and len(waiting) == 1 and not goes_on:
        on_turn = []
    sprung = [card for card in waiting if is_alone and card not in on_turn]
    cards = [_triggered(card, triggers[0]) if card in sprung else card for card in cards]
    if triggers and on_turn:
        cards.append(Card("Trigger", (Line("Activation", triggers[0]),)))
    if others := triggers[1:] if on_turn or sprung else triggers:
        cards.append(Card("Triggers", tuple(Line("Trigger Note", text) for text in others)))
    return cards


def _triggered(card: Card, trigger: str) -> Card:
    place = int(card.lines[0].label == "Action")
    return replace(card, lines=(*card.lines[:place], Line("Trigger", trigger), *card.lines[place:]))


def _with_numbers(trap: Creature, notes: list[Line]) -> tuple[Creature, Line | None]:
    """And the countermeasure that says no more than those numbers, if there is one.

    Any other mention of hit points may be of one blade among several, or of a door.
    """
    targets = [x for x in notes if x.label == "Countermeasure" and "attack" in x.text.lower()]
    targets = [x for x in targets if _HIT_POINTS.search(x.text)]
    if not targets:
        return trap, None
    it = whole_trap(trap.name)
    found = re.fullmatch(_SMASHED.format(it=it), targets[0].text, re.I)
    is_whole = found and (found["then"] or re.fullmatch(it, found["what"], re.I))
    parts = [_NUMBER.fullmatch(x) for x in re.split("[,;] ", found["numbers"])] if found else []
    if len(targets) > 1 or not is_whole or not all(parts):
        return replace(trap, tags=trap.tags | {IN_PARTS} if trap.hp else trap.tags), None
    fields: dict[str, list[str]] = {}
    for label, value in ([x for x in part.groups() if x] for part in parts if part):
        rest = [x for x in DEFENSES if x not in fields and x != "will"]
        for key in rest if "other" in label else [label.lower()]:
            fields.setdefault(key, []).append(value)
    given = Statistics(Field(k, ", ".join(v)) for k, v in fields.items()).creature(trap.name)
    return replace(
        trap,
        hp=given.hp,
        defenses={**trap.defenses, **given.defenses},
        resist={**trap.resist, **given.resist},
        vulnerable={**trap.vulnerable, **given.vulnerable},
        immune=trap.immune | given.immune,
    ), targets[0]
