"""Word lists and tables of word counts."""

import csv
import re
from collections import Counter
from statistics import mode

from curation.imports import headers
from curation.imports.formats import delimited
from curation.imports.languages import Language, is_widely_spoken, language_of_heading
from curation.imports.mapping import unescape_formula
from curation.imports.records import Row

_GROUPED = re.compile(r"\d{1,3}([., ']\d{3}){1,4}")
_NUMBER = re.compile(r"\d{1,15}(\.\d+)?([eE]\+?\d{1,2})?")
_FIGURES = re.compile(r"\d[\d.,]*(e-?\d+)?", re.IGNORECASE)
_LETTER = re.compile(r"[^\W\d]")
_ROWS_JUDGED = 50
_HEADINGS = frozenset({"word", "words", "headword", "source", "word list", "daftar kata"})
_DOUBTFUL_HEADINGS = frozenset({"kata", "lemma", "term"})
_COUNT_HEADINGS = frozenset({"count", "frequency", "freq", "frekuensi", "jumlah"})
_TOTALS = frozenset({"total", "sum", "jumlah"})


def word_column(rows: list[Row], language: Language | None, *, previewed: bool = False) -> tuple[list[Row], int]:
    """The rows below any title and header, and the column that holds the words.

    Where someone will check the result, a first line that could be a heading or a word is taken for a heading.
    """
    widths = [sum(map(bool, row.cells)) for row in rows[:_ROWS_JUDGED]]
    usual = mode(widths[::-1] or [1])
    numbered = [any(map(is_number, row.cells)) for row in rows[:_ROWS_JUDGED]]
    for at, row in enumerate(rows[: min(len(rows) - 1, headers.ROWS_ABOVE_HEADER)]):
        ranks = [_heading_rank(cell, language) for cell in row.cells]
        column = ranks.index(max(ranks))
        cell, below_titles = row.cells[column], all(" " in "".join(above.cells) for above in rows[:at])
        # Above a bare list, “kata” may be its first word.
        is_sure = widths[at] > 1 or _stands_out(cell, rows[at + 1 : at + 20]) or (at == 0 and cell.lower() in _HEADINGS)
        is_likely = below_titles and (ranks[column] > 1 or cell.lower() in _HEADINGS | _DOUBTFUL_HEADINGS)
        if ranks[column] and not numbered[at] and (is_sure or (previewed and is_likely)):
            return rows[at + 1 :], column
        could_be_title = " " in "".join(row.cells) or (at < 2 and not "".join(row.cells).islower())
        if widths[at] >= usual and not (usual == 1 and could_be_title):
            break
    # With no heading that we know, a table starts where its rows begin to have a number each, or their full width.
    start = 0
    if usual > 1:
        for regular in ([width > 1 for width in widths], numbered):
            if any(regular[: headers.ROWS_ABOVE_HEADER]) and all(regular[regular.index(True) :]):
                start = regular.index(True)
    wordy = Counter(
        i for row in rows[start:][:_ROWS_JUDGED] for i, cell in enumerate(row.cells) if _LETTER.search(cell)
    )
    return rows[start:], min((i for i in wordy if 2 * wordy[i] >= max(wordy.values())), default=0)


def is_number(cell: str) -> bool:
    return bool(_FIGURES.fullmatch(cell))


def _stands_out(cell: str, below: list[Row]) -> bool:
    return cell[:1].isupper() and not any(word[:1].isupper() for row in below for word in row.cells)


def _heading_rank(cell: str, language: Language | None) -> int:
    if language and cell and language.is_named(cell):
        return 2
    role = headers.role_of(cell, None)
    if role == "language":
        return int((len(cell) > 3 and is_widely_spoken(language_of_heading(cell) or "")) or cell == "ind")
    return int(role in {"word", "source"} or cell.lower() in _HEADINGS)


def counts_in_text(text: str, lines: list[str]) -> dict[str, int]:
    for delimiter in "\t;, ":
        opening = (next(csv.reader([line[:1000]], delimiter=delimiter, skipinitialspace=True)) for line in lines[:200])
        if counts_in_rows([Row(0, [cell.strip() for cell in cells]) for cells in opening]):
            return counts_in_rows(delimited.read(text, delimiter))
    return {}


def counts_in_rows(rows: list[Row]) -> dict[str, int]:
    """Empty unless nearly every row is a word and a number."""
    found = [(word, count) for word, cell in _words_and_counts(rows) if (count := _count(cell)) is not None and word]
    if len(rows) - len(found) > max(min(3, len(found)), len(rows) // 20):
        return {}
    if found and found[-1][0].lower() in _TOTALS and 2 * found[-1][1] == sum(count for _word, count in found):
        found.pop()
    counts: Counter[str] = Counter()
    for word, count in found:
        counts[unescape_formula(word)] += count
    return dict(counts)


def _words_and_counts(rows: list[Row]) -> list[tuple[str, str]]:
    for at, row in enumerate(rows[: headers.ROWS_ABOVE_HEADER]):
        counted = [index for index, cell in enumerate(row.cells) if cell.lower() in _COUNT_HEADINGS]
        if counted and (named := [i for i, cell in enumerate(row.cells) if _heading_rank(cell, None)]):
            word, count = named[0], counted[0]
            return [(cells[word], cells[count]) for _line, cells in rows[at + 1 :] if len(cells) > max(word, count)]
    filled = ([cell for cell in row.cells if cell] for row in rows)
    pairs = [(cells[0], cells[1]) for cells in filled if len(cells) == 2 and cells[0].count(" ") < 3]
    # As `uniq -c` writes them.
    is_count_first = all(count.isdigit() and " " not in word for count, word in pairs[:200])
    return [(word, count) for count, word in pairs] if is_count_first else pairs


def _count(cell: str) -> int | None:
    if cell.isascii() and cell.isdigit() and len(cell) < 16:
        return int(cell)
    if _GROUPED.fullmatch(cell):
        return int(re.sub(r"\D", "", cell))
    return max(1, round(float(cell))) if _NUMBER.fullmatch(cell) else None
