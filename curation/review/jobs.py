from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from curation.accounts.models import User
from curation.dictionary.services import chunks
from curation.jobs.models import Job
from curation.jobs.services import Running, job
from curation.pairs.models import Pair
from curation.review.models import Card, Task
from curation.review.settling import WORDS_AT_ONCE, refresh

MOST_WORDS_AT_ONCE = 2 * WORDS_AT_ONCE


def headwords_of(pair: Pair, voter: int | None) -> QuerySet:
    """The ids of the headwords that one voter has answered, or of all that review knows."""
    if voter is None:
        return Task.objects.filter(pair=pair).values_list("pk", flat=True)
    return Card.objects.filter(voter=voter, turns__gt=0).values_list("task", flat=True)


@job(_("Working out every status again"), queue="interactive")
def recompute_in_background(running: Running, voter: int | None = None) -> None:
    ids = sorted(set(headwords_of(running.pair, voter)))
    for done, chunk in enumerate(chunks(ids, WORDS_AT_ONCE)):
        running.progress(done * WORDS_AT_ONCE / len(ids))
        refresh(running.pair, chunk)


def recompute(pair: Pair, *, voter: int | None = None, by: User | None = None) -> Job | None:
    """Settle one voter's headwords again, or everyone's: at once if they are few, and otherwise in a job."""
    ids: Iterable[int] = headwords_of(pair, voter)[: MOST_WORDS_AT_ONCE + 1]
    if len(few := list(ids)) > MOST_WORDS_AT_ONCE:
        # No lock: a job that is under way has already passed some words with the old figures.
        return recompute_in_background.start(pair, by=by, voter=voter)
    refresh(pair, few)
    return None
