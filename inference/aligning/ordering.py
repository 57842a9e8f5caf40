"""Order as evidence: forward-backward over the ways to align two passages without crossing."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from inference.aligning.base import Bead
from inference.aligning.evidence import Evidence

# The sentences that a match may have on each side, with the prior log odds of that shape.
SHAPES = {(1, 1): 0.0, (1, 2): -2.5, (2, 1): -2.5, (1, 3): -5.0, (3, 1): -5.0}
# The log odds of a match that does not directly follow the last.
JUMP = -3.5
# The log odds that two passages have no match at all.
UNRELATED = 2.0
# Words are not independent witnesses: the weights of those that are found, and of those that are missing.
TEMPER = (0.6, 0.8)
# How far, in sentences, a match may lie from the straight line between two anchors.
REACH = 20
FAINTEST = 0.05


class Passages(NamedTuple):
    """Sentences of each side that may be in the same order, and matches among them that are, and are trusted."""

    sources: range
    targets: range
    anchors: Sequence[Bead]
    # The probability that the two have to do with each other at all.
    trust: float = 1


def longest_chain(beads: Sequence[Bead]) -> list[Bead]:
    """The most beads that do not cross."""
    beads = sorted(beads)
    ends: list[int] = []
    ranks = []
    for bead in beads:
        ranks.append(rank := bisect_left(ends, bead.target))
        ends[rank : rank + 1] = [bead.target]
    chain: list[Bead] = []
    for bead, rank in zip(beads[::-1], ranks[::-1], strict=True):
        if rank == len(ends) - len(chain) - 1:
            chain.append(bead)
    return chain[::-1]


def align_in_order(evidence: Evidence, passages: Sequence[Passages]) -> list[tuple[Bead, float]]:
    """Every match that is at all likely if its passages are in order, and the belief that they are. Some overlap."""
    if not passages:
        return []
    lattices = [_Lattice(*_band(each)) for each in passages]
    sources = np.concatenate(
        [lattice.rows + each.sources.start for lattice, each in zip(lattices, passages, strict=True)]
    )
    targets = np.concatenate(
        [lattice.columns + each.targets.start for lattice, each in zip(lattices, passages, strict=True)]
    )
    odds = _odds(evidence, sources, targets, np.hstack([lattice.starts >= 0 for lattice in lattices]))
    beads, first, shapes = [], 0, list(SHAPES)
    for lattice, each in zip(lattices, passages, strict=True):
        posterior, total = lattice.posterior(odds[:, first : first + len(lattice.rows)])
        probabilities, belief = each.trust * posterior, float(expit(total - lattice.by_chance() + UNRELATED))
        for shape, node in np.argwhere(probabilities > FAINTEST).tolist():
            sizes, source, target = shapes[shape], int(sources[first + node]), int(targets[first + node])
            bead = Bead(source - sizes[0], target - sizes[1], float(probabilities[shape, node]), *sizes)
            beads.append((bead, belief))
        first += len(lattice.rows)
    return beads


def _odds(evidence: Evidence, source_ends: np.ndarray, target_ends: np.ndarray, possible: np.ndarray) -> np.ndarray:
    odds = np.full(possible.shape, -np.inf, np.float32)
    for row, (sizes, prior) in enumerate(SHAPES.items()):
        nodes = np.flatnonzero(possible[row])
        sources, targets = source_ends[nodes] - sizes[0], target_ends[nodes] - sizes[1]
        by_length = prior + evidence.lengths.weigh(sources, targets, sizes)
        # Joining sentences is worth the reading only where it makes the lengths agree.
        worth = (by_length > prior - 3) | (sizes == (1, 1))
        for side, starts, size in ((evidence.source, sources, sizes[0]), (evidence.target, targets, sizes[1])):
            worth &= side.document_of[starts] == side.document_of[starts + size - 1]
        by_words = np.array(TEMPER) @ evidence.by_words(sources[worth], targets[worth], sizes)
        odds[row, nodes[worth]] = by_length[worth] + by_words
    return odds


def _band(passages: Passages) -> tuple[np.ndarray, np.ndarray]:
    """For each number of source sentences done, the least and the most target sentences that may be."""
    sources, targets, anchors, _trust = passages
    x = np.array([0, *(bead.source - sources.start + 0.5 for bead in anchors), len(sources)])
    y = np.array([0, *(bead.target - targets.start + 0.5 for bead in anchors), len(targets)])
    rows = np.arange(len(sources) + 1)
    before = y[np.maximum(np.searchsorted(x, rows - 1) - 1, 0)] - 2
    after = y[np.minimum(np.searchsorted(x, rows + 1), len(y) - 1)] + 3
    low = np.maximum(before, np.interp(rows - 1, x, y) - REACH)
    high = np.minimum(after, np.interp(rows + 1, x, y) + REACH)
    return np.maximum(low, 0).astype(int), np.minimum(high, len(targets)).astype(int)


class _Lattice:
    """A node is a number of sentences done on each side, and a match leads from one node to a later one."""

    def __init__(self, low: np.ndarray, high: np.ndarray) -> None:
        self._low, self._high = low, high
        self._bounds = np.concatenate([[0], np.cumsum(high - low + 1)])
        self.rows = np.repeat(np.arange(len(low)), high - low + 1)
        self.columns = np.arange(len(self.rows)) - self._bounds[self.rows] + low[self.rows]
        # By shape and end node, the node at which a match starts, or -1.
        self.starts = np.array([self._node(self.rows - down, self.columns - across) for down, across in SHAPES])

    def _node(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        is_inside, rows = rows >= 0, np.maximum(rows, 0)
        is_inside &= (self._low[rows] <= columns) & (columns <= self._high[rows])
        return np.where(is_inside, self._bounds[rows] + columns - self._low[rows], -1).astype(np.int32)

    def by_chance(self) -> float:
        """The log weight that all alignments of unrelated text are expected to have: some always happen to fit."""
        return self._forward(np.where(self.starts >= 0, np.array([*SHAPES.values()])[:, None], -np.inf))[-2]

    def posterior(self, odds: np.ndarray) -> tuple[np.ndarray, float]:
        """Each match's probability, and the log weight of all alignments."""
        # Turned half round, node n becomes `last - n`, and the backward pass is a forward one.
        width, last = self._high[-1], len(self.rows) - 1
        turned, turned_odds = _Lattice(width - self._high[::-1], width - self._low[::-1]), np.full_like(odds, -np.inf)
        shapes, ends = np.nonzero(self.starts >= 0)
        turned_odds[shapes, last - self.starts[shapes, ends]] = odds[shapes, ends]
        before, after = self._forward(odds), turned._forward(turned_odds)[last::-1]
        return np.exp(
            np.minimum(before[self.starts] + odds + after - np.logaddexp(before[last], UNRELATED), 0)
        ), before[last]

    def _forward(self, odds: np.ndarray) -> np.ndarray:
        """The log weight of all ways to be ready for a match at each node. The last value stands for no node."""
        ready, passed = np.full((2, len(self.rows) + 1), -np.inf)
        above = self._node(self.rows - 1, np.minimum(self.columns, self._high[self.rows - 1]))
        bounds = self._bounds.tolist()
        for row in map(slice, bounds, bounds[1:]):
            ended = np.logaddexp.reduce(odds[:, row] + ready[self.starts[:, row]])
            if not row.start:
                ended[0] = 0
            passed[row] = np.logaddexp(passed[above[row]], np.logaddexp.accumulate(ended))
            ready[row] = np.logaddexp(ended, passed[row] + JUMP)
        return ready
