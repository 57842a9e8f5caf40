"""An Excel workbook: the table, and a second sheet with the terms and credits."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import xlsxwriter
from django.utils.translation import gettext as _

from curation.exports.about import About
from curation.exports.archives import file_blocks
from curation.exports.formats.tables import HEADER, table_rows
from curation.exports.rows import Link
from inference.errors import InputError

MAX_PAIRS = 1_048_575
MAX_CELL_LENGTH = 32_767


def write_xlsx(about: About, links: Iterable[Link]) -> Iterator[bytes]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder, "dictionary.xlsx")
        with xlsxwriter.Workbook(path, {"constant_memory": True, "tmpdir": folder}) as book:
            book.set_properties({"title": about.title, "comments": " ".join([*about.warnings, about.terms])})
            # Cells formatted as text stay text when someone edits them, too.
            as_text = book.add_format({"num_format": "@"})
            bold = book.add_format({"bold": True})
            _write_pairs(book.add_worksheet("Pairs"), table_rows(about, links), as_text, bold)
            notes = book.add_worksheet("About")
            notes.set_column(0, 0, 110, book.add_format({"text_wrap": True, "num_format": "@"}))
            for row, paragraph in enumerate([about.title, *about.paragraphs]):
                _write_text(notes, row, 0, paragraph[:MAX_CELL_LENGTH], None if row else bold)
        with path.open("rb") as file:
            yield from file_blocks(file)


def _write_pairs(sheet: Any, rows: Iterable[tuple[object, ...]], as_text: Any, bold: Any) -> None:
    for column, name in enumerate(HEADER):
        sheet.set_column(column, column, 24 if column < 2 else max(12, len(name) + 4))
        sheet.write_string(0, column, name, bold)
    sheet.freeze_panes(1, 2)
    row = 0
    for row, cells in enumerate(rows, 1):
        for column, cell in enumerate(cells):
            if isinstance(cell, int | float):
                sheet.write_number(row, column, cell)
            elif cell:
                _write_text(sheet, row, column, str(cell), as_text)
    sheet.autofilter(0, 0, row, len(HEADER) - 1)


def _write_text(sheet: Any, row: int, column: int, text: str, style: Any) -> None:
    if len(text) > MAX_CELL_LENGTH:
        raise InputError(_("Row %(row)d has more text than a cell in Excel can hold. Choose CSV.") % {"row": row + 1})
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would copy such a string into the sheet as markup.
        sheet.write_rich_string(row, column, text[:1], text[1:2], text[2:])
    else:
        sheet.write_string(row, column, text, style)
