"""Fills a pair with made-up words by bulk SQL, for tests and benchmarks that need a large dictionary quickly."""

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from curation.dictionary.bulk import insert_rows, refresh_statistics, reset_sequences
from curation.dictionary.keys import derived_columns
from curation.dictionary.models import Origin, Side, Status, Translation, Word
from curation.dictionary.services import alphabet_of
from curation.imports.models import Import

_SYLLABLES = [consonant + vowel for consonant in "bcdghjklmnprstwy" for vowel in "aeiou"]
_AFFIXES = [("", ""), ("di", ""), ("", "kan"), ("ber", "")]
_TO_TARGET = str.maketrans("ae", "oa")


def source_word(number):
    """A different word for each number. Four numbers in a row are one root with different affixes."""
    root, form = divmod(number, len(_AFFIXES))
    # Multiplying by a prime scatters neighbours over the whole alphabet, and repeats none.
    rest, size = root * 7_368_787 % len(_SYLLABLES) ** 4, len(_SYLLABLES)
    prefix, suffix = _AFFIXES[form]
    return prefix + "".join(_SYLLABLES[rest // size**place % size] for place in range(4)) + suffix


def target_word(number):
    return source_word(number).replace("o", "ua").translate(_TO_TARGET)


def fill(pair, count, *, start=0, status=Status.IMPORTED):
    """Link source_word(n) to target_word(n) for `count` numbers from `start`. Returns the range of their ids."""
    numbers = range(start, start + count)
    proposed = status == Status.PROPOSED
    with transaction.atomic():
        sources = _add_words(pair, Side.SOURCE, map(source_word, numbers), count, wanted=proposed)
        targets = _add_words(pair, Side.TARGET, map(target_word, numbers), count, wanted=False)
        ids = _next_ids(Translation, count)
        insert_rows(
            Translation,
            ["id", "source", "target"],
            zip(ids, sources, targets, strict=True),
            pair=pair.pk,
            status=status.value,
            probability=0.7 if proposed else None,
            accepted_at=timezone.now() if status == Status.ACCEPTED else None,
        )
        if status == Status.IMPORTED:
            batch = Import.objects.create(pair=pair, name="made-up words", licence="CC0 1.0")
            insert_rows(Origin, ["translation"], zip(ids), kind="import", batch=batch.pk)
        reset_sequences(Word, Translation)
    refresh_statistics(Word, Translation, Origin)
    return ids


def _next_ids(model, count):
    first = (model.objects.aggregate(last=Max("id"))["last"] or 0) + 1
    return range(first, first + count)


def _add_words(pair, side, spellings, count, *, wanted):
    ids, alphabet = _next_ids(Word, count), alphabet_of(pair, side)
    rows = ((pk, word, *derived_columns(word, alphabet)) for pk, word in zip(ids, spellings, strict=True))
    names = ["id", "spelling", "key", "search_key", "sort_key"]
    insert_rows(Word, names, rows, pair=pair.pk, side=side.value, wanted=wanted)
    return ids
