"""CSV and TSV."""

import csv
import io
import re
from collections import Counter
from itertools import islice
from typing import Literal

from curation.imports import limits
from curation.imports.formats.plain import count_lines, split_lines
from curation.imports.messages import gettext as _
from curation.imports.records import Row
from inference.errors import InputError
from inference.text import clean

_DELIMITERS = "\t;,|"
_EXCEL_HINT = re.compile(r'"?sep=(.)"?(?=[\r\n])', re.IGNORECASE)
_SAMPLE_ROWS = 200
_SAMPLE_CHARACTERS = 200_000


def read(text: str, delimiter: str = "") -> list[Row]:
    """The rows that are not blank, with clean cells."""
    lines = count_lines(text)
    limits.check_table_size(lines)
    if hint := _EXCEL_HINT.match(text):
        delimiter, text = hint[1], text[hint.end() :]
    delimiter = delimiter or find_delimiter(text) or "\t"
    limits.check_table_size(lines, text.count(delimiter) // (lines + 1))
    if '"' not in text:
        rows = _unquoted(text, delimiter)
    elif delimiter == "\t":
        rows = _tab_separated(text)
    else:
        rows = _quoted(text, delimiter)
    return [Row(line, cells) for line, raw in rows if any(cells := [cell and clean(cell) for cell in raw])]


def find_delimiter(text: str) -> str:
    """The one that cuts most of the first rows into the same number of cells. Empty for a single column."""
    sample = text[:_SAMPLE_CHARACTERS]
    shares = {delimiter: _even_share(sample, delimiter) for delimiter in _DELIMITERS if delimiter in sample}
    best = max(shares, key=shares.__getitem__, default="")
    return best if best and shares[best] >= 0.3 else ""


def _even_share(sample: str, delimiter: str) -> float:
    # Tabs are seldom part of a text, and TSV corpora have stray quote marks.
    quoting: Literal[0, 3] = csv.QUOTE_NONE if delimiter == "\t" else csv.QUOTE_MINIMAL
    reader = csv.reader(io.StringIO(sample[: csv.field_size_limit()], newline=""), delimiter=delimiter, quoting=quoting)
    widths = Counter(len(row) for row in islice((row for row in reader if "".join(row).strip()), _SAMPLE_ROWS))
    cut = [count for width, count in widths.items() if width > 1]
    if not cut:
        return float(not widths)
    return (sum(cut) if delimiter == "\t" else (3 * sum(cut) + max(cut)) / 4) / widths.total()


def _unquoted(text: str, delimiter: str) -> list[tuple[int, list[str]]]:
    return [(number, line.split(delimiter)) for number, line in enumerate(split_lines(text), 1)]


def _tab_separated(text: str) -> list[tuple[int, list[str]]]:
    """Spreadsheets quote their TSV and most other programs do not, so quoting must hold for the whole file."""
    try:
        rows = _parse(text, "\t")
    except InputError:
        return _unquoted(text, "\t")
    width = max(len(cells) for _line, cells in rows)
    for _line, cells in rows:
        if any("\t" in cell and (len(cells) < max(width, 2) or "\n" in cell or "\r" in cell) for cell in cells):
            return _unquoted(text, "\t")
    return rows


def _quoted(text: str, delimiter: str) -> list[tuple[int, list[str]]]:
    # Strict parsing finds a quote mark that is never closed, which would swallow the rows after it. It would also
    # refuse the spaces that people type after a closing mark.
    end = re.escape(delimiter)
    return _parse(re.sub(rf'(?<=[^"{end}\r\n])"[ \t]+(?=[\r\n]|\Z|{end} *")', '"', text), delimiter)


def _parse(text: str, delimiter: str) -> list[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
    rows, line = [], 1
    try:
        for cells in reader:
            rows.append((line, cells))
            line = reader.line_num + 1
    except csv.Error:
        message = _(
            'Line %(line)s: a cell starts with a quote mark (") and does not end with one. '
            "Close the quote or remove it."
        )
        raise InputError(message % {"line": line}) from None
    return rows
