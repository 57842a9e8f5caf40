"""Writing machine proposals into the dictionary, and taking them out again."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from curation.dictionary.bulk import delete_rows, insert_rows, update_rows
from curation.dictionary.models import Origin, Side, Status, Translation
from curation.dictionary.services import WordSpec, chunks, delete_unused_words, ensure_translations, ensure_words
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
    describe: Callable[[str], WordSpec] = WordSpec,
    **details: Any,
) -> int:
    """Make these the words' unseen proposals of this kind, and count them. Call it in a transaction.

    `describe` gives a proposed spelling its part of speech and gender.
    """
    hold(pair, by_word)
    existing = Translation.objects.filter(source__in=by_word.keys())
    taken = set(existing.exclude(pk__in=unseen(existing)).values_list("source", "target__key"))
    rows = []
    for word_id, proposals in by_word.items():
        for rank, proposal in enumerate(proposals, 1):
            place = word_id, word_key(proposal.target)
            if 0 < len(clean(proposal.target)) <= MAX_WORD_LENGTH and place not in taken:
                taken.add(place)
                rows.append((word_id, rank, proposal))
    targets_before, best = _strip(existing, Origin.objects.filter(kind=kind))
    targets = ensure_words(pair, Side.TARGET, [describe(proposal.target) for _word, _rank, proposal in rows])
    links = [(word_id, target) for (word_id, _rank, _proposal), target in zip(rows, targets, strict=True)]
    origins = []
    for pk, (_word, rank, proposal) in zip(ensure_translations(pair, links, Status.PROPOSED), rows, strict=True):
        best[pk] = max(best.get(pk, 0), proposal.probability)
        origins.append((pk, json.dumps(_details(rank, proposal) | details)))
    insert_rows(Origin, ("translation", "details"), origins, kind=kind.value, run=run and run.pk)
    _settle(targets_before, best)
    refresh(pair, by_word)
    return len(rows)


def remove(pair: Pair, origins: QuerySet[Origin], word_ids: Sequence[int]) -> None:
    """Take these origins from the words' unseen proposals. Call it in a transaction."""
    hold(pair, word_ids)
    _settle(*_strip(Translation.objects.filter(source__in=word_ids), origins))
    refresh(pair, word_ids)


def _details(rank: int, proposal: Proposal) -> dict[str, Any]:
    reasons = [[reason.source, list(reason.details)] for reason in proposal.reasons]
    return {"rank": rank, "probability": proposal.probability, "reasons": reasons}


def _strip(translations: QuerySet[Translation], origins: QuerySet[Origin]) -> tuple[dict[int, int], dict[int, float]]:
    """Delete these origins of the unseen ones. Returns their targets, and the best probabilities that are left."""
    targets = dict(unseen(translations).values_list("id", "target"))
    best: dict[int, float] = {}
    for chunk in chunks(list(targets)):
        origins.filter(translation__in=chunk).delete()
        for pk, details in Origin.objects.filter(translation__in=chunk).values_list("translation", "details"):
            best[pk] = max(best.get(pk, 0), (details or {}).get("probability", 0))
    return targets, best


def _settle(targets_before: Mapping[int, int], probabilities: Mapping[int, float]) -> None:
    """Write the probabilities, and delete the translations that no longer have one."""
    update_rows(Translation, "probability", probabilities.items())
    dropped = sorted(targets_before.keys() - probabilities.keys())
    for chunk in chunks(dropped):
        delete_rows(Translation.objects.filter(pk__in=chunk))
    # A misspelling that was only ever a proposal must not stay among the language's words.
    delete_unused_words(targets_before[pk] for pk in dropped)
