"""Where each power, trait and aura begins in the body of a stat block."""

from collections.abc import Sequence

from bloodied.cards.layout.attack_line import has_attack_roll
from bloodied.cards.layout.entries import is_labelled, with_colons
from bloodied.cards.layout.phrases import could_be_name, is_title, runs_on
from bloodied.cards.layout.rows import Row
from bloodied.cards.layout.titles import is_aura_title, opens_run_in, title_of, without_glyph


def split_powers(rows: Sequence[Row]) -> list[list[Row]]:
    """The rows of each power, trait and aura in the body of a stat block."""
    has_bold = any(row.bold and not is_labelled(with_colons(row)) for row in rows)
    powers: list[list[Row]] = []
    for index, row in enumerate(rows):
        below = rows[index + 1] if index + 1 < len(rows) else None
        if not powers or _opens_power(row, powers[-1], below, has_bold):
            powers.append([])
        powers[-1].append(row)
    return powers


def _opens_power(row: Row, current: Sequence[Row], below: Row | None, has_bold: bool) -> bool:
    is_part = is_labelled(with_colons(row)) or (row.bullet and not row.bold)
    if is_part and not opens_run_in(row):
        return False
    if row.heading:
        return True
    if has_bold:
        # A branch of a power may be printed like a power of its own, but in italics.
        is_bold = bool(row.bold) and (
            row.text.startswith(row.bold) or without_glyph(row.text).startswith(row.bold)
        )
        return is_bold or is_aura_title(row) or (not row.emphasized and opens_run_in(row))
    if opens_run_in(row):
        # After "one of the following:", a title with no usage of its own is a branch.
        has_branches = any(above.text.endswith("following:") for above in current[:4])
        return not has_branches or any(line.label == "Recharge" for line in title_of(row).lines)
    title, before = title_of(row), current[-1].text
    has_text = len(current) > 1 or bool(title_of(current[0]).rest)
    if not has_text or not could_be_name(title.name) or has_attack_roll(row.text):
        return False
    if runs_on(before, row.text) or not (title.rest or below):
        return False
    if title.rest:
        return is_title(title.name) and before.endswith((".", ")"))
    is_above_text = below is not None and not runs_on(row.text, below.text)
    return is_title(title.name) or (before.endswith((".", ")")) and is_above_text)
