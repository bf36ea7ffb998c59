"""A sheet's roll and damage in place of printed ones that cannot be read.

The GM still gets whatever else the entry says, under a label that tells what has been done.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from bloodied.cards.character_sheet.conditionals import lines_by_item
from bloodied.cards.lexicon.headings.rolls import SheetNumbers
from bloodied.cards.meaning.passages import reading
from bloodied.cards.syntax.names import Names
from bloodied.model import effects as e
from bloodied.model.power import Line
from bloodied.model.words import DAMAGE_TYPES

ROLLED = "Attack (already rolled)"
ROLLED_ONCE = "Attack (already rolled, once for each target)"
DEALT = "Hit (damage already dealt)"

_BY_RANGE = r"{0}( \(melee[^()]*\) or {0} \(ranged\))?"
_ROLL = re.compile(
    _BY_RANGE.format(r"[^,.;]+? vs\.? \w+") + r"(?P<times>, (two|three) attacks)?(\.|$)"
)
_DAMAGE = re.compile(
    _BY_RANGE.format(r"(\d+(d\d+|\[W\])|(\d+ \+ )?\w+( ability)? modifier)[^,.;]*? damage")
    + r"( per attack)?\.?"
)


def with_sheets_roll(lines: Sequence[Line], names: Names) -> tuple[Line, ...]:
    """With a readable Attack line for the sheet's bonus to go in, so that the rest is read too."""
    rolls = [line for line in lines if line.label.endswith("Attack")]
    if [line.label for line in rolls] != ["Attack"] or all(x.label != "Hit" for x in lines):
        return tuple(lines)
    sheets: list[SheetNumbers | None] = [
        reading("sheet numbers", line.text.rpartition(":")[2], names)
        for line in lines_by_item(lines).values()
    ]
    defenses = [x.defense if x and x.attack is not None else None for x in sheets]
    (printed,) = rolls
    if len(set(defenses)) != 1 or not defenses[0] or reading("attack line", printed.text, names):
        return tuple(lines)
    found = _ROLL.match(printed.text)
    standing_in = [Line("Attack", f"+0 vs. {defenses[0]}{(found and found['times']) or ''}")]
    if not (found and found[0] == printed.text):
        standing_in.append(Line(ROLLED if found else ROLLED_ONCE, printed.text))
    return tuple(x for line in lines for x in (standing_in if line is printed else [line]))


def with_sheets_hit(attack: e.Attack, numbers: SheetNumbers) -> e.Attack:
    """With the sheet's damage, if the Hit opens with damage that was not read."""
    first = attack.hit[0] if attack.hit else None
    if not isinstance(first, e.Manual) or not numbers.damage:
        return attack
    found = _DAMAGE.match(first.text)
    if found is None:
        return attack
    amount, types = numbers.damage
    printed = tuple(x for x in DAMAGE_TYPES if x in found[0].split())
    rest = () if found[0] == first.text else (e.Manual(first.text, DEALT),)
    damage = e.Damage("target", amount, types or printed)
    return replace(attack, hit=(damage, *rest, *attack.hit[1:]))
