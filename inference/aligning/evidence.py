"""How much likelier two stretches of text are as translations than as strangers, in nats, by words and by length."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse, stats

from inference.aligning.base import Bead
from inference.aligning.sides import Side

_TOKENS_A_BLOCK = 500_000
# A short text shows little of how common a word is, so it is joined by this many words that go by their length.
_PRIOR_TOKENS = 1000
_FOUND = 0.1
_SURPRISE = 0.03


class Wording:
    """Each word of `explained` is a translation of one in `given`, or else is drawn from its language at large."""

    def __init__(self, given: Side, explained: Side, associations: sparse.csr_array) -> None:
        self.given, self.explained = given, explained
        shares = 1 / np.maximum(associations.sum(axis=1), 1) ** 0.5
        translations = sparse.csr_array(associations.multiply(shares[:, None].astype(np.float32)))
        self.offers = given.counts @ translations
        self.offers.sort_indices()
        own, offered = _frequencies(explained), _frequencies(given) @ translations
        self._background = np.maximum(own, offered)
        # Words of a kind go missing from a translation about as often: numbers seldom, little words often.
        is_word = np.array([word[:1].isalpha() + 2 * word[:1].isdigit() for word in explained.words], int)
        self._kinds = 3 * np.log2(explained.counts.sum(axis=0)).astype(int) + is_word
        self._missing = 0.95 - 0.7 * self._of_kind(np.minimum(offered, own)) / self._of_kind(own)

    def learn(self, likely: Sequence[tuple[int, int]]) -> None:
        """From pairs of a given and an explained sentence, how often each word finds its translation."""
        if not likely:
            return
        given, explained = np.array(likely).T
        tokens, owners = self.explained.spans(explained, 1)
        size = len(self._kinds)
        seen, found = (
            np.bincount(tokens, minlength=size),
            np.bincount(tokens, self._offered(given[owners], tokens) > _FOUND, size),
        )
        usual = (self._of_kind(found) + 20 * (1 - self._missing)) / (self._of_kind(seen) + 20)
        # What a word did in one or two pairs would only confirm those pairs.
        self._missing = np.maximum(1 - np.where(seen > 2, (found + 4 * usual) / (seen + 4), usual), _SURPRISE)

    def _of_kind(self, amounts: np.ndarray) -> np.ndarray:
        return np.bincount(self._kinds, amounts)[self._kinds]

    def _offered(self, sentences: np.ndarray, tokens: np.ndarray) -> np.ndarray:
        return self.offers[sentences, tokens] if len(tokens) else np.empty(0)

    def weigh(self, given: np.ndarray, explained: np.ndarray, sizes: tuple[int, int]) -> np.ndarray:
        """Two rows: what the words that are found say for each pair, and what those that are missing say against."""
        nats = np.empty((2, len(given)))
        lengths = self.given.token_starts[given + sizes[0]] - self.given.token_starts[given]
        for block in _blocks(
            self.explained.token_starts[explained + sizes[1]] - self.explained.token_starts[explained]
        ):
            tokens, owners = self.explained.spans(explained[block], sizes[1])
            offered = sum(self._offered(given[block][owners] + step, tokens) for step in range(sizes[0]))
            missing = self._missing[tokens]
            logs = np.log(missing + (1 - missing) * offered / (lengths[block][owners] * self._background[tokens]))
            nats[:, block] = [
                np.bincount(owners, part(logs, 0), len(given[block])) for part in (np.maximum, np.minimum)
            ]
        return nats


class Lengths:
    """The logarithms of translations' lengths differ by about the same, and the more exactly the longer they are."""

    def __init__(self, source: Side, target: Side) -> None:
        self._sides = source, target
        logs = [np.log(np.diff(side.character_starts) + 5) for side in self._sides]
        self._means = [each.mean() for each in logs]
        self._spreads = [np.sqrt((each.var() * len(each) + 0.4 * 5) / (len(each) + 5)) for each in logs]
        self._shift = (self._means[1] - self._means[0]) * min(map(len, logs)) / (min(map(len, logs)) + 10)
        self._noise = 1.0

    def learn(self, likely: Sequence[tuple[int, int]]) -> None:
        if len(likely) >= 10:
            sources, targets = np.array(likely).T
            first, second = self._logs(sources, targets, (1, 1))
            self._shift = np.median(second - first)
            self._noise = max(0.5, 1.4 * np.median(np.abs(second - first - self._shift) / _scale(first, second)))

    def _logs(self, sources: np.ndarray, targets: np.ndarray, sizes: tuple[int, int]) -> list[np.ndarray]:
        return [
            np.log(side.character_starts[starts + size] - side.character_starts[starts] + 5)
            for side, starts, size in zip(self._sides, (sources, targets), sizes, strict=True)
        ]

    def weigh(self, sources: np.ndarray, targets: np.ndarray, sizes: tuple[int, int]) -> np.ndarray:
        first, second = logs = self._logs(sources, targets, sizes)
        together = stats.t.logpdf(second - first, 4, self._shift, self._noise * _scale(first, second))
        apart = sum(
            stats.t.logpdf(each, 4, mean + np.log(size), spread / size**0.5)
            for each, mean, spread, size in zip(logs, self._means, self._spreads, sizes, strict=True)
        )
        return together - apart / 2


class Evidence:
    def __init__(self, source: Side, target: Side, associations: sparse.csr_array, likely: Sequence[Bead]) -> None:
        self.source, self.target = source, target
        self.forward, self.backward = Wording(source, target, associations), Wording(target, source, associations.T)
        self.lengths = Lengths(source, target)
        single = [(bead.source, bead.target) for bead in likely if bead.sources == bead.targets == 1]
        self.forward.learn(single)
        self.backward.learn([(second, first) for first, second in single])
        self.lengths.learn(single)

    def by_words(self, sources: np.ndarray, targets: np.ndarray, sizes: tuple[int, int] = (1, 1)) -> np.ndarray:
        return (self.forward.weigh(sources, targets, sizes) + self.backward.weigh(targets, sources, sizes[::-1])) / 2


def _scale(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return 0.04 + 0.6 * np.exp(-(first + second) / 4)


def _frequencies(side: Side) -> np.ndarray:
    prior = np.array([10 ** (-1 - 0.45 * min(len(word) + 2 * word[:1].isdigit(), 8)) for word in side.words])
    return (side.counts.sum(axis=0) + _PRIOR_TOKENS * prior) / (len(side.tokens) + _PRIOR_TOKENS)


def _blocks(lengths: np.ndarray) -> Iterator[slice]:
    ends = np.searchsorted(np.cumsum(lengths), np.arange(0, lengths.sum() + 1, _TOKENS_A_BLOCK)[1:]).tolist()
    return map(slice, [0, *ends], [*ends, len(lengths)])
