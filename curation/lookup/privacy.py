import functools
import re
from collections.abc import Callable, Iterable, Sequence

import regex

from curation.dictionary.keys import search_key
from curation.dictionary.models import Word
from curation.pairs.models import Pair
from inference.sentences.forms import TELLING_LENGTH, forms_of, learn_affixes
from inference.text import word_key

_BETWEEN_WORDS = regex.compile(r"[^\p{L}\p{M}\p{N}]+")
_UNSPACED = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Javanese}\p{Balinese}]"
)


def _plain(text: str) -> str:
    return _BETWEEN_WORDS.sub(" ", search_key(word_key(text)).decode()).strip()


def affixes_in(rows: Sequence[tuple[str, str]]) -> list[str]:
    """Those that translated sentences show, in either language."""
    return sorted({affix for lines in zip(*rows, strict=True) for affix in learn_affixes(map(_plain, lines))})


def restricted_in(pair: Pair, affixes: Iterable[str] = ()) -> Callable[[str], bool]:
    """A test of whether a text, such as an example or a sense note, quotes one of the pair's restricted words."""

    @functools.cache
    def sought() -> tuple[list[str], re.Pattern[str]] | None:
        keys = Word.objects.filter(pair=pair, restricted=True).values_list("key", flat=True)
        if not (words := frozenset(filter(None, map(_plain, keys)))):
            return None
        telling = [word for word in words if len(word) >= TELLING_LENGTH or _UNSPACED.match(word)]
        return telling, forms_of(words, frozenset(affixes))

    def quotes(text: str) -> bool:
        if not (text and (found := sought())):
            return False
        (telling, forms), plain = found, f" {_plain(text)} "
        return any(word in plain for word in telling) or bool(forms.search(plain))

    return quotes
