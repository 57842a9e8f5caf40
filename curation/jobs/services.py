"""Declaring and starting background work."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any, Literal

from celery import current_app
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.functional import Promise
from django.utils.translation import get_language

from curation.accounts.models import User
from curation.jobs.models import UNFINISHED, Job
from curation.jobs.presence import Superseded
from curation.pairs.models import Pair

logger = logging.getLogger(__name__)

Queue = Literal["train", "interactive"]

WAIT_SECONDS = 1.5
_POLL_SECONDS = 0.02


@dataclass
class Running:
    """What a job's function is handed. Reporting costs no query, so it works inside a transaction too."""

    job: Job
    superseded: threading.Event = field(default_factory=threading.Event)

    @property
    def pair(self) -> Pair:
        assert self.job.pair is not None
        return self.job.pair

    def progress(self, fraction: float) -> None:
        """Also where work that makes no queries is stopped, once the job has been cancelled or taken away."""
        if self.superseded.is_set():
            raise Superseded
        self.job.progress = fraction

    def stage(self, text: str) -> None:
        self.job.stage = text


@dataclass(frozen=True)
class JobKind:
    work: Callable[..., Any]
    title: Promise | str
    queue: Queue

    @property
    def name(self) -> str:
        return f"{self.work.__module__}.{self.work.__name__}"

    def start(self, pair: Pair | None, *, by: User | None = None, lock: str = "", **arguments: Any) -> Job:
        """Queue it, to be sent on commit. If an unfinished job of the pair holds `lock`, return that one instead."""
        try:
            with transaction.atomic():
                job = Job.objects.create(
                    pair=pair,
                    kind=self.name,
                    queue=self.queue,
                    arguments=arguments,
                    lock=lock,
                    language=get_language() or "en",
                    created_by=by,
                    seen_at=timezone.now(),
                )
        except IntegrityError:
            holders = Job.objects.filter(pair=pair, lock=lock)
            return holders.filter(state__in=UNFINISHED).first() or holders.latest("id")
        transaction.on_commit(lambda: send(job))
        return job


def job(title: Promise | str, *, queue: Queue) -> Callable[[Callable[..., Any]], JobKind]:
    """Declare `work(running, **arguments)`. A job that was cut off is run again, so it must be safe to repeat."""
    return lambda work: JobKind(work, title, queue)


def send(job: Job) -> bool:
    """False if the broker did not take it."""
    try:
        with current_app.connection_for_write(transport_options={"max_retries": 0}) as connection:
            current_app.send_task("run_job", [job.pk], queue=job.queue, connection=connection)
    except Exception as error:  # each transport has errors of its own
        logger.warning("Job %s waits, because the broker did not take it: %s", job.pk, error)
        return False
    return True


def cancel(job: Job) -> bool:
    """False if it had ended. Its worker finds out at the next heartbeat."""
    unfinished = Job.objects.filter(pk=job.pk, state__in=UNFINISHED)
    was_cancelled = bool(unfinished.update(state=Job.State.CANCELLED, finished_at=timezone.now()))
    job.refresh_from_db()
    return was_cancelled


def wait_while(pending: QuerySet[Any], seconds: float = WAIT_SECONDS) -> None:
    """For the request that queued the work, and no other: then a limit on waiting jobs limits waiting web threads."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline and pending.exists():
        time.sleep(_POLL_SECONDS)


def periodic(every: timedelta) -> Callable[[Callable[[], None]], Callable[[], None]]:
    """Have the scheduler call a quick function of a tasks.py. Laptops sleep, so it should check what is due."""

    def register(function: Callable[[], None]) -> Callable[[], None]:
        task = current_app.task(function)
        current_app.add_periodic_task(every, task.s(), name=task.name, expires=every.total_seconds())
        return function

    return register
