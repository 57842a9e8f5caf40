from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from curation.jobs.models import Job
from curation.pairs.models import Pair
from curation.texts.models import Corpus


class Alignment(models.Model):
    """Two sets of documents, and the sentence pairs that were found in them."""

    class Engine(models.TextChoices):
        DEFAULT = "default", _("Recommended: words, spelling, length and order")
        PAPER = "paper", _("The paper's: word by word, then ROUGE-1")

    pair = models.ForeignKey(Pair, models.CASCADE, related_name="alignments")
    name = models.CharField(max_length=255)
    engine = models.CharField(max_length=20, choices=Engine, default=Engine.DEFAULT)
    lines = models.BooleanField(default=False, help_text="Each line is one sentence.")
    trigram_cap = models.PositiveIntegerField(null=True)
    # Both sides' names and texts as JSON, until they are aligned.
    documents = models.FileField(upload_to="alignments", blank=True)
    is_done = models.BooleanField(default=False)
    source_sentences = models.PositiveIntegerField(default=0)
    target_sentences = models.PositiveIntegerField(default=0)
    has_many_documents = models.BooleanField(default=False)
    # The names of the documents that found no counterpart.
    unmatched = models.JSONField(default=list)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    corpus = models.ForeignKey(Corpus, models.SET_NULL, null=True, related_name="+")
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("aligning:detail", args=[self.pair.slug, self.pk])

    @property
    def is_running(self) -> bool:
        return not self.is_done and self.job is not None and not self.job.is_finished


class Match(models.Model):
    """A pair of sentences. Only chosen ones are downloaded and kept."""

    alignment = models.ForeignKey(Alignment, models.CASCADE, related_name="matches")
    source = models.TextField()
    target = models.TextField()
    score = models.FloatField()
    source_document = models.TextField()
    target_document = models.TextField()
    is_chosen = models.BooleanField()

    class Meta:
        ordering = ["id"]
