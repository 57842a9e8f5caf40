"""The downloads that pages and endpoints share."""

import re
from collections.abc import Iterator

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from django.utils.text import slugify
from django.utils.translation import gettext as _

from curation.dictionary.models import Side
from curation.exports.formats.text import in_blocks
from curation.exports.spreadsheets import csv_response, download
from curation.pairs.models import Pair
from curation.texts.models import Corpus
from curation.texts.writing import FORMATS, About, Rows
from inference.errors import InputError

_ROWS_A_QUERY = 2000


class Stored:
    """Some fields of a query's rows, in order of id, with no cursor held open while a slow client reads."""

    def __init__(self, rows: QuerySet, *fields: str) -> None:
        self._rows = rows.order_by("id").values_list("id", *fields)

    def __iter__(self) -> Iterator[tuple]:
        last = 0
        while page := list(self._rows.filter(id__gt=last)[:_ROWS_A_QUERY]):
            yield from (row[1:] for row in page)
            last = page[-1][0]


def sentences_response(pair: Pair, name: str, rows: Rows, format: str, terms: str = "") -> StreamingHttpResponse:
    """`rows` are (source, target), and may be read twice."""
    if format not in FORMATS:
        raise InputError(_("Choose one of these formats: %(names)s.") % {"names": ", ".join(FORMATS)})
    kind = FORMATS[format]
    content_type = kind.content_type + "; charset=utf-8" * kind.content_type.startswith("text/")
    blocks = kind.write(About(pair.source.tag, pair.target.tag, terms), rows)
    return download(_filename(pair, name, kind.suffix), content_type, blocks)


def corpus_response(corpus: Corpus, format: str) -> StreamingHttpResponse:
    """Plain text and word counts have one format each."""
    pair = corpus.pair
    if corpus.kind == Corpus.Kind.COUNTS:
        counts = Stored(corpus.counts.filter(side=Side.TARGET), "key", "count")
        return csv_response(_filename(pair, corpus.name, "csv"), ("word", "count"), counts)
    if corpus.kind == Corpus.Kind.TEXT:
        lines = in_blocks(line + "\n" for (line,) in Stored(corpus.sentences.all(), "target"))
        return download(_filename(pair, corpus.name, "txt"), "text/plain; charset=utf-8", lines)
    terms = ". ".join(filter(None, [corpus.licence, corpus.credit]))
    return sentences_response(pair, corpus.name, Stored(corpus.sentences.all(), "source", "target"), format, terms)


def _filename(pair: Pair, name: str, suffix: str) -> str:
    stem = slugify(re.sub(r"\.(txt|csv|tsv|tmx|xlsx|zip|gz)\b", "", name).replace(".", " "), allow_unicode=True)
    return f"{pair.slug}-{stem[:60] or 'text'}.{suffix}"
