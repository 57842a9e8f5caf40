"""Where each part of a pair stands in the files that we both write and read."""

import re
from collections.abc import Iterable, Mapping
from itertools import zip_longest
from typing import Any

from curation.imports.records import Credit, Example, PairRecord, WordRecord

SIDES = ("source", "target")
WORD_COLUMNS = ("part_of_speech", "gender", "sense_note", "id", "examples", "example_translations")
# A table with these two columns is one of our exports: it states its direction, and its cells are never split.
LANGUAGE_COLUMNS = ("source_language", "target_language")
CREDIT_COLUMNS = ("licence", "credit", "model_written")
COLUMNS = (
    *SIDES,
    "status",
    *(f"{side}_{column}" for side in SIDES for column in WORD_COLUMNS),
    "dialects",
    "labels",
    *CREDIT_COLUMNS,
    *LANGUAGE_COLUMNS,
)

PRODUCER = "LexSphere"
LIFT_DIALECT_TRAIT = "dialect-labels"
LIFT_LABEL_TRAIT = "usage-type"
MDF_DIALECT_MARKER = "zdialect"
MDF_LABEL_MARKER = "ue"
# What LIFT and MDF have no place for: the name of a sense's custom field, and the column that holds the same.
# The headword counts as the source.
CUSTOM_FIELDS = {
    "gender": "source_gender",
    "sense-note": "source_sense_note",
    **{"gloss-" + column.replace("_", "-"): f"target_{column}" for column in WORD_COLUMNS},
    **{column.replace("_", "-"): column for column in (*CREDIT_COLUMNS, "status")},
}

_FORMULA = re.compile(r"'*[=+\-@\t\r＝＋－＠]")
_LIST_ITEM = re.compile(r"((?:\\.?|[^\\|])*)\|", re.DOTALL)
_LIST_ESCAPE = re.compile(r"\\([\\|])")


def on_other_side(column: str) -> str:
    """`target_gender` for `source_gender`; a column that belongs to neither word stays."""
    side, underscore, rest = column.partition("_")
    return {"source": "target", "target": "source"}.get(side, side) + underscore + rest


def escape_formula(cell: str) -> str:
    """Put an apostrophe before a CSV or TSV cell that a spreadsheet would run, or that looks escaped already."""
    return "'" + cell if _FORMULA.match(cell) else cell


def unescape_formula(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def join_list(items: Iterable[str]) -> str:
    return " | ".join(item.replace("\\", "\\\\").replace("|", "\\|") for item in items).strip()


def split_list(cell: str) -> list[str]:
    if "\\" not in cell:
        return [item.strip() for item in cell.split("|")] if cell else []
    return [_LIST_ESCAPE.sub(r"\1", item.strip()) for item in _LIST_ITEM.findall(cell + " |")]


def to_cells(pair: PairRecord, source_language: str = "", target_language: str = "") -> dict[str, str]:
    """A pair's row, in the order of COLUMNS. Formulas are not yet escaped."""
    values = (
        pair.source.spelling,
        pair.target.spelling,
        pair.status,
        *_word_cells(pair.source),
        *_word_cells(pair.target),
        join_list(pair.dialects),
        join_list(pair.labels),
        *credit_cells(pair.credits),
        source_language,
        target_language,
    )
    return dict(zip(COLUMNS, values, strict=True))


def from_cells(cells: Mapping[str, str]) -> PairRecord:
    credits = zip_longest(*(split_list(cells.get(column, "")) for column in CREDIT_COLUMNS), fillvalue="")
    return PairRecord(
        _word_from_cells(cells, "source"),
        _word_from_cells(cells, "target"),
        tuple(filter(None, split_list(cells.get("dialects", "")))),
        tuple(filter(None, split_list(cells.get("labels", "")))),
        tuple(Credit(licence, credit, flag.lower() in {"yes", "true", "1"}) for licence, credit, flag in credits),
        cells.get("status", ""),
    )


def to_json(pair: PairRecord, source_language: str, target_language: str) -> dict[str, Any]:
    """A pair's line of JSON Lines: the table's columns, with real lists."""
    record: dict[str, Any] = {"source": pair.source.spelling, "target": pair.target.spelling, "status": pair.status}
    for side, word in zip(SIDES, (pair.source, pair.target), strict=True):
        record[f"{side}_part_of_speech"] = word.part_of_speech
        record[f"{side}_gender"] = word.gender
        record[f"{side}_sense_note"] = word.sense_note
        record[f"{side}_id"] = word.external_id
        record[f"{side}_examples"] = [example._asdict() for example in word.examples]
    return record | {
        "dialects": list(pair.dialects),
        "labels": list(pair.labels),
        "credits": [credit._asdict() for credit in pair.credits],
        "source_language": source_language,
        "target_language": target_language,
    }


def custom_fields(pair: PairRecord) -> dict[str, str]:
    """The custom fields of the LIFT or MDF sense for a pair whose source is the headword."""
    cells = to_cells(pair)
    return {name: cells[column] for name, column in CUSTOM_FIELDS.items() if cells[column]}


def mdf_marker(custom_field: str) -> str:
    return "z" + custom_field.replace("-", "_")


def credit_cells(credits: tuple[Credit, ...]) -> tuple[str, str, str]:
    return (
        join_list(credit.licence for credit in credits),
        join_list(credit.credit for credit in credits),
        join_list("yes" if credit.model_written else "no" for credit in credits),
    )


def _word_cells(word: WordRecord) -> tuple[str, ...]:
    if not word.examples:
        return (*word[1:5], "", "")
    texts, translations = zip(*word.examples, strict=True)
    return (*word[1:5], join_list(texts), join_list(translations) if any(translations) else "")


def _word_from_cells(cells: Mapping[str, str], side: str) -> WordRecord:
    part_of_speech, gender, note, external_id, texts, translations = (
        cells.get(f"{side}_{column}", "") for column in WORD_COLUMNS
    )
    examples = zip_longest(split_list(texts), split_list(translations), fillvalue="") if texts else ()
    return WordRecord(
        cells.get(side, ""), part_of_speech, gender, note, external_id, tuple(Example(*e) for e in examples if e[0])
    )
