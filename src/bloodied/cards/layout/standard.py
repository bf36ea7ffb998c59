"""A card with each entry in the one form that the compiler reads, whatever its layout."""

import re
from dataclasses import replace
from typing import Literal

from bloodied.cards.layout.attack_line import aimed_effect, attack_entries, has_attack_roll
from bloodied.cards.layout.block_lines import AURA_LINE, TRAIT_LINE
from bloodied.cards.layout.phrases import REQUIREMENT, keywords_in, split_outside_brackets
from bloodied.model.power import Card, Line

_SEE_SPECIAL = re.compile(r" \(special\)$", re.I)
# These point to rules that are printed elsewhere, and hold none.
_POINTER = re.compile(r" \((?:see [^()\d]+|(?:see [^()]+ )?(?:page |MM2? )\d+)\)|; see also [^.;]+")
_TARGETS = re.compile(r"^(?:only )?(?:targets|affects) (?:only )?(?!that|in\b|with|of\b)", re.I)
_SENTENCE_END = re.compile(r"(?<!\bvs)(?<!\bft)\. (?=[A-Z][a-z]* [a-z])")
BASIC_ENTRIES: dict[Line, Literal["melee", "ranged"]] = {
    Line("Special", "You can use this power as a melee basic attack."): "melee",
    Line("Special", "You can use this power as a ranged basic attack."): "ranged",
}


def standardized(card: Card) -> Card:
    """Keywords entries join its keywords. Flavor entries and cross-references join its flavor."""
    lines: list[Line] = []
    keywords, flavor = list(card.keywords), [card.flavor]
    labels = [*(line.label for line in card.lines[1:]), ""]
    for printed, following in zip(card.lines, labels, strict=False):
        flavor += (f"({x.strip('(); ')})" for x in _POINTER.findall(printed.text))
        text = _POINTER.sub("", printed.text)
        if printed.label == "Recharge" and card.has("Special"):  # as "Encounter (Special)" says
            text = _SEE_SPECIAL.sub("", text)
        for line in _standard_entries(printed.label, text, following, lines) if text else ():
            if line.label == "Keywords":
                keywords += keywords_in(line.text)
            elif line.label == "Flavor":
                flavor.append(line.text)
            else:
                lines.append(line)
    basic = BASIC_ENTRIES[lines.pop()] if lines and lines[-1] in BASIC_ENTRIES else card.basic
    card = replace(card, keywords=tuple(keywords), flavor=" ".join(filter(None, flavor)))
    return replace(card, lines=tuple(lines), basic=basic)


def _standard_entries(label: str, text: str, following: str, above: list[Line]) -> list[Line]:
    """A second Target entry that touches the first is taken off `above`, and joined to it."""
    if label == "Action" and TRAIT_LINE.fullmatch(text):
        return []
    if label == "Range" and (aura := AURA_LINE.fullmatch(text)):
        return [Line("Aura", aura[1])]
    if label == "Target":
        text = _TARGETS.sub("", text)
        is_second = bool(above) and above[-1].label == label
        return [Line(label, f"{above.pop().text}; {text}" if is_second else text)]
    if label == "Effect" and above and above[-1].label == "Aura" and text[0] == "(":
        note, _, rest = (part.strip("(;. ") for part in text.partition(")"))
        aside = Line("Requirement" if REQUIREMENT.search(note) else "Special", note)
        return [aside, Line(label, text[text.index(rest) :])] if rest else [Line(label, text)]
    if label == "Effect" and following == "Hit" and has_attack_roll(text):
        return _remarks_apart(attack_entries(text))
    if label == "Effect" and not any(line.label in ("Range", "Attack") for line in above):
        return aimed_effect(text)
    return _attack(label, text, following) if label.endswith("Attack") else [Line(label, text)]


def _attack(label: str, text: str, following: str) -> list[Line]:
    """A later attack's range and targets are one entry, as in "Secondary Target: Melee 2"."""
    first, *rest = split_outside_brackets(text, ";")
    lines = attack_entries(text) if has_attack_roll(text) or rest else []
    aim = [_TARGETS.sub("", line.text) for line in lines if line.label in ("Range", "Target")]
    roll, *results = lines[len(aim) :] or [Line("", "")]
    if label == "Attack" and (aim or (roll == Line(label, first) and following != "Hit")):
        return _remarks_apart(lines)
    if label.startswith(("Secondary", "Tertiary")) and roll.label == "Attack":
        targets = [Line(label.replace("Attack", "Target"), ", ".join(aim))] if aim else []
        return [*targets, Line(label, roll.text), *results]
    if label not in ("Attack", "Secondary Attack") or not rest or following == "Hit" or aim:
        return _remarks_apart([Line(label, text)])
    return [Line(label, first), Line("Hit", "; ".join(rest))]


def _remarks_apart(lines: list[Line]) -> list[Line]:
    """Sentences after a monster's roll are a Special entry. A hero's sheet counts its own."""
    parted: list[Line] = []
    for line in lines:
        is_fixed = line.label == "Attack" and line.text.startswith("+")
        roll, *remark = _SENTENCE_END.split(line.text, maxsplit=1) if is_fixed else [line.text]
        parted += [Line(line.label, roll), *(Line("Special", text) for text in remark)]
    return parted
