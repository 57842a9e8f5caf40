import functools
from collections.abc import Callable

import regex

from curation.dictionary.keys import search_key
from curation.dictionary.models import Word
from curation.pairs.models import Pair
from inference.text import word_key

_BETWEEN_WORDS = regex.compile(r"[^\p{L}\p{M}\p{N}]+")
_UNSPACED = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Javanese}\p{Balinese}]"
)
# From this length on, a word inside a longer one is more likely an affixed form than chance.
_TELLING_LENGTH = 4


def _plain(text: str) -> str:
    return _BETWEEN_WORDS.sub(" ", search_key(word_key(text)).decode()).strip()


def restricted_in(pair: Pair) -> Callable[[str], bool]:
    """A test of whether a text, such as an example or a sense note, quotes one of the pair's restricted words."""

    @functools.cache
    def needles() -> list[str]:
        words = map(_plain, Word.objects.filter(pair=pair, restricted=True).values_list("key", flat=True))
        return [
            word if len(word) >= _TELLING_LENGTH or _UNSPACED.match(word) else f" {word} " for word in words if word
        ]

    def quotes(text: str) -> bool:
        if not text or not needles():
            return False
        plain = f" {_plain(text)} "
        return any(needle in plain for needle in needles())

    return quotes
