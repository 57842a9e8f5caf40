"""How likely each word is in one language, and whether a line has too many new words to be in it."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, islice, repeat
from typing import Self

import numpy as np

from inference.classification.base import Language
from inference.classification.features import Texts
from inference.frequencies import frequencies
from inference.lexicon.ngrams import NgramModel, Sequences

# A frequency list is trusted as much as this many words of the language's own text.
_LIST_WEIGHT = 30_000
_UNLISTED = 0.03
_DICTIONARY_SHARE = 0.2
_BORROWED = 0.7
_DISCOUNT = 0.7
_SPELLING_ORDER = 5
_SPELLING_WORDS = 30_000
# Of the words that its own text would know, the share that a related language replaces.
_REPLACED = 0.35
# Below this, a frequency list is full of words from neighbouring languages.
_SURELY_OWN = 5e-6


@dataclass
class Vocabulary:
    counts: dict[str, int]
    dictionary: list[str]
    frequency_list: str | None
    # The share of new words, names aside, to expect in this language's own text.
    novelty: float

    @classmethod
    def of(cls, language: Language, texts: Texts) -> Self:
        counts = Counter(chain.from_iterable(texts.words))
        counts.update(language.counts)
        dictionary = sorted(set(chain.from_iterable(Texts(language.words).words)))
        self = cls(dict(counts), dictionary, language.frequency_list, 1.0)
        # Good and Turing: words seen only once stand for those not seen at all.
        plain = [word for line in texts.words for word, is_name in line.items() if not is_name]
        own, vouched = self._own, self._vouched
        new = sum(word not in own or (counts[word] == 1 and word not in vouched) for word in plain)
        guess = 0.1 if self.frequency_list else 1 / (1 + (len(dictionary) + len(language.counts)) / 3000)
        self.novelty = (new + 50 * guess) / (len(plain) + 50)
        return self

    def expected(self, words: Sequence[str], spelled: np.ndarray, related: np.ndarray) -> np.ndarray:
        """How likely each word is before any text is read. `related` stands in for a list that the language lacks."""
        in_dictionary = look_up(self._dictionary, words)
        if self.frequency_list:
            prior = (1 - _UNLISTED) * look_up(frequencies(self.frequency_list), words) + _UNLISTED * spelled
        else:
            # The larger the dictionary, the more it means that a relative's common word is not in it.
            borrowed = related / np.where(in_dictionary, 1, 2 + 10 * len(self.dictionary) * related)
            prior = _BORROWED * borrowed + (1 - _BORROWED) * spelled
        return prior + _DICTIONARY_SHARE * (in_dictionary - prior) if self.dictionary else prior

    def with_counts(self, words: Sequence[str], expected: np.ndarray) -> np.ndarray:
        weight = _LIST_WEIGHT if self.frequency_list else max(1, len(self.counts) + len(self.dictionary))
        seen = np.maximum(look_up(self.counts, words) - _DISCOUNT, 0)
        return (seen + weight * expected) / (self._total + weight)

    def spelling(self, letters: Sequences) -> np.ndarray | None:
        model = _list_spelling(self.frequency_list) if self.frequency_list else self._spelling
        return model.log_probabilities(letters) if model else None

    def knows(self, word: str) -> bool:
        return word in self._own or word in frequencies(self.frequency_list)

    def strangeness(self, words: Mapping[str, bool]) -> float:
        """The log odds, from a line's new words, that it is in a language that shares only some with this one."""
        letters = "".join(words)
        if self._alphabet and sum(map(self._alphabet.__contains__, letters)) < 0.1 * len(letters):
            return math.inf
        plain = [word in self._own for word, is_name in words.items() if not is_name]
        # Text of another kind than the training text has more new words than that had.
        own = min(0.999, self.novelty + 0.06)
        other = own + (1 - own) * _REPLACED
        known = sum(plain)
        return (len(plain) - known) * math.log(other / own) + known * math.log(1 - _REPLACED)

    @cached_property
    def _vouched(self) -> set[str]:
        listed = frequencies(self.frequency_list)
        return {*self.dictionary, *(word for word, share in listed.items() if share > _SURELY_OWN)}

    @cached_property
    def _own(self) -> set[str]:
        """The words that it knows, less the English ones that it only quotes."""
        english, listed, total = frequencies("en"), frequencies(self.frequency_list), self._total + 1
        known = self._vouched.union(self.counts)
        quoted = (known & english.keys()).difference(self.dictionary)
        return known - {w for w in quoted if english[w] > 10 * max(listed.get(w, 0), self.counts.get(w, 0) / total)}

    @cached_property
    def _alphabet(self) -> set[str]:
        return set("".join(self._own))

    @cached_property
    def _dictionary(self) -> dict[str, float]:
        return dict.fromkeys(self.dictionary, 1 / max(1000, len(self.dictionary)))

    @cached_property
    def _total(self) -> int:
        return sum(self.counts.values())

    @cached_property
    def _spelling(self) -> NgramModel | None:
        words = [*sorted(self.counts, key=self.counts.__getitem__, reverse=True)[:_SPELLING_WORDS], *self.dictionary]
        return _spelling_of(dict.fromkeys(words)) if words else None


def look_up(table: Mapping[str, float], words: Sequence[str]) -> np.ndarray:
    return np.fromiter(map(table.get, words, repeat(0)), float, len(words))


@lru_cache(maxsize=8)
def _list_spelling(name: str) -> NgramModel:
    return _spelling_of([word for word in frequencies(name) if not word[0].isdigit()])


def _spelling_of(words: Collection[str]) -> NgramModel:
    return NgramModel(Sequences.of_letters(list(islice(words, 2 * _SPELLING_WORDS))), _SPELLING_ORDER)
