from django.db import models

from curation.pairs.models import Pair


class RuleSet(models.Model):
    """A pair's rules, in order. Until someone edits them there is no row, and the pair has its languages' preset."""

    pair = models.OneToOneField(Pair, models.CASCADE, related_name="rule_set")
    # The fields of an Entry, for each rule.
    rules = models.JSONField(default=list)
