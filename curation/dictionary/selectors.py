from django.db.models import Count, QuerySet

from curation.dictionary.models import KNOWN, Status, Translation
from curation.pairs.models import Pair


def known_translations(pair: Pair, *, with_restricted: bool = False) -> QuerySet[Translation]:
    translations = Translation.objects.filter(pair=pair, status__in=KNOWN)
    return translations if with_restricted else translations.filter(source__restricted=False, target__restricted=False)


def known_pairs(pair: Pair) -> list[tuple[str, str]]:
    """The spellings that models learn from. A model repeats what it has seen, so restricted words are left out."""
    return list(known_translations(pair).order_by("id").values_list("source__spelling", "target__spelling"))


def status_counts(pair: Pair) -> dict[str, int]:
    counted = Translation.objects.filter(pair=pair).values_list("status").annotate(count=Count("*")).order_by()
    return dict.fromkeys(Status.values, 0) | dict(counted)
