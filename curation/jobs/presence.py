"""How a running job shows that it is alive, and how it stops if it has been given up for dead."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import Error, connection
from django.db.models import QuerySet
from django.utils import timezone
from filelock import FileLock, Timeout

from curation.jobs.models import Job

HEARTBEAT = timedelta(seconds=1)


class Superseded(Exception):
    """The job is no longer this worker's: it was cancelled, queued again, or deleted with its pair."""


def this_attempt(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, state=Job.State.RUNNING, attempts=job.attempts)


@contextmanager
def occupy(job_id: int) -> Iterator[bool]:
    """False while a living worker with the same home has the job.

    A heartbeat also stops when SQLite is locked or a laptop sleeps. This lock ends only with its process.
    """
    path = settings.HOME / "jobs" / f"{job_id}.lock"
    lock = FileLock(path, timeout=0)
    try:
        lock.acquire()
    except Timeout:
        yield False
        return
    try:
        yield True
    finally:
        with suppress(OSError):  # Windows cannot delete an open file
            path.unlink()
        lock.release()


@contextmanager
def heartbeat(job: Job, superseded: threading.Event) -> Iterator[None]:
    """Once a beat finds that the job has been taken away, this thread's next query raises Superseded."""
    stopped = threading.Event()

    def beat() -> None:
        while not (superseded.is_set() or stopped.wait(HEARTBEAT.total_seconds())):
            with suppress(Error):
                connection.close_if_unusable_or_obsolete()
                if not this_attempt(job).update(seen_at=timezone.now(), progress=job.progress, stage=job.stage):
                    superseded.set()
        connection.close()

    def unless_superseded(run: Callable[..., Any], *query: Any) -> Any:
        if superseded.is_set():
            raise Superseded
        return run(*query)

    if not connection.in_atomic_block:  # no other connection could see the row
        threading.Thread(target=beat, daemon=True).start()
    try:
        with connection.execute_wrapper(unless_superseded):
            yield
    finally:
        stopped.set()
