from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from curation.jobs.models import Job
from curation.pairs.models import Pair


class Group(models.TextChoices):
    """What a preview makes of a word. Only new words are ticked to begin with."""

    NEW = "new", _("New words")
    NAME = "name", _("Names")
    FOREIGN = "foreign", _("Foreign words")
    OBSCENE = "obscene", _("Obscenities")
    NOT_A_WORD = "not_a_word", _("Numbers, abbreviations and headings")
    WAITING = "waiting", _("Already waiting")
    TRANSLATED = "translated", _("Already translated")


CANNOT_BE_ADDED = (Group.WAITING, Group.TRANSLATED)


class Draft(models.Model):
    """A list of words under preview. It changes nothing in the dictionary until it is confirmed."""

    pair = models.ForeignKey(Pair, models.CASCADE, related_name="word_drafts")
    name = models.CharField(max_length=255)
    credit = models.TextField(blank=True)
    # [spelling, commonness, group] for each word, commonest first.
    words = models.JSONField()
    # The positions in `words` of those whose tick someone has changed.
    changed = models.JSONField(default=list)
    is_confirmed = models.BooleanField(default=False)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
