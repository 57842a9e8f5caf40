"""What a candidate looks like: beside its headword, and beside the words of the seed."""

from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein, Postfix, Prefix
from rapidfuzz.process import cpdist

from inference.lexicon.ngrams import NgramModel, Sequences
from inference.lexicon.ranked.candidates import CandidateTable, Columns, Source, likeness
from inference.lexicon.seed import Seed

ALIKE = 0.6


def _letter_model(words: Sequence[str], order: int) -> NgramModel:
    return NgramModel(Sequences.of_letters(words), order)


class ShapeSource(Source):
    name = "copy"

    def __init__(self, known: Seed, taught: Seed) -> None:
        self.known = known
        sources, targets = [source for source, _ in taught.pairs], [target for _, target in taught.pairs]
        scores = likeness(sources, targets).tolist()
        self.targets = _letter_model(list(taught.headwords), 5)
        # Loanwords stay as they are, and everyday words are replaced: their letters tell them apart.
        self.kept, self.respelt, self.replaced = (
            _letter_model([word for word, score in zip(sources, scores, strict=True) if low <= score < high], 3)
            for low, high in ((1, 2), (ALIKE, 1), (0, ALIKE))
        )

    def describe(self, table: CandidateTable) -> Columns:
        words, targets = Sequences.of_letters(table.words), Sequences.of_letters(table.targets)
        kept = self.kept.log_probabilities(words)
        fit = self.targets.log_probabilities(targets)
        lengths = words.lengths[table.owners]
        edits, front, back = (
            cpdist(table.headwords, table.targets, scorer=scorer, dtype=np.float32).ravel()
            for scorer in (Levenshtein.distance, Prefix.similarity, Postfix.similarity)
        )
        headwords, translations = self.known.headwords, self.known.translations
        pairs = list(zip(table.headwords, table.targets, strict=True))
        others = [[other for other in headwords[t] if other != w] if t in headwords else () for w, t in pairs]
        nearest_other = np.zeros(len(pairs), dtype=np.float32)
        links = [(row, other) for row, found in enumerate(others) for other in found]
        np.maximum.at(
            nearest_other,
            np.array([row for row, _ in links], dtype=int),
            likeness([pairs[row][0] for row, _ in links], [other for _, other in links]),
        )
        return {
            "same": edits == 0,
            "edits": np.minimum(edits, 8),
            "likeness": likeness(table.headwords, table.targets),
            "same front": np.minimum(front, 4),
            "same back": np.minimum(back, 4),
            "length": np.log(lengths),
            "growth": np.clip(targets.lengths - lengths, -6, 6),
            "more words": table.by_row(target.count(" ") - word.count(" ") for word, target in pairs).clip(-2, 2),
            "usual letters": fit / (targets.lengths + 1),
            "usual letters behind": table.behind(fit),
            "often respelt": (self.respelt.log_probabilities(words) - kept).clip(-15, 15)[table.owners],
            "often replaced": (self.replaced.log_probabilities(words) - kept).clip(-15, 15)[table.owners],
            "translates others": np.log1p(table.by_row(map(len, others))),
            "nearest other": nearest_other,
            "is another headword": table.by_row(target != word and target in translations for word, target in pairs),
            "headword translates others": table.by_word(
                any(other != word for other in headwords.get(word, ())) for word in table.words
            ),
        }

    def explain(self, table: CandidateTable, index: int, target: str) -> tuple[str, ...] | None:
        return () if table.words[index] == target else None
