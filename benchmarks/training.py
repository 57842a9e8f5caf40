"""Times training's parts in the app.

python -m benchmarks.training proposing   proposals for 5,000 to 80,000 words, and the report
python -m benchmarks.training live        the demo's first proposals and live guesses, with the real workers
"""

import argparse
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from benchmarks.site import scratch_site


@contextmanager
def timed(what: str) -> Iterator[None]:
    wall, processor = time.perf_counter(), time.process_time()
    yield
    print(f"{what}: {time.perf_counter() - wall:.2f} s, processor {time.process_time() - processor:.2f} s", flush=True)


def proposing(options: argparse.Namespace) -> None:
    from django.core.files.uploadedfile import SimpleUploadedFile

    from curation.dictionary.models import Translation
    from curation.imports import files
    from curation.pairs.services import create_pair
    from curation.reports.building import build_figures
    from curation.texts.uploads import add_upload
    from curation.training import archives, proposals, selectors, services
    from curation.wordlists.services import want_words
    from tests.helpers import add_translations, run_jobs

    pair = create_pair("ind", "min")
    services.configure(pair, by=None, engine=options.engine)
    add_translations(pair, files.read_pairs(options.data / "lexicon/koto.tsv"))
    with timed("training, twin and report"):
        services.start_training(pair)
        run_jobs()
    run = selectors.serving_run(pair)
    words = files.read_words(options.data / "lexicon/ind.words.txt")
    writes: list[float] = []
    proposals.replace = _recording(proposals.replace, writes)
    start = 0
    for size in options.sizes:
        count = len(want_words(pair, words[start:size]))
        with timed(f"engine alone, words {start:,} to {size:,}"):
            archives.load(run).propose(words[start:size])
        with timed(f"in the app, the {count:,} of them that are open"):
            run_jobs()
        start = size
    print(f"proposals: {Translation.objects.filter(status='proposed').count():,}")
    print(f"processor time in a write: median {1000 * median(writes):.0f} ms, most {1000 * max(writes):.0f} ms")
    for kind, name in [("parallel", "sentences/minangnlp/min/train.tsv"), ("text", "text/min.txt")]:
        with timed(f"upload {name}"):
            add_upload(pair, kind=kind, file=SimpleUploadedFile(name, (options.data / name).read_bytes()))
    with timed("report"):
        build_figures(pair, run)


def live(options: argparse.Namespace) -> None:
    from curation.dictionary.models import Translation
    from curation.jobs.models import UNFINISHED, Job
    from curation.starters.demo import load_demo
    from curation.training.guesses import guess
    from curation.wordlists.commonness import frequency_list
    from tests.helpers import make_user

    with socket.create_server(("127.0.0.1", 0)) as free:
        command = [sys.executable, "-m", "lexsphere", "--port", str(free.getsockname()[1])]
    site = subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=os.environ | {"PYTHONPATH": str(Path.cwd())}
    )
    try:
        next(line for line in site.stdout if "is running" in line)
        time.sleep(options.settle)
        with timed("demo, to its first proposals"):
            pair = load_demo(make_user())
            _wait(Translation.objects.filter(status="proposed").exists)
        with timed("then its scores and report"):
            _wait(lambda: not Job.objects.filter(state__in=UNFINISHED).exists())
        words = iter(frequency_list("ind"))
        for size, repeats in [(1, 40), (100, 10)]:
            seconds: list[float] = []
            for _ in range(repeats):
                batch = [next(words) for _ in range(size)]
                started = time.perf_counter()
                assert guess(pair, batch, anonymous=False, wait=30).state == "ready"
                seconds.append(1000 * (time.perf_counter() - started))
            print(f"guess of {size}: median {median(seconds):.0f} ms, 90% in {quantiles(seconds, n=10)[-1]:.0f} ms")
    finally:
        site.send_signal(signal.SIGINT)
        site.wait()


def _recording(function: Callable[..., Any], seconds: list[float]) -> Callable[..., Any]:
    def recorded(*args: Any) -> Any:
        started = time.thread_time()
        result = function(*args)
        seconds.append(time.thread_time() - started)
        return result

    return recorded


def _wait(condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 600
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting for the workers"
        time.sleep(0.1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("part", choices=["proposing", "live"])
    parser.add_argument("--database", choices=["sqlite", "postgres"], default="sqlite")
    parser.add_argument("--engine", default="rules")
    parser.add_argument("--sizes", type=int, nargs="+", default=[5000, 20_000, 80_000])
    parser.add_argument("--settle", type=float, default=10, help="seconds for the workers to start")
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    options = parser.parse_args()
    with scratch_site(options.database):
        {"proposing": proposing, "live": live}[options.part](options)
