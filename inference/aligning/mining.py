"""Matching single sentences, wherever in two documents they stand."""

from typing import NamedTuple

import numpy as np
from scipy import sparse, special

from inference.aligning.base import Bead
from inference.aligning.evidence import Evidence
from inference.aligning.search import nearest, weighted, within_groups
from inference.aligning.sides import Side

CANDIDATES = 5
# A logistic regression on `Mined.features`, and the share of right pairs that it was fitted to.
# `python -m benchmarks.alignment --fit` gives both, from validation files.
WEIGHTS = (-2.82, -1.33, 1.28, -0.24, 3.51, 0.32, 0.15, 0.52, 0.35, 3.81)
FITTED_SHARE = 0.49

Groups = tuple[np.ndarray, np.ndarray]


class Mined(NamedTuple):
    sources: np.ndarray
    targets: np.ndarray
    features: np.ndarray

    def beads(self) -> list[Bead]:
        """The odds follow the share of translations in these documents, which is estimated along with them."""
        odds, shift = self.features @ np.array(WEIGHTS), 0.0
        for _round in range(30):
            share = (special.expit(odds + shift).sum() + 5 * FITTED_SHARE) / (len(odds) + 5)
            shift = min(special.logit(share) - special.logit(FITTED_SHARE), 2)
        return list(map(Bead, self.sources.tolist(), self.targets.tolist(), special.expit(odds + shift).tolist()))


def mine(evidence: Evidence, groups: Groups) -> Mined:
    """Each sentence is used once, by the strongest pair that wants it. `groups` number each sentence's documents."""
    source, target = evidence.source, evidence.target
    firsts = _first_occurrences(source, groups[0]), _first_occurrences(target, groups[1])
    forward = _candidates(evidence.forward.offers, target.counts, groups, firsts)
    backward = _candidates(evidence.backward.offers, source.counts, groups[::-1], firsts[::-1])
    keys = np.concatenate([forward[0] * len(target) + forward[1], backward[1] * len(target) + backward[0]])
    sources, targets = np.divmod(np.unique(keys), len(target))
    (found, missed), by_length = evidence.by_words(sources, targets), evidence.lengths.weigh(sources, targets, (1, 1))
    nats = found + missed + by_length
    chosen = _one_to_one(sources, targets, nats)
    rivals = [_best_other(each, nats, chosen) for each in (sources, targets)]
    sources, targets, nats, found, missed, by_length = (
        each[chosen] for each in (sources, targets, nats, found, missed, by_length)
    )
    tokens = (np.diff(source.token_starts)[sources] + np.diff(target.token_starts)[targets]) / 2
    choices = np.prod([np.bincount(group + 1)[groups[0][sources] + 1] for group in groups], axis=0)
    margin = nats - np.logaddexp(*rivals)
    density = (found + missed) / (tokens + 2)
    clear = density[margin > 8]
    usual = (np.median(clear) * len(clear) + 3) / (len(clear) + 3) if len(clear) else 1
    features = [
        np.ones(len(nats)),
        np.arcsinh(nats / 4),
        np.arcsinh(margin / 2),
        np.minimum(density, 3),
        np.clip(density / max(usual, 0.2), -1, 1.2),
        np.maximum(by_length, -6),
        # Among more sentences than this, rivals speak for themselves.
        np.minimum(np.log(choices) / 2, 5),
        np.log(tokens),
        np.minimum(found, 4),
        np.maximum(missed / (found + 2), -1.5),
    ]
    return Mined(sources, targets, np.column_stack(features))


def _first_occurrences(side: Side, groups: np.ndarray) -> np.ndarray:
    """A repeated sentence would be its own rival."""
    firsts: dict[tuple[int, str], int] = {}
    for number, key in enumerate(zip(groups.tolist(), side.sentences, strict=True)):
        if key[0] >= 0:
            firsts.setdefault(key, number)
    return np.fromiter(firsts.values(), int)


def _candidates(offers: sparse.csr_array, counts: sparse.csr_array, groups: Groups, rows: Groups) -> Groups:
    vectors = weighted(offers[rows[0]], counts[rows[1]])
    queries, items = nearest(*within_groups(*vectors, (groups[0][rows[0]], groups[1][rows[1]])), CANDIDATES)
    return rows[0][queries], rows[1][items]


def _one_to_one(sources: np.ndarray, targets: np.ndarray, nats: np.ndarray) -> np.ndarray:
    order, chosen = np.argsort(-nats, kind="stable"), []
    used: tuple[set[int], set[int]] = set(), set()
    for index, source, target in zip(order.tolist(), sources[order].tolist(), targets[order].tolist(), strict=True):
        if source not in used[0] and target not in used[1]:
            used[0].add(source)
            used[1].add(target)
            chosen.append(index)
    return np.array(chosen, int)


def _best_other(sentences: np.ndarray, nats: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """For the sentence of each chosen pair, its best other candidate, or 0 for having none at all."""
    others, best = nats.copy(), np.zeros(sentences.max(initial=0) + 1)
    others[chosen] = 0
    np.maximum.at(best, sentences, others)
    return best[sentences[chosen]]
