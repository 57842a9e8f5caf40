from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from curation.jobs.models import Job
from curation.pairs.models import Pair


class Upload(models.Model):
    """A file on its way into a pair, and afterwards the record of what it brought."""

    class State(models.TextChoices):
        PENDING = "pending", _("Not imported yet")
        IMPORTED = "imported", _("Imported")
        UNDONE = "undone", _("Undone")

    pair = models.ForeignKey(Pair, models.CASCADE, related_name="uploads")
    name = models.CharField(max_length=255)
    state = models.CharField(max_length=8, choices=State, default=State.PENDING)
    # Kept only until it is imported.
    file = models.FileField(upload_to="imports", blank=True)
    checksum = models.CharField(max_length=64)
    unpacked_size = models.BigIntegerField(default=0)
    # A reading.Choices, and the preview.Preview that it gave. There is no preview until a worker has read the file.
    choices = models.JSONField(default=dict)
    preview = models.JSONField(null=True, blank=True)
    rejected_rows = models.FileField(upload_to="imports", blank=True)
    licence = models.CharField(max_length=200, blank=True)
    credit = models.TextField(blank=True)
    model_written = models.BooleanField(default=False)
    added = models.PositiveIntegerField(default=0)
    # The ids of the dialects and labels that it created, which an undo removes again.
    new_marks = models.JSONField(default=dict)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, blank=True, related_name="+")
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def get_absolute_url(self) -> str:
        return reverse("imports:detail", args=[self.pair.slug, self.pk])

    @property
    def finished_preview(self) -> dict[str, Any]:
        assert self.preview is not None
        return self.preview

    @property
    def is_busy(self) -> bool:
        return self.job is not None and not self.job.is_finished


class Import(models.Model):
    """Rows of one file that share a licence and credit. One of our own exports can hold several."""

    pair = models.ForeignKey(Pair, models.CASCADE, related_name="imports")
    upload = models.ForeignKey(Upload, models.CASCADE, null=True, blank=True, related_name="batches")
    name = models.CharField(max_length=255)
    licence = models.CharField(max_length=200, blank=True)
    credit = models.TextField(blank=True)
    model_written = models.BooleanField(default=False)
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
