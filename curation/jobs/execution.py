"""Running a job exactly once at a time, and recovering those that a crash left behind."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

from django.db import Error, connection
from django.db.models import F, QuerySet
from django.utils import timezone, translation
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from curation.jobs.models import Job
from curation.jobs.services import Running, send
from inference.errors import InputError

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 3
HEARTBEAT = timedelta(seconds=1)
SILENCE_MEANS_DEAD = timedelta(minutes=1)
RESEND_AFTER = timedelta(minutes=1)


def execute(job_id: int) -> None:
    waiting = Job.objects.filter(pk=job_id, state=Job.State.QUEUED)
    if not waiting.update(state=Job.State.RUNNING, attempts=F("attempts") + 1, seen_at=timezone.now()):
        return  # a message delivered twice
    job = Job.objects.select_related("pair", "created_by").get(pk=job_id)
    outcome: dict[str, Any]
    with translation.override(job.language), _heartbeat(job):
        try:
            result = import_string(job.kind).work(Running(job), **job.arguments)
            outcome = {"state": Job.State.DONE, "result": result, "progress": 1}
        except InputError as error:
            outcome = {"state": Job.State.FAILED, "error": str(error)}
        except Exception as error:
            logger.exception("Job %s (%s) failed", job.pk, job.kind)
            outcome = {"state": Job.State.FAILED, "error": f"{type(error).__name__}: {error}"}
    # If the database itself is down this raises, and `recover` runs the job again later.
    _this_attempt(job).update(finished_at=timezone.now(), **outcome)
    logger.info("Job %s (%s) is %s", job.pk, job.kind, outcome["state"])


def _this_attempt(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, state=Job.State.RUNNING, attempts=job.attempts)


@contextmanager
def _heartbeat(job: Job) -> Iterator[None]:
    stopped = threading.Event()

    def beat() -> None:
        while not stopped.wait(HEARTBEAT.total_seconds()):
            with suppress(Error):
                connection.close_if_unusable_or_obsolete()
                _this_attempt(job).update(seen_at=timezone.now(), progress=job.progress, stage=job.stage)
        connection.close()

    thread = threading.Thread(target=beat, daemon=True)
    if not connection.in_atomic_block:  # no other connection could see the row
        thread.start()
    try:
        yield
    finally:
        stopped.set()


def recover(silence: timedelta = SILENCE_MEANS_DEAD, resend_after: timedelta = RESEND_AFTER) -> None:
    now = timezone.now()
    dead = Job.objects.filter(state=Job.State.RUNNING, seen_at__lte=now - silence)
    dead.filter(attempts__gte=MAX_ATTEMPTS).update(
        state=Job.State.FAILED,
        finished_at=now,
        error=_("The worker stopped each time that it tried this. It may be short of memory."),
    )
    dead.update(state=Job.State.QUEUED, progress=0, stage="", seen_at=now - resend_after)
    for job in Job.objects.filter(state=Job.State.QUEUED, seen_at__lte=now - resend_after).order_by("id"):
        Job.objects.filter(pk=job.pk, state=Job.State.QUEUED).update(seen_at=now)
        send(job)
