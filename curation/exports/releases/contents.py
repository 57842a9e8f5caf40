"""Reading a release back, and finding in it words that have been restricted since."""

import csv
import hashlib
import io
import json
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.cache import cache

from curation.dictionary.models import Side
from curation.exports.models import Release
from curation.imports.mapping import unescape_formula
from curation.lookup.privacy import restricted_in
from curation.pairs.models import Pair
from inference.text import word_key

PAIRS = "pairs.jsonl"
CHANGES = "changes.csv"
WORD_FIELDS = ("side", "key", "part_of_speech", "gender", "sense")

# A line of PAIRS or a row of CHANGES.
Row = dict[str, Any]


def word_in(row: Row, side: str) -> tuple[str, ...]:
    return side, word_key(row[side]), row[f"{side}_part_of_speech"], row[f"{side}_gender"], row[f"{side}_sense_note"]


@contextmanager
def _opened(release: Release, name: str) -> Iterator[io.TextIOWrapper]:
    with release.archive.open("rb") as file, zipfile.ZipFile(file) as archive:
        yield io.TextIOWrapper(archive.open(f"{release.name}/{name}"), "utf-8-sig", newline="")


def pair_rows(release: Release) -> Iterator[Row]:
    with _opened(release, PAIRS) as lines:
        yield from map(json.loads, lines)


def change_rows(release: Release) -> Iterator[Row]:
    if release.sheet["changes"]:
        with _opened(release, CHANGES) as lines:
            for row in csv.DictReader(lines):
                yield {column: unescape_formula(cell) for column, cell in row.items()}


class Restrictions:
    """A pair's restricted words as they are now."""

    def __init__(self, pair: Pair) -> None:
        restricted = pair.words.filter(restricted=True)
        self.words = sorted(restricted.values_list(*WORD_FIELDS))
        self._spellings = {word[:2] for word in self.words}
        self._quotes = restricted_in(pair)
        alike = pair.words.filter(side__in=Side.values, key__in=restricted.values("key"), restricted=False)
        alike = alike if self.words else alike.none()
        self._homographs = {
            (*word, "" if self._quotes(note) else note) for *word, note in alike.values_list(*WORD_FIELDS)
        }

    def forbid(self, row: Row) -> bool:
        return bool(self.words) and any(self._forbid_side(row, side) for side in Side.values)

    def _forbid_side(self, row: Row, side: str) -> bool:
        word = word_in(row, side)
        if word[:2] in self._spellings and word not in self._homographs:
            return True
        texts = [text for example in row.get(f"{side}_examples", ()) for text in example.values()]
        return any(map(self._quotes, [word[-1], *texts]))


def holds_restricted_words(release: Release) -> bool:
    """The release is read once for each new list of restricted words."""
    restrictions = Restrictions(release.pair)
    if not restrictions.words:
        return False
    key = "release-restricted:" + hashlib.sha256(repr((release.sha256, restrictions.words)).encode()).hexdigest()

    def scan() -> bool:
        return any(any(map(restrictions.forbid, read(release))) for read in (pair_rows, change_rows))

    return bool(cache.get_or_set(key, scan, timeout=30 * 24 * 3600))
