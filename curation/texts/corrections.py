"""The one corpus of a pair that grows and shrinks: the corrections that its speakers have accepted."""

import hashlib
from collections.abc import Iterable

from django.db import transaction

from curation.dictionary.services import chunks
from curation.pairs.models import Pair
from curation.texts.models import Corpus, Sentence
from curation.texts.services import recount
from inference.text import clean

Row = tuple[str, str]


@transaction.atomic
def change_corrections(pair: Pair, *, accepted: Iterable[Row] = (), withdrawn: Iterable[Row] = ()) -> None:
    """Rows are (source, target). Each is held once, so a call is safe to repeat. One in both lists stays."""
    wanted = dict.fromkeys(_cleaned(withdrawn), False) | dict.fromkeys(_cleaned(accepted), True)
    if not wanted:
        return
    about = {"name": "corrections", "kind": Corpus.Kind.PARALLEL, "size": 0, "is_ready": True}
    corpus, _is_new = Corpus.objects.select_for_update().get_or_create(pair=pair, is_corrections=True, defaults=about)
    held = {
        (source, target): pk
        for sources in chunks([source for source, _target in wanted])
        for pk, source, target in corpus.sentences.filter(source__in=sources).values_list("id", "source", "target")
    }
    added = [row for row, is_wanted in wanted.items() if is_wanted and row not in held]
    removed = [row for row, is_wanted in wanted.items() if not is_wanted and row in held]
    corpus.size += len(added) - len(removed)
    if not corpus.size:
        corpus.delete()
        return
    Sentence.objects.bulk_create(Sentence(corpus=corpus, source=source, target=target) for source, target in added)
    for rows in chunks(removed):
        corpus.sentences.filter(pk__in=[held[row] for row in rows]).delete()
    recount(corpus, added=added, removed=removed)
    # An exclusive or of the rows' hashes depends on what is held, and not on how it came to be.
    checksum = int(corpus.checksum or "0", 16)
    for row in added + removed:
        checksum ^= int(hashlib.sha256(repr(row).encode()).hexdigest(), 16)
    corpus.checksum, corpus.licence = f"{checksum:064x}", pair.licence
    corpus.save()


def _cleaned(rows: Iterable[Row]) -> list[Row]:
    return [row for source, target in rows if all(row := (clean(source), clean(target)))]
