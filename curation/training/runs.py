"""One training run: fit, store, score, and replace the serving model unless the new one is clearly worse."""

import time

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from curation.dictionary.selectors import known_translations
from curation.jobs.services import Running, job
from curation.pairs.models import Pair
from curation.pairs.services import lock_pair
from curation.reports.models import Report
from curation.reports.services import start_report
from curation.training import archives, holdout, model_files, serving
from curation.training.evidence import Gathered, gather
from curation.training.guesses import warm_up
from curation.training.models import Loan, ModelRun, TrainingSettings
from curation.training.proposing import propose_for_open_words
from curation.training.selectors import serving_run, settings_of
from inference.lexicon.base import part_of
from inference.lexicon.engines import create_engine


@job(gettext_lazy("Training a model"), queue="train")
def train(running: Running, trigger: str) -> dict[str, int] | None:
    pair, started_at, started = running.pair, timezone.now(), time.perf_counter()
    running.stage(_("Reading the data"))
    settings, gathered = settings_of(pair), gather(pair)
    # A job that was cut off after storing its model goes on from there.
    run = pair.runs.filter(job=running.job, state=ModelRun.State.READY).first()
    if run is None:
        if trigger == ModelRun.Trigger.SCHEDULE and _is_unchanged(pair, settings, gathered):
            return None
        run = ModelRun(
            pair=pair,
            engine=settings.engine,
            seed=settings.seed,
            trigger=trigger,
            job=running.job,
            created_by=running.job.created_by,
            created_at=started_at,
            pairs_known=known_translations(pair, with_restricted=True).count(),
        )
        _fit(running, run, gathered)
    if serving_run(pair) is None:
        # There is nothing to compare it with, so nobody need wait for its score.
        _put_to_work(running, run)
    running.stage(_("Testing on held-out words"))
    holdout.measure(run, gathered.evidence, part_of(running.progress, 0.5, 0.95))
    if not run.is_serving:
        comparison = _against_serving(run)
        run.comparison = comparison.as_json() if comparison else None
        run.save(update_fields=["comparison"])
        if not (comparison and comparison.is_clearly_worse):
            _put_to_work(running, run)
    run.seconds = time.perf_counter() - started
    run.save(update_fields=["seconds"])
    serving.clear_old_files(pair)
    start_report(pair, Report.Occasion.TRAINING)
    return {"run": run.number}


def _is_unchanged(pair: Pair, settings: TrainingSettings, gathered: Gathered) -> bool:
    last = pair.runs.values_list("engine", "seed", "data_checksum").first()
    return last == (settings.engine, settings.seed, gathered.checksum())


def _fit(running: Running, run: ModelRun, gathered: Gathered) -> None:
    running.stage(_("Learning"))
    engine = create_engine(run.engine)
    engine.fit(gathered.evidence, seed=run.seed, progress=part_of(running.progress, 0, 0.5))
    run.archive, run.archive_checksum = archives.store(engine, gathered.evidence)
    run.data, run.data_checksum = gathered.summary(), gathered.checksum()
    with model_files.removed_on_failure(str(run.archive)), transaction.atomic():
        lock_pair(run.pair)
        run.pair.runs.filter(job=running.job).update(job=None)
        run.number = (run.pair.runs.aggregate(last=Max("number"))["last"] or 0) + 1
        run.save()
        Loan.objects.bulk_create(borrowed.loan(run=run) for borrowed in gathered.borrowed)


def _against_serving(run: ModelRun) -> holdout.Comparison | None:
    while (in_use := serving.model_in_use(run.pair)) and in_use[0] != run:
        try:
            return holdout.compare(run, in_use[0])
        except model_files.Damaged:
            serving.retire(in_use[0], ModelRun.State.DAMAGED)
    return None


def _put_to_work(running: Running, run: ModelRun) -> None:
    running.stage(_("Proposing translations"))
    # A model that does not load must never take a working one's place.
    archives.load(run)
    if serving.serve(run):
        warm_up(run.pair)
        propose_for_open_words(run.pair)
