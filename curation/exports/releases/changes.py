"""What was added, removed and changed between two releases. They are compared on disk, in constant memory."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from hashlib import blake2b

from curation.exports.releases.contents import Restrictions, Row, word_in
from curation.imports.mapping import SIDES

SHOWN = (*SIDES, *(f"{side}_{part}" for side in SIDES for part in ("part_of_speech", "gender", "sense_note")), "status")
HEADER = ("change", *SHOWN, "previous_status")
# Not the votes: one more of those does not change what the dictionary says.
COMPARED = (*SIDES, "status", "dialects", "labels", "source_examples", "target_examples")

_DIFFERENCES = """
    SELECT CASE WHEN old.pair IS NULL THEN 'added' ELSE 'changed' END, new.shown, old.shown
    FROM new LEFT JOIN old USING (pair) WHERE old.state IS NOT new.state
    UNION ALL
    SELECT 'removed', shown, shown FROM old WHERE pair NOT IN (SELECT pair FROM new)
"""


def change_table(
    old: Iterable[Row], new: Iterable[Row], restrictions: Restrictions, counts: Counter[str]
) -> Iterator[list[str]]:
    """Rows under HEADER, tallied into `counts`. A pair that went because it was restricted is counted, not named."""
    with closing(sqlite3.connect("")) as scratch:
        for table, rows in (("old", old), ("new", new)):
            scratch.execute(f"CREATE TABLE {table} (pair BLOB UNIQUE, state BLOB, shown TEXT)")
            scratch.executemany(f"INSERT OR IGNORE INTO {table} VALUES (?, ?, ?)", map(_stored, rows))
        for change, shown, before in scratch.execute(_DIFFERENCES):
            counts[change] += 1
            cells = json.loads(shown)
            if not restrictions.forbid(dict(zip(SHOWN, cells, strict=True))):
                status = "" if change == "removed" else cells[-1]
                yield [change, *cells[:-1], status, json.loads(before)[-1] if before else ""]


def _stored(row: Row) -> tuple[bytes, bytes, str]:
    pair = _digest([word_in(row, side) for side in SIDES])
    return pair, _digest([row[column] for column in COMPARED]), json.dumps([row[column] for column in SHOWN])


def _digest(value: object) -> bytes:
    return blake2b(repr(value).encode(), digest_size=16).digest()
