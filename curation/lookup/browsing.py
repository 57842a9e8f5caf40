"""Leafing through one language's words in the order of its alphabet."""

from dataclasses import dataclass

from django.http import Http404

from curation.dictionary.keys import alphabet_position, letters_of
from curation.dictionary.services import alphabet_of
from curation.lookup import index
from curation.lookup.habits import habits_of
from curation.pairs.models import Pair
from inference.text import word_key

PAGE_SIZE = 60
_MOST_LETTERS = 120


@dataclass(frozen=True)
class Leaf:
    """A page of words. `previous` and `next` are the ids of the words with which its neighbours start."""

    words: list[index.Hit]
    previous: int | None
    next: int | None


def initials(pair: Pair, side: str) -> dict[bytes, str]:
    """The letters with which words start, in order, by their place in it. Those that the alphabet omits come last."""
    alphabet = alphabet_of(pair, side)
    seen = filter(str.isalpha, habits_of(pair, [side])[side].letters[:_MOST_LETTERS])
    letters: dict[bytes, str] = {}
    for letter in [*letters_of(alphabet), *seen]:
        letters.setdefault(alphabet_position(letter, alphabet), letter)
    return {start: letters[start] for start in sorted(index.starts_in_use(pair, side, list(letters)))}


def initial_of(word: index.Hit, letters: dict[bytes, str]) -> str:
    return next((letter for start, letter in letters.items() if word.sort_key.startswith(start)), "")


def leaf(pair: Pair, side: str, *, letter: str = "", at: int | None = None, size: int = PAGE_SIZE) -> Leaf:
    """The words from the one with the id `at`, or else from `letter`, which may be any start of a word."""
    if at is None:
        place = alphabet_position(word_key(letter), alphabet_of(pair, side)), 0
    elif word := index.with_id(pair, side, at):
        place = word.sort_key, word.id
    else:
        raise Http404
    words = index.onwards(pair, side, *place, size + 1)
    before = index.backwards(pair, side, *place, size)
    return Leaf(words[:size], before[-1].id if before else None, words[size].id if len(words) > size else None)
