"""Telling whether a dictionary has changed, without reading it."""

from django.db import transaction

from curation.dictionary.models import Edition
from curation.pairs.models import Pair


def edition_of(pair: Pair) -> str:
    """Changes whenever a word pair comes or goes, or a word is edited or restricted."""
    return " ".join(map(str, pair.editions.order_by("id").values_list("id", flat=True)))


@transaction.atomic(savepoint=False)
def new_edition(pair_id: int) -> None:
    """Call it in the transaction that makes the change, or after it."""
    earlier = list(
        Edition.objects.filter(pair=pair_id).select_for_update(skip_locked=True).values_list("id", flat=True)
    )
    Edition.objects.create(pair_id=pair_id)
    Edition.objects.filter(pk__in=earlier).delete()
