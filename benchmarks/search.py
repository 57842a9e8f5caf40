"""How long a search takes as a dictionary grows: python -m benchmarks.search [--database postgres]

Requests go through Django's whole stack, signed in, without a network. One dictionary is filled up from size to size.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable
from typing import Any

from benchmarks.site import scratch_site

QUERIES: dict[str, Callable[[str], str]] = {
    "whole word": lambda word: word,
    "first 3 letters": lambda word: word[:3],
    "typo": lambda word: word[:4] + "z" + word[5:],
    "affix": lambda word: word + "nya",
    "missing": lambda word: word[::-1] + "q",
}


def milliseconds(client: Any, url: str, parameters: dict[str, str], expected: str = "") -> float:
    started = time.perf_counter()
    response = client.get(url, parameters)
    elapsed = 1000 * (time.perf_counter() - started)
    assert response.status_code == 200 and expected in response.text, parameters
    return elapsed


def run(sizes: list[int], repeats: int) -> None:
    from django.core.cache import caches

    from benchmarks.filling import fill, source_word, target_word
    from curation.pairs.services import create_pair
    from tests.helpers import api_for, client_for, make_member

    pair = create_pair("ind", "min")
    member = make_member(pair)
    page_url = f"/pairs/{pair.slug}/dictionary/"
    ways = {"page": (client_for(member), page_url), "API": (api_for(member), f"/api/v1/pairs/{pair.slug}/lookup/")}
    figures: dict[str, list[tuple[float, float]]] = {}
    for filled, size in zip([0, *sizes], sizes, strict=False):
        fill(pair, size - filled, start=filled)
        milliseconds(*ways["page"], {"q": "warm"})
        caches["process"].clear()
        times = {"page, first search": [milliseconds(*ways["page"], {"q": "first"})]}
        for number in random.Random(size).sample(range(size), repeats):
            for way, (client, url) in ways.items():
                for name, mistype in QUERIES.items():
                    expected = "" if name in ("first 3 letters", "missing") else target_word(number)
                    took = milliseconds(client, url, {"q": mistype(source_word(number))}, expected)
                    times.setdefault(f"{way}, {name}", []).append(took)
            took = milliseconds(*ways["page"], {"letter": target_word(number)[:2]})
            times.setdefault("page, browse", []).append(took)
        started = time.perf_counter()
        client, url = ways["API"]
        batch = client.post(url, {"words": list(map(source_word, range(size - 200, size))), "exact": True})
        times["API, batch of 200"] = [1000 * (time.perf_counter() - started)]
        assert all(result["matches"] for result in batch.json()["results"])
        for name, taken in times.items():
            figures.setdefault(name, []).append((statistics.median(taken), sorted(taken)[len(taken) // 10]))

    # On a machine that has other work, the first decile shows better than the median what the search itself costs.
    for index, title in enumerate(["median ms", "first decile ms"]):
        print(f"\n{title:24}", *(f"{size:>10,}" for size in sizes), f"{'ratio':>7}")
        for name, row in sorted(figures.items()):
            values = [figure[index] for figure in row]
            print(f"{name:24}", *(f"{value:10.1f}" for value in values), f"{values[-1] / values[0]:7.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=["sqlite", "postgres"], default="sqlite")
    parser.add_argument("--sizes", type=int, nargs="+", default=[10_000, 100_000, 1_000_000])
    parser.add_argument("--repeats", type=int, default=40)
    options = parser.parse_args()
    with scratch_site(options.database):
        run(options.sizes, options.repeats)


if __name__ == "__main__":
    main()
