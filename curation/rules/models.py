from django.db import models

from curation.pairs.models import Pair


class RuleSet(models.Model):
    """A pair's rules, in order. Until someone edits them there is no row, and the pair has its languages' preset."""

    pair = models.OneToOneField(Pair, models.CASCADE, related_name="rule_set")
    # The fields of an Entry, for each rule.
    rules = models.JSONField(default=list)


class StoredFindings(models.Model):
    """Written and read by curation.rules.findings."""

    pair = models.OneToOneField(Pair, models.CASCADE, primary_key=True, related_name="+")
    # The state of the dictionary for which they hold.
    edition = models.CharField(max_length=40)
    # The fields of an Entry for each mined rule, or null until they are mined.
    mined = models.JSONField(null=True)
    # By the rule's id: the fields of its Record, or why it has none.
    records = models.JSONField(default=dict)
