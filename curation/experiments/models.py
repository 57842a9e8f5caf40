from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from curation.jobs.models import Job
from curation.pairs.models import Pair
from inference.evaluation import Split
from inference.experiments import Plan, Summary, Trial, summarise


class SplitChoice(models.TextChoices):
    HEADWORD = Split.HEADWORD.value, _("By headword: the model has never seen the words that it is tested on")
    PAIR = Split.PAIR.value, _("By word pair, as in the paper: it may know a test word's other translations")


class Experiment(models.Model):
    """K-fold precision of some engines on a pair's dictionary."""

    pair = models.ForeignKey(Pair, models.CASCADE, related_name="experiments")
    engines = models.JSONField()
    split = models.CharField(max_length=8, choices=SplitChoice)
    folds = models.PositiveSmallIntegerField()
    tested = models.PositiveSmallIntegerField()
    pair_count = models.PositiveIntegerField(default=0)
    # The word pairs and rules, fixed while it runs so that all engines get the same ones, and dropped afterwards.
    snapshot = models.JSONField(null=True)
    # The fields of a Trial, for each step done.
    trials = models.JSONField(default=list)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(tested__gte=1, tested__lte=models.F("folds")), name="experiment_tests_its_folds"
            )
        ]

    def get_absolute_url(self) -> str:
        return reverse("experiments:report", args=[self.pair.slug, self.pk])

    @property
    def plan(self) -> Plan:
        return Plan(self.engines, Split(self.split), self.folds, self.tested)

    @property
    def is_complete(self) -> bool:
        return len(self.trials) == len(self.engines) * self.tested

    @property
    def is_running(self) -> bool:
        return not self.is_complete and self.job is not None and not self.job.is_finished

    @cached_property
    def results(self) -> list[Summary]:
        return summarise([Trial(**fields) for fields in self.trials])
