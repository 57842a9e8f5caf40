"""The columns of a word that are derived from its spelling. Imports call this for every row, so it must be quick."""

import re
import unicodedata
from functools import lru_cache

from inference.text import word_key

# Letters that Unicode does not decompose, as people type them on a keyboard that lacks them.
_TYPED_AS = dict(zip("øłđħıəǝɛɔɨʉɓɗƙ", "oldhieeeoiubdk", strict=True)) | {"æ": "ae", "œ": "oe", "ŋ": "ng"}
# Combining classes of accents, tone marks, the nukta, and Hebrew and Arabic points. Indic vowel signs are letters.
_OPTIONAL_MARKS = frozenset({1, 7, *range(10, 37), 107, 122, *range(200, 241)})
# Ranks start above the space and the digits, which therefore sort first. Letters outside the alphabet sort last.
_FIRST_RANK = 0x40
_OUTSIDE = b"\xf8"


class _Folded(dict[int, str]):
    def __missing__(self, code: int) -> str:
        parts = unicodedata.normalize("NFKD", chr(code)).casefold()
        self[code] = folded = "".join(map(_fold, parts))
        return folded


def _fold(letter: str) -> str:
    category = unicodedata.category(letter)
    if letter == "'" or category == "Cf" or unicodedata.combining(letter) in _OPTIONAL_MARKS:
        return ""
    return " " if category == "Pd" else _TYPED_AS.get(letter, letter)


_FOLDED = _Folded()


def search_key(key: str) -> bytes:
    """A word's key without what readers leave out: accents, apostrophes, and the hyphen, which becomes a space."""
    return (key if key.isascii() and key.isalpha() else key.translate(_FOLDED).strip()).encode()


def letters_of(alphabet: str) -> list[str]:
    """Also reads an alphabet typed as `A a, B b, Ng ng`."""
    return list(dict.fromkeys(word_key(alphabet.replace(",", " ").replace(";", " ")).split()))


class _Ranks(dict[str, bytes]):
    def __init__(self, letters: list[str]) -> None:
        super().__init__({letter: chr(_FIRST_RANK + rank).encode() for rank, letter in enumerate(letters)})
        digraphs = sorted((letter for letter in letters if len(letter) > 1), key=len, reverse=True)
        self.split = re.compile("|".join([*map(re.escape, digraphs), "."])).findall

    def __missing__(self, letter: str) -> bytes:
        plain = letter.translate(_FOLDED)
        if plain != letter:
            rank = b"".join(self[part] for part in self.split(plain))
        else:
            rank = letter.encode() if ord(letter) < _FIRST_RANK else _OUTSIDE + letter.encode()
        self[letter] = rank
        return rank


@lru_cache(maxsize=64)
def _ranks(alphabet: str) -> _Ranks:
    return _Ranks(letters_of(alphabet))


def alphabet_position(key: str, alphabet: str) -> bytes:
    """What the sort key of every word that starts with these letters starts with."""
    if not alphabet:
        return search_key(key)
    ranks = _ranks(alphabet)
    return b"".join(map(ranks.__getitem__, ranks.split(key))).strip()


def sort_key(key: str, alphabet: str) -> bytes:
    """Accents that the alphabet does not list only break ties."""
    position = alphabet_position(key, alphabet)
    return position if key.isascii() else position + b"\0" + key.encode()


def derived_columns(spelling: str, alphabet: str) -> tuple[str, bytes, bytes]:
    """A word's `key`, `search_key` and `sort_key`."""
    if spelling.isascii() and spelling.isalpha():
        key = spelling.lower()
        plain = key.encode()
        return key, plain, alphabet_position(key, alphabet) if alphabet else plain
    key = word_key(spelling)
    return key, search_key(key), sort_key(key, alphabet)
