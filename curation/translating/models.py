from django.db import models
from django.utils import timezone

from curation.dictionary.models import Side
from curation.pairs.models import Pair


class TrainedTranslator(models.Model):
    """The latest training of one engine in one direction, with its score. Training again replaces it."""

    pair = models.ForeignKey(Pair, models.CASCADE, related_name="translators")
    engine = models.CharField(max_length=40)
    into = models.CharField(max_length=6, choices=Side)
    # Empty for word by word, which reads the dictionary as it translates.
    archive = models.FileField(upload_to="models", blank=True)
    archive_checksum = models.CharField(max_length=64, blank=True)
    word_pairs = models.PositiveIntegerField(default=0)
    sentences = models.PositiveIntegerField(default=0)
    # What it learned from: a curation.translating.selectors.Version.
    urgent_version = models.CharField(max_length=64)
    gradual_version = models.CharField(max_length=64)
    held_out = models.PositiveIntegerField(default=0)
    # Scores can be compared where this is the same.
    held_out_checksum = models.CharField(max_length=64, blank=True)
    # Each an inference.sentences.scores.Scores: its own, and that of leaving the sentences as they are.
    scores = models.JSONField(null=True, blank=True)
    copy_scores = models.JSONField(null=True, blank=True)
    seconds = models.FloatField(default=0)
    trained_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["pair", "engine", "into"], name="translator_unique")]
