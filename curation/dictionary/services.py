"""The only way in which words and translations are created."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from django.utils.translation import gettext as _

from curation.dictionary.keys import derived_columns
from curation.dictionary.models import Side, Status, Translation, Word
from curation.pairs.models import Pair
from inference.errors import InputError
from inference.text import MAX_WORD_LENGTH, clean

T = TypeVar("T")


class WordSpec(NamedTuple):
    spelling: str
    part_of_speech: str = ""
    gender: str = ""
    sense: str = ""


def chunks(items: Sequence[T], size: int = 900) -> Iterator[Sequence[T]]:
    """The default size keeps an IN list under SQLite's lowest limit on parameters."""
    return (items[start : start + size] for start in range(0, len(items), size))


def ensure_words(pair: Pair, side: Side, specs: Sequence[WordSpec]) -> list[int]:
    """The id of each word, in order, creating those that are new."""
    alphabet = pair.source_alphabet if side == Side.SOURCE else pair.target_alphabet
    ids = []
    for chunk in chunks(specs):
        words = []
        for spec in chunk:
            spelling = clean(spec.spelling)
            if not 0 < len(spelling) <= MAX_WORD_LENGTH:
                raise InputError(_("A word must have 1 to %(most)d characters.") % {"most": MAX_WORD_LENGTH})
            key, search_key, sort_key = derived_columns(spelling, alphabet)
            fields = spec._replace(spelling=spelling)._asdict()
            words.append(Word(pair=pair, side=side, key=key, search_key=search_key, sort_key=sort_key, **fields))
        Word.objects.bulk_create(words, ignore_conflicts=True)
        rows = Word.objects.filter(pair=pair, side=side, key__in={word.key for word in words})
        found = {row[1:]: row[0] for row in rows.values_list("id", "key", "part_of_speech", "gender", "sense")}
        ids += [found[word.key, word.part_of_speech, word.gender, word.sense] for word in words]
    return ids


def ensure_translations(pair: Pair, links: Sequence[tuple[int, int]], status: Status) -> list[int]:
    """The id of the translation for each (source id, target id), in order. Only new ones are given `status`."""
    ids = []
    for chunk in chunks(links):
        new = [Translation(pair=pair, source_id=source, target_id=target, status=status) for source, target in chunk]
        Translation.objects.bulk_create(new, ignore_conflicts=True)
        rows = Translation.objects.filter(source__in={source for source, _target in chunk})
        found = {row[1:]: row[0] for row in rows.values_list("id", "source", "target")}
        ids += [found[link] for link in chunk]
    return ids
