"""Times an import, checks included, beside a bare bulk_create of the same words, translations and origins.

python -m benchmarks.imports [--database postgres] [--sizes 10000 100000 1000000] [--format lift]
"""

import argparse
import io
import subprocess
import sys
import tempfile
import time
from math import nan
from pathlib import Path

import psutil

from benchmarks.site import scratch_site

BASELINE_UP_TO = 100_000


def clock() -> float:
    """Processor seconds of this process and of its PostgreSQL backend, so that other work on the machine counts little.

    Waiting for the disk is left out. The server must run on this machine.
    """
    from django.db import connection

    if connection.vendor != "postgresql":
        return time.process_time()
    connection.ensure_connection()
    return time.process_time() + sum(psutil.Process(connection.connection.info.backend_pid).cpu_times()[:2])


def write_file(format: str, words: list[tuple[str, str]]) -> bytes:
    if format == "csv":
        return ("Indonesian,Minangkabau\n" + "".join(f"{source},{target}\n" for source, target in words)).encode()
    if format == "mdf":
        return "".join(f"\\lx {source}\n\\gn {target}\n\n" for source, target in words).encode()
    if format == "lift":
        entries = (
            f'<entry><lexical-unit><form lang="id"><text>{source}</text></form></lexical-unit>'
            f'<sense><gloss lang="min"><text>{target}</text></gloss></sense></entry>\n'
            for source, target in words
        )
        return f'<lift version="0.13">\n{"".join(entries)}</lift>\n'.encode()
    import xlsxwriter

    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([("Indonesian", "Minangkabau"), *words]):
            sheet.write_row(number, 0, row)
    return buffer.getvalue()


def bare_bulk_create(words: list[tuple[str, str]]) -> float:
    """The clock starts once every column's value is known, so the baseline pays for no reading and no keys."""
    from django.db import transaction

    from curation.dictionary.keys import derived_columns
    from curation.dictionary.models import Origin, Translation, Word
    from curation.imports.models import Import
    from curation.pairs.services import create_pair

    pair = create_pair("ind", "min")
    batch = Import.objects.create(pair=pair, name="baseline")
    names = ("spelling", "key", "search_key", "sort_key")
    columns = {
        side: [dict(zip(names, (word, *derived_columns(word, "")), strict=True)) for word in dict.fromkeys(spellings)]
        for side, spellings in zip(("source", "target"), zip(*words, strict=True), strict=True)
    }
    start = clock()
    with transaction.atomic():
        ids = {}
        for side, rows in columns.items():
            created = Word.objects.bulk_create((Word(pair_id=pair.pk, side=side, **row) for row in rows), 5000)
            ids[side] = {word.spelling: word.pk for word in created}
        links = (
            Translation(pair_id=pair.pk, source_id=ids["source"][a], target_id=ids["target"][b], status="imported")
            for a, b in words
        )
        saved = Translation.objects.bulk_create(links, 5000)
        Origin.objects.bulk_create((Origin(translation_id=t.pk, kind="import", batch_id=batch.pk) for t in saved), 5000)
    return clock() - start


def run_command(path: Path, *options: str) -> float:
    from django.core.management import call_command

    start = clock()
    call_command("import_dictionary", path, "--source", "ind", "--target", "min", *options, stdout=io.StringIO())
    return clock() - start


def measure(what: str, size: int, format: str) -> list[float]:
    from curation.dictionary.models import Translation
    from tests.filling import source_word, target_word

    words = [(source_word(number), target_word(number)) for number in range(size)]
    if what == "baseline":
        return [bare_bulk_create(words)]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "words")
        # Loads the language names and frequency lists, which a server does once.
        path.write_bytes(write_file(format, words[:50]))
        run_command(path, "--dry-run")
        path.write_bytes(write_file(format, words))
        del words
        memory = psutil.Process().memory_info().rss
        preview = run_command(path, "--dry-run") if size <= BASELINE_UP_TO else nan
        first = run_command(path)
        assert Translation.objects.count() == size
        return [preview, first, run_command(path) if size <= BASELINE_UP_TO else nan, _peak_megabytes(memory)]


def _peak_megabytes(before: int) -> float:
    if sys.platform != "linux":
        return nan
    import resource

    return (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 - before) / 1e6


def in_fresh_site(what: str, size: int, options: argparse.Namespace) -> list[float]:
    call = [sys.executable, "-m", "benchmarks.imports", "--database", options.database, "--format", options.format]
    output = subprocess.run([*call, "--sizes", str(size), "--only", what], check=True, stdout=subprocess.PIPE).stdout
    return [float(figure) for figure in output.splitlines()[-1].split()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=["sqlite", "postgres"], default="sqlite")
    parser.add_argument("--format", choices=["csv", "xlsx", "lift", "mdf"], default="csv")
    parser.add_argument("--sizes", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--only", choices=["import", "baseline"], help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.only:
        with scratch_site(options.database):
            print(*measure(options.only, options.sizes[0], options.format))
        return
    print("pairs\tpreview s\timport s\tagain s\tµs a pair\tadded MB\tbulk_create s\timport / bulk_create")
    for size in options.sizes:
        preview, first, again, megabytes = in_fresh_site("import", size, options)
        [bare] = in_fresh_site("baseline", size, options) if size <= BASELINE_UP_TO else [nan]
        figures = f"{preview:.2f}\t{first:.2f}\t{again:.2f}\t{first / size * 1e6:.0f}\t{megabytes:.0f}"
        print(f"{size}\t{figures}\t{bare:.2f}\t{first / bare:.2f}", flush=True)


if __name__ == "__main__":
    main()
