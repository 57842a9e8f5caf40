"""Models that give each feature a weight for each label: the paper's naive Bayes, and ridge regression."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse
from sklearn.linear_model import Ridge
from sklearn.naive_bayes import MultinomialNB

from inference.classification.features import Texts, View

# Past this, the rarest features go, so that many labels on much text still fit in memory.
_MOST_WEIGHTS = 20_000_000
_PENALTY = 0.3


@dataclass
class NaiveBayes:
    """Multinomial, with add-one smoothing, on words or on words and phrases."""

    lengths: np.ndarray
    columns: np.ndarray
    weights: np.ndarray
    bias: np.ndarray

    @classmethod
    def fit(cls, texts: Texts, answers: np.ndarray, *, longest_phrase: int) -> Self:
        """`answers` has a row for each text, with a 1 in its label's column."""
        lengths = np.arange(1, longest_phrase + 1)
        counts, labels = texts.phrases(lengths), answers.shape[1]
        columns, _texts_with = used_columns(counts, labels)
        priors = np.maximum(answers.sum(0), 0.5) / len(texts)
        model = MultinomialNB(class_prior=priors).partial_fit(counts[:, columns], answers.argmax(1), range(labels))
        return cls(lengths, columns, model.feature_log_prob_.T, model.class_log_prior_)

    def scores(self, texts: Texts) -> np.ndarray:
        evidence = texts.phrases(self.lengths)[:, self.columns] @ self.weights + self.bias
        return evidence / spread(texts)


@dataclass
class Regression:
    """Least squares on TF-IDF. It shrugs off wrongly labelled examples better than a support vector machine."""

    columns: np.ndarray
    # For each column, and last for features that training never saw.
    rarity: np.ndarray
    weights: np.ndarray
    bias: np.ndarray

    @classmethod
    def fit(cls, texts: Texts, answers: np.ndarray) -> Self:
        views = texts.views()
        present = _side_by_side(views)
        present.data[:] = 1
        columns, texts_with = used_columns(present, answers.shape[1])
        rarity = 1 + np.log((1 + len(texts)) / (1 + np.append(texts_with, 0)), dtype=np.float32)
        self = cls(columns, rarity, np.zeros(0), np.zeros(0))
        # Features that lean towards a label are held back less.
        present = present[:, columns]
        leaning = leanings(present, answers, smoothing=0.5)
        del present  # copies of the rows are most of the memory that training needs
        emphasis = ((2 + np.ptp(leaning, axis=1)) / 2.6).astype(np.float32)
        rows = self._rows(views)
        del views
        rows.data *= emphasis[rows.indices]
        # Each row of answers adds up to 1, so the first label needs no regression of its own.
        model = Ridge(_PENALTY, solver="sparse_cg", tol=1e-3, copy_X=False).fit(rows, answers[:, 1:])
        weights, bias = (np.atleast_2d(model.coef_) * emphasis).T, np.atleast_1d(model.intercept_)
        self.weights, self.bias = np.column_stack([-weights.sum(1), weights]), np.append(1 - bias.sum(), bias)
        return self

    def scores(self, texts: Texts) -> np.ndarray:
        return self._rows(texts.views()) @ self.weights + self.bias

    def _rows(self, views: list[View]) -> sparse.csr_array:
        ends = np.cumsum([view.counts.shape[1] for view in views])
        rarity = np.full(ends[-1], self.rarity[-1])
        rarity[self.columns] = self.rarity[:-1]
        for (counts, share, power), own in zip(views, np.split(rarity, ends[:-1]), strict=True):
            counts.data = (1 + np.log(counts.data)) * own[counts.indices] ** power
            counts.data *= np.repeat(np.sqrt(share / np.maximum(counts.power(2).sum(1), 1)), np.diff(counts.indptr))
        return _side_by_side(views)[:, self.columns]


def _side_by_side(views: list[View]) -> sparse.csr_array:
    return sparse.hstack([view.counts for view in views], "csr")


def leanings(present: sparse.csr_array, answers: np.ndarray, smoothing: float) -> np.ndarray:
    """For each feature and label, the log of how much commoner it is there than in all texts."""
    seen = present.T @ answers
    shares = seen.sum(0) / max(1, seen.sum())
    # A label with no text has no leaning.
    added = smoothing * len(shares) * shares + 1e-9
    return np.log((seen + added) / (seen.sum(1, keepdims=True) * shares + added))


def used_columns(counts: sparse.csr_array, labels: int) -> tuple[np.ndarray, np.ndarray]:
    """The columns that any row uses, and how many do. There is at least one."""
    columns, rows = np.unique(counts.indices if counts.nnz else np.zeros(1, np.int32), return_counts=True)
    if len(columns) * labels > _MOST_WEIGHTS:
        kept = np.sort(np.argsort(-rows, kind="stable")[: _MOST_WEIGHTS // labels])
        return columns[kept], rows[kept]
    return columns, rows


def spread(texts: Texts) -> np.ndarray:
    """A line's words are not independent witnesses: their evidence grows more like the root of their number."""
    return np.sqrt([[1 + len(words)] for words in texts.words])
