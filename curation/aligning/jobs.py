"""Aligning an upload. A short one does not wait behind training."""

import json

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from curation.aligning.models import Alignment, Match
from curation.aligning.reading import documents_of
from curation.dictionary.bulk import insert_rows
from curation.dictionary.selectors import known_pairs
from curation.dictionary.services import in_turns
from curation.jobs.services import Running, job
from curation.pairs.models import Pair
from curation.texts.models import Corpus
from curation.texts.selectors import corpora_of
from curation.texts.uploads import is_reversed
from inference.aligning.base import MIN_SCORE
from inference.errors import InputError
from inference.sentences.base import Resources

MAX_SENTENCES = 50_000
# Pairs from this score up are shown, unticked, for a reviewer to rescue.
LEAST_SHOWN = 0.2
# About as many as the aligner can afford to learn from.
_CORPUS_SENTENCES = 3000
_FIELDS = ("source", "target", "score", "source_document", "target_document", "is_chosen")


@job(gettext_lazy("Aligning"), queue="interactive")
def align_short(running: Running, alignment_id: int) -> None:
    _align(running, alignment_id)


@job(gettext_lazy("Aligning"), queue="train")
def align_long(running: Running, alignment_id: int) -> None:
    _align(running, alignment_id)


def _align(running: Running, alignment_id: int) -> None:
    from inference.aligning.aligners import align  # the web process has no use for SciPy

    row = Alignment.objects.filter(pk=alignment_id, is_done=False)
    if (alignment := row.first()) is None:
        return
    with alignment.documents.open("rb") as file:
        sources, targets = (documents_of(texts, split=not alignment.lines) for texts in json.load(file))
    first, second = (
        [sentence for each in side for paragraph in each.paragraphs for sentence in paragraph]
        for side in (sources, targets)
    )
    if max(len(first), len(second)) > MAX_SENTENCES:
        message = _("Each language may have at most %(most)d sentences. Align the documents in several parts.")
        raise InputError(message % {"most": MAX_SENTENCES})
    if is_reversed(running.pair, list(zip(first, second, strict=False))):
        sources, targets = targets, sources
    found = align(
        sources,
        targets,
        _resources(running.pair),
        engine=alignment.engine,
        min_score=LEAST_SHOWN,
        trigram_cap=alignment.trigram_cap,
        progress=running.progress,
    )
    alignment.matches.all().delete()  # those of an attempt that was cut off
    for matches in in_turns(found.matches, 3000):
        with transaction.atomic():
            if not row.select_for_update().exists():
                return
            rows = ((*match[:5], match.score >= MIN_SCORE) for match in matches)
            insert_rows(Match, _FIELDS, rows, alignment=alignment_id)
    row.update(
        is_done=True,
        documents="",
        source_sentences=found.source_sentences,
        target_sentences=found.target_sentences,
        unmatched=found.unmatched_sources + found.unmatched_targets,
    )
    alignment.documents.delete(save=False)


def _resources(pair: Pair) -> Resources:
    corpora = list(corpora_of(pair).filter(kind=Corpus.Kind.PARALLEL))
    share = _CORPUS_SENTENCES // max(len(corpora), 1) + 1
    return Resources(
        dictionary=known_pairs(pair),
        parallel=[list(corpus.sentences.values_list("source", "target")[:share]) for corpus in corpora],
    )
