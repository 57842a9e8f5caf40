"""How large the dictionary has grown, and how much of real text it covers."""

from collections import Counter
from datetime import timedelta
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, Sum
from django.db.models.functions import Coalesce, TruncDate
from django.utils import timezone

from curation.dictionary.models import KNOWN, Side, Status, Translation
from curation.pairs.models import Pair
from curation.texts.selectors import corpora_of, known_words
from curation.wordlists.commonness import frequency_list

FEWEST_RUNNING_WORDS = 1000
FREQUENCY_LIST = "wordfreq"


def growth_rows(pair: Pair) -> list[dict[str, Any]]:
    """Today's known pairs, by the day on which each was accepted or else added."""
    days = Translation.objects.filter(pair=pair, status__in=KNOWN).annotate(
        day=TruncDate(Coalesce("accepted_at", "created_at"))
    )
    added = {(day, status): count for day, status, count in days.values_list("day", "status").annotate(Count("pk"))}
    if not added:
        return []
    dates = {day for day, _status in added}
    totals: Counter[str] = Counter()
    rows = []
    today, eve = timezone.localdate(), min(dates) - timedelta(days=1)
    # At least a week, so that the plot's axis is in days.
    for day in sorted({min(eve, today - timedelta(days=7)), eve, *dates, today}):
        totals.update({status: added.get((day, status), 0) for status in KNOWN})
        rows.append({"date": day.isoformat(), "accepted": totals[Status.ACCEPTED], "imported": totals[Status.IMPORTED]})
    return rows


def text_rows(pair: Pair) -> list[dict[str, Any]]:
    rows = []
    for side, language in ((Side.TARGET, pair.target), (Side.SOURCE, pair.source)):
        words = known_words(pair, side)
        is_covered = Q(Exists(words.filter(key=OuterRef("key"))))
        for corpus in corpora_of(pair):
            sums = corpus.counts.filter(side=side).aggregate(
                words=Sum("count", default=0), covered=Sum("count", filter=is_covered, default=0)
            )
            if sums["words"]:
                share = sums["covered"] / sums["words"] if sums["words"] >= FEWEST_RUNNING_WORDS else None
                rows.append({"text": corpus.name, "language": language.code, "words": sums["words"], "covered": share})
        if words.exists() and (zipf := frequency_list(language.code)):
            found = zipf.keys() & words.values_list("key", flat=True).iterator()
            share = sum(10 ** zipf[key] for key in found) / sum(10**value for value in zipf.values())
            rows.append({"text": FREQUENCY_LIST, "language": language.code, "words": None, "covered": share})
    return rows
