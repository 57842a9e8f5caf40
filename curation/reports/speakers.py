"""The figures that come from speakers' answers."""

from collections import Counter, defaultdict
from typing import Any

from django.db.models import Count, Q

from curation.dictionary.models import Status
from curation.pairs.models import Pair
from curation.reports.confidence import Outcome
from curation.reports.estimates import FEWEST, Estimate, estimate_of
from curation.review.selectors import agreement, audited, rechecked, standing_votes


def audits(pair: Pair) -> list[Outcome]:
    """The audited first proposals that speakers have settled. A disputed one was not accepted."""
    settled = audited(pair).filter(
        merged_into=None, translation__status__in=[Status.ACCEPTED, Status.REJECTED, Status.DISPUTED]
    )
    return [
        (prior or 0, status == Status.ACCEPTED) for prior, status in settled.values_list("prior", "translation__status")
    ]


def blind_reviews(pair: Pair) -> Estimate:
    return estimate_of(map(bool, rechecked(pair).values_list("survived", flat=True)))


def agreement_rows(pair: Pair) -> list[dict[str, Any]]:
    found = agreement(pair)
    enough = found.translations >= FEWEST
    return [{"pairs": found.translations, "agreed": found.share, "alpha": found.alpha}] if enough else []


def dialect_rows(pair: Pair) -> list[dict[str, Any]]:
    dialects = list(pair.dialects.annotate(members=Count("speakers")).order_by("name"))
    if not dialects:
        return []
    # A pair that names no dialect holds for all.
    accepted = Counter(
        dict(pair.translations.filter(status=Status.ACCEPTED).values_list("dialects").annotate(Count("pk")))
    )
    votes = (
        standing_votes(pair).filter(translation__assessment__is_audit=True).values_list("voter__dialect", "translation")
    )
    # Each audited word counts once for a dialect, by its speakers' majority, which keeps the interval honest.
    majorities = defaultdict(list)
    for dialect, _translation, yes, total in votes.annotate(yes=Count("pk", filter=Q(ticked=True)), total=Count("pk")):
        majorities[dialect].append(2 * yes > total)
    return [
        {
            "dialect": dialect.name,
            "speakers": dialect.members,
            "accepted": accepted[None] + accepted[dialect.pk],
            "first": estimate_of(majorities[dialect.pk]),
        }
        for dialect in dialects
    ]
