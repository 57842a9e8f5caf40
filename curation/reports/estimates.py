"""A share of right answers, which never travels without its sample size and interval."""

from collections.abc import Iterable
from typing import TypedDict

from inference.evaluation import wilson_interval

# Under this, the interval is wider than 40 points and the figure would only mislead.
FEWEST = 20


class Estimate(TypedDict):
    right: int
    total: int
    # All three are None where there is too little data.
    share: float | None
    low: float | None
    high: float | None


def estimate(right: int, total: int) -> Estimate:
    """With Wilson's 95% interval, which stays honest near 0 and 100%."""
    if total < FEWEST:
        return Estimate(right=right, total=total, share=None, low=None, high=None)
    low, high = wilson_interval(right, total)
    return Estimate(right=right, total=total, share=round(right / total, 6), low=round(low, 6), high=round(high, 6))


def estimate_of(outcomes: Iterable[bool]) -> Estimate:
    counted = list(outcomes)
    return estimate(sum(counted), len(counted))
