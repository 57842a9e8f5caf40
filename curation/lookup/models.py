from django.db import models
from django.utils import timezone

from curation.pairs.models import Pair


class WordRequest(models.Model):
    """A reader has asked the speakers for a word."""

    pair = models.ForeignKey(Pair, models.CASCADE, related_name="word_requests", db_index=False)
    key = models.TextField()
    # A keyed hash of a stranger's address and the day, which tells them apart only for that day. Empty for members.
    stranger = models.CharField(max_length=40, blank=True)
    day = models.DateField(default=timezone.localdate)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pair", "key", "stranger", "day"], name="word_request_unique")]
        indexes = [models.Index(fields=["pair", "day"], name="word_request_day")]
