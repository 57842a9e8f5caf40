"""How far a voter's ticks can be trusted, judged by how they met options whose truth is more or less known."""

from collections.abc import Sequence
from enum import StrEnum, auto
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

# Every voter is taken to be one of these kinds: a rate of ticking right options, with a rate of ticking wrong ones.
_RATES = np.array([0.01, 0.03, 0.07, 0.14, 0.25, 0.37, 0.5, 0.63, 0.75, 0.86, 0.93, 0.97, 0.99])
HITS, FALSE_TICKS = (axis.ravel() for axis in np.meshgrid(_RATES, _RATES))

# A tick that does not at least double the odds is noise, and many of them must not add up to a verdict.
LEAST_USEFUL_WEIGHT = log(2)


class Rates(NamedTuple):
    hit: float
    false_tick: float

    def weight(self, ticked: bool) -> float:
        """How far one answer moves an option's log odds."""
        return log(self.hit / self.false_tick if ticked else (1 - self.hit) / (1 - self.false_tick))

    def distance(self, other: "Rates") -> float:
        return max(abs(self.weight(ticked) - other.weight(ticked)) for ticked in (True, False))


class Standing(StrEnum):
    UNTESTED = auto()  # has had no chance to leave an option out
    TRUSTED = auto()
    DOUBTED = auto()  # ticks everything, or ticks wrong options nearly as often as right ones


def _volunteers() -> Floats:
    """The share of each kind among people who join: most are careful, some hasty, and a few are anything at all."""

    def around(hit: float, false_tick: float) -> Floats:
        spread = (logit(HITS) - logit(hit)) ** 2 + (logit(FALSE_TICKS) - logit(false_tick)) ** 2
        return np.exp(-spread) / np.exp(-spread).sum()

    anything = np.where(HITS >= FALSE_TICKS, 1, 0.1)
    return 0.76 * around(0.94, 0.03) + 0.16 * around(0.82, 0.13) + 0.08 * anything / anything.sum()


def logit(probability: Floats | float) -> Floats:
    return np.log(np.divide(probability, np.subtract(1, probability)))


VOLUNTEERS = _volunteers()


def beliefs(log_likelihood: Floats, population: Floats) -> Floats:
    """The probability of each kind, along the last axis."""
    belief = population * np.exp(log_likelihood - log_likelihood.max(axis=-1, keepdims=True))
    return belief / belief.sum(axis=-1, keepdims=True)


def estimate_rates(ticked: Sequence[bool], chances: Sequence[float]) -> Rates:
    """`chances` say how likely each option was to be right, going by anything but this voter's answer."""
    ticks = FALSE_TICKS + np.array(chances, dtype=float)[:, None] * (HITS - FALSE_TICKS)
    fit = np.log(np.where(np.array(ticked, dtype=bool)[:, None], ticks, 1 - ticks)).sum(axis=0)
    belief = beliefs(fit, VOLUNTEERS)
    return Rates(round(float(belief @ HITS), 4), round(float(belief @ FALSE_TICKS), 4))


NEWCOMER = estimate_rates([], [])


def standing(rates: Rates, *, had_a_choice: bool, left_one_out: bool) -> Standing:
    if rates.weight(True) < LEAST_USEFUL_WEIGHT or (had_a_choice and not left_one_out):
        return Standing.DOUBTED
    return Standing.TRUSTED if left_one_out else Standing.UNTESTED
