"""Look-ups in the indexes of words. Each gives only words that readers may see, whatever the dictionary's size.

They are in SQL because the ORM takes longer to build a list of hundreds of keys than the database takes to answer.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db import connection

from curation.core.forms import MAX_ID
from curation.dictionary.models import KNOWN, Side
from curation.dictionary.services import chunks
from curation.pairs.models import Pair

# No key holds this byte, so it comes after everything that starts with what precedes it.
_LAST = b"\xff"


class Hit(NamedTuple):
    id: int
    key: str
    search_key: bytes
    sort_key: bytes


def _readable(side: str) -> str:
    """A LIMIT, unlike EXISTS, keeps PostgreSQL from joining the two tables whole."""
    own, other = ("source", "target") if side == Side.SOURCE else ("target", "source")
    statuses = ", ".join(f"'{status.value}'" for status in KNOWN)
    return f"""
        FROM dictionary_word word WHERE word.pair_id = %s AND word.side = '{own}' AND NOT word.restricted AND (
            SELECT 1 FROM dictionary_translation link JOIN dictionary_word other ON other.id = link.{other}_id
            WHERE link.{own}_id = word.id AND link.status IN ({statuses}) AND NOT other.restricted LIMIT 1
        ) IS NOT NULL"""


def _rows(sql: str, parameters: Sequence[Any]) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return cursor.fetchall()


def _hits(pair: Pair, side: str, condition: str, parameters: Sequence[Any]) -> list[Hit]:
    sql = f"SELECT word.id, word.key, word.search_key, word.sort_key {_readable(side)} AND {condition}"
    return list(map(Hit._make, _rows(sql, [pair.pk, *parameters])))


def _among(keys: Sequence[bytes]) -> tuple[str, Sequence[Any]]:
    if connection.vendor == "postgresql":
        # As one string, the keys cost neither the driver nor the planner any time each.
        unpacked = "ARRAY(SELECT decode(unnest(string_to_array(%s, ',')), 'hex'))"
        return f"word.search_key = ANY({unpacked})", [",".join(map(bytes.hex, keys))]
    return f"word.search_key IN ({', '.join(['%s'] * len(keys))})", keys


def with_keys(pair: Pair, side: str, keys: Sequence[bytes]) -> list[Hit]:
    return [hit for chunk in chunks(keys) for hit in _hits(pair, side, *_among(chunk))]


def starting_with(pair: Pair, side: str, start: bytes, limit: int) -> list[Hit]:
    condition = "word.search_key >= %s AND word.search_key < %s ORDER BY word.search_key LIMIT %s"
    return _hits(pair, side, condition, [start, start + _LAST, limit])


def with_id(pair: Pair, side: str, pk: int) -> Hit | None:
    return next(iter(_hits(pair, side, "word.id = %s", [pk])), None) if pk <= MAX_ID else None


def onwards(pair: Pair, side: str, sort_key: bytes, pk: int, limit: int) -> list[Hit]:
    """In alphabet order, from this place on."""
    condition = "word.sort_key >= %s AND (word.sort_key > %s OR word.id >= %s) ORDER BY word.sort_key, word.id LIMIT %s"
    return _hits(pair, side, condition, [sort_key, sort_key, pk, limit])


def backwards(pair: Pair, side: str, sort_key: bytes, pk: int, limit: int) -> list[Hit]:
    """The words before this place, nearest first."""
    condition = "word.sort_key <= %s AND (word.sort_key < %s OR word.id < %s)"
    order = "ORDER BY word.sort_key DESC, word.id DESC LIMIT %s"
    return _hits(pair, side, f"{condition} {order}", [sort_key, sort_key, pk, limit])


def starts_in_use(pair: Pair, side: str, starts: Sequence[bytes]) -> set[bytes]:
    """Those with which some sort key starts."""
    if not starts:
        return set()
    sql = f"""
        SELECT ranges.column1 FROM (VALUES {", ".join(["(%s, %s)"] * len(starts))}) AS ranges WHERE (
            SELECT 1 {_readable(side)} AND word.sort_key >= ranges.column1 AND word.sort_key < ranges.column2
            ORDER BY word.sort_key LIMIT 1
        ) IS NOT NULL"""
    bounds = [bound for start in starts for bound in (start, start + _LAST)]
    return {start for (start,) in _rows(sql, [*bounds, pair.pk])}


def newest_word_id() -> int:
    return _rows("SELECT MAX(id) FROM dictionary_word", [])[0][0] or 0
