"""Labelling the training examples with models that have not seen them, to learn how far scores can be trusted."""

from collections.abc import Callable

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.metrics import precision_recall_fscore_support

from inference.classification.base import HeldOut, LabelScore
from inference.classification.features import Texts
from inference.lexicon.base import Progress

_FOLDS = 5
# Further folds would add time and no precision.
_ENOUGH_TESTED = 2500

Scorer = Callable[[Texts], np.ndarray]


def cross_validate(
    texts: Texts, answers: np.ndarray, learn: Callable[[Texts, np.ndarray], Scorer], progress: Progress
) -> tuple[np.ndarray, np.ndarray]:
    """The scores of held-out examples, and their true labels. Every fold has its share of each label."""
    truth = answers.argmax(1)
    order = np.lexsort((np.random.default_rng(0).random(len(truth)), truth))
    folds = np.argsort(order) % _FOLDS
    tested = [folds == fold for fold in range(min(_FOLDS, len(truth), -(-_ENOUGH_TESTED * _FOLDS // len(truth))))]
    scores: list[np.ndarray] = []
    for held in tested:
        progress((1 + len(scores)) / (1 + len(tested)))
        scores.append(learn(texts.only(~held), answers[~held])(texts.only(held)))
    return np.concatenate(scores), np.concatenate([truth[held] for held in tested])


def fit(
    scores: np.ndarray, truth: np.ndarray, *, usual: float, most: float, with_bias: bool = False
) -> tuple[float, list[float]]:
    """The scale and biases that make scores log probabilities. A few examples move them little from the usual."""

    def loss(parameters: np.ndarray) -> float:
        log_scale, bias = parameters[0], parameters[1:]
        logs = log_softmax(np.exp(log_scale) * scores + bias, axis=1)[np.arange(len(truth)), truth]
        return (log_scale - np.log(usual)) ** 2 + 2 * bias @ bias - logs.sum()

    labels = scores.shape[1]
    bounds = [(-5, np.log(most)), *[(None, None) if with_bias else (0, 0)] * labels]
    best = minimize(loss, [np.log(usual), *[0] * labels], bounds=bounds).x
    return float(np.exp(best[0])), best[1:].tolist()


def held_out(labels: list[str], answers: np.ndarray, truth: np.ndarray, chosen: np.ndarray) -> HeldOut:
    figures = precision_recall_fscore_support(truth, chosen, labels=range(len(labels)), zero_division=0)[:3]
    columns = [answers.sum(0).astype(int), *figures]
    scores = [LabelScore(*row) for row in zip(labels, *(column.tolist() for column in columns), strict=True)]
    return HeldOut(len(truth), float(np.mean(truth == chosen)), float(np.bincount(truth).max() / len(truth)), scores)
