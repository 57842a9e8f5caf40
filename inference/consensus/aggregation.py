"""Labels for items from a crowd's votes, where nothing is known but the votes.

A vote is read as a card on which one label was ticked, and voters are rated on the same kinds as in the app. With no
control cards to start from, the items' labels and the voters' rates are estimated in turn.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import softmax

from inference.consensus.reliability import FALSE_TICKS, HITS, VOLUNTEERS, Floats, beliefs
from inference.errors import InputError

MOST_LABELS = 100
_ROUNDS = 100
_SETTLED = 1e-4
# A handful of votes say nothing of their voters, who are then taken to be like the app's. Many speak for themselves.
_FEW_VOTES = 50
# Imagined items of each label, which keep a small file's base rates near even.
_EVEN_ITEMS = 5
_LOG_RATES = np.log([HITS, 1 - HITS, FALSE_TICKS, 1 - FALSE_TICKS])
_ROWS_AT_ONCE = 10_000


class Label(NamedTuple):
    item: str
    label: str
    probability: float


def aggregate(votes: Iterable[tuple[str, str, str]]) -> list[Label]:
    """From (item, worker, label) to each item's likeliest label. A worker's last vote on an item is the one counted."""
    latest = {(item, worker): label for item, worker, label in votes}
    if not latest:
        return []
    items, item = _numbered(key[0] for key in latest)
    workers, worker = _numbered(key[1] for key in latest)
    labels, label = _numbered(latest.values())
    if len(labels) > MOST_LABELS:
        raise InputError(f"The votes use {len(labels):,} different labels, and at most {MOST_LABELS} are allowed.")
    if len(labels) == 1:
        return [Label(name, labels[0], 1.0) for name in items]
    chances = _chances(item, worker, label, (len(items), len(workers), len(labels)))
    best = chances.argmax(axis=1)
    return [Label(name, labels[best[row]], float(chances[row, best[row]])) for row, name in enumerate(items)]


def _numbered(names: Iterable[str]) -> tuple[list[str], NDArray[np.intp]]:
    numbers: dict[str, int] = {}
    column = np.array([numbers.setdefault(name, len(numbers)) for name in names], dtype=np.intp)
    return list(numbers), column


def _chances(
    item: NDArray[np.intp], worker: NDArray[np.intp], label: NDArray[np.intp], sizes: tuple[int, int, int]
) -> Floats:
    items, workers, labels = sizes
    saw = sparse.csr_array((np.ones(len(item)), (item, worker)), shape=(items, workers))

    def total(rows: NDArray[np.intp], count: int, weights: Floats | None = None) -> Floats:
        return np.bincount(rows * labels + label, weights, count * labels).reshape(count, labels).astype(float)

    ticks, answers = total(worker, workers), np.bincount(worker)[:, None]
    chances = total(item, items) / np.bincount(item)[:, None]
    population = _FEW_VOTES * VOLUNTEERS + len(item) / len(VOLUNTEERS)
    for _round in range(_ROUNDS):
        right, hits = saw.T @ chances, total(worker, workers, chances[item, label])
        counts = np.stack([hits, right - hits, ticks - hits, answers - right - ticks + hits], axis=-1)
        hit, false_tick = _rates(counts, population)
        # Whoever misses the right label gives each wrong one as often as they tick it falsely.
        missed = np.log(1 - hit) - np.log(false_tick.sum(axis=1, keepdims=True) - false_tick)
        evidence = saw @ missed + total(item, items, (np.log(hit / false_tick) - missed)[worker, label])
        before, chances = chances, softmax(evidence + np.log(chances.sum(axis=0) + _EVEN_ITEMS), axis=1)
        if np.abs(chances - before).max() < _SETTLED:
            break
    return chances


def _rates(counts: Floats, population: Floats) -> Floats:
    """Each worker's rates of hits and of false ticks for each label, from their counts of the four outcomes."""
    rows = counts.reshape(-1, len(_LOG_RATES))
    rates = [
        beliefs(rows[start : start + _ROWS_AT_ONCE] @ _LOG_RATES, population) @ np.column_stack([HITS, FALSE_TICKS])
        for start in range(0, len(rows), _ROWS_AT_ONCE)
    ]
    return np.concatenate(rates).T.reshape(2, *counts.shape[:2])
