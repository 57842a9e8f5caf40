"""Streaming tables that a spreadsheet opens without running any cell."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from curation.imports.mapping import escape_formula

BLOCK_SIZE = 64 * 1024
# Without it, Excel reads a CSV file in the computer's legacy code page.
BYTE_ORDER_MARK = "\ufeff".encode()

Rows = Iterable[Sequence[object]]


def table_blocks(
    header: Sequence[str], rows: Rows, *, dialect: str = "excel", escape: Callable[[str], str] = escape_formula
) -> Iterator[bytes]:
    buffer = io.StringIO()
    writer = csv.writer(buffer, dialect)
    for row in chain([header], rows):
        writer.writerow([escape(cell) if cell and isinstance(cell, str) else cell for cell in row])
        if buffer.tell() > BLOCK_SIZE:
            yield buffer.getvalue().encode()
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue().encode()


def csv_blocks(header: Sequence[str], rows: Rows) -> Iterator[bytes]:
    yield BYTE_ORDER_MARK
    yield from table_blocks(header, rows)


def download(filename: str, content_type: str, blocks: Iterable[bytes]) -> StreamingHttpResponse:
    response = StreamingHttpResponse(blocks, content_type=content_type)
    response["Content-Disposition"] = str(content_disposition_header(True, filename))
    return response


def csv_response(filename: str, header: Sequence[str], rows: Rows) -> StreamingHttpResponse:
    """Text that would be a formula is escaped as the importer expects. Numbers stay numbers, and None is empty."""
    return download(filename, "text/csv; charset=utf-8", csv_blocks(header, rows))
