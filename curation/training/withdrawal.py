"""Clearing out what came from a dictionary that has taken its words back."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from curation.dictionary.models import Origin, Word
from curation.dictionary.services import delete_unused_words, in_turns
from curation.jobs.services import Running, job
from curation.pairs.models import Pair
from curation.pairs.services import lock_pair
from curation.review.selectors import WORD_IN_USE
from curation.review.services import refresh
from curation.training import lending, proposals, serving
from curation.training.models import Loan, ModelRun, ProposedWord
from curation.training.reasons import BORROWED_REASONS
from curation.training.triangulation import routes_to, start_triangulation


def ended_loans(pair: Pair) -> list[Loan]:
    return lending.ended(Loan.objects.filter(Q(run__pair=pair) | Q(triangulation__pair=pair)))


@job(_("Removing borrowed words"), queue="train")
def withdraw(running: Running) -> None:
    """The loans are deleted last, so that a job that is cut off finds them again."""
    pair, loans = running.pair, ended_loans(running.pair)
    for run in {loan.run for loan in loans if loan.run}:
        serving.retire(run, ModelRun.State.WITHDRAWN)
        _clear(pair, Origin.objects.filter(run=run))
        ProposedWord.objects.filter(run=run).delete()
        run.loans.all().delete()
    for triangulation in {loan.triangulation for loan in loans if loan.triangulation}:
        origins = Origin.objects.filter(translation__pair=pair, kind=Origin.Kind.PIVOT)
        _clear(pair, origins.filter(details__triangulation=triangulation.pk))
        _remove_headwords(pair, list(triangulation.added_words.values_list("id", flat=True)))
        lenders = set(triangulation.loans.values_list("lender", flat=True))
        with transaction.atomic():
            # Where a word was only restricted, the rest may be proposed again.
            for route in routes_to(pair):
                if {route.first.pk, route.second.pk} == lenders:
                    start_triangulation(pair, route.first.slug, route.second.slug)
            triangulation.delete()


def _clear(pair: Pair, origins: QuerySet[Origin]) -> None:
    """What speakers have seen stays, with their answers, but no longer quotes the lender."""
    word_ids = sorted(set(origins.values_list("translation__source", flat=True)))
    for batch in in_turns(word_ids, proposals.WORDS_A_TRANSACTION):
        with transaction.atomic():
            lock_pair(pair)
            proposals.remove(pair, origins, batch)
            seen = list(origins.filter(translation__source__in=batch))
            for origin in seen:
                details = origin.details or {}
                reasons = [reason for reason in details.get("reasons", []) if reason[0] not in BORROWED_REASONS]
                origin.details = details | {"reasons": reasons}
            Origin.objects.bulk_update(seen, ["details"])


def _remove_headwords(pair: Pair, word_ids: list[int]) -> None:
    """Those that nobody here has met or translated, with whatever the pair's own model proposed for them."""
    for batch in in_turns(word_ids, proposals.WORDS_A_TRANSACTION):
        with transaction.atomic():
            lock_pair(pair)
            proposals.remove(pair, Origin.objects.filter(kind=Origin.Kind.MODEL), batch)
            ProposedWord.objects.filter(word__in=batch).delete()
            Word.objects.filter(~WORD_IN_USE, pk__in=batch, as_source=None).update(wanted=False)
            delete_unused_words(batch)
            refresh(pair, batch)
