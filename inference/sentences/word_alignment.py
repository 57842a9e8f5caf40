"""Which word translates which, by two hidden Markov models, one for each direction, trained to agree."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Indel

from inference.lexicon.base import WordPair

ROUNDS = 5
CELLS_IN_A_BATCH = 200_000
# The share of words that translate nothing.
NOISE = 0.08
# How much like spellings, and the dictionary, count beside the evidence of the corpus.
PRIOR_WEIGHT = 0.5
# And how far they can pull a link out of order.
PRIOR_PULL = 40
MIN_LINK = 0.35

Words = Sequence[str]


@dataclass
class _Batch:
    """Sentences of like length. Word and pair number 0 is padding."""

    sentences: list[int]
    source: np.ndarray
    target: np.ndarray
    pairs: np.ndarray


def align_words(sentences: Sequence[tuple[Words, Words]], dictionary: Container[WordPair] = ()) -> list[np.ndarray]:
    """For each target word of each sentence pair, the position of the source word that it translates, or -1."""
    if not sentences:
        return []
    numbers = {"": 0}
    coded = [[[numbers.setdefault(word, len(numbers)) for word in side] for side in pair] for pair in sentences]
    batches, source_of, target_of = _batches(coded, len(numbers))
    prior = _prior(np.array(list(numbers), dtype=object), source_of, target_of, dictionary)
    frequencies = [
        _frequencies([getattr(batch, side) for batch in batches], len(numbers)) for side in ("source", "target")
    ]
    counts = np.ones(len(prior), np.float32) * 0.02
    links: list[np.ndarray] = [np.empty(0, int)] * len(sentences)
    for round_ in range(ROUNDS):
        weights = counts + prior
        weights[0] = 0
        forward, backward = (
            _conditional(weights, given) * (1 + PRIOR_PULL * prior) for given in (source_of, target_of)
        )
        agreed = np.zeros(len(prior))
        for batch in batches:
            one_way = _posterior(forward[batch.pairs], frequencies[1][batch.target], batch.source > 0)
            flipped = backward[batch.pairs].transpose(0, 2, 1)
            other_way = _posterior(flipped, frequencies[0][batch.source], batch.target > 0).transpose(0, 2, 1)
            np.add.at(agreed, batch.pairs.ravel(), (one_way * other_way).ravel().astype(float))
            if round_ == ROUNDS - 1:
                both = (one_way + other_way) / 2
                best = np.where(both.max(axis=2) > MIN_LINK, both.argmax(axis=2), -1)
                for row, sentence in enumerate(batch.sentences):
                    links[sentence] = best[row, : len(coded[sentence][1])]
        counts = agreed.astype(np.float32) + 1e-4
    return links


def _batches(coded: list[list[list[int]]], words: int) -> tuple[list[_Batch], np.ndarray, np.ndarray]:
    groups: list[list[int]] = [[]]
    for sentence in sorted(range(len(coded)), key=lambda number: max(map(len, coded[number]))):
        if len(groups[-1]) * max(map(len, coded[sentence])) ** 2 > CELLS_IN_A_BATCH:
            groups.append([])
        groups[-1].append(sentence)
    batches, met = [], []
    for group in groups:
        source, target = (_padded([coded[sentence][side] for sentence in group]) for side in (0, 1))
        pairs = (source[:, None, :] * words + target[:, :, None]) * (source[:, None, :] > 0) * (target[:, :, None] > 0)
        # Numbered within the batch first: sorting every cell of a large corpus at once takes gigabytes.
        own, numbers = np.unique(pairs, return_inverse=True)
        met.append(own)
        batches.append(_Batch(group, source, target, numbers.astype(np.int32).reshape(pairs.shape)))
    distinct = np.concatenate([[0], *met])
    distinct.sort()
    distinct = distinct[np.append(True, distinct[1:] != distinct[:-1])]
    for batch, own in zip(batches, met, strict=True):
        batch.pairs = np.searchsorted(distinct, own).astype(np.int32)[batch.pairs]
    return batches, distinct // words, distinct % words


def _padded(rows: list[list[int]]) -> np.ndarray:
    width = max(1, *map(len, rows))
    return np.array([row + [0] * (width - len(row)) for row in rows], np.int64)


def _prior(words: np.ndarray, sources: np.ndarray, targets: np.ndarray, dictionary: Container[WordPair]) -> np.ndarray:
    left, right = words[sources].tolist(), words[targets].tolist()
    likeness = process.cpdist(left, right, scorer=Indel.normalized_similarity, dtype=np.float32)
    listed = np.fromiter((pair in dictionary for pair in zip(left, right, strict=True)), bool, len(left))
    return PRIOR_WEIGHT * (np.where(likeness > 0.45, likeness**3, 0) + listed).astype(np.float32)


def _frequencies(sides: list[np.ndarray], words: int) -> np.ndarray:
    counts = np.bincount(np.concatenate([side.ravel() for side in sides]), minlength=words)
    # Flattened, or a rare word would rather link to anything than be noise.
    return (np.sqrt(counts + 1) / np.sqrt(counts[1:] + 1).sum()).astype(np.float32)


def _conditional(weights: np.ndarray, given: np.ndarray) -> np.ndarray:
    return (weights / (np.bincount(given, weights)[given] + 0.1)).astype(np.float32)


def _posterior(emission: np.ndarray, frequency: np.ndarray, is_state: np.ndarray) -> np.ndarray:
    """Forward-backward. `emission` is by sentence, observed word and the word that would explain it."""
    _, length, states = emission.shape
    jumps = np.arange(states)[None, :] - np.arange(-1, states)[:, None]
    moves = (0.1 * 0.45 ** np.abs(jumps - 0.8) + 0.5 * (jumps == 1) + 0.04 * np.isin(jumps, (-1, 2)) + 0.001).astype(
        np.float32
    )
    start, moves = moves[0], moves[1:]
    total = (emission + NOISE * frequency[:, :, None]) * is_state[:, None, :] + 1e-20
    before, after = np.empty_like(total), np.ones_like(total)
    for step in range(length):
        reached = (before[:, step - 1] @ moves if step else start) * total[:, step]
        before[:, step] = reached / reached.sum(axis=1, keepdims=True)
    for step in range(length - 2, -1, -1):
        onward = (after[:, step + 1] * total[:, step + 1]) @ moves.T
        after[:, step] = onward / onward.sum(axis=1, keepdims=True)
    posterior = before * after
    return posterior / posterior.sum(axis=2, keepdims=True) * emission / total
