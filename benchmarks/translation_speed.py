"""The trained default translator beside t5-small, on the same sentences and one core; and how soon it loads.

python -m benchmarks.translation_speed [--sentences 200] [--data ../shared]

Needs the extra `bert`. t5-small stands in for the published pretrained systems: only its time counts. It does not know
the languages and would stop early or ramble, so each batch is made to write as many pieces as its references average.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from benchmarks.tables import read_table
from inference.sentences.base import Resources
from inference.sentences.translators import DEFAULT_TRANSLATOR, translator_class

BATCH = 32
FIRST_SENTENCE = """
import sys, time, pathlib
from inference.sentences.translators import DEFAULT_TRANSLATOR, translator_class
kind = translator_class(DEFAULT_TRANSLATOR)
import torch
imported = time.process_time()
translator = kind.load(pathlib.Path(sys.argv[1]))
loaded = time.process_time()
translator.translate([sys.argv[2]])
print(f"new process: imports {imported:.2f} s, loading {loaded - imported:.2f} s,", end=" ")
print(f"first sentence {time.process_time() - loaded:.3f} s")
"""


def t5_seconds(pairs: list[tuple[str, str]]) -> float:
    tokeniser = AutoTokenizer.from_pretrained("google-t5/t5-small")
    model = AutoModelForSeq2SeqLM.from_pretrained("google-t5/t5-small").eval()
    pairs, seconds = sorted(pairs, key=lambda pair: len(pair[0])), 0.0
    for first in range(0, len(pairs), BATCH):
        sources, references = map(list, zip(*pairs[first : first + BATCH], strict=True))
        pieces = sum(map(len, tokeniser(references).input_ids)) // len(references)
        start = time.process_time()
        inputs = tokeniser(sources, padding=True, return_tensors="pt")
        written = model.generate(**inputs, num_beams=1, do_sample=False, min_new_tokens=pieces, max_new_tokens=pieces)
        tokeniser.batch_decode(written)
        seconds += time.process_time() - start
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sentences", type=int, default=200)
    parser.add_argument("--data", type=Path, default=Path("../shared"))
    options = parser.parse_args()
    data, own = options.data / "data", options.data / "data/sentences/nusatranslation/min/train.tsv"
    pairs = read_table(own.with_stem("valid"))[: options.sentences]
    corpora = [own, *sorted(set(data.glob("sentences/*/min/train.tsv")) - {own})]
    resources = Resources(
        dictionary=read_table(data / "lexicon/min.tsv") + read_table(data / "lexicon/koto.tsv"),
        parallel=list(map(read_table, corpora)),
        texts=[(data / "text/min.txt").read_text(encoding="utf-8").splitlines()],
    )
    torch.set_num_threads(1)
    translator, start = translator_class(DEFAULT_TRANSLATOR)(), time.process_time()
    translator.fit(resources)
    print(f"training on {sum(map(len, resources.parallel)):,} sentences: {time.process_time() - start:.0f} s")
    with tempfile.TemporaryDirectory() as folder:
        translator.save(Path(folder))
        print(f"stored: {sum(path.stat().st_size for path in Path(folder).rglob('*')) / 1e6:.0f} MB", flush=True)
        subprocess.run([sys.executable, "-c", FIRST_SENTENCE, folder, pairs[0][0]], check=True)
        # Loaded afresh, so that nothing is in its caches.
        translator = translator.load(Path(folder))
    start = time.process_time()
    translator.translate([source for source, _ in pairs])
    ours, theirs = time.process_time() - start, t5_seconds(pairs)
    print(f"sentences a second: default {len(pairs) / ours:.0f}, t5-small {len(pairs) / theirs:.1f}")
    print(f"{theirs / ours:.0f} times as fast")


if __name__ == "__main__":
    main()
