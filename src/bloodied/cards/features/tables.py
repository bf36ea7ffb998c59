"""A feature's table of extra damage by level, which its text only points to."""

import re

from bloodied.model.amounts import Amount
from bloodied.model.power import Card, Line

_ROW = re.compile(
    r"\b(\d\d?)(?:st|th)? ?[-–—] ?\d\d?(?:st|th)?(?: level)?[ ,:|.]{1,3}\+? ?(\d)d(4|6|8|10|12)\b",
    re.I,
)
_TABLE = re.compile(
    rf"(?:<table>)?[^.+\d]{{0,60}}?(?:(?:Level )?{_ROW.pattern}\W*)+(?:</?table>)?\W*", re.I
)


def is_table(label: str, sentence: str) -> bool:
    return bool(_TABLE.fullmatch(_whole(Line(label, sentence))))


def damage_by_level(card: Card) -> Amount | None:
    rows = [row for line in card.lines for row in _ROW.findall(_whole(line))]
    steps = [(int(level), Amount(dice=((int(count), int(sides)),))) for level, count, sides in rows]
    if not steps or steps[0][0] != 1 or [x for x, _ in steps] != sorted({x for x, _ in steps}):
        return None
    return Amount(dice=steps[0][1].dice, by_level=tuple(steps[1:]))


def _whole(line: Line) -> str:
    return f"{line.label}: {line.text}" if line.label.startswith("Level") else line.text
