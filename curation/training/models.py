from django.db import models
from django.utils import timezone

from curation.pairs.models import Pair


class ModelRun(models.Model):
    pair = models.ForeignKey(Pair, models.CASCADE, related_name="runs")
    number = models.PositiveIntegerField()
    engine = models.CharField(max_length=40)
    is_serving = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
