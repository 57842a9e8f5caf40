"""What a corpus says of each word: its translations alone and beside a neighbour, and a language model."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise

from inference.sentences.selection.examples import Example

EDGE = "\n"
Tally = dict[str, int]


class LanguageModel:
    def __init__(self) -> None:
        self.words: Counter[str] = Counter()
        self.bigrams: Counter[tuple[str, str]] = Counter()
        self.size = 0

    def add(self, words: list[str], weight: int = 1) -> None:
        for first, second in pairwise([EDGE, *words, EDGE]):
            self.words[second] += weight
            self.bigrams[first, second] += weight
        self.size += weight * (len(words) + 1)

    def affinity(self, first: str, second: str) -> float:
        """How much more often the two stand together than chance would have it."""
        expected = self.words.get(first, 0) * self.words.get(second, 0) / (self.size + 1)
        return (self.bigrams.get((first, second), 0) + 0.2) / (expected + 0.2)


class Counts:
    """Examples can be taken out again, so that one is never described by counts that hold its own answer."""

    def __init__(self, examples: Iterable[Example] = ()) -> None:
        self.alone: defaultdict[str, Tally] = defaultdict(dict)
        self.after: defaultdict[tuple[str, str], Tally] = defaultdict(dict)
        self.before: defaultdict[tuple[str, str], Tally] = defaultdict(dict)
        self.as_translation: Counter[str] = Counter()
        self.moves_right: Counter[tuple[str, str]] = Counter()
        self.moves_left: Counter[tuple[str, str]] = Counter()
        self.language = LanguageModel()
        self.add(examples)

    def add(self, examples: Iterable[Example], weight: int = 1) -> None:
        for source, became, swaps, target in examples:
            for left, word, right, translation in zip(
                [EDGE, *source], source, [*source[1:], EDGE], became, strict=False
            ):
                for tally in (self.alone[word], self.after[left, word], self.before[word, right]):
                    tally[translation] = tally.get(translation, 0) + weight
                    if not tally[translation]:
                        del tally[translation]
                self.as_translation[translation] += weight
            for at in swaps:
                self.moves_right[source[at], became[at]] += weight
                self.moves_left[source[at + 1], became[at + 1]] += weight
            self.language.add(target, weight)
