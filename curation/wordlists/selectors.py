from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from curation.dictionary.models import KNOWN, Side, Translation, Word
from curation.dictionary.services import chunks
from curation.pairs.models import Pair
from inference.text import word_key


class SourceWord(NamedTuple):
    id: int
    wanted: bool
    restricted: bool
    translated: bool


def _translated() -> Exists:
    return Exists(Translation.objects.filter(source=OuterRef("pk"), status__in=KNOWN))


def source_words(pair: Pair, keys: Sequence[str]) -> dict[str, list[SourceWord]]:
    """The homographs that the pair has for each of these keys."""
    found = defaultdict(list)
    for chunk in chunks(keys):
        words = Word.objects.filter(pair=pair, side=Side.SOURCE, key__in=chunk).annotate(translated=_translated())
        for key, *fields in words.values_list("key", *SourceWord._fields):
            found[key].append(SourceWord(*fields))
    return dict(found)


def waiting_words(pair: Pair, containing: str = "") -> QuerySet[Word]:
    """Words on the list that have no translation in the dictionary yet, commonest first."""
    words = Word.objects.filter(~_translated(), pair=pair, wanted=True).order_by("-commonness", "id")
    return words.filter(key__contains=word_key(containing)) if containing else words
