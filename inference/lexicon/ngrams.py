"""A Kneser-Ney n-gram model that scores many short sequences at once."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

BEGIN, END = 0, 1


class Sequences(NamedTuple):
    """Whole numbers, one sequence after another."""

    tokens: np.ndarray
    lengths: np.ndarray

    @classmethod
    def of_letters(cls, words: Sequence[str]) -> Self:
        points = np.frombuffer("".join(words).encode("utf-32-le"), dtype=np.uint32)
        return cls(points, np.fromiter(map(len, words), dtype=int, count=len(words)))

    def backwards(self) -> "Sequences":
        """Each sequence turned round, and the last one first."""
        return Sequences(self.tokens[::-1], self.lengths[::-1])


class _Order(NamedTuple):
    # [context, token]: the n-gram's number. Number 0 is every unseen n-gram or context.
    numbers: sparse.csr_array
    own_share: np.ndarray
    left_over: np.ndarray


class NgramModel:
    def __init__(self, sequences: Sequences, order: int, discount: float = 0.85) -> None:
        vocabulary = np.unique(sequences.tokens)
        self._size = len(vocabulary) + 3
        self._tokens = np.full(int(vocabulary.max(initial=0)) + 2, self._size - 1, dtype=np.int32)
        self._tokens[vocabulary] = np.arange(len(vocabulary)) + 2
        tokens, starts = self._marked(sequences)
        places = np.arange(len(tokens)) - np.repeat(starts, sequences.lengths + 2)

        levels = []
        contexts = np.ones(len(tokens), dtype=np.int64)
        for length in range(1, order + 2):
            where = np.flatnonzero(places >= length - 1)
            keys, numbers = np.unique(contexts[where] * self._size + tokens[where], return_inverse=True)
            grams = np.zeros(len(tokens), dtype=np.int64)
            grams[where] = numbers + 1
            levels.append((keys, grams))
            contexts = np.roll(grams, 1)

        self._orders = []
        context_count = 2
        for length, ((keys, grams), (longer_keys, longer)) in enumerate(pairwise(levels), 1):
            # An n-gram counts once for each token seen before it; one with nothing before it, each time it occurs.
            endings = np.zeros(len(longer_keys) + 1, dtype=np.int64)
            endings[longer] = grams
            first = grams[(places == length - 1) & (places > 0)]
            counted = grams[places > 0] if length == order else np.append(endings[1:], first)
            counts = np.bincount(counted, minlength=len(keys) + 1)[1:]
            context, token = (part.astype(np.int32) for part in np.divmod(keys, self._size))
            totals = np.bincount(context, counts, context_count)
            discounts = np.minimum(counts, discount * np.sqrt(np.minimum(counts, 3)))
            own_share = np.append(0, (counts - discounts) / np.maximum(totals[context], 1))
            left_over = 1 - np.bincount(context, own_share[1:], context_count)
            numbers = np.arange(1, len(keys) + 1, dtype=np.int32)
            table = sparse.csr_array((numbers, (context, token)), shape=(context_count, self._size))
            self._orders.append(_Order(table, own_share.astype(np.float32), left_over.astype(np.float32)))
            context_count = len(keys) + 1

    def log_probabilities(self, sequences: Sequences) -> np.ndarray:
        tokens, starts = self._marked(sequences)
        if not len(tokens):
            return np.zeros(0)
        first, *higher = self._orders
        grams = first.numbers.toarray()[1][tokens]
        probabilities = first.own_share[grams] + first.left_over[1] / (self._size - 1)
        # No sequence goes on from END, so the next one's BEGIN has no known context.
        places = np.arange(len(tokens))
        for order in higher:
            going = np.flatnonzero((grams > 0) & (places < len(tokens) - 1))
            if not len(going):
                break
            places, contexts = places[going] + 1, grams[going]
            grams = order.numbers[contexts, tokens[places]]
            probabilities[places] = order.own_share[grams] + order.left_over[contexts] * probabilities[places]
        probabilities[starts] = 1
        return np.add.reduceat(np.log(probabilities, dtype=np.float64), starts)

    def _marked(self, sequences: Sequences) -> tuple[np.ndarray, np.ndarray]:
        """The model's own token numbers, with marks round each sequence, and where each sequence starts."""
        ends = np.cumsum(sequences.lengths + 2)
        starts = ends - sequences.lengths - 2
        tokens = np.full(len(sequences.tokens) + 2 * len(ends), -1, dtype=np.int32)
        tokens[starts], tokens[ends - 1] = BEGIN, END
        tokens[tokens < 0] = self._tokens.take(sequences.tokens, mode="clip")
        return tokens, starts
