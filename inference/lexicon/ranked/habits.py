"""Edits that are likelier in some circumstances: in one stretch of the alphabet, or where a sibling makes one too."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein
from scipy import ndimage

from inference.lexicon.ngrams import Sequences
from inference.lexicon.seq2seq.edits import OPTIONS, framed

STRETCHES = 256
MAX_TOKENS = 3000
PRIOR_WEIGHT = 2.0


class Edits:
    """The letters of many examples, one after another, with the letter that follows each and the option taken."""

    def __init__(self, examples: Sequence[tuple[str, bytes]]) -> None:
        self.words = [word for word, _ in examples]
        letters, self.lengths = Sequences.of_letters([framed(word) for word in self.words])
        self.letters = letters.astype(np.int64)
        self.options = np.frombuffer(b"".join([script for _, script in examples]), dtype=np.uint8)

    def joint(self) -> Sequences:
        """A token for each letter together with its option."""
        return Sequences(self.letters * (OPTIONS + 1) + self.options, self.lengths)

    def in_context(self, contexts: np.ndarray) -> np.ndarray:
        return (contexts << 21 | self.letters) * (OPTIONS + 1) + self.options

    def totals(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(np.repeat(np.arange(len(self.lengths)), self.lengths), values, len(self.lengths))


def _find(keys: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """Where each is among the sorted keys, or one past their end."""
    places = np.searchsorted(keys, wanted)
    return np.where(np.append(keys, -1)[places] == wanted, places, len(keys))


class LocalHabits:
    """Dictionaries are mostly compiled in alphabetical order, and by several people, each with their own habits."""

    def __init__(self, edits: Edits) -> None:
        self._bounds = edits.words[:: len(edits.words) // STRETCHES + 1][1:]
        tokens = self._tokens(edits)
        found, counts = np.unique(tokens, return_counts=True)
        self._known = np.sort(found[np.argsort(-counts, kind="stable")[:MAX_TOKENS]])
        table = np.zeros((len(self._known) + 1, len(self._bounds) + 1), dtype=np.float32)
        np.add.at(table, (_find(self._known, tokens), self._stretches(edits)), 1)
        context = np.unique(np.append(self._known // (OPTIONS + 1), -1), return_inverse=True)[1]
        rivals = np.zeros_like(table)
        np.add.at(rivals, context, table)
        rivals = rivals[context]
        usual = (table.sum(axis=1, keepdims=True) + 1e-3) / (rivals.sum(axis=1, keepdims=True) + 1e-3)
        self._gains = []
        for reach in (2, 12):
            kernel = np.exp(-np.abs(np.arange(-3 * reach, 3 * reach + 1)) / reach)
            near, among = (ndimage.convolve1d(rows, kernel, mode="constant") for rows in (table, rivals))
            self._gains.append(np.log((near / usual + PRIOR_WEIGHT) / (among + PRIOR_WEIGHT)))

    def gains(self, edits: Edits) -> list[np.ndarray]:
        """The log of how much commoner each example's edits are nearby than overall: close by, and further off."""
        cells = _find(self._known, self._tokens(edits)) * (len(self._bounds) + 1) + self._stretches(edits)
        return [edits.totals(gains.take(cells)) for gains in self._gains]

    def _stretches(self, edits: Edits) -> np.ndarray:
        places = {word: bisect_left(self._bounds, word) for word in set(edits.words)}
        return np.repeat(np.array([places[word] for word in edits.words], dtype=int), edits.lengths)

    @staticmethod
    def _tokens(edits: Edits) -> np.ndarray:
        return edits.in_context(np.roll(edits.letters, -1) * (edits.letters > 3))


class SharedHabits:
    """Sound changes go together: a letter that a sibling language changes is often changed here too."""

    def __init__(self, edits: Edits, translations: Mapping[str, Sequence[str]]) -> None:
        self._translations = translations
        self._known, first, counts = np.unique(self._tokens(edits), return_index=True, return_counts=True)

        def count(keys: np.ndarray) -> np.ndarray:
            groups = np.unique(keys, return_inverse=True)[1]
            return np.bincount(groups, counts)[groups]

        usual = count(edits.joint().tokens[first]) / count(edits.letters[first])
        among = count(self._known // (OPTIONS + 1))
        self._gains = np.append(np.log((counts / usual + 2 * PRIOR_WEIGHT) / (among + 2 * PRIOR_WEIGHT)), -0.5)

    def gains(self, edits: Edits) -> np.ndarray:
        return edits.totals(self._gains[_find(self._known, self._tokens(edits))])

    def _tokens(self, edits: Edits) -> np.ndarray:
        marks = {word: self._marked(word) for word in set(edits.words)}
        return edits.in_context(Sequences.of_letters([marks[word] for word in edits.words]).tokens.astype(np.int64))

    def _marked(self, word: str) -> str:
        """For each letter of the framed word: what the sibling has instead, = if the same, ? if there is no telling."""
        others = self._translations.get(word)
        other = others and min(others, key=lambda other: (other == word, Levenshtein.distance(word, other)))
        if not other or 2 * Levenshtein.distance(word, other) > len(word) + 1:
            other = word if others and word in others else ""
        if not other:
            return "?" * (len(word) + 2)
        marks = ["="] * (len(word) + 2)
        for edit in Levenshtein.editops(word, other):
            marks[edit.src_pos + (edit.tag != "insert")] = "_" if edit.tag == "delete" else other[edit.dest_pos]
        return "".join(marks)
