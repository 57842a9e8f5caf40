import secrets
from datetime import timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from curation.jobs.models import Job
from curation.pairs.models import Pair

KEPT_FOR = timedelta(days=2)


def unguessable_name(instance: models.Model, filename: str) -> str:
    return f"exports/{secrets.token_hex(8)}-{filename}"


class PreparedExport(models.Model):
    """A file that takes too long for a request, made by a worker for the one person who asked."""

    pair = models.ForeignKey(Pair, models.CASCADE, related_name="prepared_exports")
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    format = models.CharField(max_length=8)
    filename = models.CharField(max_length=200)
    selection = models.JSONField()
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    file = models.FileField(upload_to=unguessable_name, max_length=255, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    @property
    def is_ready(self) -> bool:
        return bool(self.file)


class Release(models.Model):
    """A frozen copy of the dictionary. Only `withdrawn_at` ever changes."""

    pair = models.ForeignKey(Pair, models.CASCADE, related_name="releases")
    number = models.PositiveIntegerField()
    title = models.TextField()
    author = models.TextField()
    notes = models.TextField(blank=True)
    licence = models.CharField(max_length=40)
    url = models.TextField()
    released_on = models.DateField()
    archive = models.FileField(upload_to=unguessable_name, max_length=255)
    size = models.PositiveBigIntegerField()
    sha256 = models.CharField(max_length=64)
    # The figures of curation.exports.releases.datasheet.
    sheet = models.JSONField()
    # So that a job which is run again makes no second release.
    job = models.OneToOneField(Job, models.SET_NULL, null=True, related_name="+")
    withdrawn_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint(fields=["pair", "number"], name="release_unique")]

    def get_absolute_url(self) -> str:
        return reverse("exports:release", args=[self.pair.slug, self.number])

    @property
    def name(self) -> str:
        return f"{self.pair.slug}-release-{self.number}"

    @property
    def is_withdrawn(self) -> bool:
        return self.withdrawn_at is not None
