"""CSV, TSV and JSON Lines: a row for each pair."""

import json
from collections.abc import Iterable, Iterator

from curation.exports.about import About
from curation.exports.formats.text import evidence_cells, in_blocks
from curation.exports.rows import EVIDENCE_COLUMNS, Link
from curation.exports.spreadsheets import csv_blocks, table_blocks
from curation.imports.mapping import COLUMNS, to_cells, to_json

HEADER = (*COLUMNS, *EVIDENCE_COLUMNS)


def table_rows(about: About, links: Iterable[Link]) -> Iterator[tuple[object, ...]]:
    tags = about.head.tag, about.gloss.tag
    return ((*to_cells(link.record, *tags).values(), *evidence_cells(link)) for link in links)


def write_csv(about: About, links: Iterable[Link]) -> Iterator[bytes]:
    return csv_blocks(HEADER, table_rows(about, links))


def write_tsv(about: About, links: Iterable[Link]) -> Iterator[bytes]:
    return table_blocks(HEADER, table_rows(about, links), dialect="excel-tab")


def write_jsonl(about: About, links: Iterable[Link]) -> Iterator[bytes]:
    encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
    tags = about.head.tag, about.gloss.tag
    return in_blocks(encode(to_json(link.record, *tags) | link.evidence._asdict()) + "\n" for link in links)
