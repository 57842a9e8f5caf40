from django.db import models
from django.utils import timezone

from curation.dictionary.models import Event
from curation.jobs.models import Job
from curation.pairs.models import Pair


class Change(models.Model):
    """What it takes to undo one event of the history."""

    event = models.OneToOneField(Event, models.CASCADE, primary_key=True, related_name="change")
    # Written and read by curation.moderation.journal.
    steps = models.JSONField()
    headwords = models.JSONField()
    is_undone = models.BooleanField(default=False)


class Preview(models.Model):
    """A sweeping change that has been asked for, with what it would do. Nothing changes until it is applied."""

    class Kind(models.TextChoices):
        POLICY = "policy"
        REMOVE_VOTES = "remove_votes"
        RESTORE_VOTES = "restore_votes"
        RESPELL = "respell"

    pair = models.ForeignKey(Pair, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=13, choices=Kind)
    request = models.JSONField()
    # Null while it is being worked out.
    effect = models.JSONField(null=True, blank=True)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, blank=True, related_name="+")
    is_applied = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
