"""The whole word loop on one dictionary: import, train, propose, simulated speakers, retrain, export.

python -m benchmarks.word_loop ../shared/data/sasak/words.kamus.tsv --source ind --target sas

A fifth of the headwords are held out of the import. They are the words to translate, and the file is the truth.
"""

import argparse
import hashlib
import random
import tempfile
import time
from collections import Counter, defaultdict
from csv import DictReader
from pathlib import Path

from benchmarks.crowd import campaign
from benchmarks.site import scratch_site
from benchmarks.speakers import Words, crowd
from benchmarks.tables import read_table
from inference.text import word_key


def run(rows: list[tuple[str, str]], codes: dict[str, str], folder: Path) -> None:
    from django.core.management import call_command

    from curation.pairs.models import Pair
    from curation.training.services import start_training
    from curation.wordlists.services import want_words
    from tests.helpers import run_jobs

    truth: dict[str, dict[str, str | None]] = defaultdict(dict)
    for source, target in rows:
        truth[word_key(source)][word_key(target)] = None
    held_out = [word for word in truth if int(hashlib.sha1(word.encode()).hexdigest(), 16) % 5 == 0]
    seed = [row for row in rows if word_key(row[0]) not in held_out]
    (folder / "seed.tsv").write_text("".join(f"{a}\t{b}\n" for a, b in [tuple(codes.values()), *seed]), "utf-8")
    call_command("import_dictionary", folder / "seed.tsv", **codes)
    pair, started = Pair.objects.get(), time.process_time()
    want_words(pair, held_out)
    run_jobs()
    proposals = defaultdict(list)
    proposed = pair.translations.filter(status="proposed").order_by("-probability")
    for source, target, probability in proposed.values_list("source__key", "target__key", "probability"):
        proposals[source].append((target, probability))
    firsts = [(options[0][1], options[0][0] in truth[word]) for word, options in proposals.items()]
    print(
        f"Trained and proposed in {time.process_time() - started:.0f} s. Of {len(held_out)} words, {len(firsts)} have "
        f"proposals. The first is right for {sum(right for _, right in firsts)}; "
        f"its probabilities expect {sum(probability for probability, _ in firsts):.0f}."
    )
    score, _accepted = campaign(pair, Words(seed, held_out, proposals, truth), crowd(harder=False), random.Random(0))
    print(f"Simulated speakers: {score} ({score.accepted} pairs)")
    start_training(pair)
    run_jobs()
    print("Models:", list(pair.runs.values_list("number", "state", "pairs_known")))
    call_command("export_dictionary", format="tsv", out=folder / "out.tsv", **codes)
    with (folder / "out.tsv").open(encoding="utf-8", newline="") as file:
        print("Exported:", dict(Counter((row["status"], row["origin"]) for row in DictReader(file, delimiter="\t"))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("dictionary", type=Path, help="a two-column TSV file with a header")
    parser.add_argument("--source", required=True)
    parser.add_argument("--target", required=True)
    options = parser.parse_args()
    with scratch_site(), tempfile.TemporaryDirectory() as folder:
        run(read_table(options.dictionary), {"source": options.source, "target": options.target}, Path(folder))


if __name__ == "__main__":
    main()
