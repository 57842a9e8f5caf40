from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from curation.dictionary.models import Side, Status
from curation.pairs.models import Membership, Pair
from curation.review.models import Voter

MAX_SENTENCE_LENGTH = 500
MAX_CORRECTION_LENGTH = 2 * MAX_SENTENCE_LENGTH
SCALE = range(1, 6)


class Item(models.Model):
    """A sentence with one machine translation of it. Whoever changes its verdicts locks this row first."""

    class Origin(models.TextChoices):
        PASTED = "pasted", _("Pasted in")
        HELD_OUT = "held_out", _("Held-out sentences")
        TEXT = "text", _("Plain texts")
        SENT = "sent", _("Sent from the Translate page")

    pair = models.ForeignKey(Pair, models.CASCADE, related_name="rating_items", db_index=False)
    into = models.CharField(max_length=6, choices=Side)
    given = models.TextField()
    # Empty where speakers are only asked to translate.
    output = models.TextField(blank=True)
    # Of the three above, which are too long for an index.
    digest = models.CharField(max_length=64)
    # Engines that agree share an item, so that nobody rates the same words twice.
    engines = models.JSONField(default=list)
    origin = models.CharField(max_length=8, choices=Origin)
    sent_by = models.ForeignKey(Membership, models.SET_NULL, null=True, blank=True, related_name="+")
    is_withdrawn = models.BooleanField(default=False)
    # Derived: it needs more ratings, or a translation.
    is_open = models.BooleanField(default=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["pair", "digest"], name="rating_item_unique")]


class Correction(models.Model):
    """A speaker's own translation of an item. All but its text and a moderator's decision is derived."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="corrections")
    text = models.TextField()
    decision = models.CharField(max_length=8, blank=True)
    status = models.CharField(max_length=8, choices=Status, default=Status.PROPOSED)
    is_open = models.BooleanField(default=True)
    is_in_corpus = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]


class Kind(models.TextChoices):
    ANSWER = "answer"
    SKIP = "skip"
    UNDO = "undo"


class Card(models.Model):
    """What was shown to whom: an item to rate, or other speakers' corrections of it."""

    voter = models.ForeignKey(Voter, models.CASCADE, related_name="sentence_cards")
    item = models.ForeignKey(Item, models.CASCADE, related_name="cards")
    # In the order shown: [a correction's id, its text]. The id of a decoy is null.
    options = models.JSONField(default=list)
    is_check = models.BooleanField(default=False)
    dealt_at = models.DateTimeField(default=timezone.now)
    # Derived: the kind of the answer that stands, if any, and how many answers and undos the card has had.
    state = models.CharField(max_length=6, blank=True)
    turns = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["voter", "item"], condition=Q(is_check=False), name="rated_once_each")
        ]

    @property
    def task(self) -> str:
        return "check" if self.is_check else "rate" if self.item.output else "translate"

    @property
    def texts(self) -> list[str]:
        return [text for _correction, text in self.options]


class Answer(models.Model):
    """What a speaker said to a card. Rows are only ever appended: an undo is the card's next turn."""

    client_id = models.UUIDField(unique=True)
    card = models.ForeignKey(Card, models.CASCADE, related_name="answers", db_index=False)
    turn = models.PositiveIntegerField()
    kind = models.CharField(max_length=6, choices=Kind)
    # Who entered it. Who said it is the card's voter.
    typist = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    adequacy = models.PositiveSmallIntegerField(null=True, blank=True)
    fluency = models.PositiveSmallIntegerField(null=True, blank=True)
    # Positions among the card's options.
    ticked = models.JSONField(default=list)
    typed = models.TextField(blank=True)
    # Null where the card had no decoy.
    ticked_decoy = models.BooleanField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["card", "turn"], name="sentence_answer_once_a_turn"),
            models.CheckConstraint(
                condition=Q(adequacy=None, fluency=None) | Q(adequacy__range=(1, 5), fluency__range=(1, 5)),
                name="ratings_on_the_scale",
            ),
        ]


class Vote(models.Model):
    """What one answer said of one correction."""

    answer = models.ForeignKey(Answer, models.CASCADE, related_name="votes")
    correction = models.ForeignKey(Correction, models.CASCADE, related_name="votes")
    ticked = models.BooleanField()
    # Written without having been shown.
    typed = models.BooleanField(default=False)
