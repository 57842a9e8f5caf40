from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from curation.dictionary.models import Status, Translation, Word
from curation.pairs.models import Dialect, Membership, Pair, UsageLabel
from inference.consensus.reliability import NEWCOMER, Rates, Standing
from inference.consensus.verdicts import NO_DIALECT, Rules

MAX_REASON_LENGTH = 400


def _between(least: float, most: float) -> list:
    return [MinValueValidator(least), MaxValueValidator(most)]


class Policy(models.Model):
    """What it takes for a pair's speakers to settle a translation."""

    pair = models.OneToOneField(Pair, models.CASCADE, primary_key=True, related_name="policy")
    min_speakers = models.PositiveSmallIntegerField(default=Rules().min_speakers, validators=_between(1, 10))
    confidence = models.FloatField(default=Rules().confidence, validators=_between(0.5, 0.9999))
    audit_share = models.FloatField(default=0.1, validators=_between(0, 1))
    recheck_share = models.FloatField(default=0.02, validators=_between(0, 1))
    # Derived: the ids of the dialects that have voters.
    spoken_dialects = models.JSONField(default=list, editable=False)

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(min_speakers__gte=1), name="policy_needs_a_speaker")]

    @property
    def rules(self) -> Rules:
        return Rules(self.min_speakers, self.confidence)

    @property
    def has_dialects(self) -> bool:
        return len(self.spoken_dialects) > 1

    def audience_of(self, dialect: int | None) -> int:
        return dialect if dialect and self.has_dialects and dialect in self.spoken_dialects else NO_DIALECT


class Voter(models.Model):
    """A member as the verdicts see them. Whenever this changes, the words that they answered are settled again."""

    STANDINGS = {Standing.UNTESTED: _("New"), Standing.TRUSTED: _("Counted"), Standing.DOUBTED: _("Not counted")}

    member = models.OneToOneField(Membership, models.CASCADE, primary_key=True, related_name="voter")
    dialect = models.ForeignKey(Dialect, models.SET_NULL, null=True, blank=True, related_name="+")
    # Whose vote this is when different speakers are counted: a guest's is their facilitator's, until vouched for.
    hand = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    hit_rate = models.FloatField(default=NEWCOMER.hit)
    false_tick_rate = models.FloatField(default=NEWCOMER.false_tick)
    standing = models.CharField(
        max_length=8, choices=[(key.value, name) for key, name in STANDINGS.items()], default=Standing.UNTESTED.value
    )
    rated_at = models.DateTimeField(default=timezone.now)
    is_vouched = models.BooleanField(default=False)
    is_excluded = models.BooleanField(default=False)
    cards_dealt = models.PositiveIntegerField(default=0)
    # A random name that the phone gave itself, which shows moderators who shares one.
    device = models.CharField(max_length=40, blank=True)

    @property
    def rates(self) -> Rates:
        return Rates(self.hit_rate, self.false_tick_rate)


class Task(models.Model):
    """A headword's place in the work queue. Whoever changes the headword's verdicts locks this row first."""

    word = models.OneToOneField(Word, models.CASCADE, primary_key=True, related_name="task")
    pair = models.ForeignKey(Pair, models.CASCADE, related_name="tasks")
    # For each dialect's id (0: no dialect), the translations to ask about. An empty list asks for a typed word.
    questions = models.JSONField(default=dict)
    # For the queue to filter on: ",0,7,-8," asks dialects 0 and 7, and not 8. Empty when there is nothing to ask.
    audience = models.TextField(blank=True)
    # Null when there is nothing to ask.
    priority = models.FloatField(null=True, blank=True)
    # Goes up with each new question, which brings the word back to those who have seen it.
    revision = models.PositiveIntegerField(default=0)
    leased_until = models.DateTimeField(default=timezone.now)
    # Enough speakers have reported it for it to wait for a moderator.
    is_paused = models.BooleanField(default=False)
    # Speakers have no word for it, or none that they agree on.
    is_given_up = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["pair", "-priority", "word"], condition=Q(priority__isnull=False), name="task_queue")
        ]


class Assessment(models.Model):
    """What review knows of a translation. It exists from the first time that one is shown, typed or decided."""

    translation = models.OneToOneField(Translation, models.CASCADE, primary_key=True, related_name="assessment")
    # The model's probability when it was first shown, so that retraining never moves a verdict.
    prior = models.FloatField(null=True, blank=True)
    # The first proposal for a headword drawn at random, and the run that made it.
    is_audit = models.BooleanField(default=False)
    run = models.ForeignKey("training.ModelRun", models.SET_NULL, null=True, blank=True, related_name="+")
    in_review = models.BooleanField(default=False)
    decision = models.CharField(
        max_length=8,
        blank=True,
        choices=[(status.value, status.label) for status in (Status.ACCEPTED, Status.REJECTED)],
    )
    # {"dialects": [ids], "labels": [ids]} as a moderator set them.
    decided_marks = models.JSONField(null=True, blank=True)
    merged_into = models.ForeignKey(Translation, models.SET_NULL, null=True, blank=True, related_name="variants")
    # The rest is derived, so that an answer need not read it from other tables.
    is_imported = models.BooleanField(default=False)
    marks = models.JSONField(null=True, blank=True)
    is_rechecked = models.BooleanField(default=False)
    survived = models.BooleanField(null=True, blank=True)

    class Meta:
        constraints = [models.CheckConstraint(condition=~Q(merged_into=F("translation")), name="merged_into_another")]
        indexes = [
            models.Index(fields=["translation"], condition=Q(is_audit=True), name="assessment_audit"),
            models.Index(fields=["translation"], condition=Q(is_rechecked=True), name="assessment_recheck"),
        ]


class Purpose(models.TextChoices):
    """Why an option was on a card."""

    WORK = "work"
    CONTROL = "control"  # known to be right or wrong, to test the speaker
    RECHECK = "recheck"  # accepted, and put to others for a second, blind review
    DECOY = "decoy"  # another headword's word


class Kind(models.TextChoices):
    ANSWER = "answer", _("Answered")
    NONE = "none", _("None of these")
    SKIP = "skip", _("Skipped")
    NO_WORD = "no_word", _("There is no word for this")
    REPORT = "report", _("Reported")
    ADD = "add", _("Added unasked")
    UNDO = "undo", _("Undone")


class Card(models.Model):
    """What was shown to whom. It stays answerable for ever: a phone may be offline for weeks."""

    # The state of an unanswered card that is not to be handed out again.
    WITHDRAWN = "recalled"

    voter = models.ForeignKey(Voter, models.CASCADE, related_name="cards", db_index=False)
    task = models.ForeignKey(Task, models.RESTRICT, related_name="cards", db_index=False)
    # Among this voter's cards, from one.
    number = models.PositiveIntegerField()
    headword = models.TextField(default="")
    # In the order shown: [target word's id, spelling, purpose, the model's probability].
    options = models.JSONField(default=list)
    is_control = models.BooleanField(default=False)
    revision = models.PositiveIntegerField(default=0)
    dealt_at = models.DateTimeField(default=timezone.now)
    # Derived: the kind of the answer that stands, if any, and how many answers and undos the card has had.
    state = models.CharField(max_length=8, blank=True)
    turns = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["voter", "number"], name="card_number_unique")]
        indexes = [
            models.Index(fields=["task", "voter"], name="card_seen"),
            models.Index(fields=["voter"], condition=Q(state=""), name="card_unanswered"),
        ]


class Answer(models.Model):
    """What a speaker said to a card. Rows are only ever appended: an undo is the card's next turn."""

    client_id = models.UUIDField(unique=True)
    card = models.ForeignKey(Card, models.CASCADE, related_name="answers", db_index=False)
    turn = models.PositiveIntegerField()
    kind = models.CharField(max_length=8, choices=Kind)
    # Who entered it. Who said it is the card's voter.
    typist = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    # Positions among the card's options, and spellings.
    ticked = models.JSONField(default=list)
    typed = models.JSONField(default=list)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["card", "turn"], name="answer_once_a_turn")]


class Vote(models.Model):
    """What one answer said of one option. A merge of spellings files it under the translation that remains."""

    answer = models.ForeignKey(Answer, models.CASCADE, related_name="votes")
    voter = models.ForeignKey(Voter, models.CASCADE, related_name="votes", db_index=False)
    # Null for a decoy.
    translation = models.ForeignKey(Translation, models.RESTRICT, null=True, blank=True, related_name="votes")
    purpose = models.CharField(max_length=7, choices=Purpose, default=Purpose.WORK)
    ticked = models.BooleanField()
    # Written without having been shown.
    typed = models.BooleanField(default=False)
    label = models.ForeignKey(UsageLabel, models.SET_NULL, null=True, blank=True, related_name="+", db_index=False)
    # The model's, when the card was dealt.
    probability = models.FloatField(null=True, blank=True)
    is_undone = models.BooleanField(default=False)
    # An old vote keeps the rates that its voter had around that time. Null means their present ones.
    hit_rate = models.FloatField(null=True, blank=True)
    false_tick_rate = models.FloatField(null=True, blank=True)

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(typed=False) | Q(ticked=True), name="vote_typed_is_for")]
        indexes = [models.Index(fields=["voter", "-id"], name="vote_latest")]


class Report(models.Model):
    """A speaker's complaint about a headword."""

    answer = models.OneToOneField(Answer, models.CASCADE, related_name="report")
    word = models.ForeignKey(Word, models.CASCADE, related_name="reports")
    reason = models.CharField(max_length=MAX_REASON_LENGTH)
    is_open = models.BooleanField(default=True)
