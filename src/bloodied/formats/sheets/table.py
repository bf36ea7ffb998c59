"""A workbook or a CSV file as records: the rows under a row of column headings."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from bloodied.cards.layout.rows import Row, rows_of
from bloodied.formats.contents import Source
from bloodied.formats.other_files import OLD_OFFICE, ZIP, binary_kind
from bloodied.model.errors import BadInput
from bloodied.model.words import folded

MAX_UNPACKED_MEGABYTES = 100
MAX_CELLS = 5_000_000  # in the rectangle from A1 to a sheet's last row and column

_MAX_TITLE_ROWS = 30
_MOST_IN_PROSE = 8  # a line with more parts than this may be a row of headings
_HEADINGS = frozenset(
    {"hp", "hit points", "ac", "action", "frequency", "hit", "effect", "trigger", "countermeasures"}
)
# A whole number as a spreadsheet's number formats show it: 6.00, 6,0, 6.0E+00, (6) and 6-.
_WHOLE_NUMBER = re.compile(r"(-?\d+)[.,]0{1,2}|(-?\d(?:\.\d+)?[eE]\+?0?\d)|\((\d+)\)|(\d+)-")
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d{1,7})"[^<>]*(?<!/)>')


@dataclass(frozen=True, slots=True, eq=False)
class Record:
    """One row, by its folded column headings. The sheets hold a zero for an empty cell."""

    where: str
    cells: dict[str, str]

    def has(self, column: str) -> bool:
        return self.cells.get(column, "0") != "0"

    def __getitem__(self, column: str) -> str:
        """The cell's text on one line, without its markup."""
        return " ".join(row.text for row in self.rows(column))

    def number(self, column: str) -> str:
        """The text of a cell in which zero is a value."""
        return self[column] or self.cells.get(column, "")

    def rows(self, column: str) -> list[Row]:
        return [row for row in rows_of(self.cells[column]) if row.text] if self.has(column) else []


@dataclass(frozen=True, slots=True)
class Table:
    where: str
    columns: dict[str, str]  # each heading as printed, by its folded form
    records: list[Record]


def tables_in(source: Source) -> list[Table]:
    """Each sheet that has the headings of monsters, powers or traps."""
    if source.data.startswith((ZIP, OLD_OFFICE)):
        return _workbook_tables(source.data)
    table = None if binary_kind(source) else _csv_table(source.text)
    return [table] if table else []


def _is_headings(cells: Sequence[object]) -> bool:
    headings = {folded(str(cell)) for cell in cells}
    return "name" in headings and len(headings & _HEADINGS) > 1


def _table(grid: Iterable[Sequence[object]], place: str) -> Table | None:
    rows = enumerate(grid, 1)
    head = next((row for row in islice(rows, _MAX_TITLE_ROWS) if _is_headings(row[1])), None)
    if head is None:
        return None
    printed = [_text(cell) for cell in head[1]]
    columns = [folded(heading) for heading in printed]
    if repeated := next((name for name in columns if name and columns.count(name) > 1), None):
        raise BadInput(f'{place}row {head[0]} has two columns headed "{repeated}". Rename one.')
    records = []
    for number, row in rows:
        cells = {
            name: text for name, cell in zip(columns, row, strict=False) if (text := _text(cell))
        }
        if any(text != "0" for text in cells.values()):
            records.append(Record(f"{place}row {number}", cells))
    headings = {name: text for name, text in zip(columns, printed, strict=True) if name}
    return Table(f"{place}row {head[0]}", headings, records)


def _text(cell: object) -> str:
    text = str(cell).strip()
    whole = _WHOLE_NUMBER.fullmatch(text)
    if not whole:
        return text
    return whole[1] or (f"{float(whole[2]):.0f}" if whole[2] else f"-{whole[3] or whole[4]}")


def _csv_table(text: str) -> Table | None:
    """The separator is the one that parts a row of column headings."""
    opening = text[:100_000].split("\n")[:_MAX_TITLE_ROWS]
    for separator in ",;\t|":
        if any(_is_headings(line.replace('"', "").split(separator)) for line in opening):
            return _table(_csv_rows(text, separator), "")
        cells = opening[0].replace('"', "").split(separator)
        if len(cells) > _MOST_IN_PROSE and _is_headings(["name", *cells]):
            raise BadInput('row 1 has column headings, and none is "Name". Add that column.')
    return None


def _csv_rows(text: str, separator: str) -> Iterator[list[str]]:
    # Text pasted from a spreadsheet has tabs, and may have quotation marks that are only text.
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        yield from reader
    except csv.Error:
        raise BadInput(
            f"line {reader.line_num}: a cell is too long. Look for an unclosed quotation mark."
        ) from None


def _workbook_tables(data: bytes) -> list[Table]:
    from python_calamine import CalamineError, CalamineWorkbook  # only workbooks need it

    try:
        if data.startswith(ZIP) and not _is_safe_workbook(data):
            return []
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = workbook.sheet_names
        tables = [
            _table(
                workbook.get_sheet_by_name(name).to_python(skip_empty_area=False),
                f'sheet "{name}", ' if len(names) > 1 else "",
            )
            for name in names
        ]
    except (CalamineError, zipfile.BadZipFile, zlib.error, NotImplementedError, RuntimeError):
        raise BadInput(
            "this is not a workbook that can be opened: it may be damaged, cut short or locked"
            " with a password. Save it again as .xlsx or CSV."
        ) from None
    return [table for table in tables if table]


def _is_safe_workbook(data: bytes) -> bool:
    """False for another kind of archive. One too big to open is refused before it is unpacked."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_MEGABYTES << 20:
            raise BadInput(
                f"the file unpacks to over the limit of {MAX_UNPACKED_MEGABYTES} MB. Split it."
            )
        names = archive.namelist()
        for name in names:
            if name.startswith("xl/worksheets/"):
                _check_extent(archive.read(name))
    return any(name.startswith("xl/") or name == "content.xml" for name in names)


def _check_extent(sheet: bytes) -> None:
    """A sheet is read as one rectangle, so a stray far cell would take all the memory there is."""
    columns = rows = 0
    for cell in _FILLED_CELL.finditer(sheet):
        column = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(cell[1])))
        columns, rows = max(columns, column), max(rows, int(cell[2]))
        if columns * rows > MAX_CELLS:
            raise BadInput(
                f"with cell {cell[1].decode()}{cell[2].decode()}, a sheet is over the limit of"
                f" {MAX_CELLS:,} cells. Delete stray cells, or split it."
            )
