"""How long a search takes as a dictionary grows: python -m benchmarks.search [--database postgres]

Requests go through Django's whole stack, signed in, without a network. One dictionary is filled up from size to size.
"""

import argparse
import gc
import random
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import psutil

from benchmarks.site import scratch_site

# How each is typed, and whether the word must be found.
QUERIES: dict[str, tuple[Callable[[str], str], bool]] = {
    "whole word": (lambda word: word, True),
    "first 3 letters": (lambda word: word[:3], False),
    "typo": (lambda word: word[:4] + "z" + word[5:], True),
    "affix": (lambda word: word + "nya", True),
    "missing": (lambda word: word[::-1] + "q", False),
}
BATCH = 200


class Stopwatch:
    """On a machine that has other work, processor time shows better than the clock what a search costs."""

    def __init__(self) -> None:
        from django.db import connection

        is_postgres = connection.vendor == "postgresql"
        self.server = psutil.Process(connection.connection.info.backend_pid) if is_postgres else None
        self.clock: dict[str, list[float]] = defaultdict(list)
        self.processor: dict[str, list[float]] = defaultdict(list)

    def _server_seconds(self) -> float:
        return sum(self.server.cpu_times()[:2]) if self.server else 0

    @contextmanager
    def timing(self, name: str) -> Iterator[None]:
        server, own, clock = self._server_seconds(), time.process_time(), time.perf_counter()
        yield
        self.clock[name].append(time.perf_counter() - clock)
        self.processor[name].append(time.process_time() - own + self._server_seconds() - server)


def run(sizes: list[int], repeats: int) -> list[Stopwatch]:
    from django.core.cache import caches

    from curation.pairs.services import create_pair
    from tests.filling import fill, source_word, target_word
    from tests.helpers import api_for, client_for, make_member

    pair = create_pair("ind", "min")
    member = make_member(pair)
    page, page_url = client_for(member), f"/pairs/{pair.slug}/dictionary/"
    api, api_url = api_for(member), f"/api/v1/pairs/{pair.slug}/lookup/"
    watches = []
    for filled, size in zip([0, *sizes], sizes, strict=False):
        fill(pair, size - filled, start=filled)
        page.get(page_url, {"q": "warm"})
        caches["process"].clear()
        gc.collect()
        watches.append(watch := Stopwatch())
        with watch.timing("page, first search"):
            page.get(page_url, {"q": "first"})
        draw = random.Random(size)
        for number in draw.sample(range(size), repeats):
            for way, client, url in ("page", page, page_url), ("API", api, api_url):
                for name, (typed, is_found) in QUERIES.items():
                    with watch.timing(f"{way}, {name}"):
                        response = client.get(url, {"q": typed(source_word(number))})
                    assert response.status_code == 200 and (not is_found or target_word(number) in response.text)
            with watch.timing("page, browse"):
                assert page.get(page_url, {"letter": target_word(number)[:2]}).status_code == 200
        for _batch in range(5):
            words = list(map(source_word, draw.sample(range(size), BATCH)))
            with watch.timing(f"API, batch of {BATCH}"):
                response = api.post(api_url, {"words": words, "exact": True})
            assert all(result["matches"] for result in response.json()["results"])
    return watches


def show(title: str, sizes: list[int], times: list[dict[str, list[float]]], summary: Callable) -> None:
    print(f"\n{title:24}", *(f"{size:>10,}" for size in sizes), f"{'ratio':>7}")
    for name in sorted(times[0]):
        row = [1000 * summary(at_size[name]) for at_size in times]
        print(f"{name:24}", *(f"{value:10.1f}" for value in row), f"{row[-1] / row[0]:7.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=["sqlite", "postgres"], default="sqlite", help="on this machine")
    parser.add_argument("--sizes", type=int, nargs="+", default=[10_000, 100_000, 1_000_000])
    parser.add_argument("--repeats", type=int, default=40)
    options = parser.parse_args()
    with scratch_site(options.database):
        watches = run(options.sizes, options.repeats)
    show("clock, median ms", options.sizes, [watch.clock for watch in watches], statistics.median)
    # The server's share is counted in ticks of 10 ms, which only a mean evens out.
    show("processor, mean ms", options.sizes, [watch.processor for watch in watches], statistics.mean)


if __name__ == "__main__":
    main()
