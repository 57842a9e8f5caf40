from collections import Counter
from dataclasses import dataclass

from celery import current_app
from django.db import Error, connection
from django.db.models import Count
from django.utils.translation import gettext as _

from curation.jobs.models import UNFINISHED, Job
from curation.operations.pulse import alive


@dataclass(frozen=True)
class PartStatus:
    role: str
    name: str
    processes: int
    waiting: int
    running: int


def database_answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return False
    return True


def broker_answers() -> bool:
    try:
        with current_app.connection_for_write() as broker:
            broker.ensure_connection(max_retries=0)
    except Exception:  # each transport has errors of its own
        return False
    return True


def part_statuses() -> list[PartStatus]:
    processes = Counter(alive().values_list("role", flat=True))
    counted = (
        Job.objects.filter(state__in=UNFINISHED).values_list("queue", "state").annotate(count=Count("*")).order_by()
    )
    jobs = Counter({(queue, state): count for queue, state, count in counted})
    names = {"train": _("Training worker"), "interactive": _("Interactive worker"), "scheduler": _("Scheduler")}
    return [
        PartStatus(role, name, processes[role], jobs[role, Job.State.QUEUED], jobs[role, Job.State.RUNNING])
        for role, name in names.items()
    ]
