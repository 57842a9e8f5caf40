"""Time and memory of exports as the dictionary grows.

    python -m benchmarks.exports [--database postgres] [--sizes 10000 100000 1000000] [--formats csv lift]

Each export is a request to the API, made in a fresh process so that the peak memory is its own.
"""

import argparse
import csv
import io
import multiprocessing
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any

import django
import psutil

from benchmarks.site import scratch_site

TEXT_FORMATS = ["csv", "tsv", "jsonl", "lift", "mdf", "cldf", "tei"]
REFERENCE = "orm"


def grow(pair: Any, start: int, size: int) -> None:
    """One pair in ten gets an example, and another a dialect."""
    from django.db import connection, transaction

    from curation.dictionary.bulk import insert_rows
    from curation.dictionary.models import Example, Translation
    from tests.filling import fill

    ids = fill(pair, size - start, start=start)
    dialect = pair.dialects.get_or_create(name="Agam")[0]
    words = list(Translation.objects.filter(pk__gte=ids[0]).values_list("target", flat=True))[::10]
    with transaction.atomic():
        sentences = ((word, "Aia di sumua tu janiah.", "Air di sumur itu jernih.") for word in words)
        insert_rows(Example, ["word_id", "text", "translation"], sentences)
        insert_rows(
            Translation.dialects.through, ["translation_id", "dialect_id"], ((pk, dialect.pk) for pk in ids[5::10])
        )
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")


def usual_django_csv(pair: Any) -> Iterator[bytes]:
    """The reference: model instances, prefetched in chunks, into a CSV with fewer columns and no escaping."""
    from curation.dictionary.selectors import known_translations

    related = ("origins__batch", "dialects", "labels", "source__examples", "target__examples")
    found = known_translations(pair).select_related("source", "target").prefetch_related(*related)
    for link in found.order_by("source__sort_key").iterator(chunk_size=900):
        lists = [link.dialects.all(), link.labels.all(), (origin.batch.licence for origin in link.origins.all())]
        lists += [(example.text for example in word.examples.all()) for word in (link.source, link.target)]
        line = io.StringIO()
        csv.writer(line).writerow([link.source, link.target, link.status, *("|".join(map(str, x)) for x in lists)])
        yield line.getvalue().encode()


def source_of(name: str) -> Callable[[], Iterable[bytes]]:
    from curation.accounts.models import User
    from curation.exports.formats import FORMATS
    from curation.exports.releases.services import start_release
    from curation.exports.selectors import export_of
    from curation.pairs.models import Pair
    from tests.helpers import api_for, run_jobs

    pair, user = Pair.objects.get(), User.objects.get()
    client = api_for(user)
    request = partial(client.get, f"/api/v1/pairs/{pair.slug}/export/", HTTP_HOST="localhost")
    b"".join(request({"format": "csv", "since": "2999-01-01"}).streaming_content)  # loads the site's code

    def release() -> Iterable[bytes]:
        start_release(pair, by=user)
        run_jobs()
        return pair.releases.first().archive.chunks()

    if name in (REFERENCE, "release"):
        return release if name == "release" else partial(usual_django_csv, pair)
    if FORMATS[name].max_at_once:  # as the worker makes it
        return export_of(pair, {"format": name}, may_see_restricted=False).blocks
    return lambda: request({"format": name}).streaming_content


def cpu_seconds() -> float:
    """This process's and, where PostgreSQL runs on this machine, those of the server process that answers it."""
    from django.db import connection

    if connection.vendor != "postgresql" or connection.settings_dict["HOST"] not in ("127.0.0.1", "localhost"):
        return time.process_time()
    return time.process_time() + sum(psutil.Process(connection.connection.info.backend_pid).cpu_times()[:2])


def measure(name: str) -> tuple[float, float, float, float]:
    """Seconds, seconds of CPU, MB added to its memory at the peak, and MB written."""
    django.setup()
    blocks, process, done = source_of(name), psutil.Process(), threading.Event()
    memory = [process.memory_info().rss]

    def watch() -> None:
        while not done.wait(0.05):
            memory.append(process.memory_info().rss)

    threading.Thread(target=watch, daemon=True).start()
    started, cpu = time.perf_counter(), cpu_seconds()
    size = sum(map(len, blocks()))
    done.set()
    memory.append(process.memory_info().rss)
    return time.perf_counter() - started, cpu_seconds() - cpu, (max(memory) - memory[0]) / 1e6, size / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=["sqlite", "postgres"], default="sqlite")
    parser.add_argument("--sizes", type=int, nargs="+", default=[10_000, 100_000])
    choices = [*TEXT_FORMATS, "xlsx", "pdf", "release", REFERENCE]
    parser.add_argument("--formats", nargs="+", choices=choices, default=[*TEXT_FORMATS, REFERENCE])
    options = parser.parse_args()
    with scratch_site(options.database):
        from curation.pairs.services import create_pair
        from tests.helpers import make_user

        pair, filled = create_pair("ind", "min", creator=make_user()), 0
        print(f"{options.database:8}     pairs  seconds  µs a pair  CPU µs a pair  memory MB  file MB")
        for size in sorted(options.sizes):
            grow(pair, filled, size)
            filled = size
            for name in options.formats:
                with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
                    seconds, cpu, memory, written = pool.submit(measure, name).result()
                each = f"{1e6 * seconds / size:10.1f} {1e6 * cpu / size:14.1f}"
                print(f"{name:8} {size:9,} {seconds:8.2f} {each} {memory:10.1f} {written:8.1f}", flush=True)


if __name__ == "__main__":
    main()
