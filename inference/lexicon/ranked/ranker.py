"""Weighs all the evidence for each candidate, and gives the probability that it is right."""

from itertools import compress
from pathlib import Path
from typing import Self

import numpy as np
import torch
from safetensors.torch import load_file
from scipy import optimize, special
from torch import Tensor, nn
from torch.nn import functional

from inference.lexicon.base import Progress
from inference.lexicon.ranked.candidates import rows_of
from inference.lexicon.storage import read_json, write_json
from inference.neural.training import BLOCK, Schedule, in_blocks, load_weights, one_thread, save_weights, seeded, train

MEMBERS, HIDDEN = 5, 64
EPOCHS, BATCH_SIZE, LEARNING_RATE, WEIGHT_DECAY = 8, 48, 0.004, 1.0
# A feature bends only where this share of the rows lies on either side, and there are this many words to learn from.
LEAST_BENT, LEAST_WORDS_TO_BEND = 0.02, 1500
# Inputs are kept within this many standard deviations.
LIMIT = 6.0
ROWS_AT_ONCE = 4096
# What is believed before any learning, and so all there is to go by when the seed is empty.
PRIOR = {
    "seq2seq: log": 0.4,
    "seq2seq: blend": 1.0,
    "rules: log": 0.15,
    "analogy: log": 0.25,
    "word-by-word: log": 0.4,
    "word-by-word: probability": 3.0,
    "parallel: log": 0.5,
    "parallel: share": 3.0,
    "sibling: log": 0.1,
    "text: occurs": 0.7,
}
PRIOR_BIAS = -5.0
# With this many words to learn from, it counts half.
PRIOR_WORDS = 3000
UNCALIBRATED = np.array([0.0, 0.0, 0.0, 1.0])


def _log_totals(scores: Tensor, owners: Tensor) -> Tensor:
    """For each row, the log of the sum of its word's odds."""
    totals = scores.new_zeros(int(owners[-1]) + 1, *scores.shape[1:])
    return totals.index_add(0, owners, scores.clamp(-40, 40).exp()).log().index_select(0, owners)


class Ranker(nn.Module):
    """A committee of small networks. Each is kept from a share of the words, on which probabilities are then set."""

    centre: Tensor
    scale: Tensor
    prior: Tensor
    columns: Tensor
    floor: Tensor
    calibration: Tensor

    def __init__(self, names: list[str], hidden: int = HIDDEN) -> None:
        """`names` has the feature of each input. One named again is bent: only its rise above the centre counts."""
        super().__init__()
        self.names, self.features = names, list(dict.fromkeys(names))
        bent = torch.arange(len(names)) >= len(self.features)
        self.hidden = nn.Linear(len(names), MEMBERS * hidden)
        self.output = nn.Parameter(torch.zeros(MEMBERS, hidden).uniform_(-0.05, 0.05))
        self.direct = nn.Linear(len(names), MEMBERS)
        nn.init.zeros_(self.direct.weight)
        nn.init.zeros_(self.direct.bias)
        self.register_buffer("centre", torch.zeros(len(names)))
        self.register_buffer("scale", torch.zeros(len(names)))
        self.register_buffer("prior", torch.tensor([PRIOR.get(name, 0.0) for name in self.features]))
        self.register_buffer("columns", torch.tensor([self.features.index(name) for name in names]), persistent=False)
        self.register_buffer("floor", torch.where(bent, 0.0, -LIMIT), persistent=False)
        self.register_buffer("calibration", torch.from_numpy(UNCALIBRATED.copy()))

    @classmethod
    def fit(
        cls,
        names: list[str],
        features: np.ndarray,
        owners: np.ndarray,
        right: np.ndarray,
        seed: int,
        progress: Progress,
    ) -> Self:
        """`owners` numbers each row's word, from 0 and in order."""
        with seeded(seed), one_thread():
            if not len(owners):
                ranker = cls(names)
                ranker.output.data.zero_()
                return ranker
            bends = np.median(features[right] if right.any() else features, axis=0)
            bent = np.minimum((features > bends).mean(axis=0), (features < bends).mean(axis=0)) > LEAST_BENT
            bent &= owners[-1] >= LEAST_WORDS_TO_BEND
            ranker = cls([*names, *compress(names, bent)])
            spread = np.append(features.std(axis=0), (features[:, bent] - bends[bent]).clip(0).std(axis=0))
            ranker.centre[:] = torch.from_numpy(np.append(features.mean(axis=0), bends[bent]))
            # A feature that never varied has taught nothing, and is left to the prior.
            ranker.scale[:] = torch.from_numpy((spread > 1e-4) / (spread + 0.03))
            ranker.prior *= PRIOR_WORDS / (PRIOR_WORDS + int(owners[-1]))
            inputs, believed = ranker._prepared(torch.from_numpy(features))
            truth = torch.from_numpy(right).float()[:, None]
            taught = torch.from_numpy(owners[:, None] % MEMBERS != np.arange(MEMBERS))
            sizes = np.bincount(owners)
            shares = torch.from_numpy(right / np.bincount(owners, right).clip(1)[owners]).float()[:, None]

            def loss_of(words: np.ndarray) -> Tensor:
                """Some right candidate should beat the rest, and each score should be the log-odds of being right."""
                rows, within = map(torch.from_numpy, rows_of(sizes, words))
                scores = ranker(inputs.index_select(0, rows)) + believed[rows]
                of_right = _log_totals(scores - 30 * (1 - truth[rows]), within)
                rivalry = (_log_totals(scores, within) - of_right) * shares[rows]
                odds = functional.softplus(scores) - truth[rows] * scores
                return ((rivalry + odds / 2) * taught[rows]).sum() / len(words)

            batch_size = min(BATCH_SIZE, 8 + len(sizes) // 50)
            schedule = Schedule(EPOCHS, batch_size, LEARNING_RATE, weight_decay=WEIGHT_DECAY, max_gradient_norm=1)
            train(ranker, loss_of, np.zeros(len(sizes)), schedule, progress)
        untaught = ranker._scores(features)[~taught.numpy()]
        ranker.calibration[:] = torch.from_numpy(_calibrate(_standing(untaught, owners), right))
        return ranker

    def forward(self, inputs: Tensor) -> Tensor:
        """Each member's correction to the prior."""
        hidden = functional.silu(self.hidden(inputs)).view(-1, *self.output.shape)
        # A product with only a few columns would be rounded by each row's place in the batch.
        direct = functional.linear(inputs, functional.pad(self.direct.weight, (0, 0, 0, -MEMBERS % BLOCK)))
        return (hidden * self.output).sum(dim=2) + direct[:, :MEMBERS] + self.direct.bias

    def probabilities(self, features: np.ndarray, owners: np.ndarray) -> np.ndarray:
        if not len(owners):
            return np.zeros(0)
        standing = _standing(self._scores(features).mean(axis=1), owners)
        return special.expit((standing * self.calibration.numpy()).sum(axis=1))

    def save(self, folder: Path) -> None:
        write_json(folder / "ranker.json", self.names)
        save_weights(self, folder / "ranker.safetensors")

    @classmethod
    def load(cls, folder: Path) -> Self:
        ranker = cls(read_json(folder / "ranker.json"), load_file(folder / "ranker.safetensors")["output"].shape[1])
        load_weights(ranker, folder / "ranker.safetensors")
        return ranker.cpu()

    def _prepared(self, features: Tensor) -> tuple[Tensor, Tensor]:
        believed = (features * self.prior).sum(dim=1, keepdim=True) + PRIOR_BIAS
        inputs = features.index_select(1, self.columns).sub_(self.centre).mul_(self.scale)
        return inputs.clamp_(min=self.floor).clamp_(max=LIMIT), believed

    @torch.inference_mode()
    @one_thread()
    def _scores(self, features: np.ndarray) -> np.ndarray:
        scores = []
        for start in range(0, len(features), ROWS_AT_ONCE):
            rows = features[start : start + ROWS_AT_ONCE]
            inputs, believed = self._prepared(in_blocks(rows))
            scores.append((self(inputs) + believed)[: len(rows)].numpy())
        return np.concatenate(scores).astype(np.float64)


def _standing(scores: np.ndarray, owners: np.ndarray) -> np.ndarray:
    """What calibration goes by. Within a word, every column rises with the score, so the order is kept."""
    scores = scores.clip(-40, 40)
    share = np.exp(scores) / np.bincount(owners, np.exp(scores))[owners]
    return np.column_stack([np.ones(len(scores)), np.log(share), -np.log1p(-0.98 * share), scores])


def _calibrate(standing: np.ndarray, right: np.ndarray) -> np.ndarray:
    # The many hopeless candidates are never shown, and should not bend the curve for those that are.
    shown = standing[:, 1] > -7
    standing, right = standing[shown], right[shown]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores, drift = standing @ weights, weights - UNCALIBRATED
        value = np.logaddexp(0, scores).sum() - scores[right].sum() + drift @ drift
        return value, standing.T @ (special.expit(scores) - right) + 2 * drift

    return optimize.minimize(loss, UNCALIBRATED, jac=True, bounds=[(None, None), (0, None), (0, None), (0.05, None)]).x
