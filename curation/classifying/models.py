from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from curation.dictionary.models import Side
from curation.jobs.models import Job
from curation.pairs.languages import Language
from curation.pairs.models import Pair
from inference.classification.base import Doubt, Engine


class Method(models.TextChoices):
    DEFAULT = Engine.DEFAULT.value, _("The most accurate")
    WORDS = Engine.WORDS.value, _("Naive Bayes on words")
    PHRASES = Engine.PHRASES.value, _("Naive Bayes on words and phrases")


class Unsure(models.TextChoices):
    SHORT = Doubt.SHORT.value, _("Too short to tell")
    UNFAMILIAR = Doubt.UNFAMILIAR.value, _("May be a language that it has not learned")
    CLOSE = Doubt.CLOSE.value, _("Another answer is also likely")
    SCANT = Doubt.SCANT.value, _("Too little is known of this language")


class TrainedClassifier(models.Model):
    """Learned from an uploaded table of texts and labels."""

    pair = models.ForeignKey(Pair, models.CASCADE, related_name="classifiers")
    name = models.CharField(max_length=255)
    engine = models.CharField(max_length=30, choices=Method)
    # The examples, until it has learned them.
    pending = models.JSONField(null=True)
    size = models.PositiveIntegerField()
    skipped = models.PositiveIntegerField()
    # The fields of a HeldOut.
    held_out = models.JSONField(null=True)
    archive = models.FileField(blank=True)
    archive_checksum = models.CharField(max_length=64, blank=True)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("classifying:classifier", args=[self.pair.slug, self.pk])

    @property
    def is_ready(self) -> bool:
        return bool(self.archive)


class Labelling(models.Model):
    """Lines that one person gave to a classifier or, where there is none, to the pair's language identifier."""

    pair = models.ForeignKey(Pair, models.CASCADE, related_name="labellings")
    classifier = models.ForeignKey(TrainedClassifier, models.CASCADE, null=True, related_name="labellings")
    name = models.CharField(max_length=255)
    translate_into = models.CharField(max_length=6, choices=Side, blank=True)
    # Codes of further languages for the identifier to consider.
    languages = models.JSONField(default=list)
    # The lines, until they are labelled.
    pending = models.JSONField(null=True)
    size = models.PositiveIntegerField()
    # For each label that could be given, the number of lines that surely have it.
    counts = models.JSONField(null=True)
    unsure = models.PositiveIntegerField(default=0)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def get_absolute_url(self) -> str:
        return reverse("classifying:labelling", args=[self.pair.slug, self.pk])

    @property
    def is_ready(self) -> bool:
        return self.counts is not None

    def name_of(self, label: str) -> str:
        return label if self.classifier_id or not label else language_name(self.pair, label)


class Line(models.Model):
    labelling = models.ForeignKey(Labelling, models.CASCADE, related_name="lines")
    number = models.PositiveIntegerField()
    text = models.TextField()
    translation = models.TextField(blank=True)
    label = models.TextField(blank=True)
    probability = models.FloatField()
    doubt = models.CharField(max_length=10, choices=Unsure, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["labelling", "number"], name="labelled_line_unique")]


def language_name(pair: Pair, code: str) -> str:
    return {pair.source_code: pair.source, pair.target_code: pair.target}.get(code, Language(code)).name
