"""Fills a pair with made-up words by bulk SQL, for benchmarks that need a large dictionary quickly."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Max, Model
from django.utils import timezone

from curation.dictionary.bulk import refresh_statistics
from curation.dictionary.keys import derived_columns
from curation.dictionary.models import Origin, Side, Status, Translation, Word
from curation.imports.models import Import
from curation.pairs.models import Pair

_SYLLABLES = [consonant + vowel for consonant in "bcdghjklmnprstwy" for vowel in "aeiou"]
_AFFIXES = [("", ""), ("di", ""), ("", "kan"), ("ber", "")]
_TO_TARGET = str.maketrans("ae", "oa")


def source_word(number: int) -> str:
    """A different word for each number. Four numbers in a row are one root with different affixes."""
    root, form = divmod(number, len(_AFFIXES))
    # Multiplying by a prime scatters neighbours over the whole alphabet, and repeats none.
    rest, size = root * 7_368_787 % len(_SYLLABLES) ** 4, len(_SYLLABLES)
    prefix, suffix = _AFFIXES[form]
    return prefix + "".join(_SYLLABLES[rest // size**place % size] for place in range(4)) + suffix


def target_word(number: int) -> str:
    return source_word(number).replace("o", "ua").translate(_TO_TARGET)


def insert_rows(model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Columns that are not named get their field's default. Foreign keys are named with `_id`."""
    rest = [field for field in model._meta.concrete_fields if field.column not in columns and not field.primary_key]
    defaults = [field.get_db_prep_save(field.get_default(), connection) for field in rest]
    names = ", ".join(f'"{name}"' for name in [*columns, *(field.column for field in rest)])
    full_rows = ((*row, *defaults) for row in rows)
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {model._meta.db_table} ({names}) FROM STDIN") as copy:
                for row in full_rows:
                    copy.write_row(row)
            for statement in connection.ops.sequence_reset_sql(no_style(), [model]):
                cursor.execute(statement)
        else:
            marks = ", ".join(["%s"] * (len(columns) + len(rest)))
            cursor.executemany(f"INSERT INTO {model._meta.db_table} ({names}) VALUES ({marks})", full_rows)


def _next_ids(model: Any, count: int) -> range:
    first = (model.objects.aggregate(last=Max("id"))["last"] or 0) + 1
    return range(first, first + count)


def fill(pair: Pair, count: int, *, start: int = 0, status: Status = Status.IMPORTED) -> range:
    """Link source_word(n) to target_word(n) for `count` numbers from `start`. Returns the translations' ids."""
    numbers = range(start, start + count)
    proposed = status == Status.PROPOSED
    with transaction.atomic():
        sources = _add_words(pair, Side.SOURCE, map(source_word, numbers), count, wanted=proposed)
        targets = _add_words(pair, Side.TARGET, map(target_word, numbers), count, wanted=False)
        ids = _next_ids(Translation, count)
        accepted_at = connection.ops.adapt_datetimefield_value(timezone.now() if status == Status.ACCEPTED else None)
        shared = (pair.pk, status.value, 0.7 if proposed else None, accepted_at)
        insert_rows(
            Translation,
            ["id", "source_id", "target_id", "pair_id", "status", "probability", "accepted_at"],
            ((*link, *shared) for link in zip(ids, sources, targets, strict=True)),
        )
        if status == Status.IMPORTED:
            batch = Import.objects.create(pair=pair, name="made-up words", licence="CC0 1.0")
            insert_rows(Origin, ["translation_id", "kind", "batch_id"], ((pk, "import", batch.pk) for pk in ids))
    refresh_statistics(Word, Translation, Origin)
    return ids


def _add_words(pair: Pair, side: Side, spellings: Iterable[str], count: int, *, wanted: bool) -> range:
    ids = _next_ids(Word, count)
    alphabet = pair.source_alphabet if side == Side.SOURCE else pair.target_alphabet
    shared = (pair.pk, side.value, wanted)
    insert_rows(
        Word,
        ["id", "spelling", "key", "search_key", "sort_key", "pair_id", "side", "wanted"],
        ((pk, word, *derived_columns(word, alphabet), *shared) for pk, word in zip(ids, spellings, strict=True)),
    )
    return ids
