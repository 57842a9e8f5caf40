"""Reading the selected pairs in alphabet order, with one query and in constant memory."""

import json
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from django.db.models import Expression, Func, OuterRef, QuerySet, Subquery, TextField, Value
from django.db.models.functions import Cast, Coalesce, JSONArray
from django.utils import timezone

from curation.dictionary import models
from curation.dictionary.models import KNOWN, Origin, Status, Translation
from curation.exports.about import community_of, credit_of
from curation.exports.selection import Selection, selected
from curation.imports.records import Credit, Example, PairRecord, WordRecord
from curation.lookup.privacy import restricted_in
from curation.pairs.models import Pair
from inference.text import clean, word_key

T = TypeVar("T")

# Values of a data column, like the statuses, so they are the same in every interface language.
UNCHECKED = "model-written and unchecked"
SINCE_ACCEPTED = "model-written, since accepted"

WORD_FIELDS = ("id", "spelling", "part_of_speech", "gender", "sense", "external_id")


class Evidence(NamedTuple):
    """How a pair is known."""

    origin: tuple[str, ...]
    votes_for: int
    votes_against: int
    date: str
    probability: float | None
    notice: str


EVIDENCE_COLUMNS = Evidence._fields


class Link(NamedTuple):
    """One pair of words. The record's source is the headword, whichever language that is."""

    record: PairRecord
    evidence: Evidence
    id: int
    head_id: int
    sort_key: bytes


def links(pair: Pair, selection: Selection) -> Iterator[Link]:
    """Refuses a bad selection at once, and reads nothing more until it is iterated."""
    rows = _query(pair, selection)
    credits = _by_id(lambda: {batch.pk: credit_of(batch, pair) for batch in pair.imports.all()})
    dialects = _names(lambda: pair.dialects.all())
    labels = _names(lambda: pair.labels.all())
    local_day = lru_cache(maxsize=1024)(_local_day)
    own_credit = Credit(pair.licence, community_of(pair), pair.is_demo)
    is_restricted = (lambda text: False) if selection.with_restricted else restricted_in(pair)

    @lru_cache(maxsize=1024)
    def provenance(joined: str | None, status: str) -> tuple[tuple[str, ...], tuple[Credit, ...], str]:
        origins = _parsed(joined)
        imports = [credits(batch) for batch in sorted({batch for _kind, batch in origins if batch})]
        is_own = not imports or any(batch is None for _kind, batch in origins)
        owed = tuple(dict.fromkeys(imports + [own_credit] * is_own))
        notice = SINCE_ACCEPTED if status == Status.ACCEPTED and not pair.is_demo else UNCHECKED
        kinds = tuple(sorted({kind for kind, _batch in origins}))
        return kinds, owed, notice if any(credit.model_written for credit in owed) else ""

    def word(spelling: str, part: str, gender: str, note: str, external_id: str, joined: str | None) -> WordRecord:
        if note and is_restricted(note):
            note = ""
        if not joined:
            return WordRecord(spelling, part, gender, note, external_id)
        examples = (
            Example(text, translation)
            for _id, batch, text, translation in sorted(_parsed(joined))
            if batch not in selection.without_imports and not is_restricted(text) and not is_restricted(translation)
        )
        return WordRecord(spelling, part, gender, note, external_id, tuple(dict.fromkeys(examples)))

    def read() -> Iterator[Link]:
        for row in rows.iterator(chunk_size=2000):
            pk, sort_key, status, votes_for, votes_against, probability, when, origins, in_dialects, with_labels = row[
                14:
            ]
            kinds, owed, notice = provenance(origins, status)
            record = PairRecord(
                word(*row[1:7]), word(*row[8:14]), dialects(in_dialects), labels(with_labels), owed, status
            )
            probability = probability if status == Status.PROPOSED else None
            evidence = Evidence(kinds, votes_for, votes_against, local_day(when[:16]), probability, notice)
            yield Link(record, evidence, pk, row[0], bytes(sort_key))

    return read()


class Entry(NamedTuple):
    """The pairs of one spelling, or of one imported entry where a spelling has several."""

    links: list[Link]
    # 0 unless another entry is spelt the same.
    homograph: int

    @property
    def head(self) -> WordRecord:
        return self.links[0].record.source

    def senses(self) -> Iterator[tuple[Link, tuple[Example, ...]]]:
        """Each pair, and with one of them the headword's examples: a known one, since an import drops the others."""
        for _word, group in groupby(self.links, attrgetter("head_id")):
            senses = list(group)
            holder = next((link for link in senses if link.record.status in KNOWN), senses[0])
            for link in senses:
                yield link, link.record.source.examples if link is holder else ()


def entries(ordered: Iterable[Link]) -> Iterator[Entry]:
    for _key, group in groupby(ordered, attrgetter("sort_key")):
        alike = list(group)
        if alike[0].head_id == alike[-1].head_id:
            yield Entry(alike, 0)
            continue
        by_spelling: dict[str, dict[tuple[str, str], list[Link]]] = {}
        for link in alike:
            head = link.record.source
            by_spelling.setdefault(word_key(head.spelling), {}).setdefault(
                (head.spelling, head.external_id), []
            ).append(link)
        for homographs in by_spelling.values():
            for number, senses in enumerate(homographs.values(), 1):
                yield Entry(senses, number if len(homographs) > 1 else 0)


class _Joined(Func):
    """The values of all a subquery's rows, with commas between them."""

    function = "STRING_AGG"
    template = "%(function)s(CAST(%(expressions)s AS text), ',')"
    output_field = TextField()

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, function="GROUP_CONCAT", **context)


def _gathered(rows: QuerySet, value: Expression | str, *, needed: bool = True) -> Subquery | Value:
    return Subquery(rows.order_by().values(joined=_Joined(value))) if needed else Value(None, TextField())


def _query(pair: Pair, selection: Selection) -> QuerySet:
    """One statement, so that the file is a snapshot on both databases however long it takes to send."""
    head, gloss = selection.headword, selection.gloss
    has_examples = models.Example.objects.filter(word__pair=pair).exists()
    columns: list[Any] = []
    for side in (head, gloss):
        examples = models.Example.objects.filter(word=OuterRef(side))
        columns += [f"{side}__{field}" for field in WORD_FIELDS]
        columns.append(_gathered(examples, JSONArray("id", "batch", "text", "translation"), needed=has_examples))
    mine = {"translation": OuterRef("pk")}
    columns += [
        "id",
        f"{head}__sort_key",
        "status",
        "votes_for",
        "votes_against",
        "probability",
        Cast(Coalesce("accepted_at", "created_at"), TextField()),
        _gathered(Origin.objects.filter(**mine), JSONArray("kind", "batch")),
        _gathered(Translation.dialects.through.objects.filter(**mine), "dialect", needed=pair.dialects.exists()),
        _gathered(Translation.labels.through.objects.filter(**mine), "usagelabel", needed=pair.labels.exists()),
    ]
    order = (f"{head}__sort_key", f"{head}_id", "-votes_for", "id")
    return selected(pair, selection).order_by(*order).values_list(*columns)


def _parsed(joined: str | None) -> list[Any]:
    return json.loads(f"[{joined}]") if joined else []


def _by_id(load: Callable[[], dict[int, T]]) -> Callable[[int], T]:
    known = load()

    def find(pk: int) -> T:
        if pk not in known:  # made just before the main query began
            known.update(load())
        return known[pk]

    return find


def _names(load: Callable[[], Iterable[Any]]) -> Callable[[str | None], tuple[str, ...]]:
    name = _by_id(lambda: {row.pk: clean(row.name) for row in load()})
    return lru_cache(maxsize=1024)(lambda joined: tuple(sorted(map(name, _parsed(joined)))))


def _local_day(utc_minute: str) -> str:
    return timezone.localdate(datetime.fromisoformat(utc_minute).replace(tzinfo=UTC)).isoformat()
