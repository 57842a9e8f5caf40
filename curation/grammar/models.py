from django.db import models

from curation.pairs.models import Pair


class TransferRules(models.Model):
    """A pair's transfer rules, as text. Until someone edits them there is no row, and the pair has the standard ones."""

    pair = models.OneToOneField(Pair, models.CASCADE, related_name="transfer_rules")
    text = models.TextField()
