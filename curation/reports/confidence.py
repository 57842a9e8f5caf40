"""How far the model's probabilities can be trusted."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean
from typing import Any

from curation.reports.estimates import FEWEST, estimate_of

BANDS = 10
# A proposal's probability, and whether it was right.
Outcome = tuple[float, bool]


def coverage_rows(outcomes: Sequence[Outcome]) -> list[dict[str, Any]]:
    """Precision when only the surest proposals are kept."""
    ranked = sorted(outcomes, reverse=True)
    return [
        {
            "coverage": end / len(ranked),
            "threshold": ranked[end - 1][0],
            "first": estimate_of(right for _, right in ranked[:end]),
        }
        for end in _band_ends(ranked)
    ]


def calibration_rows(outcomes: Sequence[Outcome], sample: str) -> list[dict[str, Any]]:
    ranked = sorted(outcomes, reverse=True)
    bands = [ranked[start:end] for start, end in pairwise([0, *_band_ends(ranked)])]
    return [
        {
            "sample": sample,
            "probability": fmean(probability for probability, _ in band),
            "observed": estimate_of(right for _, right in band),
        }
        for band in bands
    ]


def calibration_error(rows: Sequence[dict[str, Any]]) -> float | None:
    """The mean gap between promised and observed. Bands that are few and small would measure only chance."""
    total = sum(row["observed"]["total"] for row in rows)
    if total < BANDS * FEWEST:
        return None
    return sum(abs(row["probability"] * row["observed"]["total"] - row["observed"]["right"]) for row in rows) / total


def _band_ends(ranked: Sequence[Outcome]) -> Iterator[int]:
    """Bands of about equal size, none too small for a figure. Equal probabilities share a band."""
    size, start = max(FEWEST, len(ranked) // BANDS), 0
    for end in range(1, len(ranked) - max(FEWEST, size // 2) + 1):
        if end - start >= size and ranked[end][0] < ranked[end - 1][0]:
            yield (start := end)
    if len(ranked) >= FEWEST:
        yield len(ranked)
