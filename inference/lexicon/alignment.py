"""Learns which letters answer to which, in any two scripts, and aligns many pairs of words at once."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Self

import numpy as np
from safetensors.numpy import load_file, save_file

from inference.lexicon.base import WordPair

MAX_LETTERS = 1500
NOTHING, UNKNOWN = 0, 1
# Costs are whole numbers of this fraction of a nat, so that ties break alike in every batch.
UNIT = 1 / 64
CELLS_AT_ONCE = 2_000_000
ROUNDS = 4
MAX_LEARNING_PAIRS = 12_000


def code_points(words: Sequence[str]) -> np.ndarray:
    """A row for each word, padded with zeros."""
    array = np.array(words, dtype=str)
    return array.view(np.uint32).reshape(len(words), array.itemsize // 4)


def commonest_letters(words: Iterable[str]) -> np.ndarray:
    counts = Counter("".join(words))
    return np.array(sorted(ord(letter) for letter, _ in counts.most_common(MAX_LETTERS)), dtype=np.uint32)


def letter_numbers(letters: np.ndarray, points: np.ndarray) -> np.ndarray:
    table = np.full(int(max(points.max(initial=0), letters.max(initial=0))) + 1, UNKNOWN, dtype=np.int32)
    table[letters] = np.arange(len(letters)) + 2
    table[0] = NOTHING
    return table[points]


@dataclass(frozen=True)
class _Block:
    """Pairs of like lengths, as letter numbers."""

    rows: np.ndarray
    sources: np.ndarray
    targets: np.ndarray

    @property
    def ends(self) -> tuple[np.ndarray, np.ndarray]:
        return np.count_nonzero(self.sources, axis=1), np.count_nonzero(self.targets, axis=1)


@dataclass
class Aligner:
    letters: np.ndarray
    # The cost of [source letter, target letter], less that of the target letter by chance.
    costs: np.ndarray

    @classmethod
    def learn(cls, pairs: Sequence[WordPair]) -> Self:
        """Viterbi EM, in which only the pairs that the model explains better than chance have a say."""
        pairs = pairs[:: len(pairs) // MAX_LEARNING_PAIRS + 1]
        letters = commonest_letters(source + target for source, target in pairs)
        size = len(letters) + 2
        aligner = cls(letters, np.zeros((size, size), dtype=np.int32))
        blocks = list(aligner._blocks(pairs))
        chance = sum((np.bincount(block.targets.ravel(), minlength=size) for block in blocks), np.ones(size))
        chance[NOTHING] = 1
        chance /= chance.sum()
        aligner._estimate(_counts_by_position(blocks, size), chance)
        for _ in range(ROUNDS):
            counts = np.zeros((size, size))
            for block in blocks:
                table = aligner._table(block)
                cognate = table[*block.ends, np.arange(len(block.rows))] < 0
                for rows, _, _, source, target in aligner._trace(block, table):
                    np.add.at(counts, (source, target), cognate[rows])
            aligner._estimate(counts, chance)
        return aligner

    def kinship(self, pairs: Sequence[WordPair]) -> np.ndarray:
        """The log of how much likelier each target is as a respelling of its source than by chance."""
        scores = np.zeros(len(pairs))
        for block in self._blocks(pairs):
            scores[block.rows] = -UNIT * self._table(block)[*block.ends, np.arange(len(block.rows))]
        return scores

    def align(self, pairs: Sequence[WordPair]) -> list[list[str]]:
        """For each pair: what comes before the first letter, what each letter becomes, and what follows the last."""
        aligned: list[list[str]] = [[] for _ in pairs]
        for block in self._blocks(pairs):
            starts = np.zeros((len(block.rows), block.sources.shape[1] + 1), dtype=np.int32)
            for rows, across, down, source, target in self._trace(block, self._table(block)):
                read = source != NOTHING
                starts[rows[read], across[read] - 1] = (down - (target != NOTHING))[read]
                last = read & (across == block.ends[0][rows])
                starts[rows[last], across[last]] = down[last]
            for row, cuts in zip(block.rows.tolist(), starts.tolist(), strict=True):
                word, translation = pairs[row]
                cuts = [0, *cuts[: len(word) + 1], len(translation)]
                aligned[row] = [translation[cuts[place] : cuts[place + 1]] for place in range(len(word) + 2)]
        return aligned

    def save(self, path: Path) -> None:
        save_file({"letters": self.letters, "costs": self.costs}, path)

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(**load_file(path))

    def _estimate(self, counts: np.ndarray, chance: np.ndarray) -> None:
        # Before any evidence, a letter most likely stays itself.
        counts = counts + chance + 2 * np.eye(len(chance))
        counts[:, NOTHING] += 0.3
        counts[NOTHING, NOTHING] = counts[1:].sum()
        costs = -np.log(counts / counts.sum(axis=1, keepdims=True))
        costs[:, 1:] += np.log(chance[1:])
        costs[UNKNOWN, UNKNOWN] = -1
        self.costs = np.rint(costs / UNIT).astype(np.int32)

    def _blocks(self, pairs: Sequence[WordPair]) -> Iterator[_Block]:
        words = np.fromiter(chain.from_iterable(pairs), dtype=object).reshape(-1, 2)
        lengths = np.fromiter(map(len, words.flat), dtype=int).reshape(-1, 2)
        widths = lengths.max(axis=1) // 3 * 3 + 3
        for width in np.unique(widths):
            alike = np.flatnonzero(widths == width)
            for rows in np.array_split(alike, min(len(alike), len(alike) * width**2 // CELLS_AT_ONCE + 1)):
                yield _Block(
                    rows, *(letter_numbers(self.letters, code_points(side)) for side in words[rows].T.tolist())
                )

    def _table(self, block: _Block) -> np.ndarray:
        """The least cost of [source letters read, target letters written, pair]."""
        sources, targets = block.sources.T, block.targets.T
        table = np.zeros((len(sources) + 1, len(targets) + 1, len(block.rows)), dtype=np.int32)
        inserted = self.costs[NOTHING, targets]
        table[0, 1:] = inserted.cumsum(axis=0)
        for above, row, letters in zip(table, table[1:], sources, strict=False):
            row[:] = above + self.costs[letters, NOTHING]
            np.minimum(row[1:], above[:-1] + self.costs.take(letters * len(self.costs) + targets), out=row[1:])
            for place, cost in enumerate(inserted):
                np.minimum(row[place + 1], row[place] + cost, out=row[place + 1])
        return table

    def _trace(self, block: _Block, table: np.ndarray) -> Iterator[tuple[np.ndarray, ...]]:
        """The best paths from their ends: the pairs still going, their cells, and the letters of the step there."""
        rows = np.arange(len(block.rows))
        across, down = block.ends
        while len(rows):
            source, target = block.sources[rows, across - 1], block.targets[rows, down - 1]
            here = table[across, down, rows]
            inserted = (down > 0) & (here == table[across, down - 1, rows] + self.costs[NOTHING, target])
            dropped = ~inserted & (across > 0) & (here == table[across - 1, down, rows] + self.costs[source, NOTHING])
            yield rows, across, down, np.where(inserted, NOTHING, source), np.where(dropped, NOTHING, target)
            across, down = across - ~inserted, down - ~dropped
            going = across + down > 0
            rows, across, down = rows[going], across[going], down[going]


def _counts_by_position(blocks: Sequence[_Block], size: int) -> np.ndarray:
    """A first guess: letters that stand at like places in their words more often than chance would have it."""
    counts = np.zeros(size * size)
    for block in blocks:
        across, down = (
            (np.arange(side.shape[1]) + 0.5) / ends[:, None]
            for side, ends in zip((block.sources, block.targets), block.ends, strict=True)
        )
        nearness = np.exp(-12 * np.abs(across[:, :, None] - down[:, None, :]))
        cells = block.sources[:, :, None] * size + block.targets[:, None, :]
        counts += np.bincount(cells.ravel(), nearness.ravel(), size * size)
    table = counts.reshape(size, size)
    table[NOTHING] = table[:, NOTHING] = 0
    expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / max(table.sum(), 1)
    table = np.maximum(table - expected, 0) + 0.1 * table
    table[NOTHING], table[:, NOTHING] = 0.08 * table.sum(axis=0), 0.08 * table.sum(axis=1)
    return table
