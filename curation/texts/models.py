from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from curation.dictionary.models import Side
from curation.pairs.languages import MAX_CODE_LENGTH
from curation.pairs.models import Pair


class Corpus(models.Model):
    """One upload of sentences or word counts, or the speakers' accepted corrections."""

    class Kind(models.TextChoices):
        PARALLEL = "parallel", _("Translated sentences")
        TEXT = "text", _("Plain text")
        COUNTS = "counts", _("Word counts")

    pair = models.ForeignKey(Pair, models.CASCADE, related_name="corpora")
    name = models.CharField(max_length=255)
    kind = models.CharField(max_length=8, choices=Kind)
    licence = models.CharField(_("licence"), max_length=200, blank=True)
    credit = models.CharField(_("credit"), max_length=1000, blank=True)
    # Of the rows, so that the same text is not counted twice.
    checksum = models.CharField(max_length=64)
    size = models.PositiveIntegerField()
    skipped = models.PositiveIntegerField(default=0)
    # Rows are written in many short transactions; nothing reads them until all are in.
    is_ready = models.BooleanField(default=False)
    is_corrections = models.BooleanField(default=False)
    # When the language of its lines was last checked, and how many of those pointed out still await a decision.
    checked_at = models.DateTimeField(null=True)
    suspects = models.PositiveIntegerField(default=0)
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["pair", "checksum"], condition=models.Q(is_ready=True), name="corpus_unique"
            ),
            models.UniqueConstraint(
                fields=["pair"], condition=models.Q(is_corrections=True), name="corrections_unique"
            ),
        ]

    def __str__(self) -> str:
        return str(_("Speakers' corrections")) if self.is_corrections else self.name

    @property
    def can_be_checked(self) -> bool:
        return self.kind != Corpus.Kind.COUNTS and not self.is_corrections


class Sentence(models.Model):
    """A sentence in the community's language, with its source where the corpus is parallel."""

    class Finding(models.TextChoices):
        # The side that seems to be in the wrong language.
        SOURCE = "source"
        TARGET = "target"
        SWAPPED = "swapped"
        # An administrator has looked, so it is not pointed out again.
        KEPT = "kept"

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="sentences")
    source = models.TextField(blank=True)
    target = models.TextField()
    finding = models.CharField(max_length=7, choices=Finding, blank=True)
    # The code of the language that it seems to be in, if that is one the pair knows.
    looks_like = models.CharField(max_length=MAX_CODE_LENGTH, blank=True)

    class Meta:
        ordering = ["id"]


class WordCount(models.Model):
    """How often a word occurs in a corpus: uploaded as such, or counted from its sentences."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="counts")
    side = models.CharField(max_length=6, choices=Side)
    key = models.TextField()
    count = models.PositiveBigIntegerField()
