"""Cutting a sentence into words, so that it can be put together again with its spacing and case."""

import unicodedata
from collections.abc import Container
from functools import lru_cache
from typing import NamedTuple

import regex

from inference.text import MAX_WORD_LENGTH, word_key

LONGEST_PHRASE = 4
SENTENCE_ENDS = '.!?:"“”…।۔؟'

_LETTERS = r"[\p{L}\p{M}\p{N}\u200c\u200d]++"
_TOKEN = regex.compile(
    rf"""(?P<space>\s*+)(?:
        (?P<kept>(?i:https?://|www\.)\S++ | [\w.+-]{{1,64}}+@\w[\w-]*+(?:\.[\w-]++)++ | [@\#]\w++)
      | (?P<word>(?!\ufe0f\p{{L}}){_LETTERS}(?:[-'’]{_LETTERS})*+)  # U+FE0F is the end of an emoji
      | (?P<mark>\S)
    )""",
    regex.VERBOSE,
)
_key = lru_cache(maxsize=200_000)(word_key)


class Token(NamedTuple):
    text: str
    key: str
    space_before: str
    is_word: bool


def tokenize(line: str, phrases: Container[str] = ()) -> list[Token]:
    """Words that make up one of `phrases`, which are keys, become one token."""
    tokens = []
    for space, kept, word, mark in _TOKEN.findall(unicodedata.normalize("NFC", line).strip()):
        text = word or mark or kept
        is_word = 0 < len(word) <= MAX_WORD_LENGTH and any(map(str.isalpha, word))
        tokens.append(Token(text, _key(text) or text, space, is_word))
    return _joined(tokens, phrases) if phrases else tokens


def words_of(line: str) -> list[str]:
    return [token.key for token in tokenize(line) if token.is_word]


def _joined(tokens: list[Token], phrases: Container[str]) -> list[Token]:
    keys, joined, start = [token.key for token in tokens], [], 0
    while start < len(tokens):
        ends = range(min(start + LONGEST_PHRASE, len(tokens)), start + 1, -1)
        end = next((end for end in ends if " ".join(keys[start:end]) in phrases), None)
        if end:
            text = " ".join(token.text for token in tokens[start:end])
            joined.append(Token(text, " ".join(keys[start:end]), tokens[start].space_before, True))
        else:
            joined.append(tokens[start])
        start = end or start + 1
    return joined


def looks_like_name(token: Token, previous: Token | None) -> bool:
    """It has a capital that neither the start of a sentence nor shouting explains: `Siti`, `BCA`, `iPhone`."""
    text, before = token.text, previous.text if previous else "."
    if text.isupper() and len(text) > 1:
        return before.islower()
    return any(map(str.isupper, text[1:].partition("-")[0])) or (text[:1].isupper() and before[-1] not in SENTENCE_ENDS)


def cased_like(translation: str, original: str) -> str:
    if len(original) > 1 and original.isupper():
        return translation.upper()
    return translation[:1].upper() + translation[1:] if original[:1].isupper() else translation
