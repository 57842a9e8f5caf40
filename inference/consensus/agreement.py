"""How far people agree when they rate the same things on a scale."""

from collections import Counter
from collections.abc import Mapping
from itertools import combinations


def ordinal_alpha(ratings: Mapping[tuple[int, ...], int]) -> float | None:
    """Krippendorff's alpha, from how many things got each set of ratings.

    None where nothing was rated twice, or all ratings are alike.
    """
    rated_twice = [(Counter(each), things) for each, things in ratings.items() if len(each) > 1]
    everything = Counter[int]()
    for counts, things in rated_twice:
        everything.update({value: count * things for value, count in counts.items()})
    # The ordinal distance between two values is that between their middle ranks.
    rank = {
        value: count / 2 + sum(times for other, times in everything.items() if other < value)
        for value, count in everything.items()
    }

    def disagreement(counts: Counter[int]) -> float:
        distances = sum(counts[a] * counts[b] * (rank[a] - rank[b]) ** 2 for a, b in combinations(counts, 2))
        return distances / (counts.total() - 1)

    observed = sum(disagreement(counts) * things for counts, things in rated_twice)
    return 1 - observed / disagreement(everything) if len(everything) > 1 else None
