"""A row of the traps sheet. A trap has no hit points or defenses there, so it is a draft."""

import re
from dataclasses import replace

from bloodied.cards.layout.attack_line import range_entries
from bloodied.cards.layout.entries import entries_on
from bloodied.cards.layout.phrases import keywords_in
from bloodied.cards.layout.standard import standardized
from bloodied.formats.blocks.fields import Field
from bloodied.formats.blocks.statistics import Statistics
from bloodied.formats.blocks.trap_cards import with_notes_as_cards
from bloodied.formats.blocks.traps import notice_dc
from bloodied.formats.contents import Sheet, Skipped
from bloodied.formats.sheets.monsters import signed
from bloodied.formats.sheets.table import Record
from bloodied.model.power import Card, Line

_COLUMNS = re.compile(
    r"name|description|level|role|type|xp|skill|notice|trigger|countermeasures|initiative|action"
    r"|target|special|attack (?:name|tags|type|range|attack bonus|defense|hit|miss|effect)"
)


def knows(column: str) -> bool:
    return _COLUMNS.fullmatch(column) is not None


def read_trap(record: Record) -> Sheet:
    name = record["name"]
    notice = [
        Line("Notice", f"{record['skill']} {row.text}".strip()) for row in record.rows("notice")
    ]
    countermeasures = [Line("Countermeasure", row.text) for row in record.rows("countermeasures")]
    statistics = Statistics(
        [
            Field("level", f"{record['level']} {record['type']}"),
            Field("kind", "trap"),
            Field("tags", f"trap, {record['role']}"),
            Field("initiative", record["initiative"]),
            Field("speed", "0"),
            *(Field("note", f"{note.label}: {note.text}") for note in notice + countermeasures),
        ]
    )
    creature = replace(statistics.creature(name), surges=0, notice_dc=notice_dc(notice))
    skipped = tuple(Skipped(record.where, f"{name}: {slip}") for slip in statistics.slips)
    return with_notes_as_cards(Sheet(creature, (_attack(record),), skipped))


def _attack(record: Record) -> Card:
    reach = record["attack range"] or record["attack type"]
    reach = "Melee 1" if reach.lower() == "melee" else reach
    lines = [
        Line("Action", record["action"] or "No Action"),
        Line("Trigger", record["trigger"]),
        *(range_entries(reach) or [Line("Range", reach)]),
        Line("Target", record["target"]),
    ]
    if defense := record["attack defense"]:
        lines.append(Line("Attack", f"{signed(record.number('attack attack bonus'))} vs {defense}"))
    for label in ("Hit", "Miss", "Effect"):
        lines += entries_on(record.rows(f"attack {label.lower()}"), label)
    lines += entries_on(record.rows("special"), "Special")
    name = record["attack name"]
    name = record["name"] if name.lower() in ("", "attack") else name
    return standardized(Card(name, tuple(lines), keywords_in(record["attack tags"])))
