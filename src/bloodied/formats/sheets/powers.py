"""A row of the powers sheet, whose columns are a card's entries."""

import re
from collections.abc import Iterator

from bloodied.cards.layout.attack_line import names_targets
from bloodied.cards.layout.entries import entries_on
from bloodied.cards.layout.phrases import keywords_in, split_outside_brackets
from bloodied.cards.layout.standard import standardized
from bloodied.formats.sheets.table import Record
from bloodied.model.errors import BadInput
from bloodied.model.power import Card, Line
from bloodied.model.words import standard_words

# These say where a power is listed and who may learn it, and hold no rule of combat.
_CATALOGUE = (
    r"not in core|sources?|list|category|tier|level|class|(?:key|secondary) ability|tradition"
    r"|details"
)
_COLUMNS = re.compile(
    r"name|flavou?r|frequency|usage|recharge|tags|keywords|action|range(?: details)?|target"
    r"|requirement|trigger|attack|defen[sc]e|hit|miss|effect|special|boost|maintain (?:action|text)"
    rf"|{_CATALOGUE}"
)


def knows(column: str) -> bool:
    return _COLUMNS.fullmatch(column) is not None


def read_power(record: Record) -> Card:
    lines = tuple(line for line in _lines(record) if line.text)
    if not lines:
        raise BadInput(f'"{record["name"]}" has no rules text.')
    keywords = keywords_in(record["tags"] or record["keywords"])
    return standardized(
        Card(record["name"], lines, keywords, record["flavor"] or record["flavour"])
    )


def _lines(record: Record) -> Iterator[Line]:
    action = record["action"]
    yield Line("Action", "No Action" if action.lower() == "no" else action)
    yield Line("Recharge", record["frequency"] or record["usage"] or record["recharge"])
    yield Line("Requirement", record["requirement"])
    yield Line("Trigger", record["trigger"])
    yield from _aim(record["range"], record["range details"])
    yield Line("Target", record["target"])
    defense = record["defense"] or record["defence"]
    yield Line("Attack", " vs ".join(filter(None, [record["attack"], defense])))
    for label in ("Hit", "Miss", "Effect", "Special"):
        yield from entries_on(record.rows(label.lower()), label)
    slot, text = record["maintain action"], record["maintain text"]
    sustain = f"Sustain {standard_words(slot).title()}".strip()
    yield Line(sustain, text) if text or not slot else Line("Special", f"Maintain {slot}")
    yield Line("Boost", record["boost"])


def _aim(origin: str, details: str) -> list[Line]:
    """The range and target of "Near" and "burst 5, one ally"."""
    distance, *targets = split_outside_brackets(details, ",")
    if not distance[:1].isdigit() and names_targets(distance):
        distance, targets = "", [distance, *targets]
    return [Line("Range", f"{origin} {distance}".strip()), Line("Target", ", ".join(targets))]
