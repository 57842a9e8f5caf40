"""The one training loop, and how a network's weights are stored."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_model, save_model
from torch import nn

from inference.lexicon.base import Progress, no_progress

WARM_UP = 0.1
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
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=schedule.weight_decay, fused=True)
    steps_per_epoch = math.ceil(len(lengths) / schedule.batch_size)
    network.train()
    for epoch in range(schedule.epochs):
        for step, batch in enumerate(_batches(np.asarray(lengths), schedule.batch_size)):
            factor = schedule.rate_factor(epoch + step / steps_per_epoch, schedule.epochs)
            optimiser.param_groups[0]["lr"] = schedule.learning_rate * factor
            optimiser.zero_grad()
            loss_of(batch).backward()
            if schedule.max_gradient_norm:
                nn.utils.clip_grad_norm_(network.parameters(), schedule.max_gradient_norm, foreach=True)
            optimiser.step()
        progress((epoch + 1) / schedule.epochs)
    network.eval()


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
