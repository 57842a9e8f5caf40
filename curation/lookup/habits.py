"""Keeps each language's spelling habits at hand, and learns them again as its dictionary grows."""

import random

from django.core.cache import caches

from curation.dictionary.models import Word
from curation.dictionary.services import chunks
from curation.lookup import index
from curation.lookup.spelling import Habits, cuts
from curation.pairs.models import Pair

_SAMPLE = 1500
_SECONDS_KEPT = 3600


def habits_of(pair: Pair, sides: list[str]) -> dict[str, Habits]:
    newest = index.newest_word_id()
    habits = {}
    for side in sides:
        name = f"habits:{pair.pk}:{side}"
        known, good_until = caches["process"].get(name, (None, -1))
        if known is None or newest > good_until:
            words = _sample(pair, side, newest)
            stems = sorted({stem.encode() for word in words for _prefix, stem, _suffix in cuts(word)})
            known = Habits.learn(words, {hit.search_key.decode() for hit in index.with_keys(pair, side, stems)})
            caches["process"].set(name, (known, newest + len(words) // 5), _SECONDS_KEPT)
        habits[side] = known
    return habits


def _sample(pair: Pair, side: str, newest: int) -> list[str]:
    """All of a small dictionary. Of a large one, words drawn from all over it."""
    words = Word.objects.filter(pair=pair, side=side).order_by("search_key")
    keys = list(words.values_list("search_key", flat=True)[:_SAMPLE])
    if len(keys) == _SAMPLE:
        keys = keys[::10]
        ids = random.Random(0).sample(range(1, newest + 1), min(newest, 8 * _SAMPLE))
        for chunk in chunks(ids):
            # Filtered here, so that the database has only the primary key to go by.
            rows = Word.objects.filter(pk__in=chunk).values_list("pair", "side", "search_key")
            keys += [key for pair_id, own_side, key in rows if (pair_id, own_side) == (pair.pk, side)]
            if len(keys) >= _SAMPLE:
                break
    return [bytes(key).decode() for key in dict.fromkeys(keys)]
