"""Reading labelled examples and the lines to label, with no database."""

import re
from dataclasses import dataclass
from itertools import pairwise
from pathlib import PurePath

from curation.imports import files, headers
from curation.imports.formats.detect import open_file, table_rows
from curation.imports.formats.plain import split_lines
from curation.imports.messages import gettext as _
from curation.imports.records import Row
from inference.classification.base import MAX_LABELS, MAX_TRAINING_CHARACTERS, Example
from inference.errors import InputError
from inference.text import clean, word_key

LONGEST_LABEL = 100
_TABLE_ENDINGS = {".csv", ".tsv", ".xlsx", ".jsonl"}
_BLANK_ROW = re.compile(r'(?:[ ,;|]|" ?")*')


@dataclass(frozen=True)
class Examples:
    rows: list[Example]
    # Rows that lack a text or a label.
    skipped: int


def read_examples(file: files.File, name: str = "") -> Examples:
    """Text from the first column and labels from the last. Labels that differ only in case are one."""
    rows = files.read_rows(file, name)
    try:
        return _examples(rows[headers.first_wide_row(rows) :])
    except InputError as error:
        raise InputError(f"{name or file!s}: {error}" if name or not isinstance(file, bytes) else str(error)) from None


def read_unlabelled(data: bytes, name: str) -> list[str]:
    """Every line of a text file, or the first column under a table's header. Blank rows keep their places."""
    if PurePath(name.lower()).suffix not in _TABLE_ENDINGS:
        return files.read_lines(data, name)
    opened = open_file(data)
    rows, written = table_rows(opened), split_lines(opened.text)
    column, lines = _text_column(rows[1:]), []
    for above, row in pairwise(rows):
        start = row.line - 1
        # In CSV, the lines between two rows may instead be the rest of a quoted cell.
        while start > above.line and (not written or _BLANK_ROW.fullmatch(clean(written[start - 1]))):
            start -= 1
        lines += [*[""] * (row.line - 1 - start), _cell(row, column)]
    return lines


def _examples(rows: list[Row]) -> Examples:
    last = max(column for column, cell in enumerate(rows[0].cells) if cell)
    if overfull := next((row for row in rows if any(row.cells[last + 1 :])), None):
        message = _("Line %(line)s has more cells than the first. Put quote marks round each text.")
        raise InputError(message % {"line": overfull.line})
    # A heading is not among the labels below it, so a table that lacks a header loses no example.
    body = [row for row in rows if row.cells != rows[0].cells]
    if any(word_key(_cell(row, last)) == word_key(rows[0].cells[last]) for row in body):
        body = rows
    first = _text_column(body)
    if first >= last:
        raise InputError(_("The table needs a header, the text in its first column and the label in its last."))
    whole = [(text, label) for row in body if (text := _cell(row, first)) and (label := _cell(row, last))]
    spellings: dict[str, str] = {}
    examples = [(text, spellings.setdefault(word_key(label), label)) for text, label in whole]
    if len(spellings) < 2:
        raise InputError(_("The last column needs at least two different labels, below a header."))
    is_text = len(spellings) > len({text for text, _label in examples}) or max(map(len, spellings)) > LONGEST_LABEL
    if is_text or len(spellings) > MAX_LABELS:
        message = _(
            "The last column must hold the labels: at most %(most)s different ones, of up to %(length)s characters."
        )
        raise InputError(message % {"most": MAX_LABELS, "length": LONGEST_LABEL})
    if sum(len(text) for text, _label in examples) > MAX_TRAINING_CHARACTERS:
        message = _("The examples may have at most %(most)s million characters. Use a part of them.")
        raise InputError(message % {"most": MAX_TRAINING_CHARACTERS // 10**6})
    return Examples(examples, len(body) - len(examples))


def _text_column(rows: list[Row]) -> int:
    """The first, unless it only numbers the rows."""
    return int(bool(rows) and not any(letter.isalpha() for row in rows for letter in _cell(row, 0)))


def _cell(row: Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""
