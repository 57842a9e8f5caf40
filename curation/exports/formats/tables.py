"""CSV, TSV and JSON Lines: a row for each pair."""

import json
from collections.abc import Iterable, Iterator

from curation.exports.about import About
from curation.exports.formats.text import evidence_cells, in_blocks
from curation.exports.rows import EVIDENCE_COLUMNS, Link
from curation.exports.spreadsheets import csv_blocks, table_blocks
from curation.imports.mapping import COLUMNS, escape_formula, to_cells, to_json
from inference.text import clean

HEADER = (*COLUMNS, *EVIDENCE_COLUMNS)


def table_rows(about: About, links: Iterable[Link]) -> Iterator[tuple[object, ...]]:
    tags = about.head.tag, about.gloss.tag
    return ((*to_cells(link.record, *tags).values(), *evidence_cells(link)) for link in links)


def write_csv(about: About, links: Iterable[Link]) -> Iterator[bytes]:
    return csv_blocks(HEADER, table_rows(about, links))


def write_tsv(about: About, links: Iterable[Link]) -> Iterator[bytes]:
    return table_blocks(HEADER, table_rows(about, links), dialect="excel-tab", escape=_on_one_line)


def _on_one_line(cell: str) -> str:
    """Scripts cut TSV at every tab and line break, quoted or not."""
    return escape_formula(cell if cell.isprintable() else clean(cell))


def write_jsonl(about: About, links: Iterable[Link]) -> Iterator[bytes]:
    encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
    tags = about.head.tag, about.gloss.tag
    return in_blocks(encode(to_json(link.record, *tags) | link.evidence._asdict()) + "\n" for link in links)
