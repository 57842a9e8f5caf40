"""The method of Koto and Koto (2020): translate word by word, and pair each sentence with its best by ROUGE-1."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np
from scipy import sparse

from inference.aligning import words
from inference.aligning.base import Bead, Match
from inference.aligning.mining import Groups
from inference.aligning.search import nearest, within_groups
from inference.aligning.sides import Side, bags, keys_of, numbered
from inference.lexicon.base import Progress
from inference.sentences.base import Resources
from inference.sentences.word_by_word import WordByWord

CANDIDATES = 20
CAPPED_TRIGRAMS = 1000
_PAIRS_A_BLOCK = 100_000


class PaperAligner:
    trigram_cap = 100

    def __init__(self, resources: Resources) -> None:
        self._dictionary = resources.dictionary
        self._translator = WordByWord()
        self._translator.fit(Resources(dictionary=[(target, source) for source, target in resources.dictionary]))

    def associations(self, source: Side, target: Side) -> sparse.csr_array:
        return words.associations(source.words, target.words, words.listed(self._dictionary))

    def beads(
        self, source: Side, target: Side, associations: sparse.csr_array, groups: Groups, progress: Progress
    ) -> list[Bead]:
        """A source sentence may be the best for several targets."""
        translated = (self._translator.translate([sentence])[0].text for sentence in target.sentences)
        unigrams, items, starts = numbered(map(_unigrams, chain(source.sentences, translated)))
        counts, lengths = bags(items, starts, len(unigrams)), np.maximum(np.diff(starts), 1)
        progress(0.5)
        scaled = sparse.csr_array(counts.multiply(lengths[:, None] ** -0.5))
        queries, items = within_groups(scaled[len(source) :], scaled[: len(source)], groups[::-1])
        targets, sources = nearest(queries, items, CANDIDATES, work=20_000)
        best: dict[int, Bead] = {}
        for start in range(0, len(sources), _PAIRS_A_BLOCK):
            first, second = sources[start : start + _PAIRS_A_BLOCK], targets[start : start + _PAIRS_A_BLOCK]
            shared = counts[first].multiply(counts[len(source) + second]).sum(axis=1)
            scores = 2 * shared / (lengths[first] + lengths[len(source) + second])
            for bead in map(Bead, first.tolist(), second.tolist(), scores.tolist()):
                if groups[1][bead.target] >= 0 and bead.score > best.get(bead.target, Bead(0, 0, 0)).score:
                    best[bead.target] = bead
        return list(best.values())


def _words(sentence: str) -> list[str]:
    return [key for key in keys_of(sentence) if key[:1].isalnum()]


def _unigrams(sentence: str) -> Iterator[tuple[str, int]]:
    """A word's second occurrence is another item than its first, so a dot product gives ROUGE's clipped overlap."""
    return ((word, number) for word, count in Counter(_words(sentence)).items() for number in range(count))


def cap_trigrams(matches: Sequence[Match], cap: int) -> list[Match]:
    """Drops matches, the worst first, until none of the commonest target trigrams is in more than `cap` of them."""

    def trigrams(match: Match) -> list[tuple[str, ...]]:
        keys = _words(match.target)
        return list(dict.fromkeys(zip(keys, keys[1:], keys[2:], strict=False)))

    commonest = Counter(chain.from_iterable(map(trigrams, matches))).most_common(CAPPED_TRIGRAMS)
    excess = {trigram: count - cap for trigram, count in commonest}
    dropped = set()
    for index in sorted(range(len(matches)), key=lambda index: matches[index].score):
        common = [trigram for trigram in trigrams(matches[index]) if trigram in excess]
        if any(excess[trigram] > 0 for trigram in common):
            dropped.add(index)
            excess |= {trigram: excess[trigram] - 1 for trigram in common}
    return [match for index, match in enumerate(matches) if index not in dropped]
