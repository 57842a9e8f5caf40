import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from itertools import chain
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from curation.accounts.models import User
from curation.dictionary.bulk import insert_rows
from curation.dictionary.history import event_kind
from curation.dictionary.models import Side
from curation.dictionary.services import chunks
from curation.pairs.models import Pair
from curation.texts.models import Corpus, Sentence, WordCount
from curation.texts.selectors import corpora_of
from inference.errors import InputError
from inference.sentences.tokens import words_of
from inference.text import MAX_WORD_LENGTH, clean, word_key

MAX_ROWS = 300_000
MAX_LINE_LENGTH = 20_000
MAX_COUNT = 10**12
ROWS_A_TRANSACTION = 3000
ABANDONED_AFTER = timedelta(hours=6)

ADDED = event_kind("texts.added", gettext_lazy("Added the text “%(name)s”"))
REMOVED = event_kind("texts.removed", gettext_lazy("Removed the text “%(name)s”"))


def add_sentences(pair: Pair, sentences: Sequence[tuple[str, str]], **about: Any) -> Corpus:
    """(source, target) sentences. `about` is name, licence, credit and by. Adding the same again adds nothing."""
    cleaned = [(clean(source), clean(target)) for source, target in _within_limit(sentences)]
    whole = [row for row in cleaned if all(row)]
    counts = {Side.SOURCE: count_words(row[0] for row in whole), Side.TARGET: count_words(row[1] for row in whole)}
    return _add(pair, Corpus.Kind.PARALLEL, whole, counts, skipped=sum(map(any, cleaned)) - len(whole), **about)


def add_text(pair: Pair, lines: Sequence[str], **about: Any) -> Corpus:
    """Running text in the community's language."""
    kept = _within_limit([line for line in map(clean, lines) if line])
    return _add(pair, Corpus.Kind.TEXT, [("", line) for line in kept], {Side.TARGET: count_words(kept)}, **about)


def add_counts(pair: Pair, counts: Sequence[tuple[str, int]], **about: Any) -> Corpus:
    """How often words of the community's language occur."""
    by_key: Counter[str] = Counter()
    skipped = 0
    for word, count in _within_limit(counts):
        if 0 < len(key := word_key(word)) <= MAX_WORD_LENGTH and 0 < count <= MAX_COUNT:
            by_key[key] += count
        else:
            skipped += 1
    return _add(pair, Corpus.Kind.COUNTS, [], {Side.TARGET: by_key}, skipped=skipped, **about)


@transaction.atomic
def remove_corpus(corpus: Corpus, *, by: User | None) -> None:
    if corpus.is_corrections:
        raise InputError(_("This text follows the speakers' answers, so it cannot be removed here."))
    REMOVED.log(corpus.pair, by, name=corpus.name)
    corpus.delete()


def clear_abandoned_uploads() -> None:
    Corpus.objects.filter(is_ready=False, created_at__lt=timezone.now() - ABANDONED_AFTER).delete()


def _within_limit(rows: Sequence[Any]) -> Sequence[Any]:
    if len(rows) > MAX_ROWS:
        raise InputError(_("A text may have at most %(most)d lines. Split it into several files.") % {"most": MAX_ROWS})
    return rows


def count_words(lines: Iterable[str]) -> Counter[str]:
    """Each distinct run of letters between spaces is cut into words only once."""
    counts: Counter[str] = Counter()
    for piece, count in Counter(chain.from_iterable(map(str.split, lines))).items():
        for word in words_of(piece):
            counts[word] += count
    return counts


def recount(corpus: Corpus, *, added: Sequence[tuple[str, str]], removed: Sequence[tuple[str, str]]) -> None:
    """Keeps the word counts true of a corpus whose rows have changed."""
    for column, side in enumerate((Side.SOURCE, Side.TARGET)):
        change = count_words(row[column] for row in added)
        change.subtract(count_words(row[column] for row in removed))
        for keys in chunks(list(change)):
            before = corpus.counts.filter(side=side, key__in=keys)
            counts = dict(before.values_list("key", "count"))
            before.delete()
            after = [(key, count) for key in keys if (count := counts.get(key, 0) + change[key]) > 0]
            insert_rows(WordCount, ("key", "count"), after, corpus=corpus.pk, side=side.value)


def checksum_of(rows: Sequence[tuple[str, object]]) -> str:
    return hashlib.sha256(repr(rows).encode()).hexdigest()


def _add(
    pair: Pair,
    kind: Corpus.Kind,
    sentences: Sequence[tuple[str, str]],
    counts: Mapping[Side, Counter[str]],
    *,
    name: str,
    by: User | None = None,
    **fields: Any,
) -> Corpus:
    if not counts[Side.TARGET]:
        raise InputError(_("No words were found in “%(name)s”.") % {"name": name})
    if any(len(line) > MAX_LINE_LENGTH for line in chain.from_iterable(sentences)):
        raise InputError(
            _("A line may have at most %(most)d characters. Put each sentence or paragraph on a line of its own.")
            % {"most": MAX_LINE_LENGTH}
        )
    checksum = checksum_of(sentences or sorted(counts[Side.TARGET].items()))
    same = corpora_of(pair).filter(checksum=checksum)
    if known := same.first():
        return known
    size = len(sentences or counts[Side.TARGET])
    corpus = Corpus.objects.create(
        pair=pair, name=clean(name)[:255], kind=kind, checksum=checksum, size=size, created_by=by, **fields
    )
    try:
        _write_rows(corpus, sentences, counts)
        with transaction.atomic():
            corpus.is_ready = True
            corpus.save(update_fields=["is_ready"])
            ADDED.log(pair, by, name=corpus.name)
    except IntegrityError:  # the same file, sent twice at once
        corpus.delete()
        return same.get()
    return corpus


def _write_rows(corpus: Corpus, sentences: Sequence[tuple[str, str]], counts: Mapping[Side, Counter[str]]) -> None:
    for rows in chunks(sentences, ROWS_A_TRANSACTION):
        with transaction.atomic():
            insert_rows(Sentence, ("source", "target"), rows, corpus=corpus.pk)
    for side, counted in counts.items():
        for words in chunks(counted.most_common(), ROWS_A_TRANSACTION):
            with transaction.atomic():
                insert_rows(WordCount, ("key", "count"), words, corpus=corpus.pk, side=side.value)
