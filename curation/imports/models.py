from django.conf import settings
from django.db import models
from django.utils import timezone

from curation.pairs.models import Pair


class Import(models.Model):
    """One file brought into a pair, with the licence and credit that its rows keep."""

    pair = models.ForeignKey(Pair, models.CASCADE, related_name="imports")
    name = models.CharField(max_length=255)
    licence = models.CharField(max_length=200, blank=True)
    credit = models.TextField(blank=True)
    model_written = models.BooleanField(default=False)
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
