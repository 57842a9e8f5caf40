"""Running a job exactly once at a time, and recovering those that a crash left behind."""

import logging
import time
from datetime import timedelta
from typing import Any

from django.db import InterfaceError, OperationalError, connection
from django.db.models import F
from django.utils import timezone, translation
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from curation.jobs.models import Job
from curation.jobs.presence import HEARTBEAT, Superseded, heartbeat, occupy, this_attempt
from curation.jobs.services import Running, send
from inference.errors import InputError

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 3
SILENCE_MEANS_DEAD = timedelta(minutes=1)
RESEND_AFTER = timedelta(minutes=1)
# A lost connection, a deadlock, or too long a wait for SQLite's write lock.
_PASSING_TROUBLE = (OperationalError, InterfaceError)
_AFRESH = {"state": Job.State.QUEUED, "progress": 0, "stage": ""}


def execute(job_id: int) -> None:
    waiting = Job.objects.filter(pk=job_id, state=Job.State.QUEUED)
    # Reading first, so that a message delivered twice does not wait for SQLite's write lock.
    if not waiting.exists():
        return
    with occupy(job_id) as is_ours:
        if is_ours and waiting.update(state=Job.State.RUNNING, attempts=F("attempts") + 1, seen_at=timezone.now()):
            job = Job.objects.select_related("pair", "created_by").get(pk=job_id)
            try:
                _record(job, _attempt(job))
            except Superseded:
                logger.warning("Job %s (%s) was taken from this worker, which has let it go", job.pk, job.kind)


def _attempt(job: Job) -> dict[str, Any]:
    """Does the work, and returns what the job's row should say."""
    running = Running(job)
    try:
        with translation.override(job.language), heartbeat(job, running.superseded):
            result = import_string(job.kind).work(running, **job.arguments)
    except Superseded:
        raise
    except InputError as error:
        return _failure(str(error))
    except Exception as error:
        logger.exception("Job %s (%s) failed", job.pk, job.kind)
        if isinstance(error, _PASSING_TROUBLE) and job.attempts < MAX_ATTEMPTS:
            return _AFRESH | {"seen_at": timezone.now() - RESEND_AFTER}
        return _failure(f"{type(error).__name__}: {error}")
    return {"state": Job.State.DONE, "result": result, "progress": 1, "finished_at": timezone.now()}


def _failure(message: str) -> dict[str, Any]:
    # A message may quote a user's file, and PostgreSQL stores no null character.
    return {"state": Job.State.FAILED, "error": message.replace("\0", ""), "finished_at": timezone.now()}


def _record(job: Job, outcome: dict[str, Any]) -> None:
    """Waits for the database however long it is away, or finished work would be done again."""
    while True:
        try:
            this_attempt(job).update(**outcome)
        except _PASSING_TROUBLE as error:
            logger.warning("Job %s waits for the database: %s", job.pk, error)
            connection.close()
            time.sleep(HEARTBEAT.total_seconds())
        else:
            logger.info("Job %s (%s) is %s", job.pk, job.kind, outcome["state"])
            return


def recover(silence: timedelta = SILENCE_MEANS_DEAD, resend_after: timedelta = RESEND_AFTER) -> None:
    now = timezone.now()
    for job in Job.objects.filter(state=Job.State.RUNNING, seen_at__lte=now - silence):
        with occupy(job.pk) as is_abandoned, translation.override(job.language):
            if is_abandoned:
                outcome = _AFRESH | {"seen_at": now - resend_after}
                if job.attempts >= MAX_ATTEMPTS:
                    outcome = _failure(_("The worker stopped each time that it tried this. It may be short of memory."))
                this_attempt(job).filter(seen_at=job.seen_at).update(**outcome)
    unheard = Job.objects.filter(state=Job.State.QUEUED, seen_at__lte=now - resend_after)
    for job in unheard.order_by("id"):
        if not send(job):
            return  # the next look tries again, so work goes on soon after the broker is back
        unheard.filter(pk=job.pk).update(seen_at=now)
