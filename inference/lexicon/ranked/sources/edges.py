"""What the seed says of headwords that begin or end like this one."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

import numpy as np

from inference.lexicon.ngrams import Sequences
from inference.lexicon.ranked.candidates import CandidateTable, Columns, Source, likeness, unaccented
from inference.lexicon.ranked.sources.shapes import ALIKE
from inference.lexicon.seed import Seed

BUCKET_BITS = 18
MIXER = np.uint64(0x9E3779B97F4A7C15)
# Letters of the headword and of the translation: from the front, or from the back if negative.
EDGES = ((2, 2), (3, 3), (-2, -2), (-3, -2), (-3, -4), (3, -2), (-3, 2))
NEIGHBOURS = (4, 30)


def _edge(words: Sequences, size: int) -> np.ndarray:
    """A hash of each word's first or last letters."""
    ends = np.cumsum(words.lengths)
    hashes = np.zeros(len(ends), dtype=np.uint64)
    for step in range(abs(size)):
        depth = np.minimum(step, words.lengths - 1)
        hashes = (hashes + words.tokens[ends - words.lengths + depth if size > 0 else ends - 1 - depth]) * MIXER
    return hashes


def _buckets(
    words: Sequence[str], translations: Sequence[str], owners: np.ndarray, unlike: np.ndarray
) -> list[np.ndarray]:
    """For each of EDGES: the buckets of the two edges together, of each alone, and of the kind of pair."""
    sources, targets = Sequences.of_letters(words), Sequences.of_letters(translations)
    kind = unlike.astype(np.uint64)
    found = []
    for source_size, target_size in EDGES:
        source, target = _edge(sources, source_size)[owners], _edge(targets, target_size)
        hashes = np.array([source * MIXER + target + kind, source + kind + 2, target + kind + 4, kind + 6]) * MIXER
        found.append((hashes >> np.uint64(64 - BUCKET_BITS)).astype(np.int64))
    return found


def _traits(sources: Sequence[str], targets: Sequence[str]) -> list[np.ndarray]:
    """Matters of style, in which a dictionary's compilers differ: whether a translation has accents, or more words."""
    accented = [unaccented(target) != target for target in targets]
    longer = [" " in target and " " not in source for source, target in zip(sources, targets, strict=True)]
    return [np.array(accented, dtype=bool), np.array(longer, dtype=bool)]


class Neighbours:
    """The headwords in one order, and what kind of translations those next to a word have."""

    def __init__(self, keys: Sequence[str], kinds: np.ndarray) -> None:
        order = sorted(range(len(keys)), key=keys.__getitem__)
        self._keys = [keys[number] for number in order]
        self._sums = np.vstack([np.zeros(kinds.shape[1]), kinds[order].cumsum(axis=0)])

    def means(self, keys: Sequence[str], reaches: Sequence[int]) -> np.ndarray:
        """[reach, kind, word], leaving the word itself out."""
        before, after = (
            np.array([find(self._keys, key) for key in keys], dtype=int) for find in (bisect_left, bisect_right)
        )
        means = []
        for reach in reaches:
            start, end = np.maximum(before - reach, 0), np.minimum(after + reach, len(self._keys))
            total = self._sums[before] - self._sums[start] + self._sums[end] - self._sums[after]
            means.append(total / np.maximum(before - start + end - after, 1)[:, None])
        return np.array(means).transpose(0, 2, 1)


class EdgeSource(Source):
    name = "edges"

    def __init__(self, known: Seed, taught: Seed) -> None:
        sources, targets = [source for source, _ in taught.pairs], [target for _, target in taught.pairs]
        buckets = _buckets(sources, targets, np.arange(len(sources)), likeness(sources, targets) < ALIKE)
        self.counts = [np.bincount(each.ravel(), minlength=2**BUCKET_BITS).astype(np.float32) for each in buckets]
        words = list(known.translations)
        sides = [source for source, _ in known.pairs], [target for _, target in known.pairs]
        scores = likeness(*sides)
        owners = np.repeat(np.arange(len(words)), [len(found) for found in known.translations.values()])
        kinds = (scores == 1, (scores >= ALIKE) & (scores < 1), scores < ALIKE, *_traits(*sides))
        table = np.column_stack([np.bincount(owners, kind, len(words)) for kind in kinds]).clip(0, 3)
        self.fronts, self.backs = Neighbours(words, table), Neighbours([word[::-1] for word in words], table)

    def describe(self, table: CandidateTable) -> Columns:
        scores = likeness(table.headwords, table.targets)
        found = _buckets(table.words, table.targets, table.owners, scores < ALIKE)
        columns = {}
        for edge, counts, buckets in zip(EDGES, self.counts, found, strict=True):
            both, source, target, total = counts[buckets]
            columns[f"{edge} together"] = np.log((both + 0.3) / (source * target / (total + 1) + 0.3))
            columns[f"{edge} share"] = np.log((both + 0.1) / (source + 2))
        traits = _traits(table.headwords, table.targets)
        kind = (scores < 1).astype(int) + (scores < ALIKE)
        for name, neighbours, keys in (
            ("front", self.fronts, table.words),
            ("back", self.backs, [word[::-1] for word in table.words]),
        ):
            for reach, means in zip(NEIGHBOURS, neighbours.means(keys, NEIGHBOURS), strict=True):
                own = means[:3]
                for number, (trait, mean) in enumerate(zip(traits, means[3:], strict=True)):
                    columns[f"{reach} at the {name}, with trait {number}"] = trait * np.sqrt(mean)[table.owners]
                columns[f"{reach} at the {name}, of this kind"] = np.log(own[kind, table.owners] + 0.5 / reach)
                columns[f"{reach} at the {name}, in all"] = own.sum(axis=0)[table.owners]
        return columns
