"""The only way in which words and translations are created, and in which words are deleted."""

import time
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from django.db import connection, transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from curation.dictionary.bulk import BATCH, delete_rows, insert_rows, update_rows
from curation.dictionary.editions import new_edition
from curation.dictionary.keys import derived_columns, sort_key
from curation.dictionary.models import KNOWN, Side, Status, Translation, Word
from curation.pairs.models import Pair
from inference.errors import InputError
from inference.text import MAX_WORD_LENGTH, clean

T = TypeVar("T")
# What makes a word itself: its key, part of speech, gender and sense.
Identity = tuple[str, str, str, str]
Link = tuple[int, int]
# The rest of a new word: its spelling, search key, sort key and external id.
NewWord = tuple[str, bytes, bytes, str]

_IDENTITY = ("key", "part_of_speech", "gender", "sense")
# A writer that waits for SQLite's lock looks ten times a second, so it could miss any shorter gap.
_SQLITE_PAUSE = 0.12


class WordSpec(NamedTuple):
    spelling: str
    part_of_speech: str = ""
    gender: str = ""
    sense: str = ""


def chunks(items: Sequence[T], size: int = 900) -> Iterator[Sequence[T]]:
    """The default size keeps an IN list under SQLite's lowest limit on parameters."""
    return (items[start : start + size] for start in range(0, len(items), size))


def in_turns(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    """Chunks to be written in a transaction each, with time between them for speakers' answers."""
    for number, chunk in enumerate(chunks(items, size)):
        if number and connection.vendor == "sqlite" and not connection.in_atomic_block:
            time.sleep(_SQLITE_PAUSE)
        yield chunk


def alphabet_of(pair: Pair, side: str) -> str:
    return pair.source_alphabet if side == Side.SOURCE else pair.target_alphabet


def checked_spelling(text: str) -> str:
    spelling = clean(text)
    if not 0 < len(spelling) <= MAX_WORD_LENGTH:
        raise InputError(_("A word must have 1 to %(most)d characters.") % {"most": MAX_WORD_LENGTH})
    return spelling


def ensure_words(pair: Pair, side: Side, specs: Sequence[WordSpec]) -> list[int]:
    """The id of each word, in order, creating those that are new."""
    alphabet = alphabet_of(pair, side)
    identities = []
    words: dict[Identity, NewWord] = {}
    for spec in specs:
        spelling = checked_spelling(spec.spelling)
        key, search, order = derived_columns(spelling, alphabet)
        identities.append(identity := (key, spec.part_of_speech, spec.gender, spec.sense))
        words.setdefault(identity, (spelling, search, order, ""))
    ids = find_words(pair, side, words)
    ids |= create_words(pair, side, {identity: word for identity, word in words.items() if identity not in ids})
    return [ids[identity] for identity in identities]


def find_words(pair: Pair, side: Side, identities: Collection[Identity]) -> dict[Identity, int]:
    words = Word.objects.filter(pair=pair, side=side)
    keys = list({identity[0] for identity in identities})
    # Reading a smaller dictionary whole is quicker than asking it for each word.
    is_smaller = len(keys) > 2000 and words[: len(keys)].count() < len(keys)
    parts = [words] if is_smaller else (words.filter(key__in=chunk) for chunk in chunks(keys))
    rows = (row for part in parts for row in part.values_list("id", *_IDENTITY))
    return {identity: row[0] for row in rows if (identity := row[1:]) in identities}


def create_words(pair: Pair, side: Side, words: Mapping[Identity, NewWord]) -> dict[Identity, int]:
    """A new homograph of a restricted word is restricted too, or it would give the word away."""
    if not words:
        return {}
    last = Word.objects.aggregate(last=Max("id"))["last"] or 0
    names = (*_IDENTITY, "spelling", "search_key", "sort_key", "external_id")
    insert_rows(Word, names, (identity + word for identity, word in words.items()), pair=pair.pk, side=side.value)
    # Filtering here, and not in the query, keeps the database on its primary key.
    rows = Word.objects.filter(pk__gt=last).values_list("id", "pair", "side", *_IDENTITY).iterator(10_000)
    ours = (pair.pk, side.value)
    ids = {identity: row[0] for row in rows if row[1:3] == ours and (identity := row[3:]) in words}
    if len(ids) < len(words):  # someone else was quicker
        ids |= find_words(pair, side, words.keys() - ids.keys())
    restricted = Word.objects.filter(pair=pair, restricted=True).values_list("side", "key")
    if keys := {key for its_side, key in restricted if its_side == side}:
        for chunk in chunks([pk for identity, pk in ids.items() if identity[0] in keys]):
            Word.objects.filter(pk__in=chunk).update(restricted=True)
    return ids


def resort(pair: Pair) -> None:
    """Put both languages' words in the order of the pair's alphabets."""
    for side in Side:
        alphabet = alphabet_of(pair, side)
        rows = Word.objects.filter(pair=pair, side=side).values_list("id", "key", "sort_key").iterator()
        moved = [(pk, new) for pk, key, old in rows if (new := sort_key(key, alphabet)) != bytes(old)]
        for chunk in in_turns(moved, 10_000):
            with transaction.atomic():
                update_rows(Word, "sort_key", chunk)


def ensure_translations(pair: Pair, links: Sequence[Link], status: Status) -> list[int]:
    """The id of the translation for each (source id, target id), in order. Only new ones are given `status`."""
    ids = find_translations(set(links))
    ids |= create_translations(pair, [link for link in dict.fromkeys(links) if link not in ids], status)
    return [ids[link] for link in links]


def find_translations(links: Collection[Link]) -> dict[Link, int]:
    parts = (Translation.objects.filter(source__in=chunk) for chunk in chunks(sorted({link[0] for link in links})))
    rows = (row for part in parts for row in part.values_list("id", "source", "target"))
    return {link: row[0] for row in rows if (link := row[1:]) in links}


def create_translations(pair: Pair, links: Sequence[Link], status: Status) -> dict[Link, int]:
    if not links:
        return {}
    last = Translation.objects.aggregate(last=Max("id"))["last"] or 0
    insert_rows(Translation, ("source", "target"), links, pair=pair.pk, status=str(status))
    if status in KNOWN:
        new_edition(pair.pk)
    wanted = set(links)
    rows = Translation.objects.filter(pk__gt=last).values_list("id", "source", "target").iterator(10_000)
    ids = {link: row[0] for row in rows if (link := row[1:]) in wanted}
    return ids if len(ids) == len(wanted) else ids | find_translations(wanted - ids.keys())


def delete_unused_words(ids: Iterable[int]) -> None:
    """Delete those of these words that nothing refers to, and that nobody has asked for or restricted."""
    for chunk in chunks(sorted(set(ids)), BATCH):
        words = Word.objects.filter(pk__in=chunk, wanted=False, restricted=False, as_source=None, as_target=None)
        delete_rows(words.filter(examples=None, recordings=None, events=None, reports=None, task__cards=None))
