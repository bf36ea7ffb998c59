"""A card with each entry in the one form that the compiler reads, whatever its layout."""

import re
from dataclasses import replace
from typing import Literal

from bloodied.cards.layout.attack_line import (
    aim_and_roll,
    aimed_effect,
    attack_entries,
    is_range,
)
from bloodied.cards.layout.block_lines import (
    AURA_LINE,
    TRAIT_LINE,
)
from bloodied.cards.layout.phrases import (
    split_outside_brackets,
)
from bloodied.model.power import Card, Line

_SEE_SPECIAL = re.compile(r" \(special\)$", re.I)
BASIC_ENTRIES: dict[Line, Literal["melee", "ranged"]] = {
    Line("Special", "You can use this power as a melee basic attack."): "melee",
    Line("Special", "You can use this power as a ranged basic attack."): "ranged",
}


def standardized(card: Card) -> Card:
    lines: list[Line] = []
    labels = [*(line.label for line in card.lines[1:]), ""]
    for line, following in zip(card.lines, labels, strict=False):
        is_aimed = any(earlier.label in ("Range", "Attack") for earlier in lines)
        lines += _standard_entries(line, following, is_aimed)
    if any(line.label == "Special" for line in lines):  # to which "Encounter (Special)" points
        lines = [
            Line(x.label, _SEE_SPECIAL.sub("", x.text)) if x.label == "Recharge" else x
            for x in lines
        ]
    if lines and lines[-1] in BASIC_ENTRIES:
        card = replace(card, basic=BASIC_ENTRIES[lines.pop()])
    return replace(card, lines=tuple(lines))


def _standard_entries(line: Line, following: str, is_aimed: bool) -> list[Line]:
    if not line.text:
        return []
    if line.label == "Action" and TRAIT_LINE.fullmatch(line.text):
        return []
    if line.label == "Range" and (aura := AURA_LINE.fullmatch(line.text)):
        return [Line("Aura", aura[1])]
    if line.label == "Target":
        return [
            Line("Target", re.sub(r"(?i)^(?:targets|affects) (?!that|in|with|of)", "", line.text))
        ]
    if line.label == "Effect" and not is_aimed:
        return aimed_effect(line.text)
    if line.label not in ("Attack", "Secondary Attack"):
        return [line]
    first, *rest = split_outside_brackets(line.text, ";")
    if line.label == "Attack" and not rest and (aim := aim_and_roll(first)):
        return aim
    if not rest:
        return [line]
    if line.label == "Attack" and is_range(first):
        return attack_entries(line.text)
    if following == "Hit" or is_range(first):
        return [line]
    return [Line(line.label, first), Line("Hit", "; ".join(rest))]
