"""Words that stand for the headword in translated sentences."""

import math
from collections import Counter

import numpy as np

from inference.lexicon.ranked.candidates import CandidateTable, Clue, Clues, Columns, Source
from inference.lexicon.ranked.corpora import Corpora

# The least share and count at which a link serves as a dictionary entry.
SURE_SHARE, SURE_COUNT = 0.15, 0.5


class ParallelSource(Source):
    name = "parallel"

    def __init__(self, corpora: Corpora) -> None:
        self.corpora = corpora
        self.score_names = ("share", "count", "reverse share", "share of links")
        self.score_names += tuple(f"share in {number}" for number in range(len(corpora.source_counts)))
        self.sources: Counter[str] = sum(map(Counter, corpora.source_counts), Counter())
        self.targets: Counter[str] = sum(map(Counter, corpora.target_counts), Counter())

    def entries(self) -> dict[str, dict[str, float]]:
        """The translations that the sentences leave little doubt of, with their shares."""
        sure = {
            word: {
                target: share
                for target, (counts, _) in links.items()
                if sum(counts) > SURE_COUNT and (share := sum(counts) / (self.sources[word] + 0.5)) > SURE_SHARE
            }
            for word, links in self.corpora.links.items()
        }
        return {word: targets for word, targets in sure.items() if targets}

    def suggest(self, table: CandidateTable) -> list[Clues]:
        return [self._suggest(word) for word in table.words]

    def _suggest(self, word: str) -> Clues:
        links = self.corpora.links.get(word, {})
        linked = sum(sum(counts) for counts, _ in links.values())
        clues = {}
        for target, (counts, example) in links.items():
            count = sum(counts)
            scores = (
                count / (self.sources[word] + 0.5),
                math.log1p(count),
                count / (self.targets[target] + 0.5),
                count / (linked + 0.2),
                *(n / (seen.get(word, 0) + 0.5) for n, seen in zip(counts, self.corpora.source_counts, strict=True)),
            )
            clues[target] = Clue(scores, tuple(self.corpora.examples[example]))
        return clues

    def describe(self, table: CandidateTable) -> Columns:
        in_source = np.log1p(table.by_row(self.sources.get(target, 0) for target in table.targets))
        in_target = np.log1p(table.of_twins(table.by_row(self.targets.get(target, 0) for target in table.targets)))
        headword = np.log1p(table.by_word(self.sources.get(word, 0) for word in table.words))
        columns = {
            "headword count": headword,
            "is source word": in_source,
            "is target word": in_target,
            "target word behind": table.behind(in_target),
            "more target than source": in_target - in_source,
            "count gap": np.abs(in_target - headword),
        }
        for number, counts in enumerate(self.corpora.source_counts):
            columns[f"headword count in {number}"] = np.log1p(table.by_word(counts.get(w, 0) for w in table.words))
        return columns
