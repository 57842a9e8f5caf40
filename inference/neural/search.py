"""Batched beam search for any decoder that writes a token at a time until it writes a boundary."""

from collections.abc import Callable

import torch
from torch import Tensor

from inference.neural.pieces import BOUNDARY, PADDING, UNKNOWN

# What a decoder remembers. Each tensor has a row for each path.
State = tuple[Tensor, ...]
# From the paths so far and their state to the scores of each next token, and the new state.
Step = Callable[[Tensor, State], tuple[Tensor, State]]


def beam_search(
    step: Step, state: State, count: int, beam: int, steps: int, device: torch.device
) -> tuple[Tensor, Tensor]:
    """For each of `count` inputs, `beam` paths and their scores, best first. An unfinished path scores minus infinity.

    An input's paths stay in its own `beam` adjacent rows, so what never changes need not be part of the state.
    """
    scores = torch.full((count, beam), -torch.inf, device=device)
    scores[:, 0] = 0
    paths = torch.full((count * beam, 1), BOUNDARY, device=device)
    ended = torch.zeros(count * beam, dtype=torch.bool, device=device)
    first_rows = torch.arange(count, device=device)[:, None] * beam
    for _ in range(steps):
        following, state = step(paths, state)
        following[:, [PADDING, UNKNOWN]] = -torch.inf
        following[ended] = -torch.inf
        following[ended, BOUNDARY] = 0
        scores, best = (scores.view(-1, 1) + following).view(count, -1).topk(beam)
        rows = (first_rows + best // following.shape[1]).flatten()
        paths = torch.cat([paths[rows], (best % following.shape[1]).view(-1, 1)], dim=1)
        state = tuple(part[rows] for part in state)
        ended = paths[:, -1] == BOUNDARY
        if ended.all():
            break
    return paths.view(count, beam, -1), scores.masked_fill(~ended.view(count, beam), -torch.inf)
