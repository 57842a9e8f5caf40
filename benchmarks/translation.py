"""BLEU of the sentence translators on public corpora.

python -m benchmarks.translation [nusax/jav ...] [--split valid] [--data ../shared]

Each learns from every training file and dictionary of the language, with the tested corpus's own file first.
"""

import argparse
import time
from pathlib import Path

import sacrebleu

from benchmarks.tables import read_table
from inference.sentences.base import Resources
from inference.sentences.translators import TRANSLATOR_NAMES, translator_class

CORPORA = [f"{corpus}/{code}" for corpus in ("nusax", "nusatranslation") for code in ("min", "jav", "sun")]


def measure(data: Path, corpus: str, split: str, *, reverse: bool) -> list[str]:
    def table(path: Path) -> list[tuple[str, str]]:
        return [(second, first) if reverse else (first, second) for first, second in read_table(path)]

    code, own = corpus.partition("/")[2], data / "sentences" / corpus / "train.tsv"
    training = [own, *sorted(set(data.glob(f"sentences/*/{code}/train.tsv")) - {own})]
    dictionaries = [code, "koto"] if code == "min" else [code]
    counts = {word: int(count) for word, count in read_table(data / "text/ind.freq.tsv")}
    resources = Resources(
        [pair for name in dictionaries for pair in table(data / f"lexicon/{name}.tsv")],
        [table(path) for path in training],
        [counts if reverse else (data / f"text/{code}.txt").read_text(encoding="utf-8").splitlines()],
    )
    sources, references = zip(*table(own.with_stem(split)), strict=True)
    # The minangnlp files are tokenised already.
    bleu = sacrebleu.BLEU(tokenize="none" if corpus.startswith("minangnlp") else "13a", force=True)
    cells = []
    for name in TRANSLATOR_NAMES:
        translator, start = translator_class(name)(), time.process_time()
        translator.fit(resources)
        fitted = time.process_time()
        output = [line.text for line in translator.translate(sources)]
        rate = len(sources) / (time.process_time() - fitted)
        score = bleu.corpus_score(output, [references]).score
        cells.append(f"{name} {score:.1f} ({fitted - start:.0f} s to train, {rate:.0f} lines a second)")
    return cells


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="*", default=[*CORPORA, "minangnlp/min"])
    parser.add_argument("--split", default="test")
    parser.add_argument("--data", type=Path, default=Path("../shared"))
    options = parser.parse_args()
    for corpus in options.corpora:
        for reverse in (False, True):
            cells = measure(options.data / "data", corpus, options.split, reverse=reverse)
            print(corpus, "into Indonesian" if reverse else "from Indonesian", *cells, sep="\t", flush=True)


if __name__ == "__main__":
    main()
