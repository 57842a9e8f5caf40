"""Times every page and endpoint that can be read, and the site's commands, at the usual size and at ten times that.

python -m benchmarks.pages [--database postgres] [--pairs 10000]

The usual size is that many imported pairs, and half as many words waiting for speakers.
"""

import argparse
import io
import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from benchmarks.site import scratch_site

SHOWN = 16


def milliseconds(act: Callable[[], object]) -> float:
    """The median of three, after one to warm up. Anything slow is timed once."""
    times: list[float] = []
    while len(times) < 4 and sum(times) < 1000:
        start = time.perf_counter()
        act()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times[1:] or times)


def fetch(client: Any, address: str) -> None:
    client.get(address).getvalue()


def measure(sizes: list[int]) -> dict[str, list[float]]:
    from django.conf import settings
    from django.core.management import call_command

    from curation.dictionary.models import Status
    from curation.jobs.execution import execute
    from curation.pairs.services import create_pair
    from curation.review.services import refresh
    from curation.rules.findings import study
    from tests.filling import fill
    from tests.helpers import api_for, client_for
    from tests.site_wide.community import crawl, populate
    from tests.site_wide.routes import routes

    pair = create_pair("ind", "min")
    admin = populate(pair)
    admin.user.is_superuser = True
    admin.user.save()
    browser, api, quiet = client_for(admin), api_for(admin), io.StringIO()
    acts = {address: partial(fetch, browser, address) for address in crawl(browser, ["/"])}
    endpoints = [route.address(pair.slug) for route in routes() if route.pattern.startswith("api/v1/")]
    acts |= {address: partial(fetch, api, address) for address in endpoints if api.get(address).status_code == 200}
    export = ["--source=ind", "--target=min", "--format=csv", f"--out={settings.HOME / 'out.csv'}"]
    acts["export_dictionary"] = partial(call_command, "export_dictionary", *export, stderr=quiet)
    acts["backup"] = partial(call_command, "backup", settings.HOME / "out.zip", stdout=quiet)
    timings: dict[str, list[float]] = {name: [] for name in acts}
    for done, size in zip([0, *sizes], sizes, strict=False):
        fill(pair, size - done, start=2 * done)
        proposed = fill(pair, (size - done) // 2, start=done + size, status=Status.PROPOSED)
        refresh(pair, pair.translations.filter(pk__gte=proposed.start).values_list("source", flat=True))
        started = time.perf_counter()
        execute(study.start(pair).pk)
        timings.setdefault("the job that studies rules", []).append(1000 * (time.perf_counter() - started))
        for name, act in acts.items():
            timings[name].append(milliseconds(act))
    return timings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=["sqlite", "postgres"], default="sqlite")
    parser.add_argument("--pairs", type=int, default=10_000)
    options = parser.parse_args()
    with scratch_site(options.database):
        timings = measure([options.pairs, 10 * options.pairs])
    medians = (f"{statistics.median(column):.0f}" for column in zip(*timings.values(), strict=True))
    print("milliseconds", options.pairs, 10 * options.pairs, sep="\t")
    print(f"median of all {len(timings)}", *medians, sep="\t")
    for name, times in sorted(timings.items(), key=lambda item: -item[1][-1])[:SHOWN]:
        print(name, *(f"{value:.0f}" for value in times), sep="\t")


if __name__ == "__main__":
    main()
