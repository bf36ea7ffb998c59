"""An Orcus monster's stat block."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from bloodied.cards.layout.phrases import SEPARATORS, could_be_name, has_mechanics, runs_on
from bloodied.cards.layout.rows import Row
from bloodied.cards.layout.run_in import opens_run_in, read_run_in, split_powers
from bloodied.formats.contents import Sheet, Skipped, excerpt
from bloodied.formats.statistics import Statistics, is_statistics
from bloodied.model.creature import Item
from bloodied.model.errors import BadInput
from bloodied.model.words import SIZES, Rank, standard_words

_LEVEL = re.compile(r"level (\d{1,3})\b([^()]*)(.*)", re.I)
_RANKS: tuple[Rank, ...] = get_args(Rank)
_LEVELS_A_TIER = 10


def read_monster(rows: Sequence[Row]) -> Sheet:
    """The block on these rows, none of which is blank. The first is its name."""
    name = rows[0].text
    level = _LEVEL.match(rows[1].text) if len(rows) > 1 else None
    if not level:
        raise BadInput(f'{name} has no level. Under its name, write one such as "Level 3 Archer".')
    words = standard_words(level[2]).split()
    rest = rows[2:]
    kinds: list[str] = []
    if rest and rest[0].text.split()[0].lower() in SIZES:
        kinds, rest = _kinds(rest[0].text), rest[1:]
    numbers, body = _part_numbers(rest)
    statistics = Statistics("\n".join(numbers))
    creature = statistics.creature(name)
    tags = {*kinds[1:], *(["leader"] if "leader" in level[3].lower() else [])}
    creature = replace(
        creature,
        kind="mount" if "mount" in tags else "monster",
        rank=next((rank for rank in _RANKS if rank in words), "standard"),
        role=" ".join(word for word in words if word not in _RANKS),
        level=int(level[1]),
        size=next((size for size in SIZES if size in kinds), "medium"),
        surges=creature.surges or min(3, 1 + max(0, int(level[1]) - 1) // _LEVELS_A_TIER),
        tags=creature.tags | tags,
        carrying=tuple(Item(item) for item in statistics.items("equipment")),
    )
    cards = []
    skipped = [Skipped(f"line {rows[0].number}", f"{name}: {slip}") for slip in statistics.slips]
    end = next((i for i in range(1, len(body)) if _is_description(body[i - 1], body[i])), len(body))
    for row in body[end : end + 1]:
        reason = f"{name}: from here on, prose and not powers: {excerpt(row.text)}"
        skipped.append(Skipped(f"line {row.number}", reason))
    for power in split_powers(body[:end]):
        try:
            cards.append(read_run_in(power))
        except BadInput as fault:
            skipped.append(Skipped(f"line {power[0].number}", f"{name}: {fault}"))
    return Sheet(creature, (*cards, *statistics.traits), tuple(skipped))


def _kinds(text: str) -> list[str]:
    """The size, origin, type, tags and alignment of "Large Fey Beast ● Mount (Lawful Good)"."""
    first, *others = re.split(f"[(),{SEPARATORS}]", text.lower())
    return [*first.split(), *filter(None, map(str.strip, others))]


def _part_numbers(rows: Sequence[Row]) -> tuple[list[str], list[Row]]:
    """The lines of statistics, and the rows of powers."""
    numbers: list[str] = []
    body: list[Row] = []
    for row in rows:
        if is_statistics(row.text) and (not body or ":" in row.text[:16]):
            numbers.append(row.text)
        elif numbers and not body and _is_wrapped(numbers[-1], row):
            numbers[-1] += f" {row.text}"
        else:
            body.append(row)
    return numbers, body


def _is_description(before: Row, row: Row) -> bool:
    """With no quote marks to close it, a block ends at the first paragraph with no rule in it."""
    is_apart = row.number > before.number + 1 and before.text.endswith(".")
    is_power = row.bold or opens_run_in(row) or could_be_name(row.text) or has_mechanics(row.text)
    return is_apart and not (before.quoted or row.quoted or row.bullet or is_power)


def _is_wrapped(before: str, row: Row) -> bool:
    is_rest = before.endswith(":") or not row.text[0].isalpha() or runs_on(before, row.text)
    return is_rest and not opens_run_in(row)
