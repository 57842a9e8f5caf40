"""Putting words on a pair's list of words to translate, and taking them off."""

from collections import defaultdict
from collections.abc import Sequence

from django.db import transaction
from django.db.models.functions import Greatest
from django.utils.translation import gettext_lazy

from curation.accounts.models import User
from curation.dictionary.history import event_kind
from curation.dictionary.models import Side, Word
from curation.dictionary.selectors import waiting_words
from curation.dictionary.services import WordSpec, checked_spelling, chunks, ensure_words, in_turns
from curation.pairs.models import Pair
from curation.review.services import refresh
from curation.training.services import nudge
from curation.wordlists.commonness import in_language
from curation.wordlists.reading import MAX_WORDS, too_many
from curation.wordlists.selectors import source_words
from inference.text import word_key

REMOVED = event_kind("wordlists.removed", gettext_lazy("Removed words to translate: %(count)s"))
WANTED = event_kind("wordlists.wanted", gettext_lazy("Added words to translate: %(count)s"))


def want_words(
    pair: Pair, spellings: Sequence[str], *, by: User | None = None, commonness: Sequence[float] | None = None
) -> list[int]:
    """The ids of the words that now wait and did not before. Translated and restricted words are passed over."""
    if len(spellings) > MAX_WORDS:
        raise too_many()
    asked: dict[str, tuple[str, float]] = {}
    for index, spelling in enumerate(map(checked_spelling, spellings)):
        score = in_language(pair.source_code, spelling) if commonness is None else commonness[index]
        asked.setdefault(word_key(spelling), (spelling, score))

    added: list[int] = []
    # A repeat finishes whatever a crash left.
    for keys in in_turns(list(asked), 5000):
        with transaction.atomic():
            added += _want(pair, {key: asked[key] for key in keys})
    if added:
        WANTED.log(pair, by, count=len(added))
        nudge(pair)
    return added


def _want(pair: Pair, asked: dict[str, tuple[str, float]]) -> list[int]:
    present = source_words(pair, list(asked))
    new = [key for key in asked if key not in present]
    added = ensure_words(pair, Side.SOURCE, [WordSpec(asked[key][0]) for key in new])
    by_score = defaultdict(list)
    for key, pk in zip(new, added, strict=True):
        by_score[asked[key][1]].append(pk)
    for key, homographs in present.items():
        if not any(word.translated or word.restricted for word in homographs):
            by_score[asked[key][1]] += [word.id for word in homographs]
            added += [word.id for word in homographs if not word.wanted]
    for score, ids in by_score.items():
        for chunk in chunks(ids):
            Word.objects.filter(pk__in=chunk).update(wanted=True, commonness=Greatest("commonness", float(score)))
    refresh(pair, [pk for ids in by_score.values() for pk in ids])
    return added


def remove_words(pair: Pair, ids: Sequence[int] | None, *, by: User | None = None) -> int:
    """Take these waiting words, or all of them, off the list. What speakers have said about them stays."""
    waiting = waiting_words(pair).values_list("id", flat=True)
    parts = [waiting] if ids is None else [waiting.filter(pk__in=chunk) for chunk in chunks(ids)]
    removed = sorted({pk for part in parts for pk in part})
    for chunk in in_turns(removed, 900):
        with transaction.atomic():
            Word.objects.filter(pk__in=chunk).update(wanted=False)
            refresh(pair, chunk)
    if removed:
        REMOVED.log(pair, by, count=len(removed))
    return len(removed)
