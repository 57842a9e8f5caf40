"""JSON Lines, read as a table whose header is the keys."""

import json
from typing import Any

from curation.imports import limits
from curation.imports.formats.plain import count_lines, split_lines
from curation.imports.mapping import CREDIT_COLUMNS, SIDES, credit_cells, join_list
from curation.imports.messages import gettext as _
from curation.imports.records import Credit, Row
from inference.errors import InputError
from inference.text import clean


def read(text: str) -> list[Row]:
    limits.check_table_size(count_lines(text))
    columns: dict[str, None] = {}
    rows = []
    for number, line in enumerate(_array_items(text) or split_lines(text), 1):
        if line.strip():
            cells = _cells(line.rstrip(", \t"), number)
            if not cells.keys() <= columns.keys():
                columns |= dict.fromkeys(cells)
                limits.check_table_size(number, len(columns))
            rows.append(Row(number, [cells.get(column, "") for column in columns]))
    return [Row(0, [clean(column) for column in columns]), *rows]


def _array_items(text: str) -> list[str]:
    """One JSON array is read as if each of its items were a line."""
    if not text[:100].lstrip().startswith("["):
        return []
    try:
        items = json.loads(text)
        limits.check_table_size(len(items))
        return [json.dumps(item) for item in items]
    except (ValueError, RecursionError) as error:
        raise InputError(_("Line %(line)s: the JSON is broken.") % {"line": getattr(error, "lineno", 1)}) from None


def _cells(line: str, number: int) -> dict[str, str]:
    try:
        record = json.loads(line)
        cells = {key: _text(value) if value or value == 0 else "" for key, value in record.items()}
        for side in SIDES:
            if (examples := _objects(record, f"{side}_examples")) is not None:
                cells[f"{side}_examples"] = join_list(_text(e.get("text")) for e in examples)
                cells[f"{side}_example_translations"] = join_list(_text(e.get("translation")) for e in examples)
        if (objects := _objects(record, "credits")) is not None:
            del cells["credits"]
            credits = (
                Credit(_text(o.get("licence")), _text(o.get("credit")), bool(o.get("model_written"))) for o in objects
            )
            cells.update(zip(CREDIT_COLUMNS, credit_cells(tuple(credits)), strict=True))
    except (ValueError, AttributeError, RecursionError):
        message = _("Line %(line)s is not a JSON object. JSON Lines has one whole object on each line.")
        raise InputError(message % {"line": number}) from None
    return cells


def _objects(record: dict[str, Any], key: str) -> list[dict[str, Any]] | None:
    value = record.get(key)
    return value if isinstance(value, list) and all(isinstance(item, dict) for item in value) else None


def _text(value: object) -> str:
    match value:
        case str():
            return clean(value)
        case list():
            return join_list(map(_text, value))
        case None | dict():
            return ""
    return json.dumps(value)
