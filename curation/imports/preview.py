"""Reading a file against a pair: the one path behind the preview, a dry run and the import itself."""

import gc
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from curation.dictionary.models import Side, Word
from curation.dictionary.services import chunks
from curation.exports.spreadsheets import csv_blocks
from curation.imports.files import read_dictionary
from curation.imports.formats.detect import PartNeededError
from curation.imports.languages import Language
from curation.imports.mapping import COLUMNS, LANGUAGE_COLUMNS, SIDES
from curation.imports.plan import Plan, find_present
from curation.imports.reading import Choices, Reading
from curation.imports.records import PairRecord
from curation.imports.writing import count_known
from curation.pairs.models import Pair
from inference.errors import InputError

SHOWN_PAIRS = 8
SHOWN_ROWS = 50


@dataclass
class Prepared:
    pair: Pair
    reading: Reading
    plan: Plan

    def check(self) -> None:
        """Refuse what must not be imported as it stands."""
        if self.reading.doubt:
            raise InputError(self.reading.doubt)
        if not self.plan.pairs:
            first = [_("Line %(line)s: %(reason)s") % problem._asdict() for problem in self.reading.problems[:1]]
            raise InputError(" ".join([_("The file holds no pair that can be imported."), *first]))

    def preview(self, *, new: int | None = None) -> dict[str, Any]:
        """As JSON, in the shape of api.PreviewSerializer."""
        reading, pairs = self.reading, self.plan.pairs
        if new is None:
            new = len(pairs) - count_known(find_present(self.pair, self.plan).pairs.values())
        credits = Counter(credit for record in pairs.values() for credit in record.credits)
        return {
            "format": reading.format,
            "entries": reading.entries,
            "senses": reading.senses,
            "pairs": len(pairs),
            "new": new,
            "present": len(pairs) - new,
            "repeated": len(reading.pairs) - len(pairs),
            "rejected": len(reading.problems),
            "mended": len(reading.mended),
            "columns": [field._asdict() for field in reading.fields],
            "roles": reading.roles,
            "header": reading.header,
            "split": reading.split,
            "parts": reading.parts[:SHOWN_ROWS],
            "part": reading.part,
            "sample": [_shown(record) for record in _spread(reading.pairs)],
            "problems": [
                {"line": line, "reason": reason, **{side: cells.get(side, "")[:80] for side in SIDES}}
                for line, reason, cells in reading.problems[:SHOWN_ROWS]
            ],
            "mends": [
                {"line": line, "before": before[:80], "after": after[:80]}
                for line, before, after in reading.mended[:SHOWN_ROWS]
            ],
            "not_kept": [{"name": name, "count": count} for name, count in reading.not_kept.most_common(200)],
            "credits": [{**credit._asdict(), "pairs": count} for credit, count in credits.most_common(SHOWN_ROWS)],
            "dialects": list(self.plan.marks["dialects"]),
            "labels": list(self.plan.marks["labels"]),
            "notices": reading.notices,
            "doubt": reading.doubt,
        }

    def rejected_rows(self) -> bytes:
        """A table that can be put right and imported in its turn."""
        problems = self.reading.problems
        used = {*SIDES, *(column for problem in problems for column in problem.cells)}
        # The languages state the direction, and also that the cells are not to be split.
        tags = (
            {}
            if self.reading.split
            else dict(zip(LANGUAGE_COLUMNS, (self.pair.source.tag, self.pair.target.tag), strict=True))
        )
        columns = [column for column in COLUMNS if column in used or column in tags]
        rows = (
            [*((tags | cells).get(column, "") for column in columns), line, reason] for line, reason, cells in problems
        )
        return b"".join(csv_blocks([*columns, "line", "problem"], rows))


def prepare(pair: Pair, data: bytes, choices: Choices) -> Prepared:
    """Writes nothing. The pair need not be saved yet."""
    source, target = (
        Language(language.code, language.name, partial(_known_words, pair, side) if pair.pk else None)
        for language, side in ((pair.source, Side.SOURCE), (pair.target, Side.TARGET))
    )
    with many_objects():
        try:
            reading = read_dictionary(data, (source, target), choices)
        except PartNeededError as question:
            reading = Reading("lift", parts=question.parts, doubt=str(question))
        return Prepared(pair, reading, Plan(pair, reading.pairs))


@contextmanager
def many_objects() -> Iterator[None]:
    """The cycle collector would walk millions of rows again and again, and find nothing: they hold no cycles."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _known_words(pair: Pair, side: Side, keys: list[str]) -> set[str]:
    words = Word.objects.filter(pair=pair, side=side)
    return {key for chunk in chunks(keys) for key in words.filter(key__in=chunk).values_list("key", flat=True)}


def _spread(records: list[PairRecord]) -> list[PairRecord]:
    """The first few show whether the header was found, and the rest what the file is like."""
    half = SHOWN_PAIRS // 2
    return records[:half] + records[half :: max(1, len(records) // half)][-half:]


def _shown(record: PairRecord) -> dict[str, str]:
    shown = {"marks": ", ".join(record.dialects + record.labels)}
    for side, word in zip(SIDES, (record.source, record.target), strict=True):
        shown[side] = word.spelling
        shown[f"{side}_details"] = ", ".join(filter(None, (word.part_of_speech, word.gender, word.sense_note)))
    return shown
