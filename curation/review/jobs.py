from collections.abc import Collection

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from curation.accounts.models import User
from curation.dictionary.services import chunks
from curation.jobs.models import Job
from curation.jobs.services import Running, job
from curation.pairs.models import Pair
from curation.review.models import Card, Task
from curation.review.settling import WORDS_AT_ONCE, refresh

# More headwords than this are left to a worker.
FEW_WORDS = 2 * WORDS_AT_ONCE


def headwords_of(pair: Pair, voter: int | None = None) -> QuerySet:
    """The ids of the headwords that one voter has answered, or of all that review knows."""
    if voter is None:
        return Task.objects.filter(pair=pair).values_list("pk", flat=True)
    return Card.objects.filter(voter=voter, turns__gt=0).values_list("task", flat=True).distinct()


# It takes no lock: a job that is under way has already passed some words with the old figures.
@job(_("Working out statuses again"), queue="interactive")
def refresh_in_background(running: Running, voter: int | None = None, words: list[int] | None = None) -> None:
    ids = sorted(headwords_of(running.pair, voter) if words is None else words)
    for done, chunk in enumerate(chunks(ids, WORDS_AT_ONCE)):
        running.progress(done * WORDS_AT_ONCE / len(ids))
        refresh(running.pair, chunk)


def refresh_soon(pair: Pair, headword_ids: Collection[int], *, by: User | None = None) -> Job | None:
    if len(headword_ids) > FEW_WORDS:
        return refresh_in_background.start(pair, by=by, words=list(headword_ids))
    refresh(pair, headword_ids)
    return None


def recompute(pair: Pair, *, voter: int | None = None, by: User | None = None) -> Job | None:
    """Settle one voter's headwords again, or everyone's: at once if they are few, and otherwise in a job."""
    ids = list(headwords_of(pair, voter)[: FEW_WORDS + 1])
    return refresh_in_background.start(pair, by=by, voter=voter) if len(ids) > FEW_WORDS else refresh_soon(pair, ids)
