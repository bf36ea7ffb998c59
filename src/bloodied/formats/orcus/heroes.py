"""An Orcus character sheet: numbers, basic attacks, equipment, features and power blocks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from bloodied.cards.layout import card_on
from bloodied.cards.layout.entries import other_entry, split_entries
from bloodied.cards.layout.phrases import DASH, USAGE, split_outside_brackets
from bloodied.cards.layout.rows import Row
from bloodied.cards.layout.standard import standardized
from bloodied.formats.blocks.fields import Field, fields_on
from bloodied.formats.blocks.statistics import Statistics
from bloodied.formats.contents import Sheet, Skipped, excerpt
from bloodied.model.amounts import Amount
from bloodied.model.creature import Item
from bloodied.model.errors import BadInput
from bloodied.model.power import Card, Line
from bloodied.model.words import SIZES, folded

_BASIC_ATTACK = re.compile(r"(?:basic (melee|ranged)|(melee|ranged) basic) attack ?: ?(.*)", re.I)
_WEAPON_ATTACK = re.compile(rf"(.+?) ([+{DASH}]\d+)(?: vs\.? (\w+))? \((.+)\)")
_WEAPON = re.compile(r"(.+?) \(\+(\d{1,2}), ?(\d{1,2})d([1-9]\d?)\b.*\)")
_CLASS = re.compile(r"class(?: and kit)? ?: ?(\w+)?", re.I)
_LEVEL = re.compile(r"\blevel (\d{1,3})", re.I)
# How the character was built, which the numbers and powers already reflect.
_BUILD = re.compile(r"(?:ancestry|key ability|disciplines|features) ?:", re.I)
_COMPANION = re.compile(rf"([^.]{{1,60}})\. (?:{'|'.join(SIZES)})\b", re.I)
_FEATURE = re.compile(rf"([^:]{{1,60}}?)(?: \(({USAGE})\))? ?: ?(.+)", re.I)

# A sheet prints a weapon's proficiency and damage. The rest goes with the kind of weapon.
_RANGES = {
    "hand crossbow": (10, 20),
    "light crossbow": (10, 20),
    "heavy crossbow": (15, 30),
    "crossbow": (15, 30),
    "longbow": (20, 40),
    "shortbow": (15, 30),
    "sling": (10, 20),
}
_THROWN = {
    "dagger": (5, 10),
    "handaxe": (5, 10),
    "light hammer": (5, 10),
    "throwing hammer": (5, 10),
    "javelin": (10, 20),
}
_TWO_HANDED = re.compile(r"great|maul|staff|scythe|falchion|(?<!cross)bow|heavy (?:cross|flail)")
_REACH = re.compile(r"halberd|glaive|pike|longspear")


def read_hero(rows: Sequence[Row]) -> Sheet:
    """The sheet on these rows, blank ones included. The first is its name."""
    name = rows[0].text
    parts = _Parts(name)
    for paragraph in _paragraphs(rows[1:]):
        parts.add(paragraph)
    statistics = Statistics([Field("level", parts.level), *parts.numbers])
    creature = statistics.creature(name)
    weapons = [item for text in statistics.items("equipment") if (item := _weapon(text))]
    attacks = {basic: _basic_attack(basic, text) for basic, text in parts.attacks.items()}
    wielded = folded(attacks["melee"].flavor).removesuffix(".") if "melee" in attacks else ""
    melee = [item for item in weapons if item.thrown or not item.range]
    held = sorted(melee, key=lambda item: folded(item.name) != wielded)[:1]
    creature = replace(
        creature,
        kind="hero",
        role=parts.role,
        action_points=creature.action_points or 1,
        holding=tuple(held),
        carrying=tuple(item for item in weapons if not held or item is not held[0]),
    )
    slips = [Skipped(f"line {rows[0].number}", f"{name}: {slip}") for slip in statistics.slips]
    cards = (*attacks.values(), *parts.cards, *statistics.traits)
    return Sheet(creature, cards, (*slips, *parts.skipped))


@dataclass(slots=True)
class _Parts:
    name: str
    role: str = ""
    level: str = ""
    numbers: list[Field] = field(default_factory=list)
    attacks: dict[Literal["melee", "ranged"], str] = field(default_factory=dict)
    cards: list[Card] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)

    def add(self, rows: Sequence[Row]) -> None:
        first, text = rows[0], " ".join(row.text for row in rows)
        if first.heading:
            self._add_power(rows)
        elif attack := _BASIC_ATTACK.match(text):
            is_melee = (attack[1] or attack[2]).lower() == "melee"
            self.attacks["melee" if is_melee else "ranged"] = attack[3]
        elif not first.bullet and (fields := fields_on(text)):
            self.numbers += fields
        elif build := _CLASS.match(text):
            self.role = (build[1] or "").lower()
            self.level = level[1] if (level := _LEVEL.search(text)) else self.level
        elif companion := _COMPANION.match(text):
            self._skip(first, f"{companion[1].title()} is a companion or summons, left to the GM")
        elif not _BUILD.match(text) and (feature := _feature(rows)):
            self.cards.append(feature)
        elif self.numbers and not _BUILD.match(text):  # above the numbers, prose is the life story
            self._skip(first, f"prose, not a feature or a power: {excerpt(text)}")

    def _add_power(self, rows: Sequence[Row]) -> None:
        try:
            if len(rows) > 1 or rows[0].quoted:
                self.cards.append(card_on(rows))
        except BadInput as fault:
            self._skip(rows[0], str(fault))

    def _skip(self, row: Row, reason: str) -> None:
        self.skipped.append(Skipped(f"line {row.number}", f"{self.name}: {reason}"))


def _paragraphs(rows: Sequence[Row]) -> list[list[Row]]:
    """The rows of each power block, feature, companion and line of numbers."""
    paragraphs: list[list[Row]] = []
    for row in rows:
        if not row.text:
            continue
        if not paragraphs or row.heading or not _belongs(row, paragraphs[-1]):
            paragraphs.append([])
        paragraphs[-1].append(row)
    return paragraphs


def _belongs(row: Row, paragraph: Sequence[Row]) -> bool:
    first, touches = paragraph[0], row.number == paragraph[-1].number + 1
    is_new = bool(_COMPANION.match(row.text) or _BUILD.match(row.text))
    if first.quoted:
        return row.quoted or (touches and not row.bold and not is_new)
    if first.heading:
        return first.heading > 2 and not is_new
    if first.bullet and row.indent > first.indent:
        return True
    if row.bullet or is_new or _BASIC_ATTACK.match(row.text) or _CLASS.match(row.text):
        return False
    if _COMPANION.match(first.text):
        return touches or not row.bold
    return touches and not fields_on(row.text)


def _feature(rows: Sequence[Row]) -> Card | None:
    found = _FEATURE.fullmatch(rows[0].text)
    if not found or not (rows[0].bullet or rows[0].bold):
        return None
    passages = [found[3]]
    for row in rows[1:]:
        if row.bullet:
            passages.append(row.text)
        else:
            passages[-1] += f" {row.text}"
    lines = [Line("Recharge", found[2])] if found[2] else []
    lines += split_entries(passages[0], "Effect")
    lines += [other_entry(passage) or Line("Special", passage) for passage in passages[1:]]
    return standardized(Card(found[1], tuple(lines)))


def _weapon(text: str) -> Item | None:
    found = _WEAPON.fullmatch(text)
    if not found:
        return None
    kind = folded(found[1])
    return Item(
        found[1].lower(),
        hands=2 if _TWO_HANDED.search(kind) or _REACH.search(kind) else 1,
        damage=Amount(dice=((int(found[3]), int(found[4])),)),
        proficiency=int(found[2]),
        reach=2 if _REACH.search(kind) else 1,
        range=_range_of(kind),
        thrown=kind.endswith(tuple(_THROWN)),
    )


def _range_of(weapon: str) -> tuple[int, int] | None:
    return next((far for kind, far in (_RANGES | _THROWN).items() if weapon.endswith(kind)), None)


def _basic_attack(basic: Literal["melee", "ranged"], text: str) -> Card:
    """The card for "Longbow +4 (1d10+2)". Its flavor is the weapon's name."""
    name, action = f"Basic {basic.title()} Attack", Line("Action", "Standard")
    found = _WEAPON_ATTACK.fullmatch(text)
    if not found:
        return Card(name, (action, Line("Effect", text)))
    weapon = folded(found[1])
    damage, *notes = split_outside_brackets(found[4], ",;")
    if basic == "melee":
        reach = f"Melee {2 if _REACH.search(weapon) else 1}"
    else:
        # A range in squares lets the hero shoot without first drawing the weapon.
        squares = _range_of(weapon)
        reach = f"Ranged {squares[0]}/{squares[1]}" if squares else "Ranged weapon"
    lines = [
        action,
        Line("Range", reach),
        Line("Target", "One creature"),
        Line("Attack", f"{found[2]} vs {found[3] or 'AC'}"),
        Line("Hit", damage if "damage" in damage.lower() else f"{damage} damage"),
        *([Line("Special", ", ".join(notes))] if notes else []),
    ]
    return Card(name, tuple(lines), ("Weapon",), f"{found[1]}.", basic)
