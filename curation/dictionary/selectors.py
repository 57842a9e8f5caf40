from collections.abc import Sequence

from django.db.models import Count, Exists, OuterRef, QuerySet

from curation.dictionary.models import KNOWN, Status, Translation, Word
from curation.pairs.models import Pair

IS_TRANSLATED = Exists(Translation.objects.filter(source=OuterRef("pk"), status__in=KNOWN))


def known_translations(pair: Pair, *, with_restricted: bool = False) -> QuerySet[Translation]:
    translations = Translation.objects.filter(pair=pair, status__in=KNOWN)
    return translations if with_restricted else translations.filter(source__restricted=False, target__restricted=False)


def known_pairs(pair: Pair) -> list[tuple[str, str]]:
    """The spellings that models learn from. A model repeats what it has seen, so restricted words are left out."""
    return list(known_translations(pair).order_by("id").values_list("source__spelling", "target__spelling"))


def waiting_words(pair: Pair, among: Sequence[int] | None = None) -> QuerySet[Word]:
    """Words on the list to translate that have no translation in the dictionary yet."""
    # Given ids, the pair is left out: SQLite would walk all of its words by that index.
    words = Word.objects.filter(pair=pair) if among is None else Word.objects.filter(pk__in=among)
    return words.filter(~IS_TRANSLATED, wanted=True)


def status_counts(pair: Pair) -> dict[str, int]:
    counted = Translation.objects.filter(pair=pair).values_list("status").annotate(count=Count("*")).order_by()
    return dict.fromkeys(Status.values, 0) | dict(counted)
