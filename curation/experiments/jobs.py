"""Running an experiment, a few steps at a time."""

import time
from dataclasses import asdict, astuple, replace

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from curation.experiments.models import Experiment
from curation.experiments.selectors import label_of
from curation.jobs.services import Running, job
from curation.training.evidence import gather
from inference.experiments import run_trial
from inference.lexicon.base import Evidence, Progress, Rule

# After this long it goes to the back of the queue, so that it does not hold up retraining.
TURN_SECONDS = 60
_CHECK_SECONDS = 2


class _DeletedError(Exception):
    pass


@job(gettext_lazy("Running an experiment"), queue="train")
def run_experiment(running: Running, experiment_id: int) -> None:
    row = Experiment.objects.filter(pk=experiment_id, job=running.job)
    if (experiment := row.first()) is None or experiment.is_complete:
        return
    evidence = _evidence_for(experiment)
    steps, started = experiment.plan.steps(), time.monotonic()
    for engine, fold in steps[len(experiment.trials) :]:
        running.stage(_("%(engine)s, fold %(fold)s") % {"engine": label_of(engine), "fold": fold + 1})
        try:
            trial = run_trial(evidence, experiment.plan, engine, fold, _watch(running, experiment, len(steps)))
        except _DeletedError:
            return
        experiment.trials.append(asdict(trial))
        with transaction.atomic():
            if not row.update(trials=experiment.trials):
                return
            if experiment.is_complete:
                row.update(snapshot=None)
            elif time.monotonic() - started >= TURN_SECONDS:
                row.update(
                    job=run_experiment.start(running.pair, by=running.job.created_by, experiment_id=experiment_id)
                )
                return


def _evidence_for(experiment: Experiment) -> Evidence:
    evidence = gather(experiment.pair).evidence
    if experiment.snapshot is None:
        snapshot = [evidence.pairs, evidence.rejected, [astuple(rule) for rule in evidence.rules]]
        Experiment.objects.filter(pk=experiment.pk).update(snapshot=snapshot, pair_count=len(evidence.pairs))
        return evidence
    pairs, rejected, rules = experiment.snapshot
    return replace(
        evidence,
        pairs=[(source, target) for source, target in pairs],
        rejected=[(source, target) for source, target in rejected],
        rules=[Rule(*rule) for rule in rules],
    )


def _watch(running: Running, experiment: Experiment, steps: int) -> Progress:
    """Reports a step's progress, and ends the step if the experiment has been deleted."""
    checked = time.monotonic()

    def progress(fraction: float) -> None:
        nonlocal checked
        running.progress((len(experiment.trials) + fraction) / steps)
        if time.monotonic() - checked >= _CHECK_SECONDS:
            checked = time.monotonic()
            if not Experiment.objects.filter(pk=experiment.pk).exists():
                raise _DeletedError

    progress(0)
    return progress
