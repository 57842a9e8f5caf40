from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from curation.accounts.models import User
from curation.dictionary.selectors import known_translations
from curation.jobs.models import Job
from curation.jobs.selectors import is_idle
from curation.pairs.models import Pair
from curation.training import archives, events, lending, model_files, selectors, serving
from curation.training.guesses import warm_up
from curation.training.models import ModelRun, TrainingSettings
from curation.training.proposing import start_proposing
from curation.training.runs import train
from curation.training.withdrawal import ended_loans, withdraw
from inference.errors import InputError

WITHDRAWAL_LOCK = "withdrawal"


def start_training(pair: Pair, *, by: User | None = None, trigger: str = ModelRun.Trigger.BUTTON) -> Job:
    """While a run is waiting or under way, this returns its job."""
    if not known_translations(pair).exists():
        raise InputError(_("There is nothing to learn from yet. Import a dictionary, or let speakers add words."))
    return train.start(pair, by=by, lock=selectors.TRAINING_LOCK, trigger=trigger)


def nudge(pair: Pair) -> None:
    """Start whatever training or proposing is due. Call it after adding known pairs or wanted words."""
    if ended_loans(pair) and is_idle(pair, WITHDRAWAL_LOCK):
        withdraw.start(pair, lock=WITHDRAWAL_LOCK)
    if not known_translations(pair, with_restricted=True).exists():
        # Every import has been undone, and a model would go on repeating them.
        for stale in pair.runs.filter(state=ModelRun.State.READY):
            serving.retire(stale, ModelRun.State.EXPIRED)
        return
    run = selectors.serving_run(pair)
    if run and is_idle(pair, selectors.PROPOSING_LOCK) and selectors.awaiting_proposals(run).exists():
        start_proposing(pair)
    if is_idle(pair, selectors.TRAINING_LOCK) and (trigger := _reason_to_train(pair, run)):
        start_training(pair, trigger=trigger)
        TrainingSettings.objects.update_or_create(pair=pair, defaults={"checked_at": timezone.now()})


def use_run(run: ModelRun, *, by: User | None) -> None:
    """Roll back to an earlier model, or forward to one that was passed over."""
    if selectors.is_usable(run):
        try:
            archives.verify(run)
        except model_files.Damaged:
            serving.retire(run, ModelRun.State.DAMAGED)
    with transaction.atomic():
        if not serving.serve(run):
            raise InputError(_("The files of this model are gone or damaged, so it cannot be used."))
        events.CHOSE.log(run.pair, by, number=run.number)
        warm_up(run.pair)
        start_proposing(run.pair)


@transaction.atomic
def configure(
    pair: Pair, *, by: User | None, siblings: Collection[str] | None = None, **fields: Any
) -> TrainingSettings:
    """`siblings` are the slugs of the pairs to learn from."""
    settings, _created = TrainingSettings.objects.update_or_create(pair=pair, defaults=fields)
    if siblings is not None:
        chosen = lending.possible_siblings(pair).filter(slug__in=siblings)
        if len(chosen) < len(set(siblings)):
            raise InputError(
                _("A related dictionary must share the source language and allow models to learn from it.")
            )
        settings.siblings.set(chosen)
    events.CONFIGURED.log(pair, by)
    return settings


def _reason_to_train(pair: Pair, serving_run: ModelRun | None) -> ModelRun.Trigger | None:
    last = pair.runs.first()
    needed = max(1, min(selectors.ENOUGH_PAIRS, last.pairs_known)) if last else selectors.ENOUGH_PAIRS
    if known_translations(pair)[:needed].count() < needed:
        return None
    if not (serving_run and last):
        return ModelRun.Trigger.NO_MODEL
    settings = selectors.settings_of(pair)
    if settings.after_pairs and selectors.changes_since(last) >= settings.after_pairs:
        return ModelRun.Trigger.NEW_PAIRS
    looked_at = max(last.created_at, settings.checked_at or last.created_at)
    if settings.every_days and timezone.now() - looked_at >= timedelta(days=settings.every_days):
        return ModelRun.Trigger.SCHEDULE
    return None
