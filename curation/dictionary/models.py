from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from curation.pairs.models import Dialect, Membership, Pair, UsageLabel
from inference.text import MAX_WORD_LENGTH

MAX_SENSE_LENGTH = 400


class Side(models.TextChoices):
    SOURCE = "source"
    TARGET = "target"


class Word(models.Model):
    """A spelling in one language of a pair. Part of speech, gender and sense note tell homographs apart."""

    pair = models.ForeignKey(Pair, models.CASCADE, related_name="words", db_index=False)
    side = models.CharField(max_length=6, choices=Side)
    spelling = models.CharField(max_length=MAX_WORD_LENGTH)
    part_of_speech = models.CharField(max_length=80, blank=True)
    gender = models.CharField(max_length=20, blank=True)
    sense = models.CharField(max_length=MAX_SENSE_LENGTH, blank=True)
    # Derived from the spelling in curation.dictionary.keys. Bytes, because every database orders those alike.
    key = models.TextField()
    search_key = models.BinaryField()
    sort_key = models.BinaryField()
    external_id = models.TextField(blank=True)
    # On the list of words to translate; the commoner go to speakers first.
    wanted = models.BooleanField(default=False)
    commonness = models.FloatField(default=0)
    # Sacred or taboo: kept out of public pages, guesses and releases.
    restricted = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["pair", "side", "key", "part_of_speech", "gender", "sense"], name="word_unique"
            ),
            models.CheckConstraint(condition=~Q(key=""), name="word_not_empty"),
            models.CheckConstraint(condition=Q(wanted=False) | Q(side="source"), name="word_wanted_is_source"),
        ]
        indexes = [
            models.Index(fields=["pair", "side", "search_key"], name="word_search"),
            models.Index(fields=["pair", "side", "sort_key"], name="word_order"),
            models.Index(fields=["pair", "-commonness"], condition=Q(wanted=True), name="word_wanted"),
            models.Index(fields=["pair"], condition=Q(restricted=True), name="word_restricted"),
        ]

    def __str__(self) -> str:
        return self.spelling


class Status(models.TextChoices):
    PROPOSED = "proposed", _("Proposed")
    IMPORTED = "imported", _("Imported")
    ACCEPTED = "accepted", _("Accepted")
    REJECTED = "rejected", _("Rejected")
    DISPUTED = "disputed", _("Disputed")


# What the dictionary holds: these train the models, and are read and exported.
KNOWN = (Status.ACCEPTED, Status.IMPORTED)


class Translation(models.Model):
    """A link between two words. curation.review derives its status from imports, answers and decisions."""

    pair = models.ForeignKey(Pair, models.CASCADE, related_name="translations", db_index=False)
    source = models.ForeignKey(Word, models.CASCADE, related_name="as_source", db_index=False)
    target = models.ForeignKey(Word, models.CASCADE, related_name="as_target")
    status = models.CharField(max_length=8, choices=Status)
    # The serving model's. A card keeps its own copy, so that retraining never moves a verdict.
    probability = models.FloatField(null=True, blank=True)
    # Speakers who now say that it is right, and that it is not.
    votes_for = models.PositiveIntegerField(default=0)
    votes_against = models.PositiveIntegerField(default=0)
    # None means every dialect.
    dialects = models.ManyToManyField(Dialect, blank=True, related_name="translations")
    labels = models.ManyToManyField(UsageLabel, blank=True, related_name="translations")
    created_at = models.DateTimeField(default=timezone.now)
    accepted_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "target"], name="translation_unique")]
        indexes = [models.Index(fields=["pair", "status", "accepted_at"], name="translation_status")]

    def __str__(self) -> str:
        return f"{self.source} → {self.target}"


class Origin(models.Model):
    """One of the ways in which a translation came to be here."""

    class Kind(models.TextChoices):
        IMPORT = "import", _("Imported")
        MODEL = "model", _("Proposed by a model")
        PIVOT = "pivot", _("Proposed through a third language")
        SPEAKER = "speaker", _("Typed by a speaker")
        MODERATOR = "moderator", _("Added by a moderator")

    translation = models.ForeignKey(Translation, models.CASCADE, related_name="origins")
    kind = models.CharField(max_length=9, choices=Kind)
    batch = models.ForeignKey("imports.Import", models.RESTRICT, null=True, blank=True, related_name="origins")
    run = models.ForeignKey("training.ModelRun", models.RESTRICT, null=True, blank=True, related_name="origins")
    member = models.ForeignKey(Membership, models.RESTRICT, null=True, blank=True, related_name="origins")
    # A proposal's rank, probability and reasons; the dialects and labels that an imported row stated.
    details = models.JSONField(null=True, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(kind="import", batch__isnull=False) | (~Q(kind="import") & Q(batch__isnull=True)),
                name="origin_import_has_batch",
            ),
            models.CheckConstraint(condition=~Q(kind="model") | Q(run__isnull=False), name="origin_model_has_run"),
        ]


class Example(models.Model):
    """A sentence in the word's language, with its translation where one is known."""

    word = models.ForeignKey(Word, models.CASCADE, related_name="examples")
    text = models.TextField()
    translation = models.TextField(blank=True)
    batch = models.ForeignKey("imports.Import", models.CASCADE, null=True, blank=True, related_name="examples")

    class Meta:
        ordering = ["id"]


class Recording(models.Model):
    """A speaker's pronunciation. It goes when their account does."""

    word = models.ForeignKey(Word, models.CASCADE, related_name="recordings")
    speaker = models.ForeignKey(Membership, models.CASCADE, related_name="recordings")
    file = models.FileField(upload_to="recordings")
    content_type = models.CharField(max_length=40)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["word", "speaker"], name="recording_unique")]


class Edition(models.Model):
    """Replaced at each change to what the dictionary holds. A counter would make answers wait for an import's lock."""

    pair = models.ForeignKey(Pair, models.CASCADE, related_name="editions")


class Event(models.Model):
    """The history of a pair: one row for each change that a person made, other than an answer."""

    pair = models.ForeignKey(Pair, models.CASCADE, related_name="events")
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    # A name given to curation.dictionary.history.event_kind, which also holds its wording.
    kind = models.CharField(max_length=40)
    word = models.ForeignKey(Word, models.SET_NULL, null=True, blank=True, related_name="events")
    data = models.JSONField(default=dict, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]
