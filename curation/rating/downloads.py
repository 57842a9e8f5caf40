from collections.abc import Iterator
from typing import Any

from django.http import StreamingHttpResponse

from curation.exports.spreadsheets import csv_response
from curation.lookup.privacy import restricted_in
from curation.pairs.models import Pair
from curation.rating.selectors import counted_ratings

RATING_COLUMNS = {
    "item": "card__item",
    "into": "card__item__into",
    "engines": "card__item__engines",
    "origin": "card__item__origin",
    "given": "card__item__given",
    "output": "card__item__output",
    "speaker": "card__voter",
    "adequacy": "adequacy",
    "fluency": "fluency",
    "correction": "typed",
    "time": "created_at",
}


def ratings_response(pair: Pair) -> StreamingHttpResponse:
    return csv_response(f"{pair.slug}-sentence-ratings.csv", list(RATING_COLUMNS), list(_rating_rows(pair)))


def _rating_rows(pair: Pair) -> Iterator[list[Any]]:
    is_restricted = restricted_in(pair)
    for values in counted_ratings(pair).values_list(*RATING_COLUMNS.values()):
        row = dict(zip(RATING_COLUMNS, values, strict=True))
        if not any(is_restricted(row[column]) for column in ("given", "output", "correction")):
            row |= {"engines": " ".join(row["engines"]), "time": row["time"].isoformat(timespec="seconds")}
            yield list(row.values())
