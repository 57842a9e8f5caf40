"""The default aligner: mine single sentences, follow their order where they have one, learn from the surest, repeat."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np
from scipy import sparse

from inference.aligning import words
from inference.aligning.base import Bead
from inference.aligning.evidence import Evidence
from inference.aligning.mining import Groups, mine
from inference.aligning.ordering import Passages, align_in_order, longest_chain
from inference.aligning.sides import Side, keys_of
from inference.lexicon.base import Progress, WordPair
from inference.sentences.base import Resources

MOST_ROUNDS = 6
SURE = 0.8
# Hard texts have few sure pairs at first, and a wrong one teaches little, so fainter ones are learned from.
INSTRUCTIVE = 0.3
SUREST = 0.999
# Learning stops when a round finds less than this share of new pairs.
SETTLED = 0.05
# Documents count as in order if this share of their sure pairs do not cross.
IN_ORDER = 0.6


class DefaultAligner:
    trigram_cap = 0

    def __init__(self, resources: Resources) -> None:
        self._known: dict[WordPair, float] = words.listed(resources.dictionary)
        sentences = ((keys_of(source), keys_of(target)) for source, target in chain(*resources.parallel))
        for pair, strength in words.learned(sentences, self._known).items():
            self._known[pair] = max(strength, self._known.get(pair, 0))

    def associations(self, source: Side, target: Side) -> sparse.csr_array:
        return words.associations(source.words, target.words, self._known)

    def beads(
        self, source: Side, target: Side, associations: sparse.csr_array, groups: Groups, progress: Progress
    ) -> list[Bead]:
        given = associations
        likely: list[Bead] = []
        for round_ in range(MOST_ROUNDS):
            evidence = Evidence(source, target, associations, likely)
            mined = mine(evidence, groups).beads()
            ordered = align_in_order(evidence, list(_passages(evidence, groups, mined, likely)))
            # An order that is not yet believed is learned from all the same: if it is real, the words will show it.
            beads = _without_overlaps([bead for bead, _belief in ordered], mined)
            before, likely = {bead[:2] for bead in likely}, [bead for bead in beads if bead.score > INSTRUCTIVE]
            new = sum(bead[:2] not in before for bead in likely)
            if new <= SETTLED * len(likely) or round_ == MOST_ROUNDS - 1:
                break
            progress(1 - 0.6 ** (round_ + 1))
            # In no order, so that a long text is sampled from end to end.
            sample = (likely[index] for index in np.random.default_rng(0).permutation(len(likely)))
            sentences = ((source.keys(b.source, b.sources), target.keys(b.target, b.targets)) for b in sample)
            # A wrong pair would vouch for itself, were one sentence enough to link two words.
            learned = words.learned(sentences, self._known, discount=1)
            associations = given.maximum(words.as_matrix(learned, source.words, target.words))
        beads = _without_overlaps([bead._replace(score=bead.score * belief) for bead, belief in ordered], mined)
        return [bead._replace(score=min(bead.score, SUREST)) for bead in beads]


def _passages(evidence: Evidence, groups: Groups, mined: Sequence[Bead], earlier: Sequence[Bead]) -> Iterator[Passages]:
    """Whole documents where they are in order, and otherwise the paragraphs that have a sure pair."""
    source, target = evidence.source, evidence.target
    anchors: dict[int, list[Bead]] = defaultdict(list)
    for bead in _without_overlaps([], [*mined, *earlier]):
        if bead.score > SURE:
            anchors[groups[0][bead.source]].append(bead)
    sources, targets = map(_ranges, groups)
    for group in sources:
        in_order = longest_chain(anchors[group])
        if len(in_order) >= IN_ORDER * len(anchors[group]):
            yield Passages(sources[group], targets[group], in_order)
            continue
        paragraphs = defaultdict(list)
        for bead in anchors[group]:
            paragraphs[_paragraph(source, bead.source), _paragraph(target, bead.target)].append(bead)
        for (first, second), beads in paragraphs.items():
            # Two long paragraphs that share one sentence are no more in order than their documents.
            if 2 < len(first) + len(second) <= 20 * len(in_order := longest_chain(beads)):
                yield Passages(first, second, in_order, max(bead.score for bead in beads))


def _ranges(groups: np.ndarray) -> dict[int, range]:
    numbers, starts, sizes = (each.tolist() for each in np.unique(groups, return_index=True, return_counts=True))
    return {n: range(start, start + size) for n, start, size in zip(numbers, starts, sizes, strict=True) if n >= 0}


def _paragraph(side: Side, sentence: int) -> range:
    number = np.searchsorted(side.paragraph_starts, sentence, "right")
    return range(*side.paragraph_starts[number - 1 : number + 1])


def _without_overlaps(ordered: Sequence[Bead], mined: Sequence[Bead]) -> list[Bead]:
    """What order makes likely comes first, since mining knows nothing of joined or repeated sentences."""
    ranked = sorted(
        [*((bead.score + (bead.score > 0.5), bead) for bead in ordered), *((bead.score, bead) for bead in mined)],
        reverse=True,
    )
    sources: set[int] = set()
    targets: set[int] = set()
    kept = []
    for _rank, bead in ranked:
        first, second = range(bead.source, bead.source + bead.sources), range(bead.target, bead.target + bead.targets)
        if sources.isdisjoint(first) and targets.isdisjoint(second):
            sources.update(first)
            targets.update(second)
            kept.append(bead)
    return kept
