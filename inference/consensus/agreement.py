"""How far people agree when they rate the same things on a scale."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations


def ordinal_alpha(ratings: Iterable[Sequence[int]]) -> float | None:
    """Krippendorff's alpha, from each thing's ratings. None where nothing was rated twice, or all ratings are alike."""
    rated_twice = [Counter(each) for each in ratings if len(each) > 1]
    everything = sum(rated_twice, Counter[int]())
    # The ordinal distance between two values is that between their middle ranks.
    rank = {
        value: count / 2 + sum(times for other, times in everything.items() if other < value)
        for value, count in everything.items()
    }

    def disagreement(counts: Counter[int]) -> float:
        distances = sum(counts[a] * counts[b] * (rank[a] - rank[b]) ** 2 for a, b in combinations(counts, 2))
        return distances / (counts.total() - 1)

    return 1 - sum(map(disagreement, rated_twice)) / disagreement(everything) if len(everything) > 1 else None
