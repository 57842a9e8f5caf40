from datetime import timedelta
from typing import Any

from celery import signals
from django.db import connection

from curation.jobs.services import periodic
from curation.pairs.models import Pair
from curation.translating import live
from curation.translating.models import TrainedTranslator
from curation.translating.services import nudge


@periodic(timedelta(seconds=30))
def start_due_translators() -> None:
    for pair in Pair.objects.all():
        nudge(pair)


@periodic(timedelta(minutes=1))
def forget_old_requests() -> None:
    live.forget_old_requests()


@signals.worker_ready.connect
def load_the_latest_translators(**_: Any) -> None:
    """Loading takes seconds, which the first reader after a restart would otherwise wait."""
    for trained in TrainedTranslator.objects.exclude(archive="").order_by("-trained_at")[:2]:
        live.warm_up(trained.pair, trained.into)
    connection.close()
