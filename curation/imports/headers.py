"""Finding a table's header, and what each heading means."""

import re
from collections.abc import Sequence

from curation.imports.languages import Languages, is_widely_spoken, language_of_heading
from curation.imports.mapping import COLUMNS, SIDES
from curation.imports.records import Row

ROWS_ABOVE_HEADER = 25
IGNORED = "ignored"
_HEADINGS = {
    "source": "src|source word|source text|source sentence|sumber|kata sumber|bahasa sumber|asal|kata asal|bahasa asal",
    "target": "tgt|trg|target word|target text|target sentence|sasaran|bahasa sasaran|tujuan|bahasa tujuan|kata tujuan",
    "word": "word|words|headword|head word|lemma|lexeme|entry|term|kata|kosakata|kosa kata|lema|entri|istilah|text|"
    "sentence|kalimat|teks|original",
    "translation": "translation|translations|gloss|meaning|equivalent|definition|terjemahan|arti|artinya|makna|padanan",
    "source_part_of_speech": "part of speech|pos|ps|word class|category|grammatical info|kelas kata|jenis kata",
    "source_gender": "gender",
    "source_sense_note": "sense note|sense",
    "source_examples": "example|examples|example sentence|contoh|contoh kalimat",
    "source_example_translations": "example translation|example translations|terjemahan contoh|arti contoh",
    "dialects": "dialect|dialek|logat",
    "labels": "label|usage|usage label|usage labels|register|speech level|ragam|tingkat tutur",
    "licence": "license|lisensi",
    "credit": "attribution",
    IGNORED: "no|nr|nomor|number|index|row|line|problem|note|notes|comment|comments|catatan|keterangan|date|tanggal|"
    "count|frequency|freq|frekuensi|jumlah|probability|score|origin|votes|unnamed 0",
}
_ROLES = {heading: role for role, headings in _HEADINGS.items() for heading in headings.split("|")}
_ROLES |= {column.replace("_", " "): column for column in COLUMNS}
_WORD_ROLES = (*SIDES, "word", "translation", "language")
_LONGEST_HEADING = 80


def plain_heading(cell: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", cell.lower()))


def role_of(cell: str, languages: Languages | None) -> str:
    """A name in mapping.COLUMNS, or `word`, `translation`, `ignored`, `language` (another one), or nothing."""
    if not cell or len(cell) > _LONGEST_HEADING:
        return ""
    role = _ROLES.get(plain_heading(cell), "")
    named = [side for side, language in zip(SIDES, languages or (), strict=False) if language.is_named(cell)]
    if len(named) > 1 and languages:
        exact = [
            side
            for side, lang in zip(SIDES, languages, strict=True)
            if cell.lower() in (lang.code.lower(), lang.name.lower())
        ]
        named = exact[:1]
    if (
        named
        and role in ("", IGNORED)
        and (not role or (languages and cell.lower() in {lang.code for lang in languages}))
    ):
        return named[0]
    return role or ("language" if language_of_heading(cell) else "")


def find_header(rows: Sequence[Row], languages: Languages | None) -> int | None:
    """The index of the header among the rows, if the table has one."""
    first = first_wide_row(rows)
    for index, row in enumerate(rows[:ROWS_ABOVE_HEADER]):
        cells = [cell for cell in row.cells if cell]
        # A row of words can be “kata, arti”, so further down it takes more to be a header.
        if len(cells) > 1 and _is_header(cells, languages, rows[index + 1 : index + 20], opens_table=index == first):
            return index
    return None


def first_wide_row(rows: Sequence[Row]) -> int:
    """The index of the first row below any title."""
    return next((i for i, row in enumerate(rows[:ROWS_ABOVE_HEADER]) if sum(map(bool, row.cells)) > 1), 0)


def _is_header(cells: list[str], languages: Languages | None, below: Sequence[Row], *, opens_table: bool) -> bool:
    roles = [role_of(cell, languages) for cell in cells]
    found = set(roles)
    if found >= set(SIDES) or found >= {"word", "translation"}:
        return True
    if len({cell.lower() for cell in cells}) == 1:
        return False
    others = [
        (language_of_heading(cell) or "", cell) for cell, role in zip(cells, roles, strict=True) if role == "language"
    ]
    codes = {code for code, _cell in others}
    # Nearly any three letters are some language's code, and many short words are some language's name.
    well_known = {code for code, cell in others if len(code) == 2 or (len(cell) > 3 and is_widely_spoken(code))}
    named = {code for code, cell in others if code in well_known and len(cell) > 3}
    stands_out = all(not cell[0].islower() for cell in cells) and all(
        not cell[:1].isupper() for row in below for cell in row.cells
    )
    if not opens_table:
        return len(named | found & set(SIDES)) > 1 or (bool(well_known) and len(codes) == len(cells) and "ind" in cells)
    if len(codes) > 1 and (well_known or any(code.startswith("qa") for code in codes)):
        return len(named) > 0 or all(len(cell) == 3 for _code, cell in others) or {"en", "id"} & codes != set()
    meaningful = found - {"", "language"}
    sure = len(meaningful | named)
    return sure > 1 or (sure == 1 and (stands_out or _names_one_language(cells, roles, named)))


def _names_one_language(cells: list[str], roles: list[str], named: set[str]) -> bool:
    """“indonesian, palembang” is a header, and “indonesia, endonesia” and “sunda, sundo” are words."""
    from rapidfuzz.distance import Levenshtein

    if not named and not set(roles) & set(SIDES):
        return False
    return Levenshtein.normalized_similarity(cells[-1].lower(), cells[-2].lower()) < 0.5


def word_columns(roles: Sequence[str]) -> list[int]:
    return [index for index, role in enumerate(roles) if role in _WORD_ROLES]
