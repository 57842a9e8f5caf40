"""Excel workbooks."""

import io
import re
from typing import Any

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from curation.imports import limits
from curation.imports.formats import archive
from curation.imports.messages import gettext as _
from curation.imports.records import Row
from inference.errors import InputError
from inference.text import clean

# Only cells with content have a closing tag; a formatted empty cell closes itself and takes no room.
_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]{0,500}?\br\s*=\s*["']([A-Za-z]{1,9})(\d{1,12})["'][^<>]{0,500}(?<!/)>""")
_CHUNK = 4_000_000


def is_workbook(member_names: list[str]) -> bool:
    return "xl/workbook.xml" in member_names


def read(data: bytes) -> dict[str, list[Row]]:
    """The rows of each visible sheet that has any, by the sheet's name."""
    _check_extent(data)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {
            sheet.name: _rows(book.get_sheet_by_name(sheet.name, load_merged_cells=True))
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
        }
    except CalamineError:
        raise InputError(_("The workbook is damaged. Open it in a spreadsheet program and save it again.")) from None
    return {name: rows for name, rows in sheets.items() if rows}


def _check_extent(data: bytes) -> None:
    """The parser holds a sheet as a full grid, so one cell in the far corner would take all memory."""
    with archive.opened(data) as book:
        archive.check_unpacked_size(sum(member.file_size for member in book.infolist()))
        for member in book.infolist():
            rows, columns, tail = 0, 0, b""
            with book.open(member) as part:
                while chunk := part.read(_CHUNK):
                    if cells := _CELL.findall(tail + chunk):
                        letters, numbers = zip(*cells, strict=True)
                        rows = max(rows, *map(int, numbers))
                        columns = max(columns, *map(_column_number, set(letters)))
                        limits.check_table_size(rows, columns)
                    tail = chunk[-1000:]


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters.upper())))


def _rows(sheet: CalamineSheet) -> list[Row]:
    grid: list[list[Any]] = sheet.to_python(False, preserve_errors=True)
    # A headword is often one tall cell beside its several translations.
    filled = 0
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        if left == right and top < len(grid) and left < len(grid[top]):
            below = grid[top + 1 : bottom + 1]
            limits.check_table_size((filled := filled + len(below)) // 10)
            for row in below:
                row[left] = grid[top][left]
    return [Row(line, cells) for line, values in enumerate(grid, 1) if any(cells := [_text(value) for value in values])]


def _text(value: object) -> str:
    match value:
        case str():
            return clean(value)
        case bool():
            return str(value).lower()
        case float() if value.is_integer():
            return str(int(value))
        case CellError():
            return value.value
    return str(value)
