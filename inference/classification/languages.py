"""Telling languages apart by their words, in a way that carries over to text on other subjects."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Self

import numpy as np
from scipy import sparse

from inference.classification.base import Language
from inference.classification.features import Texts
from inference.classification.linear import leanings, spread, used_columns
from inference.classification.vocabulary import Vocabulary, look_up
from inference.frequencies import frequencies
from inference.lexicon.ngrams import Sequences

# Any word may be a quotation from one of the other languages, so no single word settles a line.
_QUOTED = 0.005
# English words and names turn up in every language, and say nothing of which it is.
_ENGLISH = 0.005
# A word that one list has probably just missed the other's cut-off.
_JUST_MISSED = 1e-7
# A word that is less than about 1.6 times as common in one language shows the subject, not the language.
_SUBJECT = 0.45
# Lists draw on more kinds of text than the examples do, so they keep a say however many examples there are.
_LISTS_ALONE = 0.2
_NAME_WEIGHT = 0.9
_PAIR_WEIGHT = 0.5
_SHARED_SPELLING = 0.5


@dataclass
class WordEvidence:
    vocabularies: list[Vocabulary]
    # The pairs of words that training saw, and what each says for each language.
    columns: np.ndarray
    weights: np.ndarray

    @classmethod
    def fit(cls, texts: Texts, answers: np.ndarray, languages: Sequence[Language]) -> Self:
        vocabularies = [Vocabulary.of(language, texts.only(answers[:, k])) for k, language in enumerate(languages)]
        pairs = texts.phrases([2]).sign()
        columns, _texts_with = used_columns(pairs, len(languages))
        return cls(vocabularies, columns, _PAIR_WEIGHT * leanings(pairs[:, columns], answers, smoothing=1))

    def scores(self, texts: Texts) -> np.ndarray:
        places = {word: place for place, word in enumerate(dict.fromkeys(chain.from_iterable(texts.words)))}
        evidence, as_name = self._evidence(list(places))
        columns = np.array([places[word] for line in texts.words for word in line], int)
        is_name = np.array([name for line in texts.words for name in line.values()], bool)
        starts = np.cumsum([0, *map(len, texts.words)])
        words = sparse.csr_array((np.where(is_name, as_name[columns], 1), columns, starts), (len(texts), len(places)))
        return (words @ evidence + texts.phrases([2]).sign()[:, self.columns] @ self.weights) / spread(texts)

    def _evidence(self, words: list[str]) -> tuple[np.ndarray, np.ndarray]:
        """For each word, how far each language falls behind the likeliest, and how much of that counts in a name."""
        lists = [each.frequency_list for each in self.vocabularies]
        english = look_up(frequencies("en"), words)
        related = np.max([look_up(frequencies(name), words) for name in {None, *lists} - {"en"}], axis=0)
        spelled = zip(self.vocabularies, self._spellings(words), strict=True)
        expected = [each.expected(words, own, related) for each, own in spelled]
        likely = [each.with_counts(words, prior) for each, prior in zip(self.vocabularies, expected, strict=True)]
        anywhere = _JUST_MISSED * (related + english > 0) + _ENGLISH * english

        def logs(probabilities: list[np.ndarray]) -> np.ndarray:
            return np.log(probabilities + _QUOTED * np.mean(probabilities, axis=0) + anywhere).T

        evidence = logs(likely)
        if all(lists):
            evidence += _LISTS_ALONE * (logs(expected) - evidence)
        # A name that nobody knows is no clue, and nor is one that English uses as much.
        is_known = np.array([any(each.knows(word) for each in self.vocabularies) for word in words], bool)
        commonest = np.max(likely, axis=0)
        as_name = _NAME_WEIGHT * is_known * commonest / (commonest + 10 * english)
        return np.minimum(evidence - evidence.max(1, keepdims=True) + _SUBJECT, 0), as_name

    def _spellings(self, words: list[str]) -> list[np.ndarray]:
        letters = Sequences.of_letters(words)
        logs = [each.spelling(letters) for each in self.vocabularies]
        usual = np.mean([own for own in logs if own is not None] or [np.zeros(len(words))], axis=0)
        blended = [usual if own is None else own + _SHARED_SPELLING * (usual - own) for own in logs]
        return [np.exp(np.maximum(own, -600)) for own in blended]
