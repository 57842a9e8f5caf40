from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from curation.pairs.models import Pair
from curation.training.models import ModelRun


class Report(models.Model):
    """A pair's figures at one moment. It is never changed, so it can be cited."""

    class Occasion(models.TextChoices):
        TRAINING = "training", _("After training")
        WEEK = "week", _("Weekly")
        REQUEST = "request", _("Asked for")

    pair = models.ForeignKey(Pair, models.CASCADE, related_name="reports")
    occasion = models.CharField(max_length=8, choices=Occasion)
    # The model whose held-out figures it gives.
    run = models.ForeignKey(ModelRun, models.RESTRICT, null=True, blank=True, related_name="reports")
    # As curation.reports.building makes them.
    figures = models.JSONField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]
