"""Proposing for every open word, commonest first, in chunks that any number of workers share."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from curation.dictionary.models import Origin
from curation.dictionary.services import chunks, in_turns
from curation.jobs.services import Running, job
from curation.lookup.privacy import restricted_in
from curation.pairs.models import Pair
from curation.pairs.services import lock_pair
from curation.training import proposals, serving
from curation.training.models import ProposedWord
from curation.training.restrictions import allowed
from curation.training.selectors import PROPOSING_LOCK, awaiting_proposals, serving_run
from inference.lexicon.base import Progress, no_progress

# Proposed at once by the job that plans the rest, so that speakers can start.
FIRST_WORDS = 300
WORDS_A_JOB = 2000


def start_proposing(pair: Pair) -> None:
    plan_proposals.start(pair, lock=PROPOSING_LOCK)


@job(_("Proposing translations"), queue="train")
def plan_proposals(running: Running) -> None:
    propose_for_open_words(running.pair)


@job(_("Proposing translations"), queue="train")
def propose_chunk(running: Running, word_ids: list[int]) -> None:
    _propose(running.pair, word_ids, running.progress)


def propose_for_open_words(pair: Pair) -> None:
    if not (run := serving_run(pair)):
        return
    waiting = list(awaiting_proposals(run).order_by("-commonness", "id").values_list("id", flat=True))
    _propose(pair, waiting[:FIRST_WORDS])
    with transaction.atomic():
        for chunk in chunks(waiting[FIRST_WORDS:], WORDS_A_JOB):
            propose_chunk.start(pair, lock=f"{PROPOSING_LOCK}:{run.pk}:{chunk[0]}", word_ids=chunk)


def _propose(pair: Pair, word_ids: Sequence[int], progress: Progress = no_progress) -> None:
    """With whichever model serves now. Words that it has already proposed for are passed over."""
    if not (word_ids and (in_use := serving.model_in_use(pair))):
        return
    run, model = in_use
    waiting = awaiting_proposals(run, among=word_ids)
    spellings = dict(waiting.values_list("id", "spelling"))
    ids = [pk for pk in word_ids if pk in spellings]
    for number, batch in enumerate(in_turns(ids, proposals.WORDS_A_TRANSACTION)):
        progress(number * proposals.WORDS_A_TRANSACTION / len(ids))
        found = dict(zip(batch, model.propose([spellings[pk] for pk in batch]), strict=True))
        with transaction.atomic():
            lock_pair(pair)
            if serving_run(pair) != run:
                return
            still_open = awaiting_proposals(run, among=batch).values_list("id", flat=True)
            is_restricted = restricted_in(pair)
            by_word = {pk: allowed(spellings[pk], found[pk], is_restricted) for pk in sorted(still_open)}
            proposals.replace(pair, by_word, Origin.Kind.MODEL, run)
            ProposedWord.objects.bulk_create(
                [ProposedWord(word_id=pk, run=run) for pk in by_word],
                update_conflicts=True,
                update_fields=["run"],
                unique_fields=["word"],
            )
