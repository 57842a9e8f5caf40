"""Writing machine proposals into the dictionary, and taking them out again."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from curation.dictionary.models import Origin, Side, Status, Translation, Word
from curation.dictionary.services import WordSpec, chunks, ensure_translations, ensure_words
from curation.pairs.models import Pair
from curation.review.selectors import TRANSLATION_IN_USE
from curation.review.services import hold, refresh
from curation.training.models import ModelRun
from curation.training.selectors import MACHINES
from inference.lexicon.base import Proposal
from inference.text import MAX_WORD_LENGTH, clean, word_key

# Each transaction holds SQLite's one write lock, for which speakers' answers wait.
WORDS_A_TRANSACTION = 100


def unseen(translations: QuerySet[Translation]) -> QuerySet[Translation]:
    """Those that only a machine has had a hand in. No other may be changed from here."""
    by_people = Origin.objects.filter(translation=OuterRef("pk")).exclude(kind__in=MACHINES)
    return translations.filter(~TRANSLATION_IN_USE, ~Exists(by_people), status=Status.PROPOSED)


def replace(
    pair: Pair,
    by_word: Mapping[int, Sequence[Proposal]],
    kind: Origin.Kind,
    run: ModelRun | None = None,
    **details: Any,
) -> int:
    """Make these the words' unseen proposals of this kind, and count them. Call it in a transaction."""
    hold(pair, by_word)
    existing = Translation.objects.filter(source__in=by_word.keys())
    changeable = list(unseen(existing).values_list("id", flat=True))
    taken = set(existing.exclude(pk__in=unseen(existing)).values_list("source", "target__key"))
    rows = []
    for word_id, proposals in by_word.items():
        for rank, proposal in enumerate(proposals, 1):
            place = word_id, word_key(proposal.target)
            if 0 < len(clean(proposal.target)) <= MAX_WORD_LENGTH and place not in taken:
                taken.add(place)
                rows.append((word_id, rank, proposal))
    for chunk in chunks(changeable):
        Origin.objects.filter(translation__in=chunk, kind=kind).delete()
    targets = ensure_words(pair, Side.TARGET, [WordSpec(proposal.target) for _word, _rank, proposal in rows])
    links = [(word_id, target) for (word_id, _rank, _proposal), target in zip(rows, targets, strict=True)]
    ids = ensure_translations(pair, links, Status.PROPOSED)
    Origin.objects.bulk_create(
        Origin(translation_id=pk, kind=kind, run=run, details=_details(rank, proposal) | details)
        for pk, (_word, rank, proposal) in zip(ids, rows, strict=True)
    )
    _settle(pair, {*changeable, *ids})
    refresh(pair, list(by_word))
    return len(rows)


def remove(pair: Pair, origins: QuerySet[Origin], word_ids: Sequence[int]) -> None:
    """Take these origins from the words' unseen proposals. Call it in a transaction."""
    hold(pair, word_ids)
    changeable = list(unseen(Translation.objects.filter(source__in=word_ids)).values_list("id", flat=True))
    for chunk in chunks(changeable):
        origins.filter(translation__in=chunk).delete()
    _settle(pair, changeable)
    refresh(pair, word_ids)


def _details(rank: int, proposal: Proposal) -> dict[str, Any]:
    reasons = [[reason.source, list(reason.details)] for reason in proposal.reasons]
    return {"rank": rank, "probability": proposal.probability, "reasons": reasons}


def _settle(pair: Pair, translation_ids: Collection[int]) -> None:
    """Give each the highest probability among its origins, and delete those left with none."""
    for chunk in chunks(sorted(translation_ids)):
        best: dict[int, float] = {}
        for pk, details in Origin.objects.filter(translation__in=chunk).values_list("translation", "details"):
            best[pk] = max(best.get(pk, 0), (details or {}).get("probability", 0))
        translations = Translation.objects.filter(pk__in=chunk).values_list("id", "source", "target")
        rows = list(translations)
        # An upsert, because it is many times faster than bulk_update's CASE.
        Translation.objects.bulk_create(
            [
                Translation(pair=pair, source_id=source, target_id=target, status=Status.PROPOSED, probability=best[pk])
                for pk, source, target in rows
                if pk in best
            ],
            update_conflicts=True,
            update_fields=["probability"],
            unique_fields=["source", "target"],
        )
        if dropped := {pk: target for pk, _source, target in rows if pk not in best}:
            Translation.objects.filter(pk__in=dropped.keys()).delete()
            _delete_unused(list(dropped.values()))


def _delete_unused(word_ids: Sequence[int]) -> None:
    """A misspelling that was only ever a proposal must not stay in the dictionary's word list."""
    bare = Word.objects.filter(pk__in=word_ids, restricted=False, external_id="")
    bare.filter(as_target=None, examples=None, recordings=None, events=None).delete()
