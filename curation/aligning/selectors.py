from django.db.models import Count, Q, QuerySet

from curation.aligning.models import Alignment, Match
from curation.pairs.models import Pair

# A pair with a lower score than this deserves a look.
SURE = 0.9


def alignments_of(pair: Pair) -> QuerySet[Alignment]:
    return pair.alignments.select_related("job")


def matches_of(alignment: Alignment, *, doubtful: bool = False) -> QuerySet[Match]:
    """None until all are written."""
    matches = alignment.matches.all() if alignment.is_done else Match.objects.none()
    return matches.filter(score__lt=SURE) if doubtful else matches


def counts_of(alignment: Alignment) -> dict[str, int]:
    return matches_of(alignment).aggregate(
        found=Count("pk"), chosen=Count("pk", filter=Q(is_chosen=True)), doubtful=Count("pk", filter=Q(score__lt=SURE))
    )
