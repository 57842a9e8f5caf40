"""Whether a candidate, or its stem, occurs in the target language's texts; and words there that look like one."""

from collections import Counter

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from inference.lexicon.ngrams import NgramModel, Sequences
from inference.lexicon.ranked.candidates import CandidateTable, Clue, Clues, Columns, Source, unaccented
from inference.lexicon.ranked.corpora import Corpora

SEARCHED_WORDS = 50_000
NEIGHBOURS = 4
QUERIES_AT_ONCE = 256
AFFIXES = 16
MAX_AFFIX = LEAST_STEM = 4


class TextSource(Source):
    name = "text"
    score_names = ("nearness",)

    def __init__(self, corpora: Corpora) -> None:
        self.text_counts = corpora.text_counts
        self.counts: Counter[str] = sum(map(Counter, corpora.target_counts), Counter(corpora.text_counts))
        self.plain_counts: Counter[str] = Counter()
        for word, count in self.counts.items():
            self.plain_counts[unaccented(word)] += count
        self.searched = [word for word, _ in self.counts.most_common(SEARCHED_WORDS)]
        self.letters = NgramModel(Sequences.of_letters(self.searched), 5)
        common = self.searched[: SEARCHED_WORDS // 3]
        cuts = [(word, cut) for word in common for cut in range(1, min(MAX_AFFIX, len(word) - LEAST_STEM) + 1)]
        prefixes = Counter(word[:cut] for word, cut in cuts if word[cut:] in self.counts)
        suffixes = Counter(word[-cut:] for word, cut in cuts if word[:-cut] in self.counts)
        self.prefixes, self.suffixes = (dict(found.most_common(AFFIXES)) for found in (prefixes, suffixes))
        # How often each stem occurs, bare or with affixes.
        self.stem_counts: Counter[str] = Counter()
        for word, count in self.plain_counts.items():
            for stem in self._stems(word):
                self.stem_counts[stem] += count

    def suggest(self, table: CandidateTable) -> list[Clues]:
        words = table.words
        guesses = [next(iter(clues), word) for word, clues in zip(words, table.suggestions["seq2seq"], strict=True)]
        found: list[Clues] = [{} for _ in words]
        for start in range(0, len(words), QUERIES_AT_ONCE):
            queries = guesses[start : start + QUERIES_AT_ONCE]
            distances = cdist(queries, self.searched, scorer=Levenshtein.distance, score_cutoff=2, dtype=np.uint8)
            for clues, guess, row in zip(found[start:], queries, distances, strict=False):
                near = np.flatnonzero(row <= 1 + (len(guess) > 5))
                for number in near[np.argsort(row[near], kind="stable")[:NEIGHBOURS]].tolist():
                    clues[self.searched[number]] = Clue((1 - int(row[number]) / (len(guess) + 1),))
        return found

    def describe(self, table: CandidateTable) -> Columns:
        plain = table.plain_targets
        count = np.log1p(table.by_row(map(self._count, table.targets)))
        in_texts = np.log1p(table.by_row(self.text_counts.get(target, 0) for target in table.targets))
        stem, bare, changed, affixes = np.array(list(map(self._stem_figures, table.headwords, plain))).reshape(-1, 4).T
        stem, bare, changed = np.log1p([stem, bare, changed])
        letters = Sequences.of_letters(table.targets)
        fit = self.letters.log_probabilities(letters)
        headword = np.log1p(table.by_word(self.counts.get(word, 0) for word in table.words))
        return {
            "occurs": count > 0,
            "count": count,
            "count with cousins": np.log1p(table.pooled(np.expm1(count), table.cousins)),
            "count behind": table.behind(count),
            "count in texts": in_texts,
            "count in texts behind": table.behind(in_texts),
            "count unaccented": np.log1p(table.by_row(self.plain_counts.get(word, 0) for word in plain)),
            "stem count": stem,
            "stem count behind": table.behind(stem),
            "bare stem count": bare,
            "changed stem count": changed,
            "letters besides the stem": affixes,
            "headword count": headword,
            "more than headword": count - headword,
            "usual letters": fit / (letters.lengths + 1),
            "usual letters behind": table.behind(fit),
        }

    def explain(self, table: CandidateTable, index: int, target: str) -> tuple[str, ...] | None:
        return (str(self.counts[target]),) if target in self.counts else None

    def _count(self, target: str) -> int:
        if " " in target:
            return min(self.counts.get(word, 0) for word in target.split())
        return self.counts.get(target, 0)

    def _stem_figures(self, word: str, target: str) -> tuple[int, int, int, int]:
        """The counts of its commonest stem, of its longest that stands bare, and of one that the headword lacks."""
        stems = self._stems(target)
        counts = [self.stem_counts.get(stem, 0) for stem in stems]
        bare = max((stem for stem in stems if stem in self.plain_counts), key=len, default="")
        changed = max((count for stem, count in zip(stems, counts, strict=True) if stem not in word), default=0)
        return max(counts), self.plain_counts[bare], changed, min(len(target) - len(bare), 2 * MAX_AFFIX)

    def _stems(self, word: str) -> list[str]:
        cuts = range(1, min(MAX_AFFIX, len(word) - LEAST_STEM) + 1)
        starts = [0, *(cut for cut in cuts if word[:cut] in self.prefixes)]
        ends = [len(word), *(len(word) - cut for cut in cuts if word[-cut:] in self.suffixes)]
        return [word[start:end] for start in starts for end in ends if end - start >= min(LEAST_STEM, len(word))]
