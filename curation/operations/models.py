from django.db import models


class Pulse(models.Model):
    """The last sign of life from a worker or the scheduler."""

    role = models.CharField(max_length=20)
    process = models.CharField(max_length=300, unique=True)
    seen_at = models.DateTimeField()
