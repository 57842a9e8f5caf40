"""Reading the files that people bring, with no database.

Each function takes a path or the file's bytes, and raises InputError with a message that names the cause.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from curation.core.paths import parts_of
from curation.imports import headers, limits, wordcounts
from curation.imports.entries import read_entries
from curation.imports.formats import archive, lift, mdf, parallel
from curation.imports.formats.detect import open_file, table_rows
from curation.imports.formats.plain import decode, split_lines
from curation.imports.languages import Language, Languages
from curation.imports.messages import gettext as _
from curation.imports.reading import Choices, Reading
from curation.imports.records import PairRecord, Row
from curation.imports.tables import Table
from inference.errors import InputError
from inference.text import MAX_WORD_LENGTH, clean, word_key

File = bytes | str | Path

PARALLEL_HELP = "translated sentences: a table, a TMX file, or two line-aligned files as A,B or in a zip"


def read_dictionary(data: bytes, languages: Languages | None = None, choices: Choices | None = None) -> Reading:
    """A dictionary in any format, with its problem rows and all that a preview shows."""
    choices = choices or Choices()
    opened = open_file(data, choices.part)
    reading = Reading(opened.format, parts=opened.parts, part=opened.part)
    if len(opened.parts) > 1 and not choices.part:
        message = _("Only the largest sheet, “%(part)s”, is read. The workbook has: %(parts)s.")
        reading.notices.append(message % {"part": opened.part, "parts": ", ".join(opened.parts)})
    if opened.format == "tmx":
        raise InputError(_("This TMX file holds translated sentences, and is not a dictionary. Add it as a text."))
    if opened.format in {"lift", "mdf"}:
        lexicon = lift.read(opened.text) if opened.format == "lift" else mdf.read(opened.text)
        read_entries(reading, lexicon, languages, choices)
    else:
        Table(reading, table_rows(opened), languages, choices).read_pairs(choices.split)
    return reading


def read_records(file: File, name: str = "", *, source: str = "", target: str = "") -> list[PairRecord]:
    """The pairs that an import would add, with parts of speech and genders. Without codes, in the file's direction."""
    with _contents(file, name) as data:
        reading = read_dictionary(data, _languages(source, target))
        if reading.doubt:
            raise InputError(reading.doubt)
        if reading.problems and not reading.pairs:
            raise InputError(_("Line %(line)s: %(reason)s") % reading.problems[0]._asdict())
    return reading.pairs


def read_pairs(file: File, name: str = "", *, source: str = "", target: str = "") -> list[tuple[str, str]]:
    """The distinct spellings of those pairs."""
    records = read_records(file, name, source=source, target=target)
    # As in the database, the first spelling of a word stands for those that differ in case or apostrophe.
    sides = []
    for side in ("source", "target"):
        spellings = [getattr(pair, side).spelling for pair in records]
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
    """The rows that have text in both languages. Cells are never split, and repeated rows stay.

    A path that is no file's may name two line-aligned files, `a.id,a.min`, or two languages, `memory.tmx:id,min`.
    """
    paths, chosen = ([], None) if isinstance(file, bytes) else parts_of(file)
    if len(paths) == 2:
        rows = parallel.line_for_line(read_lines(paths[0]), read_lines(paths[1]), (str(paths[0]), str(paths[1])))
    else:
        if chosen:
            file, (source, target) = paths[0], chosen
        rows = read_sentence_rows(file, name, source=source, target=target)
    if whole := [row for row in rows if all(row)]:
        return whole
    with _contents(b"", name or ("" if isinstance(file, bytes) else str(file))):
        raise InputError(_("No row has a sentence in both languages."))


def read_sentence_rows(file: File, name: str = "", *, source: str = "", target: str = "") -> list[tuple[str, str]]:
    """One file's rows, those that lack a sentence too."""
    with _contents(file, name) as data:
        return parallel.read(data, _languages(source, target))


def read_words(file: File, name: str = "", *, language: str = "") -> list[str]:
    """The distinct words of a list with one a line, or of a table's first column of words, in order."""
    with _contents(file, name) as data:
        rows, column = wordcounts.word_column(table_rows(open_file(data)), Language(language) if language else None)
        words: dict[str, str] = {}
        for line, (word,) in _select(rows, [column]):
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
        if opened.format == "tmx":
            raise InputError(_("This TMX file holds translated sentences, and plain text is needed here."))
        if opened.format in {"xlsx", "jsonl"}:
            lines = [" ".join(filter(None, row.cells)) for row in opened.rows if row.line]
            return wordcounts.counts_in_rows(opened.rows) or lines
        lines = [line for line in split_lines(opened.text) if line.strip()]
        return wordcounts.counts_in_text(opened.text, lines) or list(filter(None, map(clean, lines)))


def read_lines(file: File, name: str = "") -> list[str]:
    """Every line, blank ones too, for commands that write a line for each."""
    with _contents(file, name) as data:
        return [clean(line) for line in split_lines(decode(archive.gunzipped(data)))]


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


def _languages(source: str, target: str) -> Languages | None:
    try:
        return (Language(source), Language(target)) if source and target else None
    except ValueError:
        raise InputError(_("“%(codes)s” are not two language codes.") % {"codes": f"{source},{target}"}) from None


def _select(rows: Sequence[Row], columns: Sequence[int]) -> list[Row]:
    return [Row(line, [cells[i] if i < len(cells) else "" for i in columns]) for line, cells in rows]
