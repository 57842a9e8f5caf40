"""Which of a pair's models is in use, and what happens when it can no longer be."""

from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from curation.pairs.models import Pair
from curation.pairs.services import lock_pair
from curation.training import archives, events, model_files
from curation.training.models import ModelRun
from curation.training.selectors import is_usable, serving_run

RUNS_KEPT = 5


@transaction.atomic
def serve(run: ModelRun) -> bool:
    """False if it was retired in the meantime."""
    lock_pair(run.pair)
    run.refresh_from_db()
    if not is_usable(run):
        return False
    run.pair.runs.filter(is_serving=True).update(is_serving=False)
    run.is_serving, run.served_at = True, timezone.now()
    run.save(update_fields=["is_serving", "served_at"])
    return True


@transaction.atomic
def retire(run: ModelRun, state: ModelRun.State) -> None:
    """Delete a run's files for good. If it was serving, the last good model before it takes over."""
    lock_pair(run.pair)
    run.refresh_from_db()
    if run.state == state:
        return
    was_serving, archive = run.is_serving, str(run.archive)
    ModelRun.objects.filter(pk=run.pk).update(state=state, is_serving=False, archive="")
    run.guesses.all().delete()
    run.held_out.all().delete()
    if archive:
        transaction.on_commit(lambda: default_storage.delete(archive), robust=True)
    if state == ModelRun.State.DAMAGED:
        events.DAMAGED.log(run.pair, None, number=run.number)
    if was_serving and state == ModelRun.State.WITHDRAWN:
        events.WITHDRAWN.log(run.pair, None, number=run.number)
    if was_serving:
        earlier = run.pair.runs.filter(state=ModelRun.State.READY, served_at__isnull=False).order_by("-served_at")
        any(serve(candidate) for candidate in earlier)


def clear_old_files(pair: Pair) -> None:
    """The newest runs can be rolled back to, and so can the last two that served."""
    ready = pair.runs.filter(state=ModelRun.State.READY)
    kept = {*ready[:RUNS_KEPT], *ready.order_by(F("served_at").desc(nulls_last=True))[:2]}
    for run in ready.filter(is_serving=False):
        if run not in kept:
            retire(run, ModelRun.State.EXPIRED)


def model_in_use(pair: Pair) -> tuple[ModelRun, archives.LoadedModel] | None:
    """For workers. A damaged model is retired on the way."""
    while run := serving_run(pair):
        try:
            return run, archives.load(run)
        except model_files.Damaged:
            retire(run, ModelRun.State.DAMAGED)
    return None
