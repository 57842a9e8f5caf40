from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.module_loading import import_string
from django.utils.translation import gettext_lazy as _

from curation.pairs.models import Pair


class Job(models.Model):
    """Work for a Celery worker. This row is the truth; the broker's message only says to look at it."""

    class State(models.TextChoices):
        QUEUED = "queued", _("Waiting")
        RUNNING = "running", _("Running")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")
        CANCELLED = "cancelled", _("Cancelled")

    pair = models.ForeignKey(Pair, models.CASCADE, null=True, related_name="jobs")
    kind = models.CharField(max_length=200)
    arguments = models.JSONField(default=dict)
    queue = models.CharField(max_length=20)
    # Among a pair's unfinished jobs, at most one has each lock.
    lock = models.CharField(max_length=100, blank=True)
    language = models.CharField(max_length=10)
    state = models.CharField(max_length=9, choices=State, default=State.QUEUED)
    attempts = models.PositiveSmallIntegerField(default=0)
    progress = models.FloatField(default=0)
    stage = models.TextField(blank=True)
    result = models.JSONField(null=True)
    error = models.TextField(blank=True)
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    # When it was last sent while queued, and its last heartbeat while running.
    seen_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(
                fields=["pair", "lock"],
                condition=Q(state__in=["queued", "running"]) & ~Q(lock=""),
                name="job_lock_held_once",
            )
        ]
        indexes = [models.Index(fields=["state", "seen_at"], name="job_state")]

    @property
    def title(self) -> str:
        return str(import_string(self.kind).title)

    @property
    def is_finished(self) -> bool:
        return self.state not in UNFINISHED

    @property
    def was_interrupted(self) -> bool:
        return self.attempts > (0 if self.state == Job.State.QUEUED else 1)


UNFINISHED = (Job.State.QUEUED, Job.State.RUNNING)
