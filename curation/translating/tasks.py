from datetime import timedelta

from curation.jobs.services import periodic
from curation.pairs.models import Pair
from curation.translating import live
from curation.translating.services import nudge


@periodic(timedelta(seconds=30))
def start_due_translators() -> None:
    for pair in Pair.objects.all():
        nudge(pair)


@periodic(timedelta(minutes=1))
def forget_old_requests() -> None:
    live.forget_old_requests()
