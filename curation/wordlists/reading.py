"""Getting words, commonest first, out of a table, a typed list, running text or a frequency list."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import langcodes
import regex
from django.utils.translation import gettext as _

from curation.imports import languages
from curation.imports.records import Row
from curation.imports.wordcounts import is_number, word_column
from curation.pairs.languages import Language
from curation.wordlists.commonness import frequency_list, from_rank, in_language
from inference.errors import InputError
from inference.text import MAX_WORD_LENGTH, clean, word_key

MAX_WORDS = 100_000
_TOP_ROWS = 10
_LONGEST_PHRASE = 5
_THOUSANDS = regex.compile(r"[1-9]\d{0,2}([.,]\d{3})+")
_BULLET = regex.compile(r"^(\d+[.)]|[-*•–])\s+")
_COUNT_AFTER = regex.compile(r"(?<=\p{L}\p{M}*)[ ,;:]+(?=\d[\d.,]*$)")
_SEPARATOR = regex.compile(r"[,;،、\n]")
_TOKEN = regex.compile(r"[\p{L}\p{M}\p{N}\p{Cf}]+(?:['’-][\p{L}\p{M}\p{N}\p{Cf}]+)*|[.!?:\n\"“]")
_CAPITALISES_NOUNS = frozenset({"de", "lb", "gsw", "nds"})


class Listed(NamedTuple):
    spelling: str
    commonness: float
    # It had a capital where the words around it had none.
    capitalised: bool = False
    is_heading: bool = False


def too_many() -> InputError:
    return InputError(_("At most %(most)d words can be added at once. Split the list.") % {"most": MAX_WORDS})


def from_frequency_list(language: Language) -> Iterator[Listed]:
    known = frequency_list(language.code)
    if not known:
        raise InputError(_("There is no built-in list for %(language)s.") % {"language": language})
    return (Listed(word, score) for word, score in known.items() if regex.search(r"\p{L}", word))


def from_running_text(language: Language, text: str) -> list[Listed]:
    counts: Counter[str] = Counter()
    in_lower_case, mid_sentence, starts_sentence = set(), set(), True
    for match in _TOKEN.finditer(text):
        token = match[0]
        if is_word := any(map(str.isalpha, token)):
            counts[token] += 1
            if token == token.lower():
                in_lower_case.add(token)
            elif not starts_sentence:
                mid_sentence.add(token)
        starts_sentence = not is_word and not token.isdigit()
    merged: Counter[str] = Counter()
    for token, count in counts.items():
        is_name = token in mid_sentence and token.lower() not in in_lower_case
        merged[token if is_name else token.lower()] += count
    return _scored(language, merged.items(), by_count=False)


def from_typed_list(language: Language, text: str) -> list[Listed]:
    """Cells pasted from a spreadsheet have tabs between them."""
    lines = (_BULLET.sub("", line.strip(" ")) for line in text.splitlines())
    return from_table(language, (Row(number, line.split("\t")) for number, line in enumerate(lines, 1)))


def from_table(language: Language, table: Iterable[Row]) -> list[Listed]:
    """One column of words, with or without a title, a header, row numbers and a column of counts."""
    cleaned = (Row(row.line, _cells(row.cells)) for row in table)
    rows = list(islice((row for row in cleaned if any(row.cells)), MAX_WORDS + _TOP_ROWS + 1))
    if len(rows) > MAX_WORDS + _TOP_ROWS:
        raise too_many()
    body, column = word_column(rows, languages.Language(language.code, language.name), previewed=True)
    start = len(rows) - len(body)
    count_column = _count_column(body)
    # Words with commas between them, which a table's reader has taken for columns.
    widths = Counter(sum(map(bool, row.cells)) for row in body)
    is_loose = (
        not start and count_column is None and (len(body) == 1 or max(widths.values(), default=0) < 0.7 * len(body))
    )
    counted = [
        (phrase, _count(_cell(row, count_column)))
        for row in body
        for cell in (row.cells if is_loose else [_cell(row, column)])
        for phrase in _phrases(cell, row.line)
    ]
    headings = [cell for row in rows[:start] for cell in row.cells if 0 < len(cell) <= MAX_WORD_LENGTH]
    listed = _scored(language, counted, by_count=count_column is not None)
    return listed + [Listed(heading, 0, is_heading=True) for heading in headings]


def _cells(cells: list[str]) -> list[str]:
    cells = [clean(cell.replace("\n", ";")) for cell in cells]
    return _COUNT_AFTER.split(cells[0], maxsplit=1) if len(cells) == 1 else cells


def _cell(row: Row, column: int | None) -> str:
    return row.cells[column] if column is not None and column < len(row.cells) else ""


def _count_column(rows: list[Row]) -> int | None:
    """A column of numbers that only rise holds ranks or row numbers, not counts."""
    for column in range(max((len(row.cells) for row in rows[:50]), default=0)):
        cells = [cell for row in rows if (cell := _cell(row, column))]
        if len(cells) > len(rows) / 2 and all(map(is_number, cells)):
            numbers = list(map(_count, cells))
            if numbers[0] > 1 or numbers != sorted(set(numbers)):
                return column
    return None


def _count(cell: str) -> float:
    digits = regex.sub("[.,]", "", cell) if _THOUSANDS.fullmatch(cell) else cell.replace(",", ".")
    try:
        return float(digits)
    except ValueError:
        return 0


def _phrases(cell: str, line: int) -> list[str]:
    pieces = [piece for piece in map(str.strip, _SEPARATOR.split(_BULLET.sub("", cell))) if piece]
    if any(len(piece) > MAX_WORD_LENGTH or piece.count(" ") >= 2 * _LONGEST_PHRASE for piece in pieces):
        message = _("Line %(line)d is too long for a word or a phrase. If this is a text, paste it as running text.")
        raise InputError(message % {"line": line})
    return pieces


def _scored(language: Language, counted: Iterable[tuple[str, float]], *, by_count: bool) -> list[Listed]:
    """A list's own counts decide its order. Without them the built-in list does, or else the order given."""
    spellings: dict[str, str] = {}
    counts: dict[str, float] = {}
    for spelling, count in counted:
        key = word_key(spelling)
        if key and len(spelling) <= MAX_WORD_LENGTH:
            counts[key] = counts.get(key, 0) + count
            if key not in spellings or spelling.islower():
                spellings[key] = clean(spelling)
    if len(spellings) > MAX_WORDS:
        raise too_many()
    capitals_tell = langcodes.Language.get(language.code).language not in _CAPITALISES_NOUNS
    # A spreadsheet or a phone has put a capital on nearly every word.
    if capitals_tell and sum(word[0].isupper() for word in spellings.values()) > 0.6 * len(spellings):
        spellings = {key: word.lower() for key, word in spellings.items()}
    by_list = not by_count and bool(frequency_list(language.code))
    listed = [
        Listed(
            spellings[key],
            in_language(language.code, key) if by_list else from_rank(rank),
            capitals_tell and spellings[key][0].isupper(),
        )
        for rank, key in enumerate(sorted(counts, key=lambda key: -counts[key]), 1)
    ]
    return sorted(listed, key=lambda word: -word.commonness)
