"""The Orcus spreadsheets, and tables like them: one monster, power or trap a row."""

from functools import partial

from bloodied.formats.contents import Contents, Listing, Skipped, Source
from bloodied.formats.sheets import monsters, powers, traps
from bloodied.formats.sheets.table import Record, Table, tables_in
from bloodied.model.errors import BadInput


def read_sheets(source: Source) -> Contents | None:
    tables = tables_in(source)
    if not tables:
        return None
    contents = Contents()
    for table in tables:
        _add_table(table, contents)
    return contents


def _add_table(table: Table, contents: Contents) -> None:
    columns = set(table.columns)
    is_traps = "countermeasures" in columns or "attack attack bonus" in columns
    noun = "trap" if is_traps else "monster" if monsters.is_table(columns) else "power"
    knows = {"trap": traps.knows, "monster": monsters.knows, "power": powers.knows}[noun]
    if not table.records:
        contents.skipped.append(Skipped(table.where, "no rows stand under the column headings"))
    for column, printed in table.columns.items():
        if not knows(column) and any(record.has(column) for record in table.records):
            contents.skipped.append(Skipped(table.where, f'the column "{printed}" is not read'))
    for record in table.records:
        try:
            _check(record, noun)
            if noun == "power":
                contents.cards.append(powers.read_power(record))
            else:
                read = traps.read_trap if is_traps else monsters.read_monster
                listing = Listing(record["name"], record.where, partial(read, record))
                contents.creatures.append(listing)
        except BadInput as fault:
            contents.skipped.append(Skipped(record.where, str(fault)))


def _check(record: Record, noun: str) -> None:
    name = record["name"]
    if name.lower() in ("chapter", "sub-chapter"):
        raise BadInput(f"a chapter heading, not a {noun}")
    if name.lower().rstrip("s:") in ("total", "grand total", "sum", "average"):
        raise BadInput(f"a row of totals, not a {noun}")
    if name.lower() == "name":
        raise BadInput(f"the column headings again, not a {noun}")
    if not name:
        raise BadInput(f"the row has no name, so it is not a {noun}")
    if set(filter(None, record.cells.values())) <= {name, "0"}:
        raise BadInput(f'only "{name}" stands in the row, so it is not a {noun}')
