"""The figures that come from speakers' answers."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

from django.db.models import Count, F, Q

from curation.dictionary.models import Status, Translation
from curation.pairs.models import Pair
from curation.reports.confidence import Outcome
from curation.reports.estimates import FEWEST, Estimate, estimate_of
from curation.review.selectors import audited, rechecked, standing_votes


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
    judged = Translation.objects.alias(said=F("votes_for") + F("votes_against")).filter(pair=pair, said__gte=2)
    splits = {
        (yes, no): count for yes, no, count in judged.values_list("votes_for", "votes_against").annotate(Count("pk"))
    }
    return [agreement(splits)] if sum(splits.values()) >= FEWEST else []


def agreement(splits: Mapping[tuple[int, int], int]) -> dict[str, Any]:
    """Observed agreement and Krippendorff's alpha, from how many pairs had each count of (yes, no) votes."""
    all_yes = sum(yes * count for (yes, _no), count in splits.items())
    all_no = sum(no * count for (_yes, no), count in splits.items())
    votes = all_yes + all_no
    observed = sum(2 * yes * no / (yes + no - 1) * count for (yes, no), count in splits.items()) / votes
    by_chance = 2 * all_yes * all_no / (votes * (votes - 1))
    return {
        "pairs": sum(splits.values()),
        "agreed": 1 - observed,
        "alpha": 1 - observed / by_chance if by_chance else None,
    }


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
