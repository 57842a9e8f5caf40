from django.db import models

from curation.pairs.models import Pair


class TransferRules(models.Model):
    """Until someone edits a pair's rules there is no row, and the pair has the standard ones."""

    pair = models.OneToOneField(Pair, models.CASCADE, related_name="transfer_rules")
    text = models.TextField()
