"""BLEU and chrF of `./run translate` on public corpora.

python -m benchmarks.translation [nusax/jav minangnlp/min/test-tweets ...] [--engine NAME]... [--split valid]

An engine learns from every training file and dictionary of the language, with the tested corpus's own file first,
less the pairs that share a sentence with the file to be scored. The default engine takes half a minute a direction.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import sacrebleu

from benchmarks.tables import read_table
from inference.sentences.translators import DEFAULT_TRANSLATOR

CORPORA = [
    *(f"{corpus}/{code}" for corpus in ("nusax", "nusatranslation") for code in ("min", "jav", "sun")),
    "minangnlp/min",
    "minangnlp/min/test-tweets",
]


def letters_of(sentence: str) -> str:
    """The same for a sentence in two corpora, though one is tokenised and in lower case."""
    return re.sub(r"\W", "", sentence.lower())


def learning_options(data: Path, scored: Path, folder: Path, *, reverse: bool, alone: bool = False) -> list[str]:
    """What `translate` is given to learn from. Copies of the training files are left in `folder`."""
    code, own = scored.parent.name, scored.with_stem("train")
    others = [] if alone else sorted(set(data.glob(f"sentences/*/{code}/train.tsv")) - {own})
    left, right = (set(map(letters_of, side)) for side in zip(*read_table(scored), strict=True))
    options = []
    for number, path in enumerate([own, *others]):
        rows = [row for row in read_table(path) if letters_of(row[0]) not in left and letters_of(row[1]) not in right]
        copy = folder / f"train-{number}.tsv"
        copy.write_text("".join(f"{first}\t{second}\n" for first, second in [("ind", code), *rows]), encoding="utf-8")
        options.append(f"--parallel={copy}")
    options += [f"--dictionary={data}/lexicon/{name}.tsv" for name in ([code, "koto"] if code == "min" else [code])]
    return options + (
        ["--reverse", f"--text={data}/text/ind.freq.tsv"] if reverse else [f"--text={data}/text/{code}.txt"]
    )


def measure(data: Path, scored: Path, engine: str, *, reverse: bool, alone: bool) -> str:
    sources, references = list(zip(*read_table(scored), strict=True))[:: -1 if reverse else 1]
    with tempfile.TemporaryDirectory() as name:
        lines, out = Path(name, "in.txt"), Path(name, "out.txt")
        lines.write_text("".join(f"{line}\n" for line in sources), encoding="utf-8")
        command = [sys.executable, "-m", "lexsphere", "translate", f"--engine={engine}", "--input", lines, "--out", out]
        command += learning_options(data, scored, Path(name), reverse=reverse, alone=alone)
        start = os.times()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        seconds = sum(os.times()[2:4]) - sum(start[2:4])
        output = out.read_text(encoding="utf-8").removesuffix("\n").split("\n")
    # The minangnlp files are tokenised already.
    bleu = sacrebleu.BLEU(tokenize="none" if "minangnlp" in scored.parts else "13a", force=True)
    scores = [metric.corpus_score(output, [references]).score for metric in (bleu, sacrebleu.CHRF())]
    return "BLEU {:.1f}\tchrF {:.1f}\t{:.0f} s of processor time".format(*scores, seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", nargs="*", default=CORPORA)
    parser.add_argument("--engine", action="append", help="the default and word-by-word, unless given")
    parser.add_argument("--split", default="test")
    parser.add_argument("--alone", action="store_true", help="learn from no other corpus's sentences")
    parser.add_argument("--data", type=Path, default=Path("../shared"))
    options = parser.parse_args()
    data = options.data.resolve() / "data"
    for corpus in options.corpora:
        scored = data / "sentences" / (f"{corpus}.tsv" if corpus.count("/") == 2 else f"{corpus}/{options.split}.tsv")
        for reverse in (False, True):
            for engine in options.engine or [DEFAULT_TRANSLATOR, "word-by-word"]:
                result = measure(data, scored, engine, reverse=reverse, alone=options.alone)
                print(corpus, "into Indonesian" if reverse else "from Indonesian", engine, result, sep="\t", flush=True)


if __name__ == "__main__":
    main()
