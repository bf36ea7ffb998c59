"""Entries that an item or an older sheet runs into its Effect: a whole attack, or a trigger."""

import re
from collections.abc import Iterator

from bloodied.cards.layout.attack_line import attack_entries
from bloodied.cards.syntax.tokens import sentences_of
from bloodied.model.power import Line

_AN_ATTACK = re.compile(r"Make (?:an|the following) attack: (.+)", re.S)
_A_TRIGGER = re.compile(
    r"(?:(?:You can u|U)se this power (?:when|after) ([^.;]+)[.;]|Whenever ([^,]+),) (.+)", re.S
)
_AIMS = ("Range", "Target")


def set_apart(lines: tuple[Line, ...]) -> tuple[Line, ...]:
    """The lines with each such entry under its own label."""
    labels = {line.label for line in lines}
    if "Action" not in labels:
        return lines
    parts = [(line, tuple(_entries(line, labels))) for line in lines]
    aims = {x.label for line, own in parts if line.label == "Effect" for x in own} & {*_AIMS}
    return tuple(x for line, own in parts if line.label not in aims for x in own)


def _entries(line: Line, labels: set[str]) -> Iterator[Line]:
    attack, trigger = _AN_ATTACK.fullmatch(line.text), _A_TRIGGER.fullmatch(line.text)
    if line.label == "Effect" and attack and "Attack" not in labels:
        yield from attack_entries(attack[1])
    elif line.label == "Effect" and trigger and labels.isdisjoint(("Trigger", "Attack")):
        yield Line("Trigger", trigger[1] or trigger[2])
        yield Line("Effect", trigger[3])
    elif line.label == "Requirement":
        yield from (Line(line.label, text) for text in sentences_of(line.text))
    else:
        yield line
