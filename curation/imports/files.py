"""Reading the files that people bring, with no database.

Each function takes a path or the file's bytes, and raises InputError with a message that names the cause.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from curation.imports import headers, limits
from curation.imports.entries import read_entries
from curation.imports.formats import delimited, lift, mdf
from curation.imports.formats.detect import Opened, open_file, table_rows
from curation.imports.formats.plain import decode, split_lines
from curation.imports.languages import Language, Languages, is_widely_spoken, language_of_heading
from curation.imports.messages import gettext as _
from curation.imports.reading import Choices, Reading
from curation.imports.records import Row
from curation.imports.tables import Table
from inference.errors import InputError
from inference.text import MAX_WORD_LENGTH, clean, word_key

File = bytes | str | Path
_COUNT = re.compile(r"\d{1,15}(\.0+)?|\d{1,3}([., ]\d{3}){1,4}")


def read_dictionary(data: bytes, languages: Languages | None = None, choices: Choices | None = None) -> Reading:
    """A dictionary in any format, with its problem rows and all that a preview shows."""
    choices = choices or Choices()
    opened = open_file(data, choices.part)
    reading = Reading(opened.format, parts=opened.parts, part=opened.part)
    if len(opened.parts) > 1 and not choices.part:
        message = _("Only the largest sheet, “%(part)s”, is read. The workbook has: %(parts)s.")
        reading.notices.append(message % {"part": opened.part, "parts": ", ".join(opened.parts)})
    if opened.format in {"lift", "mdf"}:
        lexicon = lift.read(opened.text) if opened.format == "lift" else mdf.read(opened.text)
        read_entries(reading, lexicon, languages, choices)
    else:
        Table(reading, table_rows(opened), languages, choices).read_pairs(choices.split)
    return reading


def read_pairs(file: File, name: str = "", *, source: str = "", target: str = "") -> list[tuple[str, str]]:
    """The distinct spellings of the pairs that an import would add. Without language codes, in the file's direction."""
    with _contents(file, name) as data:
        reading = read_dictionary(data, (Language(source), Language(target)) if source and target else None)
        if reading.doubt:
            raise InputError(reading.doubt)
        if reading.problems and not reading.pairs:
            raise InputError(_("Line %(line)s: %(reason)s") % reading.problems[0]._asdict())
    # As in the database, the first spelling of a word stands for those that differ in case or apostrophe.
    sides = []
    for side in (0, 1):
        spellings = [pair[side].spelling for pair in reading.pairs]
        first: dict[str, str] = {}
        standard = {word: first.setdefault(word_key(word), word) for word in dict.fromkeys(spellings)}
        sides.append(map(standard.__getitem__, spellings))
    return list(dict.fromkeys(zip(*sides, strict=True)))


def read_rows(file: File, name: str = "") -> list[Row]:
    """Every row of a CSV, TSV, XLSX or JSON Lines file that is not blank, titles and header included."""
    with _contents(file, name) as data:
        return table_rows(open_file(data))


def read_columns(file: File, columns: Sequence[str], name: str = "") -> list[Row]:
    """The cells under the given headings, in that order. A table with no header must have just those columns."""
    wanted = [headers.plain_heading(column) for column in columns]
    with _contents(file, name) as data:
        rows = table_rows(open_file(data))
        for at, row in enumerate(rows[: headers.ROWS_ABOVE_HEADER]):
            found = [headers.plain_heading(cell) for cell in row.cells]
            if set(wanted) <= set(found):
                return _select(rows[at + 1 :], [found.index(column) for column in wanted])
        body = rows[headers.first_wide_row(rows) :]
        if len(body[0].cells) != len(columns) or set(wanted) & set(map(headers.plain_heading, body[0].cells)):
            raise InputError(_("The table needs a header with the columns %(names)s.") % {"names": ", ".join(columns)})
        return _select(body, range(len(columns)))


def read_sentence_pairs(file: File, name: str = "", *, source: str = "", target: str = "") -> list[tuple[str, str]]:
    """The rows that have text in both columns. Cells are never split, and repeated rows stay."""
    with _contents(file, name) as data:
        opened = open_file(data)
        reading = Reading(opened.format)
        table = Table(
            reading, table_rows(opened), (Language(source), Language(target)) if source and target else None, Choices()
        )
        if reading.doubt:
            raise InputError(reading.doubt)
        for line, cells in table.body:
            if opened.format == "csv" and any(cells[table.width :]):
                message = _("Line %(line)s has more cells than the others. Put quote marks round each sentence.")
                raise InputError(message % {"line": line})
    rows = _select(table.body, [table.columns["source"], table.columns["target"]])
    return [(cells[0], cells[1]) for _line, cells in rows if all(cells)]


def read_words(file: File, name: str = "", *, language: str = "") -> list[str]:
    """The distinct words of a list with one a line, or of a table's first column of words, in order."""
    with _contents(file, name) as data:
        rows = _word_rows(open_file(data), Language(language) if language else None)
        words: dict[str, str] = {}
        for line, (word, *_rest) in rows:
            if len(word) > MAX_WORD_LENGTH:
                message = _("Line %(line)s is longer than %(limit)s characters. The list needs one word a line.")
                raise InputError(message % {"line": line, "limit": MAX_WORD_LENGTH})
            if word:
                words.setdefault(word_key(word), word)
    return list(words.values())


def read_text(file: File, name: str = "") -> list[str] | dict[str, int]:
    """The lines of running text that are not blank, or, for a table of words and counts, the counts."""
    with _contents(file, name) as data:
        opened = open_file(data)
        if opened.format in {"xlsx", "jsonl"}:
            return _counts(opened.rows) or [" ".join(filter(None, row.cells)) for row in opened.rows if row.line]
        lines = [line for line in split_lines(opened.text) if line.strip()]
        opening = [line[:1000] for line in lines[:200]]
        for delimiter in "\t;, ":
            if _counts(
                [Row(0, next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))) for line in opening]
            ):
                return _counts(delimited.read(opened.text, delimiter))
        return list(filter(None, map(clean, lines)))


def read_lines(file: File, name: str = "") -> list[str]:
    """Every line, blank ones too, for commands that write a line for each."""
    with _contents(file, name) as data:
        return [clean(line) for line in split_lines(decode(data))]


def read_bytes(path: str | Path) -> bytes:
    try:
        limits.check_file_size(Path(path).stat().st_size)
        return Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None


@contextmanager
def _contents(file: File, name: str) -> Iterator[bytes]:
    data = file if isinstance(file, bytes) else read_bytes(file)
    name = name or ("" if isinstance(file, bytes) else str(file))
    try:
        yield data
    except InputError as error:
        raise InputError(f"{name}: {error}" if name else str(error)) from None


def _select(rows: Sequence[Row], columns: Sequence[int]) -> list[Row]:
    return [Row(line, [cells[i] if i < len(cells) else "" for i in columns]) for line, cells in rows]


def _word_rows(opened: Opened, language: Language | None) -> list[Row]:
    rows = table_rows(opened)
    top = rows[: headers.ROWS_ABOVE_HEADER]
    if 2 * sum(sum(map(bool, row.cells)) > 1 for row in top) > len(top):
        rows = rows[headers.first_wide_row(rows) :]
        columns = range(len(rows[0].cells))
    else:
        columns = range(max(len(row.cells) for row in top))
    is_table = sum(map(bool, rows[0].cells)) > 1
    # In a bare list “kata” or “word” is a heading only if it stands out from the words below.
    for at, row in enumerate(rows[: 1 if is_table else 3]):
        stands_out = not any(cell[:1].isupper() for below in rows[at + 1 : at + 20] for cell in below.cells)
        marks = [(_heading_rank(cell, language), -index) for index, cell in enumerate(row.cells)]
        rank, index = max(marks)
        cell = row.cells[-index]
        if any(map(str.isdigit, row.cells)):
            break
        if rank and (is_table or (stands_out and cell[0].isupper()) or (at == 0 and cell.lower() in _BARE_HEADINGS)):
            return _select(rows[at + 1 :], [-index])
    column = next(
        (i for i in columns if any(re.search(r"[^\W\d]", "".join(row.cells[i : i + 1])) for row in rows[1:50] or rows)),
        0,
    )
    return _select(rows, [column])


_BARE_HEADINGS = frozenset({"word", "words", "headword", "source"})


def _heading_rank(cell: str, language: Language | None) -> int:
    if language and cell and language.is_named(cell):
        return 2
    role = headers.role_of(cell, None)
    if role == "language":
        return int((len(cell) > 3 and is_widely_spoken(language_of_heading(cell) or "")) or cell == "ind")
    return int(role in {"word", "source"})


def _counts(rows: list[Row]) -> dict[str, int]:
    """Empty unless nearly every row is a word and a whole number."""
    counts: Counter[str] = Counter()
    others = 0
    for _line, row in rows:
        cells = [cell for cell in row if cell]
        if len(cells) == 2 and cells[0].count(" ") < 3 and _COUNT.fullmatch(cells[1]):
            counts[cells[0]] += int(re.sub(r"\.0{1,2}$|\D", "", cells[1]))
        else:
            others += 1
    return dict(counts) if others <= max(min(3, len(counts)), len(rows) // 20) else {}
