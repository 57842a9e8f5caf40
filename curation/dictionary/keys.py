"""The columns of a word that are derived from its spelling."""

import unicodedata

from inference.text import word_key


def search_key(key: str) -> bytes:
    letters = unicodedata.normalize("NFD", key)
    return "".join(letter for letter in letters if letter != "'" and not "\u0300" <= letter <= "\u036f").encode()


def sort_key(key: str, alphabet: str) -> bytes:
    return search_key(key)


def derived_columns(spelling: str, alphabet: str) -> tuple[str, bytes, bytes]:
    """A word's `key`, `search_key` and `sort_key`."""
    key = word_key(spelling)
    return key, search_key(key), sort_key(key, alphabet)
