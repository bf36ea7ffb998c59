"""A row of the monsters or companions sheet: statistics, auras, and numbered powers."""

import re
from collections.abc import Collection, Iterator

from bloodied.cards.layout.phrases import ACTION
from bloodied.cards.layout.rows import Row
from bloodied.cards.layout.run_in import read_run_in, titled_card
from bloodied.cards.layout.titles import typed_title
from bloodied.formats.blocks.fields import CORE, Field, fields_on, label_for
from bloodied.formats.blocks.powers import split_powers
from bloodied.formats.blocks.statistics import Statistics
from bloodied.formats.contents import Sheet, Skipped
from bloodied.formats.sheets.table import Record
from bloodied.model.errors import BadInput
from bloodied.model.power import Card

_POWER_COLUMN = re.compile(
    r"power (\d+) (?:type|name|action|frequency|tags|range|attack bonus|defen[sc]e|rider|effect"
    r"|secondary attack)"
)
_OTHER_COLUMNS = re.compile(
    r"name|(?:sub )?chapter|size|ancestry|origin|type|tags?|role|rank|leader\??|level|aura"
    r"|hp extras|description|source|\w+ mod"
)


def is_table(columns: Collection[str]) -> bool:
    return any(label_for(column) in CORE for column in columns)


def knows(column: str) -> bool:
    is_known = _POWER_COLUMN.fullmatch(column) or _OTHER_COLUMNS.fullmatch(column)
    return bool(is_known or label_for(column))


def read_monster(record: Record) -> Sheet:
    name = record["name"]
    statistics = Statistics(_fields(record))
    creature = statistics.creature(name)
    faults, cards = statistics.slips, []
    for rows in split_powers(record.rows("aura")):
        try:
            cards.append(read_run_in(rows))
        except BadInput as fault:
            faults.append(str(fault))
    powers = (_POWER_COLUMN.fullmatch(column) for column in record.cells if record.has(column))
    for number in sorted({int(power[1]) for power in powers if power}):
        try:
            cards += _power(record, f"power {number} ")
        except BadInput as fault:
            faults.append(f"power {number}: {fault}")
    skipped = tuple(Skipped(record.where, f"{name}: {fault}") for fault in faults)
    return Sheet(creature, (*cards, *statistics.traits), skipped)


def signed(bonus: str) -> str:
    return f"+{bonus}" if bonus.isdigit() else bonus


def _fields(record: Record) -> Iterator[Field]:
    leads = (record["leader?"] or record["leader"]).lower() not in ("", "no", "n", "false")
    level = record.number("level") if record.number("level").isdigit() else ""
    standing = [level, record["rank"], record["role"], "leader" if leads else ""]
    yield Field("level", " ".join(standing))
    kinds = " ".join(record[column] for column in ("size", "ancestry", "origin", "type"))
    yield Field("type", f"{kinds} ({record['tag']}, {record['tags']})")
    extras = fields_on(record["hp extras"])
    yield from extras
    for column in sorted(record.cells):
        label = None if column.startswith("power") else label_for(column)
        text = record.number(column) if label == "perception" else label and record[column]
        if label == "hp" and not extras:
            text = "; ".join(filter(None, [text, record["hp extras"]]))
        if label and text:
            yield Field(label, signed(text) if label == "perception" else text)


def _power(record: Record, prefix: str) -> list[Card]:
    """The card that the published stat block prints for these cells."""
    kind, name, action, usage, tags = (
        record[prefix + column] for column in ("type", "name", "action", "frequency", "tags")
    )
    if kind and re.fullmatch(ACTION, name, re.I):  # the cells were typed one column to the left
        kind, name, action, usage, tags = "", kind, name, action, usage
    rows = _rules(record, prefix)
    if not name and not rows:
        return []
    if not name:
        raise BadInput("it has rules text and no name. Give it one.")
    return [titled_card(typed_title(kind, name, [action, usage], tags), rows)]


def _rules(record: Record, prefix: str) -> list[Row]:
    """The rows of "Reach 2; +7 vs AC (rider); effect", and of any secondary attack."""
    defense, rider = (
        record[prefix + "defense"] or record[prefix + "defence"],
        record[prefix + "rider"],
    )
    bonus = record.number(prefix + "attack bonus") if defense else record[prefix + "attack bonus"]
    roll = " vs ".join(filter(None, [signed(bonus), defense]))
    if roll and rider:
        rider = f"({rider.removesuffix('.')})"
    head = "; ".join(filter(None, [record[prefix + "range"], f"{roll} {rider}".strip()]))
    rows = record.rows(prefix + "effect")
    if head:
        rows.insert(0, Row(0, f"{head};" if rows else head))
    if secondary := record[prefix + "secondary attack"]:
        rows.append(Row(0, f"Secondary Attack: {secondary}"))
    return rows
