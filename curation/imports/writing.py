"""Writing a plan into the dictionary, and taking it out again. Both run inside their caller's transaction."""

import json
from collections.abc import Iterable
from functools import cache
from itertools import chain

from django.db import transaction
from django.db.models import Exists, OuterRef

from curation.dictionary import services as dictionary
from curation.dictionary.bulk import BATCH, delete_rows, insert_rows, refresh_statistics, unreferenced, update_rows
from curation.dictionary.models import KNOWN, Example, Origin, Status, Translation, Word
from curation.dictionary.services import Identity, chunks
from curation.imports.models import Import, Upload
from curation.imports.plan import MARK_KINDS, Key, Plan, Present, Vocabulary, find_present
from curation.imports.records import Credit, PairRecord
from curation.review import selectors as review_selectors
from curation.review import services as review
from inference.lexicon.base import Progress
from inference.text import word_key

# Indexes that outgrow the database's cache fill much faster in order.
_SORT_ABOVE = 50_000
_MARK_FIELDS = {"dialects": "dialect", "labels": "usagelabel"}


def count_known(translation_ids: Iterable[int]) -> int:
    parts = chunks(sorted(translation_ids), BATCH)
    return sum(Translation.objects.filter(pk__in=ids, status__in=KNOWN).count() for ids in parts)


class Writer:
    def __init__(self, upload: Upload, plan: Plan) -> None:
        self.upload, self.pair, self.plan = upload, upload.pair, plan
        self.batches_of = cache(self._batches_of)
        self.batch_of = cache(self._batch_of)
        self.marks = {kind: self._ensure_marks(kind) for kind in MARK_KINDS}

    def write(self, progress: Progress) -> int:
        """Returns how many pairs the dictionary gained."""
        present = find_present(self.pair, self.plan)
        review.hold(self.pair, present.sources.values())
        known_before = count_known(present.pairs.values())
        sources = self._write_words(self.plan.sources, present.sources)
        progress(0.3)
        targets = self._write_words(self.plan.targets, present.targets)
        progress(0.6)
        new = {(sources[key[0]], targets[key[1]]): key for key in self.plan.pairs if key not in present.pairs}
        ids = dictionary.create_translations(self.pair, list(new), Status.IMPORTED)
        created = {key: ids[link] for link, key in new.items()}
        progress(0.8)
        changed = self._write_origins(created, present)
        self._write_marks(created)
        # Words that this import created have no answers and no place in the queue, so there is nothing to derive.
        review.refresh(self.pair, (present.sources[key[0]] for key in changed if key[0] in present.sources))
        if len(created) >= 1000:
            transaction.on_commit(lambda: refresh_statistics(Word, Translation, Origin), robust=True)
        return len(created) + count_known(present.pairs.values()) - known_before

    def _batches_of(self, credits: tuple[Credit, ...]) -> list[int]:
        """A row's own licence and credit stand, and what the user gave fills their gaps."""
        given = Credit(self.upload.licence, self.upload.credit, self.upload.model_written)
        owed = (
            Credit(own.licence or given.licence, own.credit or given.credit, own.model_written or given.model_written)
            for own in credits or (given,)
        )
        return [self.batch_of(credit) for credit in dict.fromkeys(owed)]

    def _batch_of(self, credit: Credit) -> int:
        """The same file on the same terms is the same import, however often it is brought."""
        upload = self.upload
        same = Import.objects.filter(pair=self.pair, upload__checksum=upload.checksum, **credit._asdict())
        if earlier := same.filter(upload__preview__roles=upload.finished_preview["roles"]).first():
            return earlier.pk
        fields = {"name": upload.name, "created_by": upload.created_by, **credit._asdict()}
        return Import.objects.create(pair=self.pair, upload=upload, **fields).pk

    def _ensure_marks(self, kind: str) -> dict[str, int]:
        manager = getattr(self.pair, kind)
        ids = {word_key(name): pk for pk, name in manager.values_list("pk", "name")}
        for name in self.plan.marks[kind]:
            if word_key(name) not in ids:
                ids[word_key(name)] = manager.create(name=name).pk
                self.upload.new_marks.setdefault(kind, []).append(ids[word_key(name)])
        return {name: ids[word_key(name)] for name in self.plan.marks[kind]}

    def _marks_of(self, record: PairRecord) -> dict[str, list[int]]:
        named = {kind: names for kind in MARK_KINDS if (names := getattr(record, kind))}
        return {kind: sorted({self.marks[kind][name] for name in names}) for kind, names in named.items()}

    def _write_words(self, vocabulary: Vocabulary, present: dict[Identity, int]) -> dict[Identity, int]:
        words = vocabulary.words
        new = {identity: word for identity, word in words.items() if identity not in present} if present else words
        if len(new) > _SORT_ABOVE:
            new = dict(sorted(new.items(), key=lambda item: item[0][0]))
        ids = dictionary.create_words(self.pair, vocabulary.side, new) | present
        external_ids = {pk: words[identity][3] for identity, pk in present.items() if words[identity][3]}
        for chunk in chunks(list(external_ids)):
            lacking = Word.objects.filter(pk__in=chunk, external_id="").values_list("pk", flat=True)
            update_rows(Word, "external_id", [(pk, external_ids[pk]) for pk in lacking])
        parts = chunks([present[identity] for identity in vocabulary.examples if identity in present])
        columns = ("word", "text", "translation")
        old = {row for part in parts for row in Example.objects.filter(word__in=part).values_list(*columns)}
        rows = [
            (*row, self.batches_of(record.credits)[0])
            for identity, examples in vocabulary.examples.items()
            for example, record in examples.items()
            if (row := (ids[identity], *example)) not in old
        ]
        insert_rows(Example, (*columns, "batch"), rows)
        return ids

    def _write_origins(self, created: dict[Key, int], present: Present) -> list[Key]:
        """Returns the pairs that gained one."""
        parts = (Origin.objects.filter(translation__in=ids) for ids in chunks(sorted(present.pairs.values())))
        old = {row for part in parts for row in part.values_list("translation", "batch")}
        rows, changed = [], []
        for key, pk in chain(created.items(), present.pairs.items()):
            record = self.plan.pairs[key]
            details = json.dumps(self._marks_of(record)) if record.dialects or record.labels else None
            for batch in self.batches_of(record.credits):
                if (pk, batch) not in old:
                    rows.append((pk, batch, details))
                    changed.append(key)
        insert_rows(Origin, ("translation", "batch", "details"), rows, kind=Origin.Kind.IMPORT.value)
        return changed

    def _write_marks(self, created: dict[Key, int]) -> None:
        for kind, field in _MARK_FIELDS.items():
            if ids := self.marks[kind]:
                rows = ((pk, ids[name]) for key, pk in created.items() for name in getattr(self.plan.pairs[key], kind))
                insert_rows(getattr(Translation, kind).through, ("translation", field), rows)


def remove(upload: Upload, progress: Progress) -> int:
    """Returns how many pairs the dictionary lost. Whatever speakers have seen or another source gives stays."""
    batches = list(upload.batches.values_list("pk", flat=True))
    origins = Origin.objects.filter(batch__in=batches)
    rows = sorted(set(origins.values_list("translation", "translation__source", "translation__target")))
    review.hold(upload.pair, {source for _pk, source, _target in rows})
    lost = count_known(pk for pk, _source, _target in rows)
    origins.delete()
    upload.batches.all().delete()
    orphans = Translation.objects.exclude(review_selectors.TRANSLATION_IN_USE).filter(
        ~Exists(Origin.objects.filter(translation=OuterRef("pk")))
    )
    kept: set[int] = set()
    for done, part in enumerate(chunks(rows, BATCH)):
        progress(done * BATCH / len(rows))
        ids, sources, targets = zip(*part, strict=True)
        delete_rows(orphans.filter(pk__in=ids))
        dictionary.delete_unused_words(sources + targets)
        kept.update(Word.objects.filter(pk__in=sources).values_list("pk", flat=True))
    review.refresh(upload.pair, kept)
    for kind, ids in upload.new_marks.items():
        unreferenced(getattr(upload.pair, kind).filter(pk__in=ids)).delete()
    return lost - count_known(pk for pk, _source, _target in rows)
