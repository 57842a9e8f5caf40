from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import QuerySet

from curation.dictionary.models import Side, Word
from curation.dictionary.selectors import IS_TRANSLATED, waiting_words
from curation.dictionary.services import chunks
from curation.pairs.models import Pair
from inference.text import word_key


class SourceWord(NamedTuple):
    id: int
    wanted: bool
    restricted: bool
    translated: bool


def source_words(pair: Pair, keys: Sequence[str]) -> dict[str, list[SourceWord]]:
    """The homographs that the pair has for each of these keys."""
    found = defaultdict(list)
    for chunk in chunks(keys):
        words = Word.objects.filter(pair=pair, side=Side.SOURCE, key__in=chunk).annotate(translated=IS_TRANSLATED)
        for key, *fields in words.values_list("key", *SourceWord._fields):
            found[key].append(SourceWord(*fields))
    return dict(found)


def listed_words(pair: Pair, containing: str = "") -> QuerySet[Word]:
    """The waiting words, commonest first."""
    words = waiting_words(pair).order_by("-commonness", "id")
    return words.filter(key__contains=word_key(containing)) if containing else words
