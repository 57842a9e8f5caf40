from django.conf import settings
from django.core.validators import MaxValueValidator
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from curation.dictionary.models import Word
from curation.jobs.models import Job
from curation.pairs.models import Pair
from inference.lexicon.engines import DEFAULT_ENGINE


class TrainingSettings(models.Model):
    pair = models.OneToOneField(Pair, models.CASCADE, related_name="training_settings")
    engine = models.CharField(_("engine"), max_length=40, default=DEFAULT_ENGINE)
    seed = models.PositiveIntegerField(_("random seed"), default=0, validators=[MaxValueValidator(2**31 - 1)])
    after_pairs = models.PositiveIntegerField(
        _("retrain after this many new word pairs"),
        default=100,
        validators=[MaxValueValidator(1_000_000)],
        help_text=_("Accepted and imported pairs both count. 0 turns this off."),
    )
    every_days = models.PositiveIntegerField(
        _("retrain every so many days"),
        default=1,
        validators=[MaxValueValidator(365)],
        help_text=_("Only if something has changed. 0 turns this off."),
    )
    # A wish only: curation.training.lending says which of these may be used now.
    siblings = models.ManyToManyField(Pair, blank=True, related_name="+")
    # When the schedule last looked for changes.
    checked_at = models.DateTimeField(null=True, blank=True)


class ModelRun(models.Model):
    """One trained model: what it learned from, how it scored, and its files."""

    class Trigger(models.TextChoices):
        BUTTON = "button", _("Asked for")
        NO_MODEL = "no_model", _("No model was in use")
        NEW_PAIRS = "new_pairs", _("New word pairs")
        SCHEDULE = "schedule", _("On schedule")

    class State(models.TextChoices):
        READY = "ready", _("Ready")
        EXPIRED = "expired", _("Files cleared")
        DAMAGED = "damaged", _("Damaged")
        WITHDRAWN = "withdrawn", _("Withdrawn")

    pair = models.ForeignKey(Pair, models.CASCADE, related_name="runs")
    number = models.PositiveIntegerField()
    engine = models.CharField(max_length=40)
    seed = models.PositiveIntegerField(default=0)
    trigger = models.CharField(max_length=9, choices=Trigger, default=Trigger.BUTTON)
    state = models.CharField(max_length=9, choices=State, default=State.READY)
    is_serving = models.BooleanField(default=False)
    # How much of each kind of evidence it had, and a checksum of it all. The archive holds the word pairs themselves.
    data = models.JSONField(default=dict)
    # The size of the dictionary when it started, with the restricted pairs that it did not learn.
    pairs_known = models.PositiveIntegerField(default=0)
    data_checksum = models.CharField(max_length=64, blank=True)
    archive = models.FileField(upload_to="models", blank=True)
    archive_checksum = models.CharField(max_length=64, blank=True)
    seconds = models.FloatField(default=0)
    held_out_count = models.PositiveIntegerField(default=0)
    # For each engine, how many held-out headwords it got right: {"copy": {"first": 12, "five": 12}}.
    scores = models.JSONField(default=dict)
    # The paired test against the model that was serving: a curation.training.holdout.Comparison.
    comparison = models.JSONField(null=True, blank=True)
    job = models.OneToOneField(Job, models.SET_NULL, null=True, blank=True, related_name="+")
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    # When it last went into use.
    served_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(fields=["pair", "number"], name="run_number_unique"),
            models.UniqueConstraint(fields=["pair"], condition=Q(is_serving=True), name="run_one_serving"),
            models.CheckConstraint(condition=Q(is_serving=False) | Q(state="ready"), name="run_serving_is_ready"),
        ]

    def __str__(self) -> str:
        return _("Model %(number)s") % {"number": self.number}


class HeldOutWord(models.Model):
    """What a run's twin, which was not shown this headword, proposed for it."""

    class Origin(models.TextChoices):
        IMPORT = "import", _("Imported")
        PEOPLE = "people", _("Typed by people")
        MACHINE = "machine", _("Began as a proposal")

    run = models.ForeignKey(ModelRun, models.CASCADE, related_name="held_out")
    key = models.TextField()
    origin = models.CharField(max_length=7, choices=Origin)
    # The keys of its known translations.
    answers = models.JSONField()
    # Best first: [target key, probability].
    proposals = models.JSONField()
    # For each rule that changes this word, whether that gave a known translation.
    rules = models.JSONField(default=dict)


class Triangulation(models.Model):
    """Proposals drawn from two other dictionaries that share a language."""

    pair = models.ForeignKey(Pair, models.CASCADE, related_name="triangulations")
    pivot_code = models.CharField(max_length=35)
    # The headwords that it brought into the pair.
    added_words = models.ManyToManyField(Word, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)


class Loan(models.Model):
    """Another pair's words inside a model or a triangulation, which must go when that pair takes them back."""

    run = models.ForeignKey(ModelRun, models.CASCADE, null=True, related_name="loans")
    triangulation = models.ForeignKey(Triangulation, models.CASCADE, null=True, related_name="loans")
    lender = models.ForeignKey(Pair, models.SET_NULL, null=True, related_name="+")
    # The ids of the lender's restricted words, which were left out. Any other that it restricts ends the loan.
    left_out = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(run__isnull=True) ^ Q(triangulation__isnull=True), name="loan_has_one_borrower"
            )
        ]


class ProposedWord(models.Model):
    """The run that last proposed for a word, even if it found nothing."""

    word = models.OneToOneField(Word, models.CASCADE, primary_key=True, related_name="proposed_by")
    run = models.ForeignKey(ModelRun, models.CASCADE, related_name="+")


class Guess(models.Model):
    """A live guess, kept for a day. It waits for a worker while `proposals` is null."""

    run = models.ForeignKey(ModelRun, models.CASCADE, related_name="guesses", db_index=False)
    spelling = models.TextField()
    # Best first: [target, probability].
    proposals = models.JSONField(null=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "spelling"], name="guess_unique")]
