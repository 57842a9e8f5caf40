"""The one training loop, and how a network's weights are stored."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_model, save_model
from torch import nn
from torch.optim.adamw import adamw

from inference.lexicon.base import Progress, no_progress

WARM_UP = 0.1
BLOCK = 16
# Batches are cut from runs of this many batches' examples, sorted by length, so that little is padding.
BATCHES_SORTED_TOGETHER = 16


def warm_up_then_decay(epoch: float, epochs: int) -> float:
    done = epoch / epochs
    return min((done + 0.01) / WARM_UP, (1 - done) / (1 - WARM_UP))


@dataclass(frozen=True)
class Schedule:
    epochs: int
    batch_size: int
    learning_rate: float
    # Scales the learning rate, given the epochs done (with a fraction) and the epochs in all.
    rate_factor: Callable[[float, int], float] = warm_up_then_decay
    weight_decay: float = 0.0
    max_gradient_norm: float | None = None


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


@contextmanager
def one_thread() -> Iterator[None]:
    """Small networks gain nothing from more, and their sums would then depend on the machine's cores."""
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(before)


def in_blocks(rows: np.ndarray) -> torch.Tensor:
    """Padded with rows of zeros, so that a row's results do not depend on the size of its batch.

    Matrix libraries round differently in the odd rows at the end of a matrix.
    """
    padded = np.zeros((len(rows) + -len(rows) % BLOCK, *rows.shape[1:]), dtype=rows.dtype)
    padded[: len(rows)] = rows
    return torch.from_numpy(padded)


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Build and train a network inside this, and its weights, dropout and batches follow from the seed."""
    with torch.random.fork_rng():
        torch.manual_seed(seed)
        yield


def train(
    network: nn.Module,
    loss_of: Callable[[np.ndarray], torch.Tensor],
    lengths: Sequence[int] | np.ndarray,
    schedule: Schedule,
    progress: Progress = no_progress,
) -> None:
    """Minimise `loss_of(numbers of a batch's examples)` with AdamW. `lengths` has each example's length."""
    descend = _optimiser(network, schedule.weight_decay)
    steps_per_epoch = math.ceil(len(lengths) / schedule.batch_size)
    network.train()
    for epoch in range(schedule.epochs):
        for step, batch in enumerate(_batches(np.asarray(lengths), schedule.batch_size)):
            factor = schedule.rate_factor(epoch + step / steps_per_epoch, schedule.epochs)
            network.zero_grad()
            loss_of(batch).backward()
            if schedule.max_gradient_norm:
                nn.utils.clip_grad_norm_(network.parameters(), schedule.max_gradient_norm, foreach=True)
            descend(schedule.learning_rate * factor)
        progress((epoch + 1) / schedule.epochs)
    network.eval()


def _optimiser(network: nn.Module, weight_decay: float) -> Callable[[float], None]:
    """One step at a given rate. The AdamW class would import torch's compiler, which takes longer than a small fit."""
    states = [
        (weights, torch.zeros_like(weights), torch.zeros_like(weights), torch.zeros((), device=weights.device))
        for weights in network.parameters()
    ]

    @torch.no_grad()
    def descend(rate: float) -> None:
        used = [(weights, weights.grad, *state) for weights, *state in states if weights.grad is not None]
        weights, gradients, means, squares, steps = map(list, zip(*used, strict=True))
        settings: dict[str, Any] = {"beta1": 0.9, "beta2": 0.999, "eps": 1e-8, "lr": rate, "weight_decay": weight_decay}
        adamw(weights, gradients, means, squares, [], steps, fused=True, amsgrad=False, maximize=False, **settings)

    return descend


def _batches(lengths: np.ndarray, size: int) -> list[np.ndarray]:
    shuffled = torch.randperm(len(lengths)).numpy()
    runs = np.arange(len(lengths)) // (size * BATCHES_SORTED_TOGETHER)
    ordered = shuffled[np.lexsort((lengths[shuffled], runs))]
    starts = torch.randperm(math.ceil(len(lengths) / size)) * size
    return [ordered[start : start + size] for start in starts.tolist()]


def save_weights(network: nn.Module, path: Path) -> None:
    save_model(network, str(path))


def load_weights(network: nn.Module, path: Path) -> None:
    """Fill the network from the file, and make it ready to predict on the best device."""
    load_model(network, path)
    network.to(best_device()).eval()
