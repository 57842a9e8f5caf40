"""Finds where rules match, in many words at once."""

import time
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate

import regex
from rapidfuzz.distance import Postfix, Prefix

from inference.lexicon.base import Rule, WordPair
from inference.lexicon.rules.patterns import compile_rule, too_slow
from inference.text import word_key

# One rule's allowance of processor time. An ordinary rule needs a few microseconds a word.
_SECONDS = 1.0
_SECONDS_A_WORD = 1e-4

_SEPARATOR = regex.compile(r"([ -])")
# A pattern made only of these cannot see a line break, so it can scan all the words as one text, many times faster.
_STAYS_IN_LINE = regex.compile(r"(?:[\w'^$|().?]|\?<?[:=!]|\[\w+\])*")

# `word[start:end]` becomes the string. A plain tuple: the cycle collector would keep walking millions of named ones.
Edit = tuple[int, int, str]


def split_parts(text: str) -> list[str]:
    """Words at even places, and the spaces or hyphens between them at odd ones. Rules see one word at a time."""
    return _SEPARATOR.split(text)


def translations_by_word(pairs: Iterable[WordPair]) -> dict[str, list[str]]:
    """Single words and their translations, sorted. Phrases of equal length are paired word by word."""
    targets = defaultdict(set)
    for source, target in pairs:
        words, translations = split_parts(word_key(source))[::2], split_parts(word_key(target))[::2]
        if len(words) == 1:
            translations = [word_key(target)]
        if len(words) == len(translations):
            for word, translation in zip(words, translations, strict=True):
                if word and translation:
                    targets[word].add(translation)
    return {word: sorted(targets[word]) for word in sorted(targets)}


def apply_edits(word: str, edits: Sequence[Edit]) -> str:
    """The edits are in order and do not overlap."""
    for start, end, new in reversed(edits):
        word = word[:start] + new + word[end:]
    return word


@lru_cache(maxsize=4096)
def changed_core(old: str, new: str) -> tuple[int, int, str]:
    """How many letters stay at the front and at the back, and what replaces the rest."""
    front = Prefix.similarity(old, new)
    back = Postfix.similarity(old[front:], new[front:])
    return front, back, new[front : len(new) - back]


class Matcher:
    """A list of single words, ready to be scanned by one rule after another."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = words
        self._text = "\n".join(words)
        self._offsets = [0, *accumulate(len(word) + 1 for word in words)]

    def edits(self, rule: Rule) -> Iterator[tuple[int, Edit]]:
        """The index of the word and the edit, for each match that changes something."""
        fixed = None if "\\" in rule.replacement else word_key(rule.replacement)
        try:
            for index, offset, match in self._matches(rule):
                new = word_key(match.expand(rule.replacement)) if fixed is None else fixed
                if new != match[0]:
                    start, end = match.span()
                    yield index, (start - offset, end - offset, new)
        except (TimeoutError, MemoryError) as error:
            raise too_slow(rule) from error

    def _matches(self, rule: Rule) -> Iterator[tuple[int, int, regex.Match[str]]]:
        pattern = compile_rule(rule)
        seconds = _SECONDS + _SECONDS_A_WORD * len(self.words)
        if self.words and _STAYS_IN_LINE.fullmatch(rule.pattern):
            for match in list(pattern.finditer(self._text, timeout=seconds)):
                index = bisect_right(self._offsets, match.start()) - 1
                yield index, self._offsets[index], match
            return
        for index, word in enumerate(self.words):
            started = time.thread_time()
            matches = list(pattern.finditer(word, timeout=seconds))
            seconds -= time.thread_time() - started
            if seconds <= 0:
                raise TimeoutError
            for match in matches:
                yield index, 0, match
